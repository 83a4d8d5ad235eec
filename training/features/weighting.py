"""Sample weights that decorrelate a claim's label from its source, length and region."""

import numpy as np
import pandas as pd

_LENGTH_BIN_COUNT = 6
# Limits the upweighting of a class that has very few claims in a stratum.
_MAX_SCALE = 5
_CHECKED_TRUE_WEIGHT = 0.3


def compute_sample_weights(rows: pd.DataFrame) -> np.ndarray:
    """Returns sample weights with mean 1 and the same sum for each class."""
    labels = rows["label"].astype(int)
    # The total weight of a (source, class) group is the square root of its size.
    weights = labels.groupby([rows["source"], labels]).transform("size") ** -0.5
    weights = _balance_classes(weights.where(~is_checked_true(rows), weights * _CHECKED_TRUE_WEIGHT), labels)
    length_bins = rows["text"].str.len().rank(pct=True).mul(_LENGTH_BIN_COUNT).map(np.ceil)
    for stratum in (length_bins, rows["territories"].map(len, na_action="ignore").gt(0)):
        scale = weights.groupby(stratum).transform("sum") / 2 / weights.groupby([stratum, labels]).transform("sum")
        weights = weights * scale.clip(1 / _MAX_SCALE, _MAX_SCALE)
    return _balance_classes(weights, labels).to_numpy(float)


def is_checked_true(rows: pd.DataFrame) -> pd.Series:
    """Returns a mask of the claims that a fact-checker rated true. They resemble false claims, not ordinary news."""
    rating_counts = rows["rating"].astype("string").str.casefold().groupby(rows["source"]).transform("nunique")
    # A data set of fact-checker verdicts has no links, but has more than two distinct ratings.
    is_checked = (rows["label_basis"] == "fact_checker") | ((rows["label_basis"] == "dataset") & (rating_counts > 2))
    return is_checked & (rows["label"] == 0)


def _balance_classes(weights: pd.Series, labels: pd.Series) -> pd.Series:
    fractions = weights / weights.groupby(labels).transform("sum")
    return fractions / fractions.mean()
