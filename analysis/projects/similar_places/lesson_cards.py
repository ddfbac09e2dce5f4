"""The card game for ages 8 to 11: places on a grid, each test card with one clear twin."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from analysis.census.places import Place
from analysis.kit import decks
from analysis.kit.project import Tables, UnsuitableError
from analysis.kit.tables import one_row, rounded, row_of

GRID_CLUES = ["making", "building"]
CLUES = [*GRID_CLUES, "renting"]
GRID_SQUARES = np.array([22, 14])
# A twin must be this many squares nearer than the runner-up, so that a ruler can tell.
CLEAR_MARGIN = 0.8
# Without a grid, a wrong choice must be this much further off, so that the numbers alone can tell.
PLAIN_MARGIN = 3
# The place and its twin must differ this much on the clue that is not on the grid.
THIRD_CLUE_GAP = 3
SHORT_NAME = 22
HOMEWORK_PLACES = 3
QUESTIONS = ("hinge", "quiz", "test")


def tables(printed: pd.DataFrame, place: Place) -> Tables:
    own = printed.loc[[place.code]]
    corner = np.maximum(own[GRID_CLUES].to_numpy()[0] + 1 - GRID_SQUARES, 0)
    on_grid = ((printed[GRID_CLUES] > corner) & (printed[GRID_CLUES] < corner + GRID_SQUARES)).all(axis="columns")
    pool = printed[on_grid & (printed["name"].str.len() <= SHORT_NAME) & (_apart(printed, own)[:, 0] > 0)]
    learning = _learning_cards(pool, own)
    rest = _with_twins(pd.concat([learning, own, pool]).drop_duplicates(GRID_CLUES).iloc[len(learning) :], learning)
    test = rest.drop_duplicates("twin").head(decks.TEST_CARDS)
    extras = rest.drop(test.index).drop_duplicates("twin", keep="last").tail(HOMEWORK_PLACES)
    deck = decks.lettered(learning, pd.concat([decks.mixed(test.iloc[1:]), test.iloc[:1]]))
    letters = dict(zip(learning.index, deck["card"], strict=False))
    deck["twin"] = deck["twin"].map(letters)
    deck["is_example"] = deck.index == (deck["making"] != deck["building"]).idxmax()
    right, top = corner + GRID_SQUARES
    return {
        "cards": deck.drop(columns="density"),
        "card_grid": one_row(left=corner[0], right=right, bottom=corner[1], top=top),
        "card_gaps": _gaps(learning, own).rename(index=letters).sort_index().reset_index(names="card"),
        "card_extras": extras[["name", *GRID_CLUES]].assign(twin=extras["twin"].map(letters)),
        "card_choices": _choices(deck, pool),
    }


def claims(tables: Tables) -> dict[str, object]:
    cards, gaps, choices = tables["cards"], tables["card_gaps"], tables["card_choices"]
    learning, test = cards[cards["deck"] == "learn"], cards[cards["deck"] == "test"]
    first, second = np.sort(_apart(pd.concat([test, tables["card_extras"]]), learning))[:, :2].T
    twin, asked = row_of(gaps, card=test["twin"].iloc[-1]), choices[choices["role"] == "new"]
    offsets = (choices[GRID_CLUES] - choices.groupby("purpose")[GRID_CLUES].transform("first")).abs()
    return {
        "no two cards share a point on the grid": not cards.duplicated(GRID_CLUES).any(),
        "a ruler can tell each twin from the runner-up": (second - first >= CLEAR_MARGIN).all(),
        "the place and its twin differ on the third clue": twin["renting"] >= THIRD_CLUE_GAP,
        "adding two gaps finds the ruler's twin": (gaps["two"] <= twin["two"]).sum() == 1,
        "the third clue changes the twin": not twin["is_new_twin"] and gaps["is_new_twin"].sum() == 1,
        "going up before across would misplace each quiz's dot": (asked["making"] != asked["building"]).all(),
        "each wrong dot is as close as the twin on one clue": all(
            (offsets[clue][choices["role"] == clue].to_numpy() <= offsets[clue][choices["role"] == "twin"]).all()
            for clue in GRID_CLUES
        ),
    }


def _apart(points: pd.DataFrame, others: pd.DataFrame) -> np.ndarray:
    return cdist(points[GRID_CLUES], others[GRID_CLUES])


def _learning_cards(pool: pd.DataFrame, own: pd.DataFrame) -> pd.DataFrame:
    """The nearest twin that a third clue would unseat, its rival, and places spread as widely as the grid allows."""
    apart, from_own = _apart(pool, pool), _apart(pool, own)[:, 0]
    gaps = abs(pool[CLUES].to_numpy() - own[CLUES].to_numpy())
    two, three, differs = gaps[:, :2].sum(axis=1), gaps.sum(axis=1), gaps[:, 2] >= THIRD_CLUE_GAP
    for twin in (number for number in from_own.argsort(kind="stable") if differs[number]):
        is_allowed = (from_own >= from_own[twin] + CLEAR_MARGIN) & (two > two[twin])
        chosen = [twin, np.where(is_allowed, three, np.inf).argmin()]
        if three[chosen[1]] >= three[twin]:
            continue
        while len(chosen) < decks.LEARNING_CARDS:
            chosen.append((apart[chosen].min(axis=0) * is_allowed).argmax())
        if len(set(chosen)) == decks.LEARNING_CARDS:
            return decks.mixed(pool.take(np.array(chosen)))
    raise UnsuitableError("No deck of cards shows that a third clue can change its twin.")


def _with_twins(places: pd.DataFrame, learning: pd.DataFrame) -> pd.DataFrame:
    apart = _apart(places, learning)
    first, second = np.sort(apart)[:, :2].T
    places = places.assign(twin=learning.index[apart.argmin(axis=1)], squares=rounded(first, 1))
    return places[second - first >= CLEAR_MARGIN]


def _gaps(learning: pd.DataFrame, own: pd.DataFrame) -> pd.DataFrame:
    """The place's gaps to its twin, and to the two rivals that do best once the third clue is added."""
    gaps = (learning[CLUES] - own[CLUES].to_numpy()).abs()
    gaps = gaps.assign(two=gaps[GRID_CLUES].sum(axis="columns"), three=gaps.sum(axis="columns"))
    twin = gaps.take(_apart(learning, own).argmin(axis=0))
    rivals = gaps[gaps["two"] > twin["two"].item()].sort_values("three", kind="stable")
    table = pd.concat([twin, rivals]).drop_duplicates("three").head(3)
    return table.assign(is_new_twin=table["three"] == table["three"].min())


def _choices(deck: pd.DataFrame, pool: pd.DataFrame) -> pd.DataFrame:
    """For each question a test card, its twin, and for each clue a far place that is as close on that clue alone."""
    test = deck[(deck["deck"] == "test") & (deck["making"] != deck["building"])].sort_values("squares", kind="stable")
    questions = []
    for new, apart in zip(test.to_dict("records"), _apart(test, pool), strict=True):
        twin, far = row_of(deck, card=new["twin"]), pool[apart >= new["squares"] + PLAIN_MARGIN]
        decoys = {clue: far.loc[(far[clue] - new[clue]).abs().idxmin()].to_dict() for clue in GRID_CLUES}
        if all(abs(decoy[clue] - new[clue]) <= abs(twin[clue] - new[clue]) for clue, decoy in decoys.items()):
            questions.append({"new": new, "twin": twin} | decoys)
    if len(questions) < len(QUESTIONS):
        raise UnsuitableError("Too few of its test cards make a clear multiple-choice question.")
    rows = [
        card | {"purpose": purpose, "role": role}
        for purpose, roles in zip(QUESTIONS, questions, strict=False)
        for role, card in roles.items()
    ]
    return pd.DataFrame(rows)[["purpose", "role", "name", *GRID_CLUES]]
