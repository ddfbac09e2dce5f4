import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
import requests

from analysis.render.links import broken_links
from tests.support.machine import ROOT
from tests.support.pages import words_of
from tests.support.paper import LESSONS
from tests.support.running import fail, full_disk, snapshot, succeed

HALIFAX = ["--offline", "--project", "halifax"]


def own_copy_of_the_pages():
    shutil.copytree(ROOT / "reports", "reports")
    for name in ("_quarto.yml", "index.qmd"):
        shutil.copy(ROOT / name, name)


def test_every_page_has_its_provenance_and_no_unfilled_template(site):
    pages = list(site.rglob("*.html"))
    assert len(pages) == len(LESSONS) + 11
    for page in pages:
        words = words_of(page)
        assert "ONS counts, our model" in words, page
        assert re.findall(r"\{\{|\{%|:::|\bnan\b|\]\{\.", words) == [], page


def test_every_pack_is_two_clicks_from_the_home_page(site):
    home, teachers = ((site / name).read_text(encoding="utf-8") for name in ("index.html", "reports/teachers.html"))
    assert "reports/teachers.html" in home
    assert [lesson for lesson in LESSONS if "{0}/{1}/{0}-{1}-pupil.pdf".format(*lesson) not in teachers] == []


def test_nothing_that_is_written_names_a_folder_of_this_computer(built):
    files = [*(built / "_site").rglob("*.html"), *(built / "data").glob("results/*/about.json")]
    private = [str(ROOT.parent / "shared"), str(ROOT), str(built)]
    assert [file for file in files if any(path in file.read_text(encoding="utf-8") for path in private)] == []


def test_with_no_counts_the_stored_results_are_rendered_and_a_second_build_does_nothing():
    messages = succeed("build", "--project", "halifax").messages
    assert re.search("no counts at hand.*refused the connection", messages)
    assert "not at hand when this site was built" in words_of(Path("_site/reports/halifax/index.html"))
    assert list(broken_links(Path("_site"))) == []
    before = snapshot("_site")
    assert "Nothing has changed" in succeed("build", *HALIFAX).messages
    Path("_site/reports/halifax/index.html").unlink()
    succeed("build", *HALIFAX)
    assert snapshot("_site") == before


def test_changing_one_count_changes_the_page_and_a_large_change_is_stopped(stocked, site, district_ages):
    def move_into_the_twenties(people):
        ages = district_ages.copy()
        ages.loc["E06000014", [ages.columns[7], ages.columns[8]]] += [people, -people]  # York
        ages.to_csv("revised.csv")

    def yorks_share(folder):
        return re.search(r"York ([\d.]+)%", words_of(folder / "reports/halifax/index.html"))[1]

    move_into_the_twenties(20)
    succeed("build", *HALIFAX, "--from", "revised.csv")
    assert float(yorks_share(Path("_site"))) == pytest.approx(float(yorks_share(site)) + 0.01)
    before = snapshot("_site", "data")
    move_into_the_twenties(9000)
    assert "halifax distance_yorkshire: expected" in fail("build", *HALIFAX, "--from", "revised.csv")
    assert snapshot("_site", "data") == before


def test_a_failed_render_or_a_full_disk_leaves_the_last_site_whole(monkeypatch):
    own_copy_of_the_pages()
    Path("_site").mkdir()
    Path("_site/.census-classroom.json").write_text("{}")
    Path("_site/index.html").write_text("The last good site")
    before, page = snapshot("_site"), Path("reports/halifax/index.qmd")
    source = page.read_text(encoding="utf-8")
    for mistake, cause in [("{{ results.absent }}", "halifax/index.qmd, line"), ("[a](absent.pdf)", "broken links")]:
        page.write_text(f"{source}\n{mistake}\n", encoding="utf-8")
        assert cause in fail("build", *HALIFAX)
    monkeypatch.setattr(Path, "write_bytes", full_disk)
    assert "The disk is full" in fail("build", *HALIFAX)
    assert snapshot("_site") == before


def test_a_killed_build_loses_nothing_and_two_at_once_both_finish(stocked, site):
    shutil.copytree(site, "_site")
    command, before = [sys.executable, "-m", "analysis", "build", *HALIFAX], snapshot("_site", "data")
    with subprocess.Popen(command) as build:
        while not any(Path("._site.draft").glob("*")):
            assert build.poll() is None
            time.sleep(0.02)
        build.kill()
    assert snapshot("_site", "data") == before
    assert [build.wait() for build in [subprocess.Popen(command), subprocess.Popen(command)]] == [0, 0]
    assert list(broken_links(Path("_site"))) == []
    assert not Path("_site/reports/bootle").exists()


@pytest.mark.parametrize("command", [["build", "--out"], ["analyse", "--results"]])
def test_someone_elses_folder_is_never_replaced(stocked, command):
    Path("essays").mkdir()
    Path("essays/draft.txt").write_text("Mine")
    assert "essays holds files that are not our" in fail(*command, "essays", *HALIFAX)
    assert [path.name for path in Path("essays").iterdir()] == ["draft.txt"]


def test_analyse_writes_headlines_and_a_dictionary_of_every_column(stocked):
    succeed("analyse", *HALIFAX, "--results", "mine")
    succeed("check", "--results", "mine")
    assert list(pd.read_csv("mine/headlines.csv")) == ["project", "place", "figure", "value"]
    described = pd.read_csv("mine/dictionary.csv").groupby("table")["column"].agg(list).to_dict()
    assert described == {path.stem: list(pd.read_csv(path)) for path in Path("mine/halifax").glob("*.csv")}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["analyse", "--offline"], "downloads are off"),
        (["build", "--project", "hull"], 'no project "hull"'),
        (["build", "--offline", "--from", "absent.zip"], "no file or folder at absent.zip"),
        (["build", "--offline", "--place", "Wigan"], "needs counts for Wigan"),
        (["build", "--offline", "--place", "Wiggan"], "Did you mean Wigan"),
    ],
)
def test_an_error_is_one_plain_line(arguments, cause):
    message = fail(*arguments)
    assert cause in message
    assert message.count("\n") == 1


def test_preview_serves_the_site_and_follows_an_edit():
    own_copy_of_the_pages()
    command = [sys.executable, "-m", "analysis", "preview", *HALIFAX, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stderr if line.startswith("Serving")).split()[1]
            with Path("index.qmd").open("a") as page:
                page.write("\nA new sentence.\n")
            assert next(line for line in server.stderr if line.startswith(("Rendered", "Error"))).startswith("Rendered")
            assert "A new sentence." in requests.get(address).text
        finally:
            server.kill()
