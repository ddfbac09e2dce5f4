# %% [markdown]
# # Your own question
#
# Predict something about the small areas of {{ place.name | the }}. The choices, and nearly all the code, are yours.
# Your sheet has the marks. `columns.csv` explains the data. Replace each `...` with your own code.
#
# Data: {{ about.release_name }}. Source: {{ about.publishers }} licensed under the {{ OGL }}. The results are your own.

# %%
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error
from sklearn.tree import DecisionTreeRegressor

training = pd.read_csv("training.csv")
validation = pd.read_csv("practice.csv")
pd.read_csv("columns.csv")

# %% [markdown]
# ## Where the counts come from
#
# Our columns are whole numbers, worked out from census counts. To see the housing table as it is served, set `DOWNLOAD` to `True`.
# You do not need it for the tasks.

# %%
DOWNLOAD = False
# value: downloads.accommodation_areas
ADDRESS = ""
if DOWNLOAD and ADDRESS:
    print(pd.read_csv(ADDRESS).head())

# %% [markdown]
# ## Your tools
#
# Your label is a number. A **line** is a line of best fit, which can take more than one feature. Each leaf of a **tree** predicts
# the mean of its training areas. The **mean absolute error** is the average gap between prediction and label, ignoring signs.
#
# | To | Write |
# |---|---|
# | Make a line | `LinearRegression()` |
# | Make a tree | `DecisionTreeRegressor(max_depth={{ results.summary.one().depth }}, min_samples_leaf={{ results.summary.one().smallest_leaf }}, random_state=0)` |
# | Train it | `model.fit(training[features], training[label])`, where `features` is a list of names |
# | Predict | `model.predict(validation[features])` |
# | Score | `mean_absolute_error(validation[label], predictions)` |
# | Score one number as the prediction for every area | `(validation[label] - number).abs().mean()` |
# | Draw | `validation.assign(predicted=predictions).plot.scatter(label, "predicted")` |
#
# ## Task 1: too good to be true?
#
# Train a line to predict `no_car` from `one_car` and `two_cars`. Print its mean absolute error on the validation areas.


# %%
# starter: # Your own code goes here.
def error(model, features, label, areas):
    model.fit(training[features], training[label])
    predictions = model.predict(areas[features])
    return mean_absolute_error(areas[label], predictions)


# starter: leak = ...
leak = error(
    LinearRegression(),
    ["one_car", "two_cars"],
    "no_car",
    validation,
)
# starter: print(leak)
print(f"Leak: {leak:.1f}")

# %% [markdown]
# ## Task 2: your label, and its baseline
#
# Choose a label. The baseline predicts its median over the training areas, for every area. Print the baseline's validation error.

# %%
# starter: label = ...
label = "no_car"
# starter: median = ...
median = training[label].median()
# starter: # Score the baseline here.
print(f"Baseline: {(validation[label] - median).abs().mean():.1f}")

# %% [markdown]
# ## Task 3: try at least three designs
#
# A design is a model with one or two features. Print each one's validation error. Do not read `sealed.csv` yet.

# %%
# starter: ...
tree = DecisionTreeRegressor(
    max_depth=3, min_samples_leaf=10, random_state=0
)
# starter: # Give each design a model of its own.
designs = [
    (LinearRegression(), ["aged_65"]),
    (LinearRegression(), ["flats"]),
    (tree, ["flats", "one_person"]),
]
# starter: # Add as many cells as you need.
errors = [error(*design, label, validation) for design in designs]
# starter: # Choose one design, and write it on your sheet.
print("Validation:", ", ".join(f"{each:.1f}" for each in errors))

# %% [markdown]
# ## Task 4: open the sealed test, once
#
# Read `sealed.csv`. Score your chosen model and the baseline on it. If you change your design afterwards, say so on your card.

# %%
# starter: sealed = ...
sealed = pd.read_csv("sealed.csv")
# starter: # Score your chosen model here.
chosen = designs[errors.index(min(errors))]
# starter: # Score the baseline here.
print(
    f"Test: {error(*chosen, label, sealed):.1f},",
    f"baseline {(sealed[label] - median).abs().mean():.1f}",
)

# %% [markdown]
# ## Open task: where does it fail?
#
# Find a kind of area for which your model's errors are larger, or all go one way. Use a chart or a table. Then write your model card.


# %%
# starter: ...
def worked_example():
    model, features = chosen
    gaps = model.predict(validation[features]) - validation[label]
    is_high = validation[label] > median
    table = pd.DataFrame({"size": gaps.abs(), "bias": gaps})
    return table.groupby(is_high.rename("above the median")).mean()


# starter: # Use the validation areas, so that the test stays a test.
worked_example()
