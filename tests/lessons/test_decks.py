"""Every deck, made from the committed results, is held to the rules in docs/writing-pages.md."""

import io
import re
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

import pptx
import pytest

from analysis.lessons.formats import slides
from analysis.lessons.formats.slides.expansion import decks_of
from analysis.lessons.variants import selected
from tests.support.specimen import DECKS, SLIDES, lesson_of, placed

ORDER = r"title (recap )+objective (key-words )+(hook )+(\S+ )+(check )+(\S+ )*(quiz )+(summary )+"
PARTS = {"recap", "objective", "key-words", "hook", "check", "quiz", "summary"}
TEACHERS_TERMS = r"(?i)\b(hinge|misconceptions?|plenary|scaffold\w*|differentiat\w+|formative|success criteria|AfL)\b"
NEGATIVE_ZERO = r"(?<![\w)])[-−]0(\.0+)?(?!\.?\d)"

pytestmark = pytest.mark.parametrize(("slug", "tier"), DECKS)


class Slide(NamedTuple):
    part: str
    kind: str
    title: str
    words: str
    shows_something: bool


@cache
def made(slug, tier):
    """The file as python-pptx reads it, and the classes of each slide that the lesson asked for."""
    lesson = placed(lesson_of(slug, tier), [SLIDES])
    seen = selected(lesson.tree, SLIDES)
    (content,) = slides.files(lesson, SLIDES, seen).values()
    classes = [[set(slide.kinds) for slide in deck] for _, deck in decks_of(seen, lesson.objective)]
    return pptx.Presentation(io.BytesIO(content)), classes


def decks(slug, tier):
    presentation, classes = made(slug, tier)
    drawn = (slide for slide in presentation.slides if "(continued)" not in slide.shapes.title.text)
    return [[_described(next(drawn), kinds) for kinds in [None, *deck]] for deck in classes]


def _described(slide, classes):
    part = "title" if classes is None else min(classes & PARTS, default="idea")
    words = " ".join("".join(each.xpath(".//*[local-name()='t']/text()")) for each in slide.element.xpath(".//a:p"))
    # The target beside the objective is only an ornament.
    shows = part != "objective" and any(shape.name.startswith(("Picture", "Card", "Program")) for shape in slide.shapes)
    return Slide(part, slide.slide_layout.name, slide.shapes.title.text, words, shows)


def test_each_taught_lesson_has_a_deck_in_the_order_of_teaching(slug, tier):
    assert decks(slug, tier)
    for deck in decks(slug, tier):
        assert re.fullmatch(ORDER, "".join(f"{slide.part} " for slide in deck))
        assert 12 <= len(deck) <= 20
        assert 4 * sum(slide.part == "quiz" for slide in deck) <= len(deck)


def test_at_least_half_of_the_teaching_slides_show_something(slug, tier):
    for deck in decks(slug, tier):
        teaching = [slide for slide in deck if slide.part not in ("title", "quiz")]
        bare = [slide.title for slide in teaching if not slide.shows_something]
        assert 2 * len(bare) <= len(teaching), bare


def test_the_hook_and_the_summary_speak_of_ai(slug, tier):
    for deck in decks(slug, tier):
        assert {slide.part for slide in deck if re.search(r"\bAI\b", slide.words)} >= {"hook", "summary"}


def test_there_are_tasks_and_each_is_followed_by_its_answers(slug, tier):
    for deck in decks(slug, tier):
        # A task may take several slides, under one title.
        steps = [key for key, _ in groupby(deck, lambda slide: (slide.kind, slide.title))]
        assert [title for (kind, title), (after, _) in pairwise(steps) if kind == "Task" and after != "Answer"] == []
        assert {"idea", "check"} <= {slide.part for slide in deck if slide.kind == "Task"}


def test_no_slide_has_a_teachers_term_or_a_negative_zero(slug, tier):
    words = [slide.words for deck in decks(slug, tier) for slide in deck]
    assert [each for each in words if re.search(TEACHERS_TERMS, each) or re.search(NEGATIVE_ZERO, each)] == []


def test_slides_are_wide_and_whole_with_large_type_and_alternative_text(slug, tier):
    presentation, _ = made(slug, tier)
    assert presentation.slide_width * 9 == presentation.slide_height * 16
    assert [slide.shapes.title.text for slide in presentation.slides if "(continued)" in slide.shapes.title.text] == []
    for slide in presentation.slides:
        assert all(shape.text_frame.text for shape in slide.placeholders)
        assert min(map(int, slide.element.xpath(".//a:rPr/@sz"))) >= 2400
        assert all(len(words) > 4 for words in slide.element.xpath(".//p:pic//p:cNvPr/@descr"))
