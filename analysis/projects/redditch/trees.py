"""Growing and cross-validating trees. This imports little of our code, so its remembered results outlast most edits."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
import sklearn
from sklearn.model_selection import StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

from analysis.base.parallel import each

FOLDS = 5
DEPTHS = {"1": 1, "2": 2, "3": 3, "4": 4, "unlimited": None}
BASELINE = "baseline"


def grown(clues: np.ndarray, labels: np.ndarray, depth: str) -> DecisionTreeClassifier:
    """The tree that a learner's scikit-learn grows, without the checks that take longer than the growing."""
    with sklearn.config_context(skip_parameter_validation=True):
        model = DecisionTreeClassifier(max_depth=DEPTHS[depth], random_state=0)
        return model.fit(clues.astype(np.float32, copy=False), labels, check_input=False)


def guesses(model: DecisionTreeClassifier, clues: np.ndarray) -> np.ndarray:
    says_yes = model.classes_[model.tree_.value[:, 0].argmax(axis=1)]
    return says_yes[model.tree_.apply(clues.astype(np.float32, copy=False))]


def cross_validate(clues: np.ndarray, labels: np.ndarray, depths: Sequence[str], repeats: int) -> pd.DataFrame:
    """A row for the baseline and each depth, in each fold of each repeat."""
    one_repeat = partial(_one_repeat, clues.astype(np.float32), labels, depths)
    rows = [row for rows in each(one_repeat, range(repeats), "Growing trees") for row in rows]
    return pd.DataFrame(rows, columns=["repeat", "depth", "train_accuracy", "correct", "found", "false_alarms"])


def _one_repeat(clues: np.ndarray, labels: np.ndarray, depths: Sequence[str], repeat: int) -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = []
    for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=repeat).split(clues, labels):
        models = {BASELINE: np.full_like(labels, labels.mean() > 0.5)}
        models |= {depth: guesses(grown(clues[train], labels[train], depth), clues) for depth in depths}
        for depth, says_yes in models.items():
            right = says_yes == labels
            found, false_alarms = (says_yes & right)[test].sum(), (says_yes & ~right)[test].sum()
            rows.append((repeat, depth, 100 * right[train].mean(), right[test].sum(), found, false_alarms))
    return rows


def nodes(model: DecisionTreeClassifier, clue_names: Sequence[str]) -> pd.DataFrame:
    """A row for each node, parents first. `branch` says whether the parent's clue is above its threshold."""
    tree, rows = model.tree_, []
    waiting = [(0, -1, "start", 0)]
    while waiting:
        node, parent, branch, level = waiting.pop()
        is_leaf = tree.children_left[node] < 0
        areas = tree.n_node_samples[node]
        yes_areas = round(areas * tree.value[node, 0, 1])
        rows.append(
            {"node": node, "parent": parent, "branch": branch, "level": level, "is_leaf": is_leaf, "areas": areas}
            | {"yes_areas": yes_areas, "says_yes": 2 * yes_areas > areas, "correct": max(yes_areas, areas - yes_areas)}
            | ({} if is_leaf else {"clue": clue_names[tree.feature[node]], "threshold": tree.threshold[node]})
        )
        if not is_leaf:
            waiting += [(tree.children_left[node], node, "no", level + 1)]
            waiting += [(tree.children_right[node], node, "yes", level + 1)]
    return pd.DataFrame(rows)
