"""The decks, read back with python-pptx and as LibreOffice draws them."""

import io
import re
import subprocess
from dataclasses import replace

import pptx
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from analysis.base.errors import ClassroomError
from analysis.base.storage import zipped
from analysis.kit.colours import NAVY, ORANGE
from analysis.kit.graph_paper import GraphPaper, Line, Mark, Scale
from analysis.kit.project import TIERS
from analysis.lessons.formats import office
from analysis.lessons.formats.outline import Paragraph, Picture, Run
from analysis.lessons.formats.printed import only_on_slides
from analysis.lessons.formats.slides.canvas import Canvas
from analysis.lessons.formats.slides.deck import presentation
from analysis.lessons.formats.slides.figures import figure_of
from analysis.lessons.formats.slides.layout import BODY, layouts
from analysis.lessons.formats.slides.pieces import Words
from analysis.lessons.formats.slides.rows import Row, Tile
from analysis.lessons.variants import selected
from analysis.templates.filling import Page, fill_text
from analysis.templates.words import glossary
from tests.support.paper import Pack
from tests.support.specimen import CHART, DECKS, SLIDES, SOURCE, lesson_of, rewritten, specimen, written

POINT, FOOTER = 12700, 32


def slides_of(lesson):
    return list(pptx.Presentation(io.BytesIO(written(lesson, SLIDES))).slides)


def boxes(slide):
    """The words of each shape and cell, and its left, top, width and height."""
    for shape in slide.shapes:
        if shape.has_text_frame:
            yield shape.text_frame.text, (shape.left, shape.top, shape.width, shape.height)
        elif getattr(shape, "has_table", False):
            top = shape.top
            for row in shape.table.rows:
                left = shape.left
                for column, cell in zip(shape.table.columns, row.cells, strict=True):
                    yield cell.text, (left, top, column.width, row.height)
                    left += column.width
                top += row.height


def words_on(slide):
    return " ".join(words for words, _ in boxes(slide))


def letters(text):
    return "".join(filter(str.isalnum, text))


@pytest.fixture(scope="module")
def deck():
    return slides_of(specimen())


def test_an_answer_comes_on_the_slide_after_its_question(deck):
    titles = [slide.shapes.title.text for slide in deck]
    assert titles[4:9] == [
        "Your turn",
        "Your turn: answers",
        "Think about it",
        "Hinge question",
        "Hinge question: answers",
    ]
    assert titles[9:12] == ["Exit quiz", "Exit quiz", "Exit quiz: answers"]
    assert [number for number, slide in enumerate(deck) if "SECRET" in words_on(slide)] == [5]
    assert "✓" not in words_on(deck[7]) and "4 ✓" in words_on(deck[8])


def test_words_to_say_and_misconceptions_are_in_the_notes(deck):
    assert deck[1].notes_slide.notes_text_frame.text == "Words for the notes."
    assert "Takes the first." in deck[8].notes_slide.notes_text_frame.text


def test_advice_on_marking_is_kept_off_the_board():
    lesson = rewritten(
        rewritten(specimen(), 'task="why"', 'ask="why"'), r"others\. SECRET", "others. Accept any reason."
    )
    answers = slides_of(lesson)[7]
    assert "It has seen the others." in words_on(answers) and "Accept" not in words_on(answers)
    assert answers.notes_slide.notes_text_frame.text == "Accept any reason."


def test_a_long_table_goes_on_to_another_slide_under_its_heading():
    rows = "".join(f"| Row {number} | 1 | 2 |\n" for number in range(16))
    slides = slides_of(rewritten(specimen(), r"^(?=\| ▲ South)", rows))
    first, second = (words_on(slide) for slide in slides[4:6])
    assert "Your turn (continued)" in second and "Its numbers" in first and "Its numbers" in second
    assert all(f"Row {number} " in first + second for number in range(16))


@given(st.lists(st.lists(st.text("aeilmW", min_size=1, max_size=12), min_size=1, max_size=40), min_size=1, max_size=12))
def test_any_paragraphs_are_all_placed_in_order_inside_the_body(paragraphs):
    wanted = [Paragraph((Run(" ".join(words)),)) for words in paragraphs]
    placed = [each for layout in layouts([Words((each,)) for each in wanted], "") for each in layout.placed]
    assert [each for piece, _ in placed for each in piece.paragraphs] == wanted
    assert all(BODY.top <= frame.top <= BODY.top + BODY.height - frame.height + 0.01 for _, frame in placed)


