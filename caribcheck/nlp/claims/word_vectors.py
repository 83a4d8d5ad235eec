"""Removes the common component that the vectors of stop words and of rare words share."""

from collections.abc import Callable

import numpy as np

from caribcheck.nlp.lexicon.entities import get_stop_words


def compute_stop_word_direction(encode: Callable[[list[str]], np.ndarray], dtype: type = np.float64) -> np.ndarray:
    """Returns the mean of the stop words' vectors, normalized to unit length."""
    mean = encode(sorted(get_stop_words("en", "es", "fr"))).mean(axis=0, dtype=dtype)
    return mean / np.linalg.norm(mean)


def remove_direction(vectors: np.ndarray, direction: np.ndarray) -> np.ndarray:
    """Subtracts each vector's projection on the unit vector `direction`."""
    # Avoids a matrix product, whose rounding would depend on the other rows.
    return vectors - (vectors * direction).sum(axis=-1, keepdims=True) * direction
