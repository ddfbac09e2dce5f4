"""The client against small servers of our own. tests/commands/test_downloads.py uses the full stand-in."""

from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.base.errors import ClassroomError
from analysis.base.web import Web
from analysis.census import nomis
from analysis.census.releases import find_release
from tests.support.made_up import api_reply, as_csv
from tests.support.servers import replying

REQUEST = nomis.Request(find_release("census-2021").tables["cars"], "E08000014TYPE150", 2021)


def in_pages(rows, size):
    def answer(path):
        start = 1 + int(parse_qs(urlsplit(path).query)["recordoffset"][0])
        return 200, as_csv([rows[0], *rows[start : start + size]])

    return answer


@pytest.fixture
def download(monkeypatch):
    def downloaded(answer):
        with replying(answer) as (address, asked):
            monkeypatch.setenv("NOMIS_URL", address)
            content = nomis.download(REQUEST, Web(backoff=0))
        return nomis.read_reply(REQUEST, content)[0]["no_car"].tolist(), len(asked)

    return downloaded


@settings(max_examples=8)
@given(st.integers(1, 16))
def test_pages_are_joined_wherever_they_are_cut(download, size):
    assert download(in_pages(api_reply(), size)) == ([1200, 15, 0], -(-15 // size))


@given(st.integers(0, len(as_csv(api_reply())) - 2))
def test_a_reply_that_is_cut_anywhere_is_refused(download, length):
    with pytest.raises(nomis.BadReplyError):
        download(lambda _: (200, as_csv(api_reply())[:length]))


def test_a_wrong_dimension_name_is_named(download):
    header, *rows = api_reply()
    with pytest.raises(ClassroomError, match='check the dimension name "c2021_cars_5"'):
        download(in_pages([header, *([*row[:3], "", *row[4:]] for row in rows)], 99))


def test_bands_that_miss_their_total_are_named(download):
    rows = api_reply()
    rows[7][5] += 1
    with pytest.raises(ClassroomError, match="do not sum to the total for E00000002"):
        download(in_pages(rows, 99))


@pytest.mark.parametrize("status", [406, 429, 503])
def test_a_passing_refusal_is_ridden_out(download, status):
    replies = iter([(status, b""), (status, b""), (200, as_csv(api_reply()))])
    assert download(lambda _: next(replies)) == ([1200, 15, 0], 3)
