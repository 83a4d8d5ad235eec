"""Finds pairs of similar sets in linear time, with MinHash and locality-sensitive hashing."""

import numpy as np
from numpy.typing import NDArray

Signatures = NDArray[np.uint32]

_HASH_COUNT = 48
# Odd multipliers permute the 32-bit integers. Raw output, unlike NumPy's distributions, is stable across versions.
_MULTIPLIERS = np.random.PCG64(0).random_raw(_HASH_COUNT).astype(np.uint32) | np.uint32(1)
# Over three standard deviations of the signatures' estimate of a Jaccard similarity.
_ESTIMATE_MARGIN = 0.22


def compute_signatures(elements: NDArray[np.uint32], set_sizes: NDArray[np.int64]) -> Signatures:
    """Returns a signature per set. `elements` concatenates the sets' hashed elements; no set may be empty."""
    starts = np.cumsum(set_sizes) - set_sizes
    return np.column_stack([np.minimum.reduceat(elements * multiplier, starts) for multiplier in _MULTIPLIERS])


def find_candidate_pairs(signatures: Signatures, min_jaccard: float, band_size: int) -> NDArray[np.int64]:
    """Returns the (lower index, higher index) pairs whose Jaccard similarity may reach `min_jaccard`.

    In each bucket a set is paired only with the first and the previous set, so a large bucket costs linear time.
    A larger `band_size` is faster, and misses more of the pairs near `min_jaccard`.
    """
    packed_pairs = np.zeros(0, np.int64)
    for band in np.split(signatures, _HASH_COUNT // band_size, axis=1):
        keys = band.astype(np.uint64) @ (_MULTIPLIERS[:band_size].astype(np.uint64) ** np.uint64(3))
        order = np.argsort(keys, kind="stable")
        is_first = np.append(True, np.diff(keys[order]) != 0)[: len(order)]
        positions = np.flatnonzero(~is_first)
        first_positions = np.maximum.accumulate(np.arange(len(order)) * is_first)[positions]
        left, right = order[np.append(first_positions, positions - 1)], np.tile(order[positions], 2)
        is_similar = (signatures[left] == signatures[right]).mean(axis=1) >= min_jaccard - _ESTIMATE_MARGIN
        packed_pairs = np.union1d(packed_pairs, (left * len(order) + right)[is_similar])
    return np.column_stack(np.divmod(packed_pairs, max(len(signatures), 1)))
