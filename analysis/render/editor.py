"""What the page's editor needs beyond our own scripts: CodeMirror, and the harness that runs a pupil's program."""

import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from analysis.base.errors import ClassroomError
from analysis.base.paths import tools_folder
from analysis.base.storage import files_under, locked, replacing, sha256, zipped
from analysis.render.quarto import quarto

VERSION = "5.65.20"
CHECKSUMS = {
    "codemirror.js": "8e8b5e3cc4be7530a9b6b624bce95ff966cd667283005a103739fe37d3bdd97c",
    "python.js": "19a59ca387addb04e95002c9adbe2b8c231427ce49369ac537107e3088a6947c",
    "matchbrackets.js": "9d23a177f1e4d07e3acc37c210ffbe4c1c2eb4d55bbe54c16d3e7ad3d04d0401",
    "codemirror.css": "eb494ea972d2661ef86f7f6ac656dd6786d721e49c9c1b46e1eb967e4b6f9bf3",
    "LICENSE": "168a4becc968f5001e2ee2e0291b6e4daabafc1894a11ade1e11d56e96096e07",
}


def editor_files() -> dict[str, bytes]:
    """By path from assets/. Without them the page has a plain text box."""
    files = files_under(npm_files("codemirror", VERSION, CHECKSUMS))
    return {
        "editor/codemirror.js": b"\n".join(files[name] for name in CHECKSUMS if name.endswith(".js")),
        "editor/codemirror.css": files["codemirror.css"],
        "editor/LICENSE.txt": files["LICENSE"],
    }


def harness_files() -> dict[str, bytes]:
    """By path from assets/. Python imports straight from the zip."""
    modules = files_under(Path(__file__).with_name("harness"), "*.py")
    return {"harness.zip": zipped({f"harness/{name}": content for name, content in modules.items()})}


def npm_files(package: str, version: str, checksums: Mapping[str, str]) -> Path:
    """A folder of these files from an npm package, which Quarto's Deno fetches once."""
    folder = tools_folder() / f"{package}-{version}"
    with locked(folder):
        if not folder.is_dir():
            with tempfile.TemporaryDirectory() as scratch, replacing(folder) as draft:
                _fetch(f"{package}@{version}", checksums, Path(scratch), draft)
    return folder


def _fetch(package: str, checksums: Mapping[str, str], scratch: Path, draft: Path) -> None:
    settings = {"DENO_DIR": str(scratch), "DENO_TLS_CA_STORE": "system,mozilla", "DENO_NO_UPDATE_CHECK": "1"}
    quarto().run("deno", ["cache", f"npm:{package}"], scratch, f"fetching {package}", **settings)
    for name, checksum in checksums.items():
        found = [path for path in scratch.rglob(name) if sha256(path.read_bytes()) == checksum]
        if not found:
            raise ClassroomError(f"The download of {package} has no {name} with the expected checksum.")
        shutil.copyfile(found[0], draft / name)
