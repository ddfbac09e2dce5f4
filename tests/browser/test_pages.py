"""Every page. `open_page` also fails a test on a console error, a failed request or a request to another host."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from analysis.jobs.catalogue import all_projects
from analysis.render.links import broken_links
from tests.support.machine import ROOT
from tests.support.paper import Pack

SOURCES = [ROOT / "index.qmd", *sorted((ROOT / "reports").glob("*.qmd"))]
SOURCES += [path for slug in all_projects() for path in sorted((ROOT / "reports" / slug).glob("*.qmd"))]
PAGES = [path.relative_to(ROOT).with_suffix(".html").as_posix() for path in SOURCES]
WCAG_22_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}

pytestmark = pytest.mark.xdist_group("pages")


def violations(page):
    found = Axe().run(page, options=WCAG_22_AA).response["violations"]
    return [(each["id"], node["html"][:200]) for each in found for node in each["nodes"]]


@pytest.mark.parametrize("path", PAGES)
def test_the_page_is_accessible_and_fits_a_small_phone(open_page, path):
    page = open_page(path)
    page.wait_for_load_state("networkidle")
    for switch in page.locator("#show-answers").all():
        switch.check()
    assert violations(page) == []
    page.set_viewport_size({"width": 320, "height": 640})
    page.wait_for_function("[...document.images].every((image) => image.complete && image.naturalWidth)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert violations(page) == []


def test_no_link_is_broken(site):
    assert sorted(PAGES) == sorted(path.relative_to(site).as_posix() for path in site.rglob("*.html"))
    assert list(broken_links(site)) == []


@pytest.mark.parametrize("path", [path for path in PAGES if Path(path).name.startswith("ages")])
def test_a_lesson_loads_under_a_megabyte(open_page, path):
    page = open_page(path)
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.decodedBodySize ?? 0)")
    assert 20_000 < sum(sizes) < 1_000_000


def test_a_lesson_prints_without_its_controls_and_with_answers_only_if_asked(open_page):
    page = open_page("reports/halifax/ages-8-to-11.html")
    answer = page.locator(".sheet div.answer").last
    expect(answer).to_be_hidden()
    printed = Pack(page.pdf(format="A4")).text
    assert "Exit question" in printed
    assert [words for words in ("Show answers", "For teachers", "already seen their answers") if words in printed] == []
    page.get_by_label("Show answers").check()
    assert "already seen their answers" in Pack(page.pdf(format="A4")).text
