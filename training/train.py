"""Trains a detector on the pool's training split, using the claims as published."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.stage_stats import StageStats
from caribcheck.training.detector import ModelResources, Settings
from caribcheck.training.examples import get_split_examples
from caribcheck.training.registry import build_detector, save_detector

_LOSS_POINTS = 100


def train_model(
    pool: pd.DataFrame,
    model_dir: Path,
    model_name: str,
    settings: Settings,
    resources: ModelResources,
    checkpoint_path: Path | None = None,
) -> tuple[dict[str, Any], pd.DataFrame, StageStats]:
    """Trains and saves a detector. Returns its metadata (or the `skipped` reason), the loss curve and the stats."""
    train_examples = get_split_examples(pool, "train")
    stats = StageStats(kept=len(train_examples.texts))
    stats.reject_items("no label", *pool.loc[pool["label"].isna(), "id"])
    stats.reject_items("held out", *pool.loc[pool["label"].notna() & (pool["split"] != "train"), "id"])
    if reason := train_examples.get_skip_reason():
        return {"skipped": f"the train split {reason}"}, pd.DataFrame(columns=["step", "loss"]), stats
    detector = build_detector(model_name, settings, resources)
    detector.checkpoint_path = checkpoint_path
    losses = pd.DataFrame({"loss": detector.fit(train_examples)}, dtype=float).rename_axis("step").reset_index()
    if not np.isfinite(losses["loss"]).all():
        raise CaribcheckError(f"the training of {model_name} diverged: lower train.learning_rate in params.yaml")
    save_detector(detector, model_dir)
    metadata = {"model": model_name, **vars(detector.settings), **detector.metadata}
    bin_indices = np.arange(len(losses)) * _LOSS_POINTS // max(len(losses), 1)
    return metadata, losses.groupby(bin_indices).agg({"step": "max", "loss": "mean"}).round(4), stats
