"""The slow part of Bootle: fit every model at every size, once for each shuffle of the areas."""

from functools import partial

import numpy as np
import pandas as pd

from analysis.base.parallel import each
from analysis.projects.bootle.forest import forest_predictions

REPEATS = 30
SIZES = (10, 20, 50, 100, 200, 400, 700)
TEST_AREAS = 200


def held_out(areas: int) -> int:
    return min(TEST_AREAS, areas // 4)


def sizes_that_fit(areas: int) -> list[int]:
    return [size for size in SIZES if size <= areas - held_out(areas)]


def shuffled(areas: int, repeat: int) -> tuple[np.ndarray, np.ndarray]:
    """Positions of the test areas, and of the rest in the order in which they join the training set."""
    order = np.random.default_rng(repeat).permutation(areas)
    return order[: held_out(areas)], order[held_out(areas) :]


def line_predictions(clues: np.ndarray, target: np.ndarray, asked: np.ndarray) -> np.ndarray:
    """Least squares. Centred as in scikit-learn, so that a clue that never varies gets no weight."""
    centre = clues.mean(axis=0)
    slopes = np.linalg.lstsq(clues - centre, target - target.mean())[0]
    return target.mean() + (asked - centre) @ slopes


def errors(clues: pd.DataFrame, target: pd.Series, repeats: int = REPEATS) -> pd.DataFrame:
    """Mean absolute error for each repeat, size and model. The first clue is log(1 + density)."""
    one_repeat = partial(_one_repeat, clues.to_numpy(), target.to_numpy())
    return pd.DataFrame([row for rows in each(one_repeat, range(repeats), "Growing forests") for row in rows])


def _one_repeat(clues: np.ndarray, target: np.ndarray, repeat: int) -> list[dict[str, object]]:
    test, pool = shuffled(len(target), repeat)
    raw_clues = np.column_stack([np.expm1(clues[:, 0]), clues[:, 1:]])
    rows = []
    for size in sizes_that_fit(len(target)):
        train = pool[:size]
        both = np.concatenate([train, test])
        predictions = {
            "baseline": np.full(len(both), target[train].mean()),
            "linear": line_predictions(clues[train], target[train], clues[both]),
            "forest": forest_predictions(clues[train], target[train], clues[both], repeat),
            "linear_raw_density": line_predictions(raw_clues[train], target[train], raw_clues[both]),
        }
        for model, predicted in predictions.items():
            misses = np.abs(predicted - target[both])
            scores = {"train_mae": misses[:size].mean(), "test_mae": misses[size:].mean()}
            rows.append({"repeat": repeat, "size": size, "model": model} | scores)
    return rows
