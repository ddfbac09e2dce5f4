import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.base.errors import ClassroomError
from analysis.census.saved.cells import area_codes, numbers


def read(*cells, separator=","):
    return numbers(pd.DataFrame({"density": cells}), "a file", separator)["density"].tolist()


@given(st.lists(st.integers(0, 10**9), min_size=1), st.sampled_from([",.", ".,", " ,"]))
def test_numbers_are_read_in_either_convention(hundredths, marks):
    texts = [f"{value / 100:,.2f}".translate(str.maketrans(",.", marks)) for value in hundredths]
    assert read(*texts, separator=";") == pytest.approx([value / 100 for value in hundredths])


def test_a_number_that_could_be_either_is_not_guessed_at():
    with pytest.raises(ClassroomError, match=r'"1,234" could be 1234 or 1\.234'):
        read("1,234", "17", separator=";")


def test_one_plain_cell_settles_the_convention():
    assert read("1,234", "17,5", separator=";") == [1.234, 17.5]


@pytest.mark.parametrize("text", ["nan", "inf", "1e999", "12 apples"])
def test_words_that_python_takes_for_numbers_are_text(text):
    with pytest.raises(ClassroomError, match="where a number should be"):
        read("1", text)


@given(st.lists(st.text("EeWxK0189 :é", max_size=12) | st.from_regex(r"[EWSNKew][0-9]{8}.?", fullmatch=True)))
def test_area_codes_are_those_that_a_regular_expression_finds(cells):
    found = [re.match("[EWSNKewsnk][0-9]{8}", cell) for cell in cells]
    assert area_codes(cells).tolist() == [match[0].upper() if match else "" for match in found]
