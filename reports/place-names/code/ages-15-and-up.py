# %% [markdown]
# # How does a chatbot write?
#
# You will build a language model from the names of the places nearest to {{ place.name | the }}, test it, and set a neural
# network against it. Replace each `...` with your own code. `dictionary.csv` explains the data's columns.
#
# Data: {{ about.release_name }}. Source: {{ about.publishers }} licensed under the {{ OGL }}. The results are your own.
# The names are a published list, so there is no Nomis download. It has been cut down to the nearest one-word names.

# %%
import random
import zlib

import pandas as pd
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import OneHotEncoder

table = pd.read_csv("names.csv", keep_default_na=False)
names = list(table["name"][table["learnt"] == "here"])
away = list(table["name"][table["learnt"] == "away"])
print("Names:", len(names))

# %% [markdown]
# ## Task 1: turn names into examples
#
# Each name gets `memory` start marks (`^`) and one end mark (`.`). Each example is a `run` of `memory` symbols (the feature)
# and the symbol `after` it (the label). With a memory of 2, "ely" gives `^^` → `e`, `^e` → `l`, `el` → `y` and `ly` → `.`


# %%
def examples(names, memory):
    rows = []
    for number, name in enumerate(names):
        text = "^" * memory + name + "."
        for i in range(len(name) + 1):
            # starter: run, after = ...
            run, after = text[i : i + memory], text[i + memory]
            rows.append((name, number % 5, run, after))
    return pd.DataFrame(
        rows, columns=["name", "fold", "run", "after"]
    )


assert list(examples(["ely"], 2)["run"]) == ["^^", "^e", "el", "ly"]
assert list(examples(["ely"], 2)["after"]) == ["e", "l", "y", "."]
print("Symbols:", len(examples(names, 2)))

# %% [markdown]
# ## Task 2: score each memory on held-out names
#
# The model is a tally, with a row for each run and a column for each symbol. It guesses the commonest symbol in the row.
# A run that it has never seen has no guess, which counts as wrong.
# Each name is in one of five folds. Test on each fold in turn, and train on the other four.


# %%
def tally_of(rows):
    return (
        rows.groupby(["run", "after"]).size().unstack(fill_value=0)
    )


def hits(train, test):
    guesses = tally_of(train).idxmax(axis="columns")
    return test["run"].map(guesses) == test["after"]


for memory in range(6):
    rows = examples(names, memory)
    right = 0
    for fold in range(5):
        test = rows[rows["fold"] == fold]
        # starter: train = ...
        train = rows[rows["fold"] != fold]
        right += hits(train, test).sum()
    print(
        f"Memory {memory}: training {100 * hits(rows, rows).mean():.1f}, held-out {100 * right / len(rows):.1f}"
    )

# %% [markdown]
# ## Task 3: write, at any temperature
#
# To write, the model draws each symbol by chance. Its weights are the `counts`, each raised to the power of 1 / `temperature`.
# `write` draws again if a name has a rude word in it. If you write names in any other way, check each with `is_allowed`.

# %%
BLOCKED = set(pd.read_csv("blocked.csv")["fingerprint"])


def is_allowed(name):
    parts = [
        name[start:end]
        for end in range(len(name) + 1)
        for start in range(end)
    ]
    return not any(
        zlib.crc32(part.encode()) in BLOCKED for part in parts
    )


def write(names, memory, how_many, temperature=1, seed=1):
    tally, dice, written = (
        tally_of(examples(names, memory)),
        random.Random(seed),
        [],
    )
    for _ in range(20 * how_many):
        name, run = "", "^" * memory
        while len(name) < 30:
            counts = tally.loc[run]
            # starter: weights = ...
            weights = counts ** (1 / temperature)
            symbol = dice.choices(
                list(counts.index), list(weights)
            )[0]
            if symbol == ".":
                break
            name, run = name + symbol, (run + symbol)[1:]
        if is_allowed(name):
            written.append(name)
        if len(written) == how_many:
            break
    return written


