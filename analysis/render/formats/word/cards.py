"""Cards, eight to a side, as a table."""

from collections.abc import Sequence
from typing import Any

from docx.document import Document
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.shared import Mm, Pt

from analysis.render.formats import office
from analysis.render.formats.outline import Box, Paragraph, Run
from analysis.render.formats.word import parts
from analysis.render.formats.word.styles import WIDTH

# In millimetres.
HEIGHT, INSIDE = 58, 86
SQUARE, ONLY_SQUARE, ICON, PORTRAIT = 21, 30, 8, 34


def add_cards(document: Document, cards: Sequence[Box], cut: bool, raster: office.Rasters) -> None:
    deck = parts.table(document, [WIDTH / 2] * 2, (len(cards) + 1) // 2, "dashed" if cut else "single")
    for row in deck.rows:
        row.height = Mm(HEIGHT)
    for cell, card in zip((cell for row in deck.rows for cell in row.cells), cards, strict=False):
        cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
        _fill(cell, card, raster)


def _fill(cell: Any, card: Box, raster: office.Rasters) -> None:
    top = card.attributes
    title = (Run(f"{top['letter']}   {top['title']}", bold=True), Run(f"   {top['corner']}"))
    parts.written(cell.paragraphs[0], "Card Text", title)
    if clues := card.inner("clue"):
        _add_clues(cell, clues, raster)
        # A table in a cell is always followed by a paragraph.
        parts.written(cell.paragraphs[-1], "Gap")
    for block in card.blocks:
        if isinstance(block, Paragraph):
            parts.paragraph(cell, "Card Text", block.runs)
    for line in (line for foot in card.inner("card-foot") for line in foot.paragraphs):
        parts.paragraph(cell, "Card Foot", line.runs)


def _add_clues(cell: Any, clues: Sequence[Box], raster: office.Rasters) -> None:
    """One clue has its picture beside its words. Several have theirs above."""
    count = max(len(clues), 2)
    columns = parts.table(cell, [INSIDE / count] * count, 1, "nil").rows[0].cells
    for column, clue in zip(columns, clues, strict=False):
        about, alone = clue.attributes, len(clues) == 1
        shown = parts.written(column.paragraphs[0], "Card Text")
        beside = parts.written(columns[1].paragraphs[0], "Card Text") if alone else shown
        if "shaded" in about:
            figure, first = office.figure_and_words(clue)
            square = office.hundred_square(int(about["shaded"]))
            parts.add_picture(shown, square, about["alt"], ONLY_SQUARE if alone else SQUARE)
            parts.add_picture(beside, raster(about["icon"], office.ICON), f"A picture for: {first[0].text}", ICON)
            parts.written(beside, "Card Text", (figure,)).runs[-1].font.size = Pt(22)
            words = [first]
        else:
            parts.add_picture(shown, raster(about["picture"], office.PORTRAIT), about["alt"], PORTRAIT)
            words = [line.runs for line in clue.paragraphs]
        for runs in words:
            parts.paragraph(columns[1] if alone else column, "Card Text", runs)
