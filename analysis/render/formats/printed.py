"""What the formats that are printed or projected share: their heads and feet, and their pictures."""

import io
import re
from dataclasses import replace

import segno

from analysis.kit.chart import Medium
from analysis.kit.project import TIERS, YOUNGEST
from analysis.kit.wording import markdown
from analysis.render.formats import web
from analysis.render.lessons import Lesson
from analysis.render.pandoc import Request, Variant
from analysis.render.templates import FIGURES, fill_shared

CREDIT = "ONS counts, our model"
QR_CODE = f"{FIGURES}/pupil-page.svg"


def type_size(lesson: Lesson) -> int:
    """Of a pupil's sheet, in points."""
    return 14 if lesson.tier == YOUNGEST else 12


def request(lesson: Lesson, variant: Variant, body: str = "::: body\n:::") -> Request:
    meta = {
        "running": str(markdown(_running_head(lesson))),
        "mark": f"Edition {lesson.mark}",
        "credit": CREDIT if lesson.context["about"].sources else "Census Classroom",
        "footnote": " ".join(fill_shared("paper/footnote.md", lesson.context).split()),
    }
    to_type = re.sub(r"^https://", "", web.pupil_address(lesson)) if variant.audience == "pupil" else ""
    return Request(variant, replace(lesson.page, meta=meta, body=body).markdown, address=to_type)


def _running_head(lesson: Lesson) -> str:
    context = lesson.context
    return f"{context['project'].title} · {TIERS[lesson.tier]} · {context['place'].name}"


def figure(lesson: Lesson, path: str, medium: Medium = "paper") -> bytes:
    """A chart, a picture or the QR code, as SVG. A chart is drawn only when a variant asks for it."""
    if path == QR_CODE:
        segno.make_qr(web.pupil_address(lesson)).save(out := io.BytesIO(), kind="svg", border=0, omitsize=True)
        return out.getvalue()
    chart = lesson.page.charts.get(path.removesuffix(".svg"))
    return chart.svg(medium) if chart else lesson.page.pictures[path]
