"""Getting the counts again, and recomputing them into a candidate edition."""

from collections.abc import Sequence

import pandas as pd

from analysis.results import gate
from analysis.jobs.districts import run_places
from analysis.results.candidate import Candidate
from analysis.results.change_report import Change, report
from analysis.base.console import say
from analysis.results.editions import CANDIDATE, FIGURE_COLUMNS, Accepted, History, ProjectEdition
from analysis.base.errors import ClassroomError, NotAtHandError
from analysis.base.paths import readable_data
from analysis.jobs.analyse import MAIN_RESULTS
from analysis.render.lessons import lessons_of
from analysis.kit.project import Project, Tables
from analysis.results.folder import Result, read_results, write_results
from analysis.census.counts import Counts, Supply
from analysis.census.releases import Release, all_releases, find_release
from analysis.census.store import Holding, edition_holding
from analysis.base.storage import replacing, settled
from analysis.study import Study
from analysis.results.survey import stored_districts
from analysis.jobs.sourcing import REFERENCE_PROJECT, Workspace


def make_candidate(supply: Supply, projects: Sequence[Project], release_name: str | None) -> str | None:
    """The change report, or None if nothing has changed, in which case nothing has been touched."""
    accepted = Accepted.read()
    releases = _releases(supply, projects, release_name, accepted)
    unchecked = Accepted(History(), pd.DataFrame(columns=FIGURE_COLUMNS))
    workspace = Workspace(supply, unchecked, releases)
    studies = _studies(workspace, [project for project in projects if project.slug in releases])
    gate.require(miss for study in studies for miss in gate.misses_in(study.result, unchecked))
    stored = read_results(readable_data(settled(MAIN_RESULTS).name))
    changes = [change for study in studies if (change := _change(study, accepted, stored))]
    if not changes:
        return None
    changed = {change.slug: change for change in changes}
    if REFERENCE_PROJECT in changed:
        workspace.reference("hexes")
    survey = _survey(workspace, changes)
    text = report(changes, unsurveyed=[slug for slug in changed if slug not in survey])
    candidate = Candidate(
        projects={slug: change.new for slug, change in changed.items()},
        holdings={slug: workspace.library(slug).keep() for slug in changed},
    )
    with replacing(CANDIDATE) as draft:
        write_results(draft / "results", {slug: change.study.result for slug, change in changed.items()})
        if survey:
            write_results(draft / "survey", survey, with_headlines=False)
        (draft / "candidate.json").write_text(candidate.model_dump_json(indent=1), encoding="utf-8")
        (draft / "report.md").write_text(text, encoding="utf-8")
    return text


def edition_of(study: Study) -> ProjectEdition:
    result = study.result
    return ProjectEdition(
        release=result.about.release,
        release_name=result.about.release_name,
        counts_digest=result.about.counts_digest,
        figures=result.figures,
        conclusions=result.conclusions,
        marks={lesson.tier: lesson.mark for lesson in lessons_of(study)},
    )


def _releases(supply: Supply, projects: Sequence[Project], named: str | None, accepted: Accepted) -> dict[str, Release]:
    """The release named; else each project's own, unless the saved files are all of another year."""
    if named:
        release = find_release(named)
        covered = {project.slug: release for project in projects if project.slug in release.projects}
        if not covered:
            raise ClassroomError(f"{release.name} covers only {', '.join(release.projects)}.")
        return covered
    releases = {project.slug: accepted.release(project.slug) for project in projects}
    years = {table.year for file in supply.saved for table in file.contents.tables if table.year}
    for year in years:
        known = [release for release in all_releases().values() if release.year == year and release.tables]
        if not known:
            raise ClassroomError(f"The saved counts are for {year}, and data/releases has no release of that year.")
        for slug in [slug for slug, own in releases.items() if own.year not in years]:
            covering = [release for release in known if slug in release.projects]
            if len(covering) > 1 or (covering and len(years) > 1):
                raise ClassroomError(f"More than one release fits the saved counts for {slug}. Choose with --release.")
            releases[slug] = covering[0] if covering else releases[slug]
    return releases


def _studies(workspace: Workspace, projects: Sequence[Project]) -> list[Study]:
    """With saved files, a project that they do not cover is left as it is. A failed download never is."""
    studies = []
    for project in projects:
        library = workspace.library(project.slug)
        try:
            studies.append(workspace.study(project))
        except NotAtHandError as error:
            is_from_files = workspace.supply.saved or any(
                not table.dataset for table in library.release.tables.values()
            )
            if not is_from_files:
                raise ClassroomError(f"{project.slug} needs a download, or files given with --from. {error}") from error
            say(f"{project.slug} is not refreshed: {error}")
    if not studies:
        raise ClassroomError("No project has all of its counts here, so there is nothing to refresh.")
    return studies


def _change(study: Study, accepted: Accepted, stored: dict[str, Result]) -> Change | None:
    result, about = study.result, study.result.about
    old, before = accepted.current(about.project), stored.get(about.project)
    if old and old.counts_digest == about.counts_digest and not any(gate.misses_in(result, accepted)):
        return None
    if old and before and before.about.counts_digest == old.counts_digest and not before.altered:
        old = edition_of(Study(before))  # in today's wording, so that only changed figures supersede a pack
    new = edition_of(study)
    new.superseded = {tier: mark for tier, mark in (old.marks if old else {}).items() if new.marks.get(tier) != mark}
    return Change(study, old, new, _accepted_counts(result.project, old) if old else None)


def _accepted_counts(project: Project, edition: ProjectEdition) -> Tables | None:
    holding = Holding.read(edition_holding(project.slug, edition.counts_digest))
    try:
        return project.gather(Counts(find_release(edition.release), Supply(), holding), project.home).frames
    except ClassroomError:
        return None


def _survey(workspace: Workspace, changes: Sequence[Change]) -> dict[str, Result]:
    """Projects on national tables are quick to survey again. The others take `analyse --all-places`."""
    projects = [change.study.result.project for change in changes if not change.study.result.project.needs_small_areas]
    if not projects or not (names := stored_districts()):
        return {}
    outcome = run_places(workspace, projects, names, with_packs=False)
    return {} if outcome.failures else outcome.survey
