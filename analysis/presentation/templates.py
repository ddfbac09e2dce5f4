"""Filling a page. Each .qmd is a Jinja template over result tables; anything missing fails the render."""

import re
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

import jinja2
import pandas as pd
import yaml
from jinja2.ext import Extension
from markupsafe import Markup

from analysis.csv_files import to_csv
from analysis.errors import ClassroomError
from analysis.presentation import pictures, wording
from analysis.presentation.chart import Chart, Subject
from analysis.presentation.reports import TIERS, front_matter_and_body, read_yaml, shared_folder
from analysis.presentation.rows import Rows
from analysis.provenance import OGL, OGL_URL, ONS

FIGURES = "figures"


@dataclass
class Page:
    """A filled document, and the charts and pictures that it asked for."""

    source: Path
    meta: dict[str, Any] = field(default_factory=dict)
    body: str = ""
    charts: dict[str, Chart] = field(default_factory=dict)
    pictures: dict[str, Callable[[], bytes]] = field(default_factory=dict)

    @property
    def markdown(self) -> str:
        return f"---\n{yaml.safe_dump(self.meta, allow_unicode=True, width=10_000)}---\n\n{self.body}\n"

    def files(self, paper: bool = False) -> dict[str, bytes]:
        """By path from the page's folder."""
        files = {path: draw() for path, draw in self.pictures.items()}
        for stem, chart in self.charts.items():
            files[f"{stem}.svg"] = chart.svg("paper" if paper else "wide")
            if not paper:
                files |= {f"{stem}-narrow.svg": chart.svg("narrow"), f"{stem}.csv": to_csv(chart.data)}
        return files

    def add_chart(self, module: ModuleType, subject: Subject, name: str, **options: object) -> dict[str, object]:
        words = [self.source.stem, name, *map(str, options.values())]
        stem = f"{FIGURES}/{'-'.join(words).lower().replace('_', '-')}"
        chart = self.charts[stem] = getattr(module, name)(subject, **options)
        return {"stem": Markup(stem), "alt": chart.alt, "kind": chart.kind}

    def add_picture(self, name: str, out_of_100: int | None = None) -> Markup:
        if out_of_100 is None:
            path, draw = f"{FIGURES}/{name}.svg", partial(pictures.picture, name)
        else:
            path, draw = f"{FIGURES}/{name}-{out_of_100}.svg", partial(pictures.pictogram, name, out_of_100)
        self.pictures[path] = draw
        return Markup(path)


class StandaloneTags(Extension):
    """A tag alone on its line leaves no blank line. `trim_blocks` would also join paragraphs that end in a tag."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"^[ \t]*(\{%(?:(?!%\}).)*?)(?<!-)%\}[ \t]*\n", "\\1\n%}", source, flags=re.M)


def fill(source: Path, context: Mapping[str, Any]) -> Page:
    front_matter, body = front_matter_and_body(source)
    page = Page(source)
    page.body = fill_text(body, {**context, "page": page}, source)
    page.meta = {
        key: fill_text(value, context, source) if isinstance(value, str) else value
        for key, value in front_matter.items()
    }
    return page


def fill_text(text: str, context: Mapping[str, Any], origin: Path, *, as_markdown: bool = True) -> str:
    try:
        return _compiled(text, shared_folder(), as_markdown).render(context).strip("\n")
    except (jinja2.TemplateError, ValueError, KeyError, IndexError, TypeError, ZeroDivisionError) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
        where = f"{origin.parent.name}/{origin.name}" + (f", line {lines[-1]}" if lines else "")
        raise ClassroomError(f"Could not fill {where}: {error}") from error


def fill_shared(name: str, context: Mapping[str, Any], *, as_markdown: bool = True) -> str:
    path = shared_folder() / name
    return fill_text(path.read_text(encoding="utf-8"), context, path, as_markdown=as_markdown)


def forget_templates() -> None:
    """For `preview`, whose sources change while it runs."""
    _compiled.cache_clear()
    _environment.cache_clear()


@cache
def _compiled(text: str, shared: Path, as_markdown: bool) -> jinja2.Template:
    return _environment(shared, as_markdown).from_string(text)


@cache
def _environment(shared: Path, as_markdown: bool) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(shared.parent),
        undefined=jinja2.StrictUndefined,
        # With autoescape, macros return Markup, which is how `markdown` tells our text from data.
        autoescape=as_markdown,
        finalize=wording.markdown if as_markdown else wording.plain,
        extensions=[StandaloneTags],
        # Pandoc's {#identifier} would otherwise open a comment.
        comment_start_string="{##",
        comment_end_string="##}",
    )
    environment.filters |= {
        "n": wording.number,
        "short": wording.short_number,
        "counted": wording.counted,
        "listed": wording.sentence_list,
        "ordinal": wording.ordinal,
        "the": wording.with_article,
        "upper_first": lambda text: text[:1].upper() + text[1:],
        "fixed": lambda value, places: f"{wording.present(value):.{places}f}",
        "rows": Rows,
    }
    environment.tests["missing"] = lambda value: bool(pd.isna(value))
    environment.globals |= {"tiers": TIERS, "glossary": read_yaml(shared / "glossary.yml")}
    environment.globals |= {"ONS": ONS, "OGL": OGL, "OGL_URL": Markup(OGL_URL)}
    return environment
