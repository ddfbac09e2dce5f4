"""An empty presentation with our master and its layouts, from the templates in reports/shared/formats/slides."""

import io
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import jinja2
import pptx
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.presentation import Presentation
from pptx.util import Pt

from analysis.base.storage import zipped
from analysis.render.formats.office import FONT
from analysis.render.words import shared_folder


class Frame(NamedTuple):
    """In points, on a slide of 960 by 540."""

    left: float
    top: float
    width: float
    height: float

    def inset(self, across: float, down: float) -> "Frame":
        return Frame(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)


class Part(NamedTuple):
    name: str
    content_type: str
    relationship: str


LAYOUTS = ("opening", "teaching", "task", "answer")
FRAMES = {
    "title": Frame(48, 6, 864, 70),
    "body": Frame(48, 98, 864, 406),
    "deck": Frame(48, 36, 864, 40),
    "lesson": Frame(48, 80, 640, 180),
    "objective": Frame(48, 298, 640, 136),
    "credit": Frame(48, 436, 864, 78),
}
TITLE_SIZE = 36
GAP = 10  # between paragraphs, and between pieces
TABLE_STYLE = "{6E25E649-3F16-4E02-A733-19D2CDBF48F1}"


def empty_presentation(footer: str) -> Presentation:
    main = Part("ppt/presentation.xml", CONTENT_TYPE.PML_PRESENTATION_MAIN, RELATIONSHIP_TYPE.OFFICE_DOCUMENT)
    master = Part("ppt/slideMasters/slideMaster1.xml", CONTENT_TYPE.PML_SLIDE_MASTER, RELATIONSHIP_TYPE.SLIDE_MASTER)
    theme = Part("ppt/theme/theme1.xml", CONTENT_TYPE.OFC_THEME, RELATIONSHIP_TYPE.THEME)
    tables = Part("ppt/tableStyles.xml", CONTENT_TYPE.PML_TABLE_STYLES, RELATIONSHIP_TYPE.TABLE_STYLES)
    properties = Part("ppt/presProps.xml", CONTENT_TYPE.PML_PRES_PROPS, RELATIONSHIP_TYPE.PRES_PROPS)
    layouts = [
        Part(f"ppt/slideLayouts/slideLayout{number}.xml", CONTENT_TYPE.PML_SLIDE_LAYOUT, RELATIONSHIP_TYPE.SLIDE_LAYOUT)
        for number, _ in enumerate(LAYOUTS, 1)
    ]
    files = {
        "[Content_Types].xml": _filled("content-types", parts=[main, master, theme, tables, properties, *layouts]),
        main.name: _filled("presentation"),
        master.name: _filled("master", footer=footer),
        theme.name: _filled("theme"),
        tables.name: _filled("table-styles"),
        properties.name: _filled("properties"),
        "_rels/.rels": _filled("relationships", parts=[main]),
    }
    files |= {part.name: _filled("layout", layout=layout) for part, layout in zip(layouts, LAYOUTS, strict=True)}
    uses = {main: [master, theme, tables, properties], master: [*layouts, theme]} | {
        layout: [master] for layout in layouts
    }
    for part, used in uses.items():
        path = PurePosixPath(part.name)
        files[f"{path.parent}/_rels/{path.name}.rels"] = _filled("relationships", parts=used)
    return pptx.Presentation(io.BytesIO(zipped(files)))


def _filled(template: str, **values: object) -> bytes:
    return _templates(shared_folder()).get_template(f"{template}.xml").render(values).strip().encode()


@cache
def _templates(shared: Path) -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(shared / "formats" / "slides")
    environment = jinja2.Environment(loader=loader, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters["emu"] = Pt
    environment.globals |= {"frames": FRAMES, "layouts": LAYOUTS, "font": FONT, "table_style": TABLE_STYLE}
    environment.globals |= {"title_size": TITLE_SIZE}
    return environment
