"""One Matplotlib style, made to survive a black-and-white photocopier, and the shapes that charts share."""

from __future__ import annotations

import io
import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd

from analysis.kit import fonts
from analysis.kit.colours import GREY, GRID, INK, NAVY, ORANGE
from analysis.kit.graph_paper import GraphPaper
from analysis.kit.wording import number

# Matplotlib is slow to import, so it waits until a chart is drawn.
if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

WIDE, NARROW = 7.0, 4.0
# Large print stretches the narrow drawing across the page, which turns 11 points into 18, and this height into a side.
LARGE_LETTERS, LARGE_HEIGHT = 11, 4.9

# A slide shows a chart half as large again, which turns 12 points into 18. One size has words beside it, and one above.
SLIDE_LETTERS, SLIDE, WIDE_SLIDE = 12, (4.6, 3.75), (7.9, 3.0)

Medium = Literal["paper", "large", "slide", "wide-slide", "wide", "narrow"]
PRINTED = ("paper", "large", "slide", "wide-slide")
LEAST_LETTERS = {"large": LARGE_LETTERS, "slide": SLIDE_LETTERS, "wide-slide": SLIDE_LETTERS}

_CLIP_NAME = re.compile(rb"(?:(?<=url\(#)|(?<=<clipPath id=\"))p[0-9a-f]{10}")

STYLE: dict[Any, Any] = {
    "font.family": fonts.FAMILY,
    "font.size": 12,
    "text.color": INK,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.titlesize": 13,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "grid.color": GRID,
    "grid.linewidth": 0.5,
    "legend.frameon": False,
    "svg.hashsalt": "census-classroom",
}


@dataclass(frozen=True)
class Chart:
    alt: str
    data: pd.DataFrame
    draw: Callable[[Figure], object] | GraphPaper
    height: float = 3.6
    narrow_height: float | None = None
    kind: Literal["model", "shares", "both", "blank"] = "model"

    def svg(self, medium: Medium) -> bytes:
        tall = self.narrow_height or self.height
        size = {
            "narrow": (NARROW, tall),
            "large": (NARROW, min(tall, LARGE_HEIGHT)),
            "slide": (SLIDE[0], min(tall, SLIDE[1])),
            "wide-slide": (WIDE_SLIDE[0], min(self.height, WIDE_SLIDE[1])),
        }.get(medium, (WIDE, self.height))
        if isinstance(self.draw, GraphPaper):
            return self.draw.svg(*(round(72 * inches) for inches in size), is_opaque=medium not in PRINTED)
        return _svg(self.draw, size, medium)


@lru_cache(maxsize=256)
def _svg(draw: Callable[[Figure], object], size: tuple[float, float], medium: Medium) -> bytes:
    """Remembered for as long as a district takes, since a unit's booklet repeats its packs."""
    import matplotlib as mpl

    _register_fonts()
    printed = medium in PRINTED
    # A browser gives an <img> no web fonts, so letters become outlines. In a PDF they stay text.
    with mpl.rc_context(STYLE | {"svg.fonttype": "none" if printed else "path"}):
        _laid_out(draw, size, LEAST_LETTERS.get(medium, 0)).savefig(
            out := io.BytesIO(),
            format="svg",
            transparent=printed,
            metadata={"Date": None, "Creator": None, "Type": None, "Format": None},
        )
    # Matplotlib names each clipping path from its unrounded bounds, whose last digits vary from run to run.
    numbers: dict[bytes, int] = {}
    return _CLIP_NAME.sub(lambda name: b"clip%d" % numbers.setdefault(name[0], len(numbers)), out.getvalue())


@lru_cache(maxsize=8)
def _laid_out(draw: Callable[[Figure], object], size: tuple[float, float], least_letters: int) -> Figure:
    """Remembered, since paper and a wide screen have the same. Left to `savefig`, it costs a whole extra drawing."""
    from matplotlib.backends.backend_svg import FigureCanvasSVG
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine
    from matplotlib.text import Text

    figure = Figure(size, dpi=72, layout=(layout := ConstrainedLayoutEngine()))
    FigureCanvasSVG(figure)
    draw(figure)
    for text in figure.findobj(Text) if least_letters else []:
        text.set_fontsize(max(text.get_fontproperties().get_size_in_points(), least_letters))
    layout.execute(figure)
    figure.set_layout_engine(None)
    return figure


@cache
def _register_fonts() -> None:
    from matplotlib import font_manager

    for path in fonts.FACES.values():
        font_manager.fontManager.addfont(path)


def is_narrow(figure: Figure) -> bool:
    return figure.get_figwidth() < WIDE


def panels(figure: Figure, count: int) -> list[Axes]:
    """Side by side, or stacked on a phone."""
    shape = (count, 1) if is_narrow(figure) else (1, count)
    return list(figure.subplots(*shape, sharey=True, squeeze=False).ravel())


def wrapped(text: str, figure: Figure, wide: int = 80, narrow: int = 42) -> str:
    return textwrap.fill(text, narrow if is_narrow(figure) else wide)


def bars(
    data: pd.DataFrame, label: str, value: str, unit: str, marked: Sequence[bool] | pd.Series = (), places: int = 1
) -> Chart:
    """Labelled bars from zero. Marked ones are hatched orange."""
    flags = list(marked) or [False] * len(data)

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        drawn = axes.barh(range(len(data)), data[value], color=[ORANGE if flag else NAVY for flag in flags], height=0.7)
        for bar, flag in zip(drawn, flags, strict=True):
            bar.set(hatch="//" if flag else None, edgecolor="white", linewidth=0)
        axes.bar_label(drawn, [number(each, places) for each in data[value]], padding=4)
        axes.set_yticks(range(len(data)), [wrapped(str(name), figure, 48, 21) for name in data[label]])
        axes.set(ylim=(len(data) - 0.4, -0.6), xlim=(0, 1.18 * (data[value].max() or 1)))
        figure.supxlabel(wrapped(unit, figure), fontsize=12)
        axes.tick_params(axis="y", length=0)

    values = "; ".join(f"{name}, {number(each, places)}" for name, each in zip(data[label], data[value], strict=True))
    return Chart(f"Bar chart. {unit}: {values}.", data, draw, 0.9 + 0.32 * len(data), 1.1 + 0.38 * len(data))
