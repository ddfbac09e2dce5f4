"""A lesson's page, and its zip."""

from collections.abc import Mapping
from dataclasses import replace

from analysis.base.storage import zipped
from analysis.kit.project import TIERS
from analysis.render.lessons import Lesson
from analysis.render.pandoc import Request, Variant
from analysis.render.templates import fill_shared


def file_name(lesson: Lesson, variant: Variant) -> str:
    return f"{lesson.tier}.html"


def request(lesson: Lesson, variant: Variant) -> Request:
    context = lesson.context
    packs = [name.partition("/")[2] for name in context["variants"].values() if "/" in name]
    files = [*packs, *lesson.code, *lesson.data]
    meta = {
        "root": str(context["root"]),
        "menu": context["menu"],
        "eyebrow": f"{context['project'].title} project · {TIERS[lesson.tier]}",
        "scripts": ["assets/runner.js"] if "starter.py" in files and lesson.data else [],
    }
    body = fill_shared("web/lesson.md", context | {"files": files, "has_data": bool(lesson.data)})
    return Request(variant, replace(lesson.page, meta=meta, body=body).markdown)


def finish(lesson: Lesson, variant: Variant, converted: bytes) -> dict[str, bytes]:
    return lesson.page.files() | {file_name(lesson, variant): converted}


def bundles(lesson: Lesson, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Only beside the lesson's own page: a site for the whole country has no room to hold files twice."""
    if Variant("web", "class") not in lesson.context["variants"]:
        return {}
    folder = f"{lesson.tier}/"
    own = {name.removeprefix(folder): content for name, content in files.items() if name.startswith(folder)}
    return {f"{folder}{lesson.name}.zip": zipped(own)}
