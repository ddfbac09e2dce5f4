"""reports/SLUG/code/TIER.yml: a program's own advice, and the same tasks as a spreadsheet. See docs/pupil-pages.md."""

from analysis.base.yaml_files import Strict, read_yaml, validated
from analysis.render.lessons import Lesson


class CodeWords(Strict):
    slips: dict[str, str] = {}  # advice, by a pattern to find in a line that the pupil has changed


def code_words(lesson: Lesson) -> CodeWords:
    path = lesson.page.source.parent / "code" / f"{lesson.tier}.yml"
    return validated(CodeWords, read_yaml(path) if path.is_file() else {}, f"{lesson.slug}/code/{path.name}")
