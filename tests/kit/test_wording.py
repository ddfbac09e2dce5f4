import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.kit import wording
from analysis.kit.tables import rounded


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [(2.5, 0, "3"), (2.675, 2, "2.68"), (123456.0, 0, "123,456"), (-0.04, 1, "0.0"), (-2.5, 0, "−2")],
)
def test_numbers_round_as_pupils_are_taught(value, places, text):
    assert wording.number(value, places) == text


@given(st.integers(-99_999, 99_999), st.integers(0, 2))
def test_keys_and_pages_round_alike(thousandths, places):
    value = thousandths / 1000
    assert float(wording.number(value, places).replace("−", "-")) == pytest.approx(rounded(value, places))


@pytest.mark.parametrize("value", [None, math.nan])
def test_a_missing_value_is_never_printed(value):
    with pytest.raises(ValueError, match="missing"):
        wording.plain(value)


def test_lists_ordinals_and_articles():
    assert wording.sentence_list(["Leeds", "Bournemouth, Christchurch", "York"]) == (
        "Leeds; Bournemouth, Christchurch and York"
    )
    assert [wording.ordinal(rank) for rank in (1, 2, 3, 11, 22)] == ["1st", "2nd", "3rd", "11th", "22nd"]
    assert [wording.with_article(name) for name in ("Isles of Scilly", "North East", "North East Derbyshire")] == [
        *["the Isles of Scilly", "the North East", "North East Derbyshire"]
    ]
