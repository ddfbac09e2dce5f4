import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

from analysis.kit.no_car import clues_and_target, one_clue
from analysis.kit.project import MIDDLE, OLDEST, YOUNGEST
from analysis.kit.result import Result
from analysis.kit.tables import rounded
from analysis.lessons.lesson import lessons_of
from analysis.projects.bootle import cards, charts, experiment, lessons, lines, repeats
from tests.support.claims import changed, claims_of, unmet
from tests.support.made_up import small_areas
from tests.support.running import PROJECTS, committed
from tests.support.specimen import home_packs

# Each claim, and a change to one table that must break it.
BREAKAGES = {
    "the rule taught improves on random draws": ("card_curve", {"verdict": "too close"}),
    "the first cards help more than the later ones": ("card_curve", {"gain_to_come": 50}),
    "no number of cards makes the rule perfect": ("card_curve", {"right": 100}),
    "each pile's rule is better for the whole district": ("card_rules", {"accuracy": [69, 63, 52]}),
    "the test cards rank the rules as the district does": ("card_rules", {"test_mistakes": [4, 2, 2]}),
    "each row has one best cut": ("card_cuts", {"is_best": True}),
    "no two cards share a clue": ("cards", {"one_person": lambda deck: deck["one_person"][:3].tolist() * 8}),
    "only the first pile can be cut with no mistakes": ("card_cuts", {"mistakes": 0}),
    "no area's figures are printed twice": ("hand_areas", {"one_person": 30, "no_car": 20}),
    "the last areas help less than the first": ("script_runs", {"test_mae": [10, 9.7, 11, 5]}),
    "the test's curve overfits few areas": ("unit_test", {"gap": 1}),
    "the test's curve levels off": ("unit_test", {"test_mae": [14, 13, 12, 11]}),
    "the forest flatters itself in the notebook": ("notebook_curve", {"train_mae": 50}),
    "the second rule wins on the support sheet": ("cards", {"says_1": lambda deck: deck["says_2"]}),
    "the second rule is not perfect on the support sheet": ("cards", {"says_2": lambda deck: deck["is_yes"]}),
    "the line slopes upwards": ("hand_line", {"slope": 0}),
    "the line beats the baseline by hand": ("hand_scores", {"baseline_mean_error": 1}),
    "signed gaps partly cancel": ("hand_scores", {"mean_gap": lambda scores: -scores["mean_error"]}),
    "more areas do better on average": ("script_runs", {"test_mean": 9}),
    "more areas do better in the pupils' shuffle": ("script_runs", {"test_mae": [9.04, 9.01, 12, 9]}),
    "the first areas help most, in both": ("script_runs", {"test_mae": [10.6, 9.7, 10.8, 9.6]}),
    "the small sample flatters its line": ("script_runs", {"train_mae": 50}),
    "luck matters more with few areas": ("script_runs", {"test_range": 3}),
    "the line's test error falls in the notebook": ("notebook_curve", {"test_mae": 9}),
    "the line's two errors come together": ("notebook_curve", {"train_mae": lambda curve: curve["test_mae"]}),
    "the line's first step gains more than its last": ("steps", {"gain": 1}),
    "the line's band narrows": ("curve", {"test_sd": 1}),
    "the forest's training error flatters it": ("curve", {"train_mae": 50}),
}


def test_every_claim_holds_at_home_and_has_a_breakage():
    assert claims_of("bootle", committed("bootle").tables) == dict.fromkeys(BREAKAGES, True)


@pytest.mark.parametrize("claim", BREAKAGES)
def test_each_claim_can_fail(claim):
    assert claim in unmet("bootle", changed("bootle", *BREAKAGES[claim]))


def mistakes(cut, hand):
    return sum((clue >= cut) != is_yes for clue, is_yes in hand)


def test_a_census_with_no_density_has_no_stretch_about_it():
    areas = small_areas(130, 0).drop(columns="density")
    tables = experiment.run(areas, repeats.errors(*clues_and_target(areas), repeats=5))
    tables |= lessons.teach({"areas": areas}, tables, committed("bootle").place)
    (lesson,) = lessons_of(PROJECTS["bootle"], Result.of(committed("bootle").about, tables), [OLDEST])
    assert tables["open_task"]["clue"].tolist() == ["one_person", "detached", "flats"]
    assert "as we have no population density" in lesson.page.body
    assert not re.search("(?<!we have no )population density|the logarithm help", lesson.page.body)
    assert b"density" not in lesson.program.files["starter.ipynb"]
    (at_home,) = lessons_of(PROJECTS["bootle"], committed("bootle"), [OLDEST])
    assert b"raw density" in at_home.program.files["starter.ipynb"]


