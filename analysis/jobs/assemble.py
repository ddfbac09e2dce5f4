"""Putting a site together from results that have passed the gate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from analysis.base.console import say
from analysis.base.errors import ClassroomError, NotAtHandError, listed
from analysis.base.parallel import all_of, workers
from analysis.base.storage import locked
from analysis.census.places import Place
from analysis.jobs.borrowing import taught_with
from analysis.jobs.district_lessons import district_lessons, notice_for
from analysis.jobs.districts import Failures, survey_everywhere
from analysis.jobs.interactives import files_on_demand, with_counts_to_show
from analysis.jobs.portraits import portrait_of
from analysis.jobs.sourcing import Sourcing
from analysis.kit.project import TIERS, Project
from analysis.kit.result import Results
from analysis.lessons.lesson import Site
from analysis.results import gate
from analysis.results.survey import is_of_accepted_counts, stored_survey
from analysis.site import districts, pages, quarto_pages
from analysis.site.assets import draft_assets, python_in_the_page
from analysis.site.contents import Contents
from analysis.site.folder import Checksums, District, Draft, Manifest, Parts, read_manifest
from analysis.site.frame import Frame
from analysis.site.national import current_survey
from analysis.site.quarto_pages import LIBRARIES, Rendered
from analysis.site.units import UnitPlan, draft_documents
from analysis.tools.quarto import quarto


@dataclass(frozen=True)
class Plan:
    """What a site is to hold."""

    out: Path
    place: Place | None = None  # It is None for the main edition, in which each project has its own.
    districts: Sequence[Place] = field(default_factory=list)  # Their lessons join those that the site holds.
    everywhere: bool = False  # This asks for every district's lessons, and a fresh survey.
    publishing: bool = False  # All its counts must then be accepted, and nothing may be left out.


@dataclass(frozen=True)
class Assembled:
    has_changed: bool
    is_complete: bool  # All of it is fresh, and of accepted counts.
    failures: Failures


class Assembly:
    """Making one fills the main site's pages, which is all that Quarto needs. `finish` does the rest.

    Its maker must hold the lock on the site's folder.
    """

    def __init__(self, sourcing: Sourcing, results: Results, plan: Plan) -> None:
        self._sourcing, self._plan, self._projects = sourcing, plan, list(results)
        self.draft = Draft(plan.out, quarto().versions)
        taught = taught_with(sourcing, results)
        gate.require(gate.misses_in(taught, sourcing.edition, accepted_only=plan.publishing))
        survey, self._failures = _survey(sourcing, self._projects, plan)
        self._has_counts = [result.frames is not None for result in taught.values()]
        self._python = _python(required=plan.publishing) if any(self._has_counts) else {}
        unaccepted = [each for each, part in survey.items() if not is_of_accepted_counts(part, sourcing.edition)]
        notice = notice_for(gate.unaccepted(taught, sourcing.edition) + unaccepted)
        site = Site(quarto_pages.site_address(), bool(self._python), notice)
        portrait = portrait_of(sourcing, plan.place or results[self._projects[0]].place)
        self._units = [UnitPlan(tier, plan.place, taught, portrait, site) for tier in TIERS]
        lessons = [unit.lessons() for unit in self._units]
        wanted = self._districts_to_hold()
        self._places = wanted if plan.publishing else sourcing.obtainable(self._projects, wanted)
        self._contents = Contents(
            results={project: with_counts_to_show(sourcing, project, result) for project, result in taught.items()},
            survey=current_survey(survey, taught),
            edition=sourcing.edition,
            place=plan.place,
            site=site,
            units=list(map(UnitPlan.listed, self._units, lessons)),
            held=frozenset(place.code for place in [*self._places, plan.place] if place),
            district_names=sourcing.gazetteer.districts,
            hexes=sourcing.reference("hexes") if any(self._has_counts) else None,
            name_sources=sourcing.gazetteer.sources,
            search_reach=sourcing.gazetteer.reach,
        )
        self._lessons = [lesson for own in lessons for lesson in own]
        self.documents = pages.filled_documents(self._contents, self._lessons)

    def finish(self, rendered: Rendered | None = None) -> Assembled:
        manifest, untouched, notices = self._with_districts(self._main_site(rendered))
        for notice in notices:
            say(f"{notice} {gate.TAKE_IN}")
        lacks = [notices, untouched, self._failures, self._sourcing.has_failed_downloads]
        is_complete = all(self._has_counts) and bool(self._python) and not any(lacks)
        return Assembled(self.draft.install(manifest, untouched), is_complete, self._failures)

    def _main_site(self, rendered: Rendered | None) -> Parts:
        """Quarto takes longest, so it starts first and runs beside the rest."""
        draft, contents = self.draft, self._contents
        searches = pages.search_files(contents, self._lessons, self._sourcing.gazetteer.published())
        data = searches | files_on_demand(self._sourcing, contents.results)
        jobs: list[Callable[[], Parts]] = [
            partial(quarto_pages.draft_pages, draft, self.documents, rendered),
            *(partial(draft_documents, draft, unit) for unit in self._units),
            *(partial(pages.draft_files, draft, contents, project) for project in [*self._projects, None]),
        ]
        return _together(jobs, "Making the main site") | draft.as_they_are(data) | draft_assets(draft, self._python)

    def _with_districts(self, main: Parts) -> tuple[Manifest, Checksums, list[str]]:
        """Also the files of any district that cannot be remade, which stay as they are, and every notice."""
        plan, contents, frame = self._plan, self._contents, Frame.of(self.draft, main)
        wanted = [place for place in self._places if place not in self._failures]
        made, failed = district_lessons(
            self._sourcing, self._projects, wanted, self.draft, frame, contents.site, plan.publishing
        )
        self._failures |= failed
        if plan.publishing:
            self._failures.require_none()
        before = read_manifest(plan.out)
        stuck = {code: district for code, district in before.districts.items() if code not in made}
        stuck = {code: district for code, district in stuck.items() if code in contents.district_names}
        own = {code: (district.units, district.notice) for code, district in made.items()}
        if plan.place:
            own.setdefault(plan.place.code, (contents.units, contents.site.notice))
        codes, count = [code for code in contents.district_names if code not in stuck], workers()
        jobs = [
            partial(districts.draft_pages, self.draft, frame, contents, own, codes[at::count]) for at in range(count)
        ]
        parts = main | _together(jobs, "Making districts' pages")
        parts |= {key: part for district in made.values() for key, part in district.parts.items()}
        held = {code: District(name=contents.district_names[code]) for code in sorted([*made, *stuck])}
        folders = (LIBRARIES, *(f"{districts.folder_of(code)}/" for code in stuck)) if stuck else ()
        untouched = {name: checksum for name, checksum in before.checksums.items() if name.startswith(folders)}
        notices = [contents.site.notice, *(district.notice for district in made.values())]
        manifest = Manifest(projects=[project.slug for project in self._projects], districts=held, parts=parts)
        return manifest, untouched, list(dict.fromkeys(filter(None, notices)))

    def _districts_to_hold(self) -> list[Place]:
        """Those that the site holds already are kept up to date, as long as their counts are at hand."""
        sourcing, plan = self._sourcing, self._plan
        if plan.everywhere:
            return sourcing.districts_of(self._projects[0])
        held = [
            sourcing.district(code) for code in read_manifest(plan.out).districts if code in sourcing.district_names
        ]
        lacking = [place for place in held if not (plan.publishing or _has_counts(sourcing, self._projects, place))]
        if lacking:
            say(f"The lessons for {listed(place.name for place in lacking)} stay as they were: no counts are at hand.")
        return list(dict.fromkeys([*plan.districts, *(place for place in held if place not in lacking)]))


def assemble(sourcing: Sourcing, results: Results, plan: Plan) -> Assembled:
    with locked(plan.out):
        return Assembly(sourcing, results, plan).finish()


def _has_counts(sourcing: Sourcing, projects: list[Project], place: Place) -> bool:
    try:
        return all(sourcing.inputs(project, place) for project in projects)
    except ClassroomError as error:
        return not isinstance(error, NotAtHandError)


def _together(jobs: Sequence[Callable[[], Parts]], doing: str) -> Parts:
    return {key: part for parts in all_of(jobs, doing) for key, part in parts.items()}


def _survey(sourcing: Sourcing, projects: list[Project], plan: Plan) -> tuple[Results, Failures]:
    fresh, failures = survey_everywhere(sourcing, projects, plan.publishing) if plan.everywhere else ({}, Failures())
    if plan.publishing:
        failures.require_none()
    stored = stored_survey(project for project in projects if project not in fresh)
    gate.require(gate.misses_in_survey(stored, sourcing.edition))
    stored = {project: part for project, part in stored.items() if part.about.has_todays_lessons}
    accepted = {project: part for project, part in stored.items() if is_of_accepted_counts(part, sourcing.edition)}
    return accepted | fresh, failures


def _python(required: bool) -> dict[str, bytes]:
    try:
        return python_in_the_page()
    except ClassroomError as error:
        if required:
            raise
        say(f"Python will not run in this site's pages, which say so. {error}")
        return {}
