import re

import numpy as np
import pytest

from analysis.census.places import Place
from analysis.kit.project import MIDDLE, OLDEST, YOUNGEST, UnsuitableError
from analysis.kit.result import Result
from analysis.lessons.lesson import lessons_of
from analysis.projects.fairness import cards, charts, experiment, lessons
from tests.support.claims import changed, claims_of, unmet
from tests.support.made_up import small_areas
from tests.support.running import PROJECTS, committed
from tests.support.specimen import home_packs

PLACE = Place("E07000001", "Testshire")
# Each claim, and a change to one table that must break it.
BREAKAGES = {
    "the deck's guesses go both ways here": ("card_scores", {"low": 4, "high": 0}),
    "the deck's guesses all go one way there": ("card_scores", {"low": 3, "high": 1}),
    "most guesses go that way on random draws": ("card_averages", {"too_low": 50}),
    "the other place's rule leans the other way here": ("card_averages", {"too_high": 50}),
    "the rule does worse there on the deck": ("card_scores", {"total_error": 60}),
    "the rule does worse there on random draws": ("card_averages", {"mean_error": 14}),
    "mixing helps a lot there on the deck": ("card_scores", {"total_error": [50, 100, 50, 90]}),
    "the deck gains more there than it loses here": ("card_scores", {"total_error": [50, 100, 95, 60]}),
    "no two cards from one place share a clue": ("cards", {"flats": lambda deck: deck["flats"][:8].tolist() * 3}),
    "no card's figures are printed twice": ("practice_cards", {"flats": 1, "no_car": 9}),
    "the homework and the test lean as the deck does": ("practice_guesses", {"is_low": False}),
    "mixing beats more cards from here on random draws": ("card_averages", {"mean_error": 14}),
    "the deck shows no gain here from mixing": ("card_scores", {"total_error": [50, 100, 40, 60]}),
    "by hand, the error is larger there": ("hand_scores", {"mean_error": 40}),
    "by hand, the gaps partly cancel here": ("hand_scores", {"lean": lambda scores: -scores["mean_error"]}),
    "by hand, the line leans there as it does in the script": ("hand_scores", {"lean": 1}),
    "by hand, the lean is smaller here": ("hand_scores", {"lean": 3}),
    "no area's figures are printed twice": ("hand_areas", {"one_person": 30, "no_car": 20}),
    "each place's own line is its best": ("script_runs", {"there_mae": [38, 7, 8, 38]}),
    "mixing shrinks the lean there": ("script_runs", {"there_lean": -38}),
    "with every feature, mixing helps there": ("every_feature", {"mixed_there_mae": 50}),
    "with every feature, mixing is no gain here": ("every_feature", {"here_loss": -0.1}),
    "the first area suits its own line better": ("hand_areas", {"reverse_gap": 0}),
    "the home line leans away": ("conclusions", {"holds": False}),
    "the test's overall score hides its small group": ("unit_test", {"overall_mae": 90}),
    "the line leans there": ("script_runs", {"there_lean": -1}),
    "the other place's line leans the other way here": ("script_runs", {"here_lean": -1}),
    "the first area shows that reverse lean": ("hand_areas", {"reverse_gap": -1}),
    "more areas from here do not cure the lean": ("script_runs", {"there_lean": [-38, -19, 0, -5]}),
    "mixing helps there and costs here": ("script_runs", {"here_loss": 0}),
    "mixing makes the larger error smallest": ("script_runs", {"larger_mae": 20}),
    "each line suits its own district": ("conclusions", {"holds": False}),
    "the away line does worse at home than away": ("scores", {"home_mae": 1}),
    "the overall score hides the small group": ("sums", {"overall_mae": 30}),
    "mixing does better away than more data from home": ("conclusions", {"holds": False}),
    "the printed errors show a gain and a loss": ("sums", {"home_loss": 0}),
    "the line hardly leans at home": ("scores", {"home_lean": 5}),
    "neither home line comes near the away line": ("other_size", {"away_mae": 7}),
}


