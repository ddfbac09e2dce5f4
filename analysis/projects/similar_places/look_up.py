"""What the look-up's script is given. It needs results only."""

from typing import Any

import numpy as np
import pandas as pd

from analysis.census.provenance import OGL, ONS
from analysis.kit.result import Result

NUMBERS = ["distance", "is_beyond_threshold", "stays", "filled", "is_higher_1", "is_higher_2"]
REASONS = ["alike_1", "alike_2", "unlike_1", "unlike_2"]


def page_data(result: Result) -> object:
    tables = result.tables
    by_model = dict(list(tables["neighbours"].groupby("model")))
    return {
        "areas": tables["areas"].to_dict("records"),
        "variables": tables["variables"]["label"].tolist(),
        "columns": ["neighbour", *NUMBERS, *REASONS],
        "models": {
            score["model"]: score | {"lists": _lists(by_model[score["model"]], result)}
            for score in tables["scores"].to_dict("records")
        },
        "young": {"model": "everyday", "lists": _lists(tables["young_neighbours"], result)},
        "release": result.about.release_name,
        "source": f"Census Classroom's own model, from {result.about.release_name}. {ONS}, {OGL}.",
    }


def _lists(neighbours: pd.DataFrame, result: Result) -> dict[Any, list[list[float]]]:
    """By area. Neighbours and variables are given by position, to keep the file small."""
    areas, variables = pd.Index(result.tables["areas"]["code"]), pd.Index(result.tables["variables"]["variable"])
    packed = neighbours[NUMBERS].astype(float)
    packed.insert(0, "neighbour", areas.get_indexer(pd.Index(neighbours["neighbour"])))
    for reason in REASONS:
        packed[reason] = variables.get_indexer(pd.Index(neighbours[reason]))
    cells = packed.to_numpy().round(3)
    rows = np.where(cells % 1, cells.astype(object), cells.astype(int).astype(object))
    return {code: rows[own].tolist() for code, own in neighbours.groupby("code").indices.items()}
