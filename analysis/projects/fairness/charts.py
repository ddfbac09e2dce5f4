"""The fairness charts. Each function's name is what a page asks for."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from analysis.kit.chart import Chart, bars, wrapped
from analysis.kit.colours import GREY, NAVY, ORANGE
from analysis.kit.graph_paper import Bar, GraphPaper, Line, Mark, Scale, Shape
from analysis.kit.no_car import LABELS
from analysis.kit.no_car_graph import gap_lines, joined, line_across, scales_for
from analysis.kit.result import Result
from analysis.kit.tables import records, row_of
from analysis.kit.wording import number
from analysis.projects.fairness.experiment import LINES as TRAINED
from analysis.projects.fairness.experiment import SHARES, districts, mix, trials_of

LINES = {"home": "Learnt at home", "away": "Learnt away", "mixed": "Half of each"}
STYLES = {"home": ("At home", NAVY, "o-", None), "away": ("Away", ORANGE, "s--", "//")}
SHAPES: dict[str, Shape] = {"here": "circle", "there": "triangle"}
ERROR = "Mean error (points)"


def errors(result: Result) -> Chart:
    scores = result.tables["scores"].set_index("line").loc[list(LINES)]

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for offset, (district, (label, colour, _, hatch)) in zip((-0.2, 0.2), STYLES.items(), strict=True):
            means, spreads = scores[f"{district}_mae"], scores[f"{district}_sd"]
            drawn = axes.bar(np.arange(len(LINES)) + offset, means, 0.38, yerr=spreads, capsize=3, color=colour)
            for bar in drawn:
                bar.set(hatch=hatch, edgecolor="white", linewidth=0)
            drawn.set_label(f"Tested {label.lower()}")
            axes.bar_label(drawn, [number(mean, 1) for mean in means], padding=3)
        axes.set_xticks(range(len(LINES)), [wrapped(name, figure, narrow=9) for name in LINES.values()])
        axes.set(ylabel=ERROR, ylim=(0, 1.1 * axes.get_ylim()[1]))
        figure.legend(loc="outside upper center", ncols=2)

    values = "; ".join(
        f"{LINES[str(line)]}, {number(row['home_mae'], 1)} at home and {number(row['away_mae'], 1)} away"
        for line, row in scores.iterrows()
    )
    return Chart(f"Bar chart of mean error. {values}.", scores.reset_index(), draw)


def mixes(result: Result) -> Chart:
    table = result.tables["mixes"]
    shares = table["away_share"]

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for district, (label, colour, style, _) in STYLES.items():
            mean, spread = table[f"{district}_mae"], table[f"{district}_sd"]
            axes.fill_between(shares, mean - spread, mean + spread, color=colour, alpha=0.16, lw=0)
            axes.plot(shares, mean, style, color=colour, ms=5)
            axes.annotate(label, (100, mean.iloc[-1]), (8, 0), textcoords="offset points", va="center")
        axes.set(xlabel="Training areas from away (%)", ylabel=ERROR, xticks=shares, ylim=(0, None))

    ends = [
        f"{label}, it goes from {number(means.iloc[0], 1)} to {number(means.iloc[-1], 1)}."
        for district, (label, *_) in STYLES.items()
        for means in [table[f"{district}_mae"]]
    ]
    alt = f"Line chart of mean error as the training areas from away rise from none to all. {' '.join(ends)}"
    return Chart(alt, table, draw, 2.9, 3.4)


def card_gaps(result: Result, rule: str) -> Chart:
    guesses = result.table("card_guesses").query("rule == @rule")
    across = Scale("Test card", -0.6, len(guesses) - 0.4, dict(enumerate(guesses["card"])), is_ruled=False)
    drawn: list[Mark | Line] = []
    for at, card in enumerate(records(guesses)):
        real, guess = (at, card["no_car"]), (at, card["guess"])
        drawn += [Line(real, guess, ORANGE), Mark(real, SHAPES[card["place"]]), Mark(guess, "cross", colour=ORANGE)]
    paper = GraphPaper(across, Scale.numbered("Homes with no car, out of 100", 0, 100, 20), drawn)
    values = "; ".join(f"{card['card']}, guess {card['guess']} and real {card['no_car']}" for card in records(guesses))
    return Chart(f"Each test card’s guess, joined to its real answer: {values}.", guesses, paper, kind="both")


def hand_graph(result: Result, show: str = "blank") -> Chart:
    """`show` is blank or answer on paper. Slides build up through line, gaps_here and gaps."""
    areas, line = result.table("hand_areas").query("use == 'test'"), row_of(result.table("hand_lines"), line="here")
    across, up = scales_for(areas)
    places = {"line": [], "blank": ["here"], "gaps_here": ["here"]}.get(show, list(SHAPES))
    shown = areas[areas["place"].isin(places)]
    gaps = gap_lines(shown) if show.startswith("gaps") else []
    paper = GraphPaper(across, up, [line_across(line, across), *gaps, *_marks(shown)])
    seen = {
        "here": f" Four areas from {result.place.name} are dots, on both sides of it.",
        "there": " Four areas from the other district are triangles, all on one side.",
    }
    alt = f"A grid with the line prediction = {line['formula']}.{''.join(seen[place] for place in places)}"
    return Chart(alt, shown[list(LABELS)], paper, {"blank": 3.1, "answer": 2.9}.get(show, 3.75), kind="blank")


def swapped_line(result: Result, line: str) -> Chart:
    areas, run = result.table("hand_areas").query("use == 'test'"), row_of(result.table("script_runs"), line=line)
    across, up = scales_for(areas)
    gaps = gap_lines(areas.assign(guess=run["slope"] * areas["one_person"] + run["intercept"]))
    alt = f"Four areas from each place, and the line trained on {run['there_areas']} areas from the other district."
    paper = GraphPaper(across, up, [line_across(run, across), *gaps, *_marks(areas)])
    return Chart(alt, areas[list(LABELS)], paper, 3.75, kind="both")


def _marks(areas: pd.DataFrame) -> list[Mark]:
    return [Mark((area["one_person"], area["no_car"]), SHAPES[area["place"]]) for area in records(areas)]


def group_errors(result: Result, line: str, groups: int = 2) -> Chart:
    """One line's error at home and away, and as a third bar their overall score."""
    table = result.table("mixes")
    row = row_of(table, away_share=TRAINED[line])
    every = {"Home": (row["home_mae"], NAVY), "Away": (row["away_mae"], ORANGE), "Overall": (row["overall_mae"], GREY)}
    shown = dict(list(every.items())[:groups])
    across = Scale("Test areas", -0.6, groups - 0.4, dict(enumerate(shown)), is_ruled=False)
    drawn = [Bar((at, error), number(error, 1), colour) for at, (error, colour) in enumerate(shown.values())]
    values = "; ".join(f"{name}, {number(error, 1)}" for name, (error, _) in shown.items())
    up = _error_scale(table)
    up = Scale.numbered(ERROR, 0, int(up.high), int(up.high))  # A gridline in between could cross a bar's figure.
    return Chart(f"Bar chart of mean error. {values}.", table, GraphPaper(across, up, drawn))


