import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ttest_1samp

from analysis.kit.evidence import lead

gains = st.lists(st.integers(-50, 50), min_size=3, max_size=40).filter(lambda values: len(set(values)) > 1)


@given(gains)
def test_without_overlap_it_is_the_paired_t_test(values):
    assert lead(values).p == pytest.approx(ttest_1samp(values, 0).pvalue)


def test_more_reshuffles_of_the_same_areas_cannot_make_a_lead_certain():
    """Mean 1 and standard deviation 2: the corrected standard error never falls below 2 × √¼ = 1."""
    repeats = [3, -1] * 500
    assert lead(repeats).verdict == "ahead"
    assert lead(repeats, test_per_training=1 / 4).standard_error == pytest.approx(1, abs=0.01)
    assert lead(repeats, test_per_training=1 / 4).verdict == "too close"


@pytest.mark.parametrize(("gain", "verdict"), [(0, "too close"), (1, "ahead"), (-1, "behind")])
def test_gains_that_never_vary(gain, verdict):
    assert lead([gain] * 5).verdict == verdict
