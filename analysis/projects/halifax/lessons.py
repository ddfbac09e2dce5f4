"""The cards and worked examples of the Halifax lessons. Answers come from the rounded numbers that pupils see."""

from itertools import combinations

import numpy as np
import pandas as pd

from analysis.base.errors import ClassroomError
from analysis.census.places import Place
from analysis.kit import decks
from analysis.kit.project import YOUNGEST, Claims, Tables
from analysis.kit.small_areas import age_bands
from analysis.kit.tables import one_row, rounded
from analysis.projects.halifax.experiment import centroid_distances, confusion, shares_of

CARDS_IN_A_GROUP = 5
# Enough to show that a sound rule makes mistakes, and too few to make it look useless.
WRONG_TEST_CARDS = 2
TWO_CLUES = {"young_adults": age_bands(20, 39), "older": age_bands(65)}


def teach(frames: Tables, tables: Tables, place: Place) -> Tables:
    districts = frames["districts"]
    counts = pd.DataFrame(
        {
            clue: districts[bands].sum(axis="columns")
            for clue, bands in (TWO_CLUES | {"children": age_bands(0, 14)}).items()
        }
    )
    percentages = 100 * counts.div(districts["total"], axis="index")
    # Largest first, so that where the rule leaves a choice the better-known district is picked.
    printed = districts[["name", "region", "total"]].join(rounded(percentages))
    printed = printed.sort_values("total", ascending=False, kind="stable")
    deck, groups = _deck(printed, place)
    centres = rounded(percentages[list(TWO_CLUES)].groupby(districts["region"]).mean()).loc[groups["region"]]
    mysteries, distances = _mysteries(printed.join(counts.add_suffix("_count")), centres, place)
    return (
        {
            "cards": deck,
            "card_groups": groups,
            "card_order": deck[deck["role"] == "group"].sort_values("older", kind="stable")[
                ["name", "region", "older"]
            ],
            "card_game": _card_game(deck, groups),
            "middle_example": deck[deck["deck"] == "test"].head(5)[["children"]].sort_values("children"),
            "left_out": _left_out(deck, groups),
            "hand_centres": centres.reset_index(),
            "hand_districts": mysteries,
            "hand_distances": distances,
            "script_runs": _script_runs(districts, place),
            "script_start": tables["regions"].sort_values("region").head(1)[["region", "districts"]],
        }
        | _three_regions(districts[districts["region"].isin(groups["region"])])
        | _report(tables)
    )


def claims(tables: Tables) -> Claims:
    return {YOUNGEST: {"no two cards share a letter": tables["cards"]["card"].is_unique}}


def learner_data(frames: Tables, tables: Tables) -> dict[str, Tables]:
    districts = frames["districts"].drop(columns="region_key")
    return {
        "ages-11-to-15": {"districts": districts},
        "ages-15-and-up": {"districts": districts.reset_index()},
    }


def _deck(printed: pd.DataFrame, place: Place) -> tuple[pd.DataFrame, pd.DataFrame]:
    own, others = printed.loc[[place.code]], printed.drop(place.code)
    hands = {region: decks.spread(members, "older", CARDS_IN_A_GROUP) for region, members in others.groupby("region")}
    all_middles = pd.Series({region: int(hand["older"].median()) for region, hand in hands.items()})
    middles = _three_middles(all_middles, own["region"].iloc[0], own["older"].iloc[0])
    learning = pd.concat(hands[region] for region in middles.index)
    unused = printed[printed["region"].isin(middles.index)].drop(learning.index)
    gaps = pd.DataFrame({region: (unused["older"] - middle).abs() for region, middle in middles.items()})
    unused = unused.assign(guess=gaps.idxmin(axis="columns"), gap=gaps.min(axis="columns"))
    unused = unused[gaps.eq(unused["gap"], axis="index").sum(axis="columns") == 1]
    test = _test_cards(unused, place)
    spare = unused.drop(test.index)
    practice = spare[(spare["guess"] == spare["region"]) & (spare["gap"] > 0)].head(1)
    deck = decks.lettered(
        pd.concat([decks.mixed(learning).assign(role="group"), practice.assign(role="practice")]),
        pd.concat([decks.mixed(test.iloc[1:]).assign(role="test"), test.iloc[:1].assign(role="home")]),
    )
    groups = learning.groupby("region").agg(
        middle=("older", "median"), older_sum=("older", "sum"), children_middle=("children", "median")
    )
    groups = groups.astype(int).assign(older_mean=groups["older_sum"] / CARDS_IN_A_GROUP).sort_values("middle")
    deck["is_right"] = deck["guess"] == deck["region"]
    deck["middle"] = deck["guess"].map(middles)
    return deck[
        ["card", "deck", "role", "name", "region", "older", "children", "guess", "middle", "gap", "is_right"]
    ], groups.reset_index()


