"""The charts on the lessons' sheets and slides."""

import textwrap
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.spatial.distance import cdist

from analysis.kit.chart import Chart, bars
from analysis.kit.colours import GREY, INK, NAVY, ORANGE
from analysis.kit.graph_paper import GraphPaper, Line, Mark, Scale
from analysis.kit.result import Result
from analysis.kit.tables import records, row_of
from analysis.kit.wording import number
from analysis.projects.similar_places.lesson_cards import GRID_CLUES
from analysis.projects.similar_places.lesson_clusters import NOTEBOOK_MODEL

GRID_ALT = "A grid of factory jobs against children and older people."
SECOND_LABELS = {"making": "Factory jobs", "building": "Building jobs", "young_or_old": "Young or old"}
FEATURE_LABELS = {
    "density": "Population density",
    "dependency": "Dependency ratio",
    "change": "Population growth",
    "white": "Identified as White",
    "no_religion": "Reported no religion",
}
# Graph paper puts a letter above and to the right of its mark. These moves, in squares, take it to the other corners.
LETTER_MOVES = np.array([(0, 0), (0, -1.2), (-1.35, 0), (-1.35, -1.2)])
LETTER_MIDDLE, CLEAR_OF_A_LETTER = np.array([0.7, 0.6]), 1.5
PAST_THE_RING = 1.3  # The place's cross is ringed, so its letter moves further.


def card_grid(result: Result, show: str = "blank") -> Chart:
    """`show` is blank, first (one dot), learn (every dot), home (with the place and its twin) or answer."""
    cards = records(result.table("cards"))
    learning, home = [card for card in cards if card["deck"] == "learn"], cards[-1]
    shown, alt = {
        "blank": ([], "It is blank."),
        "first": (learning[:1], f"Lines lead across and up to the dot for {learning[0]['name']}."),
        "learn": (learning, "Each learning card has a lettered dot."),
        "home": ([*learning, home], f"A ringed cross for {home['name']} is joined to its nearest dot."),
        "answer": (cards, "Each test card’s cross is joined to its nearest dot."),
    }[show]
    paper, spots = _grid(result), {card["card"]: _spot(card) for card in cards}
    drawn: list[Mark | Line] = [
        Line(_spot(card), spots[card["twin"]], ORANGE) for card in shown if card not in learning
    ]
    if show == "first":
        (across, up), left, bottom = _spot(learning[0]), paper.across.low, row_of(result.table("card_grid"))["bottom"]
        drawn += [Line((left, bottom), (across, bottom), ORANGE), Line((across, bottom), (across, up), ORANGE)]
    drawn += [Mark(_spot(home), "ring", scale=0.8, colour=ORANGE)] * (home in shown)
    drawn += [Mark(_spot(card), "circle" if card in learning else "cross", scale=0.8) for card in shown]
    drawn += _letters(shown, spots, paper)
    table = pd.DataFrame(cards)[["card", *GRID_CLUES]]
    return Chart(f"{GRID_ALT} {alt}", table, replace(paper, drawn=drawn), 4.7, 3.4, kind="blank")


def _letters(cards: list[dict[str, Any]], spots: dict[str, tuple[float, float]], paper: GraphPaper) -> list[Mark]:
    """Each card's letter, at the first corner of its mark that is clear of other marks, letters and lines."""
    points = np.array([_spot(card) for card in cards], dtype=float)
    joins = [np.add(_spot(card), spots[card["twin"]]) / 2 for card in cards if card["deck"] == "test"]
    lowest = (paper.across.low, paper.up.low if paper.up else 0)
    taken, letters = [*joins], []
    for own, (card, point) in enumerate(zip(cards, points, strict=True)):
        moves = LETTER_MOVES * (PAST_THE_RING if card["card"] == list(spots)[-1] else 1)
        middles = point + moves + LETTER_MIDDLE
        others = np.array([*np.delete(points, own, axis=0), *taken]).reshape(-1, 2)
        room = cdist(middles, others).min(axis=1, initial=CLEAR_OF_A_LETTER) * (middles > lowest).all(axis=1)
        taken.append(middles[room.argmax()])
        across, up = point + moves[room.argmax()]
        letters.append(Mark((across, up), label=card["card"], scale=0))
    return letters


