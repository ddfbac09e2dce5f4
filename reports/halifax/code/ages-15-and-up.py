# %% [markdown]
# # Can ages alone tell where a district is?
#
# You will build a nearest-centroid model, then test it fairly. Replace each `...` with your own code.
#
# {% if place.nation != "England" %}
# The `region` column holds England's nine regions, {{ "and Wales, which is a country" if place.nation == "Wales" else "with Wales and " ~ place.nation ~ ", which are countries" }}.
# {% endif %}
#
# Data: {{ about.release_name }}. Source: {{ about.publishers }} licensed under the {{ OGL }}. The results are your own.

# %%
import numpy as np
import pandas as pd
from scipy.stats import ttest_rel
from sklearn.neighbors import NearestCentroid

districts = pd.read_csv("districts.csv", index_col="code")
regions = districts["region"]
print("Districts:", len(districts))

# %% [markdown] if downloads.age_districts
# ## Where the counts come from
#
# Nomis serves the census as CSV, one row for each area and age band. To see it, set `DOWNLOAD` to `True`.
# You do not need it for the tasks.

# %% if downloads.age_districts
DOWNLOAD = False
# value: downloads.age_districts
ADDRESS = ""
if DOWNLOAD:
    reply = pd.read_csv(ADDRESS)
    print(len(reply), "of", reply["RECORD_COUNT"][0], "rows")

# %% [markdown]
# ## Task 1: shares
#
# Each row of `counts` is one district's people, by age. Divide it by that district's `total`, so that it adds up to 1.
# Hint: `.div(..., axis="index")`.

# %%
counts = districts.filter(like="age_")
# starter: shares = ...
shares = counts.div(districts["total"], axis="index")
assert np.allclose(shares.sum(axis="columns"), 1)

# %% [markdown]
# ## Task 2: the baseline
#
# How many districts would you get right by always giving the commonest answer? Hint: `.value_counts()`.

# %%
# starter: baseline = ...
baseline = regions.value_counts().max()
print("Baseline:", baseline)

# %% [markdown]
# ## Task 3: the nearest centroid
#
# `centroids` has a row for each class. Return the name of the one nearest to `district`.
# Hint: subtract, square, sum across the columns, then use `.idxmin()`.


# %%
def nearest(district, centroids):
    # starter: squares = ...
    squares = ((centroids - district) ** 2).sum(axis="columns")
    return squares.idxmin()


centroids = shares.groupby(regions).mean()
guesses = shares.apply(nearest, axis=1, centroids=centroids)
print("Tested on its own data:", (guesses == regions).sum())

# scikit-learn has the same model. Yours should agree with it.
library = NearestCentroid().fit(shares, regions)
assert (library.predict(shares) == guesses).all()

# %% [markdown]
# ## Task 4: leave-one-out
#
# Each district helped to make its own centroid. For a fair test, make the centroids without it. Hint: `.drop(code)`.

# %%
fair = pd.Series("", index=shares.index)
for code, district in shares.iterrows():
    # starter: others = ...
    others = shares.drop(code)
    fair[code] = nearest(district, others.groupby(regions).mean())
print("Leave-one-out:", (fair == regions).sum())

# value: place.code
HOME = ""
print(f"Our district: {guesses[HOME]}, then {fair[HOME]}")

# %% [markdown]
# ## Task 5: the confusion matrix
#
# Count real answers (rows) against your fair guesses (columns). Hint: `pd.crosstab`.

# %%
# starter: matrix = ...
matrix = pd.crosstab(regions, fair, colnames=["guess"])
matrix

# %% [markdown]
# ## Task 6: how strong is the evidence?
#
# `compare` scores two methods on the same districts. If its p-value is 0.05 or more, they are too close to call.
# Make `outside` true for each district whose real answer is not `BEST`, the class where the model gains most.


# %%
def compare(title, first, second):
    p = ttest_rel(first.astype(int), second.astype(int)).pvalue
    print(f"{title}: {first.sum()} to {second.sum()}, p = {p:.2f}")


model_right = fair == regions
baseline_right = regions == regions.mode()[0]
compare("All districts", model_right, baseline_right)

# value: results.leads.one(comparison="baseline_elsewhere").without
BEST = ""
# starter: outside = ...
outside = regions != BEST
compare("Outside", model_right[outside], baseline_right[outside])

# %% [markdown]
# ## Stretch: should big districts count for more?
#
# Adding up a class's counts, then dividing by its total, weights each district by its population.
# Predict whether that will help. Then finish the loop and see.

# %%
weighted = pd.Series("", index=shares.index)
for code, district in shares.iterrows():
    people = counts.drop(code).groupby(regions).sum()
    # starter: centroids = ...
    centroids = people.div(people.sum(axis=1), axis="index")
    weighted[code] = nearest(district, centroids)
compare("Weighted to plain", weighted == regions, model_right)

# %% [markdown]
# ## Open task: can you beat it?
#
# Build a second model of your own. You might use fewer age bands, join some together, or try another classifier, such as
# `KNeighborsClassifier`. Test it fairly, and `compare` it with `model_right` and with `baseline_right`.
# What does it guess for {{ place.name | the }}?
#
# Then write three sentences: what you changed and why, what happened, and how sure you can be. Say how many things you tried.
# A change that does not help is as good an answer as one that does.


# %%
# starter: my_model = ...  # Write as many lines and cells as you need.
def my_model():
    """A region can hold both cities and countryside, so let the five nearest districts vote."""
    from sklearn.model_selection import (
        LeaveOneOut,
        cross_val_predict,
    )
    from sklearn.neighbors import KNeighborsClassifier

    votes = cross_val_predict(
        KNeighborsClassifier(5), shares, regions, cv=LeaveOneOut()
    )
    right = (regions == votes).astype(int)
    rows = [
        (
            name,
            right.sum(),
            rival.sum(),
            ttest_rel(right, rival.astype(int)).pvalue,
        )
        for name, rival in [
            ("centroids", model_right),
            ("baseline", baseline_right),
        ]
    ]
    # We try once, since the best of many tries is partly luck.
    return pd.DataFrame(
        rows, columns=["against", "mine", "theirs", "p"]
    )


# starter: # Show your results here.
my_model()