def _three_middles(middles: pd.Series, own_region: str, own_value: int) -> pd.Series:
    """The place's region and the two others that keep the middles furthest apart, with no tie for the place's card."""
    trios = [middles[[own_region, *pair]].sort_values() for pair in combinations(middles.index.drop(own_region), 2)]
    fair = [trio for trio in trios if trio.is_unique and (trio - own_value).abs().nsmallest(2).is_unique]
    if not fair:
        raise ClassroomError("The regions are too alike to make a deck of cards.")
    return max(fair, key=lambda trio: (trio.diff().min(), trio.diff().sum()))


def _test_cards(unused: pd.DataFrame, place: Place) -> pd.DataFrame:
    """The place first, then cards from each region in turn."""
    pool = unused.assign(wrong=unused["guess"] != unused["region"])
    chosen = pool.loc[[place.code]]
    while len(chosen) < decks.TEST_CARDS:
        left = pool.drop(chosen.index)
        preference = pd.DataFrame(
            {
                "unwanted": left["wrong"] != (chosen["wrong"].sum() < WRONG_TEST_CARDS),
                "from_region": left["region"].map(chosen["region"].value_counts()).fillna(0),
                "same_number": left["older"].isin(chosen["older"]),
            }
        )
        chosen = pd.concat(
            [chosen, left.loc[preference.sort_values(list(preference.columns), kind="stable").index[:1]]]
        )
    return chosen


def _mysteries(printed: pd.DataFrame, centres: pd.DataFrame, place: Place) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Three districts to place by Pythagoras: one from each region, the place among them unless it is a tie."""
    pool = printed[printed["region"].isin(centres.index)]
    pairs = pool[list(TWO_CLUES)].reset_index().merge(centres.reset_index(), how="cross", suffixes=("", "_centre"))
    pairs["across"] = (pairs["young_adults"] - pairs["young_adults_centre"]).abs()
    pairs["up"] = (pairs["older"] - pairs["older_centre"]).abs()
    pairs["squares"] = pairs["across"] ** 2 + pairs["up"] ** 2
    pairs["distance"] = rounded(np.sqrt(pairs["squares"]), 1)
    by_region = pairs.pivot(index="code", columns="region", values="distance").loc[pool.index]
    nearest, second = np.sort(by_region.to_numpy())[:, :2].T
    pool = pool.assign(guess=by_region.idxmin(axis="columns"))[second - nearest >= 0.2]
    preference = (pool.index != place.code).astype(int) + (
        (pool["guess"] != pool["region"]) & (pool.index != place.code)
    )
    chosen = pool.loc[preference.sort_values(kind="stable").index].drop_duplicates("region")
    chosen = chosen.sort_values("name").assign(is_right=lambda table: table["guess"] == table["region"])
    working = chosen[["name"]].reset_index().merge(pairs, on="code")
    return (
        chosen.drop(columns=["children", "children_count"]).reset_index(drop=True),
        working[["name", "region", "across", "up", "squares", "distance"]],
    )


def _script_runs(districts: pd.DataFrame, place: Place) -> pd.DataFrame:
    """What the 11-to-15 script finds: every district is inside its own centre."""
    shares, regions = shares_of(districts), districts["region"]
    runs = []
    for clues in (shares[["age_20_24", "age_70_74"]], shares):
        guesses = centroid_distances(clues, regions, leave_out=False).idxmin(axis="columns")
        runs.append(one_row(clues=clues.shape[1], guess=guesses[place.code], correct=(guesses == regions).sum()))
    table = pd.concat(runs)
    return table.assign(
        mistakes=len(districts) - table["correct"], over_baseline=table["correct"] - regions.value_counts().max()
    )


def _three_regions(districts: pd.DataFrame) -> Tables:
    """A smaller confusion matrix for the question sheet, so that it does not give away the notebook's."""
    distances = centroid_distances(shares_of(districts), districts["region"], leave_out=True)
    cells = confusion(districts["region"], distances.idxmin(axis="columns"))
    matrix = cells.pivot(index="region", columns="predicted", values="districts")
    rows = pd.DataFrame({"correct": np.diag(matrix), "districts": matrix.sum(axis="columns"), "guessed": matrix.sum()})
    correct, largest, total = rows["correct"].sum(), rows["districts"].max(), len(districts)
    rows = rows.assign(
        accuracy=100 * rows["correct"] / rows["districts"], precision=100 * rows["correct"] / rows["guessed"]
    )
    return {
        "three_regions": cells,
        "three_region_rows": rows.rename_axis("region").reset_index(),
        "three_region_scores": one_row(
            districts=total,
            correct=correct,
            accuracy=100 * correct / total,
            baseline_correct=largest,
            baseline_accuracy=100 * largest / total,
        ),
    }


