"""One lesson, filled: the text that its page and both PDFs share, and its code and data."""

import re
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
from markupsafe import Markup

from analysis.cache import digest
from analysis.csv_files import to_csv
from analysis.presentation import learner_code
from analysis.presentation.context import project_context
from analysis.presentation.reports import (
    TIERS,
    LessonWords,
    curriculum_links,
    data_dictionary,
    reports_folder,
    validated,
)
from analysis.presentation.templates import Page, fill, fill_text
from analysis.sources import nomis
from analysis.sources.releases import DISTRICTS, OUTPUT_AREAS, WALES, Release, find_release
from analysis.study import Study

VERSIONS = ("starter", "solution")


@dataclass(frozen=True)
class Lesson:
    slug: str
    tier: str
    page: Page
    context: dict[str, Any]
    code: dict[str, bytes]
    data: dict[str, bytes]  # empty when counts are not at hand

    @property
    def name(self) -> str:
        return f"{self.slug}-{self.tier}"

    @property
    def mark(self) -> str:
        """Printed on every sheet and its key. It changes when, and only when, their content does."""
        return digest([self.page.body, [chart.data.round(2) for chart in self.page.charts.values()]])[:6].upper()


def lessons_of(study: Study) -> list[Lesson]:
    result = study.result
    if not result.files:
        return []
    data = {} if study.frames is None else result.project.learner_data(study.frames, result.tables)
    return [_lesson(study, tier, data.get(tier, {})) for tier in TIERS]


def _lesson(study: Study, tier: str, data: dict[str, pd.DataFrame]) -> Lesson:
    about = study.result.about
    folder = reports_folder() / about.project
    # Without the counts, so that a pack is the same whether or not they are at hand.
    context = project_context(replace(study, frames=None)) | {"tier": tier, "root": Markup("../../")}
    context["downloads"] = _download_addresses(find_release(about.release), about.place.code, about.place.in_wales)
    code: dict[str, bytes] = {}
    solution = folder / "code" / f"{tier}.py"
    if solution.is_file():
        scripts = {name: learner_code.derived(solution, context, starter=name == "starter") for name in VERSIONS}
        for version, script in scripts.items():
            if script.startswith("# %%"):
                code[f"{version}.ipynb"] = learner_code.notebook(script, context, solution)
            else:
                code[f"{version}.py"] = script.encode()
        context["starter"] = _fenced(scripts["starter"], ".python")
        context["missing_lines"] = _fenced(learner_code.missing_lines(solution), ".code")
        output = solution.with_suffix(".txt")
        expected = fill_text(output.read_text(encoding="utf-8"), context, output, as_markdown=False)
        context["expected_output"] = _fenced(expected, ".expected-output")
    page = fill(folder / f"{tier}.qmd", context)
    words = validated(LessonWords, page.meta.pop("lesson", None), f"{about.project}/{tier}.qmd")
    context |= {"lesson": words, "curriculum": curriculum_links(words.curriculum), "title": Markup(page.meta["title"])}
    files = {f"{name}.csv": to_csv(table) for name, table in data.items()}
    if data:
        dictionary = data_dictionary(about.project, {f"learners_{name}": table for name, table in data.items()})
        files["dictionary.csv"] = to_csv(dictionary[["column", "meaning"]])
    return Lesson(about.project, tier, page, context, code, files)


def _fenced(text: str, kind: str) -> Markup:
    """A fence longer than any run of backticks inside, and Quarto's shortcodes off."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return Markup(f'{fence}{{{kind} shortcodes="false"}}\n{text.rstrip()}\n{fence}')


def _download_addresses(release: Release, district: str, wales: bool) -> dict[str, str]:
    """What a notebook shows of where its data came from. Empty for a table that Nomis does not serve."""
    addresses = {name: file.addresses[0] for name, file in release.files.items()}
    regions = [str(region.parent) for region in release.regions if wales or region.key != WALES]
    for key, table in release.tables.items():
        for name, level, parents in (
            ("districts", DISTRICTS, regions),
            ("areas", OUTPUT_AREAS, release.merged.get(district, [district])),
        ):
            request = nomis.Request.within(release, table, level, parents)
            addresses[f"{key}_{name}"] = f"{nomis.DEFAULT_URL}/{request.key}" if table.dataset else ""
    return addresses
