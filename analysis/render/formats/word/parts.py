"""Paragraphs, pictures and tables, in a document or in a cell."""

import io
import re
from collections.abc import Sequence
from html import escape
from typing import Any

from docx.shared import Mm
from docx.text.paragraph import Paragraph

from analysis.render.formats.office import Raster
from analysis.render.formats.outline import Run, Runs
from analysis.render.formats.word.styles import element

CONTROLS = {"\t": "<w:tab/>", "\n": "<w:br/>"}


def paragraph(holder: Any, style: str, runs: Runs = ()) -> Paragraph:
    return written(holder.add_paragraph(), style, runs)


def written(made: Paragraph, style: str, runs: Runs = ()) -> Paragraph:
    """In place of any earlier layout. As XML, because python-docx's own way takes most of a document's time."""
    made._p._remove_pPr()
    made._p.insert(0, element("pPr", inside=f'<w:pStyle w:val="{style.replace(" ", "")}"/>'))
    made._p.extend(map(_run, runs))
    return made


def _run(run: Run) -> Any:
    style = "CodeWord" if run.code else "Strong" if run.bold else "Emphasis" if run.italic else ""
    pieces = re.findall(r"[\t\n]|[^\t\n]+", "_" * round(2 * run.blank) or run.text)
    text = "".join(CONTROLS.get(piece, f'<w:t xml:space="preserve">{escape(piece)}</w:t>') for piece in pieces)
    return element("r", inside=f'<w:rPr><w:rStyle w:val="{style}"/></w:rPr>' * bool(style) + text)


def add_picture(made: Paragraph, raster: Raster, alt: str, width: float) -> None:
    shape = made.add_run().add_picture(io.BytesIO(raster.png), width=Mm(width))
    shape._inline.docPr.set("descr", alt)
    shape._inline.attrib.update({"distL": "0", "distR": "0"})  # or LibreOffice leaves a gap on each side


def table(holder: Any, widths: Sequence[float], rows: int, line: str = "single", indent: float = 0) -> Any:
    """Widths are in millimetres, and do not follow the content. `line` is single, dashed or nil."""
    made = holder.add_table(rows, len(widths))
    made.autofit = False
    made._tbl.tblStyle_val = "TableGrid"
    properties = made._tbl.tblPr
    properties.insert_element_before(element("tblInd", f'w:w="{Mm(indent).twips}" w:type="dxa"'), "w:tblLayout")
    if line != "single":
        sides = ("top", "left", "bottom", "right", "insideH", "insideV")
        lines = "".join(f'<w:{side} w:val="{line}" w:sz="6"/>' for side in sides)
        properties.insert_element_before(element("tblBorders", inside=lines), "w:tblLayout")
    for column, width in zip(made.columns, widths, strict=True):
        column.width = Mm(width)
    for row in made.rows:
        row._tr.get_or_add_trPr().append(element("cantSplit"))
        for cell, width in zip(row.cells, widths, strict=True):
            cell.width = Mm(width)
    return made
