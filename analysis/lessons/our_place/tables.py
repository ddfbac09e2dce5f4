"""Every figure and answer that "Our place" prints. A table is left out if what it needs is not at hand."""

import numpy as np
import pandas as pd

from analysis.census.gazetteer import Sketch
from analysis.census.gazetteer.landmarks import POINT
from analysis.census.gazetteer.outlines import flattened
from analysis.census.places import Place
from analysis.kit.project import Tables
from analysis.kit.tables import one_row, rounded

# Each group starts at this age.
AGE_GROUPS = {0: "0 to 14", 15: "15 to 34", 35: "35 to 64", 65: "65 or over"}
DIRECTIONS = {"north": (0, 1), "south": (0, -1), "east": (1, 0), "west": (-1, 0)}


def as_hundred(counts: pd.Series) -> pd.Series:
    """Four whole numbers that add up to 100. Cards print the youngest and the oldest, so only the others may give."""
    shares = 100 * counts / counts.sum()
    people, (_, second, third, _) = rounded(shares), shares
    between = 100 - people.iloc[[0, -1]].sum()
    people.iloc[1] = rounded((between + second - third) / 2)
    people.iloc[2] = between - people.iloc[1]
    return people


def of_people(ages: pd.DataFrame | None, place: Place) -> Tables:
    """`ages` has a row for each district, and a column such as `age_5_9` for each band."""
    if ages is None:
        return {}
    bands = ages.filter(regex="^age_")
    starts = [max(start for start in AGE_GROUPS if start <= int(band.split("_")[1])) for band in bands.columns]
    groups = bands.T.groupby(np.array(starts)).sum()
    here, nation = groups[place.code], groups.filter(regex=f"^{place.code[0]}").sum(axis="columns")
    hundred = pd.DataFrame({"ages": pd.Series(AGE_GROUPS), "here": as_hundred(here), "nation": as_hundred(nation)})
    hundred["difference"] = hundred["here"] - hundred["nation"]
    hundred["gap"] = hundred["difference"].abs()
    hundred["is_widest_gap"] = hundred["gap"] == hundred["gap"].max()
    hundred["is_largest"] = hundred["here"] == hundred["here"].max()
    each = int(rounded(here.sum() / 100))
    hundred["people"] = each * hundred["here"]
    return {"hundred": hundred, "people": one_row(each=each, total=100 * each)}


def of_towns(sketch: Sketch) -> Tables:
    """`furthest` is the marked place that lies furthest in whichever direction has the clearest answer."""
    tables, marked = {"towns": pd.DataFrame({"name": sketch.towns})}, sketch.marked
    if len(marked) < 2:
        return tables
    points = flattened(marked[POINT].to_numpy(), marked["latitude"].mean())
    along = {direction: points @ step for direction, step in DIRECTIONS.items()}
    clearest = max(along, key=lambda direction: np.diff(np.sort(along[direction]))[-1])
    return tables | {"furthest": one_row(direction=clearest, name=marked["name"][along[clearest].argmax()])}
