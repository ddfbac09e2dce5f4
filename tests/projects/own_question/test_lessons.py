"""The teacher's table, and what a pupil's program says beside it."""

from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from analysis.base.storage import zipped
from analysis.census.places import Place
from analysis.kit.project import MIDDLE, UnsuitableError
from analysis.kit.result import Result
from analysis.kit.tables import records, row_of
from analysis.lessons.code_words import task_of
from analysis.lessons.harness.feedback import feedback
from analysis.lessons.lesson import lessons_of
from analysis.projects.own_question import cards, columns, experiment, lessons
from tests.support.claims import changed, unmet
from tests.support.running import PROJECTS, committed

SLUG, PLACE = "own-question", Place("E07000000", "Testshire")


def counts(size, prefix, tables=("accommodation", "household_size", "cars", "age", "density")):
    random = np.random.default_rng(size)
    space = random.uniform(size=size)
    cars = np.array([random.multinomial(120, [0.5 - 0.4 * each, 0.4, 0.1 + 0.4 * each]) for each in space])
    shares = {
        "detached": 0.6 * space,
        "flats": 0.3 * (1 - space),
        "one_person": 0.3 + 0 * space,
        "aged_65": 0.1 + space / 5,
    }
    made = {name: random.binomial(120, share) for name, share in shares.items()}
    made |= dict(zip(["no_car", "one_car", "two_cars"], cars.T, strict=True)) | {"density": 9000 * (1 - space)}
    codes = [f"{prefix}{number:06}" for number in range(size)]
    return pd.DataFrame({name: made.get(name, 120) for name in columns.recipe(tables)}, codes)


def result_of(areas):
    frames = {"areas": areas, "districts": counts(200, "E07").assign(name=[f"Town {n}" for n in range(200)])}
    tables = experiment.analyse(frames, PLACE)
    return replace(Result.of(committed(SLUG).about, tables | lessons.teach(frames, tables, PLACE)), frames=frames)


@pytest.fixture(scope="module")
def result():
    return result_of(counts(110, "E00"))


@pytest.fixture(scope="module")
def lesson(result):
    return lessons_of(PROJECTS[SLUG], result, [MIDDLE])[0]


@pytest.fixture
def pupil(lesson):
    """Runs the solution with some words changed, as the page does, and gives the reply and what was printed."""
    archive, logs = zipped(lesson.program.files | lesson.data), {}

    def run(changes=None, name="solution.py"):
        source, printed = lesson.program.files[name].decode(), []
        for old, new in (changes or {}).items():
            assert old in source
            source = source.replace(old, new)
        reply = feedback(source, task_of(lesson), archive, printed.append, True, logs)
        logs.update(reply.logs)
        return reply, "".join(printed)

    return run


def test_every_design_gives_a_pupil_the_teachers_figures(helpers, result, lesson):
    for name, content in lesson.data.items():
        Path(name).write_bytes(content)
    assert list(experiment.faults(result.tables)) == []
    for row in records(result.tables["designs"]):
        model = helpers.Model(row["label"], row["features"].split(" and ")[::-1], row["model"])
        assert bool(model.leaks) == row["is_leak"]
        for part, ours in (("practice", "practice"), ("sealed", "test")):
            assert model.score(part) == f"{row[f'{ours}_error']:.1f} points (baseline {row[f'{ours}_baseline']:.1f})"


def test_the_solution_has_every_part_and_a_chart_and_the_starter_does_not(pupil, lesson):
    reply, printed = pupil()
    assert (reply.outcome, printed.splitlines()) == ("right", lesson.program.listings["key_lines"])
    assert len(ElementTree.fromstring(reply.pictures["chart.svg"]).findall("{*}circle")) == 22
    assert "still sealed" in pupil(name="starter.py")[0].summary
    assert "good for" in pupil({"= False": "= True"}, "starter.py")[0].summary


def test_a_second_design_on_the_test_is_owned_up_to_but_the_same_one_again_is_not(pupil):
    pupil({"= True": "= False", '"tree"': '"neighbours"'})
    pupil()
    assert "sealed test: 1\nGood for" in pupil({'"flats", "one_person"': '"One person", "flats"'})[1]
    second = pupil({'"tree"': '"line"'})[1]
    assert "sealed test: 2\nNOT A FAIR TEST" in second
    assert "The fair test was of no_car from flats and one_person (tree)" in second


