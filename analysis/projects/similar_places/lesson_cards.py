"""The card game for ages 8 to 11: places on a grid, each test card with one clear twin."""

from collections.abc import Collection
from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from analysis.census.places import Place
from analysis.kit import decks
from analysis.kit.project import Tables, UnsuitableError
from analysis.kit.tables import one_row, rounded, row_of

GRID_CLUES = ["young_or_old", "making"]
CLUES = [*GRID_CLUES, "broadband"]
# Sizes are in squares. A place with very many factory jobs needs the taller grid, to take in enough other places.
GRIDS = (np.array([22, 15]), np.array([22, 22]))
# A twin must be this many squares nearer than the runner-up, so that a ruler can tell.
CLEAR_MARGIN = 0.8
# Without a grid, a wrong choice must be this much further off, so that the numbers alone can tell.
PLAIN_MARGIN = 3
# The place's twin is this high on its list for under-15s, and this near on the grid.
LOWEST_RANK, FURTHEST_TWIN = 10, 5
# The look-up for under-15s opens with this many.
TOP_OF_LIST = 5
# A place that the district's page names is preferred as its twin, if it is this near on the grid.
NEAR_ENOUGH = 3
# A cross that is this far from every other mark leaves room for both letters, and for a ruler.
ELBOW_ROOM = 2
SHORT_NAME = 24
HOMEWORK_PLACES = 3
QUESTIONS = ("hinge", "plotting", "quiz", "test")


def tables(printed: pd.DataFrame, place: Place, ranks: pd.Series, on_its_page: Collection[str] = ()) -> Tables:
    """`ranks` is the place's list for under-15s, by code.

    The twin is one that its page names too, if any is near. Otherwise it is the nearest on the grid, of the first few.
    """
    listed = printed.join(ranks[ranks <= LOWEST_RANK].rename("rank"), how="inner")
    apart = _apart(listed, printed.loc[[place.code]])[:, 0]
    is_other = ~listed.index.isin(list(on_its_page)) | (apart > NEAR_ENOUGH)
    listed = listed.assign(is_other=is_other, is_low=listed["rank"] > TOP_OF_LIST, apart=apart)
    for twin, size in product(listed.sort_values(["is_other", "is_low", "apart", "rank"]).index, GRIDS):
        with suppress(UnsuitableError):
            game = _game(printed, printed.loc[[place.code]], twin, size)
            return game | {"card_twin": one_row(name=printed["name"][twin], rank=ranks[twin])}
    raise UnsuitableError("None of the places most like it makes a clear twin on the cards’ clues.")


def _game(printed: pd.DataFrame, own: pd.DataFrame, twin: str, size: np.ndarray) -> Tables:
    corner = _corner(printed, pd.concat([own, printed.loc[[twin]]]), size)
    is_short = (printed["name"].str.len() <= SHORT_NAME) | (printed.index == twin)
    pool = printed[_is_on_grid(printed, corner, size) & is_short & (_apart(printed, own)[:, 0] > 0)]
    learning = _learning_cards(pool, own, twin)
    rest = _with_twins(pd.concat([learning, own, pool]).drop_duplicates(GRID_CLUES).iloc[len(learning) :], learning)
    if len(rest) < decks.TEST_CARDS + HOMEWORK_PLACES:
        raise UnsuitableError(decks.TOO_ALIKE)
    test = _test_cards(rest)
    extras = decks.spread(rest.drop(test.index), "twin", HOMEWORK_PLACES)
    deck = decks.lettered(learning, pd.concat([decks.mixed(test.iloc[1:]), test.iloc[:1]]))
    letters = dict(zip(learning.index, deck["card"], strict=False))
    deck["twin"] = deck["twin"].map(letters)
    right, top = corner + size
    return {
        "cards": deck[["card", "deck", "name", *CLUES, "twin", "squares"]],
        "card_grid": one_row(left=corner[0], right=right, bottom=corner[1], top=top),
        "card_gaps": _gaps(learning, own).rename(index=letters).sort_index().reset_index(names="card"),
        "card_extras": extras[["name", *GRID_CLUES]].assign(twin=extras["twin"].map(letters)),
        "card_choices": _choices(pd.concat([pool, printed]), pd.concat([deck, extras])),
    }


def claims(tables: Tables) -> dict[str, object]:
    cards, gaps, choices = tables["cards"], tables["card_gaps"], tables["card_choices"]
    learning, test = cards[cards["deck"] == "learn"], cards[cards["deck"] == "test"]
    first, second = np.sort(_apart(pd.concat([test, tables["card_extras"]]), learning))[:, :2].T
    twin, listed = row_of(gaps, card=test["twin"].iloc[-1]), row_of(tables["card_twin"])
    points = pd.concat([cards, tables["card_extras"], choices[choices["role"] == "new"]])
    plotted = row_of(choices, purpose="plotting", role="new")
    offsets = (choices[GRID_CLUES] - choices.groupby("purpose")[GRID_CLUES].transform("first")).abs()
    return {
        "no card or new place repeats another's point": not points.duplicated(GRID_CLUES).any(),
        "the place's twin is high on its list for under-15s": (
            row_of(cards, card=twin["card"])["name"] == listed["name"] and listed["rank"] <= LOWEST_RANK
        ),
        "a ruler can tell each twin from the runner-up": (second - first >= CLEAR_MARGIN).all(),
        "adding two gaps finds the ruler's twin": (gaps["two"] <= twin["two"]).sum() == 1,
        "three clues give one clear twin": gaps["is_new_twin"].sum() == 1,
        "going up before across would misplace the quiz's dot": plotted["young_or_old"] != plotted["making"],
        "each wrong dot is as close as the twin on one clue": all(
            (offsets[clue][choices["role"] == clue].to_numpy() <= offsets[clue][choices["role"] == "twin"]).all()
            for clue in GRID_CLUES
        ),
    }


