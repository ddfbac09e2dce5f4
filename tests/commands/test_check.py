"""The gate."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from analysis.jobs.analyse import MAIN_RESULTS
from analysis.results.folder import Result, read_result, write_results
from tests.support.machine import ROOT
from tests.support.running import fail, succeed


@pytest.fixture(autouse=True)
def _committed_results():
    for name in ("results", "accepted", "survey"):
        shutil.copytree(ROOT / "data" / name, Path("data", name))


def forge(slug, name, **columns):
    """Change a table, and its checksum and the headlines to match."""
    result = read_result(MAIN_RESULTS, slug)
    write_results(
        MAIN_RESULTS, {slug: Result.of(result.about, result.tables | {name: result.tables[name].assign(**columns)})}
    )


def test_the_committed_results_pass():
    assert f"{len(pd.read_csv('data/accepted/figures.csv'))} accepted figures are met" in succeed("check").messages


@pytest.mark.parametrize("table", ["results/halifax/cards", "results/bootle/curve", "survey/redditch/places"])
def test_any_edited_table_fails(table):
    path = Path("data", f"{table}.csv")
    path.write_bytes(path.read_bytes().replace(b"1", b"2", 1))
    assert "has been changed since it was calculated" in fail("check")


def test_an_edited_headline_fails():
    table = pd.read_csv(MAIN_RESULTS / "headlines.csv")
    table.loc[table["figure"] == "loo_correct", "value"] = 200
    table.to_csv(MAIN_RESULTS / "headlines.csv", index=False)
    assert "halifax loo_correct: headlines.csv says 200" in fail("check")


def test_every_miss_is_named_and_nothing_is_rendered():
    forge("halifax", "distances", distance=lambda table: table["distance"] + 0.1)
    forge("similar-places", "agreement", ari=0.5)
    for command in (["check"], ["build", "--offline"]):
        message = fail(*command)
        assert message.count("halifax distance_") == 9
        assert "similar-places economic_ari_k4: expected" in message
    assert not Path("_site").exists()


@pytest.mark.parametrize(
    ("slug", "name", "columns", "fault"),
    [
        ("halifax", "confusion", {"districts": 1}, "does not count every district once"),
        ("bootle", "repeats", {"test_mae": 1}, "not the mean of the repeats"),
        ("redditch", "repeats", {"found": 0}, "accuracy does not follow"),
        ("similar-places", "neighbours", {"neighbour": "E06000001"}, "its own neighbour"),
    ],
)
def test_invariants_catch_what_no_headline_covers(slug, name, columns, fault):
    forge(slug, name, **columns)
    assert fault in fail("check")


def test_a_missing_table_is_named():
    (MAIN_RESULTS / "bootle" / "curve.csv").unlink()
    assert "curve.csv is missing" in fail("check")
