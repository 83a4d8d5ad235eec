"""Detects debunks by their meaning: logistic regression on a sentence vector, lexical features and negation.

`python -m scripts.fit.debunks` fits the weights, and docs/reference/labelling.md credits the training data.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from caribcheck.cache.code_hash import hash_module_code
from caribcheck.cache.row_cache import NO_ROW_CACHE, Row, RowCache, hash_rows
from caribcheck.core.parallel import split_into_batches
from caribcheck.nlp.claims.preprocessing import normalize_for_encoder
from caribcheck.nlp.inference.model_ids import ENCODER
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.nlp.inference.shipped_weights import load_weights
from caribcheck.nlp.lexical_features import build_lexical_matrix
from caribcheck.nlp.lexicon.headline_cues import has_negation

WEIGHTS_PATH = Path(__file__).with_name("debunks.safetensors")

# The lengths of these feature groups. The lexical features have length 1.
_VECTOR_NORM, _NEGATION_NORM = 1.5, 0.5
_TEXTS_PER_BATCH = 16_384


class DebunkPrediction(NamedTuple):
    # A debunk, or a story about a hoax, rather than ordinary news.
    is_debunk: bool
    # A fact-checker's finding rather than the claim that was checked.
    is_correction: bool


def predict_debunks(
    texts: Sequence[str], encoder: SentenceEncoder, row_cache: RowCache = NO_ROW_CACHE
) -> list[DebunkPrediction]:
    """`encoder` must be the model `ENCODER`, on which the weights were fitted."""

    def predict_missing_rows(indices: list[int]) -> Iterator[list[Row]]:
        weights = _load_weights()
        for batch in split_into_batches(indices, _TEXTS_PER_BATCH):
            features = compute_features([texts[index] for index in batch], encoder)
            # The bias includes the decision threshold.
            yield list(map(tuple, (features @ weights["coefficients"] + weights["bias"] > 0).tolist()))

    cache_version = f"{hash_module_code(__name__)} {encoder.get_cache_version()}"
    rows = row_cache.get_or_compute_rows("detecting-debunks", hash_rows(texts), predict_missing_rows, cache_version)
    return [DebunkPrediction(*row) for row in rows]


def compute_features(texts: Sequence[str], encoder: SentenceEncoder) -> sparse.csr_array:
    # `dedupe` normalizes texts in the same way, so the two stages share most cached vectors.
    vectors = encoder.encode(list(map(normalize_for_encoder, texts))).astype(np.float32)
    vectors *= _VECTOR_NORM / np.linalg.norm(vectors, axis=1, keepdims=True)
    negations = np.array(list(map(has_negation, texts)))[:, None] * _NEGATION_NORM
    blocks = [build_lexical_matrix(texts), sparse.csr_array(np.hstack([vectors, negations]))]
    return sparse.hstack(blocks, "csr", np.float32)


@cache
def _load_weights() -> dict[str, np.ndarray]:
    return {name: array.astype(np.float32) for name, array in load_weights(WEIGHTS_PATH, ENCODER).items()}
