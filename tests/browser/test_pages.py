"""Every kind of page. `open_page` also fails a test on a console error, a failed request or one to another host."""

import pytest
from playwright.sync_api import expect

from analysis.kit.project import TIERS
from tests.support.browsing import violations
from tests.support.machine import ROOT
from tests.support.running import DISTRICTS_IN_SITE, PROJECTS, broken_links_in

SOURCES = [ROOT / "index.qmd", *sorted(ROOT.glob("reports/*.qmd")), *sorted(ROOT.glob("reports/*/*.qmd"))]
PAGES = [path.relative_to(ROOT).with_suffix(".html").as_posix() for path in SOURCES]
PAGES += [f"places/{code}/index.html" for code in ("E06000053", "E08000035")]  # borrowed lessons, and none
LESSONS = [path for path in PAGES if "/ages-" in path]
# axe is slow, and one writer makes every lesson's page. So it reads one of each tier's.
SAMPLE = [f"reports/{slug}/{tier}.html" for slug, tier in zip(PROJECTS, TIERS, strict=False)]
SMALL_PHONE = {"width": 320, "height": 640}

pytestmark = pytest.mark.xdist_group("pages")


@pytest.mark.parametrize("path", PAGES)
def test_the_page_fits_a_small_phone_and_is_accessible(open_page, path):
    page = open_page(path, viewport=SMALL_PHONE)
    for switch in page.locator("#show-answers").all():
        switch.check()
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")
    assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE["width"]
    if path in LESSONS:
        assert 20_000 < bytes_loaded(page) < 1_000_000
    if path in SAMPLE or path not in LESSONS:
        assert violations(page) == []


def bytes_loaded(page):
    page.evaluate("document.fonts.ready")
    return sum(page.evaluate("performance.getEntries().map((entry) => entry.decodedBodySize ?? 0)"))


def test_a_districts_page_weighs_less_than_a_second_and_a_half_at_one_and_a_half_megabits(open_page):
    page = open_page(f"places/{next(iter(DISTRICTS_IN_SITE))}/index.html")
    assert 20_000 < bytes_loaded(page) < 1.5 * 1_500_000 / 8


def test_no_link_is_broken(site):
    assert broken_links_in(site) == []


@pytest.mark.parametrize("slug", [slug for slug in PROJECTS if (ROOT / "reports" / slug / "play.js").is_file()])
def test_after_back_an_interactives_controls_agree_with_its_results(census, open_page, slug):
    def state():
        controls = page.locator("#play :is(input, select)")
        values = controls.evaluate_all("(all) => all.map((each) => [each.value, each.checked])")
        return values, page.locator("#play").inner_text()

    page = open_page(f"reports/{slug}/index.html")
    at_first = state()
    for control in page.locator("#play :is(input, select)").all():
        control.press({"checkbox": "Space", "range": "ArrowRight"}.get(control.get_attribute("type"), "ArrowDown"))
    changed = state()
    assert changed[0] != at_first[0]
    page.get_by_role("link", name="Search", exact=True).click()
    page.go_back()
    expect(page.locator("#play")).to_be_visible()
    assert state() in (at_first, changed)
