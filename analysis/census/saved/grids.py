"""Files as grids of text, and columns of text as numbers, however a spreadsheet saved them."""

import csv
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.base.errors import ClassroomError

# The largest national census file is about 25 MB unpacked.
SIZE_LIMIT = 250_000_000
MOST_COLUMNS = 1_000
TITLE_ROWS = 40
AREA_CODE = r"[EWSNK]\d{8}"


class NotATableError(ClassroomError):
    """Not a CSV file or a workbook at all."""


def read_file(path: Path, limit: int = SIZE_LIMIT) -> bytes:
    if not path.is_file():
        raise ClassroomError(f"There is no file at {path}.")
    _refuse_oversize(path.name, path.stat().st_size, limit)
    return path.read_bytes()


def is_archive(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


@contextmanager
def opened_archive(name: str, content: bytes, limit: int = SIZE_LIMIT) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _refuse_oversize(f"{name}, unpacked,", sum(member.file_size for member in archive.infolist()), limit)
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ClassroomError(
            f"{name} is cut off, damaged or locked ({error}). Download it again, or remove it."
        ) from error


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


def workbook_grids(name: str, content: bytes) -> dict[str, pd.DataFrame]:
    with warnings.catch_warnings(action="ignore"):  # Nomis's workbooks have no default style
        try:
            sheets = pd.read_excel(io.BytesIO(content), sheet_name=None, header=None, dtype=object, na_filter=False)
        except (KeyError, ValueError, SyntaxError) as error:
            raise ClassroomError(f"{name} is not a readable workbook ({error}).") from error
    return {title: sheet.map(lambda cell: str(cell).strip()).astype(object) for title, sheet in sheets.items()}


def text_grid(name: str, content: bytes) -> pd.DataFrame:
    """Every cell as stripped text. Row labels count from 0, blank lines included; `attrs` holds the separator."""
    try:
        text = content.decode("utf-8-sig")
        separator = max(",;\t|", key=lambda candidate: _width(text, candidate))
        rows = [[cell.strip() for cell in row] for row in _rows(text, separator)]
    except UnicodeDecodeError as error:
        raise NotATableError(f'{name} is not UTF-8 text. If it is a table, save it as "CSV UTF-8".') from error
    except csv.Error as error:
        raise NotATableError(f"{name} is not a CSV table ({error}).") from error
    width = max(map(len, rows), default=0)
    if width > MOST_COLUMNS:
        raise NotATableError(f"{name} is not a table, or has more than {MOST_COLUMNS:,} columns.")
    grid = pd.DataFrame([row + [""] * (width - len(row)) for row in rows], dtype=object)
    grid.attrs["separator"] = separator
    return grid


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)


def _width(text: str, separator: str) -> int:
    """The number of cells that the widest few rows share: a title full of commas does not count."""
    widths = sorted(map(len, islice(_rows(text[:100_000], separator), TITLE_ROWS)), reverse=True)
    return min(widths[: max(2, len(widths) // 3)], default=0)


def _number_pattern(thousands: str, point: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}'’ \u00a0\u202f]\d{{3}})+"
    return re.compile(rf"[-+]?(?:(?:{grouped}|\d+)(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d{{1,2}})?")


_NUMBER_PATTERNS = {".": _number_pattern(",", "."), ",": _number_pattern(".", ",")}


def _number(text: str, point: str) -> float | None:
    if not _NUMBER_PATTERNS[point].fullmatch(text):
        return None
    return float(re.sub(rf"[^-+\deE{point}]", "", text).replace(",", "."))


def numbers(cells: pd.DataFrame, origin: str, separator: str = ",", whole: bool = False) -> pd.DataFrame:
    """Read cells with one convention for the whole file, 1,234.5 or 1.234,5. Blank cells become NaN."""
    texts = [text for text in pd.unique(cells.to_numpy().ravel()) if text]
    readings = [{text: _number(text, point) for text in texts} for point in _NUMBER_PATTERNS]
    possible = [reading for reading in readings if None not in reading.values()]
    if not possible:
        closest = min(readings, key=lambda reading: list(reading.values()).count(None))
        text = next(text for text, value in closest.items() if value is None)
        rows, columns = (cells == text).to_numpy().nonzero()
        where = f"{cells.index[rows[0]]}, {cells.columns[columns[0]]}"
        raise ClassroomError(f'{origin} has "{text[:40]}" where a number should be ({where}).')
    if whole:
        possible = [
            reading for reading in possible if all(value == int(value or 0) for value in reading.values())
        ] or possible
    if possible[0] != possible[-1] and separator != ",":
        text = next(text for text in texts if possible[0][text] != possible[-1][text])
        raise ClassroomError(
            f'In {origin}, "{text}" could be {possible[0][text]:g} or {possible[-1][text]:g}. '
            "Save it with commas between columns, or as xlsx."
        )
    return cells.apply(lambda column: column.map(possible[0])).astype(float)


def code_column(body: pd.DataFrame) -> Any:
    """The label of the column that holds the most area codes; of equals, the one that tells most areas apart."""
    sample = body.head(2000)
    found = {label: sample[label][sample[label].str.match(AREA_CODE, case=False)] for label in sample}
    best = max(found, key=lambda label: (found[label].nunique(), len(found[label])), default=None)
    return best if best is not None and len(found[best]) else None


def _refuse_oversize(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise ClassroomError(f"{name} is {size / 1e6:,.0f} MB; the limit is {limit / 1e6:,.0f} MB.")
