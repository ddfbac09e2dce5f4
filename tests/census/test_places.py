import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.base.errors import ClassroomError
from analysis.census.places import find_place
from analysis.results.survey import stored_districts

NAMES = {"A1": "King's Lynn and West Norfolk", "A2": "Bristol, City of", "A3": "Ynys Môn", "A4": "St. Helens"}
CHANGES = pd.DataFrame(
    [("Z1", "Oldest", "Z2"), ("Z2", "Older", "A1"), ("A4", "St. Helens", "B4")],
    columns=["old_code", "old_name", "new_code"],
)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *[("kings lynn & west norfolk", "A1"), ("KING’S LYNN AND WEST NORFOLK", "A1"), (" bristol ", "A2")],
        *[("BRISTOL, CITY OF", "A2"), ("ynys mon", "A3"), ("st helens", "A4"), ("a2", "A2")],
        *[("oldest", "A1"), ("z1", "A1"), ("B4", "A4")],
    ],
)
def test_a_place_is_found_however_it_is_typed(typed, code):
    assert find_place(typed, NAMES, CHANGES).code == code


@pytest.mark.parametrize(("typed", "suggestion"), [("Bristle", "Bristol"), ("Lynn", "King's Lynn and West Norfolk")])
def test_a_near_miss_is_suggested_and_never_taken(typed, suggestion):
    with pytest.raises(ClassroomError, match=f"Did you mean {suggestion}"):
        find_place(typed, NAMES)


@given(st.data(), st.sampled_from([str.upper, str.lower, str.swapcase]))
def test_every_district_is_found_by_its_own_name(data, case):
    names = stored_districts()
    code = data.draw(st.sampled_from(list(names)))
    assert find_place(case(names[code]), names).code == code
