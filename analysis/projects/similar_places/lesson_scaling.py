"""Examples in which standardising changes the neighbours: by hand on two clues, and in the program on four."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import pandas as pd

from analysis.kit.project import Tables, UnsuitableError
from analysis.kit.tables import one_row, rounded, row_of

# Density is always the first clue. Dense districts hardly differ in manufacturing, so they need another second one.
SECOND_CLUES = ("making", "renting", "building")
EXTRAS = ("hinge", "quiz", "homework", "test")
# After scaling, the winner is within this many steps, and ahead of the others by at least this many.
CLOSE, CLEAR_STEPS = 1.0, 0.5
# Before scaling, its rival is ahead by at least this much.
CLEAR_RAW = 20
LISTED = 5
FEWEST_NEWCOMERS = 2


def tables(districts: pd.DataFrame, printed: pd.DataFrame, homes: Sequence[str]) -> Tables:
    """`homes` is the place, then the districts most like it. The first that makes the point is used."""
    for code in homes:
        runs = _script_runs(districts, code)
        if runs["is_new"].sum() < FEWEST_NEWCOMERS:
            continue
        for clue in SECOND_CLUES:
            for sheet in _examples(printed, [code], clue):
                others = [other for other in dict.fromkeys([*homes, *printed.index]) if other != code]
                examples = [sheet, *islice(_examples(printed, others, clue), len(EXTRAS))]
                home = one_row(
                    name=printed["name"][code],
                    is_place=code == homes[0],
                    newcomers=runs["is_new"].sum(),
                    neighbours_nearest=printed["name"][_nearest(_script_runs(districts, _nearest(runs)))],
                )
                return {"script_home": home, "script_runs": runs} | _stacked(examples)
    raise UnsuitableError("Standardising hardly changes its neighbours, or those of any place like it.")


def claims(tables: Tables) -> dict[str, object]:
    places, runs = tables["hand_places"], tables["script_runs"]
    winners = places[places["is_scaled_nearest"]].set_index("purpose")
    rivals = places[places["is_raw_nearest"]].set_index("purpose")
    before = runs["name"][runs["stage"] == "before"]
    return {
        "standardising changes the nearest place": (winners["name"] != rivals["name"]).all(),
        "the new nearest place is close": (winners["scaled"] <= CLOSE).all(),
        "it wins clearly": ((rivals["scaled"] - winners["scaled"]).round(1) >= CLEAR_STEPS).all(),
        "before standardising, a distance is the density gap": (places["raw"] - places["density_gap"] <= 1).all(),
        "the old one is further off on the second clue than on density": (
            rivals["steps"] > rivals["density_steps"]
        ).all(),
        "task 1 takes the place off its own list": row_of(tables["script_home"])["name"] not in before.tolist(),
        "task 2 brings new places on to the list": (~runs["name"].isin(before)).sum() >= FEWEST_NEWCOMERS,
    }


def _examples(printed: pd.DataFrame, homes: Sequence[str], clue: str) -> Iterator[Tables]:
    """For each home that has them: a place that wins after scaling, one that wins before, and one that never does."""
    values, names = printed[["density", clue]].to_numpy(), printed["name"].to_numpy()
    steps = np.array([int(float(f"{spread:.1g}")) for spread in values.std(axis=0)])
    for code in homes:
        own = values[printed.index.get_loc(code)]
        gaps = abs(values - own)
        in_steps = rounded(gaps / steps, 1)
        table = pd.DataFrame(
            {"name": names, "density": values[:, 0], "value": values[:, 1], "density_gap": gaps[:, 0]}
            | {"gap": gaps[:, 1], "density_steps": in_steps[:, 0], "steps": in_steps[:, 1]}
            | {"raw": rounded(np.linalg.norm(gaps, axis=1)), "scaled": rounded(np.linalg.norm(in_steps, axis=1), 1)}
        )
        usable = table[(in_steps > 0).all(axis=1) & (table["raw"] - table["density_gap"] <= 1)]
        for trio in islice(_trios(usable.sort_values("scaled", kind="stable")), 1):
            home = one_row(
                name=printed["name"][code],
                clue=clue,
                density=own[0],
                value=own[1],
                density_step=steps[0],
                step=steps[1],
                exchange=steps[0] / steps[1],
            )
            yield {"hand_home": home, "hand_places": trio}


def _trios(nearest_first: pd.DataFrame) -> Iterator[pd.DataFrame]:
    raw, scaled = nearest_first["raw"].to_numpy(), nearest_first["scaled"].to_numpy()
    for winner in np.flatnonzero(scaled <= CLOSE):
        loses = (scaled - scaled[winner]).round(1) >= CLEAR_STEPS
        rivals, others = (
            np.flatnonzero(loses & (raw <= raw[winner] - CLEAR_RAW)),
            np.flatnonzero(loses & (raw > raw[winner])),
        )
        if len(rivals) and len(others):
            trio = nearest_first.take(np.array([winner, rivals[raw[rivals].argmin()], others[0]]))
            flags = {"is_scaled_nearest": [True, False, False], "is_raw_nearest": [False, True, False]}
            yield trio.assign(**flags).sort_values("name")


def _stacked(examples: list[Tables]) -> Tables:
    named = dict(zip(("sheet", *EXTRAS), examples, strict=True))
    return {
        name: pd.concat(example[name].assign(purpose=purpose) for purpose, example in named.items())
        for name in examples[0]
    }


def _nearest(runs: pd.DataFrame) -> str:
    """The code of the place that the finished program prints first."""
    return str(runs.index[runs["stage"] == "after"][0])


def _script_runs(districts: pd.DataFrame, code: str) -> pd.DataFrame:
    """The nearest places that the program prints, before and after standardising."""
    values = districts.drop(columns="name")
    gaps, runs = values - values.loc[[code]].to_numpy(), []
    for stage, apart in {"before": gaps, "after": gaps / values.std(ddof=0)}.items():
        table = districts[["name"]].assign(stage=stage, distance=np.linalg.norm(apart, axis=1)).drop(code)
        runs.append(table.sort_values(["distance", "name"]).head(LISTED))
    table = pd.concat(runs)
    return table.assign(is_new=~table.index.isin(runs[0].index))
