"""Unaccepted counts, the store, and work that must not be lost, in a made-up country. Each advice is also followed."""

import errno
import json
import shutil
from pathlib import Path

import pytest

from analysis.base.storage import files_under
from analysis.results.edition import Edition
from tests.support.made_up import as_zip
from tests.support.running import fail, full_disk, snapshot, succeed
from tests.support.servers import replying
from tests.support.toy import (
    POWYS,
    SEFTON,
    TRUE,
    WIGAN,
    cars_file,
    census_folder,
    committed_files,
    figures_in,
    zip_contents,
)

pytestmark = pytest.mark.usefixtures("toy")
ZIP = ["--offline", "--zip", "site.zip"]


def shown(folder="_site"):
    return dict(figures_in({name: text for name, text in files_under(Path(folder)).items() if name[0] != "."}))


def home_lesson():
    return int(Path("_site/reports/cars/ages-8-to-11.pdf").read_text())


def notice():
    return json.loads(Path("_site/index.html").read_text())["notice"]


class TestCountsThatAreNotAccepted:
    def test_they_give_a_site_that_says_so_change_nothing_committed_and_displace_nothing(self):
        before = committed_files()
        assert "not yet accepted" in succeed("build", "--offline", "--from", cars_file(TRUE | {SEFTON: 303})).messages
        assert (home_lesson(), "not yet accepted" in notice(), committed_files()) == (303, True, before)
        succeed("build", "--offline")
        assert (home_lesson(), notice()) == (300, "")

    def test_they_are_still_held_to_the_invariants(self):
        assert "too many households" in fail("build", "--offline", "--from", cars_file(TRUE | {SEFTON: 20_000}))

    def test_their_results_are_written_aside_and_do_not_pass_the_check(self):
        before, edited = committed_files(), cars_file(TRUE | {SEFTON: 303, WIGAN: 404})
        assert "data/unaccepted" in succeed("analyse", "--offline", "--all-places", "--from", edited).messages
        assert committed_files() == before
        for options in (["--results", "data/unaccepted/results"], ["--from", edited]):
            assert "not the accepted ones" in fail("check", *options)

    def test_one_districts_are_not_published_until_the_advice_is_followed(self):
        edited = cars_file(TRUE | {WIGAN: 404})
        succeed("analyse", "--offline", "--place", "Wigan", "--from", edited)
        succeed("publish", *ZIP, "--all-places")
        assert dict(figures_in(zip_contents("site.zip"))) == TRUE
        message = fail("publish", *ZIP, "--all-places", "--from", edited)
        assert "the counts for Wigan are not the accepted ones" in message and "run `refresh`" in message
        report = succeed("refresh", "--from", edited).printed
        assert "| Wigan | Ages 8 to 11, Ages 11 to 15, Ages 15 and up |" in report
        assert "| E00000002 | no_car | 400 | 404 |" in report
        assert "Powys" not in report
        succeed("accept")
        succeed("publish", *ZIP)
        assert dict(figures_in(zip_contents("site.zip"))) == TRUE | {WIGAN: 404}

    def test_a_table_of_one_district_revises_that_district_only(self):
        succeed("refresh", "--from", cars_file({POWYS: 505}))
        succeed("accept")
        succeed("build", "--offline", "--all-places")
        assert (shown(), notice()) == (TRUE | {POWYS: 505}, "")


class TestTheGatesAdvice:
    def test_a_moved_figure_fails_until_it_is_accepted(self):
        figures = Path("data/accepted/figures.csv")
        figures.write_text(figures.read_text().replace("no_car,300", "no_car,299"))
        assert "no_car: expected 299 ± 0, found 300" in fail("build", "--offline")
        assert not Path("_site").exists()
        assert "the method has" in succeed("refresh", "--offline").printed
        succeed("accept")
        succeed("build", "--offline")

    @pytest.mark.parametrize(
        ("file", "cure"),
        [
            ("results/cars/summary.csv", ["analyse"]),
            ("results/cars/about.json", ["analyse"]),
            ("results/headlines.csv", ["analyse"]),
            ("survey/cars/places.csv", ["analyse", "--all-places"]),
        ],
    )
    def test_an_edited_file_is_named_with_its_cure(self, file, cure):
        path, before = Path("data", file), committed_files()
        path.write_text(path.read_text().replace("00", "01").replace('"format": 3', '"format": 9'))
        assert f"`{' '.join(cure)}`" in fail("check")
        succeed(*cure, "--offline")
        succeed("check")
        assert committed_files() == before

    def test_a_survey_of_other_counts_is_refused(self):
        succeed("analyse", "--offline", "--all-places", "--from", cars_file(TRUE | {WIGAN: 404}))
        shutil.copytree("data/unaccepted/survey", "data/survey", dirs_exist_ok=True)
        for command in (["check"], ["publish", *ZIP]):
            assert "the survey is not of the accepted counts" in fail(*command)


