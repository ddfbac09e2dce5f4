"""Decks chosen by rule make their lesson's point in any district."""

from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.kit import decks
from analysis.kit.tables import rounded
from analysis.projects.bootle import lessons as bootle
from tests.support.made_up import small_areas


@given(st.integers(0, 10**6), st.integers(1, 30))
def test_a_spread_has_different_values_wherever_it_can(seed, count):
    pool = small_areas(40, seed)
    hand = decks.spread(pool, "no_car", count)
    assert len(hand) == count
    assert hand.index.is_unique
    assert hand["no_car"].is_unique or pool["no_car"].nunique() < count


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.integers(130, 900))
def test_bootles_rule_improves_and_then_stops(seed, areas):
    tables = bootle._deck(rounded(bootle.one_clue(small_areas(areas, seed))))
    first, second, third = tables["card_rules"]["misses"]
    assert first > second == third
    tests = tables["cards"].query("deck == 'test'")
    assert not tests["one_person"].isin(tables["card_rules"]["threshold"]).any()
