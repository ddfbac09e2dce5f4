"""The areas on the cards and sheets, chosen by rule. Within a tier, a new example looks new."""

import numpy as np
import pandas as pd

from analysis.kit import decks
from analysis.kit.project import Tables, UnsuitableError
from analysis.projects.redditch import rule

ANIMALS = pd.DataFrame(
    [
        ("robin", "bird", True, False, True),
        ("seal", "mammal", False, True, False),
        ("goldfish", "fish", False, False, False),
        ("bat", "mammal", False, True, True),
        ("penguin", "bird", True, False, False),
        ("shark", "fish", False, False, False),
        ("cat", "mammal", False, True, False),
        ("duck", "bird", True, False, True),
    ],
    columns=["animal", "group", "feathers", "fur", "flies"],
)
# Two areas that agree in both would look like the same example.
SHOWN = ["cars", "is_yes"]
UNIT_TEST_AREAS, UNIT_TEST_RARER = 50, 20


def card_game(pool: pd.DataFrame, areas: pd.DataFrame, threshold: int, commoner: bool) -> Tables:
    test = _pick(pool[pool["is_test"]], decks.TEST_CARDS, 3, commoner)
    learning, rival = _learning_cards(pool[~pool["cars"].isin(test["cars"])], areas, commoner)
    deck = decks.lettered(learning, test).drop(columns=["households", "count", "is_test"])
    lowest_yes = learning["cars"][learning["is_yes"]].min()
    tested = deck[deck["deck"] == "test"]
    is_right = tested["says_yes"] == tested["is_yes"]
    # The support sheet includes a mistake, so that it does not show a perfect tree.
    support = pd.concat([tested[is_right].groupby("is_yes").head(2), tested[~is_right].head(1)])
    questions = [
        rule.scored(learning[clue] > cut, learning["is_yes"], commoner).assign(
            clue=clue, threshold=cut, district_correct=((areas[clue] > cut) == areas["is_yes"]).sum()
        )
        for clue, cut in (("cars", threshold), ("older", rival))
    ]
    stretch = rule.scored(learning["cars"] >= lowest_yes, learning["is_yes"], commoner)
    return {
        "cards": deck.assign(
            rival_says_yes=deck["older"] > rival,
            cautious_says_yes=deck["cars"] >= lowest_yes,
            on_support_sheet=deck.index.isin(support.index),
        ),
        "card_questions": pd.concat(questions),
        "card_test": scored(test, commoner),
        "card_stretch": stretch.assign(threshold=lowest_yes),
    }


def practice(pool: pd.DataFrame, cards: pd.DataFrame, commoner: bool) -> Tables:
    """Pupils work out an accuracy from the areas used by hand, so the rule must not have learnt from those."""
    off_cards = decks.unseen(pool, cards, SHOWN)
    card_unit_test = _pick(off_cards, 5, 2, commoner, mistakes=(1, 0))
    # Unequal numbers of the two mistakes show up a pupil who has swapped their names.
    by_hand = _pick(pool[pool["is_test"]], 10, 4, commoner, mistakes=(1, 2))
    tasks = {
        "card_homework": ("123456", _pick(decks.unseen(off_cards, card_unit_test, SHOWN), 6, 2, commoner)),
        "card_unit_test": ("12345", card_unit_test),
        "by_hand": ("ABCDEFGHJK", by_hand),
        "homework": ("PQRSTU", _pick(decks.unseen(pool, by_hand, SHOWN), 6, 2, commoner, mistakes=(0, 1))),
    }
    if any(len(picked) < len(names) for names, picked in tasks.values()):
        raise UnsuitableError(decks.TOO_ALIKE)
    areas = [picked.assign(task=task, card=list(names)) for task, (names, picked) in tasks.items()]
    return {
        "practice_areas": pd.concat(areas).drop(columns=["older", "is_test"]),
        "practice_scores": pd.concat(scored(picked, commoner).assign(task=task) for task, (_, picked) in tasks.items()),
    }


def unit_test(areas: pd.DataFrame, used: list[int], commoner: bool) -> pd.DataFrame:
    """A sample, at the nearest threshold that no lesson uses and that tells the two kinds of mistake apart."""
    rarer = decks.spread(areas[areas["is_yes"] != commoner], "cars", UNIT_TEST_RARER)
    sample = pd.concat([rarer, decks.spread(areas[areas["is_yes"] == commoner], "cars", UNIT_TEST_AREAS - len(rarer))])
    for cut in sorted(np.setdiff1d(rule.THRESHOLDS, used), key=lambda cut: abs(cut - used[0])):
        score = rule.scored(100 * sample["count"] > cut * sample["households"], sample["is_yes"], commoner)
        boxes = score[["found", "not_found", "false_alarms", "rightly_no"]].iloc[0]
        if boxes.all() and boxes.is_unique:
            return score.assign(threshold=cut)
    raise UnsuitableError(decks.TOO_ALIKE)


def scored(areas: pd.DataFrame, commoner: bool) -> pd.DataFrame:
    return rule.scored(areas["says_yes"], areas["is_yes"], commoner)


def _pick(
    pool: pd.DataFrame, count: int, rarer: int, commoner: bool, mistakes: tuple[int, int] | None = None
) -> pd.DataFrame:
    """`rarer` areas with the rarer answer and the rest with the commoner.

    `mistakes` says how many of each the rule gets wrong. By default it is one of each, or more of the rarer if it does
    so in the pool. Two stay right, where they can.
    """
    chosen = pool.iloc[:0]
    for answer in (not commoner, commoner):
        wanted = count - len(chosen) if answer == commoner else rarer
        cards = pool[(pool["is_yes"] == answer) & ~pool["cars"].isin(chosen["cars"])]
        right, wrong = cards[cards["says_yes"] == answer], cards[cards["says_yes"] != answer]
        usual = 0 if answer == commoner else min(wanted * len(wrong) // max(len(cards), 1), wanted - 2)
        least = mistakes[answer == commoner] if mistakes else max(1, usual)
        missed = decks.spread(wrong, "cars", max(least, wanted - len(right)))
        chosen = pd.concat([chosen, missed, decks.spread(right, "cars", wanted - len(missed))])
    return decks.mixed(chosen)


def _learning_cards(pool: pd.DataFrame, areas: pd.DataFrame, commoner: bool) -> tuple[pd.DataFrame, int]:
    """And the age question's threshold: on no card, and as near the middle area as lets the cars question win."""

    def cars_win(among: pd.DataFrame, cut: int) -> bool:
        by_age = ((among["older"] > cut) == among["is_yes"]).sum()
        # A pupil may swap the age question's YES and NO, so it has to lose that way round too.
        return (among["says_yes"] == among["is_yes"]).sum() > max(by_age, len(among) - by_age)

    middle = pool["older"].median()
    for cut in sorted(rule.THRESHOLDS.tolist(), key=lambda cut: abs(cut - middle)):
        cards = _pick(pool[pool["older"] != cut], decks.LEARNING_CARDS, 6, commoner)
        if cars_win(cards, cut) and cars_win(areas, cut):
            break
    return cards, cut
