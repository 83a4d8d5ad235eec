"""Weighted textual matrix factorisation (Guo and Diab 2012), which gives the Tweet Latent Vector.

With X the TF-IDF of texts by words, it finds the text vectors Q and word vectors P that minimise

    sum of W[j, i] * (Q[j] . P[i] - X[j, i])**2  +  L2_PENALTY * (|P|**2 + |Q|**2)

where W is 1 for a word in the text and MISSING_WEIGHT otherwise: absent words are weak evidence about a short text.
"""

from collections.abc import Iterator

import numpy as np
from scipy import linalg, sparse

DIMENSIONS, MISSING_WEIGHT, L2_PENALTY, ITERATION_COUNT = 100, 0.01, 20.0, 20
# The maximum number of word-vector elements gathered per batch.
_MAX_BATCH_ELEMENTS = 1 << 21


def factorize_matrix(
    tf_idf: sparse.csr_array, dimensions: int = DIMENSIONS, seed: int = 0
) -> tuple[np.ndarray, list[float]]:
    """Returns the word vectors, fitted by alternating least squares, and the objective after each iteration."""
    tf_idf_transpose = tf_idf.T.tocsr()
    word_vectors = np.random.default_rng(seed).normal(0, 0.01, (tf_idf.shape[1], dimensions))
    losses = []
    for _ in range(ITERATION_COUNT):
        text_vectors = solve_vectors(tf_idf, word_vectors)
        word_vectors = solve_vectors(tf_idf_transpose, text_vectors)
        losses.append(compute_objective(tf_idf, text_vectors, word_vectors))
    return word_vectors, losses


def solve_vectors(rows: sparse.csr_array, column_vectors: np.ndarray) -> np.ndarray:
    """Returns the least-squares vector of each of `rows`, given `column_vectors` (for texts, the word vectors)."""
    dimensions = column_vectors.shape[1]
    # All rows share the term of the normal equations that treats every word as missing. Whitening turns it into I.
    shared_term = MISSING_WEIGHT * column_vectors.T @ column_vectors + L2_PENALTY * np.eye(dimensions)
    whitening_matrix = linalg.solve_triangular(linalg.cholesky(shared_term), np.eye(dimensions))
    whitened_vectors = column_vectors @ whitening_matrix
    solutions = np.zeros((rows.shape[0], dimensions))
    for row_indices, offsets in _iter_batches_by_length(rows, dimensions):
        factors, values = whitened_vectors[rows.indices[offsets]], rows.data[offsets][..., None]
        factors_transpose, length = factors.transpose(0, 2, 1), offsets.shape[1]
        if length < dimensions:
            # By the Woodbury identity, a text of ten words needs ten equations instead of a hundred.
            system = np.eye(length) + (1 - MISSING_WEIGHT) * (factors @ factors_transpose)
            solution = factors_transpose @ np.linalg.solve(system, values)
        else:
            system = np.eye(dimensions) + (1 - MISSING_WEIGHT) * (factors_transpose @ factors)
            solution = np.linalg.solve(system, factors_transpose @ values)
        solutions[row_indices] = solution[..., 0]
    return solutions @ whitening_matrix.T


def compute_objective(tf_idf: sparse.csr_array, text_vectors: np.ndarray, word_vectors: np.ndarray) -> float:
    """Returns the value of the objective without forming the dense matrix product."""
    loss = MISSING_WEIGHT * np.sum((text_vectors.T @ text_vectors) * (word_vectors.T @ word_vectors))
    loss += L2_PENALTY * (np.sum(text_vectors**2) + np.sum(word_vectors**2))
    for row_indices, offsets in _iter_batches_by_length(tf_idf, word_vectors.shape[1]):
        predictions = (word_vectors[tf_idf.indices[offsets]] @ text_vectors[row_indices][..., None])[..., 0]
        loss += np.sum((predictions - tf_idf.data[offsets]) ** 2 - MISSING_WEIGHT * predictions**2)
    return float(loss)


def _iter_batches_by_length(rows: sparse.csr_array, dimensions: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yields batches of row indices with equally many nonzero entries, and the CSR offsets of those entries."""
    lengths = np.diff(rows.indptr)
    for length in np.unique(lengths[lengths > 0]):
        matching_rows = np.flatnonzero(lengths == length)
        batch_size = max(1, _MAX_BATCH_ELEMENTS // (length * dimensions))
        for start in range(0, len(matching_rows), batch_size):
            row_indices = matching_rows[start : start + batch_size]
            yield row_indices, rows.indptr[row_indices, None] + np.arange(length)
