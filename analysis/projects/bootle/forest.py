"""`RandomForestRegressor` with its defaults, without the checks that it repeats for every tree.

The trees, seeds and bootstrap samples are scikit-learn's own; a test holds the predictions equal.
"""

import numpy as np
from sklearn.tree._criterion import MSE
from sklearn.tree._splitter import BestSplitter
from sklearn.tree._tree import DepthFirstTreeBuilder, Tree

TREES = 200
_LARGEST = np.iinfo(np.int32).max


def forest_predictions(
    clues: np.ndarray, target: np.ndarray, asked: np.ndarray, seed: int, trees: int = TREES
) -> np.ndarray:
    """Grow a forest on `clues` and `target`, and predict the rows of `asked`."""
    clues, asked = np.asfortranarray(clues, dtype=np.float32), np.ascontiguousarray(asked, dtype=np.float32)
    column = np.ascontiguousarray(target, dtype=np.float64).reshape(-1, 1)
    rows, width = clues.shape
    generator = np.random.RandomState(seed)
    tree_seeds = [generator.randint(_LARGEST) for _ in range(trees)]
    splitter = BestSplitter(MSE(1, rows), width, 1, 0.0, generator, None)
    builder = DepthFirstTreeBuilder(splitter, 2, 1, 0.0, _LARGEST, 0.0)
    one_output = np.ones(1, dtype=np.intp)
    total = np.zeros(len(asked))
    for tree_seed in tree_seeds:
        generator.seed(tree_seed)
        times_drawn = np.bincount(generator.randint(0, rows, rows), minlength=rows).astype(np.float64)
        generator.seed(tree_seed)
        tree = Tree(width, one_output, 1)
        builder.build(tree, clues, column, times_drawn, None)
        total += tree.predict(asked).ravel()
    return total / trees