class TestTheStore:
    def test_a_damaged_file_is_cured_by_giving_it_again(self):
        for path in Path("data/cache/counts/files").iterdir():
            path.write_bytes(b"damaged")
        assert "cars.csv is missing or damaged. Give it again with --from" in succeed("build", "--offline").messages
        assert "downloads are off" in fail("publish", *ZIP)
        succeed("build", "--offline", "--from", "census")
        succeed("publish", *ZIP)

    def test_a_damaged_list_is_set_aside(self):
        Path("data/cache/counts/editions/other.json").write_text("{")
        assert "Set aside other.json" in succeed("publish", *ZIP).messages

    def test_refresh_stores_the_counts_that_a_colleague_accepted(self):
        shutil.copytree("data/cache/counts", "mine")
        succeed("refresh", "--from", census_folder(TRUE | {SEFTON: 303}, "theirs"))
        succeed("accept")
        shutil.rmtree("data/cache/counts")
        shutil.copytree("mine", "data/cache/counts")
        succeed("build", "--offline", "--from", "census")
        assert "run `refresh`" in fail("publish", *ZIP)
        assert "Nothing has changed" in succeed("refresh", "--from", "theirs").messages
        succeed("publish", *ZIP)


class TestANetworkThatGetsInTheWay:
    @pytest.fixture(autouse=True)
    def _nothing_stored(self, toy):
        shutil.rmtree("data/cache/counts")

    @pytest.mark.parametrize(
        ("reply", "cause"),
        [
            ((200, b"\n<!DOCTYPE html><title>Blocked</title>"), "a web page, not data"),
            ((403, b""), "answered 403"),
            ((404, b""), "answered 404"),
            ((503, b""), "unavailable (503)"),
        ],
    )
    def test_build_names_the_host_and_cause_and_renders_the_committed_results(self, monkeypatch, reply, cause):
        with replying(lambda _: reply) as (address, _):
            monkeypatch.setenv("NOMIS_URL", address)
            monkeypatch.setenv("CENSUS_CLASSROOM_MIRROR", address)
            messages = succeed("build").messages
            assert cause in fail("refresh")
        assert cause in messages and address.removeprefix("http://") in messages
        assert home_lesson() == 300
        assert files_under(Path("data/cache/counts/files")) == {}

    def test_a_zip_that_is_cut_short_is_not_stored(self, monkeypatch):
        lookup, cut = Path("census/areas.csv").read_bytes(), as_zip({"cars.csv": "counts"})[:-30]
        with replying(lambda path: (200, cut if path.endswith(".zip") else lookup)) as (address, _):
            monkeypatch.setenv("NOMIS_URL", address)
            monkeypatch.setenv("CENSUS_CLASSROOM_MIRROR", address)
            assert "is not a whole zip" in fail("refresh")
        assert list(files_under(Path("data/cache/counts/files")).values()) == [lookup]


class TestTheCandidate:
    def test_a_second_refresh_does_not_discard_it(self):
        succeed("refresh", "--from", cars_file(TRUE | {WIGAN: 404}))
        assert "another candidate is waiting" in fail("refresh", "--from", cars_file(TRUE | {WIGAN: 405}))
        assert "still waiting" in succeed("refresh", "--from", "census").messages
        for command in (["check"], ["publish", *ZIP]):
            assert "has not been accepted" in fail(*command)
        succeed("accept")
        succeed("build", "--offline")
        assert shown()[WIGAN] == 404

    def test_a_stopped_accept_is_finished_by_another(self):
        succeed("refresh", "--from", cars_file(TRUE | {SEFTON: 303}))
        editions = len(Edition.read().history)
        for step in ("analysis.results.edition.Edition.write", "analysis.results.candidate.discard_candidate"):
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(step, full_disk)
                assert "The disk is full" in fail("accept")
            assert "has not been accepted" in fail("check")
        succeed("accept")
        succeed("check")
        assert len(Edition.read().history) == editions + 1

    @pytest.mark.parametrize("table", ["results/cars/summary.csv", "survey/cars/places.csv"])
    def test_a_tampered_one_is_not_accepted(self, table):
        succeed("refresh", "--from", cars_file(TRUE | {WIGAN: 404}))
        with Path("data/candidate", table).open("a") as file:
            file.write("\n")
        assert "has been changed" in fail("accept")


