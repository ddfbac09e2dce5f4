"""A4 packs and large print, through Typst."""

import io
import re
import sys

from analysis.render.formats import printed
from analysis.render.formats.typst import typeset
from analysis.render.lessons import Lesson
from analysis.render.pandoc import Request, Variant
from analysis.render.templates import FIGURES, fill_shared
from analysis.render.words import shared_folder

TEACHERS_SIZE, LARGE_SIZE = 12, 18


def suits(lesson: Lesson, variant: Variant) -> bool:
    return True


def file_name(lesson: Lesson, variant: Variant) -> str:
    return f"{lesson.tier}/{lesson.name}-{'large-print' if variant.large else variant.audience}.pdf"


def request(lesson: Lesson, variant: Variant) -> Request:
    if variant.audience == "teacher":
        return printed.request(lesson, variant, fill_shared("paper/lesson.md", lesson.context))
    return printed.request(lesson, variant)


def finish(lesson: Lesson, variant: Variant, converted: bytes) -> dict[str, bytes]:
    name = file_name(lesson, variant)
    size = TEACHERS_SIZE if variant.audience == "teacher" else printed.type_size(lesson)
    paths = set(re.findall(rf'"/({FIGURES}/[^"]+)"', converted.decode()))
    files = {path: printed.figure(lesson, path, "large" if variant.large else "paper") for path in paths}
    files["paper.typ"] = (shared_folder() / "formats" / "paper.typ").read_bytes()
    inputs = [f"--input=size={LARGE_SIZE if variant.large else size}", f"--input=audience={variant.audience}"]
    return {name: _repacked(typeset(converted, files, "pdf", ["--pdf-standard=ua-1", *inputs], f"setting {name}"))}


def _repacked(pdf: bytes) -> bytes:
    """Typst leaves the tags uncompressed, and they are more than half of a pack."""
    if sys.platform == "darwin":  # pikepdf has no wheels for most Macs
        return pdf
    import pikepdf

    pikepdf.settings.set_flate_compression_level(9)
    with pikepdf.open(io.BytesIO(pdf)) as opened:
        for page in opened.pages:
            page.Contents.write(_shortened(page.Contents.read_bytes()))
        streams = pikepdf.ObjectStreamMode.generate
        opened.save(out := io.BytesIO(), object_stream_mode=streams, deterministic_id=True, fix_metadata_version=False)
    return out.getvalue()


def _shortened(drawing: bytes) -> bytes:
    """Lengths need be no finer than a hundredth of a point, and the zero in each letter's code needs no escape."""
    return re.sub(rb"(\d\d\.\d\d)\d+", rb"\1", drawing).replace(rb"\000", b"\0")
