import io
from pathlib import Path

import pandas as pd
import pytest

from tests.support.made_up import as_csv
from tests.support.running import committed, fail, succeed

LISTS = committed("similar-places").tables["neighbours"]


def test_a_list_needs_no_counts():
    printed = succeed("neighbours", "newport", "--offline").printed
    assert printed.startswith("Places most like Newport (W06000022), on 31 variables")
    assert printed.count("Alike: ") == 20


def test_the_model_and_size_can_be_chosen_and_printed_as_csv():
    printed = succeed("neighbours", "S12000049", "--model", "Economic", "--top", 5, "--csv").printed
    expected = LISTS.query("code == 'S12000049' and model == 'economic'")["neighbour"].tolist()[:5]
    assert pd.read_csv(io.StringIO(printed))["neighbour"].tolist() == expected


class TestOwnIndicators:
    @pytest.fixture
    def rows(self, stocked, monkeypatch):
        """Twelve districts in four obvious groups, and the three that became Cumberland."""
        monkeypatch.setattr("analysis.projects.similar_places.clustering.FINAL_STARTS", 20)
        codes = [f"E080000{number:02}" for number in range(1, 13)] + ["E07000026", "E07000028", "E07000029"]
        return [["Code", "Name", "Population", "Parks", "Pay"]] + [
            [code, f"Town {n}", 1000 + n, 10 * (n % 2) + n / 100, 10 * (n // 2 % 2) + n / 50]
            for n, code in enumerate(codes)
        ]

    def arguments(self, rows):
        Path("mine.csv").write_bytes(as_csv(rows))
        return ["neighbours", "--offline", "--indicators", "mine.csv"]

    def test_the_whole_method_runs_and_every_change_is_reported(self, rows):
        rows[2][3] = "[c]"
        done = succeed(*self.arguments(rows), "town 0")
        assert " 1. Town 4 (E08000005)" in done.printed
        assert "3 converted, 1 suppressed" in done.messages
        changes = pd.read_csv("neighbours/changes.csv").dropna().set_index(["code", "variable"])["action"]
        assert changes["E06000063", "Pay"] == "converted from E07000026, E07000028, E07000029"
        assert changes["E08000002", "Parks"].startswith("suppressed")
        clusters = pd.read_csv("neighbours/clusters.csv", index_col="name")["cluster"]
        assert clusters["Town 0"] == clusters["Town 4"] != clusters["Town 3"]
        assert "Cumberland" in clusters

    def test_countries_and_areas_with_no_figures_are_left_out_by_name(self, rows):
        rows[1][3] = "[x]"
        rows[-1:] = [["E92000001", "England", 9000, 5, 5], ["", "Total", 9000, 60, 60]]
        messages = succeed(*self.arguments(rows), "Town 0").messages
        assert "England is left out: it is a country or region" in messages
        assert "Cumberland is left out: it has no value for any variable" in messages
        assert "Town 0 lacks 1 of its values" in messages
        assert set(pd.read_csv("neighbours/neighbours.csv")["neighbour"]) == {row[0] for row in rows[1:13]}

    def test_names_stay_text(self, rows):
        rows[1][1], rows[5][1], rows[0][3] = "=1+1", "<script>alert(1)</script>", "@<b>Parks"
        succeed(*self.arguments(rows))
        page = Path("neighbours/report.html").read_text(encoding="utf-8")
        assert "&lt;script&gt;" in page
        assert "<script>" not in page and "<b>Parks" not in page
        for path in Path("neighbours").glob("*.csv"):
            cells = pd.read_csv(path, header=None, dtype=str).stack().dropna()
            assert not cells.str.startswith(("=", "@")).any(), path

    @pytest.mark.parametrize(
        ("change", "cause"),
        [
            (
                lambda rows: [*rows, ["E06000999", "Nowhere", 1, 2, 3]],
                "not UK local authorities or counties: E06000999",
            ),
            (lambda rows: [rows[0], *([*row[:4], 7] for row in rows[1:])], '"Pay" is constant'),
            (lambda rows: rows[:6], "5 different districts"),
        ],
    )
    def test_what_cannot_be_used_is_named_and_nothing_is_written(self, rows, change, cause):
        assert cause in fail(*self.arguments(change(rows)))
        assert not Path("neighbours").exists()


def test_onss_own_indicators_given_as_a_file_give_the_same_lists(stocked, census, monkeypatch):
    monkeypatch.setattr("analysis.projects.similar_places.clustering.FINAL_STARTS", 20)
    sheet = pd.read_excel(next(census.glob("*.xlsx")), "4", header=3)
    sheet.filter(regex="(?i)code|name|white|population change|religious|dependency|km").to_excel(
        "ons.xlsx", index=False
    )
    printed = succeed("neighbours", "Newport", "--offline", "--indicators", "ons.xlsx", "--csv").printed
    expected = LISTS.query("code == 'W06000022' and model == 'demographic'")["neighbour"].tolist()
    assert pd.read_csv(io.StringIO(printed))["neighbour"].tolist() == expected
