"""A lesson's slides, for PowerPoint. slides.lua says what is on each, and this package lays it out."""

import re
from collections.abc import Mapping

from pptx.presentation import Presentation

from analysis.base.errors import ClassroomError
from analysis.render.formats import office, printed
from analysis.render.formats.outline import Box, Paragraph, Run, outline
from analysis.render.formats.slides import text
from analysis.render.formats.slides.canvas import Canvas
from analysis.render.formats.slides.content import Content, shortened
from analysis.render.formats.slides.layout import best_layout, layouts
from analysis.render.formats.slides.master import FRAMES, TITLE_SIZE, empty_presentation
from analysis.render.lessons import Lesson
from analysis.render.pandoc import Request, Variant

SMALLEST = 24


def suits(lesson: Lesson, variant: Variant) -> bool:
    return bool(re.search(r'^:::+ (\{[^"]*\.)?slides\b', lesson.page.body, re.MULTILINE))


def file_name(lesson: Lesson, variant: Variant) -> str:
    return f"{lesson.tier}/{lesson.name}-slides.pptx"


def request(lesson: Lesson, variant: Variant) -> Request:
    return printed.request(lesson, variant)


def finish(lesson: Lesson, variant: Variant, converted: bytes) -> dict[str, bytes]:
    source = outline(converted)
    meta = source.meta
    presentation = empty_presentation(f"{meta['running']} · {meta['credit']} · {meta['mark']}")
    for deck in source.boxes:
        _add_opening(presentation, deck, meta)
        for slide in deck.inner("slide"):
            _add_slides(presentation, slide, office.rasters(lesson))
    return {file_name(lesson, variant): office.packed(presentation, meta["title"], meta["mark"])}


def _add_opening(presentation: Presentation, deck: Box, meta: Mapping[str, str]) -> None:
    canvas = Canvas(presentation, "opening")
    _fill(canvas, 0, "lesson", meta["title"], 52)
    _fill(canvas, 1, "objective", deck.attributes["objective"], 32)
    if deck.attributes["title"] != meta["title"]:
        _fill(canvas, 2, "deck", deck.attributes["title"], 28)
    _fill(canvas, 3, "credit", f"{meta['running']}\n{meta['credit']} · {meta['mark']}", SMALLEST)
    canvas.finish([meta["footnote"]])


def _add_slides(presentation: Presentation, slide: Box, raster: office.Rasters) -> None:
    title, kind = slide.attributes["title"], slide.attributes["kind"]
    pieces = (content := Content(raster)).pieces(slide.blocks)
    if kind == "answer" and not best_layout(pieces):
        pieces = (content := Content(raster)).pieces(shortened(slide))
    for place, layout in enumerate(layouts(pieces, title)):
        canvas = Canvas(presentation, kind)
        _fill(canvas, 0, "title", f"{title} (continued)" if place else title, TITLE_SIZE)
        for piece, frame in layout.placed:
            piece.draw(canvas, frame, layout.size)
        canvas.finish([] if place else content.notes)


def _fill(canvas: Canvas, placeholder: int, frame: str, words: str, largest: int) -> None:
    """In the largest type that fits. A title is bold, and so wider."""
    _, _, width, height = FRAMES[frame]
    measured = [Paragraph((Run(words, bold=not placeholder),))]
    fitting = [size for size in range(SMALLEST, largest + 1, 4) if text.height_of(measured, width, size) <= height]
    if not fitting:
        raise ClassroomError(f'"{words}" is too long for its place on a slide.')
    if words:
        canvas.fill(placeholder, [Paragraph((Run(words),))], fitting[-1])
