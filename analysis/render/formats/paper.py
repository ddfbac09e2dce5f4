"""A4 packs, through Typst."""

import os
import tempfile
from pathlib import Path

from analysis.base.storage import write_files
from analysis.kit import fonts
from analysis.render.formats import printed
from analysis.render.lessons import Lesson
from analysis.render.pandoc import Request, Variant
from analysis.render.quarto import quarto
from analysis.render.templates import fill_shared
from analysis.render.words import shared_folder

TEACHERS_SIZE = 12


def suits(lesson: Lesson, variant: Variant) -> bool:
    return True


def file_name(lesson: Lesson, variant: Variant) -> str:
    return f"{lesson.tier}/{lesson.name}-{variant.audience}.pdf"


def request(lesson: Lesson, variant: Variant) -> Request:
    if variant.audience == "teacher":
        return Request(variant, printed.frame(lesson, fill_shared("paper/lesson.md", lesson.context)))
    return Request(variant, printed.frame(lesson))


def finish(lesson: Lesson, variant: Variant, converted: bytes) -> dict[str, bytes]:
    size = TEACHERS_SIZE if variant.audience == "teacher" else printed.type_size(lesson)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(folder, {f"fonts/{path.name}": path.read_bytes() for path in fonts.FACES.values()})
        write_files(folder, {"paper.typ": (shared_folder() / "formats" / "paper.typ").read_bytes()})
        write_files(folder, lesson.page.files(paper=True) | {"pack.typ": converted})
        options = ["--root", os.curdir, "--font-path", "fonts", "--ignore-system-fonts", "--pdf-standard", "ua-1"]
        options += ["--input", f"size={size}", "--input", f"audience={variant.audience}"]
        doing = f"setting the {variant.audience} pack of {lesson.name}"
        quarto().run("typst", ["compile", *options, "--jobs", 1, "pack.typ"], folder, doing)
        return {file_name(lesson, variant): (folder / "pack.pdf").read_bytes()}
