"""A4 packs, through Typst."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from analysis.base.storage import write_files
from analysis.kit import fonts
from analysis.kit.project import TIERS
from analysis.kit.wording import markdown
from analysis.render.lessons import Lesson
from analysis.render.pandoc import Request, Variant
from analysis.render.quarto import quarto
from analysis.render.templates import fill_shared
from analysis.render.words import shared_folder


def file_name(lesson: Lesson, variant: Variant) -> str:
    return f"{lesson.tier}/{lesson.name}-{variant.audience}.pdf"


def request(lesson: Lesson, variant: Variant) -> Request:
    context = lesson.context
    running = f"{context['project'].title} project · {TIERS[lesson.tier]} · {context['place'].name}"
    meta = {
        "running": str(markdown(running)),
        "mark": f"Edition {lesson.mark}",
        "footnote": " ".join(fill_shared("paper/footnote.md", context).split()),
    }
    body = fill_shared("paper/lesson.md", context) if variant.audience == "teacher" else "::: body\n:::"
    return Request(variant, replace(lesson.page, meta=meta, body=body).markdown)


def finish(lesson: Lesson, variant: Variant, converted: bytes) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(folder, {f"fonts/{path.name}": path.read_bytes() for path in fonts.FACES.values()})
        write_files(folder, {"paper.typ": (shared_folder() / "formats" / "paper.typ").read_bytes()})
        write_files(folder, lesson.page.files(paper=True) | {"pack.typ": converted})
        options = ["--root", os.curdir, "--font-path", "fonts", "--ignore-system-fonts", "--pdf-standard", "ua-1"]
        doing = f"setting the {variant.audience} pack of {lesson.name}"
        quarto().run("typst", ["compile", *options, "--jobs", 1, "pack.typ"], folder, doing)
        return {file_name(lesson, variant): (folder / "pack.pdf").read_bytes()}
