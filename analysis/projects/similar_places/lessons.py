"""Every answer in the similar-places lessons. Answers come from the rounded numbers printed.

Lessons for under-15s use jobs, ages, density and broadband only: no ethnicity, religion, health or poverty.
"""

import pandas as pd

from analysis.base.errors import ClassroomError
from analysis.census.geography import is_county
from analysis.census.places import Place
from analysis.kit.project import MIDDLE, OLDEST, YOUNGEST, Claims, Tables
from analysis.kit.tables import rounded
from analysis.projects.similar_places import lesson_cards, lesson_clusters, lesson_scaling
from analysis.projects.similar_places.variables import MODELS

SCRIPT_COLUMNS = {"making": "factories"}
COMPONENTS_SHOWN = LOADINGS_SHOWN = NAMED_ON_A_PAGE = 3


def teach(frames: Tables, tables: Tables, place: Place) -> Tables:
    districts = _districts(frames)
    if place.code not in districts.index:
        raise ClassroomError(f"ONS's workbook lacks the figures that these lessons need for {place.name}.")
    printed = rounded(districts.drop(columns="name")).join(districts["name"])
    listed = tables["young_neighbours"].query("code == @place.code").set_index("neighbour")["rank"]
    homes = [place.code, *listed.index.intersection(districts.index, sort=False)]
    on_its_page = tables["own_neighbours"].query("model == 'global'")["neighbour"].head(NAMED_ON_A_PAGE)
    game = lesson_cards.tables(printed, place, listed, on_its_page.tolist())
    return (
        game
        | lesson_scaling.tables(districts.drop(columns="broadband"), printed, homes)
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
        MIDDLE: {"places": _districts(frames).drop(columns="broadband").rename(columns=SCRIPT_COLUMNS)},
        OLDEST: {"places": older.reset_index()},
    }


def _districts(frames: Tables) -> pd.DataFrame:
    """Clues from the under-15s' list. The dependency ratio becomes a share of people, which a child can picture."""
    values = frames["indicators"]
    young_or_old = 100 * values["dependency"] / (1 + values["dependency"])
    clues = values[["density", "making", "building"]].assign(young_or_old=young_or_old, broadband=values["broadband"])
    table = frames["names"].join(clues.round(2))
    return table[~is_county(table.index)].dropna()


def _for_the_report(tables: Tables) -> Tables:
    loadings = tables["loadings"]
    shown = loadings[(loadings["model"] == "global") & (loadings["component"] <= COMPONENTS_SHOWN)]
    strongest = shown.sort_values("loading", key=abs, ascending=False).groupby("component").head(LOADINGS_SHOWN)
    least = tables["agreement"].nsmallest(1, "top20_overlap")
    return {"strongest_loadings": strongest, "least_overlap": least[["model", "top20_overlap"]]}
