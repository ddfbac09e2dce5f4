"""Ages 8 to 11: copy the answer from the card with the nearest clue, here and there, before and after mixing."""

import numpy as np
import pandas as pd

from analysis.kit import decks
from analysis.kit.project import Tables
from analysis.kit.tables import rounded

LEARNING, TESTS = decks.LEARNING_CARDS // 2, decks.TEST_CARDS // 2
PLACES = ("here", "there")
# The learning cards from here come first, so each rule uses the first so many.
RULES = {"here": LEARNING, "mixed": decks.LEARNING_CARDS}
FIGURES = ["flats", "no_car"]
# So that a child sees a difference, the error here and the mixed error there are at most this part of the first there.
ERROR_LEFT = 0.7
DEALS = 6000  # In some districts only a few in a thousand are free of ties and show every point.
AVERAGED_DEALS = 2000
PRACTICE = {"homework": 1, "unit": 2}  # Each task has its own seed.
PRACTICE_LEARNING, PRACTICE_TESTS = 4, 3


def nearest(learning: np.ndarray, tests: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For hands of (clue, answer) cards: each test card's nearest, its guess minus its answer, and whether it ties."""
    distances = np.abs(tests[:, :, None, 0] - learning[:, None, :, 0])
    positions = distances.argmin(axis=2)
    is_tied = (distances == distances.min(axis=2, keepdims=True)).sum(axis=2) > 1
    return positions, np.take_along_axis(learning[:, :, 1], positions, axis=1) - tests[:, :, 1], is_tied


def card_tables(here: pd.DataFrame, there: pd.DataFrame) -> Tables:
    """Both frames hold whole-number percentages: `flats`, then `no_car`."""
    averages = _averages(here.to_numpy(), there.to_numpy())
    lean = np.sign(here["no_car"].mean() - there["no_car"].mean())
    learning, tests = _deal(here, there, lean)
    deck = decks.lettered(_frame(learning, LEARNING), _frame(tests, TESTS))
    guesses = pd.concat(
        _guesses(deck[:count], deck[deck["deck"] == "test"]).assign(rule=rule) for rule, count in RULES.items()
    ).reset_index(drop=True)
    guesses["is_nearer"] = guesses["error"] < guesses.groupby("card")["error"].transform("first")
    scores = guesses.groupby(["rule", "place"], as_index=False).agg(
        total_error=("error", "sum"), low=("is_low", "sum"), nearer=("is_nearer", "sum")
    )
    scores["change"] = scores["total_error"] - scores.groupby("place")["total_error"].transform("first")
    practice, printed, asked = {}, deck, deck[deck["deck"] == "test"]
    for use, seed in PRACTICE.items():
        fresh_here, fresh_there = (decks.unseen(areas, printed, FIGURES) for areas in (here, there))
        for figure in FIGURES:  # A question with an earlier one's clue or real answer looks like a repeat.
            fresh_there = decks.unseen(fresh_there, asked, [figure])
        practice[use] = _practice(fresh_here, fresh_there, lean, seed)
        printed, asked = pd.concat([printed, *practice[use]]), pd.concat([asked, practice[use][1]])
    return {
        "cards": deck,
        "card_guesses": guesses,
        "card_scores": scores.assign(high=TESTS - scores["low"]),
        "card_averages": averages,
        "practice_cards": pd.concat(cards.assign(use=use) for use, (cards, _) in practice.items()),
        "practice_guesses": pd.concat(found.assign(use=use) for use, (_, found) in practice.items()),
    }


def _hands(areas: pd.DataFrame, count: int, seed: int) -> np.ndarray:
    return areas.to_numpy()[decks.hands(areas["flats"], count, DEALS, seed)]


def _deal(here: pd.DataFrame, there: pd.DataFrame, lean: int) -> tuple[np.ndarray, np.ndarray]:
    """The most typical deal, without ties or exact guesses, that shows what the averages show."""
    # A place's cards are dealt as one hand, so that no test card has the same clue as a card that it may copy.
    order = np.random.default_rng(0).permuted(np.tile(np.arange(LEARNING + TESTS), (DEALS, 1)), axis=1)[:, :, None]
    dealt = [_hands(areas, LEARNING + TESTS, seed) for seed, areas in enumerate([here, there])]
    hands = [np.take_along_axis(hand, order, axis=1) for hand in dealt]
    learning, tests = np.hstack([hand[:, TESTS:] for hand in hands]), np.hstack([hand[:, :TESTS] for hand in hands])
    (_, before, tied_before), (_, after, tied_after) = (nearest(learning[:, :count], tests) for count in RULES.values())
    totals = np.abs(np.hstack([before, after])).reshape(DEALS, -1, TESTS).sum(axis=2)
    here_before, there_before, here_after, there_after = totals.T
    is_clear = ~(tied_before | tied_after | (before == 0) | (after == 0)).any(axis=1)
    leans_there = (np.sign(before[:, TESTS:]) == lean).all(axis=1) & (np.sign(before[:, :TESTS]).sum(axis=1) == 0)
    mixing_helps = np.maximum(here_before, there_after) <= ERROR_LEFT * there_before
    mixing_helps &= (here_after >= here_before) & (here_after - here_before < there_before - there_after)
    printed = np.sort(np.hstack([learning, tests]) @ [1000, 1])
    is_clear &= (np.diff(printed) > 0).all(axis=1)
    scores = np.column_stack([totals, there_before - here_before, learning[:, :LEARNING, 1].mean(axis=1)])
    chosen = decks.most_typical(scores, is_clear & leans_there & mixing_helps)
    return learning[chosen], tests[chosen]


def _frame(cards: np.ndarray, each: int) -> pd.DataFrame:
    """Each place's cards are in order of their clues, so that the sheets can be used without cutting them."""
    return pd.DataFrame(cards, columns=FIGURES).assign(place=np.repeat(PLACES, each)).sort_values(["place", "flats"])


def _guesses(learning: pd.DataFrame, tests: pd.DataFrame) -> pd.DataFrame:
    positions, (gaps,), _ = nearest(*(cards[FIGURES].to_numpy()[None] for cards in (learning, tests)))
    copied = learning.take(positions[0])
    return tests[["card", "place", "flats", "no_car"]].assign(
        nearest=copied["card"].to_numpy(),
        nearest_flats=copied["flats"].to_numpy(),
        guess=copied["no_car"].to_numpy(),
        error=np.abs(gaps),
        is_low=gaps < 0,
    )


def _practice(here: pd.DataFrame, there: pd.DataFrame, lean: int, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A few cards from here, and guesses for a few from there that all go the same way."""
    learning = _hands(here, PRACTICE_LEARNING, 10 * seed)
    tests = _hands(there, PRACTICE_TESTS, 10 * seed + 1)
    positions, gaps, is_tied = nearest(learning, tests)
    suitable = (~is_tied & (np.sign(gaps) == lean)).all(axis=1) & (np.ptp(positions, axis=1) > 0)
    chosen = decks.most_typical(np.abs(gaps), suitable)
    cards = pd.DataFrame(np.vstack([np.array(sorted(learning[chosen].tolist())), tests[chosen]]), columns=here.columns)
    cards = cards.assign(card=decks.LETTERS[: len(cards)], place=np.repeat(PLACES, [PRACTICE_LEARNING, PRACTICE_TESTS]))
    return cards[:PRACTICE_LEARNING], _guesses(cards[:PRACTICE_LEARNING], cards[PRACTICE_LEARNING:])


def _averages(here: np.ndarray, there: np.ndarray) -> pd.DataFrame:
    """The pupils' method on decks that nobody chose. `more_here` is as large as the mixed deck."""
    random = np.random.default_rng(0)
    # Each hand ends with its test card. Drawing without replacement keeps that out of the deck.
    ours, theirs = (
        cards[np.array([random.choice(len(cards), 2 * LEARNING + 1, replace=False) for _ in range(AVERAGED_DEALS)])]
        for cards in (here, there)
    )
    mixed = np.hstack([ours[:, :LEARNING], theirs[:, :LEARNING]])
    mixed[::2] = mixed[::2, ::-1]  # A tie goes to the earlier card, so neither place may always come first.
    rules = {"here": ours[:, :LEARNING], "mixed": mixed, "more_here": ours[:, :-1], "there": theirs[:, :LEARNING]}
    rows = []
    for rule, learning in rules.items():
        _, gaps, _ = nearest(learning, np.stack([ours[:, -1], theirs[:, -1]], axis=1))
        for place, gap in zip(PLACES, gaps.T, strict=True):
            shares = {"too_low": 100 * (gap < 0).mean(), "too_high": 100 * (gap > 0).mean()}
            rows.append({"rule": rule, "place": place, "draws": len(gap), "mean_error": np.abs(gap).mean()} | shares)
    table = pd.DataFrame(rows)
    return table.assign(**rounded(table[["mean_error", "too_low", "too_high"]]))
