"""The learning curves as anyone would first write them: pandas, and scikit-learn's estimators in a serial loop.

python plain_bootle.py FOLDER OUT.csv
"""

import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error

folder = Path(sys.argv[1])
lookup = pd.read_csv(folder / "OA21_LSOA21_MSOA21_LAD22_EW_LU.csv")
sefton = sorted(lookup["OA21CD"][lookup["LAD22CD"] == "E08000014"])


def table(name: str) -> np.ndarray:
    with zipfile.ZipFile(folder / f"census2021-{name}.zip") as archive:
        counts = pd.read_csv(archive.open(f"census2021-{name}-oa.csv"), index_col="geography code")
    return counts.loc[sefton].iloc[:, 2:].to_numpy(float).T


cars, sizes, homes, density = map(table, ["ts045", "ts017", "ts044", "ts006"])
clues = np.column_stack([np.log1p(density[0]), sizes[2] / sizes[0], homes[1] / homes[0], homes[4] / homes[0]])
target = 100 * cars[1] / cars[0]
rows = []
for repeat in range(30):
    order = np.random.default_rng(repeat).permutation(len(target))
    for size in (10, 20, 50, 100, 200, 400, 700):
        parts = {"test_mae": order[:200], "train_mae": order[200 : 200 + size]}
        for name, model in {
            "linear": LinearRegression(),
            "forest": RandomForestRegressor(200, random_state=repeat),
        }.items():
            model.fit(clues[parts["train_mae"]], target[parts["train_mae"]])
            scores = {key: mean_absolute_error(target[at], model.predict(clues[at])) for key, at in parts.items()}
            rows.append({"repeat": repeat, "size": size, "model": name} | scores)
pd.DataFrame(rows).to_csv(sys.argv[2], index=False)
