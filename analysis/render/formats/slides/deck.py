"""From what slides.lua wrote to the files of a presentation."""

from collections.abc import Iterator, Mapping

from analysis.base.errors import ClassroomError
from analysis.render.formats import office
from analysis.render.formats.outline import Box, Outline, Paragraph, Run
from analysis.render.formats.slides import text
from analysis.render.formats.slides.canvas import Canvas
from analysis.render.formats.slides.content import Content, shortened
from analysis.render.formats.slides.geometry import FRAMES, TITLE_SIZE
from analysis.render.formats.slides.layout import best_layout, layouts
from analysis.render.formats.slides.package import files_of

SMALLEST = 24


def presentation(source: Outline, raster: office.Rasters) -> dict[str, bytes]:
    meta, slides = source.meta, []
    for deck in source.boxes:
        slides.append(_opening(deck, meta))
        slides += [canvas for slide in deck.inner("slide") for canvas in _slides(slide, raster)]
    return files_of(slides, meta["title"], meta["mark"], f"{meta['running']} · {meta['credit']} · {meta['mark']}")


def _opening(deck: Box, meta: Mapping[str, str]) -> Canvas:
    canvas = Canvas("opening", [meta["footnote"]])
    _fill(canvas, "lesson", meta["title"], 52)
    if deck.attributes["title"] != meta["title"]:
        _fill(canvas, "deck", deck.attributes["title"], 28)
    _fill(canvas, "objective", deck.attributes["objective"], 32)
    _fill(canvas, "credit", f"{meta['running']}\n{meta['credit']} · {meta['mark']}", SMALLEST)
    return canvas


def _slides(slide: Box, raster: office.Rasters) -> Iterator[Canvas]:
    title, kind = slide.attributes["title"], slide.attributes["kind"]
    pieces = (content := Content(raster)).pieces(slide.blocks)
    whole = best_layout(pieces)
    if kind == "answer" and not whole:
        pieces = (content := Content(raster)).pieces(shortened(slide))
    for place, layout in enumerate([whole] if whole else layouts(pieces, title)):
        canvas = Canvas(kind, [] if place else [line for note in content.notes for line in note.splitlines()])
        _fill(canvas, "title", f"{title} (continued)" if place else title, TITLE_SIZE)
        for piece, frame in layout.placed:
            piece.draw(canvas, frame, layout.size)
        yield canvas


def _fill(canvas: Canvas, placeholder: str, words: str, largest: int) -> None:
    """In the largest type that fits. It is measured in bold, as a title is."""
    _, _, width, height = FRAMES[placeholder]
    measured = [Paragraph((Run(words, bold=placeholder in ("title", "lesson")),))]
    for size in range(largest, SMALLEST - 1, -4):
        if text.height_of(measured, width, size) <= height:
            canvas.fill(placeholder, [Paragraph((Run(words),))], size)
            return
    raise ClassroomError(f'"{words}" is too long for its place on a slide.')
