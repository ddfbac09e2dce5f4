from pathlib import Path

import pytest

from analysis.base.errors import ClassroomError
from analysis.projects.similar_places.indicator_file import SIZE_LIMIT, read_indicators
from tests.support.made_up import as_csv, as_xlsx

WIDE = [["Code", "Name", "Pay", "Parks"], ["E06000001", "One", 1250.5, "[x]"], ["E06000002", "Two", "[c]", 7]]
LONG = [["Variable", "Area code", "Area name", "Value"]] + [
    [WIDE[0][column], row[0], row[1], row[column]] for row in WIDE[1:] for column in (2, 3)
]


def read(content):
    Path("mine").write_bytes(content)
    return read_indicators(Path("mine"))


@pytest.mark.parametrize(
    "content",
    [
        as_csv(WIDE),
        as_csv(LONG),
        as_xlsx(WIDE),
        as_xlsx([["Our indicators"], [], *LONG, [], ["Source: us"]]),
        as_csv(
            [["Our indicators, 2024"], [], *WIDE, ["Total", "", 1250.5, 7], ["", "", "", ""]],
            line_end="\r\n",
            encoding="utf-8-sig",
        ),
        as_csv(WIDE, ";").replace(b"1250.5", b"1.250,5"),
        as_csv(WIDE).replace(b"1250.5", '"£1,250.50"'.encode()).replace(b"E06", b"e06").replace(b"[c]", b"[C]"),
    ],
    ids=["wide", "long", "xlsx", "titled long xlsx", "windows", "continental", "typed"],
)
def test_every_shape_gives_the_same_values(content):
    given = read(content)
    assert given.values.fillna(-1).to_dict("index") == {
        "E06000001": {"Pay": 1250.5, "Parks": -1},
        "E06000002": {"Pay": -1, "Parks": 7},
    }
    assert given.suppressed.to_numpy().tolist() == [[False, False], [True, False]]
    assert given.names.tolist() == ["One", "Two"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([*WIDE, WIDE[1]], "lists E06000001 twice"),
        ([*LONG, LONG[1]], 'lists E06000001 twice for "Pay"'),
        ([*WIDE, ["E06000003", "Three", "about 9", 1]], '"about 9" where a number should be .E06000003, Pay'),
        ([*WIDE, ["", "Three", 9, 1]], "no area code on line 4"),
        ([row[1:] for row in WIDE], "no column of area codes"),
        (WIDE[1:], "no header row"),
        ([["Code", "Name", "Pay", "PAY"], *WIDE[1:]], "a header of its own"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(rows, cause):
    with pytest.raises(ClassroomError, match=cause):
        read(as_csv(rows))


def test_the_size_limit():
    with pytest.raises(ClassroomError, match="the limit is 20 MB"):
        read(b"0" * (SIZE_LIMIT + 1))
