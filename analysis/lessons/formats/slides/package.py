"""The files inside a .pptx, from the templates in reports/shared/formats/slides.

A deck is made for every lesson of every district, and filling text is four times as quick as python-pptx's objects.
"""

import posixpath
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import jinja2

from analysis.base.cache import compiled_templates
from analysis.lessons.formats.office import FONT
from analysis.lessons.formats.slides.canvas import Canvas
from analysis.lessons.formats.slides.geometry import FRAMES, TITLE_SIZE, emu
from analysis.templates.words import shared_folder

LAYOUTS = ("opening", "teaching", "task", "answer")
TABLE_STYLE = "{6E25E649-3F16-4E02-A733-19D2CDBF48F1}"
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'


@dataclass(eq=False)
class Part:
    """Its kind names its template, content type and relationship. It calls what it uses rId1, rId2 and so on."""

    kind: str
    name: str
    content: bytes
    uses: list["Part"] = field(default_factory=list)


class Named(NamedTuple):
    kind: str
    name: str


def files_of(slides: Sequence[Canvas], title: str, mark: str, footer: str) -> dict[str, bytes]:
    """In order of kind, so that files which are alike compress together."""
    parts: dict[str, list[Part]] = {}
    templates = _templates(shared_folder())

    def add(kind: str, name: str, uses: Sequence[Part] = (), content: bytes = b"", **values: Hashable) -> Part:
        alike = parts.setdefault(kind, [])
        alike.append(Part(kind, name.format(len(alike) + 1), content or _filled(templates, kind, **values), list(uses)))
        return alike[-1]

    theme, notes_theme = add("theme", "ppt/theme/theme{}.xml"), add("theme", "ppt/theme/theme{}.xml")
    master = add("slideMaster", "ppt/slideMasters/slideMaster1.xml", footer=footer)
    layouts = {
        name: add("slideLayout", "ppt/slideLayouts/slideLayout{}.xml", [master], layout=name) for name in LAYOUTS
    }
    master.uses = [*layouts.values(), theme]
    notes_master = add("notesMaster", "ppt/notesMasters/notesMaster1.xml", [notes_theme])
    pngs = dict.fromkeys(png for slide in slides for png in slide.pictures)
    pictures = {png: add("image", "ppt/media/image{}.png", content=png) for png in pngs}
    for slide in slides:
        uses = [*(pictures[png] for png in slide.pictures), layouts[slide.layout]]
        part = add("slide", "ppt/slides/slide{}.xml", uses, slide=slide)
        if slide.notes:
            part.uses.append(
                add("notesSlide", "ppt/notesSlides/notesSlide{}.xml", [notes_master, part], lines=tuple(slide.notes))
            )
    settings = [add("tableStyles", "ppt/tableStyles.xml"), add("presProps", "ppt/presProps.xml")]
    uses = [master, notes_master, *parts["slide"], theme, *settings]
    main = add("presentation", "ppt/presentation.xml", uses, count=len(slides))
    about = add("core-properties", "docProps/core.xml", title=title, mark=mark)

    every = [part for alike in parts.values() for part in alike]
    files = {"[Content_Types].xml": _filled(templates, "content-types", parts=_named(every))}
    files |= _relationships(templates, "", _named([main, about]))
    files |= {part.name: part.content for part in every}
    for part in every:
        files |= _relationships(templates, part.name, _named(part.uses)) if part.uses else {}
    return files


def _named(parts: Sequence[Part]) -> tuple[Named, ...]:
    return tuple(Named(part.kind, part.name) for part in parts)


@lru_cache(maxsize=1024)
def _relationships(templates: jinja2.Environment, name: str, uses: tuple[Named, ...]) -> dict[str, bytes]:
    folder, file = posixpath.split(name)
    targets = tuple((part, posixpath.relpath(f"/{part.name}", f"/{folder}")) for part in uses)
    return {posixpath.join(folder, "_rels", f"{file}.rels"): _filled(templates, "relationships", targets=targets)}


@lru_cache(maxsize=4096)
def _filled(templates: jinja2.Environment, name: str, **values: Hashable) -> bytes:
    """Remembered, since most parts are the same in every deck."""
    return (DECLARATION + templates.get_template(f"{name}.xml").render(values)).encode()


@cache
def _templates(shared: Path) -> jinja2.Environment:
    def unindented(name: str) -> str:
        return "".join(map(str.strip, (shared / "formats" / "slides" / name).read_text(encoding="utf-8").splitlines()))

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(unindented),
        bytecode_cache=compiled_templates("slides"),
        undefined=jinja2.StrictUndefined,
    )
    environment.filters["emu"] = emu
    environment.globals |= {"frames": FRAMES, "layouts": LAYOUTS, "title_size": TITLE_SIZE}
    environment.globals |= {"font": FONT, "table_style": TABLE_STYLE}
    return environment
