"""Python in the page."""

import pytest
from playwright.sync_api import expect

from analysis.jobs.catalogue import all_projects
from tests.support.pages import expected_output

pytestmark = pytest.mark.xdist_group("runner")
LESSON = "reports/halifax/ages-11-to-15.html"


def press(page, name, program=None):
    if program is not None:
        page.get_by_role("textbox").fill(program)
    page.get_by_role("button", name=name, exact=True).click()
    return page.locator("#runner-status")


@pytest.mark.parametrize("slug", all_projects())
def test_the_starter_is_not_yet_right_and_the_solution_gives_the_key(census, open_page, site, slug):
    page, folder = open_page(f"reports/{slug}/ages-11-to-15.html"), site / "reports" / slug / "ages-11-to-15"
    expect(page.get_by_role("textbox")).to_have_value((folder / "starter.py").read_text(encoding="utf-8"))
    assert page.workers == []
    expect(press(page, "Check my answer")).to_contain_text("Not yet")
    solution = (folder / "solution.py").read_text(encoding="utf-8")
    expect(press(page, "Check my answer", solution)).to_contain_text("That is right")
    assert page.locator("#output").inner_text().splitlines() == expected_output(site, slug, "ages-11-to-15")


def test_errors_are_explained_and_an_endless_loop_can_be_stopped(census, open_page):
    page = open_page(LESSON)
    for program, advice in [
        ("x = 1\nprint(X)", "Line 2: Python does not know a name"),
        ("if 1 = 1\n    pass", "Line 1: Python cannot read this line"),
        ("print('3' + 4)", "needs int(...)"),
        ("while True:\n    print('again')", "printed too much"),
    ]:
        expect(press(page, "Run", program)).to_contain_text(advice)
    press(page, "Run", "print('begun')\nwhile True:\n    pass")
    expect(page.locator("#output")).to_contain_text("begun")
    expect(press(page, "Stop")).to_have_text("Stopped.")
    expect(press(page, "Run", "print('<b>fine</b>')")).to_have_text("Finished.")
    expect(page.locator("#output")).to_have_text("<b>fine</b>")


def test_work_is_kept_until_the_pupil_starts_again(census, open_page):
    page = open_page(LESSON)
    code = page.get_by_role("textbox")
    code.fill("# mine")
    page.reload()
    expect(code).to_have_value("# mine")
    code.focus()
    for key in ("Escape", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Run", exact=True)).to_be_focused()
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Start again")
    assert code.input_value().startswith("import csv")


def test_opened_from_a_folder_it_points_to_the_download(census, open_page, site):
    page = open_page((site / LESSON).as_uri())
    expect(page.locator("#runner")).to_be_hidden()
    expect(page.locator("#runner-fallback").get_by_role("link", name="starter.py")).to_be_visible()
