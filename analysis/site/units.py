"""A unit in a site: where its lessons go, what their files are called, and the zip that holds them all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from analysis.base.paths import file_name
from analysis.base.storage import zipped
from analysis.census.places import Place
from analysis.kit.project import TIERS
from analysis.kit.result import Results
from analysis.kit.wording import Markdown
from analysis.lessons.documents import in_site, lesson_files
from analysis.lessons.downloads import PUPIL_PACK, downloads, licence
from analysis.lessons.formats import paper
from analysis.lessons.formats.printed import only_on_slides
from analysis.lessons.lesson import Lesson, Site
from analysis.lessons.our_place import OUR_PLACE, Portrait
from analysis.lessons.units import ANYWHERE, OPENING, UNITS, is_core, unit_of
from analysis.site.folder import Checksums, Draft, Files, Parts, checksums_in
from analysis.templates.filling import fill_shared
from analysis.templates.words import CurriculumLink, LessonWords

MAIN_FOLDER = "reports"
# This stands in a file's name where a district's would.
GENERAL = "general"
OVERVIEW = "Overview and test"
# With the usual labels, someone might print the test in mistake for the first lesson.
OVERVIEW_LABELS = {"Pupil pack (PDF)": "Organiser and test", "Teacher pack (PDF)": "Overview and key"}


class Link(NamedTuple):
    label: str
    path: str  # The path is from the site's root.


class Step(NamedTuple):
    """What the site's other pages say of a lesson."""

    slug: str  # It is a project's, or "our-place", "opening" or "units".
    number: int  # The overview is 0, and its table gives the others these numbers.
    is_core: bool
    topic: str
    title: Markdown
    mark: str
    lesson: LessonWords
    curriculum: list[CurriculumLink]
    place: Place  # It is a similar district if the lesson is borrowed.
    borrowed_because: str
    page: str
    links: list[Link]


class Unit(NamedTuple):
    tier: str
    steps: list[Step]
    zip_path: str
    booklet_path: str


@dataclass(frozen=True)
class UnitPlan:
    """One tier's lessons for one place. It is sent to a worker, which fills them."""

    tier: str
    place: Place | None  # None stands for the general lessons, in which each project has its own.
    taught: Results = field(repr=False)
    portrait: Portrait
    site: Site
    folder: str = MAIN_FOLDER

    def lessons(self) -> list[Lesson]:
        lessons = []
        for number, lesson in enumerate(unit_of(self.place or ANYWHERE, self.taught, self.tier, self.portrait)):
            # The opening lesson is the same for every place, so a site has it once.
            folder, place = (MAIN_FOLDER, None) if lesson.slug == OPENING else (self.folder, self.place)
            stem = file_name(_prefix(place), number, _topic(lesson), self.tier)
            lessons.append(in_site(lesson, self.site, f"{folder}/{lesson.slug}", stem))
        return lessons

    def listed(self, lessons: Sequence[Lesson]) -> Unit:
        stem = f"{self.folder}/{file_name(_prefix(self.place), self.tier)}"
        steps = [_step(number, lesson) for number, lesson in enumerate(lessons)]
        return Unit(self.tier, steps, f"{stem}.zip", f"{stem}-booklet.pdf")

    def data_behind(self, lesson: Lesson) -> object:
        """All that a lesson's files are made from, other than our code and templates."""
        # A national file's checksum changes when any district's counts do, and no lesson prints it.
        unprinted = {"sources": {"__all__": {"sha256"}}}
        abouts = [result.about for project, result in self.taught.items() if lesson.slug in (project.slug, UNITS)]
        abouts += [lesson.context.about] if lesson.slug == OUR_PLACE else []
        results = [about.model_dump(exclude=unprinted) for about in abouts]
        context, page = lesson.context, lesson.page
        words = [page.meta, page.body, lesson.words, lesson.curriculum, context.borrowed_for, context.borrowed_because]
        # Of these files, only a pupil page shows the site's notice or runs Python.
        site = lesson.site if lesson.program.files else None
        return [lesson.folder, lesson.stem, site, results, words, lesson.program.files, lesson.data]


