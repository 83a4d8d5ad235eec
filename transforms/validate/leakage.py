"""Measures near-duplicates across splits by character n-grams, which neither clusters nor split groups use."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from caribcheck.core.parallel import split_into_batches
from caribcheck.nlp.claims.preprocessing import get_text_key, strip_boilerplate
from caribcheck.transforms.dedupe.minhash import Signatures, compute_signatures, find_candidate_pairs
from caribcheck.transforms.validate.drift import DriftMetric

_ROW_KEY = ["id", "text", "split"]
_NGRAM_LENGTH, _MIN_JACCARD = 4, 0.7
# The two measures disagree on a few pairs, such as texts with many typos.
_MAX_LEAKED_FRACTION, _MAX_LEAKED_COUNT = 0.01, 3
# A group with more rows and a larger fraction of the pool skews the sizes of the splits.
_MIN_REPORTED_GROUP_ROWS, _MAX_GROUP_FRACTION = 20, 0.1
# Small enough that a batch's n-grams fit in the CPU cache.
_ROWS_PER_BATCH = 1024


def find_leaked_ids(pool: pd.DataFrame, previous_pool: pd.DataFrame) -> set[str]:
    """Returns the held-out ids whose n-grams have a Jaccard similarity of at least _MIN_JACCARD with a training row's.

    Skips the pairs that `previous_pool` has already, so that a leak that was accepted does not block every run.
    """
    # Training rows come first, so that each held-out row is compared with a training row of its buckets.
    rows = pool[[*_ROW_KEY, "language"]].sort_values("split", key=lambda splits: splits != "train", kind="stable")
    is_new = (rows.merge(previous_pool[_ROW_KEY], how="left", indicator=True)["_merge"] == "left_only").to_numpy()
    ids, texts, languages = (rows[name].to_numpy(object).tolist() for name in ("id", "text", "language"))
    signatures = np.vstack([_compute_text_signatures(batch) for batch in split_into_batches(texts, _ROWS_PER_BATCH)])
    pairs, train_count = find_candidate_pairs(signatures, _MIN_JACCARD, band_size=4), (rows["split"] == "train").sum()
    pairs = pairs[(pairs[:, 0] < train_count) & (pairs[:, 1] >= train_count) & is_new[pairs].any(axis=1)]
    ngrams = {index: _extract_ngrams(texts[index], languages[index]) for index in set(pairs.ravel().tolist())}
    return {
        ids[right]
        for left, right in pairs.tolist()
        if len(ngrams[left] & ngrams[right]) >= _MIN_JACCARD * len(ngrams[left] | ngrams[right])
    }


def compute_leakage_metrics(pool: pd.DataFrame, previous_pool: pd.DataFrame) -> Iterator[DriftMetric]:
    max_count = max(_MAX_LEAKED_COUNT, _MAX_LEAKED_FRACTION * (pool["split"] != "train").sum())
    leaked_count = len(find_leaked_ids(pool, previous_pool))
    yield DriftMetric("held-out rows with a new near-duplicate in train", leaked_count, max_count, is_blocking=True)
    if (group_size := pool["split_group"].value_counts().max()) > _MIN_REPORTED_GROUP_ROWS:
        yield DriftMetric("share of the largest split group", group_size / len(pool), _MAX_GROUP_FRACTION, False)


def _compute_text_signatures(texts: Sequence[str]) -> Signatures:
    encoded_texts = [text.lower().encode(errors="replace").ljust(_NGRAM_LENGTH) for text in texts]
    # The last n-grams of a text extend into padding, so that each byte starts one.
    padding = b" " * (_NGRAM_LENGTH - 1)
    content = np.frombuffer(padding.join(encoded_texts) + padding * 2, np.uint8)
    ngrams = np.ascontiguousarray(sliding_window_view(content, _NGRAM_LENGTH)).view(np.uint32).ravel()
    hashes = ngrams * np.uint32(2654435761)
    sizes = np.array(list(map(len, encoded_texts)), np.int64) + len(padding)
    return compute_signatures(hashes ^ (hashes >> np.uint32(15)), sizes)


def _extract_ngrams(text: str, language: str) -> set[str]:
    """Ignores links and trailing hashtags, which unrelated posts share."""
    key = get_text_key(strip_boilerplate(text, language))
    return {key[start : start + _NGRAM_LENGTH] for start in range(max(len(key) - _NGRAM_LENGTH, 0) + 1)}
