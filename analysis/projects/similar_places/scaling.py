"""Putting variables on one scale."""

import pandas as pd

CLIP_PERCENTILES = (0.01, 0.99)


def clipped(values: pd.DataFrame) -> pd.DataFrame:
    """Winsorise, so that one extreme area cannot squash all the others together. Gaps stay gaps."""
    low, high = (values.quantile(share) for share in CLIP_PERCENTILES)
    return values.clip(low, high, axis="columns")


def standardised(values: pd.DataFrame) -> pd.DataFrame:
    """Z-scores. A variable that does not vary says nothing, so it scores zero."""
    return (values - values.mean()) / values.std(ddof=0).where(values.nunique() > 1, float("inf"))