def _card_game(deck: pd.DataFrame, groups: pd.DataFrame) -> pd.DataFrame:
    test, lazy = deck[deck["deck"] == "test"], groups["region"].iloc[0]
    correct, lazy_correct = test["is_right"].sum(), (test["region"] == lazy).sum()
    low_cut, high_cut = groups["middle"].rolling(2).mean().dropna()
    older_range, children_range = np.ptp(groups[["middle", "children_middle"]].to_numpy(), axis=0)
    return one_row(
        correct=correct,
        baseline=lazy,
        baseline_correct=lazy_correct,
        winner="the model" if correct > lazy_correct else "the robot" if correct < lazy_correct else "neither",
        low_cut=low_cut,
        high_cut=high_cut,
        older_range=older_range,
        children_range=children_range,
        older_is_better=older_range >= children_range,
    )


def _left_out(deck: pd.DataFrame, groups: pd.DataFrame) -> pd.DataFrame:
    """The highest of one group's five cards, measured to a centroid with it and then without it."""
    five = deck[(deck["role"] == "group") & (deck["region"] == groups["region"].iloc[1])]
    five = five.sort_values("older", kind="stable")
    top, rest = five.iloc[-1], five["older"].iloc[:-1]
    return one_row(
        name=top["name"],
        region=top["region"],
        older_sum=five["older"].sum(),
        older_mean=five["older"].mean(),
        gap=top["older"] - five["older"].mean(),
        sum_without=rest.sum(),
        mean_without=rest.mean(),
        gap_without=top["older"] - rest.mean(),
    )


def _report(tables: Tables) -> Tables:
    """What the report and the oldest students' key pick out of the experiment's tables."""
    cells, regions, members = tables["confusion"], tables["regions"], tables["inside_centroid"]
    mix_ups = cells[(cells["region"] != cells["predicted"]) & (cells["districts"] > 0)]
    ends = {"highest": regions["accuracy"].max(), "lowest": regions["accuracy"].min()}
    correct = tables["methods"].set_index("method")["correct"]
    return {
        "biggest_mix_up": mix_ups.nlargest(1, "districts"),
        "extreme_regions": pd.concat(regions[regions["accuracy"] == at].assign(end=end) for end, at in ends.items()),
        "extreme_members": members[(members.index < 3) | (members.index == len(members) - 1) | members["is_place"]],
        "flattery": one_row(districts=correct["in_sample"] - correct["loo"]),
    }
