"""The similar-places look-up, and "Your place"."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from analysis.kit.tables import row_of
from analysis.results.survey import read_survey
from tests.support.paper import Pack
from tests.support.running import committed

pytestmark = pytest.mark.xdist_group("look-ups")
LOOK_UP = "reports/similar-places/look-up.html"
TABLES = committed("similar-places").tables


def neighbours(code, model, size):
    lists = TABLES["neighbours"]
    own = lists[(lists["code"] == code) & (lists["model"] == model)].head(size)
    return own.assign(name=own["neighbour"].map(TABLES["areas"].set_index("code")["name"]))


def type_in(page, text):
    page.locator("#place").fill(text)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("from_a_folder", [False, True])
def test_the_look_up_works_by_keyboard_and_its_link_and_csv_hold_the_list(open_page, site, from_a_folder):
    page = open_page((site / LOOK_UP).as_uri() if from_a_folder else LOOK_UP)
    type_in(page, "kings lynn & west norfolk")
    for key in ("Tab", "ArrowDown", "Tab", "ArrowUp"):
        page.keyboard.press(key)
    expected = neighbours("E07000146", "economic", 9)
    expect(page.locator(".ranked strong")).to_have_text(expected["name"].tolist())
    page.reload()
    expect(page.locator(".ranked strong")).to_have_text(expected["name"].tolist())
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as CSV").press("Enter")
    saved = pd.read_csv(download.value.path())
    assert saved[["code", "distance", "stays"]].to_numpy().tolist() == (
        expected[["neighbour", "distance", "stays"]].to_numpy().tolist()
    )
    labels = TABLES["variables"].set_index("variable")["label"]
    assert saved["unlike"][0].startswith(labels[expected["unlike_1"].iloc[0]])


def test_a_near_miss_is_suggested_and_typed_text_stays_text(open_page):
    page = open_page(f"{LOOK_UP}?place=<img src=x>&model=absent&size=99")
    expect(page.locator("#message")).to_contain_text("No place is called “<img src=x>”")
    expect(page.locator(".ranked li")).to_have_count(10)
    type_in(page, "Darlingtn")
    expect(page.locator("#message")).to_contain_text("Did you mean Darlington")


def test_the_briefing_prints_on_two_sides_at_most(open_page):
    printed = Pack(open_page(f"{LOOK_UP}?place=e06000005").pdf(format="A4"))
    assert len(printed.pages) <= 2
    assert all(name in printed.text for name in neighbours("E06000005", "global", 10)["name"])
    assert "Download as CSV" not in printed.text


def test_your_place_shows_any_districts_results(open_page):
    page = open_page("reports/your-place.html")
    expect(page.locator("#names option")).to_have_count(318)
    type_in(page, "WIGAN")
    row = row_of(read_survey()["bootle"].tables["places"], name="Wigan")
    expect(page.locator("#answer .tile")).to_have_count(4)
    expect(page.locator("#answer")).to_contain_text(f"{row['forest_mae']:.1f}")
    type_in(page, "scilly")
    expect(page.locator("#answer")).to_contain_text("too few")


@pytest.mark.parametrize(("path", "marked"), [(LOOK_UP, 10), ("reports/your-place.html", 0)])
def test_a_place_can_be_chosen_on_the_map(census, open_page, path, marked):
    page = open_page(path)
    page.locator("polygon[data-code=E06000005]").click()
    expect(page.locator("#answer h2")).to_contain_text("Darlington")
    expect(page.locator("polygon.near")).to_have_count(marked)
