"""Reference costs for the oldest tier's open task: those that the solution notebook's worked example finds."""

import numpy as np
import pandas as pd
import sklearn
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.tree import DecisionTreeClassifier

from analysis.kit.project import Tables
from analysis.kit.tables import one_row
from analysis.projects.redditch.trees import FOLDS, guesses

# Getting the rarer label wrong costs this many points, and the commoner one point.
DEARER_MISTAKE = 3
TEST_SHARE = 0.3
# Each design is a depth, and whether the labels are weighted by what their mistakes cost.
DESIGNS = [(1, False), (1, True), (3, True)]


def prices(commoner: bool) -> tuple[int, int]:
    """Of a wasted visit and a missed area. The other way round, the commoner label would be too hard to beat."""
    return (DEARER_MISTAKE, 1) if commoner else (1, DEARER_MISTAKE)


def reference_costs(clues: pd.DataFrame, labels: pd.Series, wasted: int, missed: int) -> Tables:
    values, is_yes = clues.to_numpy(np.float32), labels.to_numpy()
    price = np.where(is_yes, missed, wasted)

    def cost(depth: int, is_weighted: bool, learnt_from: np.ndarray, tried_on: np.ndarray) -> int:
        model = DecisionTreeClassifier(max_depth=depth, random_state=0)
        weights = price[learnt_from] if is_weighted else None
        with sklearn.config_context(skip_parameter_validation=True):
            model.fit(values[learnt_from], is_yes[learnt_from], weights, check_input=False)
        return int(price[tried_on][guesses(model, values[tried_on]) != is_yes[tried_on]].sum())

    train, test = train_test_split(np.arange(len(is_yes)), test_size=TEST_SHARE, stratify=is_yes, random_state=0)
    folds = [(train[rest], train[fold]) for rest, fold in StratifiedKFold(FOLDS).split(train, is_yes[train])]
    costs = [sum(cost(*design, *fold) for fold in folds) for design in DESIGNS]
    cheapest = int(np.argmin(costs))
    designs = pd.DataFrame(DESIGNS, columns=["depth", "is_weighted"])
    return {
        "open_designs": designs.assign(cost=costs, is_cheapest=designs.index == cheapest),
        "open_test": one_row(
            areas=len(test),
            cost=cost(*DESIGNS[cheapest], train, test),
            visit_all=wasted * (~is_yes[test]).sum(),
            visit_none=missed * is_yes[test].sum(),
        ),
    }
