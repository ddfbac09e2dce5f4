from pathlib import Path

import pytest

from analysis.base.errors import ClassroomError
from analysis.census.releases import find_release


def added(text):
    Path("data/releases").mkdir(parents=True)
    Path("data/releases/next.yml").write_text(text)
    return find_release("next")


def test_a_release_states_only_what_differs():
    release = added("{extends: census-2021, name: Census 2031, year: 2031, tables: {cars: {dataset: NM_9_1}}}")
    assert (release.year, release.tables["cars"].dataset) == (2031, "NM_9_1")
    assert release.tables["cars"].categories == find_release("census-2021").tables["cars"].categories


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{extends: census-2021, year: soon}", "next.yml: year"),
        ("{extends: census-2021, yaer: 2031}", "next.yml: yaer"),
        ("{extends: next}", 'extends "next"'),
        ("name: [", "not valid YAML"),
        ("[a list]", "not a YAML mapping"),
    ],
)
def test_a_mistake_in_a_release_file_is_named(text, cause):
    with pytest.raises(ClassroomError, match=cause):
        added(text)
