"""The national survey, as the districts' pages and "Across the country" see it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import pandas as pd

from analysis.kit.result import Result, Results
from analysis.render.context import project_context
from analysis.render.templates import fill_text
from analysis.render.words import reports_folder
from analysis.results.survey import survey_row


def survey_contexts(survey: Results, results: Results) -> list[dict[str, Any]]:
    """A survey of another release is left out, and the edition's own place has its row brought up to date."""
    contexts = []
    for project, result in results.items():
        if (part := survey.get(project)) and part.about.release == result.about.release:
            rows = [
                survey_row(project, result) if row["code"] == result.place.code else row
                for row in part.tables["places"].to_dict("records")
            ]
            current = Result.of(part.about, {"places": pd.DataFrame(rows).convert_dtypes()})
            contexts.append(project_context(project, current) | {"csv": current.files["places"]})
    return contexts


def findings(surveys: Sequence[dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    """By district: a sentence from each project."""
    found = defaultdict(list)
    for survey in surveys:
        origin, template = reports_folder() / survey["slug"] / "project.yml", survey["project"].survey_sentence
        for row in survey["results"]["places"]:
            words = fill_text(template, {"row": row}, origin, as_markdown=False) if row["was_run"] else row["why_not"]
            sentence = " ".join(words.split())
            found[row["code"]].append({"slug": survey["slug"], "project": survey["project"], "sentence": sentence})
    return found
