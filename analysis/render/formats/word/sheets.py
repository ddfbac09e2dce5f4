"""A sheet's blocks, written into a document."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from docx.document import Document
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Mm, Pt

from analysis.render.formats import office, printed
from analysis.render.formats.outline import (
    Block,
    Box,
    Listing,
    Paragraph,
    Picture,
    Run,
    Runs,
    Table,
    in_bold,
    is_room_to_write,
)
from analysis.render.formats.word import parts
from analysis.render.formats.word.cards import add_cards
from analysis.render.formats.word.styles import INDENT, WIDTH, element, join_list, new_list

STYLES = {"note": "Note", "words": "Note", "caption": "Caption", "source": "Source", "choices": "Choice"}
QR_WIDTH = 18


@dataclass
class Writer:
    document: Document
    lesson_title: str
    size: int
    raster: office.Rasters
    _cut: bool = False
    _new_side: bool = False
    _lists: dict[str, int] = field(default_factory=dict)  # the one in progress, by style
    _written: list[Any] = field(default_factory=list)  # every paragraph so far

    def sheet(self, sheet: Box) -> None:
        about = sheet.attributes
        self._cut = "cut-out" in sheet.classes
        self._paragraph("Heading 1", (Run(about["title"]),))
        if self._cut or "uncut" in sheet.classes:
            self._paragraph("Lesson Title", (Run(self.lesson_title, bold=True),))
        else:
            self._paragraph("Lesson Title", (Run(self.lesson_title, bold=True), Run("\tName: "), Run(blank=12)))
            self._paragraph("Objective", (Run(about["objective"]),))
        if address := about.get("address"):
            line = self._paragraph("Normal", ())
            parts.add_picture(
                line, self.raster(printed.QR_CODE, office.PORTRAIT), "A QR code for the pupil page", QR_WIDTH
            )
            parts.written(line, "Normal", (Run("    Pupil page: "), Run(address, bold=True)))
        self._blocks(sheet.blocks, "Normal", 0)

    def _blocks(self, blocks: Sequence[Block], style: str, indent: int) -> None:
        for block in blocks:
            match block:
                case Paragraph(kind="heading"):
                    self._paragraph("Heading 2", block.runs)
                case Paragraph(kind="numbered"):
                    self._item("Choice" if style == "Choice" else "Step", block.number, block.runs)
                case Paragraph(kind="bullet"):
                    self._paragraph("Point", block.runs)
                case Paragraph():
                    made = self._paragraph(style, block.runs)
                    if indent and style != "Question Text":
                        made.paragraph_format.left_indent = Mm(indent)
                case Table():
                    self._table(block, indent)
                case Listing():
                    self._listing(block)
                case Picture():
                    self._picture(block, indent)
                case Box(role="question"):
                    self._question(block)
                case Box(role="answer"):
                    self._room(block, indent)
                case Box(role="cards"):
                    add_cards(self.document, block.inner("card"), self._cut, self.raster)
                    self._paragraph("Gap", ())
                case Box(role="next-side"):
                    self._new_side = True
                case Box():
                    self._blocks(block.blocks, STYLES.get(block.role, style), indent)

    def _paragraph(self, style: str, runs: Runs) -> Any:
        made = parts.paragraph(self.document, style, runs)
        if self._new_side:
            made.paragraph_format.page_break_before, self._new_side = True, False
        self._written.append(made)
        return made

    def _item(self, style: str, number: int, runs: Runs) -> None:
        """Word does the counting, so a teacher can add or remove an item."""
        if number == 1 or style not in self._lists:
            self._lists[style] = new_list(self.document, style, number)
        join_list(self._paragraph(style, runs)._p, self._lists[style])

    def _question(self, question: Box) -> None:
        start, blocks = len(self._written), list(question.blocks)
        first = blocks[0]
        opening = first.runs if isinstance(first, Paragraph) and first.kind == "text" else ()
        self._item("Question", int(question.attributes["number"]), opening)
        self._blocks(blocks[bool(opening) :], "Question Text", INDENT)
        if marks := question.attributes.get("marks"):
            self._paragraph("Marks", (Run(f"[{marks} mark{'s' * (marks != '1')}]"),))
        for made in self._written[start:-1]:
            made.paragraph_format.keep_with_next = True

    def _room(self, answer: Box, indent: int) -> None:
        for _ in range(int(answer.attributes.get("lines", 0))):
            self._paragraph("Answer Line", (Run("\t"),))
        if space := answer.attributes.get("space"):
            parts.table(self.document, [WIDTH - indent], 1, indent=indent).rows[0].height = Mm(float(space))
            self._paragraph("Gap", ())

    def _table(self, table: Table, indent: int) -> None:
        if self._new_side:
            self._paragraph("Gap", ())
        head = [tuple(map(in_bold, table.head))] * bool(table.head)
        widths = [share * (WIDTH - indent) for share in table.shares]
        made = parts.table(self.document, widths, len(head) + len(table.rows), indent=indent)
        for row, cells in zip(made.rows, [*head, *table.rows], strict=True):
            if any(map(is_room_to_write, cells)):
                row.height = Pt(1.8 * self.size)
            for cell, runs, align in zip(row.cells, cells, table.aligns, strict=True):
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
                line = parts.written(cell.paragraphs[0], "Table Text", () if is_room_to_write(runs) else runs)
                line.alignment = getattr(WD_ALIGN_PARAGRAPH, align.upper())
                self._written.append(line)
        if head:
            made.rows[0]._tr.get_or_add_trPr().append(element("tblHeader"))
        self._paragraph("Gap", ())

    def _listing(self, listing: Listing) -> None:
        for number, line in enumerate(listing.lines, 1):
            if listing.numbered:
                self._item("Code Line", number, (Run(line),))
            else:
                self._paragraph("Code", (Run(line),))
        self._paragraph("Gap", ())

    def _picture(self, picture: Picture, indent: int) -> None:
        room = WIDTH - indent
        amount, unit = picture.width
        width = room * amount / 100 if unit == "%" else min(amount, room)
        line = self._paragraph("Question Text" if indent else "Normal", ())
        parts.add_picture(line, self.raster(picture.path, office.ON_PAGE), picture.alt, width)
