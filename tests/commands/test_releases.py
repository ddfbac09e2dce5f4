"""Refresh, review, accept, publish."""

import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from analysis.study import Study

from analysis.census.store import Holding, edition_holding
from analysis.jobs.analyse import MAIN_RESULTS
from analysis.jobs.publish import push, write_zip
from analysis.jobs.refresh import edition_of
from analysis.render.documents import AUDIENCES
from analysis.render.links import broken_links
from analysis.render.words import TIERS
from analysis.results.editions import Accepted
from analysis.results.folder import read_result
from tests.support.card_games import missing_from_key
from tests.support.pages import words_of
from tests.support.paper import pack_of
from tests.support.running import fail, full_disk, snapshot, succeed


def git(*arguments):
    return subprocess.run(["git", *arguments], capture_output=True, text=True, check=True).stdout.strip()


@pytest.fixture
def remote(tmp_path):
    git("init", "--bare", "remote.git")
    return str(tmp_path / "remote.git")


def test_a_new_census_goes_through_refresh_a_refused_publish_accept_and_publish(stocked, site, shared, remote):
    old, before = edition_of(Study(read_result(MAIN_RESULTS, "halifax"))), snapshot(MAIN_RESULTS)
    report = succeed("refresh", "--from", shared / "data" / "census-2011-ages").printed
    for line in ["Census 2021 → Census 2011", "| loo_correct | 86 | 93 |", "values changed", *old.marks.values()]:
        assert line in report
    assert "Bootle" not in report
    assert snapshot(MAIN_RESULTS) == before
    assert "has not been accepted" in fail("check")
    assert "has not been accepted" in fail("publish", "--offline", "--remote", remote)
    assert git("-C", remote, "branch") == ""

    succeed("accept")
    succeed("check")
    figures = read_result(MAIN_RESULTS, "halifax").figures
    assert [figures[f"{method}_correct"] for method in ("in_sample", "loo", "weighted_loo")] == [99, 93, 73]
    assert all(file.read() for file in Holding.read(edition_holding("halifax", old.counts_digest)).saved[0])

    succeed("publish", "--offline", "--remote", remote)
    git("clone", "--branch", "gh-pages", remote, "online")
    online = Path("online")
    assert list(broken_links(online)) == []
    texts = [words_of(page) for page in (online / "reports" / "halifax").glob("*.html")]
    texts += [pack_of(online, "halifax", tier, audience).text for tier in TIERS for audience in AUDIENCES]
    assert len(texts) == 10
    for text in texts:
        assert "Census 2011" in text
        assert re.findall(r"2021|pandemic|\b(?:98|86|77) (?:out )?of 296", text) == []
    assert missing_from_key("halifax", *(pack_of(online, "halifax", "ages-8-to-11", each) for each in AUDIENCES)) == []
    assert "93 of 296" in words_of(online / "reports" / "halifax" / "index.html")
    assert "Census 2021" in words_of(online / "reports" / "bootle" / "index.html")
    superseded = words_of(online / "reports" / "what-changed.html").partition("are superseded")[2]
    assert all(mark in superseded for mark in old.marks.values())
    assert pack_of(online, "bootle", "ages-8-to-11", "pupil") == pack_of(site, "bootle", "ages-8-to-11", "pupil")


def test_refreshing_the_same_counts_touches_nothing(stocked, census):
    before = snapshot(".")
    assert "Nothing has changed" in succeed("refresh", "--from", census).messages
    assert snapshot(".") == before