def test_a_leak_is_left_to_be_found_and_then_explained_with_the_seal_unbroken(pupil):
    assert "leak" not in pupil({'"flats"': '"one_car"', "= True": "= False"})[1]
    reply, printed = pupil({'"flats"': '"one_car"'})
    assert "one_car and no_car come from the same census topic" in printed
    assert (reply.outcome, reply.logs, "Test error" in printed) == ("not-yet", {}, False)
    assert "leak" in reply.summary


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"no_car"', '"weather"', "LABEL cannot be 'weather'. Choose from \"detached\""),
        ('"tree"', '"magic"', "MODEL cannot be 'magic'"),
        ('"flats"', '"no_car"', "no_car is the label"),
        ('"flats"', '"flats", "aged_65"', "one or two"),
        ('"flats", "one_person"', "", "one or two"),
    ],
)
def test_a_choice_that_is_not_offered_is_refused_with_its_cause(pupil, old, new, cause):
    reply, printed = pupil({old: new})
    assert reply.outcome == "error"
    assert cause in printed


def test_a_census_with_no_density_offers_none():
    found = result_of(counts(110, "S00", experiment.NEEDS))
    assert list(experiment.faults(found.tables)) == []
    for lesson in lessons_of(PROJECTS[SLUG], found):
        body = lesson.page.body.replace("population density. We lack it", "")
        assert "density" not in body.replace("Population density", "")
        assert b"density" not in b"".join(lesson.data.values())


def test_the_three_parts_share_no_area_and_a_tiny_district_borrows():
    areas = counts(900, "E00").assign(density=100 * np.arange(900))
    parts = experiment.split(areas)
    assert [len(part) for part in parts.values()] == [360, 120, 120]
    assert pd.concat(parts.values())["density"].is_unique
    with pytest.raises(UnsuitableError):
        experiment.analyse({"areas": areas[:50]}, PLACE)


def test_our_district_is_the_first_card_and_no_number_is_on_the_line(result):
    deck, lines = result.tables["cards"], result.tables["card_numbers"].set_index("column")["high_above"]
    assert deck["name"][0] == "Town 0"
    assert pd.concat([deck, result.tables["card_homework"]])["name"].is_unique
    assert (deck[cards.NUMBERS] != lines).all(axis=None)
    assert unmet(SLUG, result.tables) == []


def test_a_small_nations_line_splits_it_evenly_even_if_that_rules_out_a_few_cards():
    # No district is on 34, but a line there would make 25 of the 32 HIGH.
    one_person = [30] * 7 + [35] * 5 + [36] * 5 + [37] * 3 + [40] * 12
    apart = [10] * 16 + [50] * 16
    numbers = pd.DataFrame({"aged_65": apart, "detached": apart, "one_person": one_person}).rename(index=str)
    assert cards._lines(numbers, "0")["one_person"] == 37


def test_a_card_rule_by_hand():
    def deck(*rows):
        names = [f"{name}_is_high" for name in cards.NUMBERS]
        return pd.DataFrame([[letter == "H" for letter in row] for row in rows], columns=names)

    test = deck("HLH", "LHH", "HHH")
    found = row_of(
        cards.outcomes(deck("HLH", "HLL", "HHH", "LHL", "LHH"), test, test), target="detached", clue="aged_65"
    )
    assert [found[box] for box in ("high_high", "high_low", "low_high", "low_low")] == [1, 2, 2, 0]
    assert (found["high_if_high"], found["high_if_low"], found["learning_right"]) == (False, True, 4)
    assert (found["test_right"], found["baseline_is_high"], found["baseline_right"]) == (2, True, 2)
    assert found["districts_baseline_right"] == 2


@pytest.mark.parametrize(
    ("table", "values", "claim"),
    [
        ("examples", {"practice_error": 3}, "the leak has almost no error"),
        ("card_questions", {"low_high": 4, "low_low": 4}, "no tally is a tie"),
        ("card_questions", {"is_better": True}, "each question has one better clue"),
    ],
)
def test_each_claim_can_fail(table, values, claim):
    assert unmet(SLUG, changed(SLUG, table, values)) == [claim]


@pytest.mark.parametrize(
    ("table", "values", "fault"),
    [
        ("summary", {"sealed_areas": 1}, "do not add up"),
        ("designs", {"test_error": np.nan}, "has no result"),
        ("chosen", {"practice_error": 0}, "lowest practice error"),
    ],
)
def test_each_fault_can_be_found(table, values, fault):
    [found] = experiment.faults(changed(SLUG, table, values))
    assert fault in found


@pytest.mark.parametrize("own", range(0, 32, 8))
def test_a_nation_of_32_districts_with_long_names_still_has_a_deck(own):
    districts = counts(32, "S12").assign(name=[f"Council with a long name {n}" for n in range(32)])
    deck = cards.teach(districts, Place(districts.index[own], "Ours"))["cards"]
    assert (deck["name"][0], deck["name"].nunique()) == (districts["name"].iloc[own], 24)
