"""What a project's pages can refer to."""

from functools import partial
from typing import Any

import pandas as pd

from analysis.presentation.chart import Subject
from analysis.presentation.reports import project_words
from analysis.presentation.rows import TablesAsRows
from analysis.presentation.templates import Page
from analysis.study import Study


def project_context(study: Study, hexes: pd.DataFrame | None = None) -> dict[str, Any]:
    result, about = study.result, study.result.about
    subject = Subject(about.place, result.tables, study.frames, hexes)
    return {
        "slug": about.project,
        "project": project_words(about.project),
        "place": about.place,
        "about": about,
        "results": TablesAsRows(result.tables),
        "conclusion": result.conclusions,
        "counts_at_hand": study.frames is not None,
        "add_chart": partial(_add_chart, study, subject),
    }


def _add_chart(study: Study, subject: Subject, page: Page, name: str, **options: object) -> dict[str, object]:
    return page.add_chart(study.result.project.charts, subject, name, **options)
