# %% [markdown]
# # When does more data stop helping?
#
# You will draw learning curves for two models on the output areas of {{ place.name | the }}.
# `dictionary.csv` explains the data's columns. Replace each `...` with your own code.
#
# Data: {{ about.release_name }}. Source: {{ ONS }} licensed under the {{ OGL }}. The results are your own.

# %%
import numpy as np
import pandas as pd
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error

# value: results.summary.one().test_areas
TEST_AREAS = 0
# value: results.curve.where(model="linear").column("size")
SIZES = []
# value: results.notebook_curve[0].repeats
REPEATS = 0

areas = pd.read_csv("areas.csv", index_col="code")
print("Areas:", len(areas))

# %% [markdown]
# ## Where the counts come from
#
# Nomis serves the census as CSV, one row for each area and category. To see the cars table, set `DOWNLOAD` to `True`.
# You do not need it for the tasks. Nomis silently stops at 25,000 rows, so always compare with `RECORD_COUNT`.

# %%
DOWNLOAD = False
# value: downloads.cars_areas
ADDRESS = ""
if DOWNLOAD and ADDRESS:
    reply = pd.read_csv(ADDRESS)
    print(len(reply), "of", reply["RECORD_COUNT"][0], "rows")

# %% [markdown]
# ## Lesson 1, task 1: the target
#
# Make `target` the percentage of `households` that have `no_car`. Each clue, or feature, is divided by its own table's total.

# %%
clues = pd.DataFrame(index=areas.index)
clues["density"] = np.log1p(areas["density"])
clues["alone"] = areas["one_person"] / areas["sized_households"]
clues["detached"] = areas["detached"] / areas["homes"]
clues["flats"] = areas["flats"] / areas["homes"]
# starter: target = ...
target = 100 * areas["no_car"] / areas["households"]
assert target.between(0, 100).all() and target.max() > 1

# %% [markdown]
# ## Task 2: hold areas out
#
# `order` is a shuffle of the row numbers. The first `TEST_AREAS` are the test. Make `train` the next `size`.


# %%
def split(size, repeat):
    order = np.random.default_rng(repeat).permutation(len(areas))
    test = order[:TEST_AREAS]
    # starter: train = ...
    train = order[TEST_AREAS : TEST_AREAS + size]
    return train, test


train, test = split(10, 0)
assert len(train) == 10 and not set(train) & set(test)

# %% [markdown]
# ## Task 3: two errors
#
# The model learns from the training rows only. Work out its error on the test rows, in the same way as on the training rows.


# %%
def errors(model, clues, size, repeat):
    train, test = split(size, repeat)
    model.fit(clues.iloc[train], target.iloc[train])
    guesses = pd.Series(model.predict(clues), target.index)
    on_training = mean_absolute_error(
        target.iloc[train], guesses.iloc[train]
    )
    # starter: on_test = ...
    on_test = mean_absolute_error(
        target.iloc[test], guesses.iloc[test]
    )
    return {"training": on_training, "test": on_test}


for repeat in range(REPEATS):
    error = errors(LinearRegression(), clues, 10, repeat)["test"]
    print(f"Line, 10 areas, shuffle {repeat}: {error:.1f}")

# %% [markdown]
# ## Lesson 2, task 4: repeat, and average
#
# Add a `RandomForestRegressor` with `n_estimators=200` and `random_state=repeat`. This cell is the slow one.

# %%
rows = []
for repeat in range(REPEATS):
    # starter: forest = ...
    forest = RandomForestRegressor(200, random_state=repeat)
    models = {
        "baseline": DummyRegressor(),
        "linear": LinearRegression(),
        "forest": forest,
    }
    for name, model in models.items():
        for size in SIZES:
            found = errors(model, clues, size, repeat)
            rows.append({"model": name, "size": size} | found)
curve = pd.DataFrame(rows).groupby(["model", "size"]).mean()

for name in models:
    for size in [SIZES[0], SIZES[-1]]:
        training, test = curve.loc[name, size]
        print(f"{name} {size}: {training:.1f} and {test:.1f}")

# %% [markdown]
# ## Task 5: the learning curves
#
# The line's curve is drawn for you. Draw the forest's in the next cell.

# %%
style = {"logx": True, "style": ["s--", "o-"], "ylim": (0, None)}
curve.loc["linear"].plot(title="Line", ylabel="Error", **style)

# %%
# starter: ...
curve.loc["forest"].plot(title="Forest", ylabel="Error", **style)

# %% [markdown]
# ## Stretch: raw or log density?
#
# We gave the line the logarithm of density. Predict what raw density will do, then put it in and see.

# %%
raw = clues.copy()
# starter: raw["density"] = ...
raw["density"] = areas["density"]
scores = [
    errors(LinearRegression(), raw, SIZES[-1], repeat)["test"]
    for repeat in range(REPEATS)
]
print(f"Line with raw density: {np.mean(scores):.1f}")
