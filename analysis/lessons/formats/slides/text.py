"""Words on a slide: the room that they take, and their XML. Nothing but PowerPoint can wrap them, so we estimate."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from html import escape
from importlib.metadata import distribution

from PIL import ImageFont

from analysis.lessons.formats.office import CODE_FONT, FONT
from analysis.lessons.formats.outline import Paragraph, Run, Runs
from analysis.lessons.formats.slides.geometry import GAP, emu

LINE = 1.22  # A line of Calibri is this many ems high.
LIST_INDENT, CODE_INDENT = 1.3, 2
# Words are measured in DejaVu Sans, the widest face that commonly stands in for Calibri. Matplotlib brings it.
WIDEST_FACE = "matplotlib/mpl-data/fonts/ttf/DejaVuSans{}.ttf"
ALLOWANCE, CODE_WIDTH = 1.01, 0.61
HYPHEN_FOR_MINUS = re.compile(r"(?<![^\s(=])-(?=\d)")
MARKS = {
    "bullet": '<a:buChar char="•"/>',
    "numbered": '<a:buAutoNum type="arabicPeriod" startAt="{}"/>',
    "lettered": '<a:buAutoNum type="alphaUcPeriod" startAt="{}"/>',
}
# Calibri's dot is much smaller than the square and the triangle that go with it.
SHAPES, SHAPES_FONT = "■▲●", "Segoe UI Symbol"
# These are the colours' names in the theme.
INK, NAVY, RUST, GREY, MID, PALE, WHITE = "tx1", "tx2", "accent3", "accent4", "accent5", "accent6", "bg1"


def height_of(paragraphs: Sequence[Paragraph], width: float, size: float) -> float:
    lines = sum(line_count(each.runs, width / size - indent_of(each)) for each in paragraphs)
    return lines * LINE * size + GAP * (len(paragraphs) - 1)


@lru_cache(maxsize=4096)
def line_count(runs: Runs, ems: float) -> int:
    lines, used = 1, 0.0
    for word, space in _words(runs):
        if used and used + word > ems:
            lines, used = lines + 1, 0
        lines += int(word // (ems + 0.001))
        lines, used = (lines + 1, 0) if math.isinf(space) else (lines, used + word % (ems + 0.001) + space)
    return lines


def widest_word(runs: Runs) -> float:
    return max((word for word, _ in _words(runs)), default=0)


def unwrapped_width(runs: Runs) -> float:
    return sum(word + (0 if math.isinf(space) else space) for word, space in _words(runs))


@lru_cache(maxsize=4096)
def _words(runs: Runs) -> list[tuple[float, float]]:
    """In ems, each word and the space after it. A line break is an endless space."""
    words, word = [], 0.0
    for run in runs:
        for piece in re.findall(r"\n| +|[^ \n]+", run.shown):
            width = CODE_WIDTH * len(piece) if run.code else _width(piece, run.bold or run.answer)
            if piece[0] in " \n":
                words.append((word, math.inf if piece == "\n" else width))
            word = 0 if piece[0] in " \n" else word + width
    return [*words, (word, 0)]


@lru_cache(maxsize=8192)
def _width(text: str, bold: bool) -> float:
    symbols = sum(character >= "←" for character in text)  # These come from another font, and are up to an em wide.
    return ALLOWANCE * _face(bold).getlength(text) / 1000 + 0.15 * symbols


@cache
def _face(bold: bool) -> ImageFont.FreeTypeFont:
    path = distribution("matplotlib").locate_file(WIDEST_FACE.format("-Bold" * bold))
    return ImageFont.truetype(str(path), 1000, layout_engine=ImageFont.Layout.BASIC)


def indent_of(paragraph: Paragraph) -> float:
    """In ems. LibreOffice sets an item's letter in the face of its first word, and "A.total" would read as code."""
    if not paragraph.number:
        return 0
    return CODE_INDENT if any(run.code for run in paragraph.runs[:1]) else LIST_INDENT


def xml(paragraphs: Sequence[Paragraph], size: float, colour: str = "", align: str = "l") -> str:
    written, start = "", 0
    for place, paragraph in enumerate(paragraphs):
        # Every item of a list names the number that the list starts at.
        start = min(start or paragraph.number, paragraph.number)
        indent = emu(indent_of(paragraph) * size)
        layout = f' marL="{indent}" indent="-{indent}"' * bool(start) + f' algn="{align}"' * (align != "l")
        spacing = f'<a:spcBef><a:spcPts val="{GAP * 100}"/></a:spcBef>' * bool(place)
        mark = f'<a:buFont typeface="{FONT}"/>' + MARKS[paragraph.kind].format(start) if start else ""
        runs = "".join(piece for run in paragraph.runs for piece in _run(run, size, colour))
        empty = f'<a:endParaRPr sz="{size * 100:.0f}"/>'
        written += f"<a:p><a:pPr{layout}>{spacing}{mark}</a:pPr>{runs or empty}</a:p>"
    return written or "<a:p/>"


def _run(run: Run, size: float, colour: str) -> Iterator[str]:
    colour = RUST if run.answer else colour or (NAVY if run.bold else "")
    flags = ' b="1"' * (run.bold or run.answer) + ' i="1"' * run.italic + ' strike="sngStrike"' * run.struck
    shown = run.shown if run.code else HYPHEN_FOR_MINUS.sub("−", run.shown)
    for piece in re.findall(f"[{SHAPES}\n]|[^{SHAPES}\n]+", shown):
        font = CODE_FONT if run.code else SHAPES_FONT if piece in SHAPES else ""
        inside = f'<a:solidFill><a:schemeClr val="{colour}"/></a:solidFill>' * bool(colour)
        inside += f'<a:latin typeface="{font}"/>' * bool(font)
        style = f'<a:rPr lang="en-GB" sz="{size * 100:.0f}"{flags}>{inside}</a:rPr>'
        yield f"<a:br>{style}</a:br>" if piece == "\n" else f"<a:r>{style}<a:t>{escape(piece, quote=False)}</a:t></a:r>"
