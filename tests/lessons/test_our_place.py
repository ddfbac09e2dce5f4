"""The starter with which every unit opens."""

import re
from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.census.checks import Counted
from analysis.census.gazetteer import Sketch
from analysis.census.places import Place
from analysis.census.provenance import Source
from analysis.jobs.portraits import portrait_of
from analysis.jobs.sourcing import Sourcing
from analysis.kit.project import MIDDLE, TIERS, YOUNGEST
from analysis.lessons.our_place import Portrait
from analysis.lessons.our_place.tables import as_hundred
from analysis.lessons.units import ANYWHERE, unit_of
from tests.support.running import PROJECTS, committed
from tests.support.specimen import SLIDES, packs, written, xml_in

FIFE = Place("S12000047", "Fife")
SOURCE = Source(
    table="T1", title="Ages", release="R", level="districts", route="download", address="", obtained=date.min, sha256=""
)
AGES = pd.DataFrame.from_dict(
    {FIFE.code: [100, 100, 200, 300, 300], "S12000001": [0, 200, 400, 300, 100], "E06000001": [9000, 0, 0, 0, 0]},
    orient="index",
    columns=["age_0_4", "age_10_14", "age_15_19", "age_60_64", "age_85_plus"],
)
SQUARE = np.array([[0, 55], [1, 55], [1, 56], [0, 56], [0, 55]], float)
MARKED = pd.DataFrame({"name": ["Ash", "Birch", "Elm"], "longitude": [0.1, 0.2, 0.9], "latitude": [55.5, 55.6, 55.55]})
WHOLE = Portrait(FIFE, Counted(AGES, [SOURCE]), Sketch(["Ash", "Oak"], MARKED, [SQUARE], [], [3 * SQUARE - [1, 111]]))


def starter(portrait, tier=YOUNGEST, place=None):
    slug = next(iter(PROJECTS))
    return unit_of(place or portrait.place, {PROJECTS[slug]: committed(slug)}, tier, portrait)[1]


@given(st.lists(st.integers(0, 10**6), min_size=4, max_size=4).filter(sum))
def test_the_people_add_up_to_100_and_the_youngest_are_rounded_as_on_a_card(counts):
    shares, people = 100 * pd.Series(counts) / sum(counts), as_hundred(pd.Series(counts))
    assert people.sum() == 100 and ((people - shares).abs() <= 1).all()
    assert abs(people[0] - shares[0]) <= 0.5 and abs(people[3] - shares[3]) <= 0.5


def test_shares_that_round_to_100_are_left_as_they_round():
    assert as_hundred(pd.Series([1640, 2333, 3957, 2070])).tolist() == [16, 23, 40, 21]


def test_a_place_is_set_beside_its_own_nation_alone():
    tables = WHOLE.tables
    assert tables["hundred"][["here", "nation"]].to_numpy().T.tolist() == [[20, 20, 30, 30], [20, 30, 30, 20]]
    assert tables["furthest"].to_numpy().tolist() == [["east", "Elm"]]


@pytest.mark.parametrize("tier", TIERS)
def test_the_sheet_and_slides_show_the_place_and_the_key_accepts_a_tie(tier):
    lesson = starter(WHOLE, tier)
    pupil, teacher = packs(lesson)
    assert "This is Fife, in Scotland. Well-known places here include Ash and Oak." in pupil.text
    assert "Birch" in pupil.text and "30 aged 65 or over" in pupil.text and "Contains OS data" in pupil.text
    gaps = "Fife has 10 fewer out of 100 (20 against 30). Or aged 65 or over: Fife has 10 more"
    assert gaps in teacher.text
    assert "not at hand" not in teacher.text and "general lessons" not in teacher.text
    assert "Compared with all of Scotland" in xml_in(written(lesson, SLIDES))


@pytest.mark.parametrize("tier", TIERS)
def test_with_nothing_at_hand_it_says_so_and_can_still_be_taught(tier):
    lesson = starter(Portrait(FIFE), tier)
    pupil, teacher = packs(lesson)
    assert "boundaries were not at hand" in teacher.text and "counts were not at hand" in teacher.text
    assert "How could you find out?" in pupil.text and "invented" not in pupil.text
    assert "Who lives here?" in xml_in(written(lesson, SLIDES))


def test_the_general_lessons_say_whose_place_it_is():
    assert "so “our place” is Fife" in starter(WHOLE, place=ANYWHERE).page.body


def test_a_real_district_has_its_published_population_and_its_towns(shared, census):
    sourcing = Sourcing.open([census, shared / "data" / "place-names"], offline=True)
    body = starter(portrait_of(sourcing, sourcing.place("Gwynedd")), MIDDLE).page.body
    assert "about 117,400 residents" in body and "in Wales" in body
    assert re.search("From north to south it marks Bangor, Caernarfon.*Dolgellau", body)
