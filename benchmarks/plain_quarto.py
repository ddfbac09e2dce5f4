"""One district's lessons as anyone would first make them: `quarto render` of each, to four formats."""

import time
from pathlib import Path
from statistics import mean

import yaml

from analysis.base.storage import write_files
from analysis.jobs.borrowing import taught_with
from analysis.jobs.catalogue import all_projects
from analysis.jobs.portraits import portrait_of
from analysis.jobs.sourcing import Sourcing
from analysis.kit.project import TIERS
from analysis.lessons.units import OPENING, unit_of
from analysis.tools.quarto import quarto

FORMATS = ("html", "typst", "docx", "pptx")
# Every fourth lesson stands for them all, which saves several minutes.
SAMPLE_STEP = 4


def seconds_for_lessons(saved: list[Path], district: str, folder: Path) -> float:
    """Filling the lessons and drawing their charts is not timed, and Quarto makes no pupil's or large-print copy."""
    sourcing = Sourcing.open(saved, offline=True)
    place = sourcing.place(district)
    taught = taught_with(sourcing, {project: sourcing.result(project, place) for project in all_projects().values()})
    lessons = [lesson for tier in TIERS for lesson in unit_of(place, taught, tier, portrait_of(sourcing, place))]
    lessons, times = [each for each in lessons if each.slug != OPENING], []
    for lesson in lessons[::SAMPLE_STEP]:
        settings = yaml.safe_dump({"title": str(lesson.title), "format": dict.fromkeys(FORMATS, "default")})
        write_files(folder, lesson.page.files() | {"lesson.qmd": f"---\n{settings}---\n\n{lesson.page.body}".encode()})
        start = time.perf_counter()
        quarto().run("quarto", ["render", "lesson.qmd"], folder, f"rendering {lesson.name}")
        times.append(time.perf_counter() - start)
    return mean(times) * len(lessons)
