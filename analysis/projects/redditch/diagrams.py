"""The charts that slides build up in steps. Steps share their limits, so that a chart holds still."""

import textwrap
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from analysis.kit.chart import Chart, bars, is_narrow
from analysis.kit.colours import GREY, INK, NAVY, ORANGE, PALE
from analysis.kit.result import Result
from analysis.kit.tables import row_of
from analysis.kit.wording import number

CLUE_NAMES = {
    "no_car": "households with no car",
    "two_or_more_cars": "households with two or more cars",
    "under_15": "residents under 15",
    "aged_20_to_39": "residents aged 20 to 39",
    "aged_65_plus": "residents aged 65 or over",
}
AXIS_NAMES = CLUE_NAMES | {"under_two_cars": "households with one car or none"}
ON_WHITE = {"facecolor": "white", "edgecolor": "none", "pad": 1}


class Fork(NamedTuple):
    question: str
    no: "Fork | str"
    yes: "Fork | str"


def animal_tree(result: Result) -> Chart:
    return _branching(Fork("Feathers?", Fork("Fur?", "Fish", "Mammals"), "Birds"), result.tables["animals"])


def rule_tree(result: Result, verb: str) -> Chart:
    rule = row_of(table := result.tables["rule"])
    amount = f"{rule['threshold']}{' out of 100' if verb == 'Guess' else '% of'}"
    clue = (
        AXIS_NAMES[rule["clue"]]
        .replace("with", "have")
        .replace("households", "homes" if verb == "Guess" else "households")
    )
    return _branching(Fork(f"Do more than {amount} {clue}?", f"{verb} NO", f"{verb} YES"), table)


def grown_tree(result: Result, table: str) -> Chart:
    nodes = result.tables[table]

    def below(parent: int, branch: str) -> Fork | str:
        node = row_of(nodes, parent=parent, branch=branch)
        if node["is_leaf"]:
            return f"Predict {'YES' if node['says_yes'] else 'NO'}\n{node['correct']} of {node['areas']} right"
        question = f"{CLUE_NAMES[node['clue']].capitalize()}: over {number(node['threshold'], 1)}%?"
        return Fork(question, below(node["node"], "no"), below(node["node"], "yes"))

    return _branching(below(-1, "start"), nodes)


def _branching(tree: Fork | str, table: pd.DataFrame) -> Chart:
    def place(axes: Axes, node: Fork | str, x: float, level: int, reach: float, size: int) -> None:
        box = {"boxstyle": "round,pad=0.4", "facecolor": PALE if isinstance(node, Fork) else "white", "edgecolor": INK}
        words = textwrap.fill(node.question, 28) if isinstance(node, Fork) else node
        axes.text(x, -level, words, ha="center", va="center", bbox=box, size=size)
        if isinstance(node, Fork):
            for branch, child, step in (("NO", node.no, -reach), ("YES", node.yes, reach)):
                axes.plot([x, x + step], [-level, -level - 1], color=INK)
                axes.text(x + step / 2, -level - 0.5, branch, ha="center", va="center", bbox=ON_WHITE, weight="bold")
                place(axes, child, x + step, level + 1, reach / 2, size)

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        place(axes, tree, 0, 0, 0.5, 16 if is_narrow(figure) else 13)
        axes.set(xlim=(-1, 1))
        axes.margins(y=0.15)
        axes.axis("off")

    def told(node: Fork | str) -> str:
        return (
            f"{node.question} If no: {told(node.no)} If yes: {told(node.yes)}" if isinstance(node, Fork) else f"{node}."
        )

    return Chart("A decision tree. " + " ".join(told(tree).split()), table, draw, 3, 3.6, kind="blank")


def training_areas(result: Result, run: int | None = None) -> Chart:
    """With a run, its threshold cuts the picture into the four boxes."""
    boxes = None if run is None else result.tables["script_runs"].iloc[run]
    return _by_label(result.tables["rule_spread"], row_of(result.tables["rule"])["clue"], boxes)


def first_feature(result: Result) -> Chart:
    return _by_label(result.tables["split_spread"], row_of(result.tables["one_question"], level=0)["clue"], None)


