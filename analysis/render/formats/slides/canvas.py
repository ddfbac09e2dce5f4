"""One slide, and the four things that can be put on it: words, a panel, a picture and a table."""

from collections.abc import Sequence
from typing import Any

from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR
from pptx.presentation import Presentation
from pptx.util import Length, Pt

from analysis.render.formats.office import Raster
from analysis.render.formats.outline import Paragraph, Runs
from analysis.render.formats.slides import text
from analysis.render.formats.slides.master import LAYOUTS, TABLE_STYLE, Frame

PADDING = (14, 6)  # inside a panel, across and down
CELL_PADDING = (7.2, 3.6)  # PowerPoint's own
CORNER = 8


class Canvas:
    def __init__(self, presentation: Presentation, layout: str) -> None:
        self.slide = presentation.slides.add_slide(presentation.slide_layouts[LAYOUTS.index(layout)])
        self.shapes = self.slide.shapes
        self.unused: dict[int, Any] = {shape.placeholder_format.idx: shape for shape in self.slide.placeholders}

    def fill(self, placeholder: int, paragraphs: Sequence[Paragraph], size: float) -> None:
        text.write(self.unused.pop(placeholder).text_frame, paragraphs, size)

    def words(self, frame: Frame, paragraphs: Sequence[Paragraph], size: float) -> None:
        """The first go in the layout's placeholder, where the outline view and screen readers look for them."""
        if shape := self.unused.pop(1, None):
            shape.left, shape.top, shape.width, shape.height = _lengths(frame)
            text.write(shape.text_frame, paragraphs, size)
        else:
            self.label(frame, paragraphs, size)

    def label(
        self, frame: Frame, paragraphs: Sequence[Paragraph], size: float, align: str = "l", middle: bool = False
    ) -> None:
        box = self.shapes.add_textbox(*_lengths(frame)).text_frame
        _pad(box, (0, 0), MSO_ANCHOR.MIDDLE if middle else MSO_ANCHOR.TOP)
        text.write(box, paragraphs, size, align=align)

    def panel(self, frame: Frame, paragraphs: Sequence[Paragraph], size: float, fill: str, line: str) -> None:
        shape = self._shape(MSO_SHAPE.ROUNDED_RECTANGLE, frame, fill, line)
        shape.adjustments[0] = CORNER / min(frame.width, frame.height)
        # A rounded corner takes some room from the words.
        _pad(shape.text_frame, (PADDING[0] - CORNER / 3, PADDING[1] - CORNER / 3), MSO_ANCHOR.MIDDLE)
        text.write(shape.text_frame, paragraphs, size, text.WHITE if fill == text.NAVY else "tx1")

    def disc(self, frame: Frame, letter: Runs, size: float) -> None:
        shape = self._shape(MSO_SHAPE.OVAL, frame, text.NAVY, text.NAVY)
        _pad(shape.text_frame, (0, 0), MSO_ANCHOR.MIDDLE)
        text.write(shape.text_frame, [Paragraph(letter)], size, text.WHITE, "ctr")

    def picture(self, frame: Frame, raster: Raster, alt: str) -> None:
        """As large as fits, in the middle of the frame."""
        width = min(frame.width, frame.height * raster.aspect)
        fitted = frame.inset((frame.width - width) / 2, (frame.height - width / raster.aspect) / 2)
        shape = self.shapes.add_picture(raster.opened(), *_lengths(fitted))
        shape.element.nvPicPr.cNvPr.set("descr", alt)

    def table(self, frame: Frame, widths: Sequence[float], heights: Sequence[float], has_head: bool) -> Any:
        table = self.shapes.add_table(len(heights), len(widths), *_lengths(frame)).table
        table.first_row, table.horz_banding = has_head, False
        table._tbl.tblPr[0].text = TABLE_STYLE
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Pt(width)
        for row, height in zip(table.rows, heights, strict=True):
            row.height = Pt(height)
        return table

    def finish(self, notes: Sequence[str]) -> None:
        for shape in self.unused.values():
            shape.element.getparent().remove(shape.element)
        if notes:
            self.slide.notes_slide.notes_text_frame.text = "\n".join(notes)

    def _shape(self, outline: MSO_SHAPE, frame: Frame, fill: str, line: str) -> Any:
        shape = self.shapes.add_shape(outline, *_lengths(frame))
        shape.fill.solid()
        shape.fill.fore_color.theme_color = MSO_THEME_COLOR.from_xml(fill)
        shape.line.color.theme_color = MSO_THEME_COLOR.from_xml(line)
        return shape


def _lengths(frame: Frame) -> tuple[Length, Length, Length, Length]:
    return Pt(frame.left), Pt(frame.top), Pt(frame.width), Pt(frame.height)


def _pad(box: Any, padding: tuple[float, float], anchor: MSO_ANCHOR) -> None:
    box.word_wrap, box.vertical_anchor = True, anchor
    box.margin_left = box.margin_right = Pt(padding[0])
    box.margin_top = box.margin_bottom = Pt(padding[1])
