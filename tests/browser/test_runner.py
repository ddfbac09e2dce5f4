"""The pupil page: the editor, Python, saved work and handing in."""

from collections import Counter

import nbformat
import pytest
from playwright.sync_api import expect
from selenium.webdriver import ActionChains, Keys

from analysis.kit.project import MIDDLE, OLDEST
from tests.support.browsing import violations
from tests.support.pages import expected_output
from tests.support.paper import Pack
from tests.support.running import DISTRICTS_IN_SITE, PROJECTS

pytestmark = [pytest.mark.xdist_group("runner"), pytest.mark.usefixtures("census")]
PHONE = {"viewport": {"width": 360, "height": 720}}
SLUG = "halifax"


def pupil_page(tier=MIDDLE):
    return f"reports/{SLUG}/{tier}/{SLUG}-{tier}-pupil.html"


def code_file(site, name):
    return (site / "reports" / SLUG / MIDDLE / name).read_text(encoding="utf-8")


def program(page):
    return page.locator(".CodeMirror").evaluate("(box) => box.CodeMirror.getValue()")


def write(page, text):
    page.locator(".CodeMirror-line").first.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)
    page.wait_for_function("(text) => document.querySelector('.CodeMirror').CodeMirror.getValue() === text", arg=text)


def press(page, name, text=None):
    if text is not None:
        write(page, text)
    page.get_by_role("button", name=name, exact=True).press("Enter")
    return page.locator("#runner-status")


@pytest.mark.parametrize("slug", PROJECTS)
def test_in_a_district_the_starter_is_not_yet_right_and_the_solution_is(open_page, site, slug):
    folder = f"places/{next(iter(DISTRICTS_IN_SITE))}/{slug}/{MIDDLE}"
    page = open_page(f"{folder}/{slug}-{MIDDLE}-pupil.html")
    expect(press(page, "Check my answer")).to_contain_text("Not yet")
    solution = (site / folder / "solution.py").read_text(encoding="utf-8")
    expect(press(page, "Check my answer", solution)).to_contain_text("That is right")
    assert page.locator("#output").inner_text().splitlines() != expected_output(site, slug, MIDDLE), "the main site's"
    page.locator(".CodeMirror-line").first.click()
    page.keyboard.type("oops")
    expect(page.locator("#runner-status")).to_be_empty()


def test_on_a_phone_errors_are_explained_a_loop_is_stopped_and_python_is_fetched_once(open_page):
    page, fetched = open_page(pupil_page(), **PHONE), Counter()
    program(page)
    assert page.evaluate("performance.getEntries().filter((entry) => entry.name.includes('pyodide')).length") == 0
    page.on("request", lambda request: fetched.update([request.url.rpartition("/")[2]]))

    expect(press(page, "Run", "total = 1\nprint(Total)")).to_contain_text("Line 2: Python does not know the name Total")
    expect(page.locator(".error-line")).to_have_count(1)
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(press(page, "Run", "print(“pasted”)")).to_contain_text("curly quotation marks")
    expect(press(page, "Run", "import math\nmath.sqrt = 3")).to_have_text("Finished.")
    press(page, "Run", "import math\nprint(math.sqrt(9))\nwhile True:\n    pass")
    expect(page.locator("#output")).to_have_text("3.0")
    expect(page.get_by_role("button", name="Stop")).to_be_focused()
    expect(press(page, "Stop")).to_have_text("Stopped.")
    expect(press(page, "Run", "print('<b>fine</b>')")).to_have_text("Finished.")
    expect(page.locator("#output")).to_have_text("<b>fine</b>")
    assert fetched["pyodide.asm.wasm"] == 1


