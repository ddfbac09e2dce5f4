"""The learning-curve charts. Each function's name is what a page asks for."""

import pandas as pd
from matplotlib.figure import Figure

from analysis.kit.chart import Chart, bars, is_narrow, panels
from analysis.kit.colours import GREY, GRID, NAVY, ORANGE
from analysis.kit.graph_paper import Bar, GraphPaper, Line, Mark, Scale, Shape
from analysis.kit.no_car import LABELS, one_clue
from analysis.kit.no_car_graph import gap_lines, joined, line_across, scales_for
from analysis.kit.result import Result
from analysis.kit.tables import records, row_of
from analysis.kit.wording import number
from analysis.projects.bootle import lines, repeats

MODELS = {"linear": "Straight line", "forest": "Random forest"}
CURVES: dict[str, tuple[str, Shape, str]] = {
    "test_mae": ("The test error", "circle", NAVY),
    "train_mae": ("The training error", "square", ORANGE),
}
ACROSS, UP = LABELS["one_person"], LABELS["no_car"]


def curves(result: Result) -> Chart:
    curve = result.tables["curve"]
    baseline = curve[curve["model"] == "baseline"]
    sizes = baseline["size"].tolist()
    drawn = curve[curve["model"].isin(list(MODELS))]
    # One wild shuffle must not squash every curve into the foot of the chart.
    top = (drawn["test_mae"] + drawn["test_sd"]).clip(*(baseline["test_mae"].max() * each for each in (1.45, 2))).max()

    def draw(figure: Figure) -> None:
        for axes, (model, title) in zip(panels(figure, 2), MODELS.items(), strict=True):
            rows = curve[curve["model"] == model]
            for error, colour, style in (("test", NAVY, "o-"), ("train", ORANGE, "s--")):
                mean, spread = rows[f"{error}_mae"], rows[f"{error}_sd"]
                axes.fill_between(sizes, mean - spread, mean + spread, color=colour, alpha=0.16, lw=0)
                axes.plot(sizes, mean, style, color=colour, ms=5)
            axes.plot(sizes, baseline["test_mae"], ":", color=GREY, lw=2)
            ends = {
                "Baseline": (baseline["test_mae"], 6),
                "Test areas": (rows["test_mae"], 9),
                "Training areas": (rows["train_mae"], -18 if model == "linear" else 7),
            }
            for label, (errors, lift) in ends.items():
                axes.annotate(label, (sizes[-1], errors.iloc[-1]), (4, lift), textcoords="offset points", ha="right")
            if (first := rows["test_mae"].iloc[0]) > top:
                axes.text(sizes[1], top, f"{number(first, 1)} at {sizes[0]} areas", va="top")
            axes.set(title=title, xscale="log", xlabel="Training areas (log scale)", ylabel="Mean error (points)")
            axes.set_xticks(sizes, map(str, sizes))
            axes.minorticks_off()
            axes.set_ylim(0, top)
            axes.label_outer()

    described = " ".join(
        f"{title}: test error from {number(rows['test_mae'].iloc[0], 1)} to {number(rows['test_mae'].iloc[-1], 1)}, "
        f"and training error from {number(rows['train_mae'].iloc[0], 1)} to {number(rows['train_mae'].iloc[-1], 1)}."
        for model, title in MODELS.items()
        for rows in [curve[curve["model"] == model]]
    )
    return Chart(
        f"Two learning curves, from {sizes[0]} to {sizes[-1]} training areas. {described}", curve, draw, 3.5, 6
    )


def luck(result: Result) -> Chart:
    runs = result.tables["repeats"][result.tables["repeats"]["model"] == "linear"]
    errors = runs.pivot(index="size", columns="repeat", values="test_mae")

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.plot(errors.index, errors, color=GREY, alpha=0.45, lw=0.8)
        axes.plot(errors.index, errors.mean(axis="columns"), "o-", color=ORANGE, lw=3, label="Average of the repeats")
        axes.plot([], [], color=GREY, lw=0.8, label="One repeat")
        axes.set(
            xscale="log", xlabel="Training areas (log scale)", ylabel="The line’s test error (points)", ylim=(0, None)
        )
        axes.set_xticks(errors.index, map(str, errors.index))
        axes.minorticks_off()
        axes.legend()

    ranges = "; ".join(
        f"{size} areas, {number(row.min(), 1)} to {number(row.max(), 1)}" for size, row in errors.iterrows()
    )
    return Chart(f"Line chart with one line for each repeat. Range of test errors: {ranges}.", runs, draw)


