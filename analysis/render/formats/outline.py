"""Pandoc's tree, reduced to the few things that slides and Word documents are made of."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from analysis.base.errors import ClassroomError

Node = Mapping[str, Any]
QUOTES = {"SingleQuote": ("‘", "’"), "DoubleQuote": ("“", "”")}
SPACES = {"Space": " ", "SoftBreak": " ", "LineBreak": "\n"}
USUAL_BLANK = 3


class Run(NamedTuple):
    text: str = ""
    bold: bool = False
    italic: bool = False
    code: bool = False
    answer: bool = False
    blank: float = 0  # ems of room for an answer that is not shown


Runs = tuple[Run, ...]


@dataclass(frozen=True)
class Paragraph:
    runs: Runs
    kind: Literal["text", "heading", "bullet", "numbered", "lettered"] = "text"
    number: int = 0  # of an item in its list


@dataclass(frozen=True)
class Table:
    shares: tuple[float, ...]  # of the width
    aligns: tuple[Literal["left", "center", "right"], ...]
    head: tuple[Runs, ...]
    rows: tuple[tuple[Runs, ...], ...]


@dataclass(frozen=True)
class Listing:
    lines: tuple[str, ...]
    numbered: bool


@dataclass(frozen=True)
class Picture:
    path: str
    alt: str
    width: str = "100%"  # or in mm
    is_chart: bool = False


@dataclass(frozen=True)
class Box:
    """A div. Its role is its first class."""

    role: str
    classes: Sequence[str]
    attributes: Mapping[str, str]
    blocks: Sequence["Block"]

    def inner(self, role: str) -> list["Box"]:
        return [block for block in self.blocks if isinstance(block, Box) and block.role == role]

    @property
    def paragraphs(self) -> list[Paragraph]:
        """At any depth."""
        nested = [block.paragraphs if isinstance(block, Box) else [block] for block in self.blocks]
        return [block for blocks in nested for block in blocks if isinstance(block, Paragraph)]


Block = Paragraph | Table | Listing | Picture | Box


@dataclass(frozen=True)
class Outline:
    meta: Mapping[str, str]
    boxes: Sequence[Box]


def outline(pandoc_json: bytes) -> Outline:
    tree = json.loads(pandoc_json)
    meta = {key: text_of(_runs(value["c"])) for key, value in tree["meta"].items() if value["t"] == "MetaInlines"}
    return Outline(meta, [block for block in _blocks(tree["blocks"]) if isinstance(block, Box)])


def text_of(runs: Runs) -> str:
    return "".join(run.text for run in runs)


def in_bold(runs: Runs) -> Runs:
    return tuple(run._replace(bold=True) for run in runs)


def is_room_to_write(cell: Runs) -> bool:
    return not text_of(cell).strip()


def _blocks(nodes: Sequence[Node]) -> Iterator[Block]:
    for node in nodes:
        match node["t"], node.get("c", ()):
            case "Para" | "Plain", inlines:
                if runs := _runs(inlines):
                    yield Paragraph(runs)
                yield from (_picture(*inline["c"]) for inline in inlines if inline["t"] == "Image")
            case "Header", [_, _, inlines]:
                yield Paragraph(_runs(inlines), "heading")
            case "BulletList", items:
                yield from _items(items, "bullet", 1)
            case "OrderedList", [[start, *_], items]:
                yield from _items(items, "numbered", start)
            case "BlockQuote", blocks:
                yield Box("note", ["note"], {}, list(_blocks(blocks)))
            case "CodeBlock", [[_, classes, _], text]:
                yield Listing(tuple(text.split("\n")), "python" in classes)
            case "Table", [_, _, columns, [_, head], [[_, _, _, rows]], _]:
                yield _table(columns, head, rows)
            case "Div", [[_, ["chart"], attributes], blocks]:
                yield Picture(f"{dict(attributes)['stem']}.svg", text_of(_cell(blocks)), is_chart=True)
            case "Div", [[_, classes, attributes], blocks]:
                yield Box(classes[0] if classes else "", classes, dict(attributes), list(_blocks(blocks)))
            case "RawBlock", _:
                pass  # HTML, which is for the web
            case kind, _:
                raise ClassroomError(f"Slides and Word documents cannot hold Markdown’s {kind}.")


def _items(items: Sequence[Sequence[Node]], kind: Literal["bullet", "numbered"], start: int) -> Iterator[Block]:
    for number, item in enumerate(items, start):
        for place, block in enumerate(_blocks(item)):
            yield replace(block, kind=kind, number=number) if isinstance(block, Paragraph) and not place else block


def _picture(attr: Sequence[Any], alt: Sequence[Node], target: Sequence[str]) -> Picture:
    return Picture(target[0], text_of(_runs(alt)), dict(attr[2]).get("width", Picture.width))


def _table(columns: Sequence[Any], head: Sequence[Any], rows: Sequence[Any]) -> Table:
    def cells(row: Sequence[Any]) -> tuple[Runs, ...]:
        return tuple(_cell(cell[-1]) for cell in row[1])

    widths = [width.get("c", 1) for _, width in columns]
    sides: dict[str, Any] = {"AlignRight": "right", "AlignCenter": "center"}
    aligns = tuple(sides.get(align["t"], "left") for align, _ in columns)
    shares = tuple(width / sum(widths) for width in widths)
    return Table(shares, aligns, cells(head[0]) if head else (), tuple(map(cells, rows)))


def _cell(nodes: Sequence[Node]) -> Runs:
    return tuple(run for block in _blocks(nodes) if isinstance(block, Paragraph) for run in block.runs)


def _runs(inlines: Sequence[Node]) -> Runs:
    """Neighbours in the same style are joined."""
    alike = groupby(_styled(inlines, Run()), itemgetter(1))
    return tuple(style._replace(text="".join(text for text, _ in group)) for style, group in alike)


def _styled(inlines: Sequence[Node], style: Run) -> Iterator[tuple[str, Run]]:
    for node in inlines:
        match node["t"], node.get("c", ()):
            case "Str", text:
                yield text, style
            case kind, _ if kind in SPACES:
                yield SPACES[kind], style
            case "Strong", inner:
                yield from _styled(inner, style._replace(bold=True))
            case "Emph", inner:
                yield from _styled(inner, style._replace(italic=True))
            case "Code", [_, text]:
                yield text, style._replace(code=True)
            case "Quoted", [quote, inner]:
                opening, closing = QUOTES[quote["t"]]
                yield from [(opening, style), *_styled(inner, style), (closing, style)]
            case "Span", [[_, classes, attributes], []] if "answer" in classes:
                yield "", style._replace(blank=float(dict(attributes).get("width", USUAL_BLANK)))
            case "Span", [[_, classes, _], inner]:
                yield from _styled(inner, style._replace(answer=style.answer or "answer" in classes))
            case "Link", [_, inner, _]:
                yield from _styled(inner, style)
            case "Superscript", [{"t": "Str", "c": "2"}]:
                yield "²", style
            case "Image" | "RawInline", _:
                pass  # a picture follows its paragraph
            case kind, _:
                raise ClassroomError(f"Slides and Word documents cannot hold Markdown’s {kind}.")
