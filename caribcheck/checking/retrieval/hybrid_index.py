"""Hybrid lexical and dense search. An index is a directory of memory-mapped arrays.

The lexical score is TF-IDF on character 4-grams, which tolerates hashtags, typos, inflections and cognates.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.nlp.inference.vectors import Vectors, compute_cosine_similarities

Scores = NDArray[np.float32]

_NGRAM_LENGTH = 4
_HASH_BITS = 20
_BUCKET_COUNT = 1 << _HASH_BITS
_BATCH_SIZE = 8192
# Rows per matrix product; small enough for the block to stay in the CPU cache.
_BLOCK_SIZE = 512
# Bounds the size of the cosine matrix.
_MAX_MATRIX_CELLS = 1 << 23
# The weight of the lexical score in the blended score.
_LEXICAL_WEIGHT = 0.62


class Hits(NamedTuple):
    """Hits in descending order of score. The score and both similarities are 1 for an identical text."""

    rows: NDArray[np.int64]
    scores: Scores
    cosines: Scores
    lexical: Scores


def write_index(directory: Path, texts: Sequence[str], vectors: Vectors) -> None:
    batches = [_hash_ngrams(texts[start : start + _BATCH_SIZE]) for start in range(0, len(texts), _BATCH_SIZE)]
    counts = sum((np.bincount(ngrams, minlength=_BUCKET_COUNT) for _, ngrams in batches), np.zeros(_BUCKET_COUNT, int))
    starts = np.concatenate([[0], np.cumsum(counts)])
    postings, norms, next_offsets = np.zeros(starts[-1], np.int32), np.zeros(len(texts), np.float32), starts[:-1].copy()
    for batch_index, (rows, ngrams) in enumerate(batches):
        first_row = batch_index * _BATCH_SIZE
        squares = np.bincount(rows, _compute_idf(counts[ngrams], len(texts)) ** 2)
        norms[first_row : first_row + len(squares)] = np.sqrt(squares)
        postings[next_offsets[ngrams] + np.arange(len(ngrams)) - np.searchsorted(ngrams, ngrams)] = rows + first_row
        next_offsets += np.bincount(ngrams, minlength=_BUCKET_COUNT)
    for name, array in {"starts": starts, "postings": postings, "norms": norms, "vectors": vectors}.items():
        np.save(directory / f"{name}.npy", array, allow_pickle=False)


def build_corruption_error(directory: Path, cause: Exception) -> CaribcheckError:
    return CaribcheckError(f"the index {directory} is corrupt ({cause}); it is safe to delete")


class HybridIndex:
    def __init__(self, directory: Path) -> None:
        self._starts, self._postings, norms, self.vectors = (
            np.asarray(np.load(directory / f"{name}.npy", mmap_mode="r", allow_pickle=False))
            for name in ("starts", "postings", "norms", "vectors")
        )
        self._norms = np.maximum(norms, 1)

    def __len__(self) -> int:
        return len(self._norms)

    def search_texts(self, texts: Sequence[str], vectors: Vectors, hit_count: int) -> list[Hits]:
        return [select_top_hits(*scores, hit_count) for scores in self.compute_similarities(texts, vectors)]

    def compute_similarities(self, texts: Sequence[str], vectors: Vectors) -> Iterator[tuple[Scores, Scores]]:
        """Yields the dense and the lexical cosine of each text with every row."""
        batch_size = max(_MAX_MATRIX_CELLS // max(len(self), 1), 1)
        for start in range(0, len(texts), batch_size):
            # NumPy releases the interpreter lock in the matrix products, so the two searches overlap.
            with ThreadPoolExecutor(1) as executor:
                cosines = executor.submit(self._compute_cosines, vectors[start : start + batch_size])
                lexical_scores = list(map(self._compute_lexical_scores, texts[start : start + batch_size]))
            yield from zip(cosines.result(), lexical_scores, strict=True)

    def _compute_cosines(self, vectors: Vectors) -> Scores:
        cosines = np.empty((len(vectors), len(self)), np.float32)
        for row in range(0, len(self), _BLOCK_SIZE):
            block = slice(row, row + _BLOCK_SIZE)
            cosines[:, block] = compute_cosine_similarities(vectors, self.vectors[block])
        return cosines

    def _compute_lexical_scores(self, text: str) -> Scores:
        _, ngrams = _hash_ngrams([text])
        starts, ends = self._starts[ngrams], self._starts[ngrams + 1]
        # An n-gram that is in no row is probably a typo, and would otherwise have the highest weight.
        weights = _compute_idf(ends - starts, len(self)) ** 2 * np.where(ends > starts, 1, 0.25)
        rows = np.concatenate([self._postings[:0], *map(self._postings.__getitem__, map(slice, starts, ends))])
        dot_products = np.bincount(rows, np.repeat(weights, ends - starts), len(self))
        return (dot_products / self._norms / max(np.sqrt(weights.sum()), 1)).astype(np.float32)


def blend_scores(dense_scores: Scores, lexical_scores: Scores) -> Scores:
    return _LEXICAL_WEIGHT * lexical_scores + (1 - _LEXICAL_WEIGHT) * dense_scores


def select_top_hits(cosines: Scores, lexical_scores: Scores, hit_count: int) -> Hits:
    scores = blend_scores(cosines, lexical_scores)
    rows = select_top_rows(scores, hit_count, np.ones(len(scores), bool))
    return Hits(rows, scores[rows], cosines[rows], lexical_scores[rows])


def select_top_rows(scores: Scores, hit_count: int, mask: NDArray[np.bool_]) -> NDArray[np.int64]:
    rows = np.flatnonzero(mask)
    if len(rows) > hit_count:
        masked_scores = scores[rows]
        rows = rows[masked_scores >= np.partition(masked_scores, -hit_count)[-hit_count]]
    return rows[np.argsort(-scores[rows], kind="stable")][:hit_count]


def _compute_idf(frequencies: NDArray[np.int64], document_count: int) -> NDArray[np.float64]:
    return np.log((document_count + 1) / (frequencies + 1)) + 1


def _hash_ngrams(texts: Sequence[str]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Returns the text index and the hash of each distinct n-gram, sorted by hash."""
    lines = [f" {normalize_phrase(text)} " for text in texts]
    code_points = np.frombuffer("".join([*lines, " " * _NGRAM_LENGTH]).encode("utf-32-le"), np.uint32).astype(np.uint64)
    rows = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    hashes = np.zeros(len(rows), np.uint64)
    for offset in range(_NGRAM_LENGTH):
        hashes = (hashes + code_points[offset : offset + len(rows)]) * np.uint64(0x9E3779B97F4A7C15)
    starts = np.flatnonzero(rows[: 1 - _NGRAM_LENGTH] == rows[_NGRAM_LENGTH - 1 :])
    keys = np.sort((hashes[starts] >> np.uint64(64 - _HASH_BITS)).astype(np.int64) * len(lines) + rows[starts])
    ngrams, rows = np.divmod(keys[np.diff(keys, prepend=-1) > 0], len(lines))
    return rows.astype(np.int32), ngrams.astype(np.int32)
