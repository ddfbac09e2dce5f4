"""The pupil's sheets as a Word document, for a teacher to adapt."""

from analysis.lessons.formats import office, printed
from analysis.lessons.formats.outline import box_of
from analysis.lessons.lesson import Lesson
from analysis.lessons.tree import Element
from analysis.lessons.variants import Variant


def suits(lesson: Lesson, variant: Variant) -> bool:
    return True


def file_name(lesson: Lesson, variant: Variant) -> str:
    return f"{lesson.tier}/{lesson.stem}-{variant.audience}.docx"


def files(lesson: Lesson, variant: Variant, seen: Element) -> dict[str, bytes]:
    from analysis.lessons.formats.word.document import document_of  # Its library, python-docx, is slow to import.

    printed.add_address(lesson, seen)
    raster = office.rasters(printed.figures(lesson, seen), lesson.page.charts)
    content = document_of(list(map(box_of, seen)), printed.heads(lesson), printed.type_size(lesson), raster)
    return {file_name(lesson, variant): content}
