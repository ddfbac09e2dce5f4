"""What a visitor waits for, in Chromium."""

import gzip
import json
import os
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Route, sync_playwright

SEARCHES = ("Hebden Bridge", "Hebdan Brige")
SLOW_LINE = {"offline": False, "latency": 40, "downloadThroughput": 1_500_000 / 8, "uploadThroughput": 750_000 / 8}


def town_search(site: Path, times: int) -> None:
    """With the list of villages that many times as long."""
    with _chromium() as browser:
        for typed in SEARCHES:
            page = browser.new_page()
            page.route("**/assets/names/?.js", partial(_with_more_names, site, times))
            page.goto((site / "index.html").as_uri())
            page.fill("#place", typed)
            start = time.perf_counter()
            page.press("#place", "Enter")
            page.wait_for_selector("#choices a")
            print(f"Searching {times} times the villages for {typed}: {time.perf_counter() - start:.2f} s")


def on_a_slow_line(site: Path, district: str) -> None:
    """Each visit starts with an empty cache, and ends when the page has loaded and shows what it is for."""
    visits = {f"places/{district}/index.html": "#map svg", "reports/place-names/index.html": "#names-name:not(:empty)"}
    visits["index.html"] = "#names-name:not(:empty)"
    with _chromium() as browser, ThreadingHTTPServer(("127.0.0.1", 0), partial(_Host, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for path, awaited in visits.items():
            page = browser.new_page()
            page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", SLOW_LINE)
            start = time.perf_counter()
            page.goto(f"http://127.0.0.1:{server.server_port}/{path}")
            page.wait_for_selector(awaited, state="attached")
            print(f"{path}, at 1.5 Mbit/s: {time.perf_counter() - start:.2f} s")
        server.shutdown()


class _Host(SimpleHTTPRequestHandler):
    """It compresses what it sends, as GitHub Pages does."""

    def do_GET(self) -> None:
        content = gzip.compress(Path(self.translate_path(self.path)).read_bytes(), 6)
        self.send_response_only(200)
        self.send_header("Content-Type", self.guess_type(self.path))
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(content)


@contextmanager
def _chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"))


def _with_more_names(site: Path, times: int, route: Route) -> None:
    variable, _, rows = (site / route.request.url.partition("_site/")[2]).read_text().partition(" = ")
    known = json.loads(rows.rstrip(";\n"))
    more = [[f"{name} {number}", *rest] for number in range(1, times) for name, *rest in known]
    route.fulfill(body=f"{variable} = {json.dumps(known + more)};", content_type="text/javascript")
