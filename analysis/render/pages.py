"""The site's pages, other than its lessons, in groups that are filled and converted apart."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.base.cache import code_digest, digest
from analysis.base.csv_files import to_csv
from analysis.base.paths import site_root
from analysis.census.gazetteer import Published
from analysis.census.places import Place
from analysis.census.provenance import Source
from analysis.kit.project import TIERS, Project
from analysis.kit.result import Result, Results
from analysis.kit.wording import Markdown
from analysis.render import national
from analysis.render.context import project_context
from analysis.render.documents import writers_digest
from analysis.render.listing import Listing
from analysis.render.pandoc import Request, Variant, converted
from analysis.render.site import Parts, drafted
from analysis.render.templates import Page, fill
from analysis.render.words import data_dictionary, reports_folder
from analysis.results.edition import Edition
from analysis.results.folder import headlines
from analysis.results.gate import is_accepted

GENERAL = "general"


@dataclass(frozen=True)
class Material:
    """All that the pages are made from, besides their templates. It is sent to workers, so it must pickle."""

    results: Results  # a similar district's, with `lent_to`, where the place does not suit a project
    survey: Results
    edition: Edition
    place: Place | None  # None in the main edition, where each project has its own
    hexes: tuple[pd.DataFrame, Source] | None
    site: Mapping[str, Any]  # address, has_python, menu and notice
    lessons: Sequence[Listing]  # those under reports/
    districts: Mapping[str, Sequence[Listing]]  # by code, for each district whose lessons are under places/
    names: Published
    parts: Parts  # those of the lessons


def groups(material: Material) -> list[str]:
    return [*(project.slug for project in material.results), GENERAL]


def draft_group(out: Path, material: Material, group: str) -> Parts:
    context = _site_context(material)
    project = next((project for project in material.results if project.slug == group), None)
    pages, files = _project(project, material, context) if project else _general(material, context)
    for path, page in pages.items():
        page.meta |= {"root": "../" * path.count("/") or "./"} | {key: material.site[key] for key in ("menu", "notice")}
    # A chart is drawn from these, by this code.
    behind = [[code_digest(f"{each.package}.charts"), result.about] for each, result in material.results.items()]
    behind += [[part.about for part in material.survey.values()], material.hexes]
    words = {path: [page.markdown, page.pictures] for path, page in pages.items()}
    key = digest([writers_digest(), code_digest(__name__), behind, words, files])[:24]
    return drafted(out, key, lambda: files | _as_files(pages))


def _as_files(pages: Mapping[str, Page]) -> dict[str, bytes]:
    requests = [(page.markdown, [Request(Variant("web", "class"))]) for page in pages.values()]
    files = {f"{path}.html": html for path, html in zip(pages, converted(requests, "writing the pages"), strict=True)}
    for path, page in pages.items():
        files |= {(Path(path).parent / name).as_posix(): file for name, file in page.files().items()}
    return files


def _site_context(material: Material) -> dict[str, Any]:
    return {
        **material.site,
        "edition_place": material.place,
        "projects": [_project_context(project, result, material) for project, result in material.results.items()],
        "hex_source": material.hexes[1] if material.hexes else None,
        "editions": material.edition.history,
        "surveys": national.survey_contexts(material.survey, material.results),
    }


def _project_context(project: Project, result: Result, material: Material) -> dict[str, Any]:
    if material.hexes and result.frames is not None:
        result = replace(result, frames=result.frames | {"hexes": material.hexes[0]})
    figures = material.edition.figures_of(project, project.headline_place(result.place))
    lessons = [
        {**dict(each), "name": each.name, "title": Markdown(each.title)}
        for each in material.lessons
        if each.slug == project.slug
    ]
    checked = len(figures) if is_accepted(result.about, material.edition) else 0
    return project_context(project, result) | {"lessons": lessons, "figures_checked": checked}


def _project(project: Project, material: Material, site: dict[str, Any]) -> tuple[dict[str, Page], dict[str, bytes]]:
    result, slug = material.results[project], project.slug
    context = site | next(each for each in site["projects"] if each["slug"] == slug)
    if result.frames is None:
        context["hex_source"] = None
    sources = [path for path in sorted((reports_folder() / slug).glob("*.qmd")) if path.stem not in TIERS]
    pages = dict(_filled(f"reports/{slug}/{source.stem}", source, context) for source in sources)
    files = {
        f"reports/{slug}/{path.name}": path.read_bytes() for path in sorted((reports_folder() / slug).glob("*.js"))
    }
    files |= {f"results/{slug}/{name}.csv": content for name, content in result.files.items()}
    if (data := project.charts.page_data(result)) is not None:
        files[f"reports/{slug}/data.js"] = _script("projectData", data)
        if f"reports/{slug}/play.js" in files:
            scripts = ["assets/plot.js", f"reports/{slug}/data.js", f"reports/{slug}/play.js"]
            pages[f"reports/{slug}/index"].meta["scripts"] = scripts
    return pages, files


def _general(material: Material, site: dict[str, Any]) -> tuple[dict[str, Page], dict[str, bytes]]:
    sources = {f"reports/{source.stem}": source for source in sorted(reports_folder().glob("*.qmd"))}
    pages = dict(
        _filled(path, source, site) for path, source in {"index": site_root() / "index.qmd", **sources}.items()
    )
    described = [*material.results.values(), *material.survey.values()]
    hexes = material.hexes[0].round(2).to_numpy().tolist() if material.hexes else []
    return pages, {
        "results/headlines.csv": headlines(material.results).to_csv(index=False, lineterminator="\n").encode(),
        "results/dictionary.csv": to_csv(
            pd.concat(data_dictionary(each.about.project, each.tables) for each in described)
        ),
        "assets/places.js": _script("placeData", national.place_data(site["surveys"])),
        "assets/hexes.js": _script("hexData", hexes),
        **{f"results/{part['slug']}/places.csv": part["csv"] for part in site["surveys"]},
    }


def _filled(path: str, source: Path, context: Mapping[str, Any]) -> tuple[str, Page]:
    return path, fill(source, {**context, "root": Markdown("../" * path.count("/"))})


def _script(name: str, data: object) -> bytes:
    """A script, not JSON: a page opened from a folder may load the one but not fetch the other."""
    return f"globalThis.{name} = {json.dumps(data, separators=(',', ':'), allow_nan=False)};\n".encode()
