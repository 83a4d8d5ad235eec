"""Holdout folds over labelled rows. All near-duplicates of a held-out row are excluded from training.

A fold trains only on rows of the training split, and may hold out rows of any split.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from caribcheck.core.records.split_groups import get_split_groups

FOLD_COUNT = 4
# The minimum number of held-out rows per class for a reliable decision.
MIN_HELD_OUT_ROWS = 50
# A fold with fewer training rows of a class would measure the lack of data, not the model.
_MIN_TRAIN_FRACTION = 0.1
_MIN_TRAIN_ROWS = 5
_NEWEST_FRACTION = 0.2


class Fold(NamedTuple):
    """Boolean masks over the rows."""

    held_out: np.ndarray
    train: np.ndarray


def split_by_group(rows: pd.DataFrame, groups: pd.Series) -> list[Fold]:
    """Returns folds that hold out whole `groups`, such as sources, each with a similar fraction of every class.

    A row whose group is null is never held out.
    """
    fractions = pd.crosstab(groups, rows["label"], normalize="columns")
    fold_sizes = np.zeros((FOLD_COUNT, len(fractions.columns)))
    fold_by_group = {}
    groups_by_size = fractions.sum(axis=1).sort_values(ascending=False, kind="stable").index
    for group, fraction in fractions.loc[groups_by_size].iterrows():
        fold_by_group[group] = fold_index = int((fold_sizes @ fraction.to_numpy() + 1e-6 * fold_sizes.sum(1)).argmin())
        fold_sizes[fold_index] += fraction.to_numpy()
    fold_indices = groups.map(fold_by_group).to_numpy()
    return _build_usable_folds(rows, [fold_indices == fold_index for fold_index in range(FOLD_COUNT)])


def split_by_cluster(rows: pd.DataFrame) -> list[Fold]:
    """Returns folds by cluster, for use when sources cannot be held out. Assignments are stable as the pool grows."""
    fold_indices = hash_keys(get_split_groups(rows)) % FOLD_COUNT
    return _build_usable_folds(rows, [fold_indices == fold_index for fold_index in range(FOLD_COUNT)])


def split_by_date(rows: pd.DataFrame) -> list[Fold]:
    """Returns a fold that holds out at least the newest fifth of each class's dated rows, and never undated rows."""
    dated_rows = rows[rows["published"].notna()]
    if dated_rows.empty:
        return []
    cutoff = dated_rows.groupby("label")["published"].quantile(1 - _NEWEST_FRACTION).min()
    return _build_usable_folds(rows, [(rows["published"] >= cutoff).to_numpy()])


def get_held_out_mask(folds: list[Fold], rows: pd.DataFrame) -> np.ndarray:
    return np.any([np.zeros(len(rows), bool), *(fold.held_out for fold in folds)], axis=0)


def has_enough_rows(labels: pd.Series | np.ndarray) -> bool:
    return bool(_count_by_class(labels).min() >= MIN_HELD_OUT_ROWS)


def hash_keys(keys: pd.Series) -> np.ndarray:
    """Returns a deterministic, uniformly distributed hash of each key."""
    return pd.util.hash_array(keys.astype(str).to_numpy(object))


def _build_usable_folds(rows: pd.DataFrame, masks: list[np.ndarray]) -> list[Fold]:
    labels, clusters = rows["label"].to_numpy(int), pd.factorize(get_split_groups(rows))[0]
    is_trainable = (rows["split"] == "train").to_numpy()
    min_counts = np.maximum(_count_by_class(labels[is_trainable]) * _MIN_TRAIN_FRACTION, _MIN_TRAIN_ROWS)
    folds = [Fold(mask, is_trainable & ~np.isin(clusters, clusters[mask])) for mask in masks if mask.any()]
    return [fold for fold in folds if (_count_by_class(labels[fold.train]) >= min_counts).all()]


def _count_by_class(labels: pd.Series | np.ndarray) -> np.ndarray:
    return np.bincount(np.asarray(labels, int), minlength=2)
