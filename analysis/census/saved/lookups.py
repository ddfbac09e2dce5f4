"""Recognise the files that are not counts: lookups between areas, the hex layout and ONS's similar-places workbook."""

import json
import re

import pandas as pd

from analysis.census.saved.grids import AREA_CODE, TITLE_ROWS

AREA_LOOKUP = "output areas"
REGION_LOOKUP = "regions"
DISTRICT_NAMES = "district names"
WORKBOOK_SHEETS = ("1", "4", "5", "7.a", "7.b", "7.c", "Data Sources")

# For each kind of lookup: our column -> the header that it has in the file, and the columns that may be absent.
_LAD, _LAD_NAME = r"(lad|ltla)\d\dcd", r"(lad|ltla)\d\dnm"
_KINDS = {
    AREA_LOOKUP: {"code": r"oa\d\dcd", "district": _LAD, "lsoa": r"lsoa\d\dcd"},
    REGION_LOOKUP: {"code": _LAD, "name": _LAD_NAME, "region_code": r"rgn\d\dcd"},
    "changes": {"old_code": "oldcd", "old_name": "oldnm", "new_code": "newcd", "kind": "type", "year": "start"},
    "counties": {"code": "ltlacd", "county": "ctycd"},
}
_OPTIONAL = {"lsoa"}


def lookups(grid: pd.DataFrame) -> dict[str, pd.DataFrame]:
    for number, row in enumerate(grid.head(TITLE_ROWS).to_numpy().tolist()):
        # Sorted, so that of LAD22CD and LAD23CD the later one wins whatever the order of the columns.
        header = dict(sorted((cell.lower(), position) for position, cell in enumerate(row)))
        body = grid.iloc[number + 1 :]
        for kind, patterns in _KINDS.items():
            found = {
                column: position
                for column, pattern in patterns.items()
                for label, position in header.items()
                if re.fullmatch(pattern, label)
            }
            if set(patterns) - _OPTIONAL <= set(found):
                return {kind: _columns(body, found).reindex(columns=list(patterns), fill_value="")}
        names = [
            _columns(body, {"code": position, "name": header[label[:-2] + "nm"]})
            for label, position in header.items()
            if re.fullmatch(r"lad\d\dcd", label) and label[:-2] + "nm" in header
        ]
        if len(names) == 2:
            return {DISTRICT_NAMES: pd.concat(names).drop_duplicates("code", keep="last")}
    return {}


def _columns(body: pd.DataFrame, positions: dict[str, int]) -> pd.DataFrame:
    frame = pd.DataFrame({column: body[position] for column, position in positions.items()}, dtype=str)
    for column in {"code", "district", "lsoa", "region_code", "old_code", "new_code", "county"} & set(frame.columns):
        frame[column] = frame[column].str.upper()
    return frame[frame.iloc[:, 0].str.fullmatch(AREA_CODE)].drop_duplicates().reset_index(drop=True)


def hex_layout(content: bytes) -> pd.DataFrame | None:
    """Each district's hexagon, with its centre in units of one hexagon's width."""
    try:
        hexes = json.loads(content)["hexes"]
        cells = pd.DataFrame([{"code": code, "q": cell["q"], "r": cell["r"]} for code, cell in hexes.items()])
        return cells.assign(x=cells["q"] + cells["r"] % 2 / 2, y=cells["r"] * 3**0.5 / 2)[["code", "x", "y"]]
    except (ValueError, KeyError, TypeError, AttributeError):
        return None
