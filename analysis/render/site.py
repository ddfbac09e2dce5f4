"""Rendering one edition with Quarto. The last good site stays in place until the new one is whole."""

import json
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

from analysis.base.cache import digest, folder_digest
from analysis.base.console import console
from analysis.base.errors import ClassroomError, listed
from analysis.base.paths import site_root
from analysis.base.storage import locked, replacing
from analysis.kit import fonts
from analysis.render.documents import write_files
from analysis.render.links import broken_links
from analysis.render.pages import Contents, Pages
from analysis.render.quarto import quarto
from analysis.render.words import read_yaml, reports_folder, shared_folder

# Marks a folder as ours to replace, and records what it was made from.
STAMP = ".census-classroom.json"


def render_site(contents: Contents, out: Path, afresh: bool = False) -> bool:
    """Returns False when `out` already holds this very site."""
    with locked(out):
        refuse_someone_elses_folder(out)
        fingerprint = _fingerprint(contents)
        stamp = None if afresh or not (out / STAMP).is_file() else (out / STAMP).read_text(encoding="utf-8")
        if stamp == _stamp(out, fingerprint):
            return False
        with replacing(out) as draft:
            _render(contents, draft)
            if broken := list(broken_links(draft)):
                raise ClassroomError(f"The site has broken links: {listed(broken, 3)}.")
            (draft / STAMP).write_text(_stamp(draft, fingerprint), encoding="utf-8")
    return True


def refuse_someone_elses_folder(out: Path) -> None:
    if out.is_file() or (out.is_dir() and any(out.iterdir()) and not (out / STAMP).is_file()):
        raise ClassroomError(f"{out} holds files that are not our site. Choose an empty or new folder with --out.")
    if out.resolve() in (Path.cwd(), *Path.cwd().parents):
        raise ClassroomError("The site replaces its folder, so --out cannot be the current folder. Name one inside it.")


def sources_digest() -> str:
    """Of the templates and of our code."""
    top_level = [(site_root() / name).read_bytes() for name in ("_quarto.yml", "index.qmd")]
    return digest([top_level, folder_digest(reports_folder()), folder_digest(Path(__file__).parents[1], "*.py")])


def _render(contents: Contents, draft: Path) -> None:
    site = Pages(contents)
    with tempfile.TemporaryDirectory() as scratch, console.status("Rendering pages"):
        stage = Path(scratch)
        config = read_yaml(site_root() / "_quarto.yml") | {"filled": True}
        write_files(stage, {"_quarto.yml": yaml.safe_dump(config).encode()})
        write_files(stage, {f"{path}.qmd": page.markdown.encode() for path, page in site.pages.items()})
        shutil.copytree(shared_folder(), stage / "reports" / "shared")
        # Quarto keeps one core busy; the charts are drawn on another meanwhile.
        with ThreadPoolExecutor(1) as pool:
            rendering = pool.submit(quarto().run, "quarto", ["render"], stage, "rendering the pages")
            for path, page in site.pages.items():
                write_files((draft / path).parent, page.files())
            rendering.result()
        write_files(draft, {f"{path}.html": (stage / "_site" / f"{path}.html").read_bytes() for path in site.pages})
    write_files(draft, site.files | {".nojekyll": b""})
    write_files(
        draft / "assets", {f"{style.lower()}.woff": fonts.web_font(path) for style, path in fonts.FACES.items()}
    )
    write_files(draft / "assets", {path.name: path.read_bytes() for path in (shared_folder() / "assets").iterdir()})
    if contents.pyodide:
        shutil.copytree(contents.pyodide, draft / "assets" / "pyodide")
    for code, folder in contents.place_packs.items():
        shutil.copytree(folder, draft / "places" / code)


def _fingerprint(contents: Contents) -> str:
    studies = [(study.result.about, study.frames is None) for study in contents.studies]
    survey = [part.about for part in contents.survey.values()]
    extras = [contents.place, contents.hexes, contents.similar_district, contents.pyodide, dict(contents.place_packs)]
    return digest([sources_digest(), studies, survey, contents.accepted.history, contents.accepted.figures, extras])


def _stamp(folder: Path, fingerprint: str) -> str:
    """Sizes are enough to notice a file that has been deleted or edited by hand."""
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.name != STAMP)
    sizes = [(path.relative_to(folder).as_posix(), path.stat().st_size) for path in files]
    return json.dumps({"made_from": fingerprint, "files": digest(sizes)})