@given(st.lists(st.tuples(st.integers(0, 100), st.booleans()), min_size=1, max_size=16))
def test_no_number_makes_fewer_mistakes_than_the_best_cut(hand):
    best = cards.best_cuts(*(np.array([column]) for column in zip(*hand, strict=True)))
    assert best.mistakes[0] == mistakes(best.cut[0], hand) == min(mistakes(cut, hand) for cut in range(102))


@pytest.mark.parametrize(("answers", "is_clear"), [("NYY", True), ("YYY", False), ("NNN", False), ("NYNY", False)])
def test_a_cut_is_clear_when_it_wins_alone_and_has_cards_on_both_sides(answers, is_clear):
    best = cards.best_cuts(np.arange(len(answers))[None], np.array([[answer == "Y" for answer in answers]]))
    assert best.is_clear[0] == is_clear


@settings(max_examples=5)
@given(st.integers(0, 10**6), st.integers(130, 900))
def test_made_up_districts_get_cards_and_lines_that_make_their_point(seed, count):
    areas = small_areas(count, seed)
    points = one_clue(areas)
    own = cards.card_tables(rounded(points)) | lines.hand_tables(points) | {"script_runs": lines.script_runs(areas)}
    assert unmet("bootle", committed("bootle").tables | own) == []


@pytest.mark.parametrize("seed", range(4))
def test_practice_rows_repeat_no_printed_card(seed):
    tables = cards.card_tables(rounded(one_clue(small_areas(250, seed))))
    practice = tables["card_rows"][tables["card_rows"]["hand"].isin(cards.PRACTICE)]
    assert not pd.concat([tables["cards"], practice]).duplicated(cards.FIGURES).any()


def test_no_gridline_runs_through_the_bars_figures():
    paper = charts.error_bars(committed("bootle"), "answer").draw
    assert list(paper.up.ticks) == [0, paper.up.high]


def test_one_wild_shuffle_does_not_squash_the_curves():
    tables = changed("bootle", "curve", {"test_sd": 300})
    charts.curves(Result.of(committed("bootle").about, tables)).draw(figure := Figure())
    assert figure.axes[0].get_ylim()[1] <= 2 * tables["curve"].query("model == 'baseline'")["test_mae"].max()


def test_the_card_game_played_from_the_pupils_pack_gives_the_teachers_key():
    pupil, teacher = home_packs("bootle", YOUNGEST)
    key = teacher.text.partition("Key: Worksheet")[2]
    deck = [(card, int(re.search(r"(\d+) out of 100", card)[1])) for card in pupil.cards()]
    assert len(deck) == 24
    rules = []
    for pile, cuts in enumerate(re.findall(r"Cut just before ([\d ]+) Mistakes", pupil.text)[:3], start=1):
        hand = [(clue, card.endswith("YES")) for card, clue in deck[:16] if re.search(rf"Pile [1-{pile}]", card)]
        counts = {int(cut): mistakes(int(cut), hand) for cut in cuts.split()}
        rules.append(min(counts, key=counts.get))
        assert counts[rules[-1]] == min(mistakes(cut, hand) for cut in range(102))
        assert f"{cuts} Mistakes {' '.join(map(str, counts.values()))} Rule {pile}: IF the clue is {rules[-1]} " in key

    tests = [(clue, re.search(rf"\b{card[0]} (YES|NO)[,.]", teacher.pages[0])[1] == "YES") for card, clue in deck[16:]]
    for card, clue in deck[16:]:
        assert f"{card[0]} {clue} {' '.join('YES' if clue >= rule else 'NO' for rule in rules)} " in key
    totals = [rf"Rule {pile}: {mistakes(rule, tests)}\b" for pile, rule in enumerate(rules, start=1)]
    assert re.search(r"\s+".join(totals), key)


def test_the_line_worked_from_the_pupils_pack_gives_the_teachers_key():
    pupil, teacher = home_packs("bootle", MIDDLE)
    slope, intercept = re.search(r"prediction = ([\d.]+) × feature ([−+] \d+)", pupil.text).groups()
    errors = []
    for card, clue, real in re.findall(r"\b([G-K]) (\d+) (\d+)", pupil.pages[1]):
        guess = round(float(slope) * int(clue) + int(intercept.replace("−", "-").replace(" ", "")), 1)
        errors.append(round(abs(guess - int(real)), 1))
        assert f"{card} {clue} {guess:g} {real} {errors[-1]:g} " in teacher.text
    assert f"{sum(errors):g} ÷ {len(errors)} = " in teacher.text
