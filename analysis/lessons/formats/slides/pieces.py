"""What a slide is made of. Each piece knows its height at a width and a type size, and how to draw itself."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase
from typing import Literal

from analysis.lessons.formats.outline import Paragraph, Run, Runs, TextTable, in_bold, is_room_to_write
from analysis.lessons.formats.slides import text
from analysis.lessons.formats.slides.canvas import CELL_PADDING, PADDING, Canvas
from analysis.lessons.formats.slides.geometry import SMALLEST, Frame

PANELS = {"note": (text.PALE, text.PALE), "answer": (text.WHITE, text.RUST)}
TILE_GAP = 5


class Piece:
    # It stays at the top of a slide that it opens, so that it holds still from one step to the next.
    is_pinned = False

    def worth(self, frame: Frame) -> float | None:
        """For a piece that may stand beside the words: what this much room is worth, in points of type size."""
        return None

    def height(self, width: float, size: float) -> float:
        """The least that will do. Endless if the piece cannot be so narrow."""
        raise NotImplementedError

    def best_height(self, width: float, size: float) -> float:
        """More only for a piece that grows into spare room."""
        return self.height(width, size)

    def draw(self, canvas: Canvas, frame: Frame, size: float) -> None:
        raise NotImplementedError

    def halves(self) -> "Sequence[Piece]":
        """For a piece too tall for any slide. Empty if it cannot be divided."""
        return []


@dataclass(frozen=True)
class Words(Piece):
    paragraphs: tuple[Paragraph, ...]
    style: Literal["plain", "note", "answer"] = "plain"
    # In a narrower font these words keep close to the piece that follows them.
    is_lead: bool = False

    def height(self, width: float, size: float) -> float:
        across, down = PADDING if self.style in PANELS else (0, 0)
        return text.height_of(self.paragraphs, width - 2 * across, size) + 2 * down

    def draw(self, canvas: Canvas, frame: Frame, size: float) -> None:
        if self.style in PANELS:
            canvas.panel(frame, self.paragraphs, size, *PANELS[self.style])
        else:
            canvas.words(frame, self.paragraphs, size, "b" if self.is_lead else "t")

    def halves(self) -> list["Words"]:
        middle = len(self.paragraphs) // 2
        parts = (self.paragraphs[:middle], self.paragraphs[middle:]) if middle else ()
        return [replace(self, paragraphs=part) for part in parts]


@dataclass(frozen=True)
class Grid(Piece):
    table: TextTable

    def height(self, width: float, size: float) -> float:
        widths = self._widths(width, size)
        return sum(self._heights(widths, size)) if widths else math.inf

    def best_height(self, width: float, size: float) -> float:
        return self.height(width, size) + len(self._rows) * size / 3

    def draw(self, canvas: Canvas, frame: Frame, size: float) -> None:
        widths = self._widths(frame.width, size)
        heights = self._heights(widths, size)
        spare = (frame.height - sum(heights)) / len(heights)
        aligns = [{"left": "l", "center": "ctr", "right": "r"}[side] for side in self.table.aligns]
        cells = [
            [text.xml([Paragraph(runs)], size, align=align) for runs, align in zip(row, aligns, strict=True)]
            for row in self._rows
        ]
        rows = [(height + spare, row) for height, row in zip(heights, cells, strict=True)]
        canvas.table(frame, widths, rows, bool(self.table.head))

    def halves(self) -> list["Grid"]:
        rows = self.table.rows
        middle = len(rows) // 2
        return [Grid(replace(self.table, rows=part)) for part in (rows[:middle], rows[middle:]) if middle]

    @cached_property
    def _rows(self) -> list[Sequence[Runs]]:
        head = [in_bold(cell) for cell in self.table.head]
        body = [[() if is_room_to_write(cell) else cell for cell in row] for row in self.table.rows]
        return [head, *body] if head else [*body]

    def _widths(self, width: float, size: float) -> list[float]:
        """No word breaks. What is left goes to columns that would wrap, and then as on the sheet."""
        columns, padding = list(zip(*self._rows, strict=True)), 2 * CELL_PADDING[0] + 1
        least = [size * max(map(text.widest_word, column)) + padding for column in columns]
        most = [size * max(map(text.unwrapped_width, column)) + padding for column in columns]
        if sum(least) > width:
            return []
        if sum(most) > width:
            part = (width - sum(least)) / (sum(most) - sum(least))
            return [low + part * (high - low) for low, high in zip(least, most, strict=True)]
        return [high + share * (width - sum(most)) for high, share in zip(most, self.table.shares, strict=True)]

    def _heights(self, widths: Sequence[float], size: float) -> list[float]:
        ems = [(width - 2 * CELL_PADDING[0]) / size for width in widths]
        lines = [max(map(text.line_count, row, ems)) for row in self._rows]
        return [count * text.LINE * size + 2 * CELL_PADDING[1] for count in lines]


@dataclass(frozen=True)
class Choices(Piece):
    options: tuple[Runs, ...]
    right: str = ""  # This is the right choice's letter, once the class may know it.

    def height(self, width: float, size: float) -> float:
        return min(self._height(across, width, size) for across in self._arrangements())

    def best_height(self, width: float, size: float) -> float:
        return max(self.height(width, size) + 1.5 * size, self._height(self._tidiest(width, size), width, size) + 1)

    def draw(self, canvas: Canvas, frame: Frame, size: float) -> None:
        across = self._tidiest(frame.width, size)
        if self._height(across, frame.width, size) > frame.height:
            across = min(self._arrangements(), key=lambda across: self._height(across, frame.width, size))
        rows = self._row_heights(across, frame.width, size)
        spare = (frame.height - self._height(across, frame.width, size)) / len(rows)
        width = (frame.width + TILE_GAP) / across - TILE_GAP
        for index, letter in enumerate(ascii_uppercase[: len(self.options)]):
            row, column = divmod(index, across)
            top = frame.top + sum(rows[:row]) + row * (spare + TILE_GAP)
            tile = Frame(frame.left + column * (width + TILE_GAP), top, width, rows[row] + spare)
            colours = (text.NAVY, text.NAVY) if letter == self.right else (text.WHITE, text.MID)
            canvas.panel(tile, [self._lettered(index, letter == self.right)], size, *colours)

    def _arrangements(self) -> list[int]:
        """Tiles to a row, such that every row is full. Of equal heights the first wins."""
        count = len(self.options)
        return [across for across in range(1, count + 1) if count % across == 0]

    @property
    def _indent(self) -> float:
        return max(text.indent_of(self._lettered(index, False)) for index in range(len(self.options)))

    def _tidiest(self, width: float, size: float) -> int:
        """The most tiles to a row with no option wrapped, or else one."""
        longest = max(text.unwrapped_width(self._lettered(index, True).runs) for index in range(len(self.options)))
        tile = size * (longest + self._indent) + 2 * PADDING[0] + TILE_GAP
        return max(across for across in self._arrangements() if across == 1 or across * tile <= width)

    def _lettered(self, index: int, ticked: bool) -> Paragraph:
        tick = [Run(" ✓", bold=True)] * ticked
        return Paragraph((*self.options[index], *tick), "lettered", index + 1)

    def _row_heights(self, across: int, width: float, size: float) -> list[float]:
        """With room for a tick on each, so that nothing moves when the answer is shown."""
        inside = (width + TILE_GAP) / across - TILE_GAP - 2 * PADDING[0]
        # Options are wrapped to get more into a row only in the smallest type, and code never is.
        has_code = any(run.code for option in self.options for run in option)
        unbroken = text.unwrapped_width if across > 1 and (has_code or size > SMALLEST) else text.widest_word
        if size * (max(map(unbroken, self.options)) + self._indent) > inside:
            return [math.inf]
        each = [text.height_of([self._lettered(index, True)], inside, size) for index in range(len(self.options))]
        return [max(each[first : first + across]) + 2 * PADDING[1] for first in range(0, len(each), across)]

    def _height(self, across: int, width: float, size: float) -> float:
        rows = self._row_heights(across, width, size)
        return sum(rows) + TILE_GAP * (len(rows) - 1)
