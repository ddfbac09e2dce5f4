"""Ages 8 to 11: cards of districts with three numbers each, and how every question about them turns out."""

from itertools import permutations, product

import numpy as np
import pandas as pd

from analysis.census.counts import Counts
from analysis.census.places import Place
from analysis.kit.decks import LEARNING_CARDS, TEST_CARDS, TOO_ALIKE, lettered, most_typical
from analysis.kit.project import Inputs, Tables, UnsuitableError
from analysis.projects.own_question.columns import COLUMNS, recipe, whole_numbers

# Each is from a different table, so none gives another away.
NUMBERS = ["aged_65", "detached", "one_person"]
QUESTIONS = list(permutations(range(len(NUMBERS)), 2))
DRAWS = 4000
# This is a gap between two clues' correlations with an answer.
CLEARLY_STRONGER = 0.2
# A line may be this far from the median.
STEPS = (0, 1, -1, 2, -2)
# Other districts' names should be quick to read.
LONGEST_NAME = 13
HOMEWORK_PLACES = 4
HAND = LEARNING_CARDS + TEST_CARDS + HOMEWORK_PLACES


def gather(counts: Counts, place: Place) -> Inputs:
    tables = {key: counts.district_counts(key, place) for key in (COLUMNS[name].table for name in NUMBERS)}
    districts = {name: tables[table].frame[keys].sum(axis=1) for name, (table, keys) in recipe(tables).items()}
    frame = pd.DataFrame({"name": tables["age"].frame["name"]} | districts)
    return Inputs({"districts": frame}, [source for table in tables.values() for source in table.sources])


def teach(districts: pd.DataFrame, place: Place) -> Tables:
    numbers = whole_numbers(districts)[NUMBERS].sort_index()
    has_plenty = len(numbers) >= 4 * HAND
    lines = _lines(numbers, place.code)
    is_high = numbers > lines
    places = pd.concat([districts["name"], numbers, is_high.add_suffix("_is_high")], axis=1).loc[numbers.index]
    is_readable = places["name"].str.len().le(LONGEST_NAME) | (not has_plenty)
    pool = np.flatnonzero((numbers != lines).all(axis=1) & is_readable & (places.index != place.code))
    if len(pool) < HAND - 1:
        raise UnsuitableError(TOO_ALIKE)
    hand = _hand(is_high.to_numpy(), places.index.tolist().index(place.code), pool)
    learning, test, homework = (
        places.iloc[part] for part in np.split(hand, [LEARNING_CARDS, LEARNING_CARDS + TEST_CARDS])
    )
    return {
        "card_numbers": pd.DataFrame({"column": NUMBERS, "high_above": lines.to_numpy()}),
        "cards": lettered(learning, test),
        "card_questions": outcomes(learning, test, places),
        "card_homework": homework,
    }


def _lines(numbers: pd.DataFrame, own: str) -> pd.Series:
    """Where LOW turns to HIGH: the most even split that leaves enough cards, since no card may be on a line."""
    lines = numbers.median().to_numpy(dtype=int) + np.array(list(product(STEPS, repeat=len(NUMBERS))))
    sides = np.sign(numbers.to_numpy() - lines[:, np.newaxis])
    is_clear = sides.all(axis=2)
    allowed = is_clear[:, numbers.index.tolist().index(own)] & (is_clear.sum(axis=1) >= HAND)
    unevenness = (sides.sum(axis=1) ** 2).sum(axis=1)
    return pd.Series(lines[np.where(allowed, unevenness, np.inf).argmin()], NUMBERS)


