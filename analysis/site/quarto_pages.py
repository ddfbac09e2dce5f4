"""Quarto's render of the filled documents, under the root's _quarto.yml."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from analysis.base.paths import quarto_files, site_root
from analysis.base.sources import checksums, files_in
from analysis.base.storage import write_files, write_whole
from analysis.base.yaml_files import read_yaml
from analysis.lessons.tree import from_html
from analysis.site.folder import Draft, Files, Parts
from analysis.site.links import linked_files, refuse_raw_markup
from analysis.site.pages import FRAME, FRAME_IN_SITE, Documents
from analysis.tools.quarto import quarto

# The engine in _extensions/census-classroom gives Quarto each page's text from here.
FILLED = Path(".quarto", "filled")
LIBRARIES = "site_libs"
# Quarto reads the whole project again for each page that is named, so more than this are quicker all together.
MOST_PAGES_ONE_BY_ONE = 12


@dataclass(frozen=True)
class Rendered:
    """The pages that Quarto has just written in `folder`, when it was Quarto that started this run."""

    project: Path
    folder: Path
    pages: frozenset[str]


def site_address() -> str:
    """Where the site is published, with no closing slash. Empty if _quarto.yml does not say."""
    return (read_yaml(site_root() / "_quarto.yml").get("website", {}).get("site-url") or "").rstrip("/")


def hand_over(draft: Draft, documents: Documents, project: Path) -> None:
    """Put the documents where Quarto will read them, with the keys that they have now."""
    shutil.rmtree(project / FILLED, ignore_errors=True)
    write_files(project / FILLED, {path: text.encode() for path, text in documents.items()})
    write_whole(project / FILLED / "keys.json", json.dumps(_keys(draft, documents)).encode())


def draft_pages(draft: Draft, documents: Documents, rendered: Rendered | None = None) -> Parts:
    """Only those that have changed are rendered."""
    keys, parts = _keys(draft, documents), Parts()
    if rendered:
        # A source may have been saved again since Quarto read it.
        given = json.loads((rendered.project / FILLED / "keys.json").read_bytes())
        fresh = [path for path in keys if _page_of(path) in rendered.pages and given.get(path) == keys[path]]
        for path, files in _collected(rendered.folder, documents, fresh):
            parts |= draft.add(keys[path], files)
    for key in keys.values():
        parts |= {} if key in parts else draft.find(key)
    if changed := [path for path, key in keys.items() if key not in parts]:
        with tempfile.TemporaryDirectory() as scratch:
            output = _render(draft, documents, changed, Path(scratch))
            is_settled = keys == _keys(draft, documents)
            for path, files in _collected(output, documents, changed):
                parts |= draft.add(keys[path] if is_settled else draft.key(files), files)
    return parts


def _render(draft: Draft, documents: Documents, changed: list[str], project: Path) -> Path:
    """In a copy of the project, since Quarto writes beside the sources, and two runs may share those."""
    sources = [*_project_files(), *(site_root() / path for path in documents)]
    write_files(project, {path.relative_to(site_root()).as_posix(): path.read_bytes() for path in sources})
    hand_over(draft, documents, project)
    pages = changed if len(changed) <= MOST_PAGES_ONE_BY_ONE else []
    # The hooks have nothing to do, because this run is the build that they would start.
    variables = {"CENSUS_CLASSROOM_BUILD": "{}", "QUARTO_PYTHON": sys.executable}
    quarto().run("quarto", ["render", *pages, "--output-dir", "_pages"], project, "rendering the site", **variables)
    return project / "_pages"


def _collected(output: Path, documents: Documents, paths: Iterable[str]) -> Iterator[tuple[str, Files]]:
    """Each page, with the libraries that it loads. The frame also brings the project's `resources`."""
    for path in paths:
        page = _page_of(path)
        refuse_raw_markup(from_html((output / page).read_text(encoding="utf-8")), documents[path], path)
        wanted = [output / page]
        for name in linked_files(page, (output / page).read_bytes()):
            if name.startswith(f"{LIBRARIES}/"):
                wanted.append(output.joinpath(*PurePosixPath(name).parts[:2]))
            elif not name.endswith(".html"):
                wanted.append(output / name)
        if path == FRAME:
            wanted += [output / path for path in _resources()]
        files = {file.relative_to(output).as_posix(): file.read_bytes() for file in files_in(*wanted)}
        files[FRAME_IN_SITE if path == FRAME else page] = files.pop(page)
        yield path, files


def _resources() -> Iterator[Path]:
    """Quarto copies those that _quarto.yml or a style sheet names. The templates in reports/ are never published."""
    return (path.relative_to(site_root()) for path in quarto_files())


def _keys(draft: Draft, documents: Documents) -> dict[str, str]:
    settings = [checksums(_project_files(), site_root()), os.environ.get("QUARTO_PROFILE", ""), list(documents)]
    common = draft.key(settings)
    return {path: draft.key([common, path, text]) for path, text in documents.items()}


def _project_files() -> list[Path]:
    """All that Quarto may read, other than the pages. The site's own styles and scripts do not pass through it."""
    assets = site_root() / "reports" / "shared" / "assets"
    files = files_in(*quarto_files(), site_root() / "reports")
    return [file for file in files if file.parent != assets and (file.suffix != ".qmd" or file.name[0] == "_")]


def _page_of(path: str) -> str:
    return str(PurePosixPath(path).with_suffix(".html"))