def test_by_keyboard_a_pupil_writes_runs_and_hands_in(open_page):
    page = open_page(pupil_page(), permissions=["clipboard-read", "clipboard-write"])
    write(page, "#")
    page.keyboard.press("Backspace")
    page.keyboard.type("if True:\nprint(“hello”)")
    assert program(page) == 'if True:\n    print("hello")'
    assert page.locator(".cm-keyword").first.inner_text() == "if"
    for key in ("Escape", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#runner-status")).to_have_text("Finished.")

    page.get_by_label("Your name").fill("Siân O’Neill")
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.suggested_filename == f"{SLUG}-{MIDDLE}-Siân-O-Neill.py"
    handed_in = download.value.path().read_text(encoding="utf-8")
    assert handed_in.startswith("# Name: Siân O’Neill\n")
    assert handed_in.endswith('\nif True:\n    print("hello")\n\n# It printed:\n# hello\n')
    press(page, "Copy")
    expect(page.locator("#hand-in-status")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == handed_in
    printed = Pack(page.pdf(format="A4")).text
    assert [words in printed for words in ("Siân", "# hello", "Run the code")] == [True, True, False]

    write(page, "print('changed')")
    press(page, "Copy")
    expect(page.locator("#hand-in-status")).to_contain_text("Run it first")
    assert "hello" not in page.evaluate("navigator.clipboard.readText()")


def test_no_work_is_lost_to_a_reload_another_tab_or_starting_again(open_page, site):
    first, starter = open_page(pupil_page(), **PHONE), code_file(site, "starter.py")
    write(first, "# first")
    first.get_by_label("Your name").fill("Asha")
    first.reload()
    assert program(first) == "# first"
    expect(first.locator("#runner-status")).to_contain_text("This is saved work: Asha")

    # A window that a page opens starts with a copy of its session, as a duplicated tab does.
    with first.expect_popup() as popup:
        first.evaluate("void window.open(location.href)")
    write(popup.value, "# second")
    expect(first.locator("#saved li")).to_have_count(1)
    for page, text in ((first, "# first"), (popup.value, "# second")):
        page.reload()
        assert program(page) == text

    press(first, "Start again")
    assert program(first) == starter
    press(first, "Undo")
    assert program(first) == "# first"

    next_pupil = first.context.new_page()
    next_pupil.goto(first.url)
    assert program(next_pupil) == starter
    expect(next_pupil.get_by_text("There is saved work on this computer (3)")).to_be_visible()
    assert violations(next_pupil) == []
    first.close()  # an open tab saves its draft again if another deletes it
    next_pupil.once("dialog", lambda dialog: dialog.accept())
    next_pupil.get_by_role("button", name="Delete: No name").press("Enter")
    expect(next_pupil.locator("#saved li")).to_have_count(2)
    next_pupil.get_by_role("button", name="Open: Asha").first.press("Enter")
    assert program(next_pupil) in ("# first", "# second")
    expect(next_pupil.get_by_label("Your name")).to_have_value("Asha")


@pytest.mark.parametrize("kind", ["text/html", "application/wasm"])
def test_a_blocked_or_damaged_python_is_reported(open_page, kind):
    page = open_page(pupil_page())
    page.route("**/*.wasm", lambda route: route.fulfill(body="Blocked by your school", content_type=kind))
    expect(press(page, "Run")).to_contain_text("Python could not start")
    expect(page.get_by_role("button", name="Run", exact=True)).to_be_focused()


def test_without_the_editor_or_storage_there_is_a_plain_box_and_a_warning(browser, address, site):
    with browser.new_context() as context:
        context.route("**/editor/*", lambda route: route.abort())
        context.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
        (page := context.new_page()).goto(f"{address}/{pupil_page()}")
        box = page.get_by_role("textbox", name="Your program")
        expect(box).to_have_value(code_file(site, "starter.py"))
        box.fill("x")
        box.press("Tab")
        expect(box).to_have_value("x    ")
        expect(page.get_by_text("This browser will not save your work")).to_be_visible()
        box.press("Escape")
        box.press("Tab")
        expect(page.get_by_role("button", name="Run", exact=True)).to_be_focused()


def test_opened_from_a_folder_it_points_to_the_download(open_page, site):
    page = open_page((site / pupil_page()).as_uri())
    expect(page.locator("#runner")).to_be_hidden()
    expect(page.locator("#runner-fallback").get_by_role("link", name="Download the program")).to_be_visible()


def test_the_notebook_is_one_download(open_page, site):
    page = open_page(pupil_page(tier=OLDEST), **PHONE)
    assert violations(page) == []
    with page.expect_download() as download:
        press(page, "Download the notebook")
    assert download.value.suggested_filename == f"{SLUG}-{OLDEST}.ipynb"
    assert nbformat.read(download.value.path(), 4) == nbformat.read(
        site / "reports" / SLUG / OLDEST / "starter.ipynb", 4
    )


def test_in_firefox_a_pupil_completes_the_tasks_and_hands_in(open_in_firefox, site):
    firefox = open_in_firefox(pupil_page(), width=360)
    box = firefox.one(".CodeMirror")
    firefox.execute_script("arguments[0].CodeMirror.setValue(arguments[1])", box, code_file(site, "solution.py"))
    firefox.one("#code-label").click()
    ActionChains(firefox).send_keys("# mine", Keys.ENTER, Keys.ESCAPE, Keys.TAB, Keys.TAB, Keys.ENTER).perform()
    firefox.until(lambda: "That is right" in firefox.one("#runner-status").text)
    assert firefox.execute_script("return document.documentElement.scrollWidth") <= 360
    firefox.one("#pupil-name").send_keys("Asha", Keys.TAB, Keys.ENTER)
    saved = firefox.downloads / f"{SLUG}-{MIDDLE}-Asha.py"
    handed_in = firefox.until(lambda: saved.is_file() and saved.read_text(encoding="utf-8"))
    assert "\n# mine\n" in handed_in
    assert handed_in.splitlines()[-1] == f"# {expected_output(site, SLUG, MIDDLE)[-1]}"
