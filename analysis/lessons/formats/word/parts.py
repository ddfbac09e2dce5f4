"""Words, pictures and tables in a Word document. Lengths are in millimetres."""

import io
from collections.abc import Sequence

from docx.blkcntnr import BlockItemContainer
from docx.document import Document
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.shared import Mm, Pt
from docx.table import Table, _Cell
from docx.text.paragraph import Paragraph

from analysis.lessons.formats.office import Raster
from analysis.lessons.formats.outline import Runs
from analysis.lessons.formats.word.styles import element, style_id

Cell = _Cell
BORDERS = ("top", "left", "bottom", "right", "insideH", "insideV")


def add_text(paragraph: Paragraph, runs: Runs, points: int = 0) -> Paragraph:
    for run in runs:
        style = "Code Word" if run.code else "Strong" if run.bold else "Emphasis" if run.italic else None
        added = paragraph.add_run(run.shown)
        if style:
            added._r.style = style_id(style)
        if points:
            added.font.size = Pt(points)
    return paragraph


def add_picture(paragraph: Paragraph, raster: Raster, alt: str, width: float) -> None:
    inline = paragraph.add_run().add_picture(io.BytesIO(raster.png), Mm(width))._inline
    inline.docPr.set("descr", alt)
    # Without these, LibreOffice leaves a gap on each side.
    inline.attrib.update({"distL": "0", "distR": "0"})


def add_table(holder: Document | Cell, widths: Sequence[float], line: str = "single", indent: float = 0) -> Table:
    """It has no rows yet, and its widths do not follow its content. A `line` is single, dashed or nil."""
    table = holder.add_table(rows=0, cols=0)
    table._tbl.tblStyle_val, table.autofit = style_id("Table Grid"), False
    for width in widths:
        table.add_column(Mm(width))
    borders = element("tblBorders", *(element(side, val=line, sz=6) for side in BORDERS))
    for setting in [element("tblInd", w=Mm(indent).twips, type="dxa"), *[borders] * (line != "single")]:
        table._tbl.tblPr.insert_element_before(setting, "w:tblLayout")
    return table


def add_row(table: Table, height: float = 0, is_head: bool = False, is_centred: bool = True) -> Sequence[Cell]:
    """The cells of a row that no page break will split. A head is repeated on each page."""
    row = table.add_row()
    row._tr.get_or_add_trPr().extend([element("cantSplit"), *[element("tblHeader")] * is_head])
    if height:
        row.height = Mm(height)
    cells = row.cells
    for cell in cells if is_centred else ():
        cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
    return cells


def add_paragraph(holder: Document | Cell, style: str) -> Paragraph:
    return _styled(holder.add_paragraph(), style)


def last_paragraph(holder: BlockItemContainer, style: str) -> Paragraph:
    """Gives a style to the empty paragraph that a new cell, header or footer has, or that follows a table in a cell."""
    return _styled(holder.paragraphs[-1], style)


def _styled(paragraph: Paragraph, style: str) -> Paragraph:
    paragraph._p.style = None if style == "Normal" else style_id(style)
    return paragraph
