"""Finds the near-duplicate texts that must share a split, whether or not they make the same claim.

The rules compare words exactly and have no limit on neighbours or group size, so that any number of variants of one
text stay connected. Each needs a substantial part of a text to match, which keeps unrelated texts from chaining.
"""

import re
import zlib
from collections.abc import Sequence
from itertools import filterfalse

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.claims.preprocessing import get_text_key, normalize_for_encoder
from caribcheck.nlp.lexicon.entities import get_stop_words
from caribcheck.transforms.dedupe.minhash import compute_signatures, find_candidate_pairs

IntArray = NDArray[np.int64]
Hashes = NDArray[np.uint64]

_STOP_WORD_WEIGHT, _CONTENT_WORD_WEIGHT = 1, 2
# The minimum weight of the words that two texts share: "ferry has sunk".
_MIN_SHARED_WEIGHT = 5
# Part of a text needs more weight to match than a whole text does, since common phrases end many texts.
_MIN_PARTIAL_WEIGHT, _MIN_PARTIAL_FRACTION = 8, 0.6
# A match with less than both this weight and this fraction of the longer text is a phrase of many unrelated texts.
_DISTINCTIVE_WEIGHT, _MIN_LONGER_FRACTION = 12, 0.25
_MIN_JACCARD, _MIN_CONTENT_WORDS = 0.6, 3
_DIGIT = re.compile(r"\d")
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)


def build_variant_keys(claim: Claim) -> str:
    """Returns the text keys of the claim, its translation, and what follows a colon in either, one per line.

    A claim with numbers also has a key without them, which the bulletins from one template share.
    """
    texts = (claim.text, claim.english, claim.text.partition(": ")[2], claim.english.partition(": ")[2])
    keys = [get_text_key(normalize_for_encoder(text)).split() for text in texts if text.strip()]
    keys += [words for key in keys[:1] if (words := list(filterfalse(_DIGIT.search, key))) and words != key]
    return "\n".join(map(" ".join, keys))


def find_near_duplicate_edges(variant_keys: Sequence[str]) -> IntArray:
    """Returns pairs of indices into `variant_keys`, the results of `build_variant_keys`."""
    lines = pc.split_pattern(pa.array(variant_keys, pa.large_string()), "\n")
    texts = _TokenizedTexts(lines.flatten())
    edges = [texts.find_edited_pairs(), texts.find_extended_pairs(), texts.find_overlapping_pairs()]
    return pc.list_parent_indices(lines).to_numpy()[np.vstack(edges)]


