"""The default detector: two small heads on the frozen sentence encoder. Inference needs only numpy.

Its calibration and threshold are fitted on the scores of held-out sources and outlets.
"""

import warnings
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from safetensors.numpy import load_file, save_file

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.parallel import map_parallel
from caribcheck.core.text.urls import get_host
from caribcheck.nlp.inference.vectors import dequantize_vectors
from caribcheck.training.detector import Detector
from caribcheck.training.evaluation import folds
from caribcheck.training.examples import Examples
from caribcheck.training.features.weighting import compute_sample_weights, is_checked_true
from caribcheck.training.mlp import compute_mlp_logits

_FILE = "heads.safetensors"
_COLUMNS = [
    "text",
    "text_en",
    "label",
    "label_basis",
    "rating",
    "source",
    "url",
    "territories",
    "cluster",
    "split_group",
]
# The target false-positive rate on unseen news is 5%, so this leaves a margin.
_MAX_FPR = 0.03
# If no source can be held out, no rate transfers to other sources, and a lower rate only reduces recall.
_MAX_IN_DOMAIN_FPR = 0.08
_HIDDEN_UNITS = 128
# The hidden layer converges fastest on unit vectors scaled by about this factor.
_INPUT_SCALE = 8
_SAMPLE_BUDGET, _MAX_EPOCHS = 100_000, 8
# The linear head is regularized as if it had this many rows, so that it does not underfit a small pool.
_PENALTY_ROWS = 30_000
_MIN_SLOPE = 0.1

Heads = dict[str, np.ndarray]


class DefaultDetector(Detector):
    def _fit(self, examples: Examples) -> list[float]:
        if len(self.classes) != 2:
            raise CaribcheckError(f"the default detector needs 2 classes, not {len(self.classes)}: use another model")
        rows = _add_translations(examples)
        vectors = self._embed_texts(rows["text"].tolist())
        self._heads, losses = _fit_heads(vectors, rows, self.settings.seed)
        source_folds = folds.split_by_group(rows, rows["source"])
        has_source_folds = folds.has_enough_rows(rows["label"][folds.get_held_out_mask(source_folds, rows)])
        holdout_folds = source_folds if has_source_folds else folds.split_by_cluster(rows)
        scored_rows = self._score_folds(vectors, rows, holdout_folds)
        self._heads["calibration"] = _fit_calibration(scored_rows)
        real_rows = _select_ordinary_real_rows(scored_rows)
        if has_source_folds:
            news_rows = self._score_folds(vectors, rows, folds.split_by_group(rows, _get_outlets(rows)))
            cutoff, rule = _find_transfer_cutoff(real_rows, news_rows)
        else:
            cutoff, rule = (
                _find_cutoff(real_rows, _MAX_IN_DOMAIN_FPR),
                f"{_MAX_IN_DOMAIN_FPR:.0%} of held-out real claims",
            )
        # A claim with a risk below 0.5 is never flagged.
        self.threshold = float(np.fmax(self._calibrate_scores(np.array(cutoff)), 0.5))
        self.metadata["threshold_rule"] = f"flag at most {rule}"
        return losses

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        risks = self._calibrate_scores(_compute_logits(self._heads, self._embed_texts(texts)))
        return np.column_stack([1 - risks, risks])

    def write(self, directory: Path) -> None:
        save_file({name: np.ascontiguousarray(values) for name, values in self._heads.items()}, directory / _FILE)

    def read(self, directory: Path) -> None:
        self._heads = load_file(directory / _FILE)

    @cached_property
    def _encoder(self) -> Callable[[Sequence[str]], np.ndarray]:
        """The claim encoder, cached because loading it takes much longer than encoding a claim."""
        return self.resources.get_claim_encoder(self.pin_encoder())

    def _embed_texts(self, texts: Sequence[str]) -> np.ndarray:
        return dequantize_vectors(self._encoder(texts))

    def _calibrate_scores(self, scores: np.ndarray) -> np.ndarray:
        slope, intercept = self._heads["calibration"]
        return (1 + np.tanh((slope * scores.astype(float) + intercept) / 2)) / 2

    def _score_folds(self, vectors: np.ndarray, rows: pd.DataFrame, holdout_folds: list[folds.Fold]) -> pd.DataFrame:
        """Returns the held-out rows with a `score` column of out-of-fold logits."""

        def fit_fold(fold: folds.Fold) -> Heads:
            return _fit_heads(vectors[fold.train], rows[fold.train], self.settings.seed)[0]

        scores = np.zeros(len(rows))
        for fold, heads in zip(holdout_folds, list(map_parallel(fit_fold, holdout_folds)), strict=True):
            scores[fold.held_out] = _compute_logits(heads, vectors[fold.held_out])
        return rows.assign(score=scores)[folds.get_held_out_mask(holdout_folds, rows)]


def _add_translations(examples: Examples) -> pd.DataFrame:
    """Returns the rows plus their English translations, so that a single-class language does not predict the label."""
    input_rows = pd.DataFrame(index=range(len(examples))) if examples.rows is None else examples.rows
    rows = input_rows.assign(text=examples.texts, label=examples.labels).reindex(columns=_COLUMNS)
    sources, clusters = rows["source"].astype(object), rows["cluster"].astype(object)
    rows = rows.assign(split="train", source=sources.fillna(""), cluster=clusters.fillna(rows["text"]))
    translated_rows = rows[rows["text_en"].notna() & (rows["text_en"] != rows["text"])]
    return pd.concat([rows, translated_rows.assign(text=translated_rows["text_en"].astype(str))], ignore_index=True)


