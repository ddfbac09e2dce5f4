"""The learning-curve charts. Each function's name is what a page asks for."""

import pandas as pd
from matplotlib.figure import Figure

from analysis.kit.chart import Chart, bars, panels
from analysis.kit.colours import GREY, NAVY, ORANGE
from analysis.kit.graph_paper import Bar, GraphPaper, Mark, Scale
from analysis.kit.no_car import LABELS, one_clue
from analysis.kit.no_car_graph import line_across, scales_for
from analysis.kit.result import Result
from analysis.kit.tables import row_of
from analysis.kit.wording import number
from analysis.projects.bootle import lines, repeats

MODELS = {"linear": "Straight line", "forest": "Random forest"}
ACROSS, UP = LABELS["one_person"], LABELS["no_car"]


def curves(result: Result) -> Chart:
    curve = result.tables["curve"]
    baseline = curve[curve["model"] == "baseline"]
    sizes = baseline["size"].tolist()
    drawn = curve[curve["model"].isin(list(MODELS))]
    top = max(1.45 * baseline["test_mae"].max(), (drawn["test_mae"] + drawn["test_sd"]).max())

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
                "Training areas": (rows["train_mae"], -18),
            }
            for label, (errors, lift) in ends.items():
                axes.annotate(label, (sizes[-1], errors.iloc[-1]), (4, lift), textcoords="offset points", ha="right")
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


def error_bars(result: Result, show: str = "blank") -> Chart:
    runs, places = result.table("script_runs").head(2), [0, 1.05, 2.25, 3.3]
    heights = runs[["train_mae", "test_mae"]].to_numpy().ravel()
    labels = [f"{kind}\n{size} areas" for size in runs["size"] for kind in ("Training", "Test")]
    across = Scale("", -0.55, 3.85, dict(zip(places, labels, strict=True)), is_ruled=False)
    up = Scale.numbered("Mean error (points)", 0, 2 * int(heights.max() // 2 + 2), 2)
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