class TestNothingIsLost:
    @pytest.mark.parametrize("content", [b"Marks", as_zip({"word/document.xml": "Marks"})])
    def test_a_zip_is_not_written_over_another_file(self, content):
        Path("marks.docx").write_bytes(content)
        assert "not a zip of our site" in fail("publish", "--offline", "--zip", "marks.docx")
        assert Path("marks.docx").read_bytes() == content

    def test_someones_own_files_stay_in_the_site_and_are_not_published(self):
        succeed("build", "--offline", "--with-place", "Wigan")
        Path("_site/notes").mkdir()
        Path("_site/notes/year-9.txt").write_text("Mine")
        succeed("build", "--offline", "--place", "Powys")
        assert Path(f"_site/places/{WIGAN}/cars/ages-8-to-11.pdf").is_file()
        succeed("publish", *ZIP)
        assert Path("_site/notes/year-9.txt").read_text() == "Mine"
        assert "notes/year-9.txt" not in zip_contents("site.zip")

    @pytest.mark.parametrize("command", [["build", "--out"], ["analyse", "--results"]])
    def test_someone_elses_folder_is_never_used(self, command):
        Path("essays").mkdir()
        Path("essays/draft.txt").write_text("Mine")
        assert "essays holds files that are not our" in fail(*command, "essays", "--offline")
        assert [path.name for path in Path("essays").iterdir()] == ["draft.txt"]

    def test_a_pack_that_is_open_in_a_reader_costs_only_that_pack(self):
        def replace(source, target, real=Path.replace):
            if target.name == "ages-11-to-15.pdf":
                raise PermissionError(errno.EACCES, "in use")
            return real(source, target)

        succeed("build", "--offline")
        options = ["--offline", "--from", cars_file(TRUE | {SEFTON: 303})]
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Path, "replace", replace)
            assert "ages-11-to-15.pdf: close what has it open" in fail("build", *options)
        assert home_lesson() == 303
        succeed("build", *options)
        assert Path("_site/reports/cars/ages-11-to-15.pdf").read_text() == "303"

    def test_a_full_disk_leaves_the_last_site_and_results_whole(self, monkeypatch):
        succeed("build", "--offline")
        before, edited = snapshot("_site", "data/results"), cars_file(TRUE | {SEFTON: 303})
        succeed("analyse", "--offline", "--results", "mine")
        monkeypatch.setattr(shutil, "copyfile", full_disk)
        message = fail("analyse", "--offline", "--results", "mine", "--from", edited)
        assert "The disk is full" in message and "[(" not in message
        monkeypatch.setattr("os.fsync", full_disk)
        assert "The disk is full" in fail("build", "--offline", "--from", edited)
        assert snapshot("_site", "data/results") == before


class TestADistrictThatDoesNotSuit:
    def test_the_terminal_names_the_claim_that_fails(self, monkeypatch):
        monkeypatch.setattr("analysis.results.running.cached", lambda key, make: make())
        said = succeed("analyse", "--offline", "--place", "Powys", "--from", cars_file(TRUE | {POWYS: 13}))
        assert "the number is not thirteen" in said.messages

    @pytest.mark.parametrize(("no_car", "why"), [(0, "Every household has a car"), (13, "do not show the pattern")])
    def test_it_borrows_the_most_similar_ones_lessons(self, no_car, why):
        succeed("build", "--offline", "--with-place", "Powys", "--from", cars_file(TRUE | {POWYS: no_car}))
        succeed("analyse", "--offline", "--place", "Powys", "--from", "cars.csv")
        assert Path(f"_site/places/{POWYS}/cars/ages-8-to-11.pdf").read_text() == str(TRUE[WIGAN])
        assert why in Path("data/places", POWYS, "cars/about.json").read_text()

    def test_one_that_fails_is_named_and_the_rest_are_made(self):
        edited = cars_file(TRUE | {POWYS: 20_000})
        assert "Powys: The results fail" in fail("build", "--offline", "--all-places", "--from", edited)
        assert sorted(path.name for path in Path("_site/places").iterdir()) == [WIGAN, SEFTON]
