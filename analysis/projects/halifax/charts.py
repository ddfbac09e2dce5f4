"""The nearest-group charts. Each function's name is what a page asks for."""

from typing import Any

import pandas as pd
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from analysis.kit.chart import Chart, bars, is_narrow, wrapped
from analysis.kit.colours import GREY, GRID, INK, NAVY, ORANGE, PALE
from analysis.kit.graph_paper import GraphPaper, Line, Mark, Scale, Shape
from analysis.kit.result import Result
from analysis.kit.tables import records, row_of
from analysis.kit.wording import number, ordinal
from analysis.projects.halifax import experiment
from analysis.projects.halifax.sketch_map import sketch_map as sketch_map

GROUP_MARKERS = ("s", "^", "o")
GROUP_SHAPES: tuple[Shape, ...] = ("square", "triangle", "circle")
TESTS = ["Baseline", "Tested on its training data", "Tested fairly"]


def _band_label(band: str) -> str:
    return band.removeprefix("age_").replace("_plus", "+").replace("_", " to ")


def distances(result: Result) -> Chart:
    table = result.tables["distances"]
    table = table.assign(region=table["region"].mask(table["is_own"], table["region"] + " (its own)"))
    return bars(table, "region", "distance", "Distance to the centroid, × 1,000", table["is_own"], places=2)


def regions(result: Result) -> Chart:
    table = result.tables["regions"]
    labels = table["region"] + " (" + table["correct"].astype(str) + " of " + table["districts"].astype(str) + ")"
    return bars(table.assign(region=labels), "region", "accuracy", "Districts placed rightly (%)", places=0)


def confusion(result: Result) -> Chart:
    table = result.tables["confusion"]
    matrix = table.pivot(index="region", columns="predicted", values="districts")
    counts, real = matrix.to_numpy(), "Real region" if result.place.nation == "England" else "Real group"

    def draw(figure: Figure) -> None:
        axes, size = figure.subplots(), 10 if is_narrow(figure) else 12
        shades = LinearSegmentedColormap.from_list("navy", ["white", NAVY])
        axes.pcolormesh(counts, cmap=shades, edgecolors="#DDE3E9", linewidth=0.5)
        for row, cells in enumerate(counts):
            for column, count in enumerate(cells):
                colour = "white" if count > 0.55 * counts.max() else INK
                axes.text(column + 0.5, row + 0.53, str(count), ha="center", va="center", color=colour, size=size)
            axes.fill(
                [row, row + 1, row + 1, row], [row, row, row + 1, row + 1], fill=False, ec=ORANGE, lw=2.2, clip_on=False
            )
        middles = [position + 0.5 for position in range(len(matrix))]
        names = [wrapped(name, figure, 16, 14) for name in matrix.index]
        axes.set_xticks(middles, names, rotation=90, size=size, linespacing=1)
        axes.set_yticks(middles, names, size=size, linespacing=1)
        axes.set(xlabel="The model’s guess", ylabel=real, ylim=(len(matrix), 0))
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)

    rows = "; ".join(f"{name}, {counts[n, n]} of {counts[n].sum()}" for n, name in enumerate(matrix.index))
    return Chart(f"Confusion matrix of real answer against guess. Placed rightly: {rows}.", table, draw, 5.2, 4.6)


