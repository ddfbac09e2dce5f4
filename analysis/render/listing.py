"""What the site's other pages know of a lesson."""

from collections.abc import Iterable
from typing import Self

from pydantic import BaseModel

from analysis.census.places import Place
from analysis.render.formats import web
from analysis.render.lessons import Lesson
from analysis.render.words import CurriculumLink, LessonWords


class Listing(BaseModel):
    slug: str  # a project's, or "opening" or "units"
    tier: str
    title: str  # Markdown
    mark: str
    lesson: LessonWords
    curriculum: list[CurriculumLink]
    place: Place  # a similar district, if the lesson is borrowed
    borrowed_because: str
    folder: str  # from the site's root
    files: list[str]  # from that folder
    downloads: list[tuple[str, str]]  # a label for each file that a teacher is offered

    @classmethod
    def of(cls, lesson: Lesson, folder: str, paths: Iterable[str]) -> Self:
        """`paths` are from the site's root."""
        context = lesson.context
        return cls(
            slug=lesson.slug,
            tier=lesson.tier,
            title=lesson.page.meta["title"],
            mark=lesson.mark,
            lesson=context["lesson"],
            curriculum=context["curriculum"],
            place=context["place"],
            borrowed_because=context.get("borrowed_because", ""),
            folder=folder,
            downloads=web.downloads(lesson),
            files=[path.removeprefix(f"{folder}/") for path in paths if not path.startswith(f"{folder}/figures/")],
        )

    @property
    def name(self) -> str:
        return f"{self.slug}-{self.tier}"
