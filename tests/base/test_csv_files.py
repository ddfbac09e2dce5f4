import csv
import io

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from analysis.base.csv_files import from_csv, to_csv


@given(st.text("=+-@\t\n,\"'a1 ", min_size=1))
def test_no_text_reaches_a_spreadsheet_as_a_formula(text):
    header, row = csv.reader(io.StringIO(to_csv(pd.DataFrame({text: [text], "number": [-1]})).decode()))
    assert not row[0].startswith(("=", "+", "-", "@", "\t"))
    assert row[0] in (text, f"'{text}")
    assert (header[0], row[1]) == (row[0], "-1")


def test_words_that_look_like_gaps_stay_words():
    assert from_csv(to_csv(pd.DataFrame({"name": ["NA", "None", "nan"]})))["name"].tolist() == ["NA", "None", "nan"]
