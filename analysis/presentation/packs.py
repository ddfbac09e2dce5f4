"""A lesson's downloads: two PDFs through Pandoc and Typst, its code and data, and a zip of them all."""

import io
import os
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from joblib import effective_n_jobs

from analysis.console import track
from analysis.presentation import fonts
from analysis.presentation.lessons import Lesson
from analysis.presentation.reports import TIERS, shared_folder
from analysis.presentation.templates import fill_shared
from analysis.presentation.wording import markdown
from analysis.tools.quarto import quarto

AUDIENCES = ("pupil", "teacher")


def packs(lessons: Sequence[Lesson]) -> dict[str, dict[str, bytes]]:
    """Each lesson's files by name. A PDF that fails to build fails them all."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(folder, {f"fonts/{path.name}": path.read_bytes() for path in fonts.FACES.values()})
        write_files(folder, {"paper.typ": (shared_folder() / "paper" / "paper.typ").read_bytes()})
        for lesson in lessons:
            write_files(folder / lesson.name, lesson.page.files(paper=True) | {"lesson.md": _document(lesson).encode()})
        names = [lesson.name for lesson in lessons]
        quarto().run("pandoc", ["lua", shared_folder() / "paper" / "paper.lua", *names], folder, "writing the packs")
        jobs = [(name, audience) for name in names for audience in AUDIENCES]
        with ThreadPoolExecutor(effective_n_jobs(None)) as pool:
            pdfs = list(track(pool.map(lambda job: _typeset(folder, *job), jobs), "Typesetting packs", len(jobs)))
    typeset = dict(zip(jobs, pdfs, strict=True))
    return {
        lesson.name: {f"{lesson.name}-{audience}.pdf": typeset[lesson.name, audience] for audience in AUDIENCES}
        | lesson.code
        | lesson.data
        for lesson in lessons
    }


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With a fixed date, so that the same files make the same zip."""
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _document(lesson: Lesson) -> str:
    context: dict[str, Any] = lesson.context | {"mark": lesson.mark, "page": lesson.page}
    running = f"{context['project'].title} project · {TIERS[lesson.tier]} · {context['place'].name}"
    meta = lesson.page.meta | {
        "running": str(markdown(running)),
        "mark": f"Edition {lesson.mark}",
        "footnote": " ".join(fill_shared("paper/footnote.md", context).split()),
    }
    return replace(lesson.page, meta=meta, body=fill_shared("paper/lesson.md", context)).markdown


def _typeset(folder: Path, name: str, audience: str) -> bytes:
    options = [
        "--root",
        os.curdir,
        "--font-path",
        "fonts",
        "--ignore-system-fonts",
        "--pdf-standard",
        "ua-1",
        "--jobs",
        1,
    ]
    quarto().run(
        "typst", ["compile", *options, f"{name}/{audience}.typ"], folder, f"setting the {audience} pack of {name}"
    )
    return (folder / name / f"{audience}.pdf").read_bytes()
