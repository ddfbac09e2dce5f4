"""The pupil's sheets as a Word document, for a teacher to adapt."""

from collections.abc import Mapping

from docx.document import Document

from analysis.render.formats import office, printed
from analysis.render.formats.outline import Run, outline
from analysis.render.formats.word import parts
from analysis.render.formats.word.sheets import Writer
from analysis.render.formats.word.styles import element, empty_document
from analysis.render.lessons import Lesson
from analysis.render.pandoc import Request, Variant


def suits(lesson: Lesson, variant: Variant) -> bool:
    return True


def file_name(lesson: Lesson, variant: Variant) -> str:
    return f"{lesson.tier}/{lesson.name}-{variant.audience}.docx"


def request(lesson: Lesson, variant: Variant) -> Request:
    return printed.request(lesson, variant)


def finish(lesson: Lesson, variant: Variant, converted: bytes) -> dict[str, bytes]:
    source, size = outline(converted), printed.type_size(lesson)
    document = empty_document(size)
    _add_head_and_foot(document, source.meta)
    writer = Writer(document, source.meta["title"], size, office.rasters(lesson))
    for sheet in source.boxes:
        writer.sheet(sheet)
    return {file_name(lesson, variant): office.packed(document, source.meta["title"], source.meta["mark"])}


def _add_head_and_foot(document: Document, meta: Mapping[str, str]) -> None:
    page = document.sections[0]
    parts.written(page.header.paragraphs[0], "Header", (Run(meta["running"]), Run("\tPupil pack", bold=True)))
    parts.written(page.footer.paragraphs[0], "Footer", (Run(meta["footnote"]),))
    last = parts.paragraph(page.footer, "Header", (Run(f"Census Classroom · {meta['mark']}\tPage "),))
    last._p.append(element("fldSimple", 'w:instr="PAGE"', "<w:r><w:t>1</w:t></w:r>"))
