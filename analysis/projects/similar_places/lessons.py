"""The cards and worked examples of the similar-places lessons. Answers come from the rounded numbers printed.

Lessons for under-15s use jobs, density and renting only: no ethnicity, religion, health or poverty.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from analysis.base.cache import remembered
from analysis.base.errors import ClassroomError
from analysis.census.geography import is_county
from analysis.census.places import Place
from analysis.kit import decks
from analysis.kit.project import YOUNGEST, Claims, Tables
from analysis.kit.tables import one_row, rounded
from analysis.projects.similar_places import clustering, neighbours
from analysis.projects.similar_places.models import ONS_CLUSTERS
from analysis.projects.similar_places.scaling import clipped, standardised
from analysis.projects.similar_places.variables import MODELS

GRID_CLUES = ["making", "building"]
GRID_SQUARES = np.array([22, 14])
# A twin must be this many squares nearer than the runner-up, so that a ruler can tell.
CLEAR_MARGIN = 0.8
HAND_CLUES = ["density", "making"]
SCRIPT_COLUMNS = {"density": "density", "making": "manufacturing", "building": "construction", "renting": "renting"}
NOTEBOOK_MODEL = "demographic"
# Fewer than the experiment makes, to keep the notebook inside a minute on a school laptop.
NOTEBOOK_STARTS = 1000
SHORT_NAME = 22


def teach(frames: Tables, tables: Tables, place: Place) -> Tables:
    districts = _districts(frames)
    printed = rounded(districts[list(SCRIPT_COLUMNS)]).join(districts["name"])
    if place.code not in printed.index:
        raise ClassroomError(f"ONS's workbook lacks the figures that these lessons need for {place.name}.")
    deck, runs = _deck(printed, place), _script_runs(districts, place)
    lessons = deck | {"card_gaps": _card_gaps(deck["cards"]), "script_runs": runs} | _by_hand(printed, place)
    return lessons | _notebook(frames, place) | _matching(tables["cluster_agreement"]) | _report(tables)


def claims(tables: Tables) -> Claims:
    return {YOUNGEST: {"no two cards share a letter": tables["cards"]["card"].is_unique}}


def learner_data(frames: Tables, tables: Tables) -> dict[str, Tables]:
    older = frames["names"].join(frames["indicators"][MODELS[NOTEBOOK_MODEL]])
    older = older.join(frames["ons_clusters"][NOTEBOOK_MODEL].rename("ons_cluster"), how="inner")
    return {
        "ages-11-to-15": {"places": _districts(frames).rename(columns=SCRIPT_COLUMNS)},
        "ages-15-and-up": {"places": older.reset_index()},
    }


def _districts(frames: Tables) -> pd.DataFrame:
    table = frames["names"].join(frames["indicators"][list(SCRIPT_COLUMNS)].round(2))
    return table[~is_county(table.index)].dropna()


def _apart(points: pd.DataFrame, point: pd.DataFrame) -> pd.Series:
    return pd.Series(np.linalg.norm(points[GRID_CLUES].to_numpy() - point[GRID_CLUES].to_numpy(), axis=1), points.index)


def _deck(printed: pd.DataFrame, place: Place) -> Tables:
    """Sixteen places spread over a grid, and eight more that each have one clear twin among them."""
    own = printed.loc[[place.code]]
    corner = np.maximum(own[GRID_CLUES].to_numpy()[0] + 1 - GRID_SQUARES, 0)
    on_grid = ((printed[GRID_CLUES] > corner) & (printed[GRID_CLUES] < corner + GRID_SQUARES)).all(axis="columns")
    pool = printed[on_grid & (printed["name"].str.len() <= SHORT_NAME)].drop_duplicates(GRID_CLUES)
    pool = pool[_apart(pool, own) > 0]
    from_own = _apart(pool, own)
    learning = pool.loc[[from_own.idxmin()]]
    allowed = pool[from_own >= from_own.min() + CLEAR_MARGIN]
    while len(learning) < decks.LEARNING_CARDS:
        room = pd.concat([_apart(allowed, learning.loc[[code]]) for code in learning.index], axis="columns")
        learning = pd.concat([learning, allowed.loc[[room.min(axis="columns").idxmax()]]])
    rest = pd.concat([own, pool.drop(learning.index)])
    apart = pd.DataFrame({code: _apart(rest, learning.loc[[code]]) for code in learning.index})
    first, second = np.sort(apart.to_numpy())[:, :2].T
    rest = rest.assign(twin_code=apart.idxmin(axis="columns"), squares=rounded(first, 1))[
        second - first >= CLEAR_MARGIN
    ]
    test = rest.drop_duplicates("twin_code").head(decks.TEST_CARDS)
    learning = decks.mixed(learning)
    deck = decks.lettered(learning, pd.concat([decks.mixed(test.iloc[1:]), test.iloc[:1]]))
    deck["twin"] = deck["twin_code"].map(dict(zip(learning.index, deck["card"], strict=False)))
    grid = one_row(left=corner[0], right=corner[0] + GRID_SQUARES[0], bottom=corner[1], top=corner[1] + GRID_SQUARES[1])
    return {"cards": deck.drop(columns=["density", "twin_code"]), "card_grid": grid}


def _by_hand(printed: pd.DataFrame, place: Place) -> Tables:
    """Three candidates: one near in raw numbers only, one near once the clues are scaled, and one near in neither."""
    steps = rounded(printed[HAND_CLUES].std(ddof=0)).map(lambda spread: int(float(f"{spread:.1g}")))
    gaps = (printed[HAND_CLUES] - printed.loc[place.code, HAND_CLUES]).abs().astype(int).drop(place.code)
    scaled = rounded(gaps / steps, 1)
    table = printed[["name", *HAND_CLUES]].join([gaps.add_suffix("_gap"), scaled.add_suffix("_steps")], how="inner")
    table["raw"] = rounded(np.sqrt((gaps**2).sum(axis="columns")))
    table["scaled"] = rounded(np.sqrt((scaled**2).sum(axis="columns")), 1)
    table = table[(table["making_steps"] > 0) & (table["density_steps"] > 0)].sort_values("scaled", kind="stable")
    chosen = next(_trios(table), None)
    if chosen is None:
        raise ClassroomError(f"No three places show how standardising changes the neighbours of {place.name}.")
    chosen = chosen.assign(
        is_raw_nearest=chosen["raw"] == chosen["raw"].min(),
        is_scaled_nearest=chosen["scaled"] == chosen["scaled"].min(),
    )
    own = printed.loc[[place.code], HAND_CLUES]
    return {"hand_places": chosen, "hand_home": own.assign(density_step=steps["density"], making_step=steps["making"])}


def _trios(candidates: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """For each possible winner after scaling, a rival that clearly wins before it, and a place that never wins."""
    for code, raw, scaled in zip(candidates.index, candidates["raw"], candidates["scaled"], strict=True):
        losers = candidates[candidates["scaled"] >= scaled + 0.3]
        rival, other = losers[losers["raw"] <= raw - 20].nsmallest(1, "raw"), losers[losers["raw"] > raw].head(1)
        if len(rival) and len(other):
            yield pd.concat([candidates.loc[[code]], rival, other]).sort_values("name")


def _script_runs(districts: pd.DataFrame, place: Place) -> pd.DataFrame:
    """The five nearest places that the 11-to-15 script prints, before and after standardising."""
    values, runs = districts.drop(columns="name"), []
    for stage, points in {"before": values, "after": standardised(values)}.items():
        apart = neighbours.distances(points)[points.index.get_loc(place.code)]
        table = districts[["name"]].assign(stage=stage, distance=apart).drop(place.code)
        runs.append(table.sort_values(["distance", "name"]).head(5))
    before, after = runs
    return pd.concat([before.assign(is_kept=False), after.assign(is_kept=after.index.isin(before.index[:4]))])


def _card_gaps(deck: pd.DataFrame) -> pd.DataFrame:
    """The place's gaps to its twin and to two rivals, on two clues and on three."""
    clues, home = [*GRID_CLUES, "renting"], deck.iloc[-1]
    gaps = (deck[deck["deck"] == "learn"].set_index("card")[clues] - home[clues]).abs().astype(int)
    gaps = gaps.assign(two=gaps[GRID_CLUES].sum(axis="columns"), three=gaps.sum(axis="columns"))
    twin = gaps.loc[[home["twin"]]]
    rivals = gaps[(gaps["two"] > twin["two"].item()) & (gaps["three"] != twin["three"].item())]
    table = pd.concat([rivals.sort_values("three", kind="stable").drop_duplicates("three").head(2), twin]).sort_index()
    return table.assign(is_new_twin=table["three"] == table["three"].min()).reset_index()


