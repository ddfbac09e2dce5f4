"""Cards, eight to a side, as a table."""

from collections.abc import Iterator, Sequence

from docx.document import Document

from analysis.lessons.formats import office
from analysis.lessons.formats.outline import Box, Paragraph, Run
from analysis.lessons.formats.word.parts import (
    Cell,
    add_paragraph,
    add_picture,
    add_row,
    add_table,
    add_text,
    last_paragraph,
)
from analysis.lessons.formats.word.styles import WIDTH

# These lengths are in millimetres.
HEIGHT, INSIDE = 58, 86
SQUARE, ONLY_SQUARE, ICON, PORTRAIT = 21, 30, 8, 34
FIGURE_POINTS = 22


def add_cards(document: Document, cards: Sequence[Box], to_cut: bool, raster: office.Rasters) -> None:
    table = add_table(document, [WIDTH / 2] * 2, "dashed" if to_cut else "single")
    cells = [cell for _ in cards[::2] for cell in add_row(table, HEIGHT)]
    for cell, card in zip(cells, cards, strict=False):
        _add_card(cell, card, raster)


def _add_card(cell: Cell, card: Box, raster: office.Rasters) -> None:
    about = card.attributes
    top = Run(f"{about['letter']}   {about['title']}", bold=True), Run(f"   {about['corner']}")
    add_text(last_paragraph(cell, "Card Text"), top)
    if clues := card.inner("clue"):
        columns = max(2, len(clues))
        cells = iter(add_row(add_table(cell, [INSIDE / columns] * columns, "nil"), is_centred=False))
        for clue in clues:
            _add_clue(cells, clue, len(clues) == 1, raster)
        last_paragraph(cell, "Gap")
    for block in card.blocks:
        if isinstance(block, Paragraph):
            add_text(add_paragraph(cell, "Card Text"), block.runs)
    for foot in card.inner("card-foot"):
        for line in foot.paragraphs:
            add_text(add_paragraph(cell, "Card Foot"), line.runs)


def _add_clue(cells: Iterator[Cell], clue: Box, is_alone: bool, raster: office.Rasters) -> None:
    """A clue on its own takes two cells, to have its picture beside its words. Several have theirs above."""
    about, cell = clue.attributes, next(cells)
    for_picture = for_icon = last_paragraph(cell, "Card Text")
    if is_alone:
        for_icon = last_paragraph(cell := next(cells), "Card Text")
    if "shaded" in about:
        figure, words = office.figure_and_words(clue)
        square = office.hundred_square(int(about["shaded"]))
        add_picture(for_picture, square, about["alt"], ONLY_SQUARE if is_alone else SQUARE)
        add_picture(for_icon, raster(about["icon"], office.ICON), f"A picture for: {words[0].text}", ICON)
        add_text(for_icon, (figure,), FIGURE_POINTS)
        add_text(add_paragraph(cell, "Card Text"), words)
    else:
        add_picture(for_picture, raster(about["picture"], office.PORTRAIT), about["alt"], PORTRAIT)
        for line in clue.paragraphs:
            add_text(add_paragraph(cell, "Card Text"), line.runs)