def taught(home_extra, away_extra, count, without=()):
    def district(count, seed, extra):
        areas = small_areas(count, seed)
        return areas.assign(no_car=areas["no_car"] + areas["households"] * extra // 100)

    frames = {"areas": district(count, 0, home_extra).drop(columns=list(without))}
    frames |= {away.code: district(400, 1, away_extra) for away in (*experiment.AWAY, experiment.SUBURB)}
    tables = experiment.analyse(frames, PLACE)
    return tables | lessons.teach(frames, tables, PLACE)


def test_every_claim_holds_at_home_and_has_a_breakage():
    assert claims_of("fairness", committed("fairness").tables) == dict.fromkeys(BREAKAGES, True)


@pytest.mark.parametrize("claim", BREAKAGES)
def test_each_claim_can_fail(claim):
    assert claim in unmet("fairness", changed("fairness", *BREAKAGES[claim]))


@pytest.mark.parametrize(("home", "away", "buses", "never"), [(0, 35, "few", "many"), (35, 0, "many", "few")])
def test_every_lesson_follows_the_way_that_the_model_leans(home, away, buses, never):
    tables = taught(home, away, 500)
    assert unmet("fairness", tables) == []
    for lesson in lessons_of(PROJECTS["fairness"], Result.of(committed("fairness").about, tables)):
        assert f"too {buses} buses" in lesson.page.body
        assert f"too {never} buses" not in lesson.page.body


@pytest.mark.parametrize(("count", "sizes"), [(130, (98, 40)), (500, (200, 375))])
def test_the_notebooks_two_home_lines_differ_in_size_even_where_the_first_uses_the_whole_pool(count, sizes):
    tables = taught(0, 35, count)
    assert (tables["summary"]["size"].item(), tables["other_size"]["size"].item()) == sizes


def test_a_district_just_like_the_other_is_not_taught_that_it_has_a_bias():
    with pytest.raises(UnsuitableError, match="too alike"):
        taught(0, 0, 400)


def test_a_census_with_no_density_has_lessons_that_only_say_it_is_missing():
    tables = taught(0, 35, 500, without=["density"])
    assert tables["clues"]["clue"].tolist() == ["one_person", "detached", "flats"]
    for lesson in lessons_of(PROJECTS["fairness"], Result.of(committed("fairness").about, tables), [MIDDLE, OLDEST]):
        assert "3 features" in lesson.page.body
        assert "population density" not in lesson.page.body.replace("we have no population density", "")


@pytest.mark.parametrize(
    ("costs_less", "saves_most", "words"),
    [(True, True, "Most of the cost"), (True, False, "Some of the cost"), (False, False, "do not cut the cost here")],
)
def test_the_key_says_how_much_of_the_cost_of_mixing_came_from_one_feature(costs_less, saves_most, words):
    tables = changed("fairness", "every_feature", {"costs_less": costs_less, "saves_most": saves_most})
    (lesson,) = lessons_of(PROJECTS["fairness"], Result.of(committed("fairness").about, tables), [MIDDLE])
    assert words in lesson.page.body


@pytest.mark.parametrize("count", [130, 500])
def test_the_homework_and_the_test_ask_about_new_figures(count):
    tables = taught(0, 35, count)
    for figure in cards.FIGURES:
        asked = [set(tables["card_guesses"][figure])]
        asked += [set(guesses[figure]) for _, guesses in tables["practice_guesses"].groupby("use")]
        assert len(set.union(*asked)) == sum(map(len, asked))


def test_no_gridline_runs_through_the_bars_figures():
    paper = charts.group_errors(committed("fairness"), "mixed", 3).draw
    assert list(paper.up.ticks) == [0, paper.up.high]


@pytest.mark.parametrize(("lean", "words"), [(0, "cancel exactly"), (0.25, "They partly cancel")])
def test_the_slides_say_how_far_the_gaps_cancel(lean, words):
    tables = changed("fairness", "hand_scores", {"lean": lean})
    (lesson,) = lessons_of(PROJECTS["fairness"], Result.of(committed("fairness").about, tables), [MIDDLE])
    assert words in lesson.page.body


def test_the_nearest_card_solved_by_hand():
    learning, tests = np.array([[[0, 10], [10, 30], [30, 50]]]), np.array([[[8, 35], [20, 20]]])
    (positions,), (gaps,), (is_tied,) = cards.nearest(learning, tests)
    assert (positions[0], gaps[0], is_tied.tolist()) == (1, -5, [False, True])


def test_the_card_game_played_from_the_pupils_pack_gives_the_teachers_key():
    pupil, teacher = home_packs("fairness", YOUNGEST)
    key = teacher.text.partition("Key: Worksheet")[2]
    deck = [(card[0], *map(int, re.findall(r"(\d+) out of 100", card)), "●" in card) for card in pupil.cards()]
    assert len(deck) == 24
    totals = []
    for learning in ([card for card in deck[:16] if card[-1]], deck[:16]):
        errors = {True: 0, False: 0}
        for letter, clue, is_here in deck[16:]:
            ranked = sorted((abs(card[1] - clue), card[0], card[2]) for card in learning)
            (distance, nearest, guess), (runner_up, *_), *_ = ranked
            real = int(re.search(rf"\b{letter} (\d+)[,.]", teacher.pages[0].partition("four real answers")[2])[1])
            way = "" if len(learning) == 16 else "low " if guess < real else "high "
            assert distance < runner_up
            assert f" {clue} {nearest} {guess} {real} {way}{abs(guess - real)} " in key
            errors[is_here] += abs(guess - real)
        totals += errors.values()
    assert re.search(r"four errors: {} .*four errors: {} .*● cards: {}\s.*▲ cards: {} ".format(*totals), key)


def test_the_line_worked_from_the_pupils_pack_gives_the_teachers_key():
    pupil, teacher = home_packs("fairness", MIDDLE)
    key = teacher.text.replace("−", "-")
    slope, intercept = re.search(r"prediction = ([\d.]+) × feature ([−+] \d+)", pupil.text).groups()
    for sign, name in {"●": "Sefton", "▲": "Islington"}.items():
        gaps = []
        for card, clue, real in re.findall(rf"{sign} ?([A-H]) (\d+) (\d+)", pupil.pages[0]):
            guess = round(float(slope) * int(clue) + int(intercept.replace("−", "-").replace(" ", "")))
            gaps.append(guess - int(real))
            assert f"{card} {clue} {guess} {real} {gaps[-1]} " in key
        assert f"{name} {np.abs(gaps).mean():g} {np.mean(gaps):g} " in key
