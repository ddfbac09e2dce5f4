import re
import shutil
from dataclasses import replace
from itertools import takewhile

import pytest

from analysis.base.errors import ClassroomError
from analysis.census.places import Place
from analysis.kit.project import MIDDLE, OLDEST, TIERS, YOUNGEST
from analysis.lessons import units
from analysis.lessons.lesson import lessons_of
from analysis.lessons.variants import selected, sheets_of
from analysis.templates.words import glossary, project_words, reports_folder
from tests.support.running import PROJECTS, committed, own_copy_of_the_pages
from tests.support.specimen import PUPIL, packs

PLACE = Place("E06000058", "Bournemouth, Christchurch and Poole")


def taught(slugs=PROJECTS):
    return [(PROJECTS[slug], committed(slug)) for slug in slugs]


def overview(tier=YOUNGEST, slugs=PROJECTS):
    return units.unit_of(PLACE, dict(taught(slugs)), tier)[0]


def rows_of(lesson, first_heading):
    """The cells of the first table with this heading, without their markup."""
    table = re.search(rf"^\| {first_heading} .*\n.*\n((?:\|.*\n)+)", lesson.page.body, re.M)[1]
    return [re.sub(r"\[|\]\{\.answer\}", "", line).strip("| ").split(" | ") for line in table.splitlines()]


def sheets(lesson):
    """Each sheet's words, by its title."""
    return {sheet.get("title"): sheet.words for sheet in sheets_of(selected(lesson.tree, PUPIL))}


def core_sheets(tier):
    lessons = filter(units.is_core, units.unit_of(PLACE, dict(taught()), tier))
    return [sheet for lesson in lessons for sheet in sheets_of(lesson.tree)]


def copies(sheet):
    return int(re.search(r"\d+", sheet.about["copies"])[0])


@pytest.mark.parametrize("tier", TIERS)
def test_a_core_route_takes_at_most_250_cut_cards_for_a_class(tier):
    cut = [sheet for sheet in core_sheets(tier) if sheet.has("cut-out")]
    assert sum(copies(sheet) * len(sheet.every("card")) for sheet in cut) <= 250


@pytest.mark.parametrize("tier", [MIDDLE, OLDEST])
def test_a_core_route_takes_at_most_18_essential_sides_a_pupil(tier):
    essential = [sheet for sheet in core_sheets(tier) if not sheet.has("optional")]
    assert 0 < sum(copies(sheet) * int(sheet.about["sides"]) for sheet in essential) <= 18 * 30


@pytest.mark.parametrize("tier", TIERS)
def test_the_core_comes_first_and_has_its_own_organiser_and_part_of_the_test(tier):
    unit, *lessons = units.unit_of(PLACE, dict(taught()), tier)
    assert lessons[0].slug == "our-place" and lessons == sorted(lessons, key=units.is_core, reverse=True)
    seen = sheets(unit)
    for lesson in (each for each in lessons if each.slug in PROJECTS):
        is_core, title = tier in project_words(lesson.slug).core, project_words(lesson.slug).title
        organisers = seen["Knowledge organiser"] + ("" if is_core else seen["Organiser for the extensions"])
        assert (
            lesson.words.words
            and [word for word in lesson.words.words if f"{word}:".lower() not in organisers.lower()] == []
        )
        parts = [number for number in (1, 2) if f"{title} (figures for" in seen[f"End-of-unit test, part {number}"]]
        assert parts == ([1 if is_core else 2] if (reports_folder() / lesson.slug / "tests").is_dir() else [])


@pytest.mark.parametrize("tier", TIERS)
def test_the_teacher_has_the_mark_scheme_and_a_primer_on_two_sides_of_its_own(tier):
    pupil, teacher = packs(overview(tier))
    assert "Mark scheme" in teacher.text and "(1)" in teacher.text and "(1)" not in pupil.text
    start, end = (next(at for at, page in enumerate(teacher.pages) if words in page) for words in ("A primer:", "Key:"))
    assert end - start == 2 and "Assessment" not in teacher.pages[start]


@pytest.mark.parametrize("tier", TIERS)
def test_an_organiser_with_more_words_takes_more_sides_and_the_print_list_follows(tier, monkeypatch):
    monkeypatch.setattr(units, "_words_of", lambda _: set(glossary()))
    pupil, teacher = packs(overview(tier))
    organiser = list(takewhile(lambda page: "Organiser for the extensions" not in page, pupil.pages))
    assert len(organiser) > 2
    assert [word for word, meaning in glossary().items() if meaning[:20] not in " ".join(organiser)] == []
    assert f"pages 1 to {len(organiser)} (Knowledge organiser)" in teacher.text


