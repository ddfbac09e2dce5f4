"""Does the readable tree lose? Decision trees of growing depth, cross-validated."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

from analysis.base.cache import remembered
from analysis.base.parallel import each
from analysis.census.counts import Counts
from analysis.census.places import Place
from analysis.kit.project import Inputs, Tables
from analysis.kit.small_areas import age_bands, gather_areas, require_enough
from analysis.kit.tables import conclusions, one_row, row_of

HOME = Place("E07000236", "Redditch")
NEEDS = ("accommodation", "cars", "age")
COUNTS = {
    "homes": ("accommodation", ["total"]),
    "detached": ("accommodation", ["detached"]),
    "households": ("cars", ["total"]),
    "no_car": ("cars", ["no_car"]),
    "two_or_more_cars": ("cars", ["two_or_more_cars"]),
    "residents": ("age", ["total"]),
    "under_15": ("age", age_bands(0, 14)),
    "aged_20_to_39": ("age", age_bands(20, 39)),
    "aged_65_plus": ("age", age_bands(65)),
}
REPEATS = 20
FOLDS = 5
DEPTHS = {"1": 1, "2": 2, "3": 3, "4": 4, "unlimited": None}
BASELINE = "baseline"
FEWEST_IN_RARER_CLASS = 10


def clues_of(areas: pd.DataFrame) -> pd.DataFrame:
    """Percentages. None comes from the accommodation table, so the answer cannot leak."""
    cars = (100 * areas[["no_car", "two_or_more_cars"]]).div(areas["households"], axis="index")
    ages = (100 * areas[["under_15", "aged_20_to_39", "aged_65_plus"]]).div(areas["residents"], axis="index")
    return cars.join(ages)


def labels_of(areas: pd.DataFrame) -> tuple[pd.Series, str]:
    """The answers and their question: "mostly detached" unless one answer is too rare to learn."""
    share = areas["detached"] / areas["homes"]
    mostly = share >= 0.5
    if min(mostly.sum(), (~mostly).sum()) >= FEWEST_IN_RARER_CLASS:
        return mostly, "mostly_detached"
    return share > share.median(), "above_middle"


def grown(clues: np.ndarray, labels: np.ndarray, depth: int | None, seed: int = 0) -> DecisionTreeClassifier:
    return DecisionTreeClassifier(max_depth=depth, random_state=seed).fit(clues, labels)


def cross_validate(clues: pd.DataFrame, labels: pd.Series, repeats: int = REPEATS) -> pd.DataFrame:
    one_repeat = partial(_one_repeat, clues.to_numpy(), labels.to_numpy())
    return pd.DataFrame([row for rows in each(one_repeat, range(repeats), "Growing trees") for row in rows])


def _one_repeat(clues: np.ndarray, labels: np.ndarray, repeat: int) -> list[dict[str, object]]:
    folds = list(StratifiedKFold(FOLDS, shuffle=True, random_state=repeat).split(clues, labels))
    rows = []
    for name in [BASELINE, *DEPTHS]:
        unseen, training = np.zeros_like(labels), []
        for train, test in folds:
            if name == BASELINE:
                predicted = np.full_like(labels, labels.mean() > 0.5)
            else:
                predicted = grown(clues[train], labels[train], DEPTHS[name]).predict(clues)
            unseen[test] = predicted[test]
            training.append(100 * (predicted[train] == labels[train]).mean())
        rows.append({"repeat": repeat, "depth": name, "train_accuracy": np.mean(training)} | scores(unseen, labels))
    return rows


def scores(predicted: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    found = (predicted & labels).sum()
    return {
        "test_accuracy": 100 * (predicted == labels).mean(),
        "found": found,
        "false_alarms": (predicted & ~labels).sum(),
        "recall": 100 * found / labels.sum(),
        "precision": 100 * found / predicted.sum() if predicted.any() else np.nan,
    }


def compare(repeats: pd.DataFrame) -> pd.DataFrame:
    """Average over repeats, and mark the best tree, those within one standard deviation of it, and the smallest."""
    by_depth = repeats.drop(columns="repeat").groupby("depth", sort=False)
    table = by_depth.mean().assign(test_sd=by_depth["test_accuracy"].std())
    # From the average counts, so that it agrees with them and exists even if some repeat never says yes.
    table["precision"] = 100 * table["found"] / (table["found"] + table["false_alarms"])
    accuracy = table["test_accuracy"].drop(BASELINE).round(9)
    best = str(accuracy.idxmax())
    tied = accuracy.index[accuracy >= accuracy[best] - table["test_sd"][best]]
    marks = {"is_best": table.index == best, "is_tied": table.index.isin(tied), "is_chosen": table.index == tied[0]}
    return table.assign(**marks).reset_index()


def nodes(model: DecisionTreeClassifier, clue_names: list[str]) -> pd.DataFrame:
    """A row for each node, parents first. `branch` says whether the parent's clue is above its threshold."""
    tree, rows = model.tree_, []
    waiting = [(0, -1, "start", 0)]
    while waiting:
        node, parent, branch, level = waiting.pop()
        is_leaf = tree.children_left[node] < 0
        areas = tree.n_node_samples[node]
        rows.append(
            {"node": node, "parent": parent, "branch": branch, "level": level, "is_leaf": is_leaf, "areas": areas}
            | {"yes_areas": round(areas * tree.value[node, 0, 1]), "says_yes": tree.value[node, 0, 1] > 0.5}
            | ({} if is_leaf else {"clue": clue_names[tree.feature[node]], "threshold": tree.threshold[node]})
        )
        if not is_leaf:
            waiting += [(tree.children_left[node], node, "no", level + 1)]
            waiting += [(tree.children_right[node], node, "yes", level + 1)]
    return pd.DataFrame(rows)


