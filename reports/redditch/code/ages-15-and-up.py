# %% [markdown]
# # Does the tree you can read lose to the one you can't?
#
# You will grow decision trees on the output areas of {{ place.name | the }}, and cross-validate them.
# `dictionary.csv` explains the data's columns. Replace each `...` with your own code.
#
# Data: {{ about.release_name }}. Source: {{ ONS }} licensed under the {{ OGL }}. The results are your own.

# %%
import pandas as pd
from sklearn.model_selection import (
    StratifiedKFold,
    cross_val_predict,
)
from sklearn.tree import DecisionTreeClassifier, export_text

# value: results.notebook_trees[0].repeats
REPEATS = 0
# value: results.summary.one().kind
KIND = ""
# value: results.summary.one().least_percent
LEAST_PERCENT = 0

areas = pd.read_csv("areas.csv", index_col="code")
share = 100 * areas[KIND] / areas["homes"]
answers = share >= LEAST_PERCENT
print("Yes areas:", answers.sum(), "of", len(areas))

# %% [markdown]
# ## Where the counts come from
#
# Nomis serves the census as CSV, one row for each area and category. To see the housing table, set `DOWNLOAD` to `True`.
# You do not need it for the tasks. Nomis silently stops at 25,000 rows, so always compare with `RECORD_COUNT`.

# %%
DOWNLOAD = False
# value: downloads.accommodation_areas
ADDRESS = ""
if DOWNLOAD and ADDRESS:
    reply = pd.read_csv(ADDRESS)
    print(len(reply), "of", reply["RECORD_COUNT"][0], "rows")

# %% [markdown]
# ## Task 1: the clues and the baseline
#
# The clues, or features, are made for you. `answers` holds the labels. Work out the accuracy, as a percentage, of always giving the commoner answer.
# Hint: `answers.mean()` is the share of yes areas.

# %%
clues = pd.DataFrame(index=areas.index)
for name in ["no_car", "two_or_more_cars"]:
    clues[name] = 100 * areas[name] / areas["households"]
for name in ["under_15", "aged_20_to_39", "aged_65_plus"]:
    clues[name] = 100 * areas[name] / areas["residents"]

# starter: baseline = ...
baseline = 100 * max(answers.mean(), 1 - answers.mean())
print(f"Baseline: {baseline:.1f}")

# %% [markdown]
# ## Task 2: grow a tree
#
# Return a `DecisionTreeClassifier` with `max_depth=depth` and `random_state=0`. A depth of `None` means no limit.


# %%
def tree(depth):
    # starter: return ...
    return DecisionTreeClassifier(max_depth=depth, random_state=0)


print("Leaves:", tree(None).fit(clues, answers).get_n_leaves())
stump = tree(1).fit(clues, answers)
export_text(stump, feature_names=clues.columns).splitlines()

# %% [markdown]
# ## Task 3: cross-validate
#
# `guesses` holds each area's answer from a tree that did not see it. Count the areas found and the false alarms.
# Hint: `&` means "and", `~` means "not", and `.sum()` counts the `True` values.


# %%
def scores(depth, repeat):
    folds = StratifiedKFold(5, shuffle=True, random_state=repeat)
    model = tree(depth)
    guesses = cross_val_predict(model, clues, answers, cv=folds)
    # starter: found = ...
    found = (guesses & answers).sum()
    # starter: false_alarms = ...
    false_alarms = (guesses & ~answers).sum()
    accuracy = 100 * (guesses == answers).mean()
    return str(depth), accuracy, found, false_alarms


runs = pd.DataFrame(
    [
        scores(depth, repeat)
        for depth in [1, 2, 3, 4, None]
        for repeat in range(REPEATS)
    ],
    columns=["depth", "accuracy", "found", "false_alarms"],
)
means = runs.groupby("depth").mean()
spread = runs.groupby("depth")["accuracy"].std()
for depth, accuracy in means["accuracy"].items():
    print(f"Depth {depth}: {accuracy:.1f} sd {spread[depth]:.1f}")

# %% [markdown]
# ## Task 4: recall and precision
#
# Work out both as percentages. `answers.sum()` is the number of areas that really are yes.

# %%
found, false_alarms = means["found"], means["false_alarms"]
# starter: recall = ...
recall = 100 * found / answers.sum()
# starter: precision = ...
precision = 100 * found / (found + false_alarms)
for depth in ["1", "None"]:
    print(f"Depth {depth} recall: {recall[depth]:.1f}")
    print(f"Depth {depth} precision: {precision[depth]:.1f}")

# %% [markdown]
# ## Going further: spot the leak
#
# Add `share`, from near the top, as a clue, and cross-validate a one-question tree. Why is the score worthless?

# %%
# starter: leaky = clues.assign(share=...)
leaky = clues.assign(share=share)
guesses = cross_val_predict(tree(1), leaky, answers)
100 * (guesses == answers).mean()
