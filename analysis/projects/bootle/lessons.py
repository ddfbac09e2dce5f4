"""The cards and worked examples of the Bootle lessons. Answers come from the rounded numbers that pupils see."""

import numpy as np
import pandas as pd

from analysis.census.places import Place
from analysis.kit import decks
from analysis.kit.project import YOUNGEST, Claims, Tables
from analysis.kit.tables import one_row, rounded, row_of
from analysis.projects.bootle.experiment import learning_curve
from analysis.projects.bootle.repeats import REPEATS, held_out, shuffled, sizes_that_fit

FEW_AREAS = 20
MANY_AREAS = 200
# Five repeats keep the notebook well inside a minute on a school laptop.
NOTEBOOK_REPEATS = 5


def one_clue(areas: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "one_person": 100 * areas["one_person"] / areas["sized_households"],
            "no_car": 100 * areas["no_car"] / areas["households"],
        }
    )


def teach(frames: Tables, tables: Tables, place: Place) -> Tables:
    points = one_clue(frames["areas"])
    runs = _script_runs(_script_rows(frames["areas"]))
    first_repeats = tables["repeats"][tables["repeats"]["repeat"] < NOTEBOOK_REPEATS]
    notebook = learning_curve(first_repeats).assign(repeats=NOTEBOOK_REPEATS)
    return _deck(rounded(points)) | _by_hand(points) | {"script_runs": runs, "notebook_curve": notebook}


def claims(tables: Tables) -> Claims:
    return {YOUNGEST: {"no two cards share a letter": tables["cards"]["card"].is_unique}}


def learner_data(frames: Tables, tables: Tables) -> dict[str, Tables]:
    return {
        "ages-11-to-15": {"areas": _script_rows(frames["areas"])},
        "ages-15-and-up": {"areas": frames["areas"].reset_index()},
    }


