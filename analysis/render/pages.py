"""Every page of one edition, filled and ready for Quarto, with the files that sit beside the pages."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from analysis.base.csv_files import to_csv
from analysis.base.paths import site_root
from analysis.census.places import Place
from analysis.census.provenance import Source
from analysis.render import national
from analysis.render.context import project_context
from analysis.render.documents import packs, zipped
from analysis.render.lessons import Lesson, lessons_of
from analysis.render.templates import Page, fill, fill_shared
from analysis.render.words import TIERS, data_dictionary, reports_folder, shared_folder
from analysis.results.editions import Accepted
from analysis.results.folder import Result, headlines
from analysis.results.gate import accepted_rows
from analysis.study import Study


@dataclass(frozen=True)
class Contents:
    """All that a site is made from, besides its templates."""

    studies: Sequence[Study]
    accepted: Accepted
    survey: Mapping[str, Result]
    place: Place | None = None
    hexes: tuple[pd.DataFrame, Source] | None = None
    pyodide: Path | None = None
    similar_district: Place | None = None  # offered when the place is too small for an experiment
    place_packs: Mapping[str, Path] = field(default_factory=dict)  # district code -> a folder of its packs


class Pages:
    """`pages` and `files` are keyed by their path in the site."""

    def __init__(self, contents: Contents) -> None:
        self.pages: dict[str, Page] = {}
        self.files: dict[str, bytes] = {}
        self._contents = contents
        self._hexes = contents.hexes[0] if contents.hexes else None
        self._lessons = [lesson for study in contents.studies for lesson in lessons_of(study)]
        self._packs = packs(self._lessons) if self._lessons else {}
        self._projects = [self._project_context(study) for study in contents.studies]
        self._site: dict[str, Any] = {
            "edition_place": contents.place,
            "projects": self._projects,
            "hex_source": contents.hexes[1] if contents.hexes else None,
            "similar_district": contents.similar_district,
            "editions": contents.accepted.history.editions,
            "surveys": national.survey_contexts(contents.survey, contents.studies),
            "has_place_packs": bool(contents.place_packs),
            "has_python": contents.pyodide is not None,
        }
        for study, context in zip(contents.studies, self._projects, strict=True):
            self._add_project(study, context)
        for lesson in self._lessons:
            self._add_lesson(lesson)
        self._add_site_pages()

    def _project_context(self, study: Study) -> dict[str, Any]:
        result = study.result
        lessons = [
            lesson.context | {"mark": lesson.mark, "name": lesson.name, "files": list(self._packs[lesson.name])}
            for lesson in self._lessons
            if lesson.slug == result.about.project
        ]
        checked = len(accepted_rows(result, self._contents.accepted))
        return project_context(study, self._hexes) | {"lessons": lessons, "figures_checked": checked}

    def _add_project(self, study: Study, context: dict[str, Any]) -> None:
        result, slug = study.result, study.result.about.project
        if not result.files:
            self._add(f"reports/{slug}/index", shared_folder() / "web" / "too-small.qmd", context)
            return
        for source in sorted((reports_folder() / slug).glob("*.qmd")):
            if source.stem not in TIERS:
                self._add(f"reports/{slug}/{source.stem}", source, context)
        self.files |= {
            f"reports/{slug}/{path.name}": path.read_bytes() for path in (reports_folder() / slug).glob("*.js")
        }
        self.files |= {f"results/{slug}/{name}.csv": content for name, content in result.files.items()}
        if (data := result.project.page_data(study.frames, result.tables)) is not None:
            self.files[f"reports/{slug}/data.js"] = _script("projectData", data)
            if f"reports/{slug}/play.js" in self.files:
                scripts = ["assets/plot.js", f"reports/{slug}/data.js", f"reports/{slug}/play.js"]
                self.pages[f"reports/{slug}/index"].meta["scripts"] = scripts

    def _add_lesson(self, lesson: Lesson) -> None:
        path, files = f"reports/{lesson.slug}/{lesson.tier}", self._packs[lesson.name]
        self.files |= {f"{path}/{name}": content for name, content in files.items()}
        self.files[f"{path}/{lesson.name}.zip"] = zipped(files)
        context = self._site | lesson.context | {"page": lesson.page, "mark": lesson.mark, "name": lesson.name}
        context |= {"files": list(files), "has_data": bool(lesson.data)}
        scripts = ["assets/runner.js"] if "starter.py" in files and lesson.data else []
        meta = lesson.page.meta | {"lesson-page": True, "scripts": scripts}
        meta["eyebrow"] = f"{lesson.context['project'].title} project · {TIERS[lesson.tier]}"
        self._place(path, replace(lesson.page, meta=meta, body=fill_shared("web/lesson.md", context)))

    def _add_site_pages(self) -> None:
        contents = self._contents
        self._add("index", site_root() / "index.qmd", {})
        for source in sorted(reports_folder().glob("*.qmd")):
            self._add(f"reports/{source.stem}", source, {})
        results = [study.result for study in contents.studies]
        self.files["results/headlines.csv"] = headlines(results).to_csv(index=False, lineterminator="\n").encode()
        self.files["results/dictionary.csv"] = to_csv(
            pd.concat(
                data_dictionary(each.about.project, each.tables) for each in [*results, *contents.survey.values()]
            )
        )
        surveys = self._site["surveys"]
        self.files |= {f"results/{part['slug']}/places.csv": part["csv"] for part in surveys}
        self.files["assets/places.js"] = _script("placeData", national.place_data(surveys, contents.place_packs))
        hexes = [] if self._hexes is None else self._hexes.round(2).to_numpy().tolist()
        self.files["assets/hexes.js"] = _script("hexData", hexes)

    def _add(self, path: str, source: Path, context: Mapping[str, Any]) -> None:
        self._place(path, fill(source, self._site | dict(context) | {"root": Markup("../" * path.count("/"))}))

    def _place(self, path: str, page: Page) -> None:
        page.meta["root"] = "../" * path.count("/") or "./"
        page.meta["projects"] = [{"slug": each["slug"], "title": each["project"].title} for each in self._projects]
        self.pages[path] = page


def _script(name: str, data: object) -> bytes:
    """A script, not JSON: a page opened from a folder may load the one but not fetch the other."""
    return f"globalThis.{name} = {json.dumps(data, separators=(',', ':'), allow_nan=False)};\n".encode()
