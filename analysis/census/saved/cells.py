"""Cells of text as numbers and area codes, however a spreadsheet saved them."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from analysis.base.errors import ClassroomError

AREA_CODE = r"[EWSNK]\d{8}"
_SPACERS = "'’ \u00a0\u202f"


class _Convention:
    """One way to write numbers: 1,234.5 or 1.234,5."""

    def __init__(self, thousands: str, point: str) -> None:
        grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}{_SPACERS}]\d{{3}})+"
        self.fits = re.compile(
            rf"[-+]?(?:(?:\d+|{grouped})(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d{{1,2}})?", re.ASCII
        ).fullmatch
        self._plain = str.maketrans(point, ".", thousands + _SPACERS)

    def read(self, texts: Sequence[str]) -> np.ndarray:
        return np.array([float(text.translate(self._plain)) for text in texts])


_CONVENTIONS = [_Convention(",", "."), _Convention(".", ",")]


def is_number(text: str) -> bool:
    return any(convention.fits(text) for convention in _CONVENTIONS)


def year_in(cell: str) -> int | None:
    """A spreadsheet may have formatted a year as a number, such as 2,021.00."""
    readings = (convention.read([cell])[0] for convention in _CONVENTIONS if convention.fits(cell))
    return next((int(value) for value in readings if value % 1 == 0 and 1900 <= value < 2100), None)


def numbers(cells: pd.DataFrame, origin: str, separator: str = ",", whole: bool = False) -> pd.DataFrame:
    """Read cells with one convention for the whole file. Blank cells become NaN."""
    columns = [pd.factorize(column) for _, column in cells.items()]
    texts = list(dict.fromkeys(text for _, distinct in columns for text in distinct.tolist() if text))
    possible = [convention.read(texts) for convention in _CONVENTIONS if all(map(convention.fits, texts))]
    if not possible:
        text = min(([text for text in texts if not each.fits(text)] for each in _CONVENTIONS), key=len)[0]
        rows, positions = (cells.to_numpy() == text).nonzero()
        where = f"{cells.index[rows[0]]}, {cells.columns[positions[0]]}"
        raise ClassroomError(f'{origin} has "{text[:40]}" where a number should be ({where}).')
    if whole:
        possible = [reading for reading in possible if (reading % 1 == 0).all()] or possible
    if separator != "," and (differs := possible[0] != possible[-1]).any():
        first = differs.argmax()
        raise ClassroomError(
            f'In {origin}, "{texts[first]}" could be {possible[0][first]:g} or {possible[-1][first]:g}. '
            "Save it with commas between columns, or as xlsx."
        )
    values = dict(zip(texts, possible[0].tolist(), strict=True)) | {"": np.nan}
    read = [np.array([values[text] for text in distinct.tolist()])[which] for which, distinct in columns]
    return pd.DataFrame(dict(enumerate(read)), cells.index, dtype=float).set_axis(cells.columns, axis="columns")


def area_codes(cells: ArrayLike) -> np.ndarray:
    """The code with which each cell starts, as in "E06000001 : Hartlepool", or else empty text.

    Worked on an array of letters, because a regular expression takes a fifth of the time to read a national table.
    """
    codes = np.array(cells, dtype="U9")
    letters = codes.view(np.uint32).reshape(-1, 9)
    letters[:, 0] &= ~np.uint32(ord("a") - ord("A"))
    is_code = np.isin(letters[:, 0], list(b"EWSNK")) & (letters[:, 1:] - ord("0") < 10).all(axis=1)
    codes[~is_code] = ""
    return codes


def has_area_code(cells: ArrayLike) -> bool:
    return bool((area_codes(cells) != "").any())


def code_column(rows: Sequence[Sequence[str]]) -> int | None:
    """The column that tells most areas apart; of equals, the one that holds most codes."""
    found = [[code for code in area_codes(column) if code] for column in zip(*rows, strict=True)]
    best = max(range(len(found)), key=lambda column: (len(set(found[column])), len(found[column])), default=None)
    return best if best is not None and found[best] else None


@lru_cache(maxsize=4096)
def words(label: str) -> str:
    """A label without its case or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", label.casefold()))
