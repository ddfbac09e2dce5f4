import math
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from analysis.base.csv_files import to_csv
from analysis.base.storage import write_files
from analysis.census.places import Place
from analysis.kit.project import MIDDLE, OLDEST, YOUNGEST, UnsuitableError
from analysis.kit.result import Result
from analysis.kit.tables import rounded, row_of
from analysis.lessons.lesson import lessons_of
from analysis.projects.similar_places import lesson_cards, lesson_scaling, lessons
from tests.support.lessons import all_claims, unmet
from tests.support.running import PROJECTS, committed
from tests.support.specimen import home_packs

PROJECT = PROJECTS["similar-places"]
# Each claim, and a change to one table that must break it.
BREAKAGES = {
    (YOUNGEST, "no card or new place repeats another's point"): ("card_extras", {"making": 5, "young_or_old": 40}),
    (YOUNGEST, "the place's twin is high on its list for under-15s"): ("card_twin", {"rank": 11}),
    (YOUNGEST, "a ruler can tell each twin from the runner-up"): ("cards", {"making": 5, "young_or_old": 40}),
    (YOUNGEST, "adding two gaps finds the ruler's twin"): ("card_gaps", {"two": 2}),
    (YOUNGEST, "three clues give one clear twin"): ("card_gaps", {"is_new_twin": True}),
    (YOUNGEST, "going up before across would misplace the quiz's dot"): (
        "card_choices",
        {"making": 4, "young_or_old": 4},
    ),
    (YOUNGEST, "each wrong dot is as close as the twin on one clue"): ("card_choices", {"making": range(16)}),
    (MIDDLE, "standardising changes the nearest place"): ("hand_places", {"name": "Same"}),
    (MIDDLE, "the new nearest place is close"): ("hand_places", {"scaled": lambda places: places["scaled"] + 1}),
    (MIDDLE, "it wins clearly"): ("hand_places", {"scaled": 0.5}),
    (MIDDLE, "before standardising, a distance is the density gap"): ("hand_places", {"density_gap": 0}),
    (MIDDLE, "each density gap dwarfs the other gap"): ("hand_places", {"gap": 9999}),
    (MIDDLE, "the old one is further off on the second clue than on density"): ("hand_places", {"steps": 0}),
    (MIDDLE, "no example repeats another's gaps"): ("hand_places", {"density_gap": 90, "gap": 5}),
    (MIDDLE, "task 1 takes the place off its own list"): (
        "script_home",
        {"name": lambda _: committed("similar-places").tables["script_runs"]["name"][0]},
    ),
    (MIDDLE, "task 2 changes the list"): ("script_runs", {"name": list("ABCDEABCDE")}),
    (OLDEST, "one indicator has most of the unscaled variance"): ("agreement", {"loudest_share": 40}),
    (OLDEST, "two clusters score more than any k that was searched"): ("few_clusters", {"silhouette": 0.2}),
    (OLDEST, "the unscaled silhouette is the higher"): ("agreement", {"unscaled_silhouette": 0.1}),
    (OLDEST, "each of our clusters matches a different one of ONS's"): ("matching", {"ons_cluster": "A"}),
    (OLDEST, "each slip in finding a z-score gives another number"): ("z_scores", {"z": 2, "gap": 2}),
    (OLDEST, "a k-means step moves both centres"): ("k_means_steps", {"low_mean": lambda steps: steps["low"]}),
}


def made_up(seed):
    """Districts whose densities have a long tail, as the real ones do."""
    random, codes = np.random.default_rng(seed), [f"E06{number:06}" for number in range(300)]
    shares = {"making": (1, 21), "building": (1, 13), "young_or_old": (28, 46)}
    values = {"density": random.lognormal(6.5, 1, 300)} | {
        clue: random.uniform(*ends, 300) for clue, ends in shares.items()
    }
    return pd.DataFrame(values, codes).round(2).assign(name=[f"Town {code}" for code in codes])


def printed(districts):
    return rounded(districts.drop(columns="name")).join(districts["name"])


def deck_for(districts, on_its_page=()):
    """The first district's, whose list is in order of distance on the three shares."""
    shares = districts[["making", "building", "young_or_old"]]
    ranks = ((shares - shares.iloc[0]) ** 2).sum(axis="columns").iloc[1:].rank().astype(int)
    cards = printed(districts).assign(broadband=np.random.default_rng(0).integers(50, 99, len(districts)))
    place = Place(districts.index[0], districts["name"].iloc[0])
    return lesson_cards.tables(cards, place, ranks, on_its_page), ranks


def test_every_claim_holds_at_home_and_has_a_breakage():
    tables = committed("similar-places").tables
    assert unmet(PROJECT, tables) == []
    assert all_claims(PROJECT, tables) == list(BREAKAGES)


@pytest.mark.parametrize("claim", BREAKAGES, ids=lambda claim: claim[1])
def test_each_claim_can_fail(claim):
    tables, (name, change) = committed("similar-places").tables, BREAKAGES[claim]
    assert claim in unmet(PROJECT, tables | {name: tables[name].assign(**change)})


