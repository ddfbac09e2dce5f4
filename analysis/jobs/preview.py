"""`quarto preview`, for those who have no Quarto of their own or want to pass options to `build`."""

import json
import shutil
import socket
import sys
from collections.abc import Sequence
from pathlib import Path

from analysis.base.console import say
from analysis.base.paths import cache_folder, site_root
from analysis.render.quarto import quarto

HOST = "127.0.0.1"


def preview(options: Sequence[str], out: Path, port: int) -> None:
    project = site_root()
    if project != Path.cwd():  # Quarto writes in its project, which must not be an installed copy
        project = cache_folder() / "preview"
        shutil.copytree(site_root() / "reports", project / "reports", dirs_exist_ok=True)
        for name in ("_quarto.yml", "index.qmd"):
            shutil.copy(site_root() / name, project)
    with socket.create_server((HOST, port)) as probe:  # Quarto would move to another port without a word
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "analysis", "build", *options, f"--out={out}"]
    build = json.dumps({"command": command, "folder": str(Path.cwd()), "site": str(out.resolve())})
    say(f"Serving http://{HOST}:{port}/ once the site is built, until you press Ctrl+C")
    arguments = ["preview", "--no-browser", "--render", "all", "--host", HOST, "--port", str(port)]
    quarto().hand_over(arguments, project, CENSUS_CLASSROOM_BUILD=build, QUARTO_PYTHON=sys.executable)
