"""Decides whether a candidate replaces the current model, without using the test split."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from caribcheck.core.records.split_groups import get_split_groups, shares_split_group
from caribcheck.training.detector import ModelResources
from caribcheck.training.evaluation import protocol
from caribcheck.training.evaluation.files import PREDICTIONS_FILE
from caribcheck.training.evaluation.metrics import assign_bins, bootstrap_difference, bootstrap_intervals
from caribcheck.training.evaluation.protocol import SOURCES, TRAINED, TrainingConfig, predict_columns
from caribcheck.training.examples import Examples
from caribcheck.training.migrations import read_format_1_config
from caribcheck.training.registry import build_detector, load_detector

_PROPENSITY_BIN_COUNT = 10


def compute_gate_metrics(scored_rows: pd.DataFrame, holdout: str) -> dict[str, Any]:
    """Returns the metrics that decide promotion. `scored_rows` holds the predictions joined to their rows."""
    rows = _select_gate_rows(scored_rows, holdout)
    metrics: dict[str, Any] = {"trial": holdout, "n": len(rows)}
    if reason := Examples.from_rows(rows).get_skip_reason():
        return metrics | {"skipped": f"the set of {_describe_rows(holdout)} {reason}"}
    labels = rows["label"].tolist()
    kappa_interval = bootstrap_intervals(labels, [(rows["flagged"], 0.5)], ["kappa"])["kappa"]
    lead_interval = bootstrap_difference(labels, [(rows["risk"], 0.5)], [(rows["surface_risk"], 0.5)], "pr_auc")
    scores, baseline_scores = _score_gate_rows(rows), _score_gate_rows(rows, "surface_")
    metrics |= {
        "pr_auc": scores["pr_auc"],
        "surface_only_pr_auc": baseline_scores["pr_auc"],
        "lead_at_least": lead_interval[0],
    }
    return metrics | {"kappa": scores["kappa"], "kappa_at_least": kappa_interval[0]}


def get_rejection_reason(
    metrics: dict[str, Any],
    pool: pd.DataFrame,
    predictions: pd.DataFrame,
    model_dirs: tuple[Path, Path],
    resources: ModelResources,
) -> str | None:
    """Returns why the candidate is rejected, or None. `model_dirs` holds its directory and the current model's."""
    gate_metrics, validation_metrics = metrics["gate"], metrics["validation"]
    if "skipped" in gate_metrics:
        return f"nothing shows that it beats the surface-only baseline: {gate_metrics['skipped']}"
    scope = f"on {gate_metrics['n']:,} {_describe_rows(gate_metrics['trial'])}"
    # Compare PR-AUC, because kappa would penalize a threshold that keeps the false-positive rate low.
    if (pr_auc := gate_metrics["pr_auc"]) <= (baseline_auc := gate_metrics["surface_only_pr_auc"]):
        return f"its PR-AUC {scope}, {pr_auc:.3f}, is no better than the surface-only baseline's {baseline_auc:.3f}"
    if gate_metrics["lead_at_least"] <= 0:
        margin = gate_metrics["pr_auc"] - baseline_auc
        return f"its lead over the surface-only baseline {scope}, {margin:.3f} of PR-AUC, may be chance"
    if gate_metrics["kappa_at_least"] <= 0:
        return f"its kappa {scope}, {gate_metrics['kappa']:.3f}, may be chance"
    # The holdouts score the training configuration. This check scores the saved model itself.
    rows = protocol.select_labelled_rows(pool)
    chance_level = round(rows["label"][rows["split"] == "validation"].mean(), 4)
    if "skipped" not in validation_metrics and validation_metrics["model"]["pr_auc"] <= chance_level:
        return f"its validation PR-AUC, {validation_metrics['model']['pr_auc']:.3f}, is no better than chance"
    if not model_dirs[1].exists():
        return None
    paired_rows, description = _join_current_predictions(
        rows, predictions, gate_metrics["trial"], model_dirs, resources
    )
    return _find_regression(paired_rows, f"on {len(paired_rows):,} {description}") if len(paired_rows) else None


