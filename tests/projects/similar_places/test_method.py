import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from analysis.kit.tables import row_of
from analysis.projects.similar_places import clustering, neighbours, screening
from analysis.projects.similar_places.scaling import clipped, standardised


def random_values(seed, areas=30):
    codes = [f"E07{number:06}" for number in range(areas)]
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(areas, 4)), codes, list("wxyz"))


def listed_for(lists, code):
    return lists["neighbour"][lists["code"] == code].tolist()


def test_clipping_and_scaling_solved_by_hand():
    values = clipped(pd.DataFrame({"x": [*range(101), np.nan]}))["x"]
    assert (values.min(), values.max(), values.isna().sum()) == (1, 99, 1)
    assert standardised(pd.DataFrame({"x": [1, 3], "same": [5, 5]})).to_numpy().tolist() == [[-1, 0], [1, 0]]


def test_neighbours_solved_by_hand():
    points = pd.DataFrame({"A": [0, 0], "B": [3, 4], "C": [4, 3], "D": [0, 6]}).T
    lists = neighbours.nearest(points, {})
    assert listed_for(lists, "A") == ["B", "C", "D"]  # B and C tie, and B has the lower code
    assert lists["distance"][:3].tolist() == [5, 5, 6]
    assert listed_for(neighbours.nearest(points, {}, power=1), "A") == ["D", "B", "C"]


def test_a_county_and_its_districts_are_left_out_of_each_others_lists():
    lists = neighbours.nearest(pd.DataFrame({"x": {"county": 0, "inside": 1, "outside": 9}}), {"inside": "county"})
    assert listed_for(lists, "county") == listed_for(lists, "inside") == ["outside"]


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.sampled_from([0.001, 7, 10**6]))
def test_neither_units_nor_row_order_change_the_lists(seed, scale):
    values = random_values(seed)
    rescaled = values.assign(x=scale * values["x"] + 100)[::-1]
    before, after = (neighbours.explained(each, {}) for each in (values, rescaled))
    assert before[["code", "neighbour", "stays", "unlike_1"]].equals(after[["code", "neighbour", "stays", "unlike_1"]])


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.integers(12, 60), st.integers(0, 12))
def test_firmness_is_what_dropping_each_variable_gives_even_with_ties(seed, areas, alike):
    values = random_values(seed, areas)
    values.iloc[-alike - 1 :, 1:] = values.iloc[0, 1:]
    lists, points = neighbours.explained(values, {}), neighbours.points_of(values)
    without = [neighbours.nearest(points.drop(columns=variable), {}) for variable in points]
    assert lists["stays"].tolist() == sum(neighbours.listed_in(lists, each) for each in without).tolist()


def test_reasons_and_firmness():
    values = random_values(0)
    values.iloc[:2] = [[2.5, 0, 0, -0.5], [2.5, 0, 0, 0.3]]
    twin = row_of(neighbours.explained(values, {}), code="E07000000", neighbour="E07000001")
    assert (twin["alike_1"], twin["unlike_1"], twin["is_higher_1"], twin["stays"]) == ("w", "z", True, 4)


def test_a_filled_gap_is_never_given_as_a_reason():
    values = random_values(0)
    values.loc["E07000000", "w"] = np.nan
    own = neighbours.explained(values, {}).query("code == 'E07000000'")
    assert "w" not in own[["alike_1", "alike_2", "unlike_1", "unlike_2"]].to_numpy()


def test_a_borrowed_value_is_no_reason_either_and_marks_its_area():
    values = random_values(0)
    borrowed = values.isna().assign(w=values.index == "E07000001")
    lists = neighbours.explained(values, {}, borrowed)
    assert "w" not in lists.query("neighbour == 'E07000001'")[["alike_1", "unlike_1"]].to_numpy()
    assert lists["filled"].tolist() == (lists["neighbour"] == "E07000001").tolist()


def test_limiting_who_is_listed_changes_no_distance():
    values = random_values(0, 60)
    among = list(values.index[::2])
    everyone, some = (neighbours.explained(values, {}, among=each) for each in (None, among))
    assert set(some["neighbour"]) <= set(among) and len(some) == 60 * 20
    both = everyone.merge(some, on=["code", "neighbour"])
    assert len(both) == everyone["neighbour"].isin(among).sum() and both["distance_x"].equals(both["distance_y"])


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.integers(2, 12), st.sampled_from([1, 3, 130]))
def test_starts_run_side_by_side_give_scikit_learns_own_clusters(seed, k, starts):
    points = random_values(seed, 120)
    expected = KMeans(k, n_init=starts, random_state=0).fit_predict(points)
    assert adjusted_rand_score(expected, clustering.clusters(points, k, starts)) == 1


def test_a_suppressed_cell_is_clustered_but_a_gap_or_a_county_is_not():
    values = random_values(0).rename(index={"E07000002": "E10000002"})
    values.iloc[:2, 0] = np.nan
    suppressed = values.isna() & (values.index == "E07000000")[:, None]
    assert set(values.index) - set(clustering.clusterable(values, suppressed).index) == {"E07000001", "E10000002"}


def test_the_silhouette_finds_five_clear_groups():
    points = random_values(0, 50) / 100
    points["w"] += np.arange(50) % 5
    assert row_of(clustering.silhouettes(points), is_chosen=True)["k"] == 5


def test_screening_names_twins_and_flat_variables():
    values = random_values(0, 200)
    advice = screening.screen(values.assign(x=-2 * values["w"], z=1000 + values["z"]))
    assert advice["correlations"].query("is_high")[["variable", "other"]].to_numpy().tolist() == [["w", "x"]]
    assert advice["variation"].query("is_low")["variable"].tolist() == ["z"]
    assert advice["components"]["is_needed"].tolist() == [True, True, True, False]
    assert advice["components"]["explained"][0] == pytest.approx(50, abs=2)
