"""ONS's clustering and statistical nearest neighbours, reproduced and explained."""

from collections.abc import Iterator

import pandas as pd

from analysis.base.cache import remembered
from analysis.base.errors import ClassroomError
from analysis.census.counts import Counts
from analysis.census.geography import Geography
from analysis.census.places import Place
from analysis.kit.project import Inputs, Tables
from analysis.kit.tables import row_of
from analysis.projects.similar_places import models, workbook

HOME = Place("W06000022", "Newport")
NEEDS = ("workbook", "counties", "changes")
COMPARED = ("ari", "silhouette", "unscaled_silhouette", "same_cluster")
NATIONAL_PLACE = "K02000001"


def gather(counts: Counts, place: Place) -> Inputs:
    (sheets, counties, changes), sources = zip(*map(counts.reference, ("workbook", "counties", "changes")), strict=True)
    geography = Geography.of(counties["counties"], changes["changes"])
    frames = remembered(workbook.read, sheets) | {
        "counties": pd.Series(geography.counties).sort_index().to_frame("county")
    }
    return Inputs(frames, list(sources))


def national(frames: Tables) -> Tables:
    return remembered(models.run, frames)


def analyse(frames: Tables, place: Place) -> Tables:
    tables = national(frames)
    if place.code not in frames["names"].index:
        raise ClassroomError(f"ONS's workbook has no row for {place.code} ({place.name}).")
    own = tables["neighbours"][tables["neighbours"]["code"] == place.code]
    return {"own_neighbours": own.assign(name=own["neighbour"].map(frames["names"]["name"]))}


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


def survey_row(tables: Tables) -> dict[str, object]:
    nearest = tables["own_neighbours"][tables["own_neighbours"]["model"] == "global"].head(3)
    return {f"neighbour_{row['rank']}": row["name"] for row in nearest.to_dict("records")}


def similar_to(tables: Tables, code: str) -> list[str]:
    lists = tables["neighbours"]
    return lists["neighbour"][(lists["model"] == "global") & (lists["code"] == code)].tolist()
