"""One slide, and the four things that can be put on it: words, a panel, a picture and a table."""

from collections.abc import Sequence
from typing import Any

from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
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
        words = text.xml(paragraphs, size, align=align)
        self._add("Words", frame, _outline("rect"), words, (0, 0), "ctr" if middle else "t")

    def panel(self, frame: Frame, paragraphs: Sequence[Paragraph], size: float, fill: str, line: str) -> None:
        rounding = f'<a:gd name="adj" fmla="val {100_000 * CORNER / min(frame.width, frame.height):.0f}"/>'
        look = f'{_outline("roundRect", rounding)}{text.fill(fill)}<a:ln w="19050">{text.fill(line)}</a:ln>'
        words = text.xml(paragraphs, size, text.WHITE if fill == text.NAVY else "")
        # A rounded corner takes some room from the words.
        self._add("Panel", frame, look, words, (PADDING[0] - CORNER / 3, PADDING[1] - CORNER / 3), "ctr")

    def disc(self, frame: Frame, letter: Runs, size: float) -> None:
        words = text.xml([Paragraph(letter)], size, text.WHITE, "ctr")
        self._add("Letter", frame, _outline("ellipse") + text.fill(text.NAVY), words, (0, 0), "ctr")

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
            self.slide.notes_slide.notes_text_frame.text = "\n".join(filter(None, notes))

    def _add(self, name: str, frame: Frame, look: str, words: str, padding: tuple[float, float], anchor: str) -> None:
        """As XML, which is half the size of python-pptx's shapes and much quicker to make."""
        left, top, width, height = _lengths(frame)
        across, down = map(Pt, padding)
        tree = self.shapes.element
        number = tree.max_shape_id + 1
        shape = (
            f'<p:sp {nsdecls("a", "p")}><p:nvSpPr><p:cNvPr id="{number}" name="{name} {number}"/><p:cNvSpPr/><p:nvPr/>'
            f'</p:nvSpPr><p:spPr><a:xfrm><a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>'
            f'{look}</p:spPr><p:txBody><a:bodyPr lIns="{across}" tIns="{down}" rIns="{across}" bIns="{down}" '
            f'wrap="square" anchor="{anchor}"/>{words}</p:txBody></p:sp>'
        )
        tree.append(parse_xml(shape))


def _outline(name: str, adjustments: str = "") -> str:
    return f'<a:prstGeom prst="{name}"><a:avLst>{adjustments}</a:avLst></a:prstGeom>'


def _lengths(frame: Frame) -> tuple[Length, Length, Length, Length]:
    return Pt(frame.left), Pt(frame.top), Pt(frame.width), Pt(frame.height)
