"""Bootle as anyone would first write it: scikit-learn's estimators in a serial loop."""

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error

from analysis.projects.bootle.forest import TREES
from analysis.projects.bootle.repeats import REPEATS, SIZES, TEST_AREAS


def errors(clues: np.ndarray, target: np.ndarray) -> pd.DataFrame:
    rows = []
    for repeat in range(REPEATS):
        order = np.random.default_rng(repeat).permutation(len(target))
        for size in SIZES:
            parts = {"test_mae": order[:TEST_AREAS], "train_mae": order[TEST_AREAS : TEST_AREAS + size]}
            models = {"linear": LinearRegression(), "forest": RandomForestRegressor(TREES, random_state=repeat)}
            for name, model in models.items():
                model.fit(clues[parts["train_mae"]], target[parts["train_mae"]])
                scores = {key: mean_absolute_error(target[at], model.predict(clues[at])) for key, at in parts.items()}
                rows.append({"repeat": repeat, "size": size, "model": name} | scores)
    return pd.DataFrame(rows)