class TestARevision:
    @pytest.fixture
    def revised(self, stocked, census, district_ages, monkeypatch):
        """Calderdale is given the ages of a typical Yorkshire district, so the model now places it rightly."""
        monkeypatch.setattr("analysis.jobs.refresh.stored_districts", dict)  # saves surveying every district again
        Path("revised").mkdir()
        for lookup in census.glob("LAD*.csv"):
            shutil.copy(lookup, "revised")
        yorkshire = district_ages.filter(regex="E080000(1[6-9]|3[2-6])|E0600001[0-4]", axis="index")
        district_ages.loc["E08000033", district_ages.columns[2:]] = yorkshire.iloc[:, 2:].sum()
        district_ages.to_csv("revised/ages.csv")
        return Path("revised")

    def test_the_report_names_cells_and_flipped_conclusions_and_can_be_discarded(self, revised):
        before = snapshot("data/results", "data/cache/counts/current")
        report = succeed("refresh", "--from", revised).printed
        assert "| E08000033 | age_0_4 |" in report
        assert re.search(r"Conclusions that flipped.*own region.*\| true \|", report, re.S)
        succeed("refresh", "--discard")
        succeed("check")
        assert snapshot("data/results", "data/cache/counts/current") == before
        assert "no candidate" in fail("accept")

    def test_a_stopped_accept_is_finished_by_another(self, revised):
        def stop(_):
            raise OSError("stopped")

        succeed("refresh", "--from", revised)
        editions = len(Accepted.read().history.editions)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Accepted, "write", stop)
            fail("accept")
        assert "has not been accepted" in fail("check")
        succeed("accept")
        succeed("check")
        assert len(Accepted.read().history.editions) == editions + 1

    def test_a_tampered_candidate_is_not_accepted(self, revised):
        succeed("refresh", "--from", revised)
        with Path("data/candidate/results/halifax/methods.csv").open("a") as table:
            table.write("\n")
        assert "methods.csv has been changed" in fail("accept")

    def test_publish_refuses_counts_that_were_never_accepted(self, revised):
        assert "not the accepted ones" in fail("publish", "--offline", "--from", revised, "--zip", "site.zip")
        assert not Path("site.zip").exists()

    def test_a_missing_district_or_a_wrong_total_is_named_and_loses_nothing(self, revised, district_ages):
        before = snapshot("data")
        district_ages.drop("E07000028").to_csv("revised/ages.csv")
        assert "no row for E07000028 (Cumberland)" in fail("refresh", "--from", revised)
        district_ages.loc["E06000014", district_ages.columns[2]] += 1
        district_ages.to_csv("revised/ages.csv")
        assert "do not sum to the total for E06000014" in fail("refresh", "--from", revised)
        assert snapshot("data") == before

    def test_the_report_names_districts_that_are_added_or_lost(self, revised):
        Path("recoded").mkdir()
        for path in revised.iterdir():
            Path("recoded", path.name).write_bytes(path.read_bytes().replace(b"E06000014", b"E06000099"))
        report = succeed("refresh", "--from", "recoded").printed
        assert "1 area added in `districts`: E06000099" in report
        assert "1 area lost in `districts`: E06000014" in report

    def test_a_full_disk_leaves_the_counts_and_results_whole(self, revised, monkeypatch):
        before = snapshot("data")
        monkeypatch.setattr(Path, "write_bytes", full_disk)
        assert "The disk is full" in fail("analyse", "--offline", "--project", "halifax", "--from", revised)
        assert snapshot("data") == before


def test_build_does_not_take_in_another_year(shared):
    assert "Use `refresh`" in fail("build", "--offline", "--from", shared / "data" / "census-2011-ages")


def test_publish_never_falls_back_to_stored_results():
    assert "downloads are off" in fail("publish", "--offline", "--zip", "site.zip")


def test_pushing_keeps_the_branchs_history_and_its_domain_name(remote):
    Path("site").mkdir()
    Path("site/CNAME").write_text("example.invalid")
    Path("site/old.html").write_text("first")
    assert push(Path("site"), remote, "First")
    Path("site/CNAME").unlink()
    Path("site/old.html").rename("site/new.html")
    assert push(Path("site"), remote, "Second")
    assert not push(Path("site"), remote, "Third")
    assert git("-C", remote, "log", "--format=%s", "gh-pages").split() == ["Second", "First"]
    assert git("-C", remote, "ls-tree", "--name-only", "gh-pages").split() == ["CNAME", "new.html"]


def test_the_zip_is_the_whole_site(site):
    write_zip(site, Path("site.zip"))
    zipfile.ZipFile("site.zip").extractall("stick")
    assert Path("stick/index.html").read_bytes() == (site / "index.html").read_bytes()
    assert list(broken_links(Path("stick"))) == []
