import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path as Outline

from analysis.base.storage import write_files
from analysis.census.places import Place
from analysis.kit.project import MIDDLE, OLDEST, YOUNGEST, UnsuitableError
from analysis.kit.result import Result
from analysis.kit.small_areas import age_bands
from analysis.lessons.lesson import lessons_of
from analysis.projects.halifax import experiment, lessons
from analysis.projects.halifax.sketch_map import corners_of, pins
from tests.support.lessons import all_claims, unmet
from tests.support.running import PROJECTS, committed
from tests.support.specimen import home_packs

PROJECT = PROJECTS["halifax"]
REGIONS = ["London", "North East", "North West", "South East", "South West", "Wales"]
# Each claim, and a change to one table that must break it.
BREAKAGES = {
    (YOUNGEST, "the three middles differ"): ("card_groups", {"middle": [13, 13, 24]}),
    (YOUNGEST, "no card to be placed repeats another's numbers"): ("cards", {"older": 20, "children": 18}),
    (YOUNGEST, "no later question repeats a number that was placed"): ("card_extras", {"older": 20}),
    (YOUNGEST, "the place has a test card"): ("cards", {"name": "Elsewhere"}),
    (YOUNGEST, "no district to be placed is halfway between two middles"): ("card_extras", {"older": 22}),
    (YOUNGEST, "the model beats the lazy robot on the test cards"): ("card_game", {"baseline_correct": 6}),
    (YOUNGEST, "the model makes a mistake on the test cards"): ("card_game", {"correct": 8}),
    (YOUNGEST, "it beats a baseline over all the three groups' districts too"): ("card_game", {"all_baseline": 99}),
    (YOUNGEST, "older people is a better clue than children"): ("card_game", {"children_range": 11}),
    (YOUNGEST, "each slip in finding a middle gives another number"): ("five_numbers", {"middle": 9, "halfway": 9}),
    (MIDDLE, "the place is the first district placed by hand"): ("hand_districts", {"name": "Elsewhere"}),
    (MIDDLE, "each district is clearly nearest to one centroid"): ("hand_distances", {"distance": 4.0}),
    (MIDDLE, "no district repeats another's shares"): ("hand_districts", {"young_adults": 24, "older": 21}),
    (MIDDLE, "the fair test changes the example's guess"): ("surprise", {"distance": 99}),
    (MIDDLE, "each worked triangle has two short sides"): ("hand_distances", {"up": 0}),
    (MIDDLE, "each task raises the program's score"): ("script_runs", {"correct": [0, 71, 71, 98]}),
    (MIDDLE, "the mended program's guess differs from the broken one's"): ("script_runs", {"guess": "London"}),
    (MIDDLE, "the finished program scores more than the baseline"): ("script_runs", {"over_baseline": 0}),
    (MIDDLE, "a fair test scores less than the program's"): ("methods", {"correct": 98}),
    (OLDEST, "leaving a district out moves its centroid away"): ("left_out", {"gap_without": 0}),
    (OLDEST, "each sum has numbers of its own"): ("left_out", {"numbers": "1, 2, 3, 4, 5"}),
    (OLDEST, "testing on the training data flatters the model"): ("methods", {"correct": [64, 86, 86, 77]}),
    (OLDEST, "a row and a column give different answers"): ("asked_regions", {"districts": 9, "guessed": 9}),
    (OLDEST, "the model's lead shrinks outside its best region"): ("leads", {"gain": 22}),
    (OLDEST, "weighting changes the score"): ("methods", {"correct": [64, 98, 86, 86]}),
}


def made_up(seed):
    """Each region is older than the last, by about as much as its own districts vary."""
    random, regions = np.random.default_rng(seed), np.repeat(REGIONS, 30)
    tilt = 0.02 * (np.repeat(range(len(REGIONS)), 30) + random.normal(size=len(regions)))
    weights = np.exp(np.outer(tilt - 0.06, range(18)) + random.normal(0, 0.1, (len(regions), 18)))
    counts = pd.DataFrame((weights * random.integers(3000, 9000, (len(regions), 1))).astype(int), columns=age_bands(0))
    codes = [f"{'W' if region == 'Wales' else 'E'}06{number:06}" for number, region in enumerate(regions)]
    names = pd.DataFrame({"code": codes, "name": [f"Town {code}" for code in codes], "region": regions})
    return names.assign(region_key=regions, total=counts.sum(axis="columns")).join(counts).set_index("code")


def result_for(districts, position):
    frames, place = {"districts": districts}, Place(districts.index[position], districts["name"].iloc[position])
    tables = experiment.analyse(frames, place)
    about = committed("halifax").about.model_copy(update={"place": place})
    return replace(Result.of(about, tables | lessons.teach(frames, tables, place)), frames=frames)


def test_every_claim_holds_at_home_and_has_a_breakage():
    tables = committed("halifax").tables
    assert unmet(PROJECT, tables) == []
    assert all_claims(PROJECT, tables) == list(BREAKAGES)


@pytest.mark.parametrize("claim", BREAKAGES, ids=lambda claim: claim[1])
def test_each_claim_can_fail(claim):
    tables, (name, change) = committed("halifax").tables, BREAKAGES[claim]
    assert claim in unmet(PROJECT, tables | {name: tables[name].assign(**change)})


