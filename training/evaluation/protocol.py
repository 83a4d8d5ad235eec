"""The evaluation protocol: retrains a configuration without some sources, dates or clusters, and predicts those."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from caribcheck.core.progress import log
from caribcheck.training.detector import Detector, ModelResources, Settings
from caribcheck.training.evaluation import folds
from caribcheck.training.evaluation.metrics import compute_metrics
from caribcheck.training.examples import Examples
from caribcheck.training.registry import build_detector

SOURCES, DATES, CLUSTERS = "unseen_sources", "later_dates", "unseen_clusters"
# Marks the saved model's training rows, which have no prediction.
TRAINED = "trained"
PREDICTION_COLUMNS = ["trial", "id", "risk", "flagged", "surface_risk", "surface_flagged"]
_RISK_METRICS = ("pr_auc", "calibration_error")
# Per source and class, separately for test and other rows, so that no large source dominates the metrics.
_MAX_ROWS_PER_GROUP = 500
# Applies to models trained in epochs, so that on a large pool all holdouts together cost less than one training.
MAX_REFIT_ROWS = 1200


class TrainingConfig(NamedTuple):
    model: str
    settings: Settings
    is_expensive: bool

    @classmethod
    def from_detector(cls, detector: Detector) -> "TrainingConfig":
        return cls(detector.name, detector.settings, detector.defaults.epochs is not None)


def select_labelled_rows(pool: pd.DataFrame) -> pd.DataFrame:
    return pool[pool["label"].notna()].astype({"label": int}).reset_index(drop=True)


def plan_holdouts(rows: pd.DataFrame) -> tuple[dict[str, list[folds.Fold]], str]:
    """Returns the folds of each holdout that `rows` supports, and the name of the holdout that decides promotion."""
    holdouts = {SOURCES: folds.split_by_group(rows, rows["source"]), DATES: folds.split_by_date(rows)}
    is_gate_row = folds.get_held_out_mask(holdouts[SOURCES], rows) & (rows["split"] != "test")
    if folds.has_enough_rows(rows["label"][is_gate_row]):
        return holdouts, SOURCES
    return holdouts | {CLUSTERS: folds.split_by_cluster(rows)}, CLUSTERS


def predict_holdouts(
    rows: pd.DataFrame, holdouts: dict[str, list[folds.Fold]], config: TrainingConfig, resources: ModelResources
) -> pd.DataFrame:
    """Returns the holdout predictions of `config` and of the surface-only baseline, in PREDICTION_COLUMNS."""
    frames = []
    is_test = rows["split"] == "test"
    sample = sample_groups(rows, [rows["source"], rows["label"], is_test], _MAX_ROWS_PER_GROUP)
    for holdout, holdout_folds in holdouts.items():
        # The date holdout is used only for reporting, and the cluster holdout only for promotion.
        is_selected = rows.index.isin(sample.index) & {SOURCES: True, DATES: is_test, CLUSTERS: ~is_test}[holdout]
        for fold_number, fold in enumerate(holdout_folds, 1):
            test_rows, train_rows = rows[fold.held_out & is_selected], rows[fold.train]
            if test_rows.empty:
                continue
            log.info("  %s: %d of %d", holdout.replace("_", " "), fold_number, len(holdout_folds))
            if config.is_expensive and len(train_rows) > MAX_REFIT_ROWS:
                train_rows = sample_groups(train_rows, [train_rows["label"]], MAX_REFIT_ROWS // 2)
            examples = Examples.from_rows(train_rows)
            detector = build_detector(config.model, config.settings, resources)
            detector.fit(examples)
            baseline = fit_surface_baseline(examples, resources)
            predictions = predict_columns(detector, test_rows) | predict_columns(baseline, test_rows, "surface_")
            frames.append(test_rows[["id"]].assign(trial=holdout, **predictions)[PREDICTION_COLUMNS])
    return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame(columns=PREDICTION_COLUMNS)


def predict_columns(detector: Detector, rows: pd.DataFrame, prefix: str = "") -> dict[str, np.ndarray]:
    risks = detector.predict_risks(rows["text"].tolist())
    return {f"{prefix}risk": risks, f"{prefix}flagged": risks >= detector.threshold}


def score_predictions(scored_rows: pd.DataFrame, metric_names: Sequence[str], prefix: str = "") -> dict[str, float]:
    """Returns the named metrics. Each fold has its own threshold, so flags and risks are scored separately."""
    risk_metrics = [name for name in metric_names if name in _RISK_METRICS]
    flag_metrics = [name for name in metric_names if name not in _RISK_METRICS]
    scores = compute_metrics(scored_rows["label"], scored_rows[f"{prefix}flagged"], flag_metrics)
    return scores | compute_metrics(scored_rows["label"], scored_rows[f"{prefix}risk"], risk_metrics)


def fit_surface_baseline(examples: Examples, resources: ModelResources) -> Detector:
    baseline = build_detector("surface-only", Settings(), resources)
    baseline.fit(examples)
    return baseline


def sample_groups(rows: pd.DataFrame, keys: list[pd.Series], max_rows: int) -> pd.DataFrame:
    """Returns at most `max_rows` rows per group, selected by id hash so that the sample is stable as the pool grows."""
    ranks = pd.Series(folds.hash_keys(rows["id"]), rows.index).groupby(keys).rank(method="first")
    return rows[ranks <= max_rows]
