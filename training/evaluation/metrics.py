"""Classification metrics. With two classes, the second is the positive class: for claims, false.

Each metric is vectorized over many row weightings, so a bootstrap costs little more than a single score.
"""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.metrics import precision_recall_curve

THRESHOLD = 0.5
DETECTION_METRICS = ("f1", "kappa", "pr_auc")
_CURVE_POINTS, _RISK_BIN_COUNT = 200, 10
_RESAMPLE_COUNT, _RESAMPLE_BATCH_SIZE = 1000, 50

# Each run's probabilities and threshold.
Runs = Sequence[tuple[ArrayLike, float]]


def predict_labels(probabilities: ArrayLike, threshold: float = THRESHOLD) -> np.ndarray:
    """Returns predicted labels. `probabilities` has one column per class, or only that of the positive class."""
    matrix = _to_probability_matrix(probabilities)
    return (matrix[:, 1] >= threshold).astype(int) if matrix.shape[1] == 2 else matrix.argmax(1)


def assign_bins(risks: ArrayLike, bin_count: int) -> np.ndarray:
    """Returns the index of each risk among `bin_count` equal-width bins from 0 to 1."""
    return np.minimum(np.asarray(risks, float) * bin_count, bin_count - 1).astype(int)


class _ConfusionStats:
    """Confusion statistics. The first axis of each statistic has one entry per row of `weights`."""

    def __init__(self, labels: ArrayLike, probabilities: ArrayLike, threshold: float, weights: ArrayLike | None = None):
        self._labels, self._probabilities = np.asarray(labels, int), _to_probability_matrix(probabilities)
        self._weights = np.ones((1, len(self._labels))) if weights is None else np.asarray(weights)
        class_count = self._probabilities.shape[1]
        cells = np.eye(class_count**2)[self._labels * class_count + predict_labels(self._probabilities, threshold)]
        self.confusion = (self._weights @ cells).reshape(-1, class_count, class_count)
        self.correct = self.confusion.diagonal(axis1=1, axis2=2)
        self.actual, self.predicted = self.confusion.sum(2), self.confusion.sum(1)
        self.row_count = self.actual.sum(1)
        self.precision = _divide_or_zero(self.correct, self.predicted)
        self.recall = _divide_or_zero(self.correct, self.actual)
        self.f1 = _divide_or_zero(2 * self.correct, self.actual + self.predicted)
        self.accuracy = self.correct.sum(1) / self.row_count

    @cached_property
    def kappa(self) -> np.ndarray:
        chance_agreement = (self.actual * self.predicted).sum(1) / self.row_count**2
        return _divide_or_zero(self.accuracy - chance_agreement, 1 - chance_agreement)

    @cached_property
    def average_precision(self) -> np.ndarray:
        order = np.argsort(-self._probabilities[:, 1], kind="stable")
        # Rows with equal risk share one threshold.
        end_indices = np.flatnonzero(np.diff(self._probabilities[order, 1], append=-np.inf))
        weights = self._weights[:, order]
        true_positives, flag_counts = (
            (weights * (self._labels[order] == 1)).cumsum(1)[:, end_indices],
            weights.cumsum(1)[:, end_indices],
        )
        precisions = _divide_or_zero(true_positives, flag_counts)
        return _divide_or_zero((np.diff(true_positives, prepend=0) * precisions).sum(1), true_positives[:, -1])

    @cached_property
    def calibration_error(self) -> np.ndarray:
        """The expected calibration error, with balanced class weights."""
        risks = self._probabilities[:, 1]
        bins = np.eye(_RISK_BIN_COUNT)[assign_bins(risks, _RISK_BIN_COUNT)]
        balanced_weights = _divide_or_zero(self._weights.astype(float), 2 * self.actual[:, self._labels])
        return np.abs((balanced_weights * (risks - self._labels)) @ bins).sum(1)


