"""Chromium, with the site under a sub-path as on GitHub Pages."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import serving_folder

PATIENCE = 90_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    """For one module at a time: Playwright's event loop would stop other tests from starting theirs."""
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("needs Chromium on PATH, or named in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="session")
def address(site):
    with serving_folder(site.parent) as server:
        yield f"{server}/{site.name}"


@pytest.fixture
def open_page(browser, address):
    """Opens a path in the site, or a file. The test fails on a console error or a request that leaves the site."""
    faults, contexts = [], []

    def only_this_site(route):
        if route.request.url.startswith((f"{address}/", "file:")):
            route.continue_()
        else:
            faults.append(f"request to {route.request.url}")
            route.abort()

    def opened(path, **options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(PATIENCE)
        context.route("**/*", only_this_site)
        context.on("response", lambda reply: reply.status < 400 or faults.append(f"{reply.status} for {reply.url}"))
        page = context.new_page()
        page.on("console", lambda message: message.type != "error" or faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(path if path.startswith("file:") else f"{address}/{path}")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
