"""One district's lessons as anyone would first make them: `quarto render` of each, to four formats."""

import time
from pathlib import Path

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


def seconds_for_each_lesson(saved: list[Path], district: str, folder: Path) -> list[float]:
    """Filling the lessons and drawing their charts is not timed, and Quarto makes no pupil's or large-print copy."""
    sourcing = Sourcing.open(saved, offline=True)
    place = sourcing.place(district)
    taught = taught_with(sourcing, {project: sourcing.result(project, place) for project in all_projects().values()})
    lessons = [lesson for tier in TIERS for lesson in unit_of(place, taught, tier, portrait_of(sourcing, place))]
    times = []
    for lesson in (each for each in lessons if each.slug != OPENING):
        settings = yaml.safe_dump({"title": str(lesson.title), "format": dict.fromkeys(FORMATS, "default")})
        write_files(folder, lesson.page.files() | {"lesson.qmd": f"---\n{settings}---\n\n{lesson.page.body}".encode()})
        start = time.perf_counter()
        quarto().run("quarto", ["render", "lesson.qmd"], folder, f"rendering {lesson.name}")
        times.append(time.perf_counter() - start)
    return times
