"""Every district gets lessons that are true of it."""

import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from analysis.jobs import districts
from analysis.jobs.catalogue import all_projects, chosen_projects
from analysis.jobs.sourcing import Workspace
from analysis.kit.tables import row_of
from analysis.render.documents import AUDIENCES
from analysis.render.lessons import lessons_of
from analysis.results.folder import read_result
from analysis.results.survey import read_survey
from tests.support.card_games import missing_from_key
from tests.support.pages import words_of
from tests.support.paper import Pack, pack_of
from tests.support.running import fail, snapshot, succeed

# What is awkward about each, as its row of the survey must show.
AWKWARD = {
    "Isles of Scilly": ("bootle", {"was_run": False, "areas": 9}),
    "City of London": ("redditch", {"was_run": False, "areas": 34}),
    "Rutland": ("bootle", {"areas": 128, "largest_size": 50}),
    "Cumberland": ("halifax", {"region": "North West"}),
    "Swansea": ("halifax", {"region": "Wales", "districts": 318}),
    "King's Lynn and West Norfolk": ("redditch", {"question": "mostly_detached"}),
    "Hackney": ("redditch", {"question": "above_middle"}),
}


def packs_for(*names, projects=()):
    workspace = Workspace.open(offline=True)
    places = {place.code: place.name for place in map(workspace.place, names)}
    return all_places.run_places(workspace, chosen_projects(projects), places, with_packs=True)


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_place_gets_packs_whose_keys_are_right(stocked, name):
    outcome = packs_for(name)
    assert outcome.failures == {}
    ((code, folder),) = outcome.packs.items()
    rows = {slug: row_of(part.tables["places"]) for slug, part in outcome.survey.items()}
    assert AWKWARD[name][1].items() <= rows[AWKWARD[name][0]].items()
    for slug, row in rows.items():
        committed = row_of(read_survey()[slug].tables["places"], code=code)
        assert [column for column in row if committed[column] not in (row[column], str(row[column]))] == []
        assert len(list(folder.glob(f"{slug}-*.zip"))) == (3 if row["was_run"] else 0)
        if row["was_run"]:
            archive = zipfile.ZipFile(folder / f"{slug}-ages-8-to-11.zip")
            pupil, teacher = (Pack(archive.read(f"{slug}-ages-8-to-11-{each}.pdf")) for each in AUDIENCES)
            assert name.replace("'", "’") in pupil.pages[0]
            assert missing_from_key(slug, pupil, teacher) == []
            zipfile.ZipFile(folder / f"{slug}-ages-11-to-15.zip").extractall(slug)
            printed = subprocess.check_output([sys.executable, "solution.py"], cwd=slug, text=True)
            key = Pack(Path(slug, f"{slug}-ages-11-to-15-teacher.pdf").read_bytes()).text
            assert " ".join(printed.split()) in key


def test_a_places_edition_leaves_the_main_one_alone_and_offers_a_similar_district(stocked):
    before = snapshot("data/results")
    succeed("build", "--offline", "--place", "isles of scilly")
    succeed("check", "--place", "E06000053")
    assert snapshot("data/results") == before
    assert "the census of the Isles of Scilly" in words_of(Path("_site/index.html"))
    page = words_of(Path("_site/reports/bootle/index.html"))
    assert "only 9 output areas" in page
    assert "The most similar district with enough areas is" in page
    assert "Isles of Scilly" in pack_of(Path("_site"), "halifax", "ages-8-to-11", "pupil").cards()[-1]
    assert "the main edition's" in fail(
        "analyse", "--place", "Wigan", "--project", "halifax", "--results", "data/results"
    )


@pytest.mark.parametrize(
    ("typed", "code"),
    [("wigan", "E08000010"), ("Allerdale", "E06000063"), ("E07000026", "E06000063"), ("e08000039", "E08000019")],
)
def test_old_and_new_names_and_codes_lead_to_todays_district(stocked, typed, code):
    assert Workspace.open(offline=True).place(typed).code == code


def test_birmingham_is_paged_and_a_merged_district_is_asked_for_by_its_predecessors(standin, census):
    requests, bootle = standin(), all_projects()["bootle"]
    downloads, files = Workspace.open(), Workspace.open([census], offline=True)
    for place in map(files.place, ("Birmingham", "Cumberland")):
        downloaded, saved = (
            bootle.gather(each.library("bootle"), place).frames["areas"] for each in (downloads, files)
        )
        assert downloaded.equals(saved)
    assert sum("recordoffset=25000" in line for line in requests()) == 2
    assert sum("E07000026TYPE150,E07000028TYPE150,E07000029TYPE150" in line for line in requests()) == 4


def test_birmingham_gets_its_small_area_packs(stocked):
    outcome = packs_for("Birmingham", projects=["bootle", "redditch"])
    assert (outcome.failures, len(list(outcome.packs["E08000025"].iterdir()))) == ({}, 6)


def test_trafford_has_real_output_area_ages_through_the_stand_in(standin):
    standin()
    succeed("build", "--project", "redditch", "--place", "Trafford")
    result = read_result(Path("data/places/E08000009"), "redditch")
    assert {source.level for source in result.about.sources} == {"output areas"}
    assert result.figures["areas"] == 738
    assert "LSOA" not in words_of(Path("_site/reports/redditch/index.html"))


def test_all_places_names_a_failure_links_the_rest_and_resumes(stocked, monkeypatch):
    made, broken = [], {"Wigan"}

    def lessons(study):
        made.append(name := study.result.about.place.name)
        if name in broken:
            raise ValueError("an odd district")
        return [replace(lesson, data={}) for lesson in lessons_of(study)[1:2]]

    monkeypatch.setattr(all_places, "lessons_of", lessons)
    monkeypatch.setattr(Workspace, "districts", lambda _: {"E08000010": "Wigan", "E06000014": "York"})
    assert "Wigan: an odd district" in fail("build", "--offline", "--project", "halifax", "--all-places")
    assert [path.parent.name for path in Path("_site/places").rglob("*.zip")] == ["E06000014"]
    assert Path("_site/assets/places.js").read_text().count('"packs":["halifax-ages-11-to-15.zip"]') == 1
    broken.clear()
    assert packs_for("Wigan", "York", projects=["halifax"]).failures == {}
    assert made == ["Wigan", "York", "Wigan"]
