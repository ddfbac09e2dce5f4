"""Nomis, through the stand-in."""

import shutil

import pytest

from analysis.base.web import Web
from analysis.jobs.analyse import MAIN_RESULTS
from analysis.results.editions import Accepted
from analysis.results.folder import read_result
from tests.support.machine import NOWHERE
from tests.support.running import fail, snapshot, succeed
from tests.support.servers import replying, serving_folder

FAULTS = {
    "empty": "is empty",
    "html": "a web page, not data",
    "throttle": "too many requests (429)",
    "error": "unavailable (503)",
    "cut": "cut short",
    "wrong-year": "is for 2011, not 2021",
    "blank": "missing value for E0",
}


def test_downloads_give_the_same_counts_and_figures_as_saved_files(standin, built):
    requests = standin()
    succeed("analyse", "--project", "halifax", "--project", "bootle")
    assert [sum(kind in line for line in requests()) for kind in ("TYPE424", "E08000014TYPE150")] == [9, 4]
    for slug in ("halifax", "bootle"):
        downloaded, saved = read_result(MAIN_RESULTS, slug), read_result(built / MAIN_RESULTS, slug)
        assert (downloaded.about.counts_digest, downloaded.files) == (saved.about.counts_digest, saved.files)
        assert all("/api/v01/dataset/" in source.address for source in downloaded.about.sources)
    succeed("analyse", "--project", "halifax", "--project", "bootle")
    assert len(requests()) == 13, "stored replies are used again"


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_has_its_own_message_and_bounded_retries_and_loses_nothing(stocked, standin, fault):
    requests, before = standin("--fault", fault, "--fault-from", 3), snapshot(".")
    assert FAULTS[fault] in fail("refresh", "--project", "halifax")
    assert 2 + 2 <= len(requests()) <= 2 + 6
    assert snapshot(".") == before


def test_a_refused_connection_loses_nothing_and_refresh_does_not_fall_back(stocked):
    before = snapshot(".")
    assert f"{NOWHERE.removeprefix('http://')} refused the connection" in fail("refresh")
    assert snapshot(".") == before


def test_a_stalled_connection_loses_nothing(stocked, monkeypatch):
    before = snapshot(".")
    monkeypatch.setattr("analysis.commands.releases.Web", lambda: Web(patience=0.5, backoff=0))
    with replying(lambda _: None) as (address, _):
        monkeypatch.setenv("NOMIS_URL", address)
        assert "stalled" in fail("refresh")
    assert snapshot(".") == before


def test_a_bad_reply_is_not_stored_and_build_does_not_fall_back(standin):
    standin("--fault", "html", "--fault-from", 9)
    assert "a web page, not data" in fail("build", "--project", "halifax")
    assert snapshot(".") == {}


@pytest.mark.parametrize("fault", ["throttle", "error", "cut"])
def test_a_passing_fault_is_ridden_out(stocked, standin, fault):
    standin("--fault", fault, "--fault-from", 2, "--fault-count", 2)
    before = snapshot(".")
    assert "Nothing has changed" in succeed("refresh", "--project", "halifax").messages
    assert snapshot(".") == before


def test_a_downloaded_revision_does_not_become_the_current_counts_until_it_is_accepted(stocked, standin, monkeypatch):
    standin()
    monkeypatch.setattr("analysis.jobs.refresh.stored_districts", lambda: {"E08000010": "Wigan"})
    accepted = Accepted.read()
    accepted.current("halifax").counts_digest = "of other counts"
    accepted.write()
    before = snapshot("data/cache/counts/current")
    assert "Change report" in succeed("refresh", "--project", "halifax").printed
    assert snapshot("data/cache/counts/current") == before
    succeed("accept")
    succeed("analyse", "--offline", "--project", "halifax")
    assert {source.route for source in read_result(MAIN_RESULTS, "halifax").about.sources} == {"download"}


def test_a_repeated_page_is_refused(standin):
    requests = standin("--fault", "ignore-offset")
    assert "repeats an earlier page" in fail("analyse", "--project", "bootle", "--place", "Birmingham")
    assert len(requests()) <= 6
    assert snapshot(".") == {}


def test_a_failed_download_never_turns_to_lsoa_ages(standin):
    requests = standin()  # which has output-area ages for Trafford only
    assert "TS007A" in fail("analyse", "--project", "redditch")
    assert not any("TYPE151" in line for line in requests())


def test_reference_files_are_downloaded_and_stored(census, built, monkeypatch):
    with serving_folder(census) as mirror:
        monkeypatch.setenv("CENSUS_CLASSROOM_MIRROR", mirror)
        succeed("analyse", "--project", "similar-places")
    shutil.rmtree(MAIN_RESULTS)
    succeed("analyse", "--offline", "--project", "similar-places")
    assert (
        read_result(MAIN_RESULTS, "similar-places").files == read_result(built / MAIN_RESULTS, "similar-places").files
    )