def _matching(crossed: pd.DataFrame) -> Tables:
    """Our economic clusters against ONS's, with the empty cells, for students to match up."""
    cells = crossed[crossed["model"] == "economic"].set_index(["cluster", "ons_cluster"])["areas"]
    cells = cells.unstack(fill_value=0).stack().rename("areas").reset_index()
    cells["is_match"] = cells.index.isin(cells.groupby("cluster")["areas"].idxmax())
    matched, areas = cells["areas"][cells["is_match"]].sum(), cells["areas"].sum()
    return {
        "matching": cells,
        "matching_score": one_row(matched=matched, areas=areas, percentage=100 * matched / areas),
    }


def _report(tables: Tables) -> Tables:
    """What the report picks out of the national tables."""
    loadings = tables["loadings"].query("model == 'global' and component <= 3")
    strongest = loadings.sort_values("loading", key=abs, ascending=False).groupby("component").head(3)
    return {
        "strongest_loadings": strongest,
        "least_overlap": tables["agreement"].nsmallest(1, "top20_overlap")[["model", "top20_overlap"]],
    }


def _notebook(frames: Tables, place: Place) -> Tables:
    theirs = frames["ons_clusters"][NOTEBOOK_MODEL]
    points = standardised(clipped(frames["indicators"].loc[theirs.index, MODELS[NOTEBOOK_MODEL]]))
    labels = remembered(clustering.clusters, points, ONS_CLUSTERS, NOTEBOOK_STARTS)
    own = points.T[place.code].sort_values(key=abs)
    return {
        "notebook_run": one_row(starts=NOTEBOOK_STARTS, ari=adjusted_rand_score(theirs, labels)),
        "notebook_profiles": clustering.profiles(points, labels),
        "notebook_home": one_row(variable=own.index[-1], z=own.iloc[-1], size=abs(own.iloc[-1])),
    }
