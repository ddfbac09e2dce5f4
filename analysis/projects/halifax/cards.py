"""The card game for ages 8 to 11: three groups of five districts, their middles, and new districts to place."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from analysis.census.places import Place
from analysis.kit import decks
from analysis.kit.project import Tables, UnsuitableError
from analysis.kit.tables import one_row, row_of

CARDS_IN_A_GROUP = 5
# This is enough to show that a sound rule makes mistakes, and too few to make it look useless.
WRONG_TEST_CARDS = 2
# The districts that are on no card have these uses.
EXTRAS = ("hinge", "quiz", "homework", "homework", "homework")
# Each set of five numbers is printed in one of these orders. The middle number is never third.
JUMBLES = {"example": [3, 0, 1, 4, 2], "quiz": [1, 2, 4, 0, 3], "homework": [4, 1, 0, 2, 3], "test": [2, 4, 3, 0, 1]}
CLUES = ["older", "children"]
VERDICT = ["guess", "middle", "gap", "is_right"]


def tables(printed: pd.DataFrame, place: Place) -> Tables:
    """`printed` has each district's rounded shares, in the order in which they are preferred."""
    learning = _learning_cards(printed, place)
    groups = _groups(learning)
    members = _judged(printed[printed["region"].isin(groups["region"])], groups.set_index("region")["middle"])
    # A card with the same numbers as another would not be new to a pupil.
    cards = pd.concat([members.loc[[place.code, *learning.index]], members]).drop_duplicates(CLUES)
    unused = cards[~cards["is_tie"] & ~cards.index.isin(learning.index)]
    test = _test_cards(unused, place)
    spare = unused[~unused.index.isin(test.index) & (unused["gap"] > 0)]
    practice = _unlike(spare[spare["is_right"]], test["guess"].head(1))
    deck = decks.lettered(
        pd.concat([decks.mixed(learning).assign(role="group"), practice.assign(role="practice")]),
        pd.concat([decks.mixed(test.iloc[1:]).assign(role="test"), test.iloc[:1].assign(role="home")]),
    )
    asked = deck["older"][deck["role"] != "group"]
    extras = _varied(spare[~spare["older"].isin(asked)].drop_duplicates("older"), practice)
    return {
        "cards": deck[["card", "deck", "role", "name", "region", "older", "children", *VERDICT]],
        "card_groups": groups,
        "card_order": learning.sort_values("older", kind="stable")[["name", "region", "older"]],
        "card_game": _game(test, groups, members),
        "card_extras": one_for_each(EXTRAS, extras[["name", "region", "older", *VERDICT, "second", "third"]]),
        "five_numbers": _five_numbers(deck["older"], learning),
    } | _for_the_test(printed, pd.concat([deck, extras])["name"])


def claims(tables: Tables) -> dict[str, object]:
    cards, game, five = tables["cards"], row_of(tables["card_game"]), tables["five_numbers"]
    middles, test = tables["card_groups"]["middle"], cards[cards["deck"] == "test"]
    asked = pd.concat([cards["older"][cards["role"] != "group"], tables["card_extras"]["older"]])
    steps = np.sort(abs(asked.to_numpy()[:, None] - middles.to_numpy()))
    home = row_of(tables["inside_centroid"], is_place=True)["name"]
    return {
        "the three middles differ": middles.is_unique,
        "no card to be placed repeats another's numbers": (
            not cards.duplicated(CLUES, keep=False)[cards["role"] != "group"].any()
        ),
        "no later question repeats a number that was placed": (
            not asked.duplicated().tail(len(tables["card_extras"])).any()
        ),
        "the place has a test card": home in test["name"].tolist(),
        "no district to be placed is halfway between two middles": (steps[:, 0] < steps[:, 1]).all(),
        "the model beats the lazy robot on the test cards": game["correct"] > game["baseline_correct"],
        "the model makes a mistake on the test cards": game["correct"] < len(test),
        "it beats a baseline over all the three groups' districts too": game["all_correct"] > game["all_baseline"],
        "older people is a better clue than children": game["older_range"] > game["children_range"],
        "each slip in finding a middle gives another number": (
            five[["middle", "halfway", "unordered"]].nunique(axis="columns") == 3
        ).all(),
    }


def one_for_each(purposes: Sequence[str], rows: pd.DataFrame) -> pd.DataFrame:
    """Each question has an example of its own, so that none gives away another's answer."""
    if len(rows) < len(purposes):
        raise UnsuitableError("There are too few clear examples for all the questions.")
    return rows.head(len(purposes)).assign(purpose=purposes)


def _learning_cards(printed: pd.DataFrame, place: Place) -> pd.DataFrame:
    """The place's region and the two others that keep the middles furthest apart, with no tie for the place's card.

    The rule must also beat a baseline on all their districts, or the deck would show something false.
    """
    own_region, own_value = printed["region"][place.code], printed["older"][place.code]
    others = printed[(printed[CLUES] != printed.loc[[place.code], CLUES].to_numpy()).any(axis=1)].groupby("region")
    hands = {region: decks.spread(members, "older", CARDS_IN_A_GROUP) for region, members in others}
    middles = {region: hand["older"].median() for region, hand in hands.items()}
    spacing = {}
    for pair in combinations([region for region in hands if region != own_region], 2):
        trio = tuple(sorted([own_region, *pair], key=middles.__getitem__))
        values = np.array([middles[region] for region in trio])
        nearest, second, _ = np.sort(abs(values - own_value))
        if np.diff(values).min() > 0 and nearest < second:
            spacing[trio] = np.diff(values).min(), np.ptp(values)
    for trio in sorted(spacing, key=spacing.__getitem__, reverse=True):
        members = _judged(printed[printed["region"].isin(trio)], pd.Series(middles).reindex(trio))
        if members["is_right"].sum() > members["region"].value_counts().max():
            return pd.concat(hands[region] for region in trio)
    raise UnsuitableError("The regions’ ages are too alike to make a deck of cards.")