def _find_regression(paired_rows: pd.DataFrame, scope: str) -> str | None:
    """Returns a reason if the candidate has lower PR-AUC, or both lower kappa and a higher false-positive rate."""
    new_scores, old_scores = _score_gate_rows(paired_rows), _score_gate_rows(paired_rows, "current_")
    if new_scores["pr_auc"] < old_scores["pr_auc"]:
        return (
            f"its PR-AUC {scope}, {new_scores['pr_auc']:.4f}, is below the current model's {old_scores['pr_auc']:.4f}"
        )
    if new_scores["kappa"] < old_scores["kappa"] and new_scores["false_alarms"] > old_scores["false_alarms"]:
        kappas = f"{new_scores['kappa']:.3f} to the current {old_scores['kappa']:.3f}"
        return f"it has more false positives {scope}, and a kappa of {kappas}"
    return None


def _describe_rows(holdout: str) -> str:
    return "claims of unseen sources" if holdout == SOURCES else "propensity-matched held-out claims"


def _select_gate_rows(scored_rows: pd.DataFrame, holdout: str) -> pd.DataFrame:
    rows = scored_rows[(scored_rows["trial"] == holdout) & (scored_rows["split"] != "test")]
    return rows if holdout == SOURCES or rows.empty else _match_by_propensity(rows)


def _match_by_propensity(rows: pd.DataFrame) -> pd.DataFrame:
    """Returns equally many false and real claims from each bin of the surface-only baseline's risk.

    In domain, style predicts the label well but does not generalize. In this sample it has no predictive value.
    """
    samples = [rows[:0]]
    for _, bin_rows in rows.groupby(assign_bins(rows["surface_risk"], _PROPENSITY_BIN_COUNT)):
        minority_count = Examples.from_rows(bin_rows).count_by_class().min()
        samples.append(protocol.sample_groups(bin_rows, [bin_rows["label"]], minority_count))
    return pd.concat(samples)


def _join_current_predictions(
    rows: pd.DataFrame, predictions: pd.DataFrame, holdout: str, model_dirs: Sequence[Path], resources: ModelResources
) -> tuple[pd.DataFrame, str]:
    """Returns rows that are held out for both models, with the current one's `current_*` columns, and a description."""
    new_model, current_model = (load_detector(model_dir, resources) for model_dir in model_dirs)
    gate_rows = _select_gate_rows(predictions.merge(rows, on="id"), holdout)
    current_predictions, train_rows = predictions[:0], rows[:0]
    if (model_dirs[1] / PREDICTIONS_FILE).exists():
        stored_rows = pd.read_parquet(model_dirs[1] / PREDICTIONS_FILE)
        train_rows = rows[rows["id"].isin(stored_rows["id"][stored_rows["trial"] == TRAINED])]
        # Its folds may have trained on a near-duplicate in another cluster, which would favour it.
        spans_clusters = rows["cluster"].groupby(get_split_groups(rows)).transform("nunique") > 1
        leaked_ids = rows["id"][spans_clusters & shares_split_group(rows, train_rows)]
        stored_rows = stored_rows[~stored_rows["id"].isin(leaked_ids)]
        # The current model predicts the rows that it never trained on. The others use its stored holdout predictions.
        unseen_rows = gate_rows[~shares_split_group(gate_rows, train_rows)]
        unseen_rows = (
            unseen_rows[~unseen_rows["source"].isin(train_rows["source"])] if holdout == SOURCES else unseen_rows
        )
        unseen_predictions = unseen_rows[["id"]].assign(**predict_columns(current_model, unseen_rows))
        current_predictions = pd.concat([stored_rows[stored_rows["trial"] == holdout], unseen_predictions])
    else:
        # A format 1 model has no holdout predictions or training row ids, so its configuration is retrained instead.
        config = TrainingConfig.from_detector(build_detector(*read_format_1_config(model_dirs[1]), resources))
        if config != TrainingConfig.from_detector(new_model):
            holdouts = {holdout: protocol.plan_holdouts(rows)[0][holdout]}
            current_predictions = protocol.predict_holdouts(rows, holdouts, config, resources)
    current_columns = current_predictions.drop_duplicates("id").set_index("id").add_prefix("current_")
    paired_rows = gate_rows.join(current_columns, on="id", how="inner")
    if not Examples.from_rows(paired_rows).get_skip_reason():
        return paired_rows, _describe_rows(holdout)
    paired_rows = rows[(rows["split"] == "validation") & ~shares_split_group(rows, train_rows)]
    columns = predict_columns(new_model, paired_rows) | predict_columns(current_model, paired_rows, "current_")
    return paired_rows.assign(**columns), "validation claims"


def _score_gate_rows(rows: pd.DataFrame, prefix: str = "") -> dict[str, float]:
    return protocol.score_predictions(rows, ["pr_auc", "kappa", "false_alarms"], prefix)
