"""Charts for the report and the slides."""

import math

import pandas as pd

from analysis.kit.chart import Chart, bars
from analysis.kit.colours import GREY, NAVY, ORANGE
from analysis.kit.graph_paper import Bar, GraphPaper, Line, Mark, Scale
from analysis.kit.result import Result
from analysis.kit.tables import records, row_of
from analysis.projects.own_question.columns import COLUMNS

ERROR = "Mean error (points)"
ON_CARDS = {"aged_65": "Older people", "detached": "Detached homes", "one_person": "One-person homes"}


def chosen_errors(result: Result) -> Chart:
    table = pd.DataFrame(
        {"prediction": f"{row['label']}: {name}", "error": row[score]}
        for row in records(result.tables["chosen"])
        for name, score in (("baseline", "test_baseline"), (row["model"], "test_error"))
    )
    return bars(table, "prediction", "error", f"{ERROR} on the sealed test", table.index.to_series() % 2 == 1)


def predictions(result: Result, step: str) -> Chart:
    """`step` is "baseline" or "errors"."""
    areas, column = result.tables["plotted"], "baseline" if step == "baseline" else "predicted"
    top = 10 * math.ceil(max(areas.to_numpy().max(), 1) / 10)
    points = list(zip(areas["real"], areas[column], strict=True))
    errors = [Line(point, (point[0], point[0]), ORANGE) for point in points if step == "errors"]
    marks = [Mark(point, scale=0.7, colour=NAVY) for point in points]
    across, up = (Scale.numbered(f"{words} % with no car", 0, top, 10) for words in ("Real", "Predicted"))
    alt = (
        f"Scatter graph of the {'baseline' if step == 'baseline' else 'tree'}’s prediction against the real figure, "
        f"for {len(areas)} areas. A perfect prediction would lie on the diagonal."
    )
    return Chart(alt, areas, GraphPaper(across, up, [Line((0, 0), (top, top), GREY), *errors, *marks]), kind="both")


def example_errors(result: Result) -> Chart:
    row = row_of(result.tables["examples"], is_chosen=True)
    errors = {"Baseline": row["test_baseline"], row["model"].capitalize(): row["test_error"]}
    drawn = [Bar((at, error), f"{error:.1f}", (GREY, NAVY)[at]) for at, error in enumerate(errors.values())]
    across = Scale("", -0.6, 1.6, dict(enumerate(errors)), is_ruled=False)
    up = Scale.numbered(ERROR, 0, 5 * math.ceil(1.15 * max(errors.values()) / 5), 5)
    alt = f"Bar chart. {ERROR}: " + "; ".join(f"{name}, {error:.1f}" for name, error in errors.items()) + "."
    table = pd.DataFrame({"prediction": list(errors), "score": list(errors.values())})
    return Chart(alt, table, GraphPaper(across, up, drawn))


def card_scores(result: Result) -> Chart:
    """A pair of bars for each thing that a group may guess."""
    questions = result.tables["card_questions"]
    table = questions.loc[questions["is_better"], ["target", "baseline_right", "test_right"]]
    drawn, names, said = [], {}, []
    for at, (target, baseline, rule) in enumerate(table.itertuples(index=False)):
        drawn += [
            Bar((3 * at, baseline), f"Baseline: {baseline}", GREY),
            Bar((3 * at + 1, rule), f"Rule: {rule}", NAVY),
        ]
        names[3 * at + 0.5] = ON_CARDS[target]
        said.append(f"{ON_CARDS[target]}: the baseline gets {baseline}, and the rule {rule}.")
    across = Scale("", -0.8, 3 * len(table) - 1.2, names, is_ruled=False)
    up = Scale("Test cards right", 0, 9.5, {count: str(count) for count in range(0, 9, 2)}, is_ruled=False)
    return Chart(f"Bar chart of test cards right. {' '.join(said)}", table, GraphPaper(across, up, drawn))


def labels_predicted(result: Result) -> Chart:
    places = result.tables["places"]
    table = pd.DataFrame(
        {"label": column.meaning, "districts": (places[f"{name}_verdict"] == "ahead").sum()}
        for name, column in COLUMNS.items()
        if column.can_be_label
    )
    return bars(table, "label", "districts", "Districts", places=0)
