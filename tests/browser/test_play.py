"""The things to play with agree with the Python results."""

import numpy as np
import pytest
from playwright.sync_api import expect

from analysis.jobs.analyse import MAIN_RESULTS
from analysis.jobs.catalogue import all_projects
from analysis.jobs.sourcing import Workspace
from analysis.kit.tables import row_of
from analysis.projects.bootle import lessons, repeats
from analysis.results.folder import read_result

pytestmark = pytest.mark.xdist_group("play")


@pytest.fixture
def play(census, open_page, built):
    def opened(slug):
        box = open_page(f"reports/{slug}/index.html", has_touch=True).locator("#play")
        return box, box.get_by_role("status"), read_result(built / MAIN_RESULTS, slug).tables

    return opened


def test_halifax(play):
    box, status, tables = play("halifax")
    expect(status).to_contain_text(f"{row_of(tables['methods'], method='loo')['correct']} of")
    listed = [row.replace(" (its own)", "") for row in box.get_by_role("listitem").all_inner_texts()]
    assert listed == [f"{row.region}: {row.distance:.2f}" for row in tables["distances"].itertuples()]
    box.get_by_label("Leave-one-out").tap()
    expect(status).to_contain_text(f"{row_of(tables['methods'], method='in_sample')['correct']} of")
    box.get_by_label("Leave-one-out").press("Space")
    for row in tables["predictions"][::30].itertuples():
        box.get_by_role("combobox").select_option(row.code)
        expect(status).to_contain_text(f"Nearest centroid: {row.loo},")


def test_bootle(play, stocked):
    box, status, _ = play("bootle")
    areas = Workspace.open(offline=True).study(all_projects()["bootle"]).frames["areas"]
    clue, target = lessons.one_clue(areas).to_numpy().T

    def errors(repeat, size):
        test, pool = repeats.shuffled(len(areas), repeat)
        misses = np.abs(np.polyval(np.polyfit(clue[pool[:size]], target[pool[:size]], 1), clue) - target)
        return f"Training error: {misses[pool[:size]].mean():.1f} points. Test error: {misses[test].mean():.1f}"

    box.get_by_role("slider").press("ArrowRight")
    expect(status).to_contain_text(errors(0, 10))
    box.get_by_role("button", name="Draw again").tap()
    expect(status).to_contain_text(errors(1, 10))
    box.get_by_role("slider").press("End")
    expect(status).to_contain_text(errors(1, 700))


def test_redditch(play):
    box, status, tables = play("redditch")
    slider = box.get_by_role("slider")
    for row in tables["script_runs"].itertuples():
        slider.fill(str(row.threshold))
        expect(status).to_contain_text(f"You get {row.correct} of")
        recall, precision = (100 * row.found / (row.found + other) for other in (row.missed, row.false_alarms))
        expect(box.locator(".figure")).to_have_text(
            [str(row.found), str(row.false_alarms), f"{recall:.1f}%", f"{precision:.1f}%"]
        )
    slider.press("Home")
    expect(status).to_contain_text(f"The tree gets {row_of(tables['one_question'])['correct']}. Keep trying")
    slider.tap()
    assert 45 < float(slider.input_value()) < 55


@pytest.mark.parametrize("slug", ["halifax", "bootle", "redditch"])
def test_print_and_readers_without_javascript_get_the_static_charts(open_page, slug):
    for options, media in [({"java_script_enabled": False}, "screen"), ({}, "print")]:
        page = open_page(f"reports/{slug}/index.html", **options)
        page.emulate_media(media=media)
        expect(page.locator("#play")).to_be_hidden()
        expect(page.locator("img.chart").first).to_be_visible()
