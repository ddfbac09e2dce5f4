"""Every district of England and Wales. Each finished place is kept, so a stopped run resumes where it was."""

import pickle
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from joblib import Parallel, delayed, parallel_config

from analysis.results import gate
from analysis.base.cache import digest
from analysis.jobs.catalogue import all_projects
from analysis.base.console import console, say, track
from analysis.results.editions import Accepted
from analysis.base.errors import ClassroomError, NotAtHandError
from analysis.base.paths import cache_folder
from analysis.census.places import Place
from analysis.render.lessons import lessons_of
from analysis.render.documents import packs, write_files, zipped
from analysis.render.site import sources_digest
from analysis.kit.project import Inputs, Project
from analysis.results.folder import About, Result
from analysis.census.releases import Release
from analysis.base.storage import replacing
from analysis.study import run_study
from analysis.results.survey import survey_row, surveyed
from analysis.jobs.sourcing import Workspace

Entry = tuple[About, dict[str, object]]


@dataclass(frozen=True)
class Job:
    place: Place
    inputs: dict[str, tuple[Release, Inputs]]
    accepted: Accepted
    folder: Path
    with_packs: bool


@dataclass
class Outcome:
    survey: dict[str, Result] = field(default_factory=dict)
    packs: dict[str, Path] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)  # place name -> cause

    def raise_failures(self) -> None:
        if self.failures:
            causes = [f"{name}: {cause}" for name, cause in self.failures.items()]
            raise ClassroomError(
                "\n".join([f"{len(causes)} of the places failed. Run again to retry only these.", *causes])
            )


def run_places(
    workspace: Workspace, projects: Sequence[Project], names: Mapping[str, str], with_packs: bool
) -> Outcome:
    outcome, entries = Outcome(), []
    jobs = _jobs(workspace, projects, names, with_packs, outcome)
    answers = Parallel(return_as="generator_unordered", batch_size=1)(delayed(_run)(job) for job in jobs)
    for number, (place, folder, answer) in enumerate(track(answers, "Places", len(names)), 1):
        if isinstance(answer, str):
            outcome.failures[place.name] = answer
        else:
            entries += answer
            if with_packs:
                outcome.packs[place.code] = folder / "packs"
        if not console.is_terminal and number % 25 == 0:
            say(f"{number} of {len(names)} places")
    for project in projects:
        if own := [entry for entry in entries if entry[0].project == project.slug]:
            outcome.survey[project.slug] = surveyed(own)
    outcome.packs = dict(sorted(outcome.packs.items()))
    return outcome


def _jobs(
    workspace: Workspace, projects: Sequence[Project], names: Mapping[str, str], with_packs: bool, outcome: Outcome
) -> Iterator[Job]:
    """Counts are gathered here, one place at a time, so that Nomis never gets two requests at once."""
    sources = sources_digest()
    for code, name in names.items():
        place, inputs = Place(code, name), {}
        try:
            for project in projects:
                library = workspace.library(project.slug)
                inputs[project.slug] = library.release, project.gather(library, place)
                workspace.keep_downloads(project.slug)
        except NotAtHandError:
            raise
        except ClassroomError as error:
            outcome.failures[name] = str(error)
            continue
        counts = {
            slug: [release, each.frames, [source.sha256 for source in each.sources]]
            for slug, (release, each) in inputs.items()
        }
        key = digest([sources, place, counts, workspace.accepted.figures])[:16]
        folder = cache_folder() / "places" / ("packs" if with_packs else "survey") / code / key
        yield Job(place, inputs, workspace.accepted, folder, with_packs)


def _run(job: Job) -> tuple[Place, Path, list[Entry] | str]:
    """The place's survey entries, or why it failed."""
    done = job.folder / "survey.pickle"
    try:
        if not done.is_file():
            shutil.rmtree(job.folder.parent, ignore_errors=True)  # made from other counts or pages
            with console.capture(), parallel_config(backend="sequential"), replacing(job.folder) as draft:
                (draft / done.name).write_bytes(pickle.dumps(_make(job, draft / "packs")))
        return job.place, job.folder, pickle.loads(done.read_bytes())
    except OSError:
        raise  # a full disk would fail every other place too
    except Exception as error:  # one odd district must not stop the other 317
        return job.place, job.folder, " ".join(str(error).split()) or repr(error)


def _make(job: Job, folder: Path) -> list[Entry]:
    studies = [run_study(all_projects()[slug], job.place, *inputs) for slug, inputs in job.inputs.items()]
    gate.require(miss for study in studies for miss in gate.misses_in(study.result, job.accepted))
    if job.with_packs:
        folder.mkdir()
        lessons = [lesson for study in studies for lesson in lessons_of(study)]
        # Zips only: with the PDFs beside them too, the site would pass GitHub Pages' limit.
        write_files(folder, {f"{name}.zip": zipped(files) for name, files in packs(lessons).items()})
    return [(study.result.about, survey_row(study.result)) for study in studies]
