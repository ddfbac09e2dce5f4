"""Splitting a site between GitHub Pages and a release, and the script that sends the two halves."""

import os
import subprocess
from pathlib import Path

import pytest

from analysis.base.errors import ClassroomError
from analysis.base.storage import files_under, sha256, write_files
from analysis.lessons.tree import from_html
from analysis.publishing.destinations import CheckedSite
from analysis.publishing.github import Repository, split
from analysis.publishing.record import Record
from analysis.site.folder import read_manifest
from tests.support.machine import ROOT
from tests.support.publishing import ZipFile, git
from tests.support.running import DISTRICTS_IN_SITE

HOME, LESSON = "places/W1/index.html", "places/W1/cars/young.html"
ZIP = "https://github.com/school/census/releases/download/documents/ynys-mon-lessons.zip"
SMALL_SITE = {
    "index.html": '<a id="top" href="places/W1/index.html">Ynys Môn</a>',
    "assets/site.css": "@font-face { src: url('font.woff?1') } a { background: url(data:,) }",
    "assets/font.woff": "Font",
    "assets/unused.js": "Script",
    "assets/licences/ours.txt": "Licence",
    "places/W2/index.html": "A district that is not held.",
    HOME: """<main><span id="main"></span><a href="../../index.html#top">Home</a> <a href="unit.zip">Unit</a>
        <a href="cars/young.html#whiteboard">Whiteboard</a> <a href="cars/young/a-teacher.pdf" download>Key</a>
        <a href="cars/young/a-pupil.html">Pupil page</a></main>""",
    LESSON: """<link rel="stylesheet" href="../../../assets/site.css"><p id="whiteboard">Môn’s <img src="car.svg">
        <a href="young/a-teacher.pdf">Key</a> <a href="young/a-pupil.html">Pupil page</a>""",
    "places/W1/unit.zip": "Unit",
    "places/W1/cars/car.svg": "Picture",
    "places/W1/cars/young/a-teacher.pdf": "Key",
    "places/W1/cars/young/a-pupil.html": '<a href="sheet.xlsx">Spreadsheet</a> <a href="starter.ipynb">Notebook</a>',
    "places/W1/cars/young/starter.ipynb": "Notebook",
    "places/W1/cars/young/a-pupil.zip": "Data",
    "places/W1/cars/young/sheet.xlsx": "Spreadsheet",
}


def split_up(folder, names, districts):
    """The files on Pages, and those in each zip."""
    whole = CheckedSite(Path(folder), Record(files=names))
    pages = split(whole, Repository.named("school/census"), districts, Path("halves"))
    files = files_under(pages.folder)
    assert pages.record.files == {name: sha256(content) for name, content in files.items()}
    return files, {path.name: ZipFile(path).files() for path in Path("halves/release").iterdir()}


def small_site(more=None):
    files = {name: text.encode() for name, text in (SMALL_SITE | (more or {})).items()}
    write_files(Path("site"), files)
    return split_up("site", {name: sha256(content) for name, content in files.items()}, {"W1": "Ynys Môn"})


def links_in(page):
    return {link.text_content(): link.get("href") for link in from_html(page.decode()).iter("a")}


def test_pages_keeps_what_pupils_use_and_sends_teachers_to_the_zip():
    pages, _ = small_site()
    left_out = {name.removeprefix("places/W1/") for name in SMALL_SITE.keys() - pages.keys()}
    assert left_out == {
        "unit.zip",
        "cars/young.html",
        "cars/car.svg",
        "cars/young/a-teacher.pdf",
        "cars/young/sheet.xlsx",
    }
    pupil_page = pages["places/W1/cars/young/a-pupil.html"]
    assert links_in(pupil_page) == {"Notebook": "starter.ipynb"} and b"Ask your teacher" in pupil_page
    assert links_in(pages[HOME]) == {
        "Download the lessons for Ynys Môn (zip, 1 MB)": ZIP,
        "Home": "../../index.html#top",
        "Whiteboard (in\xa0the\xa0zip)": ZIP,
        "Key (in\xa0the\xa0zip)": ZIP,
        "Pupil page": "cars/young/a-pupil.html",
    }


