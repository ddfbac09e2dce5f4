"""The one rule by which any page or sheet says that a model is better than another."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr

SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Lead:
    mean: float
    standard_error: float
    p: float

    @property
    def verdict(self) -> str:
        if self.p >= SIGNIFICANCE:
            return "too close"
        return "ahead" if self.mean > 0 else "behind"


def lead(gains: ArrayLike, test_per_training: float = 0) -> Lead:
    """A two-sided paired t-test on one model's gain over another, on each split or on each example.

    Splits of the same areas overlap, so more of them cannot make a lead certain. Give them the ratio of test to
    training areas, which widens the standard error by Nadeau and Bengio's correction.
    """
    values = np.asarray(gains, dtype=float)
    mean = float(values.mean())
    error = float(np.sqrt(values.var(ddof=1) * (1 / len(values) + test_per_training)))
    p = 2 * stdtr(len(values) - 1, -abs(mean) / error) if error else mean == 0
    return Lead(mean, error, float(p))
