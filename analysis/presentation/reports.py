"""The words in reports/ that are data: projects, lessons, the glossary and the curriculum. All are validated."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

import pandas as pd
import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from analysis.errors import ClassroomError
from analysis.paths import site_root

TIERS = {"ages-8-to-11": "Ages 8 to 11", "ages-11-to-15": "Ages 11 to 15", "ages-15-and-up": "Ages 15 and up"}

Model = TypeVar("Model", bound=BaseModel)


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class TableWords(_Strict):
    about: str
    kind: Literal["model", "shares", "both"] = "model"


class ProjectWords(_Strict):
    order: int
    title: str
    question: str
    idea: str
    summary: str
    picture: str
    survey_sentence: str
    conclusions: dict[str, str]
    tables: dict[str, TableWords]
    columns: dict[str, str]


class LessonWords(_Strict):
    duration: str
    idea: str
    outcomes: list[str]
    preparation: str
    prerequisites: str
    curriculum: list[str]


class CurriculumLink(_Strict):
    stage: str
    topic: str


def reports_folder() -> Path:
    return site_root() / "reports"


def shared_folder() -> Path:
    return reports_folder() / "shared"


def read_yaml(path: Path) -> Any:
    return _parsed(path.read_text(encoding="utf-8"), path.name)


def project_words(slug: str) -> ProjectWords:
    return validated(ProjectWords, read_yaml(reports_folder() / slug / "project.yml"), f"{slug}/project.yml")


def curriculum_links(keys: list[str]) -> list[CurriculumLink]:
    links = read_yaml(shared_folder() / "curriculum.yml")
    if unknown := [key for key in keys if key not in links]:
        raise ClassroomError(f"curriculum.yml has no entry for {', '.join(unknown)}.")
    return [validated(CurriculumLink, links[key], "curriculum.yml") for key in keys]


def front_matter_and_body(path: Path) -> tuple[dict[str, Any], str]:
    opening, _, rest = path.read_text(encoding="utf-8").partition("---\n")
    front_matter, closed, body = rest.partition("\n---\n")
    if opening or not closed:
        raise ClassroomError(f"{path} must start with a YAML block between two lines of ---.")
    # Blank lines stand in for the front matter, so that an error gives the line in the file.
    return _parsed(front_matter, str(path)), "\n" * (front_matter.count("\n") + 3) + body


def data_dictionary(slug: str, tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A row for every column. One without a description fails the build."""
    words = project_words(slug)
    meanings = words.columns | {name: f"Whether this holds: {text}" for name, text in words.conclusions.items()}
    try:
        rows = [
            (slug, name, words.tables[name].about, column, meanings[column])
            for name, table in tables.items()
            for column in table.columns
        ]
    except KeyError as error:
        raise ClassroomError(f"reports/{slug}/project.yml does not describe the table or column {error}.") from error
    return pd.DataFrame(rows, columns=["project", "table", "table_holds", "column", "meaning"])


def validated(model: type[Model], fields: object, origin: str) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise ClassroomError(f"{origin}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from error


@cache
def _parsed(text: str, origin: str) -> Any:
    try:
        return yaml.safe_load(text)
    except yaml.YAMLError as error:
        raise ClassroomError(f"{origin} is not valid YAML: {' '.join(str(error).split())}") from error
