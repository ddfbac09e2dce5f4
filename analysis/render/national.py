"""The national survey, as the "Your place" and "Across the country" pages see it."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from analysis.kit.project import TIERS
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


def place_data(surveys: Sequence[dict[str, Any]]) -> dict[str, object]:
    places: dict[str, dict[str, Any]] = {}
    for survey in surveys:
        origin, template = reports_folder() / survey["slug"] / "project.yml", survey["project"].survey_sentence
        for row in survey["results"]["places"]:
            sentence = (
                fill_text(template, {"row": row}, origin, as_markdown=False) if row["was_run"] else row["why_not"]
            )
            place = places.setdefault(row["code"], {"name": row["name"], "findings": {}})
            place["findings"][survey["slug"]] = " ".join(sentence.split())
    projects = [
        {"slug": each["slug"], "title": each["project"].title, "question": each["project"].question}
        | {"release": each["about"].release_name}
        for each in surveys
    ]
    return {"projects": projects, "tiers": TIERS, "places": places}
