"""Files as people save them give the counts of a clean file, or a message that names the cause."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.base.errors import ClassroomError
from analysis.census.releases import all_releases
from analysis.census.saved import grids
from analysis.census.saved.files import read_saved, recognise
from tests.support.made_up import CARS, api_reply, as_csv, as_xlsx, as_zip, bulk, custom_dataset, query_tool

RELEASES = list(all_releases().values())
LAYOUTS = [bulk, query_tool, custom_dataset, api_reply]


def counts_in(content):
    (table,) = recognise("download", content, RELEASES).tables
    assert table.key == "cars"
    return table.frame.to_dict("index")


def expected(cars):
    return {
        code: {"total": none + one + two + more, "no_car": none, "one_car": one, "two_or_more_cars": two + more}
        for code, (none, one, two, more) in cars.items()
    }


def grouped(rows, mark):
    def cell(value):
        return f"{value:,}".replace(",", mark) if isinstance(value, int) and value != 2021 else value

    return [[cell(value) for value in row] for row in rows]


SAVED_AS = {
    "clean": as_csv,
    "xlsx": as_xlsx,
    "zip": lambda rows: as_zip({"readme.txt": "Counts.", "table.csv": as_csv(rows)}),
    "windows": lambda rows: as_csv(rows, line_end="\r\n", encoding="utf-8-sig"),
    "semicolons": lambda rows: as_csv(rows, ";"),
    "tabs": lambda rows: as_csv(rows, "\t"),
    "thousands commas": lambda rows: as_csv(grouped(rows, ",")),
    "thousands points": lambda rows: as_csv(grouped(rows, "."), ";"),
    "padded": lambda rows: as_csv([[*row, *[""] * (12 - len(row))] for row in [*rows, [], []]]),
    "titled": lambda rows: as_csv([["For Year 9, period 3"], [], *rows]),
    "lower case": lambda rows: as_csv(rows).lower(),
}


@pytest.mark.parametrize("how", SAVED_AS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_counts_however_it_was_saved(layout, how):
    assert counts_in(SAVED_AS[how](layout())) == expected(CARS)


@given(
    st.dictionaries(
        st.from_regex(r"E00[0-9]{6}", fullmatch=True),
        st.tuples(st.integers(200, 99_999), *[st.integers(0, 99_999)] * 3),
        min_size=1,
        max_size=6,
    ),
    st.sampled_from([bulk, custom_dataset, api_reply]),
    st.randoms(use_true_random=False),
)
def test_the_order_of_rows_and_columns_does_not_matter(cars, layout, random):
    header, *rows = layout(cars)
    random.shuffle(rows)
    order = random.sample(range(len(header)), len(header))
    assert counts_in(as_csv([[row[column] for column in order] for row in [header, *rows]])) == expected(cars)


@pytest.mark.parametrize("year", ["2011", "2,011", "2011.00"])
def test_the_year_survives_a_spreadsheets_number_format(year):
    assert recognise("download", as_csv(bulk(year=year)), RELEASES).tables[0].year == 2011


def with_cell(rows, row, column, value):
    rows[row][column] = value
    return as_csv(rows)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_csv(bulk({"E08000014": [20.5, 40.5, 30, 9]})), "percentages"),
        (as_csv(bulk({"E08000014": [20, 41, 30, 9]})), "percentages"),
        (with_cell(bulk(), 1, 4, "29.9%"), "percentages"),
        (as_csv(bulk())[:-6], "missing value for E00000003.*cut off"),
        (as_csv(api_reply()[:-5]), "cut off: it holds 10 of 15 rows"),
        (as_csv(custom_dataset()[:-1]), "missing value for E00000003"),
        (as_zip({"table.csv": as_csv(bulk())})[:-30], "cut off, damaged or locked"),
        (as_csv(bulk()[:1]), "no areas"),
        (as_csv([row[:-1] for row in bulk()]), 'without "3 or more cars'),
        (with_cell(bulk(), 2, 3, 999), "do not sum to the total for E00000002"),
        (with_cell(bulk(), 2, 4, "lots"), '"lots" where a number should be .E00000002'),
        (with_cell(bulk(), 2, 4, -15), "negative value for E00000002"),
        (with_cell(api_reply(), 7, 6, "Q"), "missing value for E00000002"),
        (as_csv(bulk() + bulk({"E00000001": [1, 2, 3, 4]})[1:]), "two different values for E00000001"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(ClassroomError, match=cause):
        recognise("download", content, RELEASES)


def test_a_file_that_we_do_not_use_is_passed_over_by_name(capsys):
    Path("anything.dat").write_bytes(as_csv(bulk()))
    Path("register.csv").write_bytes(as_csv([["name", "form"], ["A", "9B"]]))
    Path("old.csv").write_bytes(as_csv(bulk(), encoding="utf-16"))
    assert [file.record.address for file in read_saved([Path()])] == ["anything.dat"]
    messages = capsys.readouterr().err
    assert "Passed over register.csv" in messages
    assert "old.csv is not UTF-8" in messages


def test_a_folder_with_nothing_usable_is_an_error():
    with pytest.raises(ClassroomError, match="Nothing in"):
        read_saved([Path()])
    with pytest.raises(ClassroomError, match="no file or folder at absent"):
        read_saved([Path("absent")])


def test_a_file_past_the_size_limit_is_refused_unread():
    with Path("huge.csv").open("wb") as file:
        file.truncate(grids.SIZE_LIMIT + 1_000_000)
    with pytest.raises(ClassroomError, match="251 MB; the limit is 250 MB"):
        read_saved([Path("huge.csv")])


def test_a_zip_is_measured_unpacked():
    content = as_zip({"table.csv": b"0" * 3_000_000})
    with pytest.raises(ClassroomError, match="unpacked, is 3 MB"), grids.opened_archive("small.zip", content, 10**6):
        pass


class TestRealSamples:
    @pytest.fixture
    def sample(self, shared):
        return lambda name: read_saved([shared / "data" / "saved-by-users" / name])[0].contents.tables[0].frame

    def test_query_tool(self, sample):
        assert sample("website_ts007a_lsoa_cut.csv").loc["E01011954", "total"] == 2284

    def test_custom_dataset_is_read_by_label(self, sample):
        assert sample("ons_custom_ts017_utla.csv").loc["E08000021", "one_person"] == 42031

    def test_percentages(self, sample):
        with pytest.raises(ClassroomError, match="not counts"):
            sample("api_ts017_select_percent.csv")

    @pytest.mark.parametrize(
        "name",
        [
            "website_ts006_oa_hand_edited_head.csv",
            "website_ts066_lad2023.csv",
            "website_nomis_2025_10_23_210320.xlsx",
            "api_default_columns_NM_2002_1_head.csv",
        ],
    )
    def test_passed_over(self, sample, name, capsys):
        with pytest.raises(ClassroomError, match="Nothing in"):
            sample(name)
        assert f"Passed over {name}: it cannot be identified" in capsys.readouterr().err
