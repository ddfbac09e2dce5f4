"""Servers on loopback."""

import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin

import pytest


@contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()  # or its thread spins on the closed socket, and slows every later test


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def serving_folder(folder):
    return serving(partial(_Files, directory=folder))


@contextmanager
def replying(answer):
    """`answer(path)` gives a status and a body, or None to send nothing. Yields the address and the paths asked for."""
    asked, finished = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            reply = answer(self.path)
            if reply is None:
                finished.wait()
                return
            self.send_response(reply[0])
            self.end_headers()
            self.wfile.write(reply[1])

        def log_message(self, *_):
            pass

    with serving(Handler) as address:
        try:
            yield address, asked
        finally:
            finished.set()


@pytest.fixture
def standin(shared, tmp_path_factory, monkeypatch):
    """Start the stand-in for Nomis with these options. Returns a function that lists the requests made so far."""
    with ExitStack() as stack:

        def start(*options):
            log = tmp_path_factory.mktemp("standin") / "log"
            command = [sys.executable, shared / "tools" / "nomis_standin.py", *map(str, options)]
            errors = stack.enter_context(log.open("w"))
            server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True))
            stack.callback(server.kill)
            monkeypatch.setenv("NOMIS_URL", address := server.stdout.readline().strip())
            monkeypatch.setenv("CENSUS_CLASSROOM_MIRROR", urljoin(address, "/files"))
            return lambda: [line for line in log.read_text().splitlines() if '"GET ' in line]

        yield start