def k_means(result: Result, step: int) -> Chart:
    """Two centres start on the highest and the lowest card. Step 1 assigns the cards, and step 2 moves the centres."""
    table = result.table("cards")[GRID_CLUES]
    points = table.to_numpy(float)
    centres = points[[points[:, 1].argmin(), points[:, 1].argmax()]]
    nearest = cdist(points, centres).argmin(axis=1)
    if step == 2:
        centres = np.array([points[nearest == cluster].mean(axis=0) for cluster in range(len(centres))])
    drawn: list[Mark | Line] = []
    for (x, y), cluster in zip(points, nearest, strict=True):
        drawn += [Line((x, y), (centres[cluster, 0], centres[cluster, 1]), GREY)] * (step > 0)
        drawn.append(Mark((x, y), "square" if step and cluster else "circle", scale=0.7, colour=NAVY))
    drawn += [Mark((x, y), "triangle", scale=1.4, colour=ORANGE) for x, y in centres]
    stage = ("start on two of the points", "are each joined to their nearest points", "have moved to their means")[step]
    return Chart(f"{GRID_ALT} Two centres {stage}.", table, replace(_grid(result), drawn=drawn), 3.4, kind="both")


def _spot(card: dict[str, Any]) -> tuple[float, float]:
    return card["young_or_old"], card["making"]


def _grid(result: Result) -> GraphPaper:
    edge = row_of(result.table("card_grid"))
    across = Scale.numbered("Children and older people, out of 100", edge["left"], edge["right"])
    return GraphPaper(across, Scale.numbered("Factory jobs, out of 100", edge["bottom"], edge["top"]), is_square=True)


def gaps(result: Result, purpose: str, unit: str) -> Chart:
    """The gaps from an example's place to the one that is nearest before scaling. `unit` is raw or steps."""
    row = row_of(result.table("hand_places"), purpose=purpose, is_raw_nearest=True)
    second = SECOND_LABELS[row_of(result.table("hand_home"), purpose=purpose)["clue"]]
    is_raw = unit == "raw"
    sizes = [row["density_gap"], row["gap"]] if is_raw else [row["density_steps"], row["steps"]]
    table = pd.DataFrame({"feature": ["Density", second], "gap": sizes})
    return bars(table, "feature", "gap", "Gap" if is_raw else "Gap, in steps", [False, True], places=0 if is_raw else 1)


def nearest(result: Result, stage: str) -> Chart:
    table = result.table("script_runs").query("stage == @stage")
    unit = f"Distance from {row_of(result.table('script_home'))['name']}"
    return bars(table, "name", "distance", unit, table["is_new"])


def _features(result: Result) -> pd.DataFrame:
    table = result.table("notebook_features")
    return table.assign(variable=table["variable"].map(FEATURE_LABELS))


def spreads(result: Result) -> Chart:
    table = _features(result).sort_values("spread", ascending=False)
    return bars(table, "variable", "spread", "Standard deviation, before scaling")


def clipping(result: Result) -> Chart:
    density = row_of(result.table("notebook_features"), variable="density")
    table = pd.DataFrame({"stage": ["Before clipping", "After"], "density": [density["highest"], density["high"]]})
    return bars(table, "stage", "density", "The highest density, in residents per km²", [False, True], places=0)


def own_z_scores(result: Result) -> Chart:
    table = _features(result)[["variable", "z"]]

    def draw(figure: Figure) -> None:
        axes, reach = figure.subplots(), 1.9 * table["z"].abs().max()
        drawn = axes.barh([textwrap.fill(label, 13) for label in table["variable"]], table["z"], color=NAVY)
        axes.bar_label(drawn, [number(z, 2) for z in table["z"]], padding=4)
        axes.axvline(0, color=INK, lw=1)
        axes.set(xlabel="z-score", xlim=(-reach, reach))
        axes.locator_params(axis="x", nbins=6, prune="both")  # A number at the very end would be cut off.

    scores = "; ".join(f"{row['variable']}, {number(row['z'], 2)}" for row in records(table))
    return Chart(f"Bar chart of the z-scores of {result.place.name}: {scores}.", table, draw, 3)


def choosing_k(result: Result) -> Chart:
    table = pd.concat(map(result.table, ("few_clusters", "silhouettes")))
    table = table[table["model"] == NOTEBOOK_MODEL]
    across = Scale.numbered("Number of clusters, k", 0, table["k"].max() + 1, is_ruled=False)
    up = Scale("Silhouette", 0, 1, {fifth / 5: number(fifth / 5, 1) for fifth in range(6)})
    marks = [Mark((row["k"], row["silhouette"]), scale=0.8, colour=NAVY) for row in records(table)]
    scores = "; ".join(f"k = {row['k']}, {number(row['silhouette'], 2)}" for row in records(table))
    return Chart(f"Silhouette against k: {scores}.", table[["k", "silhouette"]], GraphPaper(across, up, marks))


def two_scores(result: Result, bars_shown: int) -> Chart:
    row = row_of(result.table("agreement"), model=NOTEBOOK_MODEL)
    scores = {"Yours, scaled": "silhouette", "Published": "ons_silhouette", "Yours, unscaled": "unscaled_silhouette"}
    table = pd.DataFrame({"whose": list(scores), "silhouette": [row[column] for column in scores.values()]})
    return bars(table.head(bars_shown), "whose", "silhouette", "Silhouette, with four clusters", places=2)
