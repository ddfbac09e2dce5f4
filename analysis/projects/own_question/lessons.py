"""The worked examples, the leak that pupils are led into, and the learners' data."""

import pandas as pd

from analysis.census.places import Place
from analysis.kit.project import MIDDLE, OLDEST, YOUNGEST, Claims, Tables
from analysis.kit.tables import row_of
from analysis.projects.own_question import cards, models
from analysis.projects.own_question.experiment import AND, split

# Each example has a label, its features and a model. The programs in reports/ make the same choices.
# The label is one that varies in every district, as kinds of home do not.
EXAMPLES = {
    "starter": ("no_car", "aged_65", "line"),
    "leak": ("no_car", "one_car and two_cars", "line"),
    "second_try": ("no_car", "flats", "line"),
    "solution": ("no_car", "flats and one_person", "tree"),
}
PLOTTED_AREAS = 25
# Rounding alone can leave the leak an error, but of less than this many points.
LEAK_ERROR = 1


def teach(frames: Tables, tables: Tables, place: Place) -> Tables:
    examples = pd.DataFrame(
        {"example": name} | row_of(tables["designs"], label=label, features=features, model=model)
        for name, (label, features, model) in EXAMPLES.items()
    )
    examples["is_chosen"] = examples.index == examples["practice_error"][~examples["is_leak"]].idxmin()
    parts = split(frames["areas"])
    shares = parts["training"][["no_car", "one_car", "two_cars"]]
    return cards.teach(frames["districts"], place) | {
        "examples": examples,
        "plotted": _plotted(parts),
        "leak_area": shares[(shares.sum(axis=1) == 100) & shares.all(axis=1)].head(1),
    }


def _plotted(parts: Tables) -> pd.DataFrame:
    """The worked example's predictions for the first few practice areas."""
    label, features, model = EXAMPLES["solution"]
    known, shown, names = parts["training"], parts["practice"].head(PLOTTED_AREAS), features.split(AND)
    predicted = models.MODELS[model](known[names].to_numpy(), known[label].to_numpy(), shown[names].to_numpy())
    return pd.DataFrame({"real": shown[label], "predicted": predicted, "baseline": known[label].median()})


def claims(tables: Tables) -> Claims:
    leak, questions = row_of(tables["examples"], example="leak"), tables["card_questions"]
    leaking = {
        "the leak has almost no error": leak["practice_error"] < LEAK_ERROR < leak["practice_baseline"],
        "an area's rounded car shares add up to 100": len(tables["leak_area"]) == 1,
    }
    is_tied = (questions["high_high"] == questions["high_low"]) | (questions["low_high"] == questions["low_low"])
    youngest = {
        "no tally is a tie": not is_tied.any(),
        "each question has one better clue": questions["is_better"].sum() == len(cards.NUMBERS),
    }
    return {YOUNGEST: youngest, MIDDLE: leaking, OLDEST: leaking}


def learner_data(frames: Tables, tables: Tables) -> dict[str, Tables]:
    files = split(frames["areas"]) | {"columns": tables["columns"]}
    return {MIDDLE: files, OLDEST: files}
