"""What PowerPoint and Word files share: their fonts, and pictures as PNG."""

import io
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from analysis.base.cache import rendered_once
from analysis.kit.colours import GREY, INK, NAVY
from analysis.lessons.formats.outline import Box, Run, Runs
from analysis.tools.typst import typeset

# Office brings both, on Windows and on a Mac, and Google Slides and Docs have them too.
FONT, CODE_FONT = "Calibri", "Consolas"
# No picture needs more pixels than this, across and down.
Pixels = tuple[int, int]
ICON, PORTRAIT, ON_SLIDE, ON_PAGE = (200, 200), (400, 400), (1200, 640), (1400, 1400)
# With fewer, a short orange line can vanish from a chart.
COLOURS_KEPT = 64


@dataclass(frozen=True)
class Raster:
    png: bytes
    aspect: float  # This is the width divided by the height.


# It takes a picture's path and its size in pixels.
Rasters = Callable[[str, Pixels], Raster]


def rasters(figures: Mapping[str, bytes], charts: Container[str] = ()) -> Rasters:
    """`charts` has the paths of those figures that are charts, without their ending."""
    return lambda path, pixels: raster(figures[path], pixels, path.removesuffix(".svg") in charts)


@lru_cache(maxsize=512)
def raster(svg: bytes, pixels: Pixels, is_chart: bool = False) -> Raster:
    """Most pictures are the same in every district, and are kept on disk. A chart belongs to one."""
    return _drawn(svg, pixels) if is_chart else rendered_once(_drawn, svg, pixels)


def _drawn(svg: bytes, pixels: Pixels) -> Raster:
    source = f"""#set page(width: auto, height: auto, margin: 0pt, fill: none)
        #set text(font: "Source Sans Pro")
        #context {{
          let size = measure(image("picture.svg"))
          image("picture.svg", width: calc.min({pixels[0]}pt, {pixels[1]}pt * (size.width / size.height)))
        }}"""
    picture = Image.open(io.BytesIO(typeset(source.encode(), {"picture.svg": svg}, "png", "drawing a picture")))
    return _saved(picture.convert("RGBA").quantize(COLOURS_KEPT, Image.Quantize.FASTOCTREE))


@cache
def hundred_square(shaded: int) -> Raster:
    """As on paper: shaded from the bottom left, with white lines over the shading."""
    cell = 36
    picture = Image.new("P", (10 * cell, 10 * cell))
    pen = ImageDraw.Draw(picture)
    for index in range(100):
        left, top = index % 10 * cell, (9 - index // 10) * cell
        fill, line = (NAVY, "white") if index < shaded else ("white", GREY)
        pen.rectangle((left, top, left + cell - 1, top + cell - 1), fill, line, width=2 if index < shaded else 1)
    pen.rectangle((0, 0, 10 * cell - 1, 10 * cell - 1), outline=INK, width=3)
    return _saved(picture)


def _saved(picture: Image.Image) -> Raster:
    picture.save(out := io.BytesIO(), "png")
    return Raster(out.getvalue(), picture.width / picture.height)


def figure_and_words(clue: Box) -> tuple[Run, Runs]:
    """A clue opens with its number in bold."""
    figure, first, *rest = clue.paragraphs[0].runs
    return figure, (first._replace(text=first.text.lstrip()), *rest)
