"""Format 1 as it is on users' disks. Never edit these samples: a later format adds its own, and a migration."""

import json
from pathlib import Path

import pytest

from analysis.base.errors import ClassroomError
from analysis.base.storage import sha256, write_whole
from analysis.census.store import Holding, current_holding
from analysis.results.editions import Accepted
from analysis.results.folder import read_result

TABLE = b"conclusion,holds\nforest_wins,True\n"
FILE = {"address": "cars.csv", "obtained": "2027-01-01", "sha256": sha256(TABLE)}
SOURCE = {"table": "TS045", "title": "Cars", "release": "Census", "level": "districts", "route": "saved file"}
EDITION = {"release": "census-2021", "release_name": "Census", "counts_digest": "0a"}
ABOUT = EDITION | {
    "format": 1,
    "project": "bootle",
    "place": {"code": "E08000014", "name": "Sefton"},
    "caution": "",
    "sources": [SOURCE | FILE | {"publisher": "ONS", "licence": "OGL"}],
    "too_few_areas": None,
    "checksums": {"conclusions": sha256(TABLE)},
}


def stored(path, document):
    write_whole(Path(path), json.dumps(document).encode())


def test_results():
    write_whole(Path("results/bootle/conclusions.csv"), TABLE)
    stored("results/bootle/about.json", ABOUT)
    result = read_result(Path("results"), "bootle")
    assert (result.about.model_dump(mode="json"), result.conclusions) == (ABOUT, {"forest_wins": True})


def test_results_of_a_later_format_are_not_guessed_at():
    stored("results/bootle/about.json", ABOUT | {"format": 99})
    with pytest.raises(ClassroomError, match="from a later version"):
        read_result(Path("results"), "bootle")


def test_accepted_figures():
    marks = {"marks": {"ages-8-to-11": "B"}, "superseded": {"ages-8-to-11": "A"}}
    edition = EDITION | marks | {"figures": {"areas": 5}, "conclusions": {"forest_wins": True}}
    history = {"format": 1, "editions": [{"accepted": "2027-01-01", "projects": {"bootle": edition}}]}
    stored("data/accepted/editions.json", history)
    Path("data/accepted/figures.csv").write_text("project,place,figure,value,tolerance\nbootle,E08000014,areas,5,0\n")
    accepted = Accepted.read()
    assert accepted.history.model_dump(mode="json") == history
    assert accepted.figures.to_numpy().tolist() == [["bootle", "E08000014", "areas", 5, 0]]


def test_stored_counts():
    write_whole(Path("data/cache/counts/files", sha256(TABLE)), TABLE)
    holding = {"format": 1, "saved": [[FILE]], "downloads": {"a request": FILE}}
    stored("data/cache/counts/current/bootle.census-2021.json", holding)
    found = Holding.read(current_holding("bootle", "census-2021"))
    assert (found.model_dump(mode="json"), found.saved[0][0].read()) == (holding, TABLE)
