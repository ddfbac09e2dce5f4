"""What Quarto runs before and after it renders. Any Python may run this, so it uses only the standard library."""

import filecmp
import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

# The `preview` command says here where its builder listens, and where that writes the site.
TOLD = json.loads(os.environ.get("CENSUS_CLASSROOM_BUILD", "{}"))


def build() -> bool:
    if not TOLD:
        return subprocess.call([sys.executable, "run.py", "build"]) == 0
    with socket.create_connection(tuple(TOLD["builder"])) as builder:
        return builder.makefile("rb").read() == b"built"


def copy_if_changed(source: str, target: str) -> None:
    if not (Path(target).is_file() and filecmp.cmp(source, target)):
        shutil.copy2(source, target)


if sys.argv[1] == "build":
    sys.exit(0 if build() else 1)
shutil.copytree(
    TOLD.get("site", "_site"),
    os.environ["QUARTO_PROJECT_OUTPUT_DIR"],
    copy_function=copy_if_changed,
    dirs_exist_ok=True,
)
