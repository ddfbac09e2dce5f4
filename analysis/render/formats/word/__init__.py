"""The pupil's sheets as a Word document, for a teacher to adapt."""

from analysis.render.formats import office, printed
from analysis.render.formats.outline import outline
from analysis.render.lessons import Lesson
from analysis.render.pandoc import Request, Variant


def suits(lesson: Lesson, variant: Variant) -> bool:
    return True


def file_name(lesson: Lesson, variant: Variant) -> str:
    return f"{lesson.tier}/{lesson.name}-{variant.audience}.docx"


def request(lesson: Lesson, variant: Variant) -> Request:
    return printed.request(lesson, variant)


def finish(lesson: Lesson, variant: Variant, converted: bytes) -> dict[str, bytes]:
    from analysis.render.formats.word.document import document_of  # python-docx is slow to import

    content = document_of(outline(converted), printed.type_size(lesson), office.rasters(lesson))
    return {file_name(lesson, variant): content}