def scatter(result: Result) -> Chart:
    points = one_clue((result.frames or {})["areas"]).round(1)

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.plot(points["one_person"], points["no_car"], "o", color=NAVY, alpha=0.45, ms=3.5, mew=0)
        axes.set(xlabel=ACROSS, ylabel=UP, xlim=(0, None), ylim=(0, None))

    correlation = number(points["one_person"].corr(points["no_car"]), 2)
    return Chart(
        f"Scatter graph of {len(points)} areas. {UP} against {ACROSS}; correlation {correlation}.",
        points,
        draw,
        kind="shares",
    )


def hand_grid(result: Result, show: str = "blank") -> Chart:
    points = result.table("hand_areas").query("use == 'learn'")[list(LABELS)]
    across, up = scales_for(points)
    if show != "answer":
        return Chart(f"A blank grid: {UP} against {ACROSS}.", points, GraphPaper(across, up), 3.9, kind="blank")
    crosses = [Mark(point, "cross") for point in points.itertuples(index=False)]
    paper = GraphPaper(across, up, [line_across(row_of(result.table("hand_line")), across), *crosses])
    return Chart("The six training areas with their line of best fit.", points, paper, 3, kind="blank")


def fitting(result: Result, step: str) -> Chart:
    """A scatter graph built up on slides: points, line, prediction, errors and baseline."""
    areas, line = result.table("hand_areas"), row_of(result.table("hand_line"))
    training, tests = (areas[areas["use"] == use] for use in ("learn", "test"))
    across, up = scales_for(pd.concat([training, tests]))
    fitted, flat = line_across(line, across), line_across({"slope": 0, "intercept": line["baseline"]}, across)
    first = tests.head(1)
    clue, guess = first["one_person"].item(), first["guess"].item()
    reading = [Line((clue, 0), (clue, guess), ORANGE), Line((0, guess), (clue, guess), ORANGE)]
    steps: dict[str, tuple[str, pd.DataFrame, list[Line]]] = {
        "points": ("Six training areas, which rise from left to right.", training, []),
        "line": ("The six training areas, and a straight line near them.", training, [fitted]),
        "prediction": (f"A path up from {clue} to the line, and across to {guess:g}.", first[:0], [fitted, *reading]),
        "errors": ("Four test areas, each joined to the line by its error.", tests, [fitted, *gap_lines(tests)]),
        "baseline": (
            "The four test areas, each joined to a flat line by its error.",
            tests,
            [flat, *gap_lines(tests.assign(guess=line["baseline"]))],
        ),
    }
    alt, shown, strokes = steps[step]
    shape: Shape = "cross" if shown is training else "circle"
    marks = [Mark((area["one_person"], area["no_car"]), shape) for area in records(shown)]
    paper = GraphPaper(across, up, [*strokes, *marks])
    return Chart(f"Scatter graph. {alt}", shown[list(LABELS)], paper, 3.75, kind="both")


def script_curve(result: Result) -> Chart:
    runs = result.table("script_runs").sort_values("size")
    return _curve_paper(runs, ["test_mae"], runs["test_mae"].max())


def curve_steps(result: Result, model: str, errors: int = 2) -> Chart:
    """The notebook's curve for one model: its test error, and then its training error too."""
    curve = result.table("notebook_curve")
    highest = curve[curve["model"].isin(list(MODELS))]["test_mae"].max()
    return _curve_paper(curve[curve["model"] == model], list(CURVES)[:errors], highest)


def _curve_paper(rows: pd.DataFrame, errors: list[str], highest: float) -> Chart:
    """The sizes are evenly spaced, as they nearly would be on a log scale."""
    ticks: dict[float, str] = dict(enumerate(map(str, rows["size"])))
    across = Scale("Training areas (not to scale)", -0.4, len(rows) - 0.6, ticks)
    points = rows.assign(step=list(ticks))
    drawn = [each for error in errors for each in joined(points[["step", error]], *CURVES[error][1:])]
    ends = [
        f"{CURVES[error][0]} goes from {number(rows[error].iloc[0], 1)} to {number(rows[error].iloc[-1], 1)}."
        for error in errors
    ]
    return Chart(f"A learning curve. {' '.join(ends)}", rows, GraphPaper(across, _error_scale(highest), drawn), 3.75)