def _get_outlets(rows: pd.DataFrame) -> pd.Series:
    """Returns the outlet of each ordinary news row, and null for other rows. A data set may span several outlets."""
    news_rows = rows[rows["label_basis"] == "outlet"]
    return news_rows["url"].map(get_host, na_action="ignore").fillna(news_rows["source"]).reindex(rows.index)


def _fit_heads(vectors: np.ndarray, rows: pd.DataFrame, seed: int) -> tuple[Heads, list[float]]:
    """Fits a logistic regression and a one-hidden-layer MLP. Returns their weights and the MLP's loss per epoch."""
    from sklearn.exceptions import ConvergenceWarning  # These imports take a second, and inference needs none.
    from sklearn.linear_model import LogisticRegression
    from sklearn.neural_network import MLPClassifier
    from threadpoolctl import threadpool_limits

    labels, weights = rows["label"].to_numpy(int), compute_sample_weights(rows).astype(np.float32)
    network = MLPClassifier((_HIDDEN_UNITS,), alpha=0.01, learning_rate_init=0.002, random_state=seed)
    epoch_count = int(np.clip(round(_SAMPLE_BUDGET / len(rows)), 1, _MAX_EPOCHS))
    network.set_params(batch_size=int(np.clip(len(rows) // 16, 1, 128)), max_iter=epoch_count)
    linear_head = LogisticRegression(C=np.clip(_PENALTY_ROWS / len(rows), 1, 10), max_iter=200)
    # BLAS threads busy-wait between these small products, which is many times slower under CPU contention.
    with threadpool_limits(1):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Early stopping is intended.
            network.fit(vectors * _INPUT_SCALE, labels, sample_weight=weights)
        linear_head.fit(vectors, labels, sample_weight=weights)
    heads = {
        "line": linear_head.coef_[0],
        "hidden": network.coefs_[0] * _INPUT_SCALE,
        "hidden_bias": network.intercepts_[0],
        "output": network.coefs_[1][:, 0],
        "bias": linear_head.intercept_ + network.intercepts_[1],
    }
    return heads, [float(loss) for loss in network.loss_curve_]


def _compute_logits(heads: Heads, vectors: np.ndarray) -> np.ndarray:
    """Returns the mean of the two heads' logits."""
    mlp_logits = compute_mlp_logits(vectors, heads["hidden"], heads["hidden_bias"], heads["output"])
    return (vectors @ heads["line"] + mlp_logits + heads["bias"]) / 2


def _fit_calibration(scored_rows: pd.DataFrame) -> np.ndarray:
    """Returns the Platt scaling slope and intercept, for balanced classes."""
    from sklearn.linear_model import LogisticRegression

    if scored_rows["label"].nunique() < 2:
        return np.array([1.0, 0.0])
    weights = compute_sample_weights(scored_rows)
    regression = LogisticRegression().fit(scored_rows[["score"]], scored_rows["label"], sample_weight=weights)
    # If scores do not predict the held-out labels, risks stay near 0.5 and keep their ranking.
    if regression.coef_[0, 0] < _MIN_SLOPE:
        return np.array([_MIN_SLOPE, 0.0])
    return np.array([regression.coef_[0, 0], regression.intercept_[0]])


def _select_ordinary_real_rows(scored_rows: pd.DataFrame) -> pd.DataFrame:
    """Returns the real rows that no fact-checker rated, or all real rows if there are too few of those."""
    is_real = scored_rows["label"] == 0
    is_ordinary = is_real & ~is_checked_true(scored_rows)
    return scored_rows[is_ordinary if is_ordinary.sum() >= folds.MIN_HELD_OUT_ROWS else is_real]


def _find_transfer_cutoff(real_rows: pd.DataFrame, news_rows: pd.DataFrame) -> tuple[float, str]:
    """Returns the cutoff and its description, from held-out sources (`real_rows`) and outlets (`news_rows`)."""
    if len(news_rows) < folds.MIN_HELD_OUT_ROWS:
        return _find_cutoff(real_rows, _MAX_FPR), f"{_MAX_FPR:.0%} of the real claims of held-out sources"
    # Outlets in one language may be easier than all other sources. But a source may be hard only because the
    # fold had no similar training data, so the hardest source moves the threshold only halfway.
    source_groups = [group for _, group in real_rows.groupby("source") if len(group) >= folds.MIN_HELD_OUT_ROWS]
    cutoff = _find_cutoff(news_rows, _MAX_FPR)
    source_cutoff = min((_find_cutoff(group, _MAX_FPR) for group in source_groups), default=cutoff)
    return cutoff + max(source_cutoff - cutoff, 0) / 2, f"{_MAX_FPR:.0%} of the news of held-out outlets"


def _find_cutoff(scored_rows: pd.DataFrame, fraction: float) -> float:
    """Returns the score that `fraction` of the rows exceed."""
    return scored_rows["score"].quantile(1 - fraction)
