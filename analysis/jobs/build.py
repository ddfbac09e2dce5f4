"""From checked results to a site."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from analysis.base.console import say
from analysis.base.errors import ClassroomError
from analysis.base.paths import readable_data
from analysis.jobs.analyse import MAIN_RESULTS, hex_layout
from analysis.census.places import Place
from analysis.render.pages import Contents
from analysis.results.folder import Result, read_result
from analysis.study import Study
from analysis.results.survey import read_survey
from analysis.render.pyodide import pyodide_folder
from analysis.jobs.sourcing import REFERENCE_PROJECT, Workspace


def contents_of(
    workspace: Workspace,
    studies: Sequence[Study],
    place: Place | None = None,
    place_packs: Mapping[str, Path] | None = None,
    *,
    require_python: bool = False,
) -> Contents:
    survey = read_survey()
    too_small = place and any(study.result.about.too_few_areas is not None for study in studies)
    return Contents(
        studies=studies,
        accepted=workspace.accepted,
        survey=survey,
        place=place,
        hexes=hex_layout(workspace, studies),
        pyodide=_pyodide(require_python) if any(study.frames is not None for study in studies) else None,
        similar_district=_most_similar(place, survey) if place and too_small else None,
        place_packs=place_packs or {},
    )


def _pyodide(required: bool) -> Path | None:
    try:
        return pyodide_folder()
    except ClassroomError as error:
        if required:
            raise
        say(f"Python will not run in this site's pages, which say so. {error}")
        return None


def _most_similar(place: Place, survey: Mapping[str, Result]) -> Place | None:
    """The nearest neighbour in which every experiment can be run."""
    lists = read_result(readable_data(MAIN_RESULTS.name), REFERENCE_PROJECT).tables["neighbours"]
    tables = [part.tables["places"].set_index("code") for part in survey.values()]
    for code in lists["neighbour"][(lists["model"] == "global") & (lists["code"] == place.code)]:
        if tables and all(table["was_run"].get(code, False) for table in tables):
            return Place(code, tables[0]["name"][code])
    return None
