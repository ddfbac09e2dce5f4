"""A sheet's blocks, as paragraphs and tables."""

from collections.abc import Sequence

from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Mm, Pt
from docx.text.paragraph import Paragraph as WordParagraph

from analysis.lessons.formats import office
from analysis.lessons.formats.outline import (
    Block,
    Box,
    Listing,
    Paragraph,
    Picture,
    Run,
    Runs,
    TextTable,
    in_bold,
    is_room_to_write,
)
from analysis.lessons.formats.word.cards import add_cards
from analysis.lessons.formats.word.parts import add_paragraph, add_picture, add_row, add_table, add_text, last_paragraph
from analysis.lessons.formats.word.styles import INDENT, WIDTH, new_list, put_in_list

STYLES = {"note": "Note", "words": "Note", "caption": "Caption", "source": "Source", "choices": "Choice"}
QR_WIDTH = 18


class Writer:
    """Adds sheets to the end of a document."""

    def __init__(self, document: Document, lesson_title: str, size: int, raster: office.Rasters) -> None:
        self._document, self._lesson_title, self._size, self._raster = document, lesson_title, size, raster
        self._cut = self._new_side = False
        self._current_list: dict[str, int] = {}  # Each style has its own current list.
        self._written: list[WordParagraph] = []  # This includes the paragraphs in tables.

    def sheet(self, sheet: Box) -> None:
        about, title = sheet.attributes, Run(self._lesson_title, bold=True)
        self._cut = "cut-out" in sheet.classes
        self._paragraph("Heading 1", (Run(about["title"]),))
        if self._cut or "uncut" in sheet.classes:
            self._paragraph("Lesson Title", (title,))
        else:
            self._paragraph("Lesson Title", (title, Run("\tName: "), Run(blank=12)))
            self._paragraph("Objective", (Run(about["objective"]),))
        if address := about.get("address"):
            line = self._paragraph("Normal")
            if code := about.get("code"):
                add_picture(line, self._raster(code, office.PORTRAIT), "A QR code for the pupil page", QR_WIDTH)
            add_text(line, (Run(f"{'    ' if code else ''}{about['lead']} "), Run(address, bold=True)))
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
                    self._paragraph(style, block.runs, indent=0 if style == "Question Text" else indent)
                case TextTable():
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
                    add_cards(self._document, block.inner("card"), self._cut, self._raster)
                    self._paragraph("Gap")
                case Box(role="next-side"):
                    self._new_side = True
                case Box():
                    self._blocks(block.blocks, STYLES.get(block.role, style), indent)

    def _paragraph(self, style: str, runs: Runs = (), indent: int = 0) -> WordParagraph:
        paragraph = add_text(add_paragraph(self._document, style), runs)
        if indent:
            paragraph.paragraph_format.left_indent = Mm(indent)
        if self._new_side:
            paragraph.paragraph_format.page_break_before, self._new_side = True, False
        self._written.append(paragraph)
        return paragraph

    def _item(self, style: str, number: int, runs: Runs) -> None:
        """Word does the counting, so a teacher can add or remove an item."""
        if number == 1 or style not in self._current_list:
            self._current_list[style] = new_list(self._document, style, number)
        put_in_list(self._paragraph(style, runs), self._current_list[style])

    def _question(self, question: Box) -> None:
        start, blocks = len(self._written), list(question.blocks)
        first = blocks[0]
        opening = first.runs if isinstance(first, Paragraph) and first.kind == "text" else ()
        self._item("Question", int(question.attributes["number"]), opening)
        self._blocks(blocks[bool(opening) :], "Question Text", INDENT)
        if marks := question.attributes.get("marks"):
            self._paragraph("Marks", (Run(f"[{marks} mark{'s' * (marks != '1')}]"),))
        for paragraph in self._written[start:-1]:
            paragraph.paragraph_format.keep_with_next = True

    def _room(self, answer: Box, indent: int) -> None:
        for _ in range(int(answer.attributes.get("lines", 0))):
            self._paragraph("Answer Line", (Run("\t"),))
        if space := answer.attributes.get("space"):
            add_row(add_table(self._document, [WIDTH - indent], indent=indent), float(space), is_centred=False)
            self._paragraph("Gap")

    def _table(self, table: TextTable, indent: int) -> None:
        if self._new_side:
            self._paragraph("Gap")
        added = add_table(self._document, [share * (WIDTH - indent) for share in table.shares], indent=indent)
        heads = [tuple(map(in_bold, table.head))] if table.head else []
        for number, row in enumerate([*heads, *table.rows]):
            height = Pt(1.8 * self._size).mm if any(map(is_room_to_write, row)) else 0
            for cell, runs, side in zip(add_row(added, height, number < len(heads)), row, table.aligns, strict=True):
                paragraph = add_text(last_paragraph(cell, "Table Text"), () if is_room_to_write(runs) else runs)
                if side != "left":
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.from_xml(side)
                self._written.append(paragraph)
        self._paragraph("Gap")

    def _listing(self, listing: Listing) -> None:
        for number, line in enumerate(listing.lines, 1):
            if listing.numbered:
                self._item("Code Line", number, (Run(line),))
            else:
                self._paragraph("Code", (Run(line),))
        self._paragraph("Gap")

    def _picture(self, picture: Picture, indent: int) -> None:
        room = WIDTH - indent
        amount, unit = picture.width
        width = room * amount / 100 if unit == "%" else min(amount, room)
        paragraph = self._paragraph("Question Text" if indent else "Normal")
        add_picture(paragraph, self._raster(picture.path, office.ON_PAGE), picture.alt, width)
