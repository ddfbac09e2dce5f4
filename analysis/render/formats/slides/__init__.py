"""A lesson's slides, for PowerPoint. slides.lua says what is on each, and this package lays it out."""

import io
import re
import zipfile
from pathlib import PurePosixPath

from analysis.base.storage import zipped
from analysis.render.formats import office, printed
from analysis.render.formats.outline import outline
from analysis.render.formats.slides.deck import presentation
from analysis.render.lessons import Lesson
from analysis.render.pandoc import Request, Variant


def suits(lesson: Lesson, variant: Variant) -> bool:
    return bool(re.search(r'^:::+ (\{[^"]*\.)?slides\b', lesson.page.body, re.MULTILINE))


def file_name(lesson: Lesson, variant: Variant) -> str:
    return f"{lesson.tier}/{lesson.name}-slides.{'zip' if variant.wrapped else 'pptx'}"


def request(lesson: Lesson, variant: Variant) -> Request:
    return printed.request(lesson, variant)


def finish(lesson: Lesson, variant: Variant, converted: bytes) -> dict[str, bytes]:
    name, files = file_name(lesson, variant), presentation(outline(converted), office.rasters(lesson))
    if not variant.wrapped:
        return {name: zipped(files)}
    # A .pptx compresses each slide by itself. Left uncompressed inside a zip, they compress against each other.
    with zipfile.ZipFile(deck := io.BytesIO(), "w", zipfile.ZIP_STORED) as archive:
        for member, content in files.items():
            archive.writestr(zipfile.ZipInfo(member), content)
    return {name: zipped({PurePosixPath(name).with_suffix(".pptx").name: deck.getvalue()})}
