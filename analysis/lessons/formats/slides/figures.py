"""Charts and pictures, which are never shown so small that their lettering falls below 18 points."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from lxml import etree

from analysis.base.errors import ClassroomError
from analysis.kit.chart import SLIDE_LETTERS
from analysis.lessons.formats import office
from analysis.lessons.formats.outline import Paragraph, Picture
from analysis.lessons.formats.slides import text
from analysis.lessons.formats.slides.canvas import Canvas
from analysis.lessons.formats.slides.geometry import BODY, GAP, Frame
from analysis.lessons.formats.slides.pieces import Piece

LETTERING = 18
# A picture with no lettering is shown between these heights: on its own, and at the head of a few words.
WORDLESS, THUMBNAIL = (110, 260), (84, 130)
# Such a picture looks better beside its words than under them, by this much.
BESIDE = 8


@dataclass(frozen=True)
class Figure(Piece):
    raster: office.Raster
    alt: str
    least: float  # This and `most` are widths.
    most: float
    is_lettered: bool = False

    @property
    def is_fixed(self) -> bool:
        """A chart has one size and one place, so that it holds still as it is built up."""
        return self.least == self.most

    def height(self, width: float, size: float) -> float:
        return self.least / self.raster.aspect if width >= self.least else math.inf

    def best_height(self, width: float, size: float) -> float:
        return min(width, self.most) / self.raster.aspect

    def worth(self, frame: Frame) -> float:
        width = min(frame.width, frame.height * self.raster.aspect, self.most)
        return min(width / math.sqrt(self.raster.aspect), 440) / 14 + BESIDE * (
            frame.left > BODY.left and not self.is_lettered
        )

    def draw(self, canvas: Canvas, frame: Frame, size: float) -> None:
        canvas.picture(frame, self.raster, self.alt)


@dataclass(frozen=True)
class Pictured(Piece):
    """A small picture, with its words on the right."""

    figure: Figure
    paragraphs: tuple[Paragraph, ...]

    def height(self, width: float, size: float) -> float:
        room = width - self._indent
        return max(THUMBNAIL[0], text.height_of(self.paragraphs, room, size)) if room > 8 * size else math.inf

    def best_height(self, width: float, size: float) -> float:
        return max(THUMBNAIL[1], self.height(width, size))

    def draw(self, canvas: Canvas, frame: Frame, size: float) -> None:
        self.figure.draw(canvas, frame._replace(width=THUMBNAIL[1]), size)
        words = Frame(frame.left + self._indent, frame.top, frame.width - self._indent, frame.height)
        canvas.label(words, self.paragraphs, size, middle=True)

    @property
    def _indent(self) -> float:
        return THUMBNAIL[1] + 2 * GAP


def figure_of(picture: Picture, svg: bytes) -> Figure:
    raster = office.raster(svg, office.ON_SLIDE, picture.is_chart)
    width, smallest = _lettering(svg)
    least = width * LETTERING / smallest
    if picture.is_chart:
        least = most = max(least, width * LETTERING / SLIDE_LETTERS)
    elif least:
        most = BODY.width
    else:
        least, most = min(WORDLESS[0] * raster.aspect, BODY.width / 2), WORDLESS[1] * raster.aspect
    if (excess := max(least / BODY.width, least / raster.aspect / BODY.height)) > 1:
        raise ClassroomError(
            f"The lettering of {picture.path} would be under {LETTERING} points on a slide. "
            f"Its smallest font-size is {smallest:g}, and must be {math.ceil(smallest * excess)} or more."
        )
    return Figure(raster, picture.alt, least, most, math.isfinite(smallest))


def thumbnail_of(picture: Picture, svg: bytes) -> Figure:
    if math.isfinite(_lettering(svg)[1]):
        raise ClassroomError(f"{picture.path} is shown small on a slide, so it must have no lettering.")
    # The macros for rows and key words cannot say what a picture shows, so the picture may say it.
    alt = etree.fromstring(svg).get("aria-label", picture.alt)
    return Figure(office.raster(svg, office.PORTRAIT), alt, *THUMBNAIL)


@lru_cache(maxsize=256)
def _lettering(svg: bytes) -> tuple[float, float]:
    """The picture's width and its smallest type, in its own units. With no lettering, that is endless."""
    root = etree.fromstring(svg)
    return float(root.attrib["viewBox"].split()[2]), min(_type_sizes(root, 16, 1), default=math.inf)


def _type_sizes(element: etree._Element, size: float, scale: float) -> Iterator[float]:
    styled = re.search(r"font(?:-size)?:[^;]*?([\d.]+)px", element.get("style", ""))
    size = float(styled[1] if styled else element.get("font-size", "").removesuffix("px") or size)
    scale *= math.prod(map(float, re.findall(r"scale\(-?([\d.]+)", element.get("transform", ""))))
    if etree.QName(element).localname in ("text", "tspan") and (element.text or "").strip():
        yield size * scale
    for child in element.iterchildren("{*}*"):
        yield from _type_sizes(child, size, scale)