@pytest.mark.parametrize("position", range(3, 180, 19))
def test_every_place_is_in_its_own_examples_and_none_is_a_tie(position):
    result = result_for(made_up(position), position)
    broken = [claim for _, claim in unmet(PROJECT, result.tables)]
    assert [
        claim for claim in broken if re.search("place|clearly|triangle|baseline over|slip|repeats|example", claim)
    ] == []


def test_a_guess_that_is_right_only_in_an_unfair_test_becomes_the_example_and_is_not_called_right():
    districts = made_up(0)
    guesses = experiment.run(districts, districts.index[0])["predictions"].set_index("code").loc[districts.index]
    flattered = (guesses["in_sample"] == guesses["region"]) & ~guesses["correct"]
    result = result_for(districts, flattered.to_numpy().argmax())
    example, key = result.tables["surprise"].iloc[0], lessons_of(PROJECT, result)[1].page.body
    assert (example["name"], example["guess"]) == tuple(guesses.loc[result.place.code, ["name", "loo"]])
    assert f"That guess is right only because {result.place.name} helped" in key
    assert "stays right" not in key


def test_the_unit_tests_figures_are_not_the_lessons():
    tables = committed("halifax").tables
    asked = tables["test_distance"].iloc[0]
    assert asked["region"] not in tables["hand_centres"]["region"].tolist()
    assert asked["squares"] not in tables["hand_distances"]["squares"].tolist()
    assert tables["test_middles"]["middle"].tolist() != tables["card_groups"]["middle"].tolist()


def test_the_youngests_examples_do_not_share_one_answer():
    tables = committed("halifax").tables
    practice, extras = tables["cards"].query("role == 'practice'"), tables["card_extras"]
    assert len({*practice["guess"], *extras.query("purpose != 'homework'")["guess"]}) == 3
    assert set(tables["test_places"]["name"]).isdisjoint([*tables["cards"]["name"], *extras["name"]])


def test_every_district_has_a_pin_inside_its_own_region():
    places = pd.read_csv(Path(__file__).parents[3] / "data/survey/halifax/places.csv")
    assert sorted(pins()) == sorted(places["name"])
    for name, region in places[["name", "region"]].to_numpy():
        assert any(Outline(corners).contains_point(pins()[name]) for corners in corners_of(region)), name


def test_regions_with_the_same_ages_make_no_deck():
    districts = made_up(0)
    districts[["total", *age_bands(0)]] = np.tile(districts[["total", *age_bands(0)]].head(30), (len(REGIONS), 1))
    with pytest.raises(UnsuitableError, match="too alike"):
        result_for(districts, 0)


def test_too_few_examples_make_a_place_borrow_its_lessons():
    with pytest.raises(UnsuitableError, match="examples"):
        result_for(made_up(0).groupby("region").head(9), 0)


def test_a_welsh_districts_sheets_never_call_wales_a_region():
    for lesson in lessons_of(PROJECT, result_for(made_up(0), -1)):
        sheets = lesson.page.body.partition("::: {.sheet")[2]
        assert "Wales, which is a country" in sheets
        assert "region" not in re.sub(
            r"(nine|England’s) regions|[/_-]regions?[\w.]*|```python.*?```|(crosstab\(|= )regions",
            "",
            sheets,
            flags=re.S,
        )


def test_the_program_prints_the_keys_figures_after_each_task():
    result = result_for(made_up(0), 40)
    lesson = lessons_of(PROJECT, result)[1]
    write_files(Path(), lesson.program.files | lesson.data)
    lines, solved = (lesson.program.files[name].decode().splitlines() for name in ("starter.py", "solution.py"))
    distances = result.tables["script_distances"]
    for run in result.tables["script_runs"].itertuples():
        lines = [new if f"# Task {run.task}" in old else old for old, new in zip(lines, solved, strict=True)]
        Path("attempt.py").write_text("\n".join(lines))
        *listed, guess, right = subprocess.check_output([sys.executable, "attempt.py"], text=True).splitlines()
        assert (guess, right) == (f"Guess: {run.guess}", f"Right: {run.correct} out of 180")
        expected = distances["distance"][distances["task"] == run.task].tolist() or [0] * len(REGIONS)
        assert [float(line.split()[-1]) for line in listed] == expected


def test_the_card_game_played_from_the_pupils_pack_gives_the_teachers_key():
    pupil, teacher = home_packs("halifax")
    key = teacher.text.partition("Key: Worksheet")[2]
    cards = [(card[0], int(re.search(r"\d+", card)[0]), card) for card in pupil.cards()]
    learning, tests = cards[:16], cards[16:]
    assert len(tests) == 8

    middles = {}
    for shape in "■▲●":
        five = sorted(older for _, older, words in learning if shape in words)
        middles[shape] = median(five)
        assert len(five) == 5
        assert f" {', '.join(map(str, five))} {middles[shape]} " in key
    right = 0
    for letter, older, _ in tests:
        guess = min(middles, key=lambda shape, older=older: abs(older - middles[shape]))
        real = re.search(rf"\b{letter} ?([■▲●])[,.]", teacher.pages[0])[1]
        assert re.search(
            rf" {letter}(: \D+)? {older} {middles[guess]} {guess} {real} {'yes' if guess == real else 'no'} ", key
        )
        right += guess == real
    assert f"The model got {right} right" in key