def mix_steps(result: Result, groups: int) -> Chart:
    """The error at home as the mix changes, and then the error away too."""
    table, drawn = result.table("mixes"), []
    for district, shape in list(zip(STYLES, SHAPES.values(), strict=True))[:groups]:
        drawn += joined(table[["away_share", f"{district}_mae"]], shape, STYLES[district][1])
    paper = GraphPaper(Scale.numbered("Training areas from away (%)", 0, 100, 25), _error_scale(table), drawn)
    alt = "As more training areas come from away, dots show the error at home."
    return Chart(alt + " Triangles show the error away." * (groups > 1), table, paper)


def _error_scale(mixes: pd.DataFrame) -> Scale:
    return Scale.numbered(ERROR, 0, 10 * int(mixes[["home_mae", "away_mae"]].to_numpy().max() / 9 + 1), 10)


def typical_errors(result: Result) -> Chart:
    places = result.tables["places"][result.tables["places"]["was_run"]]
    labels = {
        "home_on_home_mae": "Learnt at home, tested at home",
        "home_on_away_mae": "Learnt at home, tested away",
        "mixed_on_home_mae": "Half of each, tested at home",
        "mixed_on_away_mae": "Half of each, tested away",
    }
    table = pd.DataFrame({"test": labels.values(), "median_error": places[list(labels)].median().to_numpy()})
    return bars(
        table, "test", "median_error", "Median over the districts of the mean error (points)", [False, True] * 2
    )


def page_data(result: Result) -> object:
    if result.frames is None:
        return None
    summary = row_of(result.tables["summary"])
    trials = trials_of(districts(result.frames, summary["away_code"]))
    # It is read beside the headline figures, so it is the shuffle whose errors are fewest points from their means.
    errors = result.tables["repeats"].pivot(index="repeat", columns="line", values=["home_mae", "away_mae"])
    trial = trials[((errors - errors.mean()) ** 2).sum(axis="columns").to_numpy().argmin()]
    means = result.tables["mixes"].set_index("away_share")
    truth = {"home": trial.home.test[:, -1], "away": trial.away.test[:, -1]}

    def guesses(share: int) -> dict[str, list[float]]:
        gaps = trial.gaps(*mix(summary["size"], share))
        return {district: (truth[district] + gaps[district]).round(3).tolist() for district in truth}

    return {
        "names": {"home": result.place.name, "away": summary["away_name"]},
        "truth": {district: values.round(3).tolist() for district, values in truth.items()},
        "mixes": [
            {"share": share, "guesses": guesses(share), "means": {each: means[f"{each}_mae"][share] for each in truth}}
            for share in SHARES
        ],
    }
