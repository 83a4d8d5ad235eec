"""Fits the claim classifier: `python -m scripts.fit.claim_kinds`. `benchmarks.quality.claim_kinds` scores it."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold
from sklearn.svm import SVC

from caribcheck.checking.claim_kinds import HEADS, WEIGHTS_PATH, compute_lexical_features, compute_rbf_kernel
from caribcheck.nlp.inference.model_ids import ENCODER
from caribcheck.nlp.inference.shipped_weights import save_weights
from scripts.fit.datasets.claim_kinds import (
    encode_table,
    generate_template_claims,
    load_labelled_claims,
    load_model_written_claims,
)
from scripts.fit.datasets.headlines import MODEL_WRITTEN

# Cross-validation selects the thresholds that give these error rates. A changeable claim that either head calls
# timeless counts towards the first rate.
CHANGEABLE_MISS_RATE, GENERAL_FACT_MISS_RATE = 0.05, 0.015
MEDIA_FALSE_POSITIVE_RATE, IMMINENT_MISS_RATE = 0.015, 0.1
# Statistics resemble timeless facts, and an old verdict on one does less harm than on an event.
STATISTIC_WEIGHT = 0.2
LEXICAL_KERNEL_WEIGHT, INVERSE_REGULARIZATION, FOLD_COUNT = 0.6, 1, 5


class FittedHead(NamedTuple):
    dual_coefficients: np.ndarray
    intercept: float
    validation_scores: np.ndarray


def fit_weights(table: pd.DataFrame) -> dict[str, np.ndarray]:
    claims, vectors = encode_table(table)
    lexical_features = compute_lexical_features(table["text"].tolist(), claims)
    lexical_kernel = (lexical_features @ lexical_features.T).toarray()
    kernel = compute_rbf_kernel(vectors, vectors) + LEXICAL_KERNEL_WEIGHT * lexical_kernel
    is_media, is_timeless, is_imminent, is_statistic = (
        table["kind"].eq(kind).to_numpy() for kind in ("media", "timeless", "imminent", "statistic")
    )
    is_changeable = ~(is_media | is_timeless | is_statistic)
    is_real, is_written = table["is_real"].to_numpy(), table["source"].eq(MODEL_WRITTEN).to_numpy()
    text_weights = ~is_media * np.where(is_statistic, STATISTIC_WEIGHT, 1)
    heads = {
        "media": _fit_head(kernel, is_media, np.ones(len(table))),
        "timeless": _fit_head(kernel, is_timeless, text_weights),
        # Most real timeless claims are stories and quotes.
        "general_fact": _fit_head(kernel, is_timeless, text_weights * ~(is_timeless & is_real)),
        "imminent": _fit_head(kernel, is_imminent, is_changeable.astype(float)),
    }

    scores = {name: head.validation_scores for name, head in heads.items()}
    is_supported = np.array([claim.is_supported for claim in claims])
    fact_threshold = max(
        np.quantile(scores["general_fact"][is_changeable & mask], 1 - GENERAL_FACT_MISS_RATE)
        for mask in (is_real, is_written & is_supported)
    )
    # The largest score stands for the claims that the other head already calls timeless.
    timeless_scores = np.where(scores["general_fact"] > fact_threshold, scores["timeless"].max(), scores["timeless"])
    thresholds = {
        "media": np.quantile(scores["media"][is_real & ~is_media], 1 - MEDIA_FALSE_POSITIVE_RATE),
        "timeless": np.quantile(timeless_scores[is_real & is_changeable], 1 - CHANGEABLE_MISS_RATE),
        "general_fact": fact_threshold,
        "imminent": np.quantile(scores["imminent"][is_written & is_supported & is_imminent], IMMINENT_MISS_RATE),
    }

    dual_coefficients = np.stack([heads[name].dual_coefficients for name in HEADS], axis=1)
    is_support_vector = dual_coefficients.any(axis=1)
    return {
        "support_vectors": vectors[is_support_vector],
        "dual_coefficients": dual_coefficients[is_support_vector].astype(np.float32),
        "lexical_coefficients": (LEXICAL_KERNEL_WEIGHT * lexical_features.T @ dual_coefficients).astype(np.float16),
        "bias": np.array([heads[name].intercept - thresholds[name] for name in HEADS], np.float32),
    }


def _fit_head(kernel: np.ndarray, labels: np.ndarray, sample_weights: np.ndarray) -> FittedHead:
    def fit_model(rows: np.ndarray) -> tuple[np.ndarray, float]:
        rows = rows[sample_weights[rows] > 0]
        model = SVC(C=INVERSE_REGULARIZATION, kernel="precomputed")
        model.fit(kernel[np.ix_(rows, rows)], labels[rows], sample_weights[rows])
        coefficients = np.zeros(len(labels))
        coefficients[rows[model.support_]] = model.dual_coef_[0]
        return coefficients, model.intercept_[0]

    scores = np.zeros(len(labels))
    for training_rows, validation_rows in KFold(FOLD_COUNT, shuffle=True, random_state=0).split(scores):
        coefficients, intercept = fit_model(training_rows)
        scores[validation_rows] = kernel[validation_rows] @ coefficients + intercept
    return FittedHead(*fit_model(np.arange(len(labels))), scores)


def main() -> None:
    real_claims = load_labelled_claims().query("not is_held_out").assign(is_real=True)
    invented_claims = pd.concat([load_model_written_claims(), generate_template_claims()]).assign(is_real=False)
    save_weights(fit_weights(pd.concat([real_claims, invented_claims])), WEIGHTS_PATH, ENCODER)
    WEIGHTS_PATH.chmod(0o644)


if __name__ == "__main__":
    main()
