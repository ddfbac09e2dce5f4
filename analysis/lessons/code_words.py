"""reports/SLUG/code/TIER.yml: a program's own advice, and its tasks as a spreadsheet. See docs/adding-a-project.md."""

from dataclasses import replace
from pathlib import Path

from analysis.base.yaml_files import Strict, read_model
from analysis.lessons.harness.feedback import Task
from analysis.lessons.lesson import Lesson
from analysis.templates.filling import fill_text


class Setting(Strict):
    """A named cell on the first sheet. Its values are template expressions."""

    name: str
    label: str
    value: str
    starter: str | None = None
    choices: list[str] = []


class Block(Strict):
    """Cells with a heading above them. The formula is the first cell's, and is filled across and down from it."""

    at: str
    formula: str
    heading: str = ""
    starter: str | None = None  # Pupils find this in the cells, if they are theirs to complete.
    places: int | None = None  # This many decimal places are shown.
    width: int = 14  # The width is in characters.


class Sheet(Strict):
    """It starts at A1 with `data`, a template expression that gives rows. `files` holds those of the pupils' CSVs."""

    name: str
    data: str
    columns: dict[str, str] = {}  # Only these are kept, under these headings. By default all are, as they are named.
    blocks: list[Block] = []


class Spreadsheet(Strict):
    let: dict[str, str] = {}  # These are short names for template expressions.
    steps: list[str]
    settings: list[Setting] = []
    results: str  # These are the lines that the program prints, as words and formulas with " | " between cells.
    sheets: list[Sheet]


class LaterQuestion(Strict):
    """One that changes the finished program again."""

    output: str  # This is a template of what the program then prints.
    line: str = ""  # The question dictates this line, with its indent.


class CodeWords(Strict):
    slips: dict[str, str] = {}  # Each piece of advice is under a pattern that fits a pupil's changed line.
    later_questions: list[LaterQuestion] = []
    # Where there is no single right answer, the output must fit these patterns. Each has its advice.
    must_print: dict[str, str] = {}
    spreadsheet: Spreadsheet | None = None


def code_words(lesson: Lesson) -> CodeWords:
    path = _path(lesson)
    return read_model(CodeWords, path) if path.is_file() else CodeWords()


def task_of(lesson: Lesson) -> Task:
    words, files = code_words(lesson), lesson.program.files
    later = [fill_text(each.output, lesson.values, _path(lesson), as_markdown=False) for each in words.later_questions]
    right_lines = "\n".join([files["solution.py"].decode(), *(each.line for each in words.later_questions)])
    outputs = [] if words.must_print else ["\n".join(lesson.program.listings["key_lines"]), *later]
    return replace(
        Task.of(files["starter.py"].decode(), right_lines, outputs, words.slips), must_print=words.must_print
    )


def _path(lesson: Lesson) -> Path:
    return lesson.page.source.parent / "code" / f"{lesson.tier}.yml"
