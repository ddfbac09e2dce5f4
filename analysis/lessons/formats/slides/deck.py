"""From a lesson to the files of a presentation."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from analysis.base.errors import ClassroomError
from analysis.lessons.formats import printed
from analysis.lessons.formats.outline import Box, Paragraph, Run, box_of
from analysis.lessons.formats.slides import text
from analysis.lessons.formats.slides.canvas import Canvas
from analysis.lessons.formats.slides.content import Content, shortened
from analysis.lessons.formats.slides.expansion import decks_of
from analysis.lessons.formats.slides.geometry import FRAMES, SMALLEST, TITLE_SIZE
from analysis.lessons.formats.slides.layout import best_layout, layouts
from analysis.lessons.formats.slides.package import files_of
from analysis.lessons.lesson import Lesson
from analysis.lessons.tree import Element, from_html


def presentation(lesson: Lesson, seen: Element) -> dict[str, bytes]:
    heads, canvases = printed.heads(lesson), []
    for deck, slides in decks_of(seen, lesson.objective):
        canvases.append(_opening({"title": heads.title, "objective": lesson.objective} | deck.about, heads))
        for slide in slides:
            figures = printed.figures(lesson, slide, "wide-slide" if slide.has("wide") else "slide")
            canvases += _laid_out(slide.markup, tuple(figures.items()))
    return files_of(canvases, heads.title, heads.mark, f"{heads.running} · {heads.credit} · {heads.mark}")


def _opening(deck: dict[str, str], heads: printed.Heads) -> Canvas:
    canvas = Canvas("opening", [heads.footnote.words])
    _fill(canvas, "lesson", heads.title, 48)
    if deck["title"] != heads.title:
        _fill(canvas, "deck", deck["title"], 28)
    _fill(canvas, "objective", deck["objective"], 28)
    _fill(canvas, "credit", f"{heads.running}\n{heads.credit} · {heads.mark}", SMALLEST)
    return canvas


@lru_cache(maxsize=2048)
def _laid_out(markup: str, figures: tuple[tuple[str, bytes], ...]) -> list[Canvas]:
    """Remembered by content, since most slides are the same in every district. A district has about 800."""
    return list(_slides(box_of(from_html(markup)[0]), dict(figures)))


def _slides(slide: Box, figures: Mapping[str, bytes]) -> Iterator[Canvas]:
    title, kind = slide.attributes["title"], slide.attributes["kind"]
    pieces = (content := Content(figures)).pieces(slide.blocks)
    whole = best_layout(pieces)
    if kind == "answer" and not whole:
        pieces = (content := Content(figures)).pieces(shortened(slide))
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
