"""The PDFs, read back as a teacher would print them."""

import re
import zipfile
from dataclasses import replace

import pytest
from analysis.study import Study

from analysis.base.errors import ClassroomError
from analysis.jobs.catalogue import all_projects
from analysis.render.documents import AUDIENCES, packs
from analysis.render.lessons import lessons_of
from analysis.render.words import TIERS
from tests.support.card_games import missing_from_key
from tests.support.pages import words_of
from tests.support.paper import LESSONS, Pack, pack_of
from tests.support.running import committed

MILLIMETRE = 72 / 25.4
each_lesson = pytest.mark.parametrize(("slug", "tier"), LESSONS)


def lessons(slug):
    return lessons_of(Study(committed(slug)))


def rewritten(lesson, pattern, replacement):
    body, changes = re.subn(pattern, replacement, lesson.page.body, flags=re.M)
    assert changes
    return replace(lesson, page=replace(lesson.page, body=body))


def figures_in(elements):
    for element in elements:
        yield from [element] if element["type"] == "Figure" else figures_in(element.get("children", []))


@each_lesson
def test_the_pupil_pack_has_its_planned_pages(site, slug, tier):
    animal_cards = slug == "redditch"
    assert len(pack_of(site, slug, tier, "pupil").pages) == (7 + animal_cards if tier == "ages-8-to-11" else 4)
    assert len(pack_of(site, slug, tier, "teacher").pages) <= 8


@each_lesson
def test_every_page_carries_its_name_source_and_edition_mark(site, slug, tier):
    mark = re.search(r"edition ([0-9A-F]{6})", words_of(site / "reports" / slug / f"{tier}.html"))[1]
    about = committed(slug).about
    for audience in AUDIENCES:
        pages = pack_of(site, slug, tier, audience).pages
        for number, page in enumerate(pages, 1):
            furniture = [f"{TIERS[tier]} · {about.place.name}", f"Page {number} of {len(pages)}", f"Edition {mark}"]
            credit = ["ONS counts, our model", about.release_name, "Open Government Licence"]
            assert [words for words in furniture + credit if words not in page] == [], (audience, number)


@each_lesson
@pytest.mark.parametrize("audience", AUDIENCES)
def test_packs_are_tagged_a4_inside_the_margins_with_alternative_text(site, slug, tier, audience):
    pack = pack_of(site, slug, tier, audience)
    assert b"pdfuaid:part>1<" in pack.content
    with pack.opened() as pdf:
        for page in pdf.pages:
            assert (round(page.width / MILLIMETRE), round(page.height / MILLIMETRE)) == (210, 297)
            for mark in [*page.chars, *page.lines, *page.rects, *page.curves]:
                left, right, top, bottom = (mark[side] / MILLIMETRE for side in ("x0", "x1", "top", "bottom"))
                assert 14.5 < left <= right < 196.5 and 8 < top <= bottom < 290, (page.page_number, mark.get("text"))
            body = [char for char in page.chars if char["tag"] != "Artifact"]
            assert max(char["bottom"] for char in body) / MILLIMETRE < 270, "the text runs into the footer"
        figures = list(figures_in(pdf.structure_tree))
    assert all(len(figure.get("alt_text", "")) > 4 for figure in figures)
    assert figures or (tier, audience) != ("ages-8-to-11", "pupil")


@pytest.mark.parametrize("slug", all_projects())
def test_no_answer_or_teachers_note_reaches_a_pupil_pack(slug):
    """A marker word is planted in every one, and must come out in the teacher's pack only."""
    marked = [
        rewritten(
            rewritten(lesson, r"^(::: \{?\.?(answer|teacher)\b.*)$", r"\1\nQQQ\n"), r"\]\{\.answer", r"QQQ]{.answer"
        )
        for lesson in lessons(slug)
    ]
    built = packs(marked)
    for lesson in marked:
        pupil, teacher = (Pack(built[lesson.name][f"{lesson.name}-{audience}.pdf"]).text for audience in AUDIENCES)
        assert "QQQ" not in pupil
        assert teacher.count("QQQ") == lesson.page.body.count("QQQ")


@pytest.mark.parametrize("slug", all_projects())
def test_the_key_gives_the_answers_that_follow_from_the_printed_cards(site, slug):
    assert missing_from_key(slug, *(pack_of(site, slug, "ages-8-to-11", audience) for audience in AUDIENCES)) == []


@pytest.mark.parametrize("slug", ["bootle", "redditch"])
def test_no_small_area_is_identified_on_paper(site, slug):
    for tier in TIERS:
        assert re.findall(r"[EW]00\d{6}", pack_of(site, slug, tier, "pupil").text) == []


@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [("lines=3", "lines=30", r"takes \d sides, not"), (r"question marks=6", "question marks=7", "carry 21 marks")],
)
def test_a_pack_that_is_not_as_planned_fails_the_build(pattern, replacement, cause):
    with pytest.raises(ClassroomError, match=cause):
        packs([rewritten(lessons("redditch")[2], pattern, replacement)])


@each_lesson
def test_the_zip_holds_all_of_the_lessons_files(site, slug, tier):
    folder = site / "reports" / slug / tier
    with zipfile.ZipFile(folder / f"{slug}-{tier}.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".zip"
        }