def _groups(learning: pd.DataFrame) -> pd.DataFrame:
    groups = learning.groupby("region").agg(
        middle=("older", "median"), older_sum=("older", "sum"), children_middle=("children", "median")
    )
    groups = groups.astype(int).assign(older_mean=groups["older_sum"] / CARDS_IN_A_GROUP)
    return groups.sort_values("middle").reset_index()


def _judged(districts: pd.DataFrame, middles: pd.Series, clue: str = "older") -> pd.DataFrame:
    gaps = abs(districts[[clue]].to_numpy() - middles.to_numpy())
    guess, second, third = middles.index.to_numpy()[gaps.argsort(kind="stable")].T
    gap, next_gap, _ = np.sort(gaps).T
    return districts.assign(
        guess=guess,
        second=second,
        third=third,
        middle=middles[guess].to_numpy(),
        gap=gap,
        is_tie=gap == next_gap,
        is_right=(districts["region"] == guess) & (gap < next_gap),
    )


def _test_cards(unused: pd.DataFrame, place: Place) -> pd.DataFrame:
    """The place first, then cards from each region in turn."""
    left = unused.to_dict("index")
    chosen = {place.code: left.pop(place.code)}

    def drawbacks(code: object) -> tuple[bool, int, bool]:
        card, held = left[code], chosen.values()
        wants_mistake = sum(not each["is_right"] for each in held) < WRONG_TEST_CARDS
        return (
            card["is_right"] == wants_mistake,
            sum(each["region"] == card["region"] for each in held),
            any(each["older"] == card["older"] for each in held),
        )

    while len(chosen) < decks.TEST_CARDS:
        code = str(min(left, key=drawbacks))
        chosen[code] = left.pop(code)
    return unused.loc[list(chosen)]


def _unlike(districts: pd.DataFrame, guesses: pd.Series) -> pd.DataFrame:
    """The first district whose guess is not among `guesses`, or failing that the first."""
    return districts.sort_values("guess", key=lambda own: own.isin(guesses), kind="stable").head(1)


def _varied(spare: pd.DataFrame, practice: pd.DataFrame) -> pd.DataFrame:
    """A district for each of `EXTRAS`. Each differs in shape from the two before, so no one answer always works."""
    chosen = practice
    for _ in EXTRAS:
        chosen = pd.concat([chosen, _unlike(spare.drop(chosen.index, errors="ignore"), chosen["guess"].tail(2))])
    return chosen.iloc[len(practice) :]


def _game(test: pd.DataFrame, groups: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    lazy = groups["region"].iloc[0]
    low_cut, high_cut = groups["middle"].rolling(2).mean().dropna()
    older_range, children_range = np.ptp(groups[["middle", "children_middle"]].to_numpy(), axis=0)
    return one_row(
        correct=test["is_right"].sum(),
        baseline=lazy,
        baseline_correct=(test["region"] == lazy).sum(),
        districts=len(members),
        all_correct=members["is_right"].sum(),
        all_baseline=members["region"].value_counts().max(),
        low_cut=low_cut,
        high_cut=high_cut,
        older_range=older_range,
        children_range=children_range,
    )


def _for_the_test(printed: pd.DataFrame, used: pd.Series) -> Tables:
    """Three middles on a clue that the lesson does not use, and two new districts that get different guesses."""
    medians = printed.groupby("region")["young_adults"].quantile(0.5, interpolation="lower").sort_values()
    between = (medians.iloc[1:-1] - (medians.iloc[0] + medians.iloc[-1]) / 2).abs().idxmin()
    middles = medians.loc[[medians.index[0], between, medians.index[-1]]]
    judged = _judged(printed[~printed["name"].isin(used)], middles, "young_adults")
    clear = judged[~judged["is_tie"] & (judged["gap"] > 0)].drop_duplicates("guess")
    return {
        "test_middles": middles.rename("middle").reset_index(),
        "test_places": one_for_each(("test", "test"), clear[["name", "young_adults", "guess"]]),
    }


def _five_numbers(values: pd.Series, learning: pd.DataFrame) -> pd.DataFrame:
    """Jumbled numbers from the deck, whose middle is neither halfway between the ends nor third in the jumble."""
    fives = np.array(list(combinations(sorted(set(values)), CARDS_IN_A_GROUP)))
    halfway = (fives[:, :1] + fives[:, -1:]) / 2
    fives = fives[(halfway[:, 0] % 1 == 0) & (fives != halfway).all(axis=1)]
    for _, hand in learning.groupby("region")["older"]:
        fives = fives[(fives != np.sort(hand)).any(axis=1)]
    rows = []
    for (purpose, jumble), part in zip(JUMBLES.items(), np.array_split(fives, len(JUMBLES)), strict=True):
        five = part[len(part) // 2]
        rows.append(
            {"purpose": purpose, "numbers": ", ".join(map(str, five[jumble])), "in_order": ", ".join(map(str, five))}
            | {"middle": five[2], "halfway": (five[0] + five[-1]) // 2, "unordered": five[jumble[2]]}
        )
    return pd.DataFrame(rows)