def draft_documents(draft: Draft, plan: UnitPlan, lessons: Sequence[Lesson] = ()) -> Parts:
    """Every file of the unit but its teachers' pages."""
    lessons, parts = lessons or plan.lessons(), Parts()
    for lesson in lessons:
        parts |= draft.part(plan.data_behind(lesson), partial(_documents, lesson))
    return parts | _bundles(draft, plan, lessons, checksums_in(parts))


def _bundles(draft: Draft, plan: UnitPlan, lessons: Sequence[Lesson], checksums: Checksums) -> Parts:
    """The booklet and the zip, which follow from the lessons' own files."""
    unit = plan.listed(lessons)
    packs = [checksums[f"{lesson.folder}/{lesson.variants[PUPIL_PACK]}"] for lesson in lessons]
    booklet = draft.part([unit.booklet_path, plan.place, packs], lambda: {unit.booklet_path: _booklet(plan, lessons)})
    checksums = checksums | checksums_in(booklet)
    members = {name: checksums[path] for name, path in _members(plan, unit).items()}
    return booklet | draft.part([unit.zip_path, members], partial(_zip, draft, plan, unit, checksums))


def _documents(lesson: Lesson) -> Files:
    files = lesson.page.files(without=only_on_slides(lesson)) | lesson_files(lesson)
    return {f"{lesson.folder}/{name}": content for name, content in files.items()}


def _booklet(plan: UnitPlan, lessons: Sequence[Lesson]) -> bytes:
    """The test is left out, so that pupils do not have it beforehand."""
    title = f"Machine learning: {TIERS[plan.tier].lower()}" + (f", {plan.place.name}" if plan.place else "")
    return paper.booklet([lesson for lesson in lessons if lesson.slug != UNITS], title)


def _zip(draft: Draft, plan: UnitPlan, unit: Unit, checksums: Checksums) -> Files:
    members = {name: draft.read(path, checksums[path]) for name, path in _members(plan, unit).items()}
    values = {"unit": unit, "place": plan.place, "folders": list(map(_folder_in_zip, unit.steps))}
    sources = [source for result in plan.taught.values() for source in result.about.sources]
    read_me = fill_shared("web/unit-read-me.txt", values | {"sources": sources}, as_markdown=False)
    return {unit.zip_path: zipped({"README.txt": f"{read_me}\n".encode()} | licence() | members)}


def _members(plan: UnitPlan, unit: Unit) -> dict[str, str]:
    """Each file's path in the site, under its path in the zip. A web page works only inside the site."""
    members = {PurePosixPath(unit.booklet_path).name: unit.booklet_path}
    for step in unit.steps:
        for _, path in step.links:
            name = re.sub(f"^{GENERAL}-", f"{file_name(_prefix(plan.place))}-", PurePosixPath(path).name)
            members |= {} if name.endswith(".html") else {f"{_folder_in_zip(step)}/{name}": path}
    return members


def _step(number: int, lesson: Lesson) -> Step:
    renamed = OVERVIEW_LABELS if lesson.slug == UNITS else {}
    return Step(
        slug=lesson.slug,
        number=number,
        is_core=is_core(lesson),
        topic=_topic(lesson),
        title=lesson.title,
        mark=lesson.mark,
        lesson=lesson.words,
        curriculum=lesson.curriculum,
        place=lesson.context.place,
        borrowed_because=lesson.context.borrowed_because,
        page=f"{lesson.folder}/{lesson.tier}.html",
        links=[Link(renamed.get(label, label), f"{lesson.folder}/{path}") for label, path in downloads(lesson)],
    )


def _topic(lesson: Lesson) -> str:
    return OVERVIEW if lesson.slug == UNITS else lesson.context.project.title


def _prefix(place: Place | None) -> str:
    return place.name if place else GENERAL


def _folder_in_zip(step: Step) -> str:
    return file_name(step.number, step.topic)
