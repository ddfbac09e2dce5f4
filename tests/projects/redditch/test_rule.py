import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.kit.tables import row_of
from analysis.projects.redditch import rule


def areas_with(two_cars):
    return pd.DataFrame({"households": 100, "two_or_more_cars": two_cars, "no_car": 0})


def test_scores_solved_by_hand():
    said, real = (pd.Series(answers, dtype=bool) for answers in ([1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 0, 1, 1, 0, 0, 0]))
    found = row_of(rule.scored(said, real, commoner=False))
    counts = {"found": 2, "not_found": 2, "false_alarms": 1, "rightly_no": 3, "baseline_correct": 4}
    expected = counts | {"accuracy": 62.5, "recall": 50, "precision": 200 / 3}
    assert {name: found[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("labels", "clue", "threshold"),
    [([False, False, True, True], "two_or_more_cars", 35), ([True, True, False, False], "under_two_cars", 64)],
)
def test_the_best_rule_cuts_in_the_middle_of_the_gap_and_always_asks_more_than(labels, clue, threshold):
    best = rule.best(rule.candidates(areas_with([10, 30, 41, 60]), pd.Series(labels)))
    assert (best["clue"], best["threshold"], best["correct"]) == (clue, threshold, 4)


def test_a_clue_that_needs_a_threshold_near_100_is_passed_over():
    areas = areas_with([1, 2, 3, 6, 8, 9]).assign(no_car=[70, 60, 20, 30, 30, 30])
    best = rule.best(rule.candidates(areas, pd.Series([True] * 3 + [False] * 3)))
    assert (best["clue"], best["correct"]) == ("no_car", 5)


def test_no_threshold_depends_on_whether_a_pupil_divides_or_multiplies_first():
    rules = rule.candidates(areas_with([55, 70]), pd.Series([False, True]))
    thresholds = set(rules["threshold"][rules["clue"] == "two_or_more_cars"])
    assert set(rule.THRESHOLDS) - thresholds == {55}


@given(st.lists(st.booleans(), min_size=1, max_size=60))
def test_half_of_each_answer_is_held_back(answers):
    labels = pd.Series(answers)
    is_test = rule.held_back(labels)
    for answer in (True, False):
        assert is_test[labels == answer].sum() == answers.count(answer) // 2
