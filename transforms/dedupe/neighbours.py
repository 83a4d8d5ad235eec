"""Finds similar vectors in n log n time, with a forest of random projection trees."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.parallel import map_parallel
from caribcheck.nlp.inference.vectors import Vectors, compute_cosine_similarities

_TREE_COUNT = 16
# All rows of a leaf are compared, so the search is exact for inputs up to this size.
_LEAF_SIZE = 1024
_MAX_PIVOTS = 32
_TOP_K = 8
# Small enough that a batch of floats fits in the CPU cache.
_ROWS_PER_BATCH = 256
# A hit is packed into one integer (row, dot product, neighbour), so that sorting ranks hits and breaks ties.
_ROW_BITS, _PRODUCT_BITS = 24, 15
_COSINE_PER_PRODUCT = float(compute_cosine_similarities(np.ones((1, 1), np.int8), np.ones((1, 1), np.int8))[0, 0])


# The matrix products are small, so parallelize over trees instead of within BLAS.
@threadpool_limits.wrap(limits=1, user_api="blas")
def find_similar_pairs(vectors: Vectors, min_cosine: float) -> NDArray[np.int64]:
    """Returns (lower index, higher index) pairs of each vector and its nearest neighbours of at least `min_cosine`."""
    vector_count = len(vectors)
    if vector_count > 1 << _ROW_BITS:
        raise CaribcheckError(f"cannot compare {vector_count:,} texts: the limit is {1 << _ROW_BITS:,}; use fewer rows")

    def search_tree(seed: int) -> NDArray[np.int64]:
        leaves = _iter_leaves(vectors, np.random.default_rng(seed))
        return np.concatenate([_search_leaf(vectors, leaf, min_cosine / _COSINE_PER_PRODUCT) for leaf in leaves])

    hits, seeds = np.zeros(0, np.int64), range(_TREE_COUNT if vector_count > _LEAF_SIZE else 1)
    for tree_hits in map_parallel(search_tree, seeds, f"comparing {vector_count:,} texts"):
        hits = _keep_top_hits(np.concatenate([hits, tree_hits]))
    rows, neighbours = hits >> (_ROW_BITS + _PRODUCT_BITS), hits % (1 << _ROW_BITS)
    return dedupe_pairs(np.column_stack([rows, neighbours]))


def dedupe_pairs(pairs: NDArray[np.int64]) -> NDArray[np.int64]:
    """Returns the distinct pairs, sorted, each with its lower index first."""
    packed_pairs = _sort_unique_values(pairs.min(axis=1) << _ROW_BITS | pairs.max(axis=1))
    return np.column_stack(np.divmod(packed_pairs, 1 << _ROW_BITS))


def _search_leaf(vectors: Vectors, leaf: NDArray[np.int64], min_product: float) -> NDArray[np.int64]:
    block = vectors[leaf].astype(np.float32)
    products = block @ block.T
    np.fill_diagonal(products, -1)
    indices = np.flatnonzero(products >= min_product)
    if len(indices) > 4 * _TOP_K * len(leaf):
        thresholds = np.partition(products, -_TOP_K, axis=1)[:, -_TOP_K, None]
        indices = np.flatnonzero(products >= np.maximum(thresholds, min_product))
    rows, neighbours = np.divmod(indices, max(len(leaf), 1))
    hit_products = products.ravel()[indices].astype(np.int64)
    return _keep_top_hits((leaf[rows] << _PRODUCT_BITS | hit_products) << _ROW_BITS | leaf[neighbours])


def _keep_top_hits(hits: NDArray[np.int64]) -> NDArray[np.int64]:
    hits = _sort_unique_values(hits)
    rows = hits >> (_ROW_BITS + _PRODUCT_BITS)
    is_top = np.ones(len(hits), bool)
    is_top[:-_TOP_K] = rows[:-_TOP_K] != rows[_TOP_K:]
    return hits[is_top]


def _sort_unique_values(values: NDArray[np.int64]) -> NDArray[np.int64]:
    """Returns the sorted distinct `values`. `np.unique` uses a hash table, which is many times slower."""
    values = np.sort(values)
    return values[np.diff(values, prepend=-1) > 0]


def _iter_leaves(vectors: Vectors, rng: np.random.Generator) -> Iterator[NDArray[np.int64]]:
    """Recursively partitions the rows by their nearest random pivot, and yields groups of at most _LEAF_SIZE."""
    pending_groups = [np.arange(len(vectors))]
    while pending_groups:
        rows = pending_groups.pop()
        if len(rows) <= _LEAF_SIZE:
            yield rows
            continue
        pivot_rows = rng.choice(rows, min(_MAX_PIVOTS, 2 * len(rows) // _LEAF_SIZE + 1), replace=False)
        pivots = vectors[pivot_rows].T.astype(np.float32, order="C")
        batches = (rows[start : start + _ROWS_PER_BATCH] for start in range(0, len(rows), _ROWS_PER_BATCH))
        assignments = np.concatenate([(vectors[batch].astype(np.float32) @ pivots).argmax(axis=1) for batch in batches])
        for pivot_index in np.flatnonzero(np.bincount(assignments)):
            group = rows[assignments == pivot_index]
            # A group that the pivots fail to split is halved, so that the tree depth stays logarithmic.
            pending_groups += np.array_split(rng.permutation(group), 2) if len(group) > 0.95 * len(rows) else [group]
