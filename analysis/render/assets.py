"""The files that every page shares: styles, scripts, fonts, Python, and the notices that their licences ask for."""

from collections.abc import Mapping

from analysis.base.cache import code_digest, kept
from analysis.base.storage import files_under
from analysis.kit import fonts
from analysis.render.editor import editor_files, harness_files
from analysis.render.pyodide import pyodide_files
from analysis.render.words import shared_folder


def assets(python: Mapping[str, bytes]) -> dict[str, bytes]:
    """By path from the site's root."""
    files = files_under(shared_folder() / "assets") | kept(["web fonts", code_digest(fonts.__name__)], _web_fonts)
    files |= {"licences/font.txt": fonts.LICENCE.read_bytes(), **python}
    files |= {f"licences/{name}": notice for name, notice in files_under(shared_folder() / "licences").items()}
    return {f"assets/{name}": content for name, content in files.items()} | {".nojekyll": b""}


def python_in_the_page() -> dict[str, bytes]:
    """By path from assets/. Pyodide and the editor are fetched once."""
    return pyodide_files() | harness_files() | editor_files()


def _web_fonts() -> dict[str, bytes]:
    return {f"{style.lower()}.woff": fonts.web_font(path) for style, path in fonts.FACES.items()}
