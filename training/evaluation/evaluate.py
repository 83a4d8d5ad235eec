"""Scores a detector and the surface-only baseline in domain, on held-out sources and on later dates."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from caribcheck.core.records.schema import is_caribbean
from caribcheck.core.records.split_groups import shares_split_group
from caribcheck.core.records.visibility import is_private_import
from caribcheck.core.stage_stats import StageStats
from caribcheck.training.detector import Detector, ModelResources
from caribcheck.training.evaluation import protocol
from caribcheck.training.evaluation.metrics import DETECTION_METRICS, assign_bins, bootstrap_intervals, compute_pr_curve
from caribcheck.training.evaluation.promote import compute_gate_metrics
from caribcheck.training.evaluation.protocol import DATES, SOURCES, TRAINED, TrainingConfig, predict_columns
from caribcheck.training.examples import Examples, get_split_examples
from caribcheck.training.registry import load_detector

# Maps each detector's key in the metrics to the prefix of its prediction columns.
DETECTOR_PREFIXES = {"model": "", "surface_only": "surface_"}
_HOLDOUT_METRICS = (*DETECTION_METRICS, "calibration_error", "recall", "false_alarms")
_RISK_BIN_COUNT = 5
_SCORED_SPLITS = ("test", "validation")
_SKIP_REASONS = {
    SOURCES: "no source with test claims can be held out, because too little of a class would be left to train on",
    DATES: "too few claims are dated, or too little of a class comes before the newest",
}


class Evaluation(NamedTuple):
    metrics: dict[str, Any]
    # Per-group breakdowns, which are too large for `dvc metrics show`.
    details: dict[str, Any]
    predictions: pd.DataFrame
    # Each detector's precision-recall curve on the test split.
    curves: dict[str, pd.DataFrame]
    stats: StageStats


def evaluate_model(pool: pd.DataFrame, model_dir: Path | None, resources: ModelResources) -> Evaluation:
    """Evaluates the model in `model_dir` on `pool`. Returns empty results if `model_dir` is None (no model)."""
    curves = dict.fromkeys(DETECTOR_PREFIXES, pd.DataFrame(columns=["recall", "precision"]))
    if model_dir is None:
        return Evaluation({}, {}, pd.DataFrame(columns=protocol.PREDICTION_COLUMNS), curves, StageStats())
    rows, model = protocol.select_labelled_rows(pool), load_detector(model_dir, resources)
    baseline = protocol.fit_surface_baseline(get_split_examples(rows, "train"), resources)
    config, train_rows = TrainingConfig.from_detector(model), rows[rows["split"] == "train"]
    rows_by_split = {split: _add_predictions(rows[rows["split"] == split], model, baseline) for split in _SCORED_SPLITS}
    metrics = {split: _score_split(subset, split) for split, subset in rows_by_split.items()}
    if "skipped" not in metrics["test"]:
        for name, prefix in DETECTOR_PREFIXES.items():
            curves[name] = compute_pr_curve(rows_by_split["test"]["label"], rows_by_split["test"][f"{prefix}risk"])

    holdouts, gate_holdout = protocol.plan_holdouts(rows)
    predictions = protocol.predict_holdouts(rows, holdouts, config, resources)
    scored_rows = predictions.merge(rows, on="id")
    scored_test_rows = scored_rows[scored_rows["split"] == "test"]
    test_rows = {holdout: scored_test_rows[scored_test_rows["trial"] == holdout] for holdout in _SKIP_REASONS}
    for holdout, subset in test_rows.items():
        metrics[holdout] = _score_detectors(subset) if len(subset) else {"n": 0, "skipped": _SKIP_REASONS[holdout]}
    news_rows = {"unseen_outlets": test_rows[SOURCES], "seen_outlets": rows_by_split["test"]}
    news_rows = {
        name: subset[(subset["label_basis"] == "outlet") & is_caribbean(subset)] for name, subset in news_rows.items()
    }
    metrics["caribbean_news"] = {name: _compute_false_positive_rates(subset) for name, subset in news_rows.items()}
    metrics["gate"] = compute_gate_metrics(scored_rows, gate_holdout)

    unrated_rows = _add_predictions(_select_unrated_rows(pool, train_rows), model, baseline).assign(label=0)
    source_groups = train_rows.groupby(_mask_private_sources(train_rows))
    test_rows["test"], news_rows["unrated"] = rows_by_split["test"], unrated_rows
    details: dict[str, Any] = {
        "threshold": round(model.threshold, 4),
        "refitted_on_at_most": protocol.MAX_REFIT_ROWS if config.is_expensive else None,
        "training": {source: Examples.from_rows(subset).count_by_class().tolist() for source, subset in source_groups},
        **{holdout: _compute_breakdown(subset) for holdout, subset in test_rows.items() if len(subset)},
        "caribbean_news": {
            name: _score_groups(subset, _compute_false_positive_rates)
            for name, subset in news_rows.items()
            if len(subset)
        },
    }
    if DATES in details:
        details[DATES]["from"] = rows["published"][holdouts[DATES][0].held_out].min().date().isoformat()
    predictions = pd.concat([predictions, train_rows[["id"]].assign(trial=TRAINED)], ignore_index=True)
    return Evaluation(metrics, details, predictions, curves, StageStats(kept=sum(map(len, rows_by_split.values()))))


def _add_predictions(rows: pd.DataFrame, model: Detector, baseline: Detector) -> pd.DataFrame:
    return rows.assign(**predict_columns(model, rows), **predict_columns(baseline, rows, "surface_"))


def _score_split(rows: pd.DataFrame, split: str) -> dict[str, Any]:
    if reason := Examples.from_rows(rows).get_skip_reason():
        return {"n": len(rows), "skipped": f"the {split} split {reason}"}
    scores = _score_detectors(rows)
    scores = {name: {metric: scores[name][metric] for metric in DETECTION_METRICS} for name in DETECTOR_PREFIXES}
    return {"n": len(rows), **scores}


def _score_detectors(rows: pd.DataFrame) -> dict[str, Any]:
    """Returns each detector's metrics on `rows`. A metric is None if a class that it needs has too few rows."""
    examples = Examples.from_rows(rows)
    real_count, false_count = examples.count_by_class().tolist()
    rate_names = ["recall"] * bool(false_count) + ["false_alarms"] * bool(real_count)
    metric_names = rate_names if examples.get_skip_reason() else _HOLDOUT_METRICS
    scores = {
        name: dict.fromkeys(_HOLDOUT_METRICS) | protocol.score_predictions(rows, metric_names, prefix)
        for name, prefix in DETECTOR_PREFIXES.items()
    }
    return {"n": len(rows), "false": false_count, **scores}


