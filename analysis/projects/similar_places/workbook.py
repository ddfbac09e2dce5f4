"""ONS's workbook as data frames: its inputs, and the outputs that we only compare with."""

import re
from collections.abc import Mapping

import pandas as pd

from analysis.base.errors import ClassroomError, listed
from analysis.census.places import plain_name
from analysis.census.saved.cells import AREA_CODE, numbers
from analysis.projects.similar_places.variables import MODELS, VARIABLES

MISSING, SUPPRESSED = "[x]", "[c]"
NEIGHBOUR_SHEETS = dict(zip(MODELS, ("7.a", "7.b", "7.c"), strict=True))


def read(sheets: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    inputs = _by_code(sheets["sheet 4"])
    keys = {variable.header: variable.key for variable in VARIABLES}
    if absent := [header for header in keys if header not in inputs]:
        raise ClassroomError(f"Sheet 4 of ONS's workbook has no column for {listed(absent)}.")
    cells = inputs[list(keys)]
    values = numbers(cells.replace([MISSING, SUPPRESSED], ""), "Sheet 4 of ONS's workbook")
    clusters = _by_code(sheets["sheet 1"])
    published = sheets["sheet 5"].set_index(0)[1]
    periods = sheets["sheet Data Sources"].set_index(0)
    return {
        "names": inputs.iloc[:, 0].map(plain_name).to_frame("name"),
        "indicators": values.rename(columns=keys),
        "suppressed": (cells == SUPPRESSED).rename(columns=keys),
        "periods": pd.DataFrame({"period": periods[1].reindex(list(keys)).to_numpy()}, index=list(keys.values())),
        "ons_clusters": pd.DataFrame({model: clusters[f"{model.title()} model"] for model in MODELS}),
        "ons_silhouettes": pd.DataFrame({model: [float(published[model.title()])] for model in MODELS}),
        "ons_neighbours": pd.concat(
            _by_code(sheets[f"sheet {sheet}"])
            .filter(like=": code")
            .melt(ignore_index=False, value_name="neighbour")
            .assign(model=model)
            for model, sheet in NEIGHBOUR_SHEETS.items()
        ).reset_index()[["model", "code", "neighbour"]],
    }


def sources(sheets: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Each variable's years and publishers, in brief. A variable that is made from two figures has a row for each."""
    rows = sheets["sheet Data Sources"]
    found = {}
    for variable in VARIABLES:
        own = rows[rows[0].str.startswith(variable.header.partition(" (")[0])]
        years = [" or ".join(dict.fromkeys(re.findall(r"\d{4}(?:/\d\d| - \d\d)?", cell))) for cell in own[1]]
        publishers = dict.fromkeys(line.strip(" ,") for cell in own[2] for line in cell.splitlines())
        found[variable.key] = {"period": " to ".join(years), "source": "; ".join(filter(None, publishers))}
    return pd.DataFrame.from_dict(found, orient="index")


def _by_code(grid: pd.DataFrame) -> pd.DataFrame:
    is_area = grid[0].str.fullmatch(AREA_CODE)
    table = grid[is_area].set_axis(grid.iloc[int(is_area.argmax()) - 1].tolist(), axis="columns")
    table = table.set_index(table.columns[0]).rename_axis("code").sort_index()
    if not table.index.is_unique:
        raise ClassroomError(f"ONS's workbook lists {listed(table.index[table.index.duplicated()])} twice.")
    return table