class _TokenizedTexts:
    """Holds the words of all texts in flat arrays. Each method returns pairs of text indices."""

    def __init__(self, texts: pa.Array) -> None:
        word_lists = pc.split_pattern(texts, " ")
        words = word_lists.flatten().dictionary_encode()
        vocabulary, stop_words = words.dictionary.to_pylist(), get_stop_words()
        self._word_ids = words.indices.to_numpy()
        checksums = np.array([zlib.crc32(word.encode()) for word in vocabulary], np.uint64)
        self._hashes = pd.util.hash_array(checksums)[self._word_ids]
        weights = [_STOP_WORD_WEIGHT if word in stop_words else _CONTENT_WORD_WEIGHT for word in vocabulary]
        self._weights = np.array(weights, np.int32)[self._word_ids]
        self._text_ids = pc.list_parent_indices(word_lists).to_numpy()
        self._offsets = word_lists.offsets.to_numpy().astype(np.int64)
        self._total_weights = np.add.reduceat(self._weights, self._offsets[:-1])

    def find_edited_pairs(self) -> IntArray:
        """Pairs texts that differ in word order, and in at most one inserted or replaced word."""
        total_hashes = np.add.reduceat(self._hashes, self._offsets[:-1])
        is_long = self._total_weights >= _MIN_SHARED_WEIGHT
        is_deletable = self._total_weights[self._text_ids] - self._weights >= _MIN_SHARED_WEIGHT
        keys = np.append(total_hashes[is_long], (total_hashes[self._text_ids] - self._hashes)[is_deletable])
        text_ids = np.append(np.flatnonzero(is_long), self._text_ids[is_deletable])
        order = np.argsort(keys)
        positions = np.flatnonzero(np.diff(keys[order]) == 0)
        return np.column_stack([text_ids[order[positions]], text_ids[order[positions + 1]]])

    def find_extended_pairs(self) -> IntArray:
        """Pairs a text with those that start with all of it, or that end with most of it."""
        positions = np.arange(len(self._hashes)) - self._offsets[self._text_ids]
        powers = np.cumprod(np.full(positions.max() + 1, _HASH_BASE))
        total_weights = self._total_weights[self._text_ids]
        is_long, is_start = total_weights >= _MIN_SHARED_WEIGHT, positions == 0
        prefix_keys = self._sum_prefixes(self._hashes * powers[positions])
        is_whole_text = np.roll(is_start, -1) & (total_weights >= _MIN_PARTIAL_WEIGHT)
        prefix_pairs = self._match_keys(prefix_keys, self._sum_prefixes(self._weights), is_whole_text)
        distances_to_end = np.diff(self._offsets)[self._text_ids] - 1 - positions
        suffix_keys = self._sum_suffixes(self._hashes * powers[distances_to_end])
        min_weights = np.maximum(_MIN_PARTIAL_FRACTION * total_weights, _MIN_PARTIAL_WEIGHT)
        suffix_weights = self._sum_suffixes(self._weights)
        is_enough = (suffix_weights >= min_weights) | (is_start & is_long)
        is_shortest = is_enough & ~(np.roll(is_enough, -1) & (distances_to_end > 0))
        return np.vstack([prefix_pairs, self._match_keys(suffix_keys, suffix_weights, is_shortest)])

    def find_overlapping_pairs(self) -> IntArray:
        """Pairs texts whose sets of content words have a Jaccard similarity of at least _MIN_JACCARD."""
        is_content = self._weights == _CONTENT_WORD_WEIGHT
        text_ids, word_ids = self._text_ids[is_content], self._word_ids[is_content]
        shape = len(self._total_weights), int(self._word_ids.max()) + 1
        word_sets = sparse.csr_array((np.ones(len(text_ids), bool), (text_ids, word_ids)), shape)
        sizes = np.diff(word_sets.indptr)
        is_long = sizes >= _MIN_CONTENT_WORDS
        elements = self._hashes[is_content][is_long[text_ids]].astype(np.uint32)
        signatures = compute_signatures(elements, np.bincount(text_ids, minlength=shape[0])[is_long])
        pairs = np.flatnonzero(is_long)[find_candidate_pairs(signatures, _MIN_JACCARD, band_size=3)]
        shared_counts = word_sets[pairs[:, 0]].multiply(word_sets[pairs[:, 1]]).sum(axis=1)
        return pairs[shared_counts >= _MIN_JACCARD * (sizes[pairs].sum(axis=1) - shared_counts)]

    def _match_keys(self, keys: Hashes, key_weights: IntArray, is_query: NDArray[np.bool_]) -> IntArray:
        """Pairs the text of each word with the text of a query word that has the same key."""
        query_keys, query_text_ids = pa.array(keys[is_query]), self._text_ids[is_query]
        indices = pc.index_in(keys, query_keys).fill_null(-1).to_numpy()
        min_weights = np.minimum(_MIN_LONGER_FRACTION * self._total_weights, _DISTINCTIVE_WEIGHT)
        is_match = (indices >= 0) & (key_weights >= min_weights[self._text_ids])
        pairs = np.column_stack([self._text_ids[is_match], query_text_ids[indices[is_match]]])
        return pairs[pairs[:, 0] != pairs[:, 1]]

    def _sum_prefixes(self, values: np.ndarray) -> np.ndarray:
        """Returns, for each word, the sum of `values` from the start of its text."""
        sums = np.cumsum(values)
        return sums - (sums - values)[self._offsets[:-1]][self._text_ids]

    def _sum_suffixes(self, values: np.ndarray) -> np.ndarray:
        sums = np.cumsum(values)
        return sums[self._offsets[1:] - 1][self._text_ids] - sums + values
