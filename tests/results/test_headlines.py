"""The headline figures: the committed results against the accepted ones, and both against the real counts."""

import pandas as pd
import pytest

from analysis.jobs.analyse import MAIN_RESULTS
from analysis.jobs.catalogue import all_projects
from analysis.results.editions import Accepted
from analysis.results.folder import read_result, read_results
from analysis.results.survey import read_survey, survey_row
from tests.support.machine import ROOT
from tests.support.running import committed

ACCEPTED = pd.read_csv(ROOT / "data" / "accepted" / "figures.csv")


def headlines(folder):
    return pd.read_csv(folder / "headlines.csv", index_col=["project", "place", "figure"])["value"]


def meets(value, row):
    return abs(value - row.value) <= row.tolerance + 1e-9


@pytest.mark.parametrize("row", list(ACCEPTED.itertuples()), ids=lambda row: f"{row.project}-{row.figure}")
def test_the_committed_results_meet_the_accepted_figure(row):
    assert meets(committed(row.project).figures[row.figure], row)


@pytest.mark.parametrize("slug", all_projects())
def test_the_real_counts_are_the_accepted_ones(census, built, slug):
    fresh = read_result(built / MAIN_RESULTS, slug)
    assert fresh.about.counts_digest == Accepted.read().current(slug).counts_digest


def test_the_real_counts_meet_every_reference_figure(shared, built):
    found, reference = headlines(built / MAIN_RESULTS), pd.read_csv(shared / "spec" / "headlines.csv")
    assert set(reference["project"]) == set(all_projects())
    assert [row for row in reference.itertuples() if not meets(found[row.project, row.place, row.figure], row)] == []


@pytest.mark.parametrize("slug", all_projects())
def test_the_real_counts_give_the_committed_tables(census, built, slug):
    fresh, stored = read_result(built / MAIN_RESULTS, slug).tables, committed(slug).tables
    assert list(fresh) == list(stored)
    for name in fresh:
        pd.testing.assert_frame_equal(fresh[name], stored[name], rtol=0, atol=1e-5, obj=name)


def test_the_survey_covers_every_district_and_agrees_with_the_main_results(census, built):
    survey = read_survey()
    assert list(survey) == list(all_projects())
    for slug, result in read_results(built / MAIN_RESULTS).items():
        places = survey[slug].tables["places"].set_index("code", drop=False)
        assert len(places) == 318
        assert places.loc[result.about.place.code].dropna().to_dict() == pytest.approx(
            {name: value for name, value in survey_row(result).items() if pd.notna(value)}
        )


@pytest.mark.parametrize("name", ["Newport", "Fareham", "Darlington"])
def test_the_global_top_ten_equals_the_workbooks(census, name):
    sheet = pd.read_excel(next(census.glob("*.xlsx")), "7.a", header=3)
    code, *theirs = sheet.set_index("Local Authority Name").filter(regex="(?i)code").loc[name]
    lists = committed("similar-places").tables["neighbours"]
    assert lists["neighbour"][(lists["code"] == code) & (lists["model"] == "global")].tolist()[:10] == theirs[:10]