def _apart(points: pd.DataFrame, others: pd.DataFrame) -> np.ndarray:
    return cdist(points[GRID_CLUES], others[GRID_CLUES])


def _is_on_grid(places: pd.DataFrame, corner: np.ndarray, size: np.ndarray) -> pd.Series:
    return ((places[GRID_CLUES] > corner) & (places[GRID_CLUES] < corner + size)).all(axis="columns")


def _corner(printed: pd.DataFrame, pair: pd.DataFrame, size: np.ndarray) -> np.ndarray:
    """The grid's lowest numbers. It is centred on the typical district, and then moved to take in the pair."""
    centred = np.maximum(rounded(printed[GRID_CLUES].median().to_numpy()) - rounded(size / 2), 0)
    points = pair[GRID_CLUES].to_numpy()
    return np.maximum(np.clip(centred, points.max(axis=0) + 2 - size, points.min(axis=0) - 1), 0)


def _learning_cards(pool: pd.DataFrame, own: pd.DataFrame, code: str) -> pd.DataFrame:
    """The twin, its best rival on three clues, and places spread as widely as the grid allows."""
    if code not in pool.index:
        raise UnsuitableError(decks.TOO_ALIKE)
    apart, from_own, twin = _apart(pool, pool), _apart(pool, own)[:, 0], pool.index.tolist().index(code)
    gaps = abs(pool[CLUES].to_numpy() - own[CLUES].to_numpy())
    two, three = gaps[:, :2].sum(axis=1), gaps.sum(axis=1)
    is_allowed = (from_own >= from_own[twin] + CLEAR_MARGIN) & (two > two[twin])
    chosen = [twin, int(np.where(is_allowed, three, np.inf).argmin())]
    while len(chosen) < decks.LEARNING_CARDS:
        chosen.append(int((apart[chosen].min(axis=0) * is_allowed).argmax()))
    if from_own[twin] > FURTHEST_TWIN or len(set(chosen)) < decks.LEARNING_CARDS:
        raise UnsuitableError(decks.TOO_ALIKE)
    return decks.mixed(pool.take(np.array(chosen)))


def _with_twins(places: pd.DataFrame, learning: pd.DataFrame) -> pd.DataFrame:
    apart = _apart(places, learning)
    first, second = np.sort(apart)[:, :2].T
    places = places.assign(twin=learning.index[apart.argmin(axis=1)], squares=rounded(first, 1))
    return places[second - first >= CLEAR_MARGIN]


def _test_cards(places: pd.DataFrame) -> pd.DataFrame:
    """The first place, then others with room round their crosses and, where possible, a twin of their own."""
    apart, twins, chosen = _apart(places, places), places["twin"].to_numpy(), [0]
    while len(chosen) < decks.TEST_CARDS:
        room = np.minimum(apart[chosen].min(axis=0), places["squares"].to_numpy())
        chosen.append(int(np.lexsort((np.isin(twins, twins[chosen]), room < ELBOW_ROOM, room == 0))[0]))
    return places.take(np.array(chosen))


def _gaps(learning: pd.DataFrame, own: pd.DataFrame) -> pd.DataFrame:
    """The place's gaps to its twin, and to the two rivals that do best once the third clue is added."""
    gaps = (learning[CLUES] - own[CLUES].to_numpy()).abs()
    gaps = gaps.assign(two=gaps[GRID_CLUES].sum(axis="columns"), three=gaps.sum(axis="columns"))
    twin = gaps.take(_apart(learning, own).argmin(axis=0))
    rivals = gaps[gaps["two"] > twin["two"].item()].sort_values("three", kind="stable")
    table = pd.concat([twin, rivals]).drop_duplicates("three").head(3)
    return table.assign(is_new_twin=table["three"] == table["three"].min())


def _choices(pool: pd.DataFrame, used: pd.DataFrame) -> pd.DataFrame:
    """For each question a new place, its twin, and for each clue a far place that is as close on that clue alone.

    No place is in two questions.
    """
    fresh = pd.concat([used, pool]).drop_duplicates(GRID_CLUES).iloc[len(used) :]
    points, is_free = fresh[GRID_CLUES].to_numpy(), np.ones(len(fresh), dtype=bool)
    questions: list[dict[str, dict[Any, Any]]] = []
    for new, apart in enumerate(_apart(fresh, fresh)):
        gaps = abs(points - points[new])
        twin = np.where(is_free & (gaps > 0).all(axis=1), apart, np.inf).argmin()
        is_decoy = (is_free & (apart >= apart[twin] + PLAIN_MARGIN))[:, None] & (gaps < gaps[twin])
        if is_free[new] and apart[twin] <= NEAR_ENOUGH and is_decoy.any(axis=0).all():
            decoys = dict(zip(GRID_CLUES, is_decoy.argmax(axis=0).tolist(), strict=True))
            positions = {"new": new, "twin": int(twin)} | decoys
            is_free[list(positions.values())] = False
            questions.append({role: fresh.iloc[at].to_dict() for role, at in positions.items()})
        if len(questions) == len(QUESTIONS):
            break
    if len(questions) < len(QUESTIONS):
        raise UnsuitableError("Too few places make a clear multiple-choice question.")
    rows = [
        card | {"purpose": purpose, "role": role}
        for purpose, roles in zip(QUESTIONS, questions, strict=False)
        for role, card in roles.items()
    ]
    return pd.DataFrame(rows)[["purpose", "role", "name", *GRID_CLUES]]