@pytest.mark.parametrize("seed", range(10))
def test_the_examples_chosen_for_any_place_make_their_point(seed):
    districts = made_up(seed)
    deck, ranks = deck_for(districts)
    examples = lesson_scaling.tables(districts, printed(districts), districts.index[:20].tolist())
    home = deck["cards"].iloc[-1]
    assert home["name"] == districts["name"].iloc[0]
    assert row_of(deck["cards"], card=home["twin"])["name"] in districts["name"][ranks.nsmallest(5).index].tolist()
    claims = lesson_cards.claims(deck) | lesson_scaling.claims(examples)
    assert [claim for claim, holds in claims.items() if not holds] == []


def test_a_near_place_that_the_districts_page_names_becomes_the_twin():
    districts = made_up(0)
    deck, ranks = deck_for(districts)
    others = districts["name"][ranks.nsmallest(5).index].loc[lambda names: names != deck["card_twin"]["name"].item()]
    assert deck_for(districts, others.index)[0]["card_twin"]["name"].item() in others.tolist()


def test_the_unit_tests_name_no_place_from_their_lessons():
    tables = committed("similar-places").tables
    for names in (["card_choices", "cards", "card_extras"], ["hand_home", "hand_places", "script_runs"]):
        rows = pd.concat(tables[name] for name in names)
        is_test = rows["purpose"] == "test"
        assert is_test.sum() == 4
        assert set(rows["name"][is_test]).isdisjoint(rows["name"][~is_test])


def test_a_place_unlike_all_on_its_list_is_given_no_twin():
    districts = made_up(0)
    districts.loc[districts.index[0], "making"] = 30
    with pytest.raises(UnsuitableError, match="clear twin"):
        deck_for(districts)


def test_a_suburb_with_the_same_shares_is_no_neighbour_of_a_rural_place():
    districts = made_up(0)
    home, suburb = districts.index[:2]
    districts.loc[suburb, ["making", "building", "young_or_old"]] = districts.loc[home]
    districts.loc[[home, suburb], "density"] = [100, 750]
    examples = lesson_scaling.tables(districts, printed(districts), districts.index[:1].tolist())
    assert districts["name"][suburb] not in examples["script_runs"]["name"].tolist()


def test_a_place_far_denser_than_any_other_uses_a_named_stand_in():
    districts, home = made_up(0), committed("similar-places")
    districts.loc[districts.index[0], "density"] = 30_000
    with pytest.raises(UnsuitableError, match="hardly changes"):
        lesson_scaling.tables(districts, printed(districts), districts.index[:1].tolist())
    examples = lesson_scaling.tables(districts, printed(districts), districts.index[:20].tolist())
    lesson = lessons_of(PROJECT, Result.of(home.about, home.tables | examples))[1]
    name = row_of(examples["hand_home"], purpose="sheet")["name"]
    assert name != districts["name"].iloc[0]
    assert f"Lesson 1 starts from {name}, not {home.place.name}." in lesson.page.body


def test_the_program_prints_the_keys_lists_after_each_task():
    districts, home = made_up(1), committed("similar-places")
    examples = lesson_scaling.tables(districts, printed(districts), districts.index[:20].tolist())
    code, runs = (
        lessons_of(PROJECT, Result.of(home.about, home.tables | examples))[1].program.files,
        examples["script_runs"],
    )
    write_files(Path(), code | {"places.csv": to_csv(districts.rename(columns=lessons.SCRIPT_COLUMNS))})
    lines, solved = (code[name].decode().splitlines() for name in ("starter.py", "solution.py"))
    for task, stage in enumerate(["before", "after"], start=1):
        lines = [new if f"# Task {task}" in old else old for old, new in zip(lines, solved, strict=True)]
        Path("attempt.py").write_text("\n".join(lines))
        expected = [f"{row.name} {row.distance:.1f}" for row in runs[runs["stage"] == stage].itertuples()]
        assert subprocess.check_output([sys.executable, "attempt.py"], text=True).splitlines() == expected

    neighbour = runs["name"][runs["stage"] == "after"].iloc[0]
    Path("attempt.py").write_text(re.sub("(?m)^HOME = .*", f"HOME = {neighbour!r}", "\n".join(solved)))
    first = subprocess.check_output([sys.executable, "attempt.py"], text=True).splitlines()[0]
    assert first.rpartition(" ")[0] == row_of(examples["script_home"])["neighbours_nearest"]


def test_under_15s_meet_no_sensitive_clue_and_are_sent_only_to_their_own_look_up():
    for lesson in lessons_of(PROJECT, committed("similar-places"))[:2]:
        assert not re.search("ethnic|white|religio|health|poverty", lesson.page.body.partition("::: {.sheet")[2], re.I)
        assert re.findall(r"look-up\.html\??([\w=]*)", lesson.page.body) == ["view=young"]


def test_the_card_game_played_from_the_pupils_pack_gives_the_teachers_key():
    pupil, teacher = home_packs("similar-places")
    key = teacher.text.partition("Key: Worksheet")[2]
    numbers = {
        card[0]: [int(number) for number in re.findall(r"\d+", card) if number != "100"] for card in pupil.cards()
    }
    learning, tests = list(numbers)[:16], list(numbers)[16:]
    assert len(tests) == 8

    for letter in tests:
        apart = sorted((math.dist(numbers[letter][:2], numbers[dot][:2]), dot) for dot in learning)
        (squares, twin), (runner_up, _) = apart[:2]
        assert runner_up - squares > 0.5
        assert re.search(rf" {letter}(: \D+?)? {twin} ", key)
        assert f" {letter} {squares:.1f}" in key
    assert f"gap on that clue? {abs(numbers[letter][2] - numbers[twin][2])} " in key
