"""Districts' outlines, and the places that their maps mark."""

import json

import numpy as np
import pytest

from analysis.census.gazetteer.landmarks import MOST, best_known, more_names
from analysis.census.gazetteer.outlines import encloses, read_outlines
from analysis.census.gazetteer.spelling import key
from analysis.census.places import Place
from tests.support.place_names import DISTRICTS, SCOTTISH, gazetteer

POWYS = Place("W06000023", "Powys")


def shape(code, *rings):
    return {"type": "Polygon", "arcs": list(rings), "properties": {"areacd": code}}


def test_neighbours_share_an_arc_and_a_district_may_be_under_its_older_code():
    arcs = [[[1, 0], [0, 1]], [[1, 1], [-1, 0], [0, -1], [1, 0]], [[1, 0], [1, 0], [0, 1], [-1, 0]]]
    layers = {"ltla": {"geometries": [shape("S1", [0, 1]), shape("S2", [2, -1])]}, "ctry": {"geometries": []}}
    topology = {"transform": {"scale": [2, 1], "translate": [10, 50]}, "arcs": arcs, "objects": layers}
    outlines = read_outlines(json.dumps(topology).encode())
    points = np.array([[11, 50.5], [13, 50.5], [15, 50.5]])
    assert encloses(outlines.of("S1", {}), points).tolist() == [True, False, False]
    assert encloses(outlines.of("S9", {"S2": "S9"}), points).tolist() == [False, True, False]
    assert outlines.of("S9", {}) == []


def test_with_no_files_a_district_has_its_towns_but_no_map():
    sketch = gazetteer().sketch(POWYS)
    assert "Newtown" in sketch.towns and "Y Drenewydd" not in sketch.towns and not sketch.outline
    assert best_known("Malvern Hills", ["Great Malvern", "Malvern"])[:2] == ["Great Malvern", "Tenbury Wells"]


def test_every_well_known_name_is_in_its_district_in_the_published_lists(shared, census):
    local = gazetteer(shared / "data" / "place-names", census, has_lookup=True).local
    published = {(key(entry.name), DISTRICTS[entry.code]) for entries in local.values() for entry in entries}
    ours = {(key(name), district) for district, names in more_names().items() for name in names}
    assert {district for _, district in ours - published} == SCOTTISH & more_names().keys()


def test_every_district_has_an_outline_and_a_map_marks_its_towns_inside_it(shared, census):
    boundaries = gazetteer(census)
    assert [name for code, name in DISTRICTS.items() if not boundaries.sketch(Place(code, name)).outline] == []
    sketch = gazetteer(shared / "data" / "place-names", census).sketch(POWYS)
    assert {"Brecon", "Welshpool"} <= set(sketch.marked["name"]) and len(sketch.marked) <= MOST
    assert encloses(sketch.outline, sketch.marked.set_index("name").loc[["Brecon", "Welshpool"]].to_numpy()).all()


@pytest.mark.parametrize(
    ("code", "name"), [("E07000172", "Broxtowe"), ("E06000066", "Street"), ("E09000022", "Lambeth")]
)
def test_a_namesake_or_a_misplaced_point_gets_no_dot(shared, census, code, name):
    marked = gazetteer(shared / "data" / "place-names", census).sketch(Place(code, DISTRICTS[code])).marked
    assert len(marked) > 2 and name not in set(marked["name"])