def test_a_project_may_take_a_second_side_of_the_test_or_give_it_no_questions():
    slug = next(iter(PROJECTS))
    own_copy_of_the_pages()
    question = "::: {.question marks=3}\nWhy?\n\n::: {.answer lines=15}\nBecause.\n:::\n:::\n\n"
    (reports_folder() / slug / "tests" / f"{YOUNGEST}.md").write_text(f"{question}::: next-side\n:::\n\n{question}")
    pupil, teacher = packs(overview(slugs=[slug]))
    assert ["Why?" in page for page in pupil.pages][-3:] == [False, True, True]
    assert f"and {len(pupil.pages)} (End-of-unit test, part 1)" in teacher.text
    shutil.rmtree(reports_folder() / slug / "tests")
    body = overview(slugs=[slug]).page.body
    assert "End-of-unit test" not in body and "assessed by its own rubric" in body


def test_its_provenance_and_curriculum_cover_every_project():
    unit = overview()
    for project, result in taught():
        assert set(result.about.sources) <= set(unit.context.about.sources)
        assert result.about.release_name in unit.context.about.release_name
        assert all(link in unit.curriculum for link in lessons_of(project, result)[0].curriculum)


def test_a_borrowed_lesson_is_named_with_its_reason():
    ((project, result),) = taught(list(PROJECTS)[:1])
    borrower = result.about.model_copy(update={"place": PLACE, "unsuitable": "It is too small."})
    body = units.unit_of(PLACE, {project: replace(result, lent_to=borrower)}, YOUNGEST)[0].page.body
    assert f"uses {result.place.name}, a similar district.** It is too small." in body
    assert "similar district" not in units.unit_of(result.place, {project: result}, YOUNGEST)[0].page.body


def test_a_project_without_test_questions_is_an_error():
    slug = next(iter(PROJECTS))
    own_copy_of_the_pages()
    (reports_folder() / slug / "tests" / f"{MIDDLE}.md").unlink()
    with pytest.raises(ClassroomError, match=f"reports/{slug}/tests/{MIDDLE}.md is missing"):
        overview(MIDDLE, [slug])


@pytest.fixture(scope="module")
def openings():
    return {tier: units.unit_of(PLACE, dict(taught()), tier)[2] for tier in (YOUNGEST, MIDDLE)}


@pytest.mark.parametrize("tier", [YOUNGEST, MIDDLE])
def test_an_opening_lesson_names_no_district_and_credits_no_counts(openings, tier):
    pupil, teacher = packs(openings[tier])
    assert [result.place.name for _, result in taught() if result.place.name in pupil.text + teacher.text] == []
    assert "uses no census counts" in pupil.pages[0]
    assert "ONS counts" not in pupil.text


def test_the_junk_filters_key_follows_from_its_messages(openings):
    lesson = openings[MIDDLE]
    messages = rows_of(lesson, "Message")
    for feature, (_, mistakes, right) in zip(["free", "link", "!"], rows_of(lesson, "Say junk"), strict=True):
        wrong = [letter for letter, words, label in messages if (feature in words) != (label == "junk")]
        assert (mistakes, int(right)) == (", ".join(wrong), len(messages) - len(wrong))
    tests = rows_of(lesson, r"Its words \| Guess")
    assert [guess for _, guess, _ in tests] == ["junk" if "link" in words else "normal" for words, _, _ in tests]
    assert [words.partition(":")[0] for words, guess, label in tests if guess != label] == ["School"] * 2


def test_the_junk_filters_label_is_not_the_word_that_the_glossary_uses_for_any_label(openings):
    body = openings[MIDDLE].page.body
    assert set(re.findall(r"\breal\b.{7}", body)) == {"real answer"}


def test_the_creatures_key_follows_from_their_descriptions(openings):
    lesson = openings[YOUNGEST]
    described = dict(re.findall(r"\b([A-K]) is ((?:round|square), with [^.]*)\.", lesson.page.body))
    has_horns = {letter: "no horns" not in words for letter, words in described.items()}
    assert all(has_horns[letter] == described[letter].endswith(": a Zib") for letter in "ABCDEF")
    assert all(has_horns[letter] == described[letter].startswith("round") for letter in "ABCD")
    by_shape, by_horns, real = ([cell == "YES" for cell in row[1:]] for row in rows_of(lesson, "Creature"))
    assert by_shape == [described[letter].startswith("round") for letter in "GHJK"]
    assert by_horns == real == [has_horns[letter] for letter in "GHJK"]
