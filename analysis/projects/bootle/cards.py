"""Ages 8 to 11: lay cards in order, and cut the row where a yes-or-no rule makes the fewest mistakes."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.kit import decks
from analysis.kit.evidence import lead
from analysis.kit.project import Tables, UnsuitableError
from analysis.kit.tables import rounded

# This many cards are in play once each pile is added.
ROUNDS = {"first": 3, "second": 8, "third": decks.LEARNING_CARDS}
PRACTICE = ("unit", "homework", "check")
PRACTICE_CARDS = 6
PRACTICE_DEALS = 1000
FIGURES = ["one_person", "is_yes"]
CURVE_SIZES = (*ROUNDS.values(), 50, 100)
CURVE_DRAWS = 400
DEALS = 8000
CUTS_TO_TRY = 3
LEAST_MOVE = 3  # Cuts are this far apart, so that test cards can fall between them.
LEAST_GAIN = 1  # Each pile's rule is right for this many more of the district's areas in a hundred.
TRIES = 30
NEVER = 101  # No percentage reaches this, so it is the cut after the last card.


@dataclass(frozen=True)
class Cuts:
    """For each of many hands, the cut with the fewest mistakes. A tie goes to the lowest."""

    cut: np.ndarray
    mistakes: np.ndarray
    is_clear: np.ndarray  # A cut is clear if no other does as well, and there are cards on both sides.


def mistakes_at(cuts: np.ndarray, clues: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """How many cards "YES from the cut up" gets wrong, for each cut. Leading axes hold separate hands."""
    return ((clues[..., None, :] >= cuts[..., None]) != answers[..., None, :]).sum(axis=-1)


def best_cuts(clues: np.ndarray, answers: np.ndarray) -> Cuts:
    cuts = np.column_stack([np.sort(clues), np.full(len(clues), NEVER)])
    mistakes = mistakes_at(cuts, clues, answers)
    best, fewest = mistakes.argmin(axis=1), mistakes.min(axis=1)
    is_alone = (mistakes == fewest[:, None]).sum(axis=1) == 1
    return Cuts(cuts[np.arange(len(cuts)), best], fewest, is_alone & (best > 0) & (best < clues.shape[1]))


def card_tables(printed: pd.DataFrame) -> Tables:
    many = rounded(printed["no_car"].median())
    areas = printed.assign(is_yes=printed["no_car"] > many)
    wrong_at = mistakes_at(np.arange(NEVER + 1), *_columns(areas))
    accuracy_at = 100 * (1 - wrong_at / len(areas))
    learning, tests, cuts = _deal(areas, accuracy_at)
    deck = _marked(decks.lettered(learning, tests.assign(pile=0)), cuts)
    rules = pd.DataFrame({"hand": list(ROUNDS), "pile": [1, 2, 3], "cards": ROUNDS.values(), "threshold": cuts})
    rules["test_mistakes"] = mistakes_at(cuts, *_columns(deck[deck["deck"] == "test"]))
    hands = {name: learning[:count] for name, count in ROUNDS.items()} | _practice_hands(areas, deck)
    rows = {name: hand[FIGURES].sort_values("one_person") for name, hand in hands.items()}
    return {
        "cards": deck,
        "card_rules": rules.assign(accuracy=accuracy_at[cuts], many=many),
        "card_rows": pd.concat(row.assign(hand=name) for name, row in rows.items()),
        "card_cuts": pd.concat(_cuts_to_try(row).assign(hand=name) for name, row in rows.items()),
        "card_curve": _curve(areas, wrong_at),
    }


def _columns(areas: pd.DataFrame, positions: np.ndarray | slice = slice(None)) -> tuple[np.ndarray, np.ndarray]:
    return areas["one_person"].to_numpy()[positions], areas["is_yes"].to_numpy()[positions]


def _deal(areas: pd.DataFrame, accuracy_at: np.ndarray) -> tuple[pd.DataFrame, pd.DataFrame, np.ndarray]:
    """The most typical deal in which each pile gives one clear cut, and a better rule for district and test alike."""
    deals = decks.hands(areas["one_person"], decks.LEARNING_CARDS, DEALS)
    first, second, third = rounds = [best_cuts(*_columns(areas, deals[:, :count])) for count in ROUNDS.values()]
    cuts = np.column_stack([each.cut for each in rounds])
    is_clear = first.is_clear & second.is_clear & third.is_clear
    is_countable = (first.mistakes == 0) & (second.mistakes > 0) & (third.mistakes <= 4)
    improves = (np.diff(accuracy_at[cuts]) >= LEAST_GAIN).all(axis=1)
    moves = (np.diff(np.sort(cuts)) >= LEAST_MOVE).all(axis=1)
    suitable = is_clear & is_countable & improves & moves
    piles = np.searchsorted(list(ROUNDS.values()), np.arange(decks.LEARNING_CARDS), side="right") + 1
    for _ in range(TRIES):
        chosen = decks.most_typical(accuracy_at[cuts], suitable)
        learning = areas.iloc[deals[chosen]].assign(pile=piles)
        with suppress(UnsuitableError):
            return learning, _test_cards(decks.unseen(areas, learning, ["one_person"]), cuts[chosen]), cuts[chosen]
        suitable[chosen] = False
    raise UnsuitableError(decks.TOO_ALIKE)


def _test_cards(areas: pd.DataFrame, cuts: np.ndarray) -> pd.DataFrame:
    """The most typical eight that rank the rules as the whole district does, with no tie."""
    deals = decks.hands(areas["one_person"], decks.TEST_CARDS, DEALS)
    clues, answers = _columns(areas, deals)
    mistakes = mistakes_at(cuts, clues, answers)
    first, second, third = mistakes.T
    suitable = (first > second) & (second > third) & (third > 0) & (answers.sum(axis=1) == 4)
    return areas.iloc[deals[decks.most_typical(mistakes, suitable)]]


def _marked(deck: pd.DataFrame, cuts: np.ndarray) -> pd.DataFrame:
    """What each rule says, and four test cards for support, on which the second rule is better but not perfect."""
    deck = deck.assign(**{f"says_{pile}": deck["one_person"] >= cut for pile, cut in enumerate(cuts, 1)})
    tests = deck[deck["deck"] == "test"]
    # The first rule's mistakes come first.
    tests = tests.iloc[np.argsort(tests["says_1"] == tests["is_yes"], kind="stable")]
    is_right = tests["says_2"] == tests["is_yes"]
    return deck.assign(is_easy=deck.index.isin([*tests.index[is_right][:3], *tests.index[~is_right][:1]]))


def _practice_hands(areas: pd.DataFrame, deck: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Short rows that repeat no printed card, and as few as they can where a small district runs out of new ones."""
    areas = areas.reset_index(drop=True)
    hands: dict[str, pd.DataFrame] = {}
    for name in PRACTICE:
        fresh = decks.unseen(areas, pd.concat([deck, *hands.values()]), FIGURES)
        rows = np.vstack([_practice_rows(pool) for pool in (fresh, areas)])
        is_new = np.isin(rows, fresh.index)
        hands[name] = areas.loc[rows[is_new.sum(axis=1).argmax()]]
    return hands