def profile(result: Result, rival: bool = True) -> Chart:
    """The place's bars, under its own centroid. A slide has no room to tell the nearest other centroid from that."""
    distance = result.tables["distances"]
    own, nearest = row_of(distance, is_own=True)["region"], distance["region"][~distance["is_own"]].iloc[0]
    lines = {own: (INK, "s-")} | ({nearest: (ORANGE, "^--")} if rival else {})
    table = result.tables["profile"][result.tables["profile"]["region"].isin(lines)]

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        rows = table[table["region"] == own]
        starts = [int(band.split("_")[1]) for band in rows["band"]]
        axes.bar(starts, rows["place_share"], 4, color=PALE, ec=NAVY, lw=0.6, label=result.place.name)
        for region, (colour, style) in lines.items():
            shares = table["centroid_share"][table["region"] == region]
            axes.plot(starts, shares, style, color=colour, ms=5, label=f"Centroid: {region}")
        axes.set(xlabel="Five-year band, by its youngest age", ylabel="Residents (%)", ylim=(0, None))
        figure.legend(loc="outside upper left", ncols=1 if rival or is_narrow(figure) else 2)

    widest = table.iloc[(table["place_share"] - table["centroid_share"]).abs().argmax()]
    alt = (
        f"Bar chart of the age bands of {result.place.name}, with a line for the centroid of {' and of '.join(lines)}. "
        f"The widest gap is at ages {_band_label(str(widest['band']))}."
    )
    return Chart(alt, table, draw, 4.2, kind="both")


def number_line(result: Result, show: str = "blank") -> Chart:
    """`show` is blank, middles, or the role of a card to place among the middles."""
    cards, middles = result.table("cards"), result.table("card_groups")["middle"]
    older = pd.concat([cards, result.table("card_extras")])["older"]
    low, high = older.min() - 1, older.max() + 1
    drawn: list[Mark | Line] = []
    alt = f"A number line from {low} to {high}."
    placed = records(cards[cards["role"] == show])
    # A card's cross needs a row of its own, above the middles.
    height, level = (1.5, 0.35) if placed else (1.05, 0.6)
    if show != "blank":
        drawn += [Mark((middle, level), shape, scale=1.15) for middle, shape in zip(middles, GROUP_SHAPES, strict=True)]
        alt += f" The middles are marked at {', '.join(map(str, middles))}."
    for card in placed:
        start, turn = (card["older"], 1), (card["middle"], 1)
        drawn += [Line(start, turn, ORANGE), Line(turn, (card["middle"], 0.6), ORANGE)]
        drawn.append(Mark(start, "cross", scale=1.3, colour=ORANGE))
        alt += f" {card['name']} is at {card['older']}, nearest to {card['middle']}."
    line = GraphPaper(Scale.numbered("Older people, out of 100", low, high), drawn=drawn)
    return Chart(alt, pd.DataFrame({"from": [low], "to": [high]}), line, height, kind="blank")


def young_adults_line(result: Result) -> Chart:
    """The end-of-unit test's model."""
    middles = result.table("test_middles")["middle"]
    values = [*middles, *result.table("test_places")["young_adults"]]
    low, high = min(values) - 1, max(values) + 1
    drawn = [Mark((middle, 0.6), shape, scale=1.15) for middle, shape in zip(middles, GROUP_SHAPES, strict=True)]
    line = GraphPaper(Scale.numbered("Young adults, out of 100", low, high), drawn=drawn)
    alt = f"A number line from {low} to {high}. The middles are marked at {', '.join(map(str, middles))}."
    return Chart(alt, pd.DataFrame({"from": [low], "to": [high]}), line, 1.05, kind="blank")


def crossing_out(result: Result) -> Chart:
    five = row_of(result.table("five_numbers"), purpose="example")

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for position, value in enumerate(five["in_order"].split(", ")):
            axes.text(position, 0, value, ha="center", va="center", size=18)
        axes.plot([0, 1, 3, 4], [0] * 4, "x", color=ORANGE, ms=22, mew=1.2)
        axes.plot(2, 0, "o", mfc="none", mec=NAVY, ms=28, mew=2)
        axes.set(xlim=(-1.5, 5.5), ylim=(-1, 1))
        axes.axis("off")

    alt = f"{five['in_order']}. The first two and the last two are crossed out, and {five['middle']} is ringed."
    return Chart(alt, pd.DataFrame([five]), draw, 0.55, kind="blank")


