"""Selects the check-worthy sentences of a message, from embeddings and lexical features.

`python -m scripts.fit.check_worthiness` fits the weights, and docs/reference/models.md credits the training data.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from caribcheck.nlp.inference.model_ids import ENCODER
from caribcheck.nlp.inference.shipped_weights import load_weights
from caribcheck.nlp.inference.vectors import Vectors
from caribcheck.nlp.lexical_features import hash_features
from caribcheck.training.mlp import compute_mlp_logits

THRESHOLD = 0.5
WEIGHTS_PATH = Path(__file__).with_name("worthiness.safetensors")

Weights = Mapping[str, NDArray[np.float32]]


def select_check_worthy_indices(sentences: Sequence[str], vectors: Vectors | None) -> list[int]:
    """Returns the indices of the sentences to check: always at least one, unless `sentences` is empty."""
    if len(sentences) < 2:
        return list(range(len(sentences)))
    scores = score_check_worthiness(sentences, vectors)
    return np.flatnonzero(scores >= min(THRESHOLD, scores.max())).tolist()


def score_check_worthiness(
    sentences: Sequence[str], vectors: Vectors | None, weights: Weights | None = None
) -> NDArray[np.float64]:
    """Returns scores in [0, 1]. `vectors` must come from the default encoder; if None, only lexical features count."""
    weights = weights or _load_weights()
    prefix = "alone." if vectors is None else ""
    bucket_weights, logits = weights[f"{prefix}slots"], np.zeros(len(sentences)) + weights[f"{prefix}bias"]
    for row, buckets in enumerate(map(hash_features, sentences)):
        logits[row] += bucket_weights[buckets].sum() / np.sqrt(len(buckets))
    if vectors is not None and len(sentences):
        logits += compute_mlp_logits(vectors, weights["hidden"], weights["hidden_bias"], weights["output"])
    return 1 / (1 + np.exp(-logits))


@cache
def _load_weights() -> Weights:
    return {name: array.astype(np.float32) for name, array in load_weights(WEIGHTS_PATH, ENCODER).items()}