# Maps each JSON key to the metric's title and function.
METRICS: dict[str, tuple[str, Callable[[_ConfusionStats], np.ndarray]]] = {
    "f1": ("F1", lambda stats: stats.f1[:, 1]),
    "kappa": ("Kappa", lambda stats: stats.kappa),
    "pr_auc": ("PR-AUC", lambda stats: stats.average_precision),
    "precision": ("Precision", lambda stats: stats.precision[:, 1]),
    "recall": ("Recall", lambda stats: stats.recall[:, 1]),
    "missed": ("Missed", lambda stats: _divide_or_zero(stats.confusion[:, 1, 0], stats.actual[:, 1])),
    "false_alarms": (
        "False-positive rate",
        lambda stats: _divide_or_zero(stats.confusion[:, 0, 1], stats.actual[:, 0]),
    ),
    "calibration_error": ("Calibration error", lambda stats: stats.calibration_error),
    "accuracy": ("Accuracy", lambda stats: stats.accuracy),
    "macro_f1": ("Macro-F1", lambda stats: stats.f1.sum(1) / (stats.actual + stats.predicted > 0).sum(1)),
}


def compute_metrics(
    labels: ArrayLike, probabilities: ArrayLike, names: Sequence[str] = DETECTION_METRICS, threshold: float = THRESHOLD
) -> dict[str, float]:
    stats = _ConfusionStats(labels, probabilities, threshold)
    return {name: round(float(METRICS[name][1](stats)[0]), 4) for name in names}


def bootstrap_intervals(
    labels: Sequence[int], runs: Runs, names: Sequence[str] = DETECTION_METRICS
) -> dict[str, list[float]]:
    """Returns each metric's 95% bootstrap interval, over the rows, for the mean score of `runs`."""
    return dict(zip(names, map(_compute_interval, _bootstrap_scores(labels, runs, names)), strict=True))


def bootstrap_difference(labels: Sequence[int], runs: Runs, baseline_runs: Runs, metric_name: str) -> list[float]:
    """Returns the 95% paired bootstrap interval of the mean score of `runs` minus that of `baseline_runs`."""
    differences = _bootstrap_scores(labels, runs, [metric_name]) - _bootstrap_scores(
        labels, baseline_runs, [metric_name]
    )
    return _compute_interval(differences[0])


def compute_confusion(labels: ArrayLike, probabilities: ArrayLike, threshold: float = THRESHOLD) -> np.ndarray:
    """Returns the confusion matrix: one row per true class and one column per predicted class."""
    return _ConfusionStats(labels, probabilities, threshold).confusion[0].astype(int)


def compute_class_metrics(
    labels: ArrayLike, probabilities: ArrayLike, threshold: float = THRESHOLD
) -> dict[str, np.ndarray]:
    stats = _ConfusionStats(labels, probabilities, threshold)
    return {"precision": stats.precision[0], "recall": stats.recall[0], "f1": stats.f1[0]}


def compute_pr_curve(labels: ArrayLike, risks: ArrayLike) -> pd.DataFrame:
    precision, recall, _ = precision_recall_curve(labels, risks)
    indices = np.unique(np.linspace(0, len(recall) - 1, _CURVE_POINTS).astype(int))
    return pd.DataFrame({"recall": recall[indices], "precision": precision[indices]}).round(4)


def _bootstrap_scores(labels: Sequence[int], runs: Runs, names: Sequence[str]) -> np.ndarray:
    """Returns one row of bootstrap scores per metric. Every call uses the same resamples."""
    rng, row_count = np.random.default_rng(0), len(labels)
    means = []
    for _ in range(_RESAMPLE_COUNT // _RESAMPLE_BATCH_SIZE):
        samples = rng.integers(row_count, size=(_RESAMPLE_BATCH_SIZE, row_count))
        weights = np.array([np.bincount(sample, minlength=row_count) for sample in samples])
        run_stats = [_ConfusionStats(labels, probabilities, threshold, weights) for probabilities, threshold in runs]
        means.append([np.mean([METRICS[name][1](stats) for stats in run_stats], axis=0) for name in names])
    return np.concatenate(means, axis=1)


def _compute_interval(values: np.ndarray) -> list[float]:
    return np.percentile(values, [2.5, 97.5]).round(4).tolist()


def _to_probability_matrix(probabilities: ArrayLike) -> np.ndarray:
    matrix = np.asarray(probabilities, float)
    return np.column_stack([1 - matrix, matrix]) if matrix.ndim == 1 else matrix


def _divide_or_zero(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    return np.divide(numerator, denominator, out=np.zeros(numerator.shape), where=denominator != 0)
