import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.base.errors import ClassroomError
from analysis.census.geography import Geography
from analysis.census.saved.files import read_saved
from analysis.projects.similar_places.harmonise import Harmoniser, plan_for

GEOGRAPHY = Geography(
    parts={"merged": ["old 1", "old 2"]},
    aliases={"recoded": "city"},
    counties={"shire 1": "county", "shire 2": "county"},
    districts=["city", "merged", "shire 1", "shire 2"],
    abolished_counties=[],
)


def harmonised(columns, rows, geography=GEOGRAPHY, **options):
    harmoniser = Harmoniser(geography, plan_for(columns, **options))
    values = harmoniser.run(pd.DataFrame.from_dict(rows, orient="index", columns=columns, dtype=float))
    return values, harmoniser.log


def test_counts_are_summed_and_rates_weighted_by_the_people_they_concern():
    columns = ["Population", "Aged 16 to 64", "Parks count", "Pay", "Employment rate"]
    values, log = harmonised(columns, {"old 1": [100, 90, 2, 10, 70], "old 2": [300, 90, 5, 20, 80]})
    assert values.to_dict("index") == {"merged": {"Parks count": 7, "Pay": 17.5, "Employment rate": 75}}
    assert set(log.query("code == 'merged'")["variable"]) == set(columns)


def test_a_rate_is_recomputed_from_its_parts():
    values, _ = harmonised(["Density numerator", "Density denominator"], {"old 1": [100, 1], "old 2": [200, 9]})
    assert values.to_dict("index") == {"merged": {"Density": 30}}


@given(st.sampled_from(["Population", "Parks count", "Pay", "the whole row"]), st.integers(1, 10**6))
def test_a_missing_predecessor_never_counts_as_zero(missing, size):
    columns = ["Population", "Parks count", "Pay"]
    rows = {"old 1": [size] * 3, "old 2": [np.nan if column == missing else size for column in columns]}
    values, log = harmonised(columns, {"old 1": rows["old 1"]} if missing == "the whole row" else rows)
    gaps = {"Population": ["Pay"], "the whole row": ["Parks count", "Pay"]}.get(missing, [missing])
    assert values.columns[values.reindex(["merged"]).iloc[0].isna()].tolist() == gaps
    assert set(gaps) <= set(log["variable"][log["action"] == "left as a gap: no figure for old 2"])


def test_a_county_is_built_from_its_districts():
    values, _ = harmonised(["Population", "Pay"], {"shire 1": [100, 10], "shire 2": [300, 20]})
    assert values["Pay"]["county"] == 17.5


def test_a_gap_takes_its_countys_rate_but_not_its_count():
    values, log = harmonised(["Pay", "Parks count"], {"shire 1": [np.nan, np.nan], "county": [12, 40]})
    assert values.loc["shire 1"].fillna(-1).tolist() == [12, -1]
    assert log.to_numpy().tolist() == [["shire 1", "Pay", 12, "filled from its county, county"]]


def test_related_columns_are_condensed():
    columns = ["Under 16", "16 to 64", "Over 64", "Males", "Females"]
    columns += ["Male healthy life expectancy", "Female healthy life expectancy"]
    values, _ = harmonised(columns, {"recoded": [20, 50, 10, 20, 60, 60, 64]})
    assert values.to_dict("index") == {"city": {"Dependency ratio": 0.6, "Healthy life expectancy": 63}}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ({"old 1": [1], "old 2": [2]}, "needs a weight"),
        ({"old 1": [1], "merged": [2]}, "given twice"),
        ({"city": [1], "recoded": [2]}, "the same area"),
    ],
)
def test_what_cannot_be_harmonised_is_named(rows, cause):
    with pytest.raises(ClassroomError, match=cause):
        harmonised(["Pay"], rows)


def test_the_331_older_districts_become_the_318(census, district_ages):
    counties, changes = (
        file.contents.frames for file in read_saved([census / "ltla14-lookup.csv", census / "changes.csv"])
    )
    people, infants = district_ages.iloc[:, 2], district_ages.iloc[:, 3]
    rows = {code: [people[code], infants[code], infants[code] / people[code]] for code in people.index}
    values, _ = harmonised(
        ["Population", "Infants count", "Infant share"], rows, Geography.of(counties["counties"], changes["changes"])
    )
    districts = values[~values.index.str.startswith("E10")]
    successors = pd.read_csv(census / "LAD22_LAD23_EW_LU.csv", index_col="LAD22CD")["LAD23CD"]
    assert (len(rows), len(districts), len(values)) == (331, 318, 339)
    assert districts["Infants count"].to_dict() == infants.groupby(successors).sum().to_dict()
    shares = infants.groupby(successors).sum() / people.groupby(successors).sum()
    assert districts["Infant share"].to_dict() == pytest.approx(shares.to_dict())