def run(areas: pd.DataFrame) -> dict[str, pd.DataFrame]:
    areas = areas.sort_index()
    clues, (labels, question) = clues_of(areas), labels_of(areas)
    repeats = cross_validate(clues, labels)
    models = {name: grown(clues.to_numpy(), labels.to_numpy(), depth) for name, depth in DEPTHS.items()}
    trees = compare(repeats)
    trees.insert(1, "leaves", [1, *(model.get_n_leaves() for model in models.values())])
    chosen, best = row_of(trees, is_chosen=True), row_of(trees, is_best=True)
    baseline, largest = row_of(trees, depth=BASELINE), row_of(trees, depth="unlimited")
    share = 100 * areas["detached"] / areas["homes"]
    return {
        "summary": one_row(
            areas=len(areas),
            mostly_detached=(share >= 50).sum(),
            question=question,
            middle_share=share.median(),
            yes_areas=labels.sum(),
            repeats=REPEATS,
            folds=FOLDS,
        ),
        "trees": trees,
        "repeats": repeats,
        "chosen_tree": nodes(models[chosen["depth"]], list(clues.columns)),
        "conclusions": conclusions(
            one_question_suffices=chosen["depth"] == "1",
            best_is_tied=trees["is_tied"].sum() > 1,
            beats_baseline=chosen["test_accuracy"] > baseline["test_accuracy"] + chosen["test_sd"],
            biggest_tree_overfits=largest["test_accuracy"] < best["test_accuracy"] - best["test_sd"],
            yes_is_commoner=labels.mean() > 0.5,
            classes_uneven=abs(labels.mean() - 0.5) > 0.1,
        ),
    }


def gather(counts: Counts, place: Place) -> Inputs:
    return gather_areas(counts, place, COUNTS)


def analyse(frames: Tables, place: Place) -> Tables:
    require_enough(frames["areas"], place)
    return remembered(run, frames["areas"])


def figures(tables: Tables) -> dict[str, float]:
    summary, trees = row_of(tables["summary"]), tables["trees"]
    found = {
        "areas": summary["areas"],
        "mostly_detached": summary["mostly_detached"],
        "baseline_accuracy": row_of(trees, depth=BASELINE)["test_accuracy"],
        "chosen_depth": tables["chosen_tree"]["level"].max(),
        "rule_threshold": row_of(tables["chosen_tree"], level=0)["threshold"],
    }
    for depth in DEPTHS:
        tree = row_of(trees, depth=depth)
        for score in ("leaves", "train_accuracy", "test_accuracy", "found", "false_alarms", "recall", "precision"):
            found[f"{score}_{depth}"] = tree[score]
    return found


def faults(tables: Tables) -> Iterator[str]:
    summary, runs, nodes = row_of(tables["summary"]), tables["repeats"], tables["chosen_tree"]
    wrong = summary["yes_areas"] - runs["found"] + runs["false_alarms"]
    if ((100 * (1 - wrong / summary["areas"]) - runs["test_accuracy"]).abs() > 1e-4).any():
        yield "accuracy does not follow from the areas found and the false alarms"
    if nodes["areas"][nodes["is_leaf"]].sum() != summary["areas"]:
        yield "the tree's leaves do not hold every area once"
    if tables["trees"]["is_chosen"].sum() != 1:
        yield "exactly one tree must be chosen"


def survey_row(tables: Tables) -> dict[str, object]:
    summary, chosen = row_of(tables["summary"]), row_of(tables["trees"], is_chosen=True)
    return {
        "areas": summary["areas"],
        "question": summary["question"],
        "depth": chosen["depth"],
        "test_accuracy": chosen["test_accuracy"],
        "baseline_accuracy": row_of(tables["trees"], depth=BASELINE)["test_accuracy"],
    }
