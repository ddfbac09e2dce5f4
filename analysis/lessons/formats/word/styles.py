"""An empty A4 document, with the named styles that a teacher can change in one place."""

import io
from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.styles.style import ParagraphStyle
from docx.text.paragraph import Paragraph

from analysis.base.cache import rendered_once
from analysis.kit.colours import NAVY
from analysis.lessons.formats.office import CODE_FONT, FONT

# These lengths are in millimetres.
WIDTH, INDENT = 180, 8
BUILT_IN = {"Normal", "Heading 1", "Heading 2", "Header", "Footer", "Caption", "Strong", "Emphasis", "Table Grid"}
NEEDED_BY_WORD = {"Default Paragraph Font", "Normal Table", "No List"}
# Each list has a style, a kind of number, a way to show that, and an indent.
LISTS = {
    "Question": ("decimal", "%1.", INDENT),
    "Choice": ("upperLetter", "%1", 2 * INDENT),
    "Step": ("decimal", "%1.", 2 * INDENT),
    "Point": ("bullet", "•", 2 * INDENT),
    "Code Line": ("decimal", "%1", INDENT + 2),
}
# Our lists' numbers start clear of the template's own.
FIRST_LIST = 100
# Among a paragraph's properties, these elements must follow its borders.
AFTER_BORDERS = ("w:shd", "w:tabs", "w:spacing", "w:ind", "w:contextualSpacing", "w:jc", "w:outlineLvl", "w:rPr")


def empty_document(size: int) -> Document:
    return docx.Document(io.BytesIO(rendered_once(_template, size)))


def style_id(name: str) -> str:
    """Given a name instead, python-docx would search every style twice, for each paragraph."""
    return name.replace(" ", "")


def element(tag: str, *children: Any, **attributes: object) -> Any:
    """One of Word's own elements, for the few settings that python-docx has no property for."""
    made = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    made.extend(children)
    return made


def new_list(document: Document, style: str, start: int) -> int:
    """A list that counts afresh."""
    numbered = document.part.numbering_part.element.add_num(FIRST_LIST + list(LISTS).index(style))
    numbered.add_lvlOverride(0).add_startOverride(start)
    return int(numbered.numId)


def put_in_list(item: Paragraph | ParagraphStyle, list_number: int) -> None:
    numbering = item.paragraph_format.element.get_or_add_pPr().get_or_add_numPr()
    numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = 0, list_number


def _template(size: int) -> bytes:
    document = docx.Document()
    _strip(document)
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = Mm((210 - WIDTH) / 2)
    page.top_margin, page.bottom_margin = Mm(17), Mm(24)
    page.header_distance = page.footer_distance = Mm(8)
    _add_styles(document, size)
    _add_lists(document)
    document.save(out := io.BytesIO())
    return out.getvalue()


def _strip(document: Document) -> None:
    """python-docx's template is an old American one, with 160 styles and a thumbnail."""
    for style in list(document.styles):
        if style.name not in BUILT_IN | NEEDED_BY_WORD:
            style.delete()
    for unwanted in document.styles.element.xpath("w:style/w:link | w:style/w:rPr/w:rFonts | w:style/w:pPr/w:tabs"):
        unwanted.getparent().remove(unwanted)
    document.styles.element.xpath("w:docDefaults//w:lang")[0].set(qn("w:val"), "en-GB")
    document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']")[0].set(qn("w:val"), "15")
    document.part.numbering_part.element.clear()
    for relationships in (document.part.rels, document.part.package.rels):
        for key, relationship in list(relationships.items()):
            if relationship.reltype.endswith(("stylesWithEffects", "thumbnail", "customXml")):
                del relationships[key]


def _add_styles(document: Document, size: int) -> None:
    def style(name: str, points: float = 0, before: float = 0, after: float = 5, **layout: Any) -> Any:
        made: Any = (
            document.styles[name] if name in BUILT_IN else document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        )
        if name != "Normal":
            made.base_style, made.quick_style = document.styles["Normal"], True
        made.font.size = Pt(points) if points else None
        for key, value in ({"space_before": Pt(before), "space_after": Pt(after)} | layout).items():
            setattr(made.paragraph_format, key, value)
        return made

    def tabbed(made: Any, leader: WD_TAB_LEADER = WD_TAB_LEADER.SPACES) -> Any:
        made.paragraph_format.tab_stops.add_tab_stop(Mm(WIDTH), WD_TAB_ALIGNMENT.RIGHT, leader)
        return made

    style("Normal", size, line_spacing=1.0).font.name = FONT
    headings = [
        style("Heading 1", 21, after=0, page_break_before=True),
        style("Heading 2", size + 2, before=8, after=3),
    ]
    for heading in [*headings, style("Caption", before=3, after=2, keep_with_next=True)]:
        heading.font.color.rgb = RGBColor.from_string(NAVY[1:])
    tabbed(style("Lesson Title", 12, after=0))
    _border(style("Objective", 12, after=8), ["bottom"])
    style("Question", before=11)
    style("Question Text", left_indent=Mm(INDENT))
    tabbed(style("Answer Line", before=0.8 * size, after=0, left_indent=Mm(INDENT)), WD_TAB_LEADER.LINES)
    style("Marks", before=2, after=0, alignment=WD_ALIGN_PARAGRAPH.RIGHT)
    for name in ("Choice", "Step", "Point"):
        style(name, after=2)
    for name in ("Code", "Code Line"):
        style(name, 12, after=0, keep_with_next=True).font.name = CODE_FONT
    _border(style("Note", before=4, after=4, left_indent=Mm(2), right_indent=Mm(2)), ["top", "left", "bottom", "right"])
    style("Table Text", before=1.5, after=1.5)
    style("Card Text", after=0)
    _border(style("Card Foot", before=4, after=0), ["top"])
    style("Source", 9)
    style("Gap", 4, after=0)
    tabbed(style("Header", 10, after=0))
    tabbed(style("Footer", 8, after=0))
    document.styles.add_style("Code Word", WD_STYLE_TYPE.CHARACTER).font.name = CODE_FONT


def _border(style: Any, sides: list[str]) -> None:
    lines = (element(side, val="single", sz=6, space=3, color="5A5A5A") for side in sides)
    style.element.get_or_add_pPr().insert_element_before(element("pBdr", *lines), *AFTER_BORDERS)


def _add_lists(document: Document) -> None:
    for identifier, (style, (kind, shown, indent)) in enumerate(LISTS.items(), FIRST_LIST):
        settings = {"start": 1, "numFmt": kind, "pStyle": style_id(style), "lvlText": shown, "lvlJc": "left"}
        level = element("lvl", *(element(name, val=value) for name, value in settings.items()), ilvl=0)
        level.append(element("pPr", element("ind", left=Mm(indent).twips, hanging=Mm(INDENT).twips)))
        level.append(element("rPr", element("b", val=int(style != "Code Line"))))
        document.part.numbering_part.element.append(element("abstractNum", level, abstractNumId=identifier))
    for style in LISTS:
        put_in_list(document.styles[style], new_list(document, style, 1))
