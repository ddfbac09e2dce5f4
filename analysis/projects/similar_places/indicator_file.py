"""Reading an analyst's own variables: CSV or xlsx, wide or long."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from analysis.base.errors import ClassroomError, listed
from analysis.census.saved import cells as grids

SIZE_LIMIT = 20_000_000
MOST_VARIABLES = 200
SUPPRESSED = ("[c]", "c", "*", "!")
GAPS = (*SUPPRESSED, "[x]", "[z]", "[u]", "[w]", "x", "z", ":", "..", "-", "–", "na", "nan", "n/a", "#n/a", "")
_NAME = r".*(name|nm)|area|geography|place|district|council|la|lad|(local )?authority"
_VARIABLE = r"(variable|indicator|measure|metric)( name)?"
_VALUE = r"value|observation|obs value"
_DATE = r"year|date|period|time( period)?"


@dataclass(frozen=True)
class Indicators:
    values: pd.DataFrame
    suppressed: pd.DataFrame
    names: pd.Series  # as the file gives them; may be empty


def read_indicators(path: Path) -> Indicators:
    grid = _grid(path)
    table = _by_code(grid, path.name)
    variable, value = _column(table, _VARIABLE), _column(table, _VALUE)
    name = _column(table.drop(columns=variable or []), _NAME)
    names = table[name][table[name] != ""].groupby(level=0).first() if name else pd.Series(dtype=str)
    if variable and value:
        cells = _pivot(table[variable], table[value], path.name)
    else:
        if not table.index.is_unique:
            raise ClassroomError(f"{path.name} lists {listed(table.index[table.index.duplicated()].unique())} twice.")
        cells = table.drop(columns=[column for column in (name, _column(table, _DATE)) if column])
    if cells.shape[1] > MOST_VARIABLES:
        raise ClassroomError(f"{path.name} has {cells.shape[1]} variables; the limit is {MOST_VARIABLES}.")
    marks = cells.map(str.casefold)
    figures = cells.map(lambda cell: re.sub(r"^(-?)£\s*|\s*%$", r"\1", cell.replace("−", "-"))).mask(
        marks.isin(GAPS), ""
    )
    values = grids.numbers(figures, path.name, grid.attrs.get("separator", ","))
    return Indicators(values, marks.isin(SUPPRESSED), names)


def _grid(path: Path) -> pd.DataFrame:
    content = grids.read_file(path, SIZE_LIMIT)
    if not grids.is_archive(content):
        return grids.text_grid(path.name, content)
    with grids.opened_archive(path.name, content, 5 * SIZE_LIMIT) as archive:
        if not grids.is_workbook(archive):
            raise ClassroomError(f"{path.name} is neither a CSV file nor an xlsx workbook.")
    sheets = {
        title: grid
        for title, grid in grids.workbook_grids(path.name, content).items()
        if grids.code_column(grid) is not None
    }
    if len(sheets) > 1:
        raise ClassroomError(f"{path.name} has area codes on several sheets ({listed(sheets)}). Save just one of them.")
    return next(iter(sheets.values()), pd.DataFrame())


def _by_code(grid: pd.DataFrame, origin: str) -> pd.DataFrame:
    """The header is the last full row before the first area. Lines of one cell are titles or footnotes."""
    grid = grid[(grid != "").any(axis="columns")]
    column = grids.code_column(grid)
    if column is None:
        raise ClassroomError(f"{origin} has no column of area codes such as E06000001.")
    is_code = grid[column].str.fullmatch(grids.AREA_CODE, case=False)
    grid = grid[is_code | ((grid != "").sum(axis="columns") > 1)]
    has_figures = (
        grid.drop(columns=[column]).map(lambda cell: bool(re.fullmatch(r"[-+£\d.,% ]+", cell))).any(axis="columns")
    )
    above = grid.loc[: is_code.idxmax()].iloc[:-1]
    headers = above[~has_figures[above.index]] if (~has_figures[above.index]).any() else above
    if headers.empty:
        raise ClassroomError(f"{origin} has no header row above its first area.")
    header = headers.iloc[-1]
    body = grid.loc[headers.index[-1] :].iloc[1:]
    body = body[(is_code | has_figures)[body.index] & (body != header).any(axis="columns")]
    is_total = body.map(str.casefold).isin(["total", "totals", "grand total"]).any(axis="columns")
    body = body[is_code[body.index] | ~is_total]
    if (blank := body[column] == "").any():
        raise ClassroomError(f"{origin} has figures but no area code on line {blank.idxmax() + 1}.")
    kept = [label for label in body.columns if label != column and (header[label] or (body[label] != "").any())]
    titles = [" ".join(header[label].split()) for label in kept]
    if "" in titles or len({title.casefold() for title in titles}) < len(titles):
        twice = [title for title in titles if [each.casefold() for each in titles].count(title.casefold()) > 1]
        raise ClassroomError(
            f"In {origin}, every column needs a header of its own; see {listed(twice) or 'the blank one'}."
        )
    return body[kept].set_axis(titles, axis="columns").set_axis(pd.Index(body[column].str.upper(), name="code"))


def _column(table: pd.DataFrame, pattern: str) -> str | None:
    return next((title for title in table.columns if re.fullmatch(pattern, title.casefold().replace("_", " "))), None)


def _pivot(variables: pd.Series, values: pd.Series, origin: str) -> pd.DataFrame:
    spellings = variables.groupby(variables.str.casefold().to_numpy()).transform("first")
    pairs = pd.MultiIndex.from_arrays([values.index, spellings])
    if not pairs.is_unique:
        code, variable = pairs[pairs.duplicated()][0]
        raise ClassroomError(f'{origin} lists {code} twice for "{variable}".')
    return values.set_axis(pairs).unstack(fill_value="")[spellings.unique()].rename_axis(columns=None)
