"""Each district's page, and the lessons and tables of those that the site holds."""

from collections.abc import Mapping, Sequence
from functools import partial

import pandas as pd

from analysis.base.csv_files import to_csv
from analysis.census.places import Place
from analysis.kit.result import Results
from analysis.lessons.formats.web import teachers_page
from analysis.lessons.lesson import Lesson
from analysis.site import national
from analysis.site.contents import Contents
from analysis.site.folder import Draft, Files, Parts
from analysis.site.frame import Frame
from analysis.site.pages import converted, filled_page
from analysis.site.units import Unit, UnitPlan, draft_documents
from analysis.templates.filling import Page
from analysis.templates.words import shared_folder


def folder_of(code: str) -> str:
    return f"places/{code}"


def draft_units(draft: Draft, frame: Frame, plans: Sequence[UnitPlan]) -> list[tuple[Unit, Parts]]:
    """Some of a district's units, with their teachers' pages and the result tables that those link to."""
    tables = _own_tables(plans[0].taught)
    shared = draft.as_they_are({f"{plans[0].folder}/{name}": content for name, content in tables.items()})
    return [(unit, parts | shared) for unit, parts in (_unit(draft, frame, plan, frozenset(tables)) for plan in plans)]


def _unit(draft: Draft, frame: Frame, plan: UnitPlan, tables: frozenset[str]) -> tuple[Unit, Parts]:
    lessons = plan.lessons()
    parts = draft_documents(draft, plan, lessons)
    for lesson in lessons:
        if lesson.folder.startswith(plan.folder):
            data = [frame, plan.data_behind(lesson), lesson.site]
            parts |= draft.part(data, partial(_teachers_page, frame, lesson, tables))
    return plan.listed(lessons), parts


def draft_pages(
    draft: Draft, frame: Frame, contents: Contents, own: Mapping[str, tuple[Sequence[Unit], str]], codes: Sequence[str]
) -> Parts:
    """`own` has the units of each district whose lessons the site holds, and any notice that goes with them."""
    values, parts = contents.values(), Parts()
    findings = national.findings(values["surveys"], set(codes))
    sources = national.sources_by_nation(contents.survey)
    for code in codes:
        units, notice = own.get(code, ([], contents.site.notice))
        place = Place(code, contents.district_names[code])
        district = {"district": place, "findings": findings[code], "own_sources": sources[place.nation]}
        page = filled_page(
            shared_folder() / "web" / "district.md", values | district | {"own_units": units, "notice": notice}, 2
        )
        figures = [(each.slug, *figure) for each in findings[code] for figure in each.figures.items()]
        data = [frame, code, page.meta, page.body, ascii(figures)]
        parts |= draft.part(data, partial(_page, frame, code, page, figures))
    return parts


def _own_tables(taught: Results) -> Files:
    """A national table is the same in every district, so only the main site has it."""
    return {
        f"results/{project.slug}/{name}.csv": content
        for project, result in taught.items()
        for name, content in result.files.items()
        if name not in result.national
    }


def _teachers_page(frame: Frame, lesson: Lesson, own_tables: frozenset[str]) -> Files:
    return frame.round(f"{lesson.folder}/{lesson.tier}.html", teachers_page(lesson, own_tables))


def _page(frame: Frame, code: str, page: Page, figures: list[tuple[str, str, object]]) -> Files:
    table = to_csv(pd.DataFrame(figures, columns=["project", "figure", "value"], dtype=object))
    return frame.round(f"{folder_of(code)}/index.html", converted(page)) | {f"{folder_of(code)}/findings.csv": table}
