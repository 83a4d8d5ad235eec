"""Unit vectors quantized to int8.

Their dot products are integers that float32 represents exactly, so summation order cannot change a result.
"""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.int8]

_NORM = 127


def quantize_vectors(rows: NDArray[np.float32]) -> Vectors:
    norms = np.linalg.norm(rows, axis=1, keepdims=True)
    return np.rint(rows * (_NORM / np.maximum(norms, 1e-9))).astype(np.int8)


def dequantize_vectors(vectors: Vectors, dtype: type[np.floating] = np.float32) -> np.ndarray:
    """Returns the unit vectors that `vectors` approximates."""
    return vectors / dtype(_NORM)


def compute_cosine_similarities(left: Vectors, right: Vectors) -> NDArray[np.float32]:
    """Returns the cosine of each row of `left` with each row of `right`, accurate to about 0.01."""
    return left.astype(np.float32) @ right.astype(np.float32).T / np.float32(_NORM**2)
