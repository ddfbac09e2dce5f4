"""The one-question rule about cars that under-15s use. It is learnt from half the areas and tested on the rest."""

import numpy as np
import pandas as pd

from analysis.kit.tables import one_row

THRESHOLDS = np.arange(1, 100)
# A higher threshold leaves too few whole numbers above it for the cards, the homework and the test to have their own.
HIGHEST_ROOMY = 90


def held_back(labels: pd.Series) -> pd.Series:
    """The test areas: a fixed, random half of those with each answer."""
    shuffled = labels.iloc[np.random.default_rng(0).permutation(len(labels))]
    return (shuffled.groupby(shuffled).cumcount() % 2 == 1).reindex(labels.index)


def car_counts(areas: pd.DataFrame) -> pd.DataFrame:
    """The last turns the first round, so that a rule for flats can also say yes to "more than"."""
    return areas[["two_or_more_cars", "no_car"]].assign(under_two_cars=areas["households"] - areas["two_or_more_cars"])


def candidates(areas: pd.DataFrame, labels: pd.Series) -> pd.DataFrame:
    """Every rule that says yes when a clue is more than a whole percentage, with its counts on these areas."""
    households, is_yes = areas[["households"]].to_numpy(), labels.to_numpy()[:, None]
    tables = []
    for clue, column in car_counts(areas).items():
        counts = column.to_numpy()[:, None]
        says_yes = 100 * counts / households > THRESHOLDS
        # In floating point 55 / 100 * 100 is more than 55. A pupil who divides first must get the key's answers too.
        is_safe = (says_yes == (counts / households * 100 > THRESHOLDS)).all(axis=0)
        table = {
            "clue": clue,
            "threshold": THRESHOLDS,
            "correct": (says_yes == is_yes).sum(axis=0),
            "found": (says_yes & is_yes).sum(axis=0),
            "false_alarms": (says_yes & ~is_yes).sum(axis=0),
        }
        tables.append(pd.DataFrame(table)[is_safe])
    return pd.concat(tables, ignore_index=True)


def best(rules: pd.DataFrame) -> pd.Series:
    """The most right, passing over any clue that needs a very high threshold. Of equals, the first clue's median."""
    tied = [each[each["correct"] == each["correct"].max()] for _, each in rules.groupby("clue", sort=False)]
    middles = [each.iloc[(len(each) - 1) // 2] for each in tied]
    return max(middles, key=lambda each: (each["threshold"] <= HIGHEST_ROOMY, each["correct"]))


def scored(says_yes: pd.Series, labels: pd.Series, commoner: bool) -> pd.DataFrame:
    """The two-way table and what follows from it, beside the baseline that always answers `commoner`."""
    said, real = says_yes.to_numpy(), labels.to_numpy()
    found = (said & real).sum()
    return one_row(
        areas=len(real),
        yes_areas=real.sum(),
        no_areas=(~real).sum(),
        said_yes=said.sum(),
        found=found,
        not_found=(~said & real).sum(),
        false_alarms=(said & ~real).sum(),
        rightly_no=(~said & ~real).sum(),
        correct=(said == real).sum(),
        mistakes=(said != real).sum(),
        accuracy=100 * (said == real).mean(),
        recall=100 * found / real.sum() if real.any() else np.nan,
        precision=100 * found / said.sum() if said.any() else np.nan,
        baseline_correct=(real == commoner).sum(),
        baseline_accuracy=100 * (real == commoner).mean(),
        always_no_accuracy=100 * (~real).mean(),
    )
