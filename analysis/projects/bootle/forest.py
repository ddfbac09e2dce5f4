"""`RandomForestRegressor` with its defaults, without the checks that it repeats for every tree.

The trees, seeds and bootstrap samples are scikit-learn's own; a test holds the predictions equal.
"""

import numpy as np
from sklearn.tree._criterion import MSE
from sklearn.tree._splitter import BestSplitter
from sklearn.tree._tree import DepthFirstTreeBuilder, Tree

from analysis.base.cache import remembered

TREES = 200
_LARGEST = np.iinfo(np.int32).max


def forest_predictions(
    clues: np.ndarray, target: np.ndarray, asked: np.ndarray, seed: int, trees: int = TREES
) -> np.ndarray:
    """Grow a forest on `clues` and `target`, and predict the rows of `asked`."""
    clues, asked = np.asfortranarray(clues, dtype=np.float32), np.ascontiguousarray(asked, dtype=np.float32)
    column = np.ascontiguousarray(target, dtype=np.float64).reshape(-1, 1)
    rows, width = clues.shape
    samples, splitter_seeds = remembered(_draws, seed, rows, trees)
    splitter = BestSplitter(MSE(1, rows), width, 1, 0.0, _Replay(splitter_seeds), None)
    builder = DepthFirstTreeBuilder(splitter, 2, 1, 0.0, _LARGEST, 0.0)
    one_output = np.ones(1, dtype=np.intp)
    total = np.zeros(len(asked))
    for times_drawn in samples.astype(np.float64):
        tree = Tree(width, one_output, 1)
        builder.build(tree, clues, column, times_drawn, None)
        total += tree.predict(asked).ravel()
    return total / trees


def _draws(seed: int, rows: int, trees: int) -> tuple[np.ndarray, list[int]]:
    """For each tree, how often each row is drawn, and the seed that breaks ties. Every district has the same."""
    generator, samples, splitter_seeds = np.random.RandomState(seed), [], []
    for tree_seed in [generator.randint(_LARGEST) for _ in range(trees)]:
        generator.seed(tree_seed)
        samples.append(np.bincount(generator.randint(0, rows, rows), minlength=rows))
        generator.seed(tree_seed)
        splitter_seeds.append(generator.randint(_LARGEST))
    return np.array(samples, dtype=np.uint8), splitter_seeds


class _Replay:
    """Stands in for the splitter's generator, which is asked for one number at the start of each tree."""

    def __init__(self, numbers: list[int]) -> None:
        self._numbers = iter(numbers)

    def randint(self, low: int, high: int) -> int:
        return next(self._numbers)