def groups(result: Result, step: str) -> Chart:
    """`step` is districts, centroids or place. The last is a close-up, or the cross would touch a centroid."""
    points, centroids = result.table("hand_points"), result.table("hand_centres")
    shapes, home = dict(zip(centroids["region"], GROUP_SHAPES, strict=True)), records(result.table("hand_districts"))[0]
    colours = dict(zip(shapes, (NAVY, GREY, INK) if step == "districts" else [GRID] * 3, strict=True))

    def at(row: dict[str, Any]) -> tuple[float, float]:
        return row["young_adults"], row["older"]

    def scale(label: str, clue: str) -> Scale:
        if step == "place":
            values = [*centroids[clue], home[clue]]
            return Scale.numbered(label, min(values) - 1, max(values) + 1)
        values = [*points[clue], home[clue]]
        return Scale.numbered(label, min(values) // 5 * 5, max(values) // 5 * 5 + 5, 5)

    drawn: list[Mark | Line] = [
        Mark(at(row), shapes[row["region"]], scale=0.6, colour=colours[row["region"]])
        for row in records(points)
        if step != "place"
    ]
    alt = f"A scatter graph of the ages of {len(points)} of the districts, with a shape for each group."
    if step == "centroids":
        alt += " Each group’s centroid lies among its districts."
    if step == "place":
        drawn += [Line(at(home), at(row), ORANGE) for row in records(centroids)]
        alt = f"A close-up of the scatter graph. It has a cross for {home['name']}, and the three centroids."
    if step != "districts":
        for row in records(centroids):
            # The cross would hide a centroid of its own size.
            size = 1.3 if step == "centroids" else 2.2 if at(row) == at(home) else 1
            drawn.append(Mark(at(row), shapes[row["region"]], scale=size, colour=NAVY))
    if step == "place":
        drawn.append(Mark(at(home), "cross", colour=ORANGE))
    scales = scale("Aged 20 to 39 (%)", "young_adults"), scale("Aged 65 or over (%)", "older")
    return Chart(alt, points, GraphPaper(*scales, drawn, is_square=True), 3.75, kind="both")


def leaving_out(result: Result, step: str) -> Chart:
    """`step` is included or left-out."""
    five = row_of(result.table("left_out"), purpose="example")
    values = list(map(int, five["numbers"].split(", ")))
    centroid, tested = five["older_mean" if step == "included" else "mean_without"], five["older"]
    drawn: list[Mark | Line] = [Mark((value, 0.4), colour=NAVY) for value in values[1:]]
    drawn += [Mark((tested, 0.4), colour=NAVY if step == "included" else GRID), Mark((tested, 0.4), "ring")]
    drawn += [Line((tested, 0.9), (centroid, 0.9), ORANGE), Mark((centroid, 0.9), "triangle", scale=1.3, colour=ORANGE)]
    line = GraphPaper(Scale.numbered("Aged 65 or over (%)", values[0] - 1, values[-1] + 1), drawn=drawn)
    alt = f"A number line with dots at {five['numbers']}. The first is ringed. The centroid is {number(centroid, 2)}."
    return Chart(alt, pd.DataFrame([five]), line, 1.5, kind="both")


def surprise(result: Result) -> Chart:
    row = row_of(result.table("surprise"))
    names = [f"{row['region']}, with it", row["guess"], f"{row['region']}, without it"]
    table = pd.DataFrame(
        {"centroid": names, "distance": [row["distance_with"], row["distance"], row["distance_without"]]}
    )
    return bars(table, "centroid", "distance", f"Distance from {row['name']}", [False, True, False], places=2)


def scores(result: Result, tests: int) -> Chart:
    """The first few ways of testing, in the order in which the lessons meet them."""
    table = result.table("methods").head(tests).assign(method=TESTS[:tests])
    return bars(table, "method", "correct", f"Districts right, out of {table['districts'][0]}", places=0)


def task_scores(result: Result) -> Chart:
    table = result.table("script_runs").query("task > 0")
    table = table.assign(task="After task " + table["task"].astype(str))
    return bars(table, "task", "correct", "Districts guessed rightly", places=0)


def leads(result: Result) -> Chart:
    whole, elsewhere, *_ = records(result.table("leads"))
    rows = [
        (f"{method}, {where}", row[column])
        for where, row in (("all districts", whole), (f"outside {elsewhere['without']}", elsewhere))
        for method, column in (("Model", "correct"), ("Baseline", "rival_correct"))
    ]
    table = pd.DataFrame(rows, columns=["method", "correct"])
    return bars(table, "method", "correct", "Districts guessed rightly", [False, True] * 2, places=0)


def triangle(result: Result) -> Chart:
    """The right-angled triangle of the worked example, from the place to one centroid."""
    centroids, home = result.tables["hand_centres"], result.tables["hand_districts"].iloc[0]
    worked = row_of(result.tables["hand_distances"], name=home["name"], is_worked=True)
    far = row_of(centroids, region=worked["region"])
    (x, y), (far_x, far_y) = ((point["young_adults"], point["older"]) for point in (home, far))
    right, up = (1 if far_x > x else -1), (1 if far_y > y else -1)

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.plot([x, far_x, far_x], [y, y, far_y], "--", color=GREY, lw=1.5)
        axes.plot([x, far_x], [y, far_y], color=ORANGE, lw=3)
        corner = max(worked["across"], worked["up"]) / 16
        axes.plot([far_x - corner * right] * 2 + [far_x], [y] + [y + corner * up] * 2, color=GREY, lw=1)
        side: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "va": "center", "weight": "bold"}
        axes.annotate(str(worked["across"]), ((x + far_x) / 2, y), (0, -10 * up), **side)
        axes.annotate(str(worked["up"]), (far_x, (y + far_y) / 2), (11 * right, 0), **side)
        middle = (x + far_x) / 2, (y + far_y) / 2
        axes.annotate(number(worked["distance"], 1), middle, (-16 * right, 10 * up), **side)
        axes.plot(x, y, "X", color=INK, mec="white", ms=12, label=wrapped(home["name"], figure, 26, 18))
        marker = GROUP_MARKERS[centroids["region"].tolist().index(worked["region"])]
        axes.plot(far_x, far_y, marker, color=NAVY, ms=12, label=wrapped(f"Centroid: {far['region']}", figure, 26, 18))
        axes.set(xlabel="Aged 20 to 39 (%)", ylabel="65 or over (%)", aspect="equal")
        room = 2.4 * corner
        axes.set(xlim=(min(x, far_x) - room, max(x, far_x) + room), ylim=(min(y, far_y) - room, max(y, far_y) + room))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5]))
        if is_narrow(figure):
            figure.legend(loc="outside lower center", ncols=2, columnspacing=0.6, handletextpad=0.1)
        else:
            figure.legend(loc="outside right center")

    alt = (
        f"A graph on which a right-angled triangle joins {home['name']} to the centroid of {worked['region']}. "
        f"Its short sides are {worked['across']} and {worked['up']}."
    )
    return Chart(alt, centroids, draw, 2.6, 4.4, kind="both")


def own_region_ranks(result: Result) -> Chart:
    ranks = result.tables["places"]["own_region_rank"].value_counts().sort_index()
    table = pd.DataFrame({"rank": [f"{ordinal(rank)} nearest" for rank in ranks.index], "districts": ranks.to_numpy()})
    return bars(table, "rank", "districts", "Districts", ranks.index.to_series() == 1, places=0)


def page_data(result: Result) -> object:
    if result.frames is None:
        return None
    own = result.frames["districts"]
    others = result.frames.get("also_districts", own).drop(own.index, errors="ignore")
    districts = pd.concat([own, others]).sort_values("name")
    bands = districts.filter(regex="^age_")
    return {
        "outsideExperiment": others.index.tolist(),
        "bands": list(bands.columns),
        "scale": experiment.DISTANCE_SCALE,
        "districts": [
            {"code": code, "name": districts["name"][code], "region": districts["region"][code], "counts": counts}
            for code, counts in zip(bands.index, bands.to_numpy().tolist(), strict=True)
        ],
    }