def _deck(printed: pd.DataFrame) -> Tables:
    """Three piles. The rule is "say yes from the smallest number on a yes card", so it improves and then stops."""
    usual, fence = (rounded(printed[column].median()) for column in ("no_car", "one_person"))
    pool = printed.assign(is_yes=printed["no_car"] > usual)[printed["no_car"] != usual]
    yes = pool[pool["is_yes"] & (pool["one_person"] >= fence)].sort_values("one_person", kind="stable")
    no = pool[~pool["is_yes"] & (pool["one_person"] < fence)]
    values = yes["one_person"].unique()
    first_rule, later_rule = values[max(len(values) // 2, min(4, len(values) - 2))], values[0]
    between = yes[yes["one_person"].between(later_rule, first_rule, inclusive="neither")]
    missed_at_first = decks.spread(between, "one_person", 3)
    always_found = decks.spread(yes[yes["one_person"] > first_rule], "one_person", 1)
    exceptions = pool[
        (pool["is_yes"] != (pool["one_person"] > later_rule)) & ~pool["one_person"].between(later_rule, first_rule)
    ]
    test = pd.concat([missed_at_first, always_found, decks.spread(exceptions, "one_person", 1)])
    test = pd.concat([test, decks.spread(no, "one_person", decks.TEST_CARDS - len(test))])

    anchors = yes[yes["one_person"].isin([first_rule, later_rule])].drop_duplicates("one_person")
    more_yes = decks.spread(yes.drop([*test.index, *anchors.index], errors="ignore"), "one_person", 6)
    all_no = decks.spread(no.drop(test.index, errors="ignore"), "one_person", 8)
    piles = [
        [anchors.iloc[1:], all_no.iloc[[1, 4]]],
        [anchors.iloc[:1], more_yes.iloc[::2], all_no.iloc[[2, 5, 7]]],
        [more_yes.iloc[1::2], all_no.iloc[[0, 3, 6]]],
    ]
    learning = pd.concat(decks.mixed(pd.concat(cards)).assign(pile=pile) for pile, cards in enumerate(piles, 1))
    deck = decks.lettered(learning, decks.mixed(test).assign(pile=0))
    return {"cards": deck, "card_rules": _rules(deck, printed, usual)}


def _rules(deck: pd.DataFrame, printed: pd.DataFrame, usual: int) -> pd.DataFrame:
    test, rules = deck[deck["deck"] == "test"], []
    for pile in (1, 2, 3):
        seen = deck[deck["pile"].between(1, pile)]
        threshold = seen["one_person"][seen["is_yes"]].min()
        misses = ((test["one_person"] >= threshold) != test["is_yes"]).sum()
        everywhere = 100 * ((printed["one_person"] >= threshold) == (printed["no_car"] > usual)).mean()
        rules.append(one_row(pile=pile, cards=len(seen), threshold=threshold, misses=misses, accuracy=everywhere))
    return pd.concat(rules).assign(usual_no_car=usual)


def _by_hand(points: pd.DataFrame) -> Tables:
    """Six typical areas to draw a line through, and four others to test that line on."""
    printed = rounded(points)
    slope, intercept = np.polyfit(points["one_person"], points["no_car"], 1)
    off_line = (points["no_car"] - intercept - slope * points["one_person"]).abs()
    low, high = points["one_person"].quantile([0.02, 0.98])
    usual = printed[points["one_person"].between(low, high)]
    train = decks.spread(usual[off_line[usual.index] < off_line.median()], "one_person", 6)
    slope = rounded(np.polyfit(train["one_person"], train["no_car"], 1)[0], 1)
    intercept = rounded(train["no_car"].mean() - slope * train["one_person"].mean())
    usual = usual.assign(predicted=rounded(intercept + slope * usual["one_person"], 1)).drop(train.index)
    test = decks.spread(usual[(usual["predicted"] > 0) & (usual["predicted"] != usual["no_car"])], "one_person", 4)
    baseline = rounded(train["no_car"].mean())
    test = test.assign(miss=rounded((test["predicted"] - test["no_car"]).abs(), 1))
    test["baseline_miss"] = (test["no_car"] - baseline).abs()
    areas = pd.concat([train.assign(deck="learn"), test.assign(deck="test")], ignore_index=True)
    areas.insert(0, "card", list("ABCDEFGHJK"))
    line = one_row(
        slope=slope,
        intercept=intercept,
        baseline=baseline,
        mean_miss=test["miss"].mean(),
        baseline_mean_miss=test["baseline_miss"].mean(),
    )
    return {"hand_areas": areas, "hand_line": line}


def _script_rows(areas: pd.DataFrame) -> pd.DataFrame:
    """The areas in the first shuffle that behaves as the average one does, test areas first. Codes are left out."""
    points = rounded(one_clue(areas), 1)
    orders = [points.iloc[np.concatenate(shuffled(len(points), repeat))] for repeat in range(REPEATS)]
    return next((order for order in orders if _is_typical(_script_runs(order))), orders[0])


def _is_typical(runs: pd.DataFrame) -> bool:
    few, many = (row_of(runs.iloc[[position]]) for position in (0, 1))
    few_gap, many_gap = (run["test_mae"] - run["train_mae"] for run in (few, many))
    return few["test_mae"] > many["test_mae"] + 0.2 and few_gap > abs(many_gap) + 0.2


def _script_runs(rows: pd.DataFrame) -> pd.DataFrame:
    """What the 11-to-15 script prints: the two sizes of the main task, then the sizes that pupils go on to try."""
    test_areas = held_out(len(rows))
    many = min(MANY_AREAS, sizes_that_fit(len(rows))[-1])
    clue, target = rows["one_person"].to_numpy(), rows["no_car"].to_numpy()
    runs = []
    for size in (FEW_AREAS, many, 5, len(rows) - test_areas):
        train = slice(test_areas, test_areas + size)
        line = np.polyfit(clue[train], target[train], 1) if np.ptp(clue[train]) else [0, target[train].mean()]
        misses = np.abs(np.polyval(line, clue) - target)
        runs.append({"size": size, "train_mae": misses[train].mean(), "test_mae": misses[:test_areas].mean()})
    return pd.DataFrame(runs)
