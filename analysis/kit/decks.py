"""Choosing cards by rule. Nothing is random, so the same counts always give the same deck."""

from string import ascii_uppercase

import numpy as np
import pandas as pd

from analysis.base.errors import ClassroomError

LEARNING_CARDS = 16
TEST_CARDS = 8


def spread(pool: pd.DataFrame, column: str, count: int) -> pd.DataFrame:
    """Up to `count` rows, evenly spaced through the pool's values and all different where the pool allows."""
    distinct = pool.drop_duplicates(column)
    pool = (distinct if len(distinct) >= count else pool).sort_values(column, kind="stable")
    count = min(count, len(pool))
    return pool.iloc[((np.arange(count) + 0.5) * len(pool) / max(count, 1)).astype(int)]


def mixed(cards: pd.DataFrame) -> pd.DataFrame:
    """A fixed shuffle, so that a card's position gives nothing away."""
    return cards.iloc[np.random.default_rng(len(cards)).permutation(len(cards))]


def lettered(learning: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    """The deck, with a letter on each card in place of its area code."""
    if (len(learning), len(test)) != (LEARNING_CARDS, TEST_CARDS):
        raise ClassroomError("These areas are too alike to make a deck of cards.")
    deck = pd.concat([learning.assign(deck="learn"), test.assign(deck="test")], ignore_index=True)
    # I and O are left out: children read them as 1 and 0.
    deck.insert(0, "card", [letter for letter in ascii_uppercase if letter not in "IO"])
    return deck
