"""What the formats that are printed or projected say at the head and foot of a page."""

from dataclasses import replace

from analysis.kit.project import TIERS
from analysis.kit.wording import markdown
from analysis.render.lessons import Lesson
from analysis.render.templates import fill_shared

CREDIT = "ONS counts, our model"
YOUNGEST = next(iter(TIERS))


def running_head(lesson: Lesson) -> str:
    """It leads with the idea. A unit or an opening lesson belongs to no project, so its own title serves."""
    context = lesson.context
    idea = context["project"].title if "project" in context else lesson.page.meta["title"]
    return f"{idea} · {TIERS[lesson.tier]} · {context['place'].name}"


def type_size(lesson: Lesson) -> int:
    """Of a pupil's sheet, in points."""
    return 14 if lesson.tier == YOUNGEST else 12


def frame(lesson: Lesson, body: str = "::: body\n:::") -> str:
    meta = {
        "running": str(markdown(running_head(lesson))),
        "mark": f"Edition {lesson.mark}",
        "credit": CREDIT,
        "footnote": " ".join(fill_shared("paper/footnote.md", lesson.context).split()),
    }
    return replace(lesson.page, meta=meta, body=body).markdown
