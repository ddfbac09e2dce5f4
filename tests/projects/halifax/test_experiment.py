import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import NearestCentroid

from analysis.kit.tables import row_of
from analysis.projects.halifax import experiment

# One clue in effect: the young share. North is 10, 20 and 45; South is 60 and 80.
YOUNG = {"A": 10, "B": 20, "C": 45, "D": 60, "E": 80}
REGIONS = ["North"] * 3 + ["South"] * 2


def districts(totals=(100,) * 5):
    frame = pd.DataFrame({"name": list(YOUNG), "region": REGIONS, "region_key": REGIONS, "total": totals}, list(YOUNG))
    young = pd.Series(YOUNG) * frame["total"] // 100
    return frame.assign(age_0_4=young, age_5_9=frame["total"] - young).rename_axis("code")


def correct(tables):
    return dict(tables["methods"].set_index("method")["correct"])


def test_a_case_solved_by_hand():
    """With C left out, North's centroid is 15 and South's 70, so C at 45 goes South."""
    tables = experiment.run(districts(), "C")
    assert correct(tables) == {"baseline": 3, "in_sample": 5, "loo": 4, "weighted_loo": 4}
    assert tables["confusion"]["districts"].tolist() == [2, 1, 0, 2]
    assert tables["distances"]["region"].tolist() == ["South", "North"]
    assert tables["distances"]["distance"].tolist() == pytest.approx([250 * 2**0.5, 300 * 2**0.5])
    assert row_of(tables["stability"], region="South")["largest_shift"] == pytest.approx(100 * 2**0.5)
    assert row_of(tables["conclusions"], conclusion="own_data_flatters")["holds"]
    assert not row_of(tables["conclusions"], conclusion="place_is_right")["holds"]


def test_a_large_district_drags_a_weighted_centroid():
    """Weighted, North's centroid is nearly C's 45, which is nearer to D at 60 than E is."""
    verdicts = experiment.run(districts(totals=(100, 100, 100_000, 100, 100)), "A")["predictions"]
    assert (row_of(verdicts, name="D")["loo"], row_of(verdicts, name="D")["weighted_loo"]) == ("South", "North")


@given(st.integers(0, 10**6))
def test_verdicts_equal_scikit_learns_nearest_centroid(seed):
    shares = pd.DataFrame(np.random.default_rng(seed).dirichlet(np.ones(5), 12))
    regions = pd.Series(list("XYZ") * 4)

    def ours(leave_out):
        return experiment.centroid_distances(shares, regions, leave_out=leave_out).idxmin(axis="columns").tolist()

    assert ours(False) == NearestCentroid().fit(shares, regions).predict(shares).tolist()
    assert ours(True) == cross_val_predict(NearestCentroid(), shares, regions, cv=LeaveOneOut()).tolist()


def test_rows_and_columns_solved_by_hand():
    """C is taken for South, so North is found 2 times in 3, and a guess of South is right 2 times in 3."""
    regions = experiment.run(districts(), "C")["regions"].set_index("region")
    assert regions.loc["North", ["accuracy", "precision"]].tolist() == pytest.approx([200 / 3, 100])
    assert regions.loc["South", ["accuracy", "precision"]].tolist() == pytest.approx([100, 200 / 3])


def test_a_lead_of_one_district_in_one_region_is_not_called_a_win():
    tables = experiment.run(districts(), "C")
    whole, elsewhere = (row_of(tables["leads"], comparison=name) for name in ("baseline", "baseline_elsewhere"))
    assert (whole["gain"], whole["verdict"]) == (1, "too close")
    assert (elsewhere["without"], elsewhere["correct"], elsewhere["rival_correct"]) == ("South", 2, 3)
    assert not row_of(tables["conclusions"], conclusion="beats_baseline")["holds"]
