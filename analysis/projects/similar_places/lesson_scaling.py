"""Examples in which standardising changes the neighbours: by hand on two clues, and in the program on four."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

import numpy as np
import pandas as pd

from analysis.kit.project import Tables, UnsuitableError
from analysis.kit.tables import one_row, rounded, row_of

# Density is always the first clue. Dense districts hardly differ in manufacturing, so they need another second one.
SECOND_CLUES = ("making", "young_or_old", "building")
EXTRAS = ("example", "hinge", "quiz", "homework")
# Steps are measured among districts within this factor of the place's density. The cities make the whole country's
# step so long that farmland and suburbs would count as alike.
PEER_FACTOR = 3
# After scaling, the winner is within this many steps, and ahead of the others by at least this many.
CLOSE, CLEAR_STEPS = 1.2, 0.4
# Before scaling, its rival is ahead by at least this much.
CLEAR_RAW = 3
# Every density gap is at least this many times the other gap.
DWARFS = 3
LISTED = 5
NO_CHANGE = "Standardising hardly changes its neighbours, or those of any place like it."


def tables(districts: pd.DataFrame, printed: pd.DataFrame, homes: Sequence[str]) -> Tables:
    """`homes` is the place, then the districts most like it. Each lesson uses the first that makes its point."""
    program = _program(districts, printed, homes)
    return program | _by_hand(printed, homes, {*program["script_home"]["name"], *program["script_runs"]["name"]})


def _program(districts: pd.DataFrame, printed: pd.DataFrame, homes: Sequence[str]) -> Tables:
    for code in homes:
        runs = _script_runs(districts, code)
        if _list_changes(runs):
            home = one_row(
                name=printed["name"][code],
                is_place=code == homes[0],
                density=printed["density"][code],
                newcomers=runs["is_new"].sum(),
                neighbours_nearest=printed["name"][_nearest(_script_runs(districts, _nearest(runs)))],
            )
            return {"script_home": home, "script_runs": runs}
    raise UnsuitableError(NO_CHANGE)


def _by_hand(printed: pd.DataFrame, homes: Sequence[str], in_program: set[str]) -> Tables:
    """The end-of-unit test's example comes last, and names no place that the lessons do."""
    for code, clue in product(homes, SECOND_CLUES):
        for sheet in _examples(printed, [code], clue):
            others = [other for other in dict.fromkeys([*homes, *printed.index]) if other != code]
            fresh = _fresh(sheet, _examples(printed, others, clue))
            taught = [sheet, *islice(fresh, len(EXTRAS))]
            named = in_program.union(*map(_names, taught))
            return _stacked([*taught, *islice((each for each in fresh if named.isdisjoint(_names(each))), 1)])
    raise UnsuitableError(NO_CHANGE)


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
        "each density gap dwarfs the other gap": (places["density_gap"] >= DWARFS * places["gap"]).all(),
        "the old one is further off on the second clue than on density": (
            rivals["steps"] > rivals["density_steps"]
        ).all(),
        "no example repeats another's gaps": not rivals.duplicated(["density_gap", "gap"]).any(),
        "task 1 takes the place off its own list": row_of(tables["script_home"])["name"] not in before.tolist(),
        "task 2 changes the list": _list_changes(runs),
    }


def _list_changes(runs: pd.DataFrame) -> bool:
    """Among the densest districts, the same few may only change their order."""
    before, after = (runs["name"][runs["stage"] == stage].tolist() for stage in ("before", "after"))
    return before != after


def _names(example: Tables) -> set[str]:
    return {name for table in example.values() for name in table["name"]}


def _peers(districts: pd.DataFrame, code: str) -> pd.DataFrame:
    own = districts["density"][code]
    return districts[districts["density"].between(own / PEER_FACTOR, own * PEER_FACTOR)]


def _fresh(first: Tables, examples: Iterator[Tables]) -> Iterator[Tables]:
    """Those that share no pair of gaps with an earlier one."""
    seen = set(first["hand_places"].set_index(["density_gap", "gap"]).index)
    for example in examples:
        gaps = set(example["hand_places"].set_index(["density_gap", "gap"]).index)
        if seen.isdisjoint(gaps):
            seen |= gaps
            yield example


def _examples(printed: pd.DataFrame, homes: Sequence[str], clue: str) -> Iterator[Tables]:
    """For each home that has them: a place that wins after scaling, one that wins before, and one that never does."""
    for code in homes:
        peers = _peers(printed, code)
        values, names = peers[["density", clue]].to_numpy(), peers["name"].to_numpy()
        steps = np.array([max(int(float(f"{spread:.1g}")), 1) for spread in values.std(axis=0)])
        own = values[peers.index.get_loc(code)]
        gaps = abs(values - own)
        in_steps = rounded(gaps / steps, 1)
        table = pd.DataFrame(
            {"name": names, "density": values[:, 0], "value": values[:, 1], "density_gap": gaps[:, 0]}
            | {"gap": gaps[:, 1], "density_steps": in_steps[:, 0], "steps": in_steps[:, 1]}
            | {"raw": rounded(np.linalg.norm(gaps, axis=1)), "scaled": rounded(np.linalg.norm(in_steps, axis=1), 1)}
        )
        usable = table[
            (in_steps[:, 0] > 0) & (gaps[:, 0] >= DWARFS * gaps[:, 1]) & (table["raw"] - table["density_gap"] <= 1)
        ]
        # A gap of nought makes no triangle, so it is a last resort.
        nearest_first = usable.sort_values("scaled", kind="stable").sort_values(
            "gap", key=np.logical_not, kind="stable"
        )
        for trio in islice(_trios(nearest_first), 1):
            home = one_row(
                name=printed["name"][code],
                clue=clue,
                peers=len(peers),
                density=own[0],
                value=own[1],
                density_step=steps[0],
                step=steps[1],
                exchange=steps[0] / steps[1],
            )
            yield {"hand_home": home, "hand_places": trio}


def _trios(nearest_first: pd.DataFrame) -> Iterator[pd.DataFrame]:
    raw, scaled = nearest_first["raw"].to_numpy(), nearest_first["scaled"].to_numpy()
    differs_in_kind = (nearest_first["steps"] > nearest_first["density_steps"]).to_numpy()
    for winner in np.flatnonzero(scaled <= CLOSE):
        loses = (scaled - scaled[winner]).round(1) >= CLEAR_STEPS
        rivals, others = (
            np.flatnonzero(loses & differs_in_kind & (raw <= raw[winner] - CLEAR_RAW)),
            np.flatnonzero(loses & (raw > raw[winner])),
        )
        if len(rivals) and len(others):
            trio = nearest_first.take(np.array([winner, rivals[raw[rivals].argmin()], others[0]]))
            flags = {"is_scaled_nearest": [True, False, False], "is_raw_nearest": [False, True, False]}
            yield trio.assign(**flags).sort_values("name")


def _stacked(examples: list[Tables]) -> Tables:
    named = dict(zip(("sheet", *EXTRAS, "test"), examples, strict=True))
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
    for stage, apart in {"before": gaps, "after": gaps / _peers(values, code).std(ddof=0)}.items():
        table = districts[["name", "density"]].assign(stage=stage, distance=np.linalg.norm(apart, axis=1)).drop(code)
        runs.append(table.sort_values(["distance", "name"]).head(LISTED))
    table = pd.concat(runs)
    return table.assign(is_new=~table.index.isin(runs[0].index))