@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        ('show="bars"', 'show="absent"', 'show="absent" is not in the lesson'),
        ("Imagine that", "Imagine that " * 200, '"Could cars tell us where\\?" is too big'),
        ('first="for area"', 'first="while"', "No line of the program shown on a slide has “while”"),
        ("cut=3", "cut=13", "has 12 cards, and needs at least 13"),
    ],
)
def test_a_slide_that_cannot_be_made_fails_the_build_by_name(pattern, replacement, cause):
    with pytest.raises(ClassroomError, match=cause):
        slides_of(rewritten(specimen(), pattern, replacement))


def titled(deck, title):
    return next(slide for slide in deck if slide.shapes.title.text == title)


def named(slide, name):
    return [shape for shape in slide.shapes if shape.name.startswith(name)]


def test_one_slide_has_the_right_choice_of_every_quiz_question_and_no_wrong_one(deck):
    words = words_on(titled(deck, "Exit quiz: answers"))
    assert re.findall(r"([A-D]) ✓", words) == list("ABCD") and "12" not in words


def test_the_aims_are_the_objective_and_the_glossarys_words_with_pictures(deck):
    assert specimen().objective in words_on(titled(deck, "Today’s goal"))
    key_words = titled(deck, "Key words")
    assert glossary()["model"] in words_on(key_words)
    assert key_words.element.xpath(".//p:pic//@descr")[1] == "A die showing five"


def test_only_the_youngest_get_cartoons_for_key_words():
    def pictures(tier):
        page = Page(SOURCE)
        macro = '{% import "shared/slides.md" as deck with context %}{{ deck.key_words("model") }}'
        fill_text(macro, {"page": page, "tier": tier}, SOURCE)
        return list(page.pictures)

    assert [pictures(tier) for tier in TIERS] == [["figures/rule-machine.svg"], *[["figures/word-model.svg"]] * 2]


def test_a_rows_cut_and_crosses_are_on_the_cards_that_they_name(deck):
    slide = titled(deck, "A row")
    cards, (first, last, cut) = named(slide, "Card"), named(slide, "Line")
    assert [card.text_frame.text.split()[1] for card in cards] == [str(value) for value in range(10, 22)]
    assert cards[2].left + cards[2].width < cut.left < cards[3].left
    assert cards[0].left < first.left < cards[1].left and cards[-1].left < last.left
    assert [place for place, card in enumerate(cards, 1) if card.line.width > 2 * POINT] == [6]


def test_the_words_of_a_cut_are_under_its_own_line_of_a_long_row():
    row = Row([Tile(((Run("1000"),),), [])] * 16, cut=3, before="NO", after="YES")
    row.draw(canvas := Canvas("teaching"), BODY, 24)
    *cards, _, before, _ = (shape.frame for shape in canvas.shapes)
    assert cards[0].top + cards[0].height <= before.top <= cards[-1].top - before.height


def test_a_ladders_cut_is_under_the_card_that_it_names(deck):
    slide = titled(deck, "A ladder")
    cards, cut = named(slide, "Card"), named(slide, "Line")[-1]
    assert cards[4].top + cards[4].height < cut.top < cards[5].top


def test_words_are_struck_out_and_a_hyphen_becomes_a_minus_only_before_a_number(deck):
    slide = titled(deck, "A row")
    assert slide.element.xpath(".//a:r[a:rPr/@strike]/a:t/text()") == ["not 12"]
    assert "but −3, for ages 8-11" in words_on(slide)


def test_part_of_a_program_keeps_its_line_numbers_and_marks_the_line_in_hand(deck):
    (program,) = named(titled(deck, "A program"), "Program")
    margins, lines = zip(*([cell.text for cell in row.cells] for row in program.table.rows), strict=True)
    assert [margin.split() for margin in margins] == [["3"], ["►", "4"], ["5"]]
    assert lines[0] == "for area in areas:" and lines[1].startswith("    total = total")


