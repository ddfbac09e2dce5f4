"""Joining census tables into one row of counts for each output area."""

from collections.abc import Mapping

import pandas as pd

from analysis.errors import ClassroomError
from analysis.places import Place
from analysis.project import Inputs
from analysis.sources.counts import TOTAL, listed
from analysis.sources.library import Library

# Our column -> the table that it comes from and the categories that are summed to make it.
Recipe = Mapping[str, tuple[str, list[str]]]


def gather_areas(library: Library, place: Place, recipe: Recipe) -> Inputs:
    tables = library.area_counts(list(dict.fromkeys(table for table, _ in recipe.values())), place.code)
    for key, counts in tables.items():
        if TOTAL in counts.frame and len(empty := counts.frame.index[counts.frame[TOTAL] == 0]):
            raise ClassroomError(f"{library.release.tables[key].name} counts nobody in {listed(empty)}.")
    areas = pd.DataFrame(
        {column: tables[table].frame[keys].sum(axis="columns") for column, (table, keys) in recipe.items()}
    )
    return Inputs({"areas": areas}, [source for counts in tables.values() for source in counts.sources])


def age_bands(youngest: int, oldest: int | None = None) -> list[str]:
    """The keys of the five-year bands that cover these ages."""
    bands = [f"age_{start}_{start + 4}" for start in range(youngest, 85 if oldest is None else oldest, 5)]
    return [*bands, "age_85_plus"] if oldest is None else bands
