"""The national survey, as the "Your place" and "Across the country" pages see it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.render.context import project_context
from analysis.render.templates import fill_text
from analysis.render.words import TIERS, reports_folder
from analysis.results.folder import Result
from analysis.results.survey import survey_row
from analysis.study import Study


def survey_contexts(survey: Mapping[str, Result], studies: Sequence[Study]) -> list[dict[str, Any]]:
    """A survey of another release is left out, and the edition's own place has its row brought up to date."""
    contexts = []
    for study in studies:
        about, part = study.result.about, survey.get(study.result.about.project)
        if part and part.about.release == about.release:
            rows = [
                survey_row(study.result) if row["code"] == about.place.code else row
                for row in part.tables["places"].to_dict("records")
            ]
            current = Result.of(part.about, {"places": pd.DataFrame(rows).convert_dtypes()})
            contexts.append(project_context(Study(current)) | {"csv": current.files["places"]})
    return contexts


def place_data(surveys: Sequence[dict[str, Any]], place_packs: Mapping[str, Path]) -> dict[str, object]:
    places: dict[str, dict[str, Any]] = {}
    for survey in surveys:
        origin = reports_folder() / survey["slug"] / "project.yml"
        for row in survey["results"]["places"]:
            sentence = fill_text(survey["project"].survey_sentence, {"row": row}, origin, as_markdown=False)
            place = places.setdefault(row["code"], {"name": row["name"], "findings": {}})
            place["findings"][survey["slug"]] = " ".join(sentence.split())
    for code in places.keys() & place_packs.keys():
        places[code]["packs"] = sorted(path.name for path in place_packs[code].iterdir())
    projects = [
        {"slug": each["slug"], "title": each["project"].title, "question": each["project"].question}
        | {"release": each["about"].release_name}
        for each in surveys
    ]
    return {"projects": projects, "tiers": TIERS, "places": places}
