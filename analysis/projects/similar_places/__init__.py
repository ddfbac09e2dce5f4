"""Similar places: ONS's clustering and statistical nearest neighbours, reproduced and explained."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from analysis.cache import remembered
from analysis.errors import ClassroomError
from analysis.places import Place
from analysis.project import Inputs, Project, Tables
from analysis.projects.similar_places import charts, experiment, lessons, workbook
from analysis.projects.similar_places.geography import Geography
from analysis.projects.tables import row_of
from analysis.sources.library import Library

COMPARED = ("ari", "silhouette", "unscaled_silhouette", "same_cluster")


def gather(library: Library, place: Place) -> Inputs:
    (sheets, counties, changes), sources = zip(
        *map(library.reference, ("workbook", "counties", "changes")), strict=True
    )
    geography = Geography.of(counties["counties"], changes["changes"])
    frames = workbook.read(sheets) | {"counties": pd.Series(geography.counties).sort_index().to_frame("county")}
    return Inputs(frames, list(sources))


def analyse(frames: Tables, place: Place) -> Tables:
    tables = remembered(experiment.run, frames)
    if place.code not in frames["names"].index:
        raise ClassroomError(f"ONS's workbook has no row for {place.code} ({place.name}).")
    own = tables["neighbours"][tables["neighbours"]["code"] == place.code]
    return tables | {"own_neighbours": own.assign(name=own["neighbour"].map(frames["names"]["name"]))}


def figures(tables: Tables) -> dict[str, float]:
    found = {}
    for row in tables["agreement"].to_dict("records"):
        model = row["model"]
        found[f"{model}_clustered"] = row_of(tables["scores"], model=model)["clustered"]
        found[f"{model}_top20_overlap"] = row["top20_overlap"]
        found |= {f"{model}_{score}_k{row['k']}": row[score] for score in COMPARED}
    return found


def faults(tables: Tables) -> Iterator[str]:
    lists = tables["neighbours"]
    if (lists["code"] == lists["neighbour"]).any() or lists.duplicated(["model", "code", "neighbour"]).any():
        yield "an area is its own neighbour, or is listed twice"
    if (lists.groupby(["model", "code"])["distance"].diff() < 0).any():
        yield "a list is not in order of distance"
    if tables["clusters"].groupby("model", sort=False).size().tolist() != tables["scores"]["clustered"].tolist():
        yield "the clusters do not hold every clustered area once"


def page_data(frames: Tables | None, tables: Tables) -> object:
    """The look-up needs results only. Areas and variables are given by position, to keep the file small."""
    areas, lists = tables["areas"].set_index("code"), tables["neighbours"]
    variables = pd.Index(tables["variables"]["variable"])
    packed = lists[["distance", "is_beyond_threshold", "stays", "is_higher_1", "is_higher_2"]].astype(float)
    packed.insert(0, "neighbour", areas.index.get_indexer(pd.Index(lists["neighbour"])))
    for reason in ("alike_1", "alike_2", "unlike_1", "unlike_2"):
        packed[reason] = variables.get_indexer(pd.Index(lists[reason]))
    models: dict[Any, dict[Any, Any]] = {
        score["model"]: score | {"lists": {}} for score in tables["scores"].to_dict("records")
    }
    for (model, code), own in packed.groupby([lists["model"], lists["code"]]):
        models[model]["lists"][code] = [
            [round(cell, 3) if cell % 1 else int(cell) for cell in row] for row in own.to_numpy().tolist()
        ]
    return {
        "areas": areas.reset_index().to_dict("records"),
        "variables": tables["variables"]["label"].tolist(),
        "columns": list(packed.columns),
        "models": models,
    }


def survey_row(tables: Tables) -> dict[str, object]:
    nearest = tables["own_neighbours"][tables["own_neighbours"]["model"] == "global"].head(3)
    return {f"neighbour_{row['rank']}": row["name"] for row in nearest.to_dict("records")}


PROJECT = Project(
    slug="similar-places",
    home=Place("W06000022", "Newport"),
    gather=gather,
    analyse=analyse,
    figures=figures,
    faults=faults,
    teach=lessons.teach,
    learner_data=lessons.learner_data,
    charts=charts,
    page_data=page_data,
    survey_row=survey_row,
    reference_place="K02000001",
)
