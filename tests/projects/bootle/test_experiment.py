import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression

from analysis.base import parallel
from analysis.kit.no_car import clues_and_target
from analysis.projects.bootle import experiment, repeats
from analysis.projects.bootle.forest import forest_predictions
from tests.support.made_up import small_areas
from tests.support.running import committed


def test_a_line_solved_by_hand():
    """Through (0, 1), (1, 2) and (2, 6), least squares gives 0.5 + 2.5x."""
    clues, target = np.array([[0.0], [1], [2]]), np.array([1.0, 2, 6])
    assert repeats.line_predictions(clues, target, np.array([[0.0], [4]])) == pytest.approx([0.5, 10.5])


@given(st.integers(0, 10**6), st.integers(2, 60))
def test_both_models_equal_scikit_learns(seed, size):
    clues, target = (part.to_numpy() for part in clues_and_target(small_areas(70, seed)))
    training = clues[:size], target[:size]
    forest = RandomForestRegressor(5, random_state=seed).fit(*training)
    assert forest_predictions(*training, clues, seed, trees=5) == pytest.approx(forest.predict(clues), abs=1e-9)
    if size > 5:
        line = LinearRegression().fit(*training)
        assert repeats.line_predictions(*training, clues) == pytest.approx(line.predict(clues))


@given(st.integers(100, 4000), st.integers(0, 29))
def test_test_areas_are_never_trained_on(areas, repeat):
    test, pool = repeats.shuffled(areas, repeat)
    assert sorted([*test, *pool]) == list(range(areas))
    assert len(test) == min(200, areas // 4)
    assert max(repeats.sizes_that_fit(areas)) <= len(pool)


def test_the_number_of_workers_changes_no_figure(monkeypatch):
    inputs = clues_and_target(small_areas(100))
    alone = repeats.errors(*inputs, repeats=3)
    monkeypatch.setattr(parallel, "workers", lambda: 2)
    assert alone.equals(repeats.errors(*inputs, repeats=3))


@pytest.mark.parametrize(
    ("errors", "size"), [([9, 7, 6.95, 6.92], 20), ([9, 8, 7, 6], 100), ([9, 8.99, 7, 6.99], 50), ([5, 6, 7, 8], 10)]
)
def test_the_plateau_is_where_all_further_gain_is_negligible(errors, size):
    assert experiment.plateau(pd.Series(errors, [10, 20, 50, 100])) == size


def test_the_line_wins_where_the_truth_is_a_line():
    areas = small_areas(140)
    areas["no_car"] = areas["one_person"]
    tables = experiment.run(areas, repeats.errors(*clues_and_target(areas), repeats=5))
    holds = dict(tables["conclusions"].to_numpy())
    assert (holds["line_wins"], holds["forest_wins"], holds["line_levelled_off"]) == (True, False, True)


@pytest.mark.parametrize(("test_per_training", "verdict"), [(0, "ahead"), (1, "too close")])
def test_a_lead_in_most_repeats_is_not_clear_when_the_repeats_overlap(test_per_training, verdict):
    forest = 5 - np.linspace(-0.1, 0.5, 30)
    final = pd.DataFrame({"forest": forest, "linear": 5.0, "baseline": 9.0, "linear_raw_density": 5.0})
    found = experiment.leads(final, test_per_training).iloc[0]
    assert (found["repeats_ahead"], found["verdict"]) == (25, verdict)


def test_splits_of_the_right_sizes_that_share_an_area_are_a_fault(monkeypatch):
    def leaky(areas, repeat):
        test, pool = repeats.shuffled(areas, repeat)
        return test, np.r_[test[0], pool[1:]]

    tables = committed("bootle").tables
    assert list(experiment.faults(tables)) == []
    monkeypatch.setattr(experiment, "shuffled", leaky)
    assert list(experiment.faults(tables)) == ["the test and training areas overlap"]
