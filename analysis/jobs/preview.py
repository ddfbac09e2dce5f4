"""Serving the site to an author."""

import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from analysis.base.console import say
from analysis.base.errors import ClassroomError
from analysis.render.pages import Contents
from analysis.render.site import render_site, sources_digest
from analysis.render.templates import forget_templates


def serve(contents: Contents, out: Path, port: int) -> None:
    rendered_from = sources_digest()
    render_site(contents, out)
    with ThreadingHTTPServer(("127.0.0.1", port), partial(SimpleHTTPRequestHandler, directory=out)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        say(f"Serving http://127.0.0.1:{server.server_port}/ until you press Ctrl+C")
        while True:
            time.sleep(1)
            if (sources := sources_digest()) != rendered_from:
                rendered_from = sources
                _render_again(contents, out)


def _render_again(contents: Contents, out: Path) -> None:
    forget_templates()
    try:
        render_site(contents, out)
        say("Rendered again: reload the page.")
    except ClassroomError as error:
        say(f"Error: {error}")
