"""Every answer in the similar-places lessons. Answers come from the rounded numbers printed.

Lessons for under-15s use jobs, density and renting only: no ethnicity, religion, health or poverty.
"""

import pandas as pd

from analysis.base.errors import ClassroomError
from analysis.census.geography import is_county
from analysis.census.places import Place
from analysis.kit.project import MIDDLE, OLDEST, YOUNGEST, Claims, Tables
from analysis.kit.tables import rounded
from analysis.projects.similar_places import lesson_cards, lesson_clusters, lesson_scaling
from analysis.projects.similar_places.variables import MODELS

SCRIPT_COLUMNS = {"density": "density", "making": "manufacturing", "building": "construction", "renting": "renting"}
COMPONENTS_SHOWN = LOADINGS_SHOWN = 3


def teach(frames: Tables, tables: Tables, place: Place) -> Tables:
    districts = _districts(frames)
    if place.code not in districts.index:
        raise ClassroomError(f"ONS's workbook lacks the figures that these lessons need for {place.name}.")
    printed = rounded(districts[list(SCRIPT_COLUMNS)]).join(districts["name"])
    similar = tables["own_neighbours"].query("model == 'global'")["neighbour"]
    game = lesson_cards.tables(printed, place)
    return (
        game
        | lesson_scaling.tables(districts, printed, [place.code, *similar[similar.isin(districts.index)]])
        | lesson_clusters.tables(frames, tables, place)
        | lesson_clusters.sums(game["cards"], districts["making"])
        | _for_the_report(tables)
    )


def claims(tables: Tables) -> Claims:
    return {
        YOUNGEST: lesson_cards.claims(tables),
        MIDDLE: lesson_scaling.claims(tables),
        OLDEST: lesson_clusters.claims(tables),
    }


def learner_data(frames: Tables, tables: Tables) -> dict[str, Tables]:
    model = lesson_clusters.NOTEBOOK_MODEL
    older = frames["names"].join(frames["indicators"][MODELS[model]])
    older = older.join(frames["ons_clusters"][model].rename("ons_cluster"), how="inner")
    return {
        MIDDLE: {"places": _districts(frames).rename(columns=SCRIPT_COLUMNS)},
        OLDEST: {"places": older.reset_index()},
    }


def _districts(frames: Tables) -> pd.DataFrame:
    table = frames["names"].join(frames["indicators"][list(SCRIPT_COLUMNS)].round(2))
    return table[~is_county(table.index)].dropna()


def _for_the_report(tables: Tables) -> Tables:
    loadings = tables["loadings"]
    shown = loadings[(loadings["model"] == "global") & (loadings["component"] <= COMPONENTS_SHOWN)]
    strongest = shown.sort_values("loading", key=abs, ascending=False).groupby("component").head(LOADINGS_SHOWN)
    least = tables["agreement"].nsmallest(1, "top20_overlap")
    return {"strongest_loadings": strongest, "least_overlap": least[["model", "top20_overlap"]]}