def shuffles(result: Result, size: int) -> Chart:
    """The line's test error in every repeat, from one number of training areas."""
    runs = result.table("repeats").query("model == 'linear'")
    shown = runs[runs["size"] == size]
    marks = [Mark((run["repeat"], run["test_mae"]), colour=NAVY, scale=0.7) for run in records(shown)]
    across = Scale("Shuffle", -1, len(shown), {at: str(at) for at in range(0, len(shown), 5)}, is_ruled=False)
    paper = GraphPaper(across, _error_scale(runs["test_mae"].max()), marks)
    low, high = (number(error, 1) for error in (shown["test_mae"].min(), shown["test_mae"].max()))
    return Chart(f"The test error from {size} areas runs from {low} to {high} over the shuffles.", shown, paper, 3.75)


def _error_scale(highest: float) -> Scale:
    step = next((step for step in (2, 5, 10, 20, 50) if highest < 8 * step), 100)
    return Scale.numbered("Mean error (points)", 0, step * int(highest // step + 1), step)


def card_row(result: Result, hand: str) -> Chart:
    """A hand in order, on which pupils can lay a pencil without cutting any cards."""
    cards = result.table("card_rows").query("hand == @hand")
    answers = ["YES" if is_yes else "NO" for is_yes in cards["is_yes"]]

    def draw(figure: Figure) -> None:
        across = min(len(cards), 8) if is_narrow(figure) else len(cards)
        rows = -(-len(cards) // across)
        axes = figure.subplots()
        axes.set(xlim=(0, across), ylim=(rows, 0), frame_on=False, xticks=[], yticks=[])
        for at, (clue, answer) in enumerate(zip(cards["one_person"], answers, strict=True)):
            row, column = divmod(at, across)
            shade = GRID if answer == "YES" else "white"
            axes.bar(column + 0.5, 0.9, 0.9, row + 0.05, color=shade, edgecolor=GREY)
            axes.text(column + 0.5, row + 0.42, clue, size=16, weight="bold", ha="center")
            axes.text(column + 0.5, row + 0.8, answer, size=13, ha="center")

    alt = "; ".join(f"{clue} {answer}" for clue, answer in zip(cards["one_person"], answers, strict=True))
    return Chart(f"Cards in order: {alt}.", cards, draw, 0.9, 0.9 * -(-len(cards) // 8), kind="blank")


def error_bars(result: Result, show: str = "blank") -> Chart:
    runs, places = result.table("script_runs").head(2), [0, 1.05, 2.25, 3.3]
    heights = runs[["train_mae", "test_mae"]].to_numpy().ravel()
    labels = [f"{kind}\nfrom {size}" for size in runs["size"] for kind in ("Training", "Test")]
    across = Scale("", -0.55, 3.85, dict(zip(places, labels, strict=True)), is_ruled=False)
    top = 2 * int(heights.max() // 2 + 2)
    # Pupils need gridlines to draw by, but they would cross the answer's figures.
    up = Scale.numbered("Mean error (points)", 0, top, top if show == "answer" else 2)
    if show != "answer":
        return Chart("Blank axes for four bars of mean error.", runs, GraphPaper(across, up), 3.1, kind="blank")
    tops = zip(places, heights, [ORANGE, NAVY] * 2, strict=True)
    paper = GraphPaper(across, up, [Bar((place, height), f"{height:.1f}", colour) for place, height, colour in tops])
    return Chart("Bars of training and test error at both sizes.", runs, paper, 3.1, kind="blank")


def plateaus(result: Result) -> Chart:
    places = result.tables["places"][result.tables["places"]["was_run"]]
    levelled = places["line_plateau"][places["line_levelled_off"].astype(bool)].astype(int).value_counts().sort_index()
    labels = [*(f"By {size} areas" for size in levelled.index), "Not before the areas ran out"]
    table = pd.DataFrame({"levels_off": labels, "districts": [*levelled, len(places) - levelled.sum()]})
    return bars(table, "levels_off", "districts", "Districts", [False] * len(levelled) + [True], places=0)


def page_data(result: Result) -> object:
    if result.frames is None:
        return None
    points = lines.script_points(result.frames["areas"])
    typical = result.tables["script_runs"]["repeat"].iloc[0]
    shuffles = [repeats.shuffled(len(points), repeat) for repeat in dict.fromkeys([typical, *range(repeats.REPEATS)])]
    return {
        "points": points.to_numpy().tolist(),
        "draws": [{"test": test.tolist(), "pool": pool.tolist()} for test, pool in shuffles],
        "sizes": [3, lines.TINY, *repeats.sizes_that_fit(len(points))],
    }
