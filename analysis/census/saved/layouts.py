"""Recognise a census table in a grid by its category labels, whether it is laid out wide or long."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from analysis.base.errors import ClassroomError, listed
from analysis.census.checks import checked
from analysis.census.releases import Release, Table
from analysis.census.saved.grids import AREA_CODE, TITLE_ROWS, code_column, numbers

VALUE_HEADERS = ("obs value", "observation")
COUNT_MEASURES = ("20100", "value")


@dataclass(frozen=True)
class SavedTable:
    key: str
    year: int | None  # ONS's custom datasets carry no date
    frame: pd.DataFrame  # by area code, or by name when the file has no codes
    origin: str


def census_table(grid: pd.DataFrame, origin: str, releases: Sequence[Release]) -> SavedTable | None:
    year = _year(grid)
    for release in sorted(releases, key=lambda release: release.year != year):
        for key, table in release.tables.items():
            cells = _long_cells(grid, table, origin)
            cells = _wide_cells(grid, table) if cells is None else cells
            if cells is not None:
                _require_every_category(cells, table, origin)
                values = _as_numbers(cells, table, origin, grid.attrs.get("separator", ","))
                return SavedTable(key, year, checked(values, table, origin), origin)
    return None


def _words(label: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", label.casefold()))


def _category_code(label: str, table: Table) -> int | None:
    """Bulk headers wrap a label, as in "Household size: 1 person in household; measures: Value"."""
    parts = [_words(part) for part in re.sub(r"; *measures: value$", "", label, flags=re.I).split(":")]
    for category in table.categories:
        if parts[-1] in map(_words, [category.label, *category.also]):
            return category.code
    is_total = not table.is_rate and any(part in ("total", "all categories") for part in parts)
    return table.total_code if is_total else None


def _is_this_table(codes: set[int | None], table: Table) -> bool:
    return 2 * len(codes & {category.code for category in table.categories}) > len(table.categories)


def _names_table(text: str, table: Table) -> bool:
    return bool(table.code and re.search(rf"\b{re.escape(table.code)}\b", text, flags=re.I))


def _year(grid: pd.DataFrame) -> int | None:
    for number, row in enumerate(grid.head(TITLE_ROWS).to_numpy().tolist()):
        labels = [_words(cell) for cell in row]
        filled = [cell for cell in row if cell]
        for label in ("date name", "date"):
            if label in labels:
                is_setting = len(filled) == 2
                cells = filled[1:] if is_setting else grid.iloc[number + 1 :, labels.index(label)].unique()
                # A spreadsheet may have formatted the year as a number, such as 2,021.00.
                found = (re.fullmatch(r"(\d)\D?(\d{3})([.,]0+)?", cell) for cell in cells)
                years = {int(match[1] + match[2]) for match in found if match}
                # Several dates mean a time series, which is no census table; if it is one, its areas repeat.
                return years.pop() if len(years) == 1 else None
    return None


def _wide_cells(grid: pd.DataFrame, table: Table) -> pd.DataFrame | None:
    titled = False
    for number, row in enumerate(grid.head(TITLE_ROWS).to_numpy().tolist()):
        codes = [_category_code(cell, table) if cell else None for cell in row]
        below = grid.iloc[number + 1 :]
        if table.is_rate and titled and not _words(row[0]).startswith("date"):
            # The query tool heads a table's only column with the year.
            codes = [table.codes[0] if re.fullmatch(r"\d{4}|value", cell.lower()) else None for cell in row]
        titled = titled or _names_table(" ".join(row), table)
        is_setting = row[0].endswith(":") or any(re.fullmatch(AREA_CODE, cell) for cell in row)
        if _is_this_table(set(codes), table) and not is_setting:
            columns = {position: code for position, code in enumerate(codes) if code is not None}
            cells = below[list(columns)].rename(columns=columns)
            return _by_area(cells.loc[:, ~cells.columns.duplicated()], below.drop(columns=list(columns)))
    return None


def _long_cells(grid: pd.DataFrame, table: Table, origin: str) -> pd.DataFrame | None:
    for number, row in enumerate(grid.head(TITLE_ROWS).to_numpy().tolist()):
        header = [_words(cell) for cell in row]
        value = next((label for label in VALUE_HEADERS if label in header), None)
        if value:
            body = grid.iloc[number + 1 :].set_axis(header, axis="columns")
            return _pivot(body.loc[(body != "").any(axis="columns"), ~body.columns.duplicated()], value, table, origin)
    return None


def _pivot(body: pd.DataFrame, value: str, table: Table, origin: str) -> pd.DataFrame | None:
    categories = _categories(body, table)
    if categories is None:
        return None
    if "record count" in body:
        promised = numbers(body[["record count"]].head(1), origin, whole=True).to_numpy().sum()
        if promised > len(body):
            raise ClassroomError(f"{origin} is cut off: it holds {len(body):,} of {promised:,.0f} rows.")
    wanted = categories.notna()
    for measure in {"measures", "measures name"} & set(body.columns):
        wanted &= body[measure].str.lower().isin([*COUNT_MEASURES, ""])
    if not wanted.any():
        raise ClassroomError(f"{origin} holds percentages, not counts. Download the counts.")
    values = body[value].where(body["obs status"].str.upper() == "A", "") if "obs status" in body else body[value]
    rows = _by_area(pd.DataFrame({"category": categories, "value": values})[wanted], body[wanted])
    rows = rows.reset_index().drop_duplicates()
    twice = rows["area"][rows.duplicated(["area", "category"])]
    if len(twice):
        raise ClassroomError(f"{origin} gives two different values for {listed(twice.unique())}.")
    return rows.astype({"category": int}).pivot(index="area", columns="category", values="value").fillna("")


def _categories(body: pd.DataFrame, table: Table) -> pd.Series | None:
    """Nomis's own codes where its dimension is named; otherwise labels, since ONS's codes are different ones."""
    dimension = _words(table.dimension)
    if dimension in body and f"{dimension} name" not in body and not table.is_rate:
        return body[dimension].map({str(code): code for code in table.codes})
    for column in body:
        labels = body[column].unique()
        if len(labels) <= 2 * len(table.codes) + TITLE_ROWS:
            codes = {label: _category_code(label, table) for label in labels}
            if _is_this_table(set(codes.values()), table):
                return body[column].map(codes)
    return None


def _by_area(cells: pd.DataFrame, beside: pd.DataFrame) -> pd.DataFrame:
    """Index the rows by area, leaving out footnotes and totals."""
    column = code_column(beside)
    if column is not None:
        areas = beside[column].str.upper().str.extract(f"^({AREA_CODE})", expand=False)
    else:
        names = beside.get("geography name", beside.iloc[:, 0] if beside.shape[1] else "")
        has_numbers = cells.astype(str).apply(lambda values: values.str.match(r"\d")).any(axis="columns")
        areas = pd.Series(names, cells.index).where(has_numbers)
    return cells.set_axis(pd.Index(areas, name="area"))[areas.notna().to_numpy()]


def _require_every_category(cells: pd.DataFrame, table: Table, origin: str) -> None:
    absent = [f'"{category.label}"' for category in table.categories if category.code not in cells.columns]
    if absent:
        raise ClassroomError(f"{origin} is {table.name} without {listed(absent)}: it may be cut off.")
    if cells.empty:
        raise ClassroomError(f"{origin} has the headers of {table.name} but no areas: it may be cut off.")


def _as_numbers(cells: pd.DataFrame, table: Table, origin: str, separator: str) -> pd.DataFrame:
    if any(cell.endswith("%") for cell in cells.iloc[0]):
        raise ClassroomError(f"{origin} holds percentages, not counts. Download the counts.")
    labels = {table.total_code: "Total"} | {category.code: category.label for category in table.categories}
    values = numbers(cells.rename(columns=labels), origin, separator, whole=not table.is_rate)
    return without_repeats(values.set_axis(cells.columns, axis="columns"), origin)


def without_repeats(frame: pd.DataFrame, origin: str) -> pd.DataFrame:
    """Drop rows that are given twice, and refuse an area that is given twice differently."""
    if frame.index.is_unique:
        return frame
    frame = frame[~frame.reset_index().duplicated().to_numpy()]
    if not frame.index.is_unique:
        raise ClassroomError(
            f"{origin} gives two different values for {listed(frame.index[frame.index.duplicated()])}."
        )
    return frame