def _compute_false_positive_rates(rows: pd.DataFrame) -> dict[str, Any]:
    rates: dict[str, Any] = {"n": len(rows)}
    for name, prefix in DETECTOR_PREFIXES.items():
        rates[name] = round(float(rows[f"{prefix}flagged"].mean()), 4) if len(rows) else None
    return rates


def _compute_breakdown(rows: pd.DataFrame) -> dict[str, Any]:
    breakdown = _score_groups(rows, _score_detectors)
    if breakdown["all"]["model"]["kappa"] is not None:
        breakdown["kappa_interval"] = {
            name: bootstrap_intervals(rows["label"].tolist(), [(rows[f"{prefix}flagged"], 0.5)], ["kappa"])["kappa"]
            for name, prefix in DETECTOR_PREFIXES.items()
        }
        breakdown["reliability"] = list(_iter_reliability_bins(rows))
    return breakdown


def _score_groups(rows: pd.DataFrame, score_rows: Callable[[pd.DataFrame], dict[str, Any]]) -> dict[str, Any]:
    """Applies `score_rows` to all rows, and to the rows of each language, territory and source."""
    scores = {"all": score_rows(rows)}
    territory_rows, masked_rows = rows.explode("territories"), rows.assign(source=_mask_private_sources(rows))
    for column, frame in (("language", rows), ("territories", territory_rows), ("source", masked_rows)):
        scores[column] = {key: score_rows(group) for key, group in frame.groupby(column)}
    return scores


def _iter_reliability_bins(rows: pd.DataFrame) -> Iterator[dict[str, float]]:
    """Yields the mean risk and the fraction of false claims in each risk bin, with balanced class weights."""
    weighted_rows = rows.assign(weight=Examples.from_rows(rows).compute_weights(is_balanced=True))
    for _, bin_rows in weighted_rows.groupby(assign_bins(rows["risk"], _RISK_BIN_COUNT)):
        means = np.average(bin_rows[["risk", "label"]].to_numpy(float), axis=0, weights=bin_rows["weight"]).round(4)
        yield {"n": len(bin_rows), "risk": float(means[0]), "false": float(means[1])}


def _mask_private_sources(rows: pd.DataFrame) -> pd.Series:
    """Returns the source names with private imports masked: results go to Git, and a source may name a person."""
    return rows["source"].mask(is_private_import(rows), "private imports")


def _select_unrated_rows(pool: pd.DataFrame, train_rows: pd.DataFrame) -> pd.DataFrame:
    """Returns the Caribbean rows of sources that provide no labels, such as governments."""
    is_unrated = pool["label"].isna() & pool["rating"].isna() & is_caribbean(pool)
    is_seen = pool["source"].isin(train_rows["source"]) | shares_split_group(pool, train_rows)
    return pool[is_unrated & ~is_seen]
