"""Redditch: does the readable tree lose?"""

from collections.abc import Iterator
from functools import partial

from analysis.cache import remembered
from analysis.places import Place
from analysis.project import Project, Tables
from analysis.projects.redditch import charts, experiment, lessons
from analysis.projects.small_areas import age_bands, gather_areas
from analysis.projects.tables import row_of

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


def analyse(frames: Tables, place: Place) -> Tables:
    return remembered(experiment.run, frames["areas"])


def figures(tables: Tables) -> dict[str, float]:
    summary, trees = row_of(tables["summary"]), tables["trees"]
    found = {
        "areas": summary["areas"],
        "mostly_detached": summary["mostly_detached"],
        "baseline_accuracy": row_of(trees, depth=experiment.BASELINE)["test_accuracy"],
        "chosen_depth": tables["chosen_tree"]["level"].max(),
        "rule_threshold": row_of(tables["chosen_tree"], level=0)["threshold"],
    }
    for depth in experiment.DEPTHS:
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


def page_data(frames: Tables | None, tables: Tables) -> object:
    if frames is None:
        return None
    areas = frames["areas"]
    clues, (labels, _) = experiment.clues_of(areas), experiment.labels_of(areas)
    return {
        "clues": clues.to_dict("list"),
        "labels": labels.tolist(),
        "names": charts.CLUE_NAMES,
        "rule": row_of(tables["one_question"]),
    }


def survey_row(tables: Tables) -> dict[str, object]:
    summary, chosen = row_of(tables["summary"]), row_of(tables["trees"], is_chosen=True)
    return {
        "areas": summary["areas"],
        "question": summary["question"],
        "depth": chosen["depth"],
        "test_accuracy": chosen["test_accuracy"],
        "baseline_accuracy": row_of(tables["trees"], depth=experiment.BASELINE)["test_accuracy"],
    }


PROJECT = Project(
    slug="redditch",
    home=Place("E07000236", "Redditch"),
    gather=partial(gather_areas, recipe=COUNTS),
    analyse=analyse,
    figures=figures,
    faults=faults,
    teach=lessons.teach,
    learner_data=lessons.learner_data,
    charts=charts,
    page_data=page_data,
    survey_row=survey_row,
    needs_small_areas=True,
)
