"""The main job, in order: get counts, analyse, check, store."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from analysis.results import gate
from analysis.jobs.catalogue import all_projects
from analysis.base.console import say
from analysis.results.editions import CANDIDATE, Accepted, refuse_waiting_candidate
from analysis.base.errors import ClassroomError, NotAtHandError
from analysis.base.paths import readable_data
from analysis.census.places import Place
from analysis.kit.project import Project
from analysis.census.provenance import Source
from analysis.results.folder import ABOUT, read_result, read_results, write_results
from analysis.base.storage import settled
from analysis.study import Study
from analysis.results.survey import read_survey
from analysis.jobs.sourcing import REFERENCE_PROJECT, Workspace

MAIN_RESULTS = Path("data/results")


@dataclass(frozen=True)
class Scope:
    """Which projects, for which place, with their results in which folder."""

    projects: Sequence[Project]
    place: Place | None = None  # None for the main edition, in which each project has its own
    chosen_folder: Path | None = None

    @property
    def folder(self) -> Path:
        return settled(self.chosen_folder or (Path("data/places", self.place.code) if self.place else MAIN_RESULTS))

    @property
    def is_main_folder(self) -> bool:
        return self.folder.resolve() == MAIN_RESULTS.resolve()

    @property
    def stored_in(self) -> Path:
        """An installed copy reads the shipped results until it has written its own."""
        return readable_data(MAIN_RESULTS.name) if self.is_main_folder else self.folder


def analyse(workspace: Workspace, scope: Scope) -> list[Study]:
    """Write the results whether or not they pass the gate, so that a miss can be looked into."""
    studies = _store([workspace.study(project, scope.place) for project in scope.projects], scope)
    misses = [miss for study in studies for miss in gate.misses_in(study.result, workspace.accepted)]
    if misses:
        say(f"These results differ from the accepted ones in {len(misses)} ways: `check` names them.")
    else:
        workspace.keep(studies)
    return studies


def checked_studies(workspace: Workspace, scope: Scope) -> list[Study]:
    """Fresh results where counts are at hand and stored ones where not. Nothing is written unless all pass."""
    studies = [_fresh_or_stored(workspace, project, scope) for project in scope.projects]
    gate.require(miss for study in studies for miss in gate.misses_in(study.result, workspace.accepted))
    stored = [study.result for study in studies if study.frames is None]
    if stored and scope.is_main_folder:
        gate.require(gate.misses_in_headlines(scope.stored_in, stored))
    hex_layout(workspace, studies)  # fetched now so that it is kept with the rest
    workspace.keep(studies)
    return _store(studies, scope)


def hex_layout(workspace: Workspace, studies: Sequence[Study]) -> tuple[pd.DataFrame, Source] | None:
    """The map's layout comes with the similar-places data, and is not sought without it."""
    has_data = any(study.result.about.project == REFERENCE_PROJECT and study.frames is not None for study in studies)
    return workspace.reference("hexes") if has_data else None


def check(scope: Scope) -> int:
    """Hold stored results against the accepted figures, and return how many figures that was."""
    folder, accepted = scope.stored_in, Accepted.read()
    if scope.is_main_folder or CANDIDATE.resolve() in folder.resolve().parents:
        refuse_waiting_candidate()
    slugs = [project.slug for project in scope.projects]
    if not scope.is_main_folder and len(slugs) == len(all_projects()):
        slugs = [slug for slug in slugs if (folder / slug).exists()] or slugs
    results = [read_result(folder, slug) for slug in slugs]
    misses = [miss for result in results for miss in gate.misses_in(result, accepted)]
    misses += gate.misses_in_headlines(folder, results)
    for result in results:
        expected = scope.place or (result.project.home if scope.is_main_folder else result.about.place)
        if result.about.place.code != expected.code:
            misses.append(
                f"{result.about.project}: these results are for {result.about.place.name}, not {expected.name}"
            )
    gate.require([*misses, *survey_misses()])
    return sum(len(gate.accepted_rows(result, accepted)) for result in results)


def survey_misses() -> list[str]:
    return [
        f"{slug}: the survey has been changed since it was calculated"
        for slug, part in read_survey().items()
        if part.altered
    ]


def _fresh_or_stored(workspace: Workspace, project: Project, scope: Scope) -> Study:
    try:
        return workspace.study(project, scope.place)
    except NotAtHandError as error:
        place = scope.place or project.home
        for folder in (scope.stored_in, readable_data(MAIN_RESULTS.name)):
            if (folder / project.slug / ABOUT).is_file():
                result = read_result(folder, project.slug)
                if result.about.place.code == place.code:
                    say(f"{project.slug}: no counts at hand, so using the results of {result.about.obtained}. {error}")
                    return Study(result)
        raise ClassroomError(f"{project.slug} needs counts for {place.name}. {error}") from error


def _store(studies: list[Study], scope: Scope) -> list[Study]:
    if all(study.frames is None for study in studies):
        return studies
    results = {study.result.about.project: study.result for study in studies}
    if scope.place:
        stored = read_results(scope.folder).values()
        holds_main = len({result.about.place for result in stored if result.about.place == result.project.home}) > 1
        if scope.is_main_folder or holds_main:
            raise ClassroomError(
                f"{scope.folder} is the main edition's. Give another --results, or none, with --place."
            )
    elif scope.is_main_folder and not scope.folder.exists():
        results = read_results(scope.stored_in) | results
    written = write_results(scope.folder, results)
    return [replace(study, result=written[study.result.about.project]) for study in studies]