def test_the_zip_has_all_that_its_pages_load_and_links_to_the_site_for_the_rest():
    (files,) = small_site()[1].values()
    absent = {"index.html", "assets/unused.js", "places/W2/index.html", "places/W1/unit.zip"}
    assert files.keys() == SMALL_SITE.keys() - absent - {"places/W1/cars/young/a-pupil.html"} | {"start-here.html"}
    assert links_in(files[HOME])["Home"] == "https://school.github.io/census/index.html#top"
    assert links_in(files[LESSON]) == {
        "Key": "young/a-teacher.pdf",
        "Pupil page": "https://school.github.io/census/places/W1/cars/young/a-pupil.html",
    }
    assert "Môn’s" in files[LESSON].decode()


def test_a_link_that_the_split_would_break_is_refused():
    with pytest.raises(ClassroomError, match=r"break links: teachers\.html"):
        small_site({"teachers.html": f'<a href="{LESSON}">Lesson</a>'})


@pytest.mark.parametrize("name", ["", "census", "https://github.com/school/census", 'school/"><b>'])
def test_a_repository_needs_its_owner_and_name(name):
    with pytest.raises(ClassroomError, match="OWNER/NAME"):
        Repository.named(name)


def test_an_owners_own_site_is_at_the_root():
    assert Repository.named("School/school.github.io").pages == "https://school.github.io"


def test_the_real_site_keeps_every_format_and_the_whole_country_would_fit(shared, site):
    pages, zips = split_up(site, read_manifest(site).checksums, DISTRICTS_IN_SITE)
    for ending in ("-large-print.pdf", "-slides.pptx", "-pupil.docx", "-teacher.pdf"):
        names = {name for name in read_manifest(site).checksums if name.startswith("places/") and name.endswith(ending)}
        assert names and names <= {name for files in zips.values() for name in files} - pages.keys()
    wigan = sum(len(content) for name, content in pages.items() if name.startswith("places/E08000010/"))
    shared_part = sum(len(content) for name, content in pages.items() if not name.startswith("places/"))
    assert shared_part + 350 * wigan < 400_000_000


class TestTheWorkflowsScript:
    """Against a bare repository, and a stand-in for GitHub's command."""

    GH = """#!/bin/sh
        echo "$*" >> asked
        case "$*" in
          "release view documents --json"*) cat attached;;
          "release upload"*) test ! -e refuse;;
          *"/pages --jq"*) cat setting;;
        esac"""

    @pytest.fixture
    def send(self):
        git("init", "--bare", "origin.git")
        git("init", "--initial-branch=gh-pages")
        git("remote", "add", "origin", "origin.git")
        git("commit", "--allow-empty", "-m", "Publish")
        files = {"bin/gh": self.GH, "setting": "legacy gh-pages", "attached": f"same.zip sha256:{sha256(b'Same')}"}
        files |= {"._site.github/release/same.zip": "Same", "._site.github/release/new.zip": "New"}
        write_files(Path(), {name: text.encode() for name, text in files.items()})
        Path("bin/gh").chmod(0o755)
        environment = os.environ | {"PATH": f"{Path('bin').resolve()}{os.pathsep}{os.environ['PATH']}"}
        return lambda: subprocess.run([ROOT / ".github/send-to-pages.sh"], env=environment, capture_output=True)

    def test_it_attaches_what_changed_then_pushes_and_asks_for_a_deployment(self, send):
        assert send().returncode == 0
        asked = Path("asked").read_text().splitlines()
        assert "release upload documents --clobber ._site.github/release/new.zip" in asked
        assert "pages/builds" in asked[-1] and git("-C", "origin.git", "branch", "--list", "gh-pages")

    def test_no_page_is_pushed_if_its_zip_is_not_attached(self, send):
        Path("refuse").touch()
        assert send().returncode and not git("-C", "origin.git", "branch")

    def test_it_fails_if_pages_would_not_serve_the_branch(self, send):
        Path("setting").write_text("workflow main")
        assert (done := send()).returncode and b"Under Settings, Pages" in done.stdout
