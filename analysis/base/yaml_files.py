"""Reading YAML into validated models, with errors that name the file and the field."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from analysis.base.errors import ClassroomError

Model = TypeVar("Model", bound=BaseModel)


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def read_yaml(path: Path) -> Any:
    return parsed(path.read_text(encoding="utf-8"), path.name)


@cache
def parsed(text: str, origin: str) -> Any:
    try:
        return yaml.load(text, yaml.CSafeLoader)
    except yaml.YAMLError as error:
        raise ClassroomError(f"{origin} is not valid YAML: {' '.join(str(error).split())}") from error


def validated(model: type[Model], fields: object, origin: str) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise ClassroomError(f"{origin}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from error
