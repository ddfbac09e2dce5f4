"""Making the lessons of many districts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

from analysis.base.errors import listed
from analysis.base.parallel import workers
from analysis.census.places import Place
from analysis.jobs.borrowing import taught_with
from analysis.jobs.districts import Failures, in_each
from analysis.jobs.portraits import portrait_of
from analysis.jobs.sourcing import Sourcing
from analysis.kit.project import TIERS, Project
from analysis.kit.result import Results
from analysis.lessons.lesson import Site
from analysis.lessons.our_place import Portrait
from analysis.results import gate
from analysis.site.districts import draft_units, folder_of
from analysis.site.folder import Draft, Parts
from analysis.site.frame import Frame
from analysis.site.units import Unit, UnitPlan
from analysis.templates.words import project_words


class DistrictLessons(NamedTuple):
    units: list[Unit]
    parts: Parts
    notice: str


def district_lessons(
    sourcing: Sourcing,
    projects: Sequence[Project],
    places: Sequence[Place],
    draft: Draft,
    frame: Frame,
    site: Site,
    accepted_only: bool,
) -> tuple[dict[str, DistrictLessons], Failures]:
    """By each district's code."""
    notices: dict[Place, str] = {}

    @lru_cache(1)
    def checked(place: Place) -> tuple[Results, Portrait]:
        taught = taught_with(sourcing, {project: sourcing.result(project, place) for project in projects})
        gate.require(gate.misses_in(taught, sourcing.edition, accepted_only=accepted_only))
        notices[place] = notice_for(gate.unaccepted(taught, sourcing.edition))
        return taught, portrait_of(sourcing, place)

    def units(place: Place, tiers: Sequence[str]) -> Callable[[], list[tuple[Unit, Parts]]]:
        taught, portrait = checked(place)
        own_site, folder = replace(site, notice=notices[place]), folder_of(place.code)
        return partial(
            draft_units, draft, frame, [UnitPlan(tier, place, taught, portrait, own_site, folder) for tier in tiers]
        )

    # A district's units share charts, so they are one job unless that would leave cores idle.
    groups = [list(TIERS)] if len(places) > 2 * workers() else [[tier] for tier in TIERS]
    tasks = [(place, partial(units, place, tiers)) for place in places for tiers in groups]
    found, failures = in_each(tasks, "Making each district's lessons")
    made = {}
    for place, answers in found.items():
        drafted = list(chain(*answers))
        parts = {key: part for _, own in drafted for key, part in own.items()}
        made[place.code] = DistrictLessons([unit for unit, _ in drafted], parts, notices[place])
    return made, failures


def notice_for(unaccepted: Iterable[Project]) -> str:
    """For the terminal, and for each page that shows their figures."""
    names = [f"“{project_words(project.slug).title}”" for project in dict.fromkeys(unaccepted)]
    reason = "They pass every check of consistency, but come from other counts than the published edition’s."
    return f"The figures for {listed(names)} are not yet accepted. {reason}" if names else ""
