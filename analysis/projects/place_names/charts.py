"""The charts on inventing names, and the interactive's data. Each function's name is what a page asks for."""

from collections.abc import Mapping
from itertools import groupby

import pandas as pd
from matplotlib.figure import Figure

from analysis.census.counts import Counts
from analysis.census.place_names import every_name_in, name_list
from analysis.census.places import Place
from analysis.kit.chart import Chart, bars
from analysis.kit.colours import GREY, NAVY, ORANGE
from analysis.kit.result import Result
from analysis.kit.tables import records, row_of
from analysis.kit.wording import number, sentence_list
from analysis.projects.place_names.experiment import GATHERED, allowed
from analysis.projects.place_names.screening import fingerprints, is_allowed

LINES = {
    "train_accuracy": ("Training names", ORANGE, "s--"),
    "test_accuracy": ("Held-out names", NAVY, "o-"),
    "away_accuracy": ("Learnt away", GREY, "^:"),
}


def accuracy(result: Result, lines: int = 2) -> Chart:
    scores, shown = result.table("scores"), dict(list(LINES.items())[:lines])

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for column, (label, colour, style) in shown.items():
            axes.plot(scores["memory"], scores[column], style, color=colour, ms=5)
            end = (scores["memory"].iloc[-1], scores[column].iloc[-1])
            axes.annotate(label.replace(" ", "\n"), end, (8, 0), textcoords="offset points", va="center")
        if "test_accuracy" in shown:
            axes.errorbar(scores["memory"], scores["test_accuracy"], scores["test_sd"], fmt="none", color=NAVY)
        axes.set(xlabel="Memory (letters)", ylabel="Right guesses (%)", ylim=(0, 100), xlim=(-0.2, 6.7))
        axes.set_xticks(scores["memory"])

    values = [f"{label}: {sentence_list(map(number, scores[column]))}." for column, (label, *_) in shown.items()]
    alt = f"Line chart of the percentage of guesses that were right, for each memory from 0 up. {' '.join(values)}"
    return Chart(alt, scores[["memory", *shown]], draw, 3.4, 3.7)


def copying(result: Result) -> Chart:
    return _by_memory(result.table("scores"), "copied", "Chance of copying a training name (%)", 1)


def copies(result: Result) -> Chart:
    return _by_memory(result.table("script_runs"), "copies", "Copies out of 100 names", 0)


def network(result: Result) -> Chart:
    rivals = records(result.table("network"))
    rows = [(f"Tally, memory {row['memory']}", row["test_accuracy"]) for row in rivals]
    rows.append((f"Network, memory {rivals[0]['network_memory']}", rivals[0]["network_accuracy"]))
    table = pd.DataFrame(rows, columns=["model", "accuracy"])
    return bars(table, "model", "accuracy", "Held-out symbols guessed rightly (%)", [False, False, True])


def best_memories(result: Result) -> Chart:
    found = result.table("places")["best_memory"].dropna().astype(int).value_counts().sort_index()
    return _by_memory(found.rename_axis("memory").reset_index(), "count", "Districts where it scores highest", 0)


def page_data(result: Result) -> object:
    if result.frames is None:
        return None
    away = row_of(result.table("summary"))
    return {
        "place": vars(result.place),
        "away": {"code": away["away_code"], "name": away["away_name"]},
        "blocked": fingerprints(),
    }


def data_on_demand(counts: Mapping[Place, Counts]) -> dict[str, str]:
    """Each district's names by its code, and every name by its initial, so that the page can tell which are real."""
    lists = {place: name_list(own) for place, own in counts.items()}
    every_name = every_name_in(tuple(dict.fromkeys(lists.values())))["name"].tolist()
    by_initial = groupby(filter(is_allowed, every_name), key=lambda name: name[0])
    parts = {place.code: " ".join(sorted(allowed(lists[place].nearest(place, GATHERED)))) for place in lists}
    return parts | {initial: " ".join(group) for initial, group in by_initial}


def _by_memory(table: pd.DataFrame, value: str, unit: str, places: int) -> Chart:
    labelled = table[["memory", value]].assign(memory="Memory " + table["memory"].astype(str))
    return bars(labelled, "memory", value, unit, places=places)
