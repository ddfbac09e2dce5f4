"""Running one project for one place."""

from dataclasses import dataclass

from analysis.cache import digest
from analysis.places import Place
from analysis.project import FEWEST_AREAS, Inputs, Project, Tables
from analysis.results import About, Result
from analysis.sources.releases import Release


@dataclass(frozen=True)
class Study:
    result: Result
    frames: Tables | None = None  # the counts; None when the result was stored and they are not at hand


def run_study(project: Project, place: Place, release: Release, inputs: Inputs) -> Study:
    frames = inputs.frames
    about = About(
        project=project.slug,
        place=place,
        release=release.id,
        release_name=release.name,
        caution=release.caution,
        sources=inputs.sources,
        counts_digest=digest(frames)[:16],
    )
    if project.needs_small_areas and len(frames["areas"]) < FEWEST_AREAS:
        return Study(Result.of(about.model_copy(update={"too_few_areas": len(frames["areas"])}), {}), frames)
    tables = project.analyse(frames, place)
    return Study(Result.of(about, tables | project.teach(frames, tables, place)), frames)