print("Here:", *write(names, 3, 5))
for temperature in [0.2, 1, 2]:
    print(
        f"Temperature {temperature}: {len(set(write(names, 2, 100, temperature)))} different names"
    )

# %% [markdown]
# ## Task 4: the exact chance of a copy
#
# `chances` holds the chance of each step of each training name. A name's chance is the product of its steps'.
# Add those up over the names, as a percentage. Hint: `chances.groupby(rows["name"])` has a method `prod`.

# %%
for memory in [1, 3, 5]:
    rows = examples(names, memory)
    chances = rows.groupby(["run", "after"]).transform(
        "size"
    ) / rows.groupby("run").transform("size")
    # starter: copied = ...
    copied = 100 * chances.groupby(rows["name"]).prod().sum()
    print(f"Memory {memory}: copies {copied:.1f}")

# %% [markdown]
# ## Task 5: a model from another place
#
# `away` holds names from in or around {{ results.summary.one().away_name }}. Train on them with a memory of 2, and find the
# percentage of our symbols that the model guesses rightly. Use `hits` and `examples`.

# %%
# starter: away_score = ...
away_score = (
    100 * hits(examples(away, 2), examples(names, 2)).mean()
)
print(f"Learnt away: {away_score:.1f}")
print("Away:", *write(away, 3, 5))

# %% [markdown]
# ## Task 6: a neural network
#
# The network sees five symbols. Each becomes a row of 0s with a single 1 ("one-hot"). They feed 32 hidden units, which feed one
# output for each symbol. Each pass through the training data nudges the weights towards the right answers.
# Get its guesses for `test_inputs`. To save time, only fold 0 is held out.

# %%
rows = examples(names, 5)
train, test = rows[rows["fold"] != 0], rows[rows["fold"] == 0]
encoder = OneHotEncoder(
    handle_unknown="ignore", sparse_output=False
)
train_inputs = encoder.fit_transform(
    [list(run) for run in train["run"]]
)
test_inputs = encoder.transform([list(run) for run in test["run"]])

network = MLPClassifier(
    [32], learning_rate_init=0.01, random_state=0
)
for _ in range(10):
    network.partial_fit(
        train_inputs,
        list(train["after"]),
        classes=sorted(set(train["after"])),
    )
# starter: guesses = ...
guesses = network.predict(test_inputs)
print(
    f"Network, fold 0: {100 * (test['after'] == guesses).mean():.1f}"
)

# value: results.summary.one().best_memory
BEST_MEMORY = 0
for memory in [5, BEST_MEMORY]:
    rows = examples(names, memory)
    print(
        f"Tally {memory}, fold 0: {100 * hits(rows[rows['fold'] != 0], rows[rows['fold'] == 0]).mean():.1f}"
    )

# %% [markdown]
# ## Open task: build a better guesser
#
# Design one change that might beat both models on fold 0. You could fall back on a shorter memory when a run is new, let several
# memories vote, or change the network. Make your choices on folds 1 to 4, and score on fold 0 only once.
#
# Then add a text cell. Say what you changed and why, give your score beside the others, and say how sure you are of the gap.


# %%
# starter: # Write your model here. `train` and `test` are still those of task 6.
def backing_off(train, test):
    """A worked example: the guess of the longest memory that has met the run."""
    guesses = pd.Series(None, index=test.index, dtype=object)
    for dropped in range(6):
        shorter = tally_of(
            train.assign(run=train["run"].str[dropped:])
        ).idxmax(axis="columns")
        guesses = guesses.where(
            guesses.notna(), test["run"].str[dropped:].map(shorter)
        )
    return guesses


# starter: my_guesses = ...
my_guesses = backing_off(train, test)
print(
    f"Open task, fold 0: {100 * (test['after'] == my_guesses).mean():.1f}"
)
