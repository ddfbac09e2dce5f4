"""The cards and worked examples of the Bootle lessons. Answers come from the rounded numbers that pupils see."""

import numpy as np
import pandas as pd

from analysis.census.places import Place
from analysis.kit import decks
from analysis.kit.project import YOUNGEST, Claims, Tables
from analysis.kit.tables import one_row, rounded, row_of
from analysis.projects.bootle.experiment import NEGLIGIBLE_GAIN, learning_curve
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
    code = {"script_runs": runs, "script_findings": _script_findings(runs), "notebook_curve": notebook}
    oldest = {"notebook_findings": _notebook_findings(notebook), "gains": _gains(tables["curve"])}
    return _deck(rounded(points)) | _by_hand(points) | code | oldest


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
    rules = _rules(deck, printed, usual)
    for rule in rules.to_dict("records"):
        deck[f"says_{rule['pile']}"] = deck["one_person"] >= rule["threshold"]
    right = deck[(deck["deck"] == "test") & (deck["says_2"] == deck["is_yes"])]
    easy = [
        *right[right["is_yes"]].sort_values("one_person", kind="stable").index[:2],
        *right[~right["is_yes"]].index[:2],
    ]
    deck = deck.assign(is_easy=deck.index.isin(easy), fools_rule=deck["says_3"] != deck["is_yes"])
    return {"cards": deck, "card_rules": rules}


def _rules(deck: pd.DataFrame, printed: pd.DataFrame, usual: int) -> pd.DataFrame:
    test, rules = deck[deck["deck"] == "test"], []
    for pile in (1, 2, 3):
        seen = deck[deck["pile"].between(1, pile)]
        threshold = seen["one_person"][seen["is_yes"]].min()
        misses = ((test["one_person"] >= threshold) != test["is_yes"]).sum()
        everywhere = 100 * ((printed["one_person"] >= threshold) == (printed["no_car"] > usual)).mean()
        last_no = seen["one_person"][~seen["is_yes"]].max()
        rule = one_row(pile=pile, cards=len(seen), threshold=threshold, misses=misses, accuracy=everywhere)
        clues = ", ".join(map(str, sorted(seen["one_person"][seen["is_yes"]])))
        rules.append(rule.assign(yes_clues=clues, last_no=last_no, lowest=last_no + 1, choices=threshold - last_no))
    table = pd.concat(rules, ignore_index=True)
    return table.assign(usual_no_car=usual, helped=table["misses"].diff() < 0)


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
        total_miss=test["miss"].sum(),
        verdict=_compared(rounded(test["miss"].mean(), 1), rounded(test["baseline_miss"].mean(), 1)),
    )
    return {"hand_areas": areas, "hand_line": line}


def _compared(error: float, other: float) -> str:
    return "better" if error < other else "worse" if error > other else "same"


def _script_findings(runs: pd.DataFrame) -> pd.DataFrame:
    few, many, tiny, everything = runs["test_mae"]
    return one_row(
        many_is_better=round(many, 1) < round(few, 1),
        tiny_was_lucky=tiny < few + 0.1,
        last_areas_help=round(many, 1) - round(everything, 1) > 0.25,
    )


def _notebook_findings(curve: pd.DataFrame) -> pd.DataFrame:
    start = row_of(curve, model="linear", size=curve["size"].min())
    line, forest, raw = (
        row_of(curve, model=model, size=curve["size"].max()) for model in ("linear", "forest", "linear_raw_density")
    )
    line_test, forest_test, raw_test = (round(row["test_mae"], 1) for row in (line, forest, raw))
    return one_row(
        errors_meet=start["test_mae"] - start["train_mae"] > abs(line["test_mae"] - line["train_mae"]),
        winner="neither" if abs(line_test - forest_test) < 0.25 else "forest" if forest_test < line_test else "line",
        verdict=_compared(raw_test, line_test),
    )


def _gains(curve: pd.DataFrame) -> pd.DataFrame:
    printed = rounded(curve.pivot(index="size", columns="model", values="test_mae"), 2)
    gains = -printed.diff()
    line_first, line_last, forest_last = gains["linear"].iloc[1], gains["linear"].iloc[-1], gains["forest"].iloc[-1]
    table = pd.DataFrame({"gain": [line_first, line_last, forest_last]})
    return table.assign(helps=table["gain"] >= NEGLIGIBLE_GAIN, is_slowing=line_first > line_last)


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
