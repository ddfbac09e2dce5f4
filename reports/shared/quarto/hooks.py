"""What Quarto runs before and after it renders. Any Python may run this, so it uses only the standard library."""

import filecmp
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

# The `preview` command passes on its own options and folders in this variable.
USUAL = {"command": [sys.executable, "run.py", "build"], "folder": ".", "site": "_site"}
BUILD = json.loads(os.environ.get("CENSUS_CLASSROOM_BUILD", "null")) or USUAL


def copy_if_changed(source: str, target: str) -> None:
    if not (Path(target).is_file() and filecmp.cmp(source, target)):
        shutil.copy2(source, target)


if sys.argv[1] == "build":
    sys.exit(subprocess.call(BUILD["command"], cwd=BUILD["folder"]))
shutil.copytree(
    BUILD["site"], os.environ["QUARTO_PROJECT_OUTPUT_DIR"], copy_function=copy_if_changed, dirs_exist_ok=True
)