def _by_label(spread: pd.DataFrame, clue: str, boxes: pd.Series | None) -> Chart:
    rows = [("YES", "yes_areas", ORANGE), ("NO", "no_areas", NAVY)]
    names = [("not_found", "False negatives"), ("found", "True positives")]
    names += [("rightly_no", "True negatives"), ("false_alarms", "False positives")]
    counts = [] if boxes is None else [f"{name}: {boxes[box]:.0f}" for box, name in names]
    tallest = spread[["yes_areas", "no_areas"]].to_numpy().max()

    def draw(figure: Figure) -> None:
        both = figure.subplots(2, sharex=True, sharey=True)
        for row, (axes, (label, column, colour)) in enumerate(zip(both, rows, strict=True)):
            axes.stairs(
                spread.set_index("percent")[column].reindex(range(101), fill_value=0),
                range(-1, 101),
                fill=True,
                color=colour,
            )
            axes.set(xlim=(-1, 100), ylim=(0, 1.05 * tallest), ylabel=f"Areas with\nlabel {label}")
            axes.locator_params(axis="y", nbins=2, integer=True)
            for side, words in zip(("left", "right"), counts[2 * row : 2 * row + 2] or [" ", " "], strict=True):
                axes.set_title(words, loc=side, pad=3)
            if boxes is not None:
                axes.axvline(boxes["threshold"], color=INK, ls="--", lw=2)
        both[1].set_xlabel(f"{AXIS_NAMES[clue].capitalize()} (%)")

    alt = f"Two histograms of the percentage of {AXIS_NAMES[clue]}: areas labelled YES, and areas labelled NO."
    return Chart(" ".join([alt, *(f"{count}." for count in counts)]), spread, draw, 3)


def rule_search(result: Result) -> Chart:
    rule = row_of(result.tables["rule"])
    return _search(result.tables["rule_search"], "correct", "Training areas right", rule["clue"], rule["threshold"], 0)


def split_search(result: Result) -> Chart:
    root = row_of(result.tables["one_question"], level=0)
    return _search(
        result.tables["split_search"], "impurity", "How mixed (Gini impurity)", root["clue"], root["threshold"], 1
    )


def _search(table: pd.DataFrame, score: str, name: str, clue: str, kept: float, places: int) -> Chart:
    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.plot(table["threshold"], table[score], color=NAVY, lw=2)
        axes.axvline(kept, color=ORANGE, ls="--", lw=2)
        axes.set(ylabel=name, title=f"The computer keeps {number(kept, places)}%")
        axes.set_xlabel(f"Threshold (% of {AXIS_NAMES[clue]})".replace(" (", "\n(" if is_narrow(figure) else " ("))
        axes.set_ylim(bottom=0)

    return Chart(f"Line chart. {name}, at each threshold. The computer keeps {number(kept, places)}%.", table, draw)


def against_baseline(result: Result) -> Chart:
    test = row_of(result.tables["script_test"])
    table = pd.DataFrame(
        {"model": ["The tree", "The baseline"], "correct": [test["correct"], test["baseline_correct"]]}
    )
    return bars(table, "model", "correct", f"Right, out of {test['areas']} test areas", [True, False], places=0)


def choosing(result: Result, with_bar: bool) -> Chart:
    table = result.tables["notebook_trees"].iloc[1:]
    bar = row_of(result.tables["notebook_choice"])["bar"]

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        depths = table["depth"].replace("unlimited", "None").tolist()
        # The dashed line comes from the figures as printed, so the dots must too.
        printed = [float(f"{value:.1f}") for value in table["test_accuracy"]]
        axes.errorbar(depths, printed, table["test_sd"], fmt="o", color=NAVY, capsize=4)
        axes.axhline(bar, color=GREY, ls="--", lw=2, alpha=with_bar)
        axes.set(xlabel="Depth", ylabel="Accuracy on unseen areas (%)")
        axes.margins(0.1)

    scores = "; ".join(f"depth {row.depth}, {row.test_accuracy:.1f}" for row in table.itertuples())
    return Chart(f"Accuracy on unseen areas, with bars of one standard deviation: {scores}.", table, draw)
