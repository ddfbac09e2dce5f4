"""From checked results to a site."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from analysis.base.cache import digest
from analysis.base.console import say
from analysis.base.errors import ClassroomError, listed
from analysis.base.parallel import each
from analysis.base.paths import site_root
from analysis.base.storage import locked
from analysis.base.yaml_files import read_yaml
from analysis.census.places import Place
from analysis.jobs.analyse import Run, checked_results
from analysis.jobs.catalogue import all_projects
from analysis.jobs.districts import Failures, district_lessons, survey_everywhere
from analysis.jobs.sourcing import Sourcing
from analysis.kit.project import Project
from analysis.kit.result import Result, Results
from analysis.render import pages
from analysis.render.assets import assets, python_in_the_page
from analysis.render.documents import ESSENTIAL, EVERY
from analysis.render.lesson_parts import LessonMaker, Made
from analysis.render.lessons import lessons_of
from analysis.render.quarto import quarto
from analysis.render.site import District, Manifest, drafted, install, is_whole, read_manifest
from analysis.render.words import project_words
from analysis.results import gate
from analysis.results.survey import is_of_accepted_counts, stored_survey


@dataclass(frozen=True)
class Plan:
    """What a site is to hold."""

    out: Path
    place: Place | None = None  # None for the main edition, in which each project has its own
    districts: Sequence[Place] = field(default_factory=list)  # those whose lessons it also holds
    everywhere: bool = False  # every district's lessons, and a fresh survey
    publishing: bool = False


def build(run: Run, plan: Plan) -> None:
    """Projects that the site already holds stay in it."""
    held = read_manifest(plan.out).projects
    projects = [project for project in all_projects().values() if project in run.projects or project.slug in held]
    changed, failures = render(run.sourcing, checked_results(run._replace(projects=projects)), plan)
    say(f"{'Wrote the site' if changed else 'Nothing has changed'}. Open {plan.out / 'index.html'}")
    failures.require_none()


def render(sourcing: Sourcing, results: Results, plan: Plan) -> tuple[bool, Failures]:
    """Returns whether any file changed, and the districts that failed, which the site goes without."""
    edition = sourcing.edition
    taught = {project: sourcing.taught(project, result) for project, result in results.items()}
    gate.require(gate.misses_in(taught, edition, accepted_only=plan.publishing))
    survey, failures = _survey(sourcing, list(results), plan)
    if plan.publishing:
        failures.require_none()
    has_counts = any(result.frames is not None for result in taught.values())
    python = _python(required=plan.publishing) if has_counts else {}
    site: dict[str, Any] = {
        "address": read_yaml(site_root() / "_quarto.yml").get("website", {}).get("site-url", "").rstrip("/"),
        "has_python": bool(python),
        "menu": [{"slug": project.slug, "title": project_words(project.slug).title} for project in results],
        "notice": "",
    }
    quarto()  # found, or installed, once for all the workers
    with locked(plan.out):
        manifest = Manifest(projects=[project.slug for project in results])
        maker = LessonMaker(plan.out, ESSENTIAL, dict(site))
        failures |= _add_districts(manifest, sourcing, list(results), plan, maker, failures)
        if plan.publishing:
            failures.require_none()
        site["notice"] = _notice(taught, survey, manifest, sourcing)
        maker = replace(maker, variants=EVERY, site=site)
        made = sum(each(partial(_lessons, maker), list(taught.items()), "Making lessons"), Made())
        districts = {code: district.lessons for code, district in manifest.districts.items()}
        hexes = sourcing.reference("hexes") if has_counts else None
        manifest.parts |= made.parts
        names, parts = sourcing.gazetteer.published(), dict(manifest.parts)
        material = pages.Material(
            taught, survey, edition, plan.place, hexes, site, made.lessons, districts, names, parts
        )
        shared = assets(python)
        manifest.parts |= drafted(plan.out, digest(shared)[:24], lambda: shared)
        for group in each(partial(pages.draft_group, plan.out, material), pages.groups(material), "Making pages"):
            manifest.parts |= group
        return install(plan.out, manifest), failures


def _survey(sourcing: Sourcing, projects: list[Project], plan: Plan) -> tuple[Results, Failures]:
    fresh, failures = survey_everywhere(sourcing, projects, plan.publishing) if plan.everywhere else ({}, Failures())
    stored = stored_survey(project for project in projects if project not in fresh)
    gate.require(gate.misses_in_survey(stored, sourcing.edition))
    return {
        each: part for each, part in stored.items() if is_of_accepted_counts(part, sourcing.edition)
    } | fresh, failures


def _add_districts(
    manifest: Manifest, sourcing: Sourcing, projects: list[Project], plan: Plan, maker: LessonMaker, failed: Failures
) -> Failures:
    """Those asked for are brought up to date. Any others that the site holds are kept as they are."""
    places = sourcing.districts_of(projects[0]) if plan.everywhere else plan.districts
    places = [place for place in places if place not in failed]
    found, failures = district_lessons(sourcing, projects, places, maker, accepted_only=plan.publishing)
    for place, (made, is_accepted) in found.items():
        manifest.districts[place.code] = District(lessons=made.lessons, parts=list(made.parts), is_accepted=is_accepted)
        manifest.parts |= made.parts
    before = Manifest() if plan.publishing else read_manifest(plan.out)
    for code in sorted(before.districts.keys() - manifest.districts.keys()):
        parts = {key: before.parts[key] for key in before.districts[code].parts}
        if all(is_whole(plan.out, part) for part in parts.values()):
            manifest.districts[code] = before.districts[code]
            manifest.parts |= parts
        else:
            say(f"Some of the files of {code} are missing or changed. Make them again with --with-place {code}.")
    if kept := len(manifest.districts) - len(found):
        say(f"Districts whose lessons were kept as they were: {kept}. --all-places brings them up to date.")
    return failures


def _notice(taught: Results, survey: Results, manifest: Manifest, sourcing: Sourcing) -> str:
    """For the terminal and every page. Empty if all that the site shows is of accepted counts."""
    projects = gate.unaccepted(taught, sourcing.edition)
    projects += [each for each in survey if not is_of_accepted_counts(survey[each], sourcing.edition)]
    names = [project_words(project.slug).title for project in dict.fromkeys(projects)]
    if not names and not all(district.is_accepted for district in manifest.districts.values()):
        names = ["some districts"]
    if not names:
        return ""
    notice = (
        f"The figures for {listed(names)} are not yet accepted. They pass every check of consistency, "
        "but come from other counts than the published edition’s."
    )
    say(f"{notice} They cannot be published. {gate.TAKE_IN}")
    return notice


def _lessons(maker: LessonMaker, job: tuple[Project, Result]) -> Made:
    return maker.make(lessons_of(*job), dict([job]), "reports")


def _python(required: bool) -> dict[str, bytes]:
    try:
        return python_in_the_page()
    except ClassroomError as error:
        if required:
            raise
        say(f"Python will not run in this site's pages, which say so. {error}")
        return {}
