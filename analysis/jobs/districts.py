"""Work on many districts. Counts are gathered here, in turn, so that Nomis never gets two requests at once."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from analysis.base.errors import ClassroomError, NotAtHandError
from analysis.base.parallel import each
from analysis.census.places import Place
from analysis.census.releases import Release
from analysis.jobs.borrowing import taught_with
from analysis.jobs.sourcing import Sourcing
from analysis.kit.project import Inputs, Project
from analysis.kit.result import About, CountsKey, Results
from analysis.render.lesson_parts import LessonMaker, Made
from analysis.results import gate
from analysis.results.edition import Edition
from analysis.results.running import run
from analysis.results.survey import Row, survey_row, surveyed

Given = TypeVar("Given")
Answer = TypeVar("Answer")


class Failures(dict[Place, str]):
    def require_none(self) -> None:
        if self:
            causes = [f"{place.name}: {cause}" for place, cause in self.items()]
            raise ClassroomError(
                "\n".join([f"{len(self)} of the places failed. The rest need not be redone.", *causes])
            )


@dataclass(frozen=True)
class _Guarded(Generic[Given, Answer]):
    """One odd district must not stop the other 317."""

    work: Callable[[Place, Given], Answer]

    def __call__(self, job: tuple[Place, Given]) -> tuple[Place, Answer | None, str]:
        try:
            return job[0], self.work(*job), ""
        except OSError:
            raise  # a full disk would fail every other place too
        except Exception as error:
            return job[0], None, " ".join(str(error).split()) or repr(error)


def in_each(
    places: Sequence[Place], gather: Callable[[Place], Given], work: Callable[[Place, Given], Answer], doing: str
) -> tuple[dict[Place, Answer], Failures]:
    """`gather` runs here, and `work` in a worker."""
    failures = Failures()

    def jobs() -> Iterator[tuple[Place, Given]]:
        for place in places:
            try:
                yield place, gather(place)
            except NotAtHandError:
                raise
            except ClassroomError as error:
                failures[place] = str(error)

    done = each(_Guarded(work), jobs(), doing, len(places))
    failures |= {place: cause for place, _, cause in done if cause}
    return {place: answer for place, answer, _ in done if answer is not None}, failures


def survey_rows(
    sourcing: Sourcing, project: Project, places: Sequence[Place], edition: Edition, accepted_only: bool = False
) -> tuple[dict[Place, tuple[About, Row]], Failures]:
    work = partial(_survey_row, project, sourcing.release(project), edition, accepted_only)
    return in_each(places, partial(sourcing.inputs, project), work, f"Running {project.slug} in each district")


def survey_everywhere(
    sourcing: Sourcing, projects: Iterable[Project], accepted_only: bool = False
) -> tuple[Results, Failures]:
    """A project that fails in any district has no survey."""
    survey, failures = {}, Failures()
    for project in projects:
        found, failed = survey_rows(sourcing, project, sourcing.districts_of(project), sourcing.edition, accepted_only)
        failures |= failed
        if not failed:
            abouts, rows = zip(*found.values(), strict=True)
            survey[project] = surveyed(abouts, rows, {about.place.code: about.counts_digest for about in abouts})
    return survey, failures


def district_lessons(
    sourcing: Sourcing, projects: Sequence[Project], places: Sequence[Place], maker: LessonMaker, accepted_only: bool
) -> tuple[Mapping[Place, tuple[Made, list[CountsKey]]], Failures]:
    """Each district's lessons, and the counts behind them."""

    def gather(place: Place) -> Results:
        taught = taught_with(sourcing, {project: sourcing.result(project, place) for project in projects})
        gate.require(gate.misses_in(taught, sourcing.edition, accepted_only=accepted_only))
        return taught

    return in_each(places, gather, partial(_lessons, maker), "Making each district's lessons")


def _survey_row(
    project: Project, release: Release, edition: Edition, accepted_only: bool, place: Place, inputs: Inputs
) -> tuple[About, Row]:
    result = run(project, place, release, inputs)
    gate.require(gate.misses_in({project: result}, edition, accepted_only=accepted_only))
    return result.about, survey_row(project, result)


def _lessons(maker: LessonMaker, place: Place, taught: Results) -> tuple[Made, list[CountsKey]]:
    made = sum((job() for job in maker.jobs(taught, place, f"places/{place.code}")), Made())
    return made, [key for result in taught.values() for key in result.counts_behind]
