"""What pupils may predict, and predict it from. A release that lacks a table offers none of its columns."""

from collections.abc import Collection
from typing import NamedTuple

import pandas as pd

from analysis.kit.small_areas import Recipe, age_bands
from analysis.kit.tables import rounded

HECTARES_IN_A_SQUARE_KILOMETRE = 100
RATE = "density"


class Column(NamedTuple):
    table: str
    categories: list[str]
    meaning: str
    # Ages may be those of a wider neighbourhood, so a test area could share its label with a training area.
    can_be_label: bool = False


COLUMNS = {
    "detached": Column("accommodation", ["detached"], "% of homes that are detached", True),
    "flats": Column("accommodation", ["flats"], "% of homes built as flats", True),
    "one_person": Column("household_size", ["one_person"], "% of households with one person", True),
    "no_car": Column("cars", ["no_car"], "% of households with no car", True),
    "one_car": Column("cars", ["one_car"], "% of households with one car"),
    "two_cars": Column("cars", ["two_or_more_cars"], "% of households with two or more cars"),
    "aged_65": Column("age", age_bands(65), "% of people aged 65 or over"),
    RATE: Column("density", ["density"], "people per hectare (100 m by 100 m)"),
}


def recipe(tables: Collection[str]) -> Recipe:
    counts = {name: (each.table, each.categories) for name, each in COLUMNS.items() if each.table in tables}
    return counts | {f"{table}_total": (table, ["total"]) for name, (table, _) in counts.items() if name != RATE}


def whole_numbers(counts: pd.DataFrame) -> pd.DataFrame:
    """Each column that the counts allow, as pupils get it."""

    def figure(name: str) -> pd.Series:
        if name == RATE:
            return counts[name] / HECTARES_IN_A_SQUARE_KILOMETRE
        return 100 * counts[name] / counts[f"{COLUMNS[name].table}_total"]

    return rounded(pd.DataFrame({name: figure(name) for name in COLUMNS if name in counts}))


def described(names: Collection[str]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "column": name,
            "meaning": each.meaning,
            "census_table": each.table.replace("_", " "),
            "can_be_label": each.can_be_label,
        }
        for name, each in COLUMNS.items()
        if name in names
    )