def _practice_rows(areas: pd.DataFrame) -> np.ndarray:
    """The areas of deals that have one clear cut, away from the ends, and one card that it gets wrong."""
    deals = decks.hands(areas["one_person"], PRACTICE_CARDS, PRACTICE_DEALS)
    clues, answers = _columns(areas, deals)
    best = best_cuts(clues, answers)
    before = (clues < best.cut[:, None]).sum(axis=1)
    suitable = best.is_clear & (best.mistakes == 1) & (np.minimum(before, PRACTICE_CARDS - before) > 1)
    return areas.index.to_numpy()[deals[suitable]]


def _cuts_to_try(row: pd.DataFrame) -> pd.DataFrame:
    """The best cut and its rivals. Only a cut between a NO and a YES can be best, so those come first."""
    clues, answers = _columns(row)
    cuts = pd.DataFrame({"threshold": clues[1:], "mistakes": mistakes_at(clues[1:], clues, answers)})
    is_turn = ~answers[:-1] & answers[1:]
    cuts = cuts.iloc[np.lexsort([cuts["mistakes"], ~is_turn])[:CUTS_TO_TRY]].sort_values("threshold")
    cuts["cards_before"] = cuts.index + 1
    return cuts.assign(is_best=cuts["mistakes"] == cuts["mistakes"].min())


def _curve(areas: pd.DataFrame, wrong_at: np.ndarray) -> pd.DataFrame:
    """The pupils' method on decks that nobody chose, scored on the areas that are not in the deck."""
    random = np.random.default_rng(0)
    sizes = [min(size, len(areas) - decks.TEST_CARDS) for size in CURVE_SIZES]
    draws = np.array([random.choice(len(areas), sizes[-1], replace=False) for _ in range(CURVE_DRAWS)])
    scores = []
    for size in sizes:
        best = best_cuts(*_columns(areas, draws[:, :size]))
        scores.append(100 * (1 - (wrong_at[best.cut] - best.mistakes) / (len(areas) - size)))
    right = rounded(np.mean(scores, axis=1))
    verdicts = [lead(score - scores[0]).verdict for score in scores]
    return pd.DataFrame({"cards": sizes, "draws": CURVE_DRAWS, "right": right, "verdict": verdicts}).assign(
        gain_so_far=right - right[0], gain_to_come=right[-1] - right
    )