def _hand(is_high: np.ndarray, own: int, pool: np.ndarray) -> np.ndarray:
    """Our district, then others: the most typical draw in which no count that a pupil compares is a tie."""
    drawn = np.random.default_rng(0).random((DRAWS, len(pool))).argsort(axis=1)
    hands = np.column_stack([np.full(DRAWS, own), pool[drawn[:, : HAND - 1]]])
    learning, test = is_high[hands[:, :LEARNING_CARDS]], is_high[hands[:, LEARNING_CARDS:-HOMEWORK_PLACES]]
    suitable = (2 * learning.sum(axis=1) != LEARNING_CARDS).all(axis=1)
    right, agreement = [], []
    for target, clue in QUESTIONS:
        boxes = tallies(learning[..., target], learning[..., clue])
        suitable &= (boxes[0] != boxes[1]) & (boxes[2] != boxes[3])
        right.append(np.maximum(boxes[0], boxes[1]) + np.maximum(boxes[2], boxes[3]))
        agreement += [(cards[..., target] == cards[..., clue]).sum(axis=1) for cards in (learning, test)]
    strengths = abs(np.corrcoef(is_high.T))
    is_faithful = np.full(DRAWS, True)
    for one, other, first, second in zip(QUESTIONS[::2], QUESTIONS[1::2], right[::2], right[1::2], strict=True):
        suitable &= first != second
        # Where one clue is far stronger over all the districts, the cards should not favour the other.
        if abs(gap := strengths[one] - strengths[other]) > CLEARLY_STRONGER:
            is_faithful &= (first > second) == (gap > 0)
    # A test with nearly all its answers the same would flatter the baseline. A small nation may have no other.
    is_mixed = (abs(2 * test.sum(axis=1) - TEST_CARDS) <= 2).all(axis=1)
    wishes = (suitable & is_faithful & is_mixed, suitable & is_faithful, suitable)
    dealt = hands[most_typical(np.column_stack(agreement), next(filter(np.any, wishes), suitable))][:-HOMEWORK_PLACES]
    return np.concatenate([dealt, _homework(is_high, np.setdiff1d(pool, dealt))])


def _homework(is_high: np.ndarray, pool: np.ndarray) -> np.ndarray:
    """The draw that is most evenly HIGH and LOW in every number, so that any rule must use both of its branches."""
    draws = pool[np.random.default_rng(0).random((DRAWS, len(pool))).argsort(axis=1)[:, :HOMEWORK_PLACES]]
    return draws[((2 * is_high[draws].sum(axis=1) - HOMEWORK_PLACES) ** 2).sum(axis=1).argmin()]


def tallies(target: np.ndarray, clue: np.ndarray) -> list[np.ndarray]:
    """With a HIGH clue, the HIGH and the LOW answers. Then the same with a LOW clue."""
    return [(side & answer).sum(axis=-1) for side in (clue, ~clue) for answer in (target, ~target)]


def outcomes(learning: pd.DataFrame, test: pd.DataFrame, every: pd.DataFrame) -> pd.DataFrame:
    """For each side of its clue, a rule guesses the answer that more learning cards have."""
    rows = []
    for target, clue in permutations(NUMBERS, 2):
        answers, clues = f"{target}_is_high", f"{clue}_is_high"
        boxes = tallies(learning[answers].to_numpy(), learning[clues].to_numpy())
        if_high, if_low, usual = boxes[0] > boxes[1], boxes[2] > boxes[3], learning[answers].mean() > 0.5
        right = {
            f"{name}_right": (np.where(cards[clues], if_high, if_low) == cards[answers]).sum()
            for name, cards in {"learning": learning, "test": test, "districts": every}.items()
        }
        rows.append(
            {"target": target, "clue": clue}
            | dict(zip(["high_high", "high_low", "low_high", "low_low"], boxes, strict=True))
            | {"high_if_high": if_high, "high_if_low": if_low, **right, "districts": len(every)}
            | {"baseline_is_high": usual, "baseline_right": (test[answers] == usual).sum()}
            | {"districts_baseline_right": every[answers].value_counts().max()}
        )
    table = pd.DataFrame(rows)
    return table.assign(is_better=table["learning_right"] == table.groupby("target")["learning_right"].transform("max"))
