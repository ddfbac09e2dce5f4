import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.kit.tables import records, row_of

CELLS = [st.integers(-(2**62), 2**62), st.floats(), st.booleans(), st.text(max_size=3)]


@given(st.lists(st.one_of([st.lists(cells, min_size=3, max_size=3) for cells in CELLS]), min_size=1, max_size=4))
def test_records_are_those_of_pandas_with_the_same_types(columns):
    table = pd.DataFrame(dict(zip("abcd", columns, strict=False)))
    assert repr(records(table)) == repr(table.to_dict("records"))


def test_a_row_is_found_only_if_it_is_the_only_match():
    table = pd.DataFrame({"model": ["line", "line", "forest"], "size": [10, 20, 10], "error": [3.0, 2.5, 4.0]})
    assert row_of(table, model="line", size=20) == {"model": "line", "size": 20, "error": 2.5}
    for match in ({"model": "line"}, {"model": "tree"}):
        with pytest.raises(ValueError, match="values to unpack"):
            row_of(table, **match)
