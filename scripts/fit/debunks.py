"""Fits the debunk classifier: `python -m scripts.fit.debunks`. `benchmarks.quality.labels` scores it."""

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from caribcheck.nlp.inference.model_ids import ENCODER
from caribcheck.nlp.inference.shipped_weights import save_weights
from caribcheck.transforms.label.debunk_classifier import WEIGHTS_PATH, compute_features
from caribcheck.transforms.label.headlines import parse_headline
from caribcheck.transforms.label.rated_claims import strip_verdict
from scripts.fit.datasets.common import create_cached_encoder
from scripts.fit.datasets.headlines import MODEL_WRITTEN, load_model_written_texts, load_training_texts

# For each field of DebunkPrediction: the negative kind, and the share of its real texts that may exceed the threshold.
FALSE_POSITIVE_RATES = {"news": 0.03, "claim": 0.08}
# Sample weights by kind. Claims share the debunks' language and topics, so neither can stand in for the label.
KIND_WEIGHTS = {
    "news": {"debunk": 1, "correction": 0, "news": 1, "claim": 0.1},
    "claim": {"debunk": 1, "correction": 2, "news": 0, "claim": 2},
}
MODEL_WRITTEN_WEIGHTS = {"news": 12, "claim": 8}
# The rules find these debunks without the classifier.
RULE_MATCH_WEIGHT = 0.3
INVERSE_REGULARIZATION, FOLD_COUNT = 3, 3


def load_texts() -> pd.DataFrame:
    """Returns all training texts, without the verdict tags that would give away a debunk."""
    table = pd.concat([load_training_texts(), load_model_written_texts()], ignore_index=True)
    table["text"] = table["text"].map(strip_verdict)
    table["is_rule_match"] = [parse_headline(text).kind != "news" for text in table["text"]]
    return table


def fit_weights(table: pd.DataFrame, features: sparse.csr_array) -> dict[str, np.ndarray]:
    heads = [_fit_head(table, features, negative_kind) for negative_kind in FALSE_POSITIVE_RATES]
    coefficients, biases = zip(*heads, strict=True)
    return {"coefficients": np.stack(coefficients, axis=1).astype(np.float16), "bias": np.array(biases, np.float16)}


def _fit_head(table: pd.DataFrame, features: sparse.csr_array, negative_kind: str) -> tuple[np.ndarray, float]:
    """Returns the coefficients, and the bias less a threshold that cross-validation selects."""
    labels = table["kind"].isin(("debunk", "correction")).to_numpy()
    is_model_written = table["source"].eq(MODEL_WRITTEN).to_numpy()
    sample_weights = (
        table["kind"].map(KIND_WEIGHTS[negative_kind]).to_numpy(float)
        * np.where(is_model_written, MODEL_WRITTEN_WEIGHTS[negative_kind], 1)
        * np.where(labels & table["is_rule_match"], RULE_MATCH_WEIGHT, 1)
    )
    used_columns = np.unique(features.indices)
    matrix = sparse.csr_matrix(features[:, used_columns].astype(np.float64))

    def fit_model(rows: np.ndarray) -> LogisticRegression:
        model = LogisticRegression(C=INVERSE_REGULARIZATION, solver="liblinear", tol=0.01, random_state=0)
        return model.fit(matrix[rows], labels[rows], sample_weights[rows])

    logits = np.zeros(len(table))
    for training_rows, validation_rows in KFold(FOLD_COUNT, shuffle=True, random_state=0).split(logits):
        logits[validation_rows] = fit_model(training_rows).decision_function(matrix[validation_rows])
    # FLORES's sentences are not headlines.
    is_real_negative = table["kind"].eq(negative_kind) & ~is_model_written & ~table["source"].str.startswith("flores")
    threshold = np.quantile(logits[is_real_negative], 1 - FALSE_POSITIVE_RATES[negative_kind])
    model, coefficients = fit_model(np.arange(len(table))), np.zeros(features.shape[1])
    coefficients[used_columns] = model.coef_[0]
    return coefficients, model.intercept_[0] - threshold


def main() -> None:
    table = load_texts()
    save_weights(
        fit_weights(table, compute_features(table["text"].tolist(), create_cached_encoder())), WEIGHTS_PATH, ENCODER
    )
    WEIGHTS_PATH.chmod(0o644)


if __name__ == "__main__":
    main()