@pytest.mark.parametrize("title", ["The model", "A wide chart"])
def test_a_chart_holds_still_whatever_the_words_beside_it(deck, title):
    wordier = slides_of(rewritten(specimen(), rf'(title="{title}".*\n)', r"\1Here are some more words.\n"))
    (before,), (after,) = (named(titled(each, title), "Picture") for each in (deck, wordier))
    assert (before.left, before.top, before.width) == (after.left, after.top, after.width)


@pytest.mark.parametrize("medium", ["slide", "wide-slide"])
def test_a_charts_smallest_lettering_is_shown_at_18_points(medium):
    chart = replace(CHART, draw=lambda figure: figure.subplots().text(0.5, 0.5, "Small", fontsize=7), height=9)
    svg = chart.svg(medium)
    figure = figure_of(Picture("chart.svg", "", is_chart=True), svg)
    width = float(re.search(rb'viewBox="0 0 ([\d.]+)', svg)[1])
    assert b" 12px" in svg and 12 * figure.least / width == pytest.approx(18)


def test_a_picture_is_wide_enough_for_its_lettering_or_is_refused():
    def shown(scale):
        words = f'<g font-size="40" transform="scale({scale})"><text y="50">Words</text></g>'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 200">{words}</svg>'
        return figure_of(Picture("words.svg", ""), svg.encode())

    assert shown(0.5).least == 720
    with pytest.raises(ClassroomError, match="font-size is 10, and must be 17 or more"):
        shown(0.25)


def test_a_short_line_keeps_its_colour_in_a_charts_picture():
    marks = [Mark((20, 20)), Line((0, 0), (60, 40), NAVY), Line((20, 20), (20, 13), ORANGE)]
    paper = GraphPaper(Scale.numbered("x", 0, 70, 5), Scale.numbered("Households with no car", 0, 40, 5), marks)
    picture = Image.open(io.BytesIO(office.raster(paper.svg(331, 270, is_opaque=False), office.ON_SLIDE, True).png))
    colours = picture.convert("RGBA").getcolors()
    assert sum(count for count, (red, _, blue, alpha) in colours if red > 200 and blue < 80 and alpha > 200) > 150


def test_what_only_slides_show_is_not_drawn_for_the_web():
    lesson = specimen()
    files = lesson.page.files(without=only_on_slides(lesson))
    assert "figures/target.svg" in lesson.page.pictures and "figures/target.svg" not in files
    assert "figures/car.svg" in files and all(f"{stem}.svg" in files for stem in lesson.page.charts)


@pytest.mark.parametrize(("font", "real"), [("Calibri", []), ("DejaVu Sans", DECKS)], ids=["usual", "wide"])
def test_in_libreoffice_all_words_are_inside_their_boxes_at_24_points_or_more(font, real, tmp_path):
    lessons = [specimen(), *(lesson_of(*each) for each in real)]
    decks = [tmp_path / f"{number}-{lesson.name}.pptx" for number, lesson in enumerate(lessons)]
    for path, lesson in zip(decks, lessons, strict=True):
        parts = presentation(lesson, selected(lesson.tree, SLIDES))
        path.write_bytes(
            zipped({name: part.replace(b'"Calibri"', f'"{font}"'.encode()) for name, part in parts.items()})
        )
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", tmp_path, *decks],
        check=True,
        capture_output=True,
    )
    faults = []
    for path in decks:
        drawn = (tmp_path / path.with_suffix(".pdf").name).read_bytes()
        pages = zip(pptx.Presentation(path).slides, pypdfium2.PdfDocument(drawn), Pack(drawn).phrases(), strict=True)
        for number, (slide, page, phrases) in enumerate(pages, 1):
            if min(each.size for each in phrases if each.top > FOOTER) < 23.9:
                faults.append((path.name, number, "small type"))
            text = page.get_textpage()
            for words, frame in boxes(slide):
                left, top, width, height = (length / POINT for length in frame)
                inside = iter(letters(text.get_text_bounded(left, 540 - top - height, left + width, 540 - top)))
                if not all(letter in inside for letter in letters(words)) or top + height > 540 - FOOTER + 8:
                    faults.append((path.name, number, words))
    assert faults == []
