"""Tells a publisher's edit from a page that was replaced by a notice, a parked domain or spam.

A single rewritten headline is ordinary. Distinct stories do not become the same text, and a site does not give most of
the stories that it updates an unrelated headline.
"""

import zlib
from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.lexicon.entities import get_stop_words
from caribcheck.transforms.dedupe.minhash import compute_signatures, find_candidate_pairs

# Returns the current body by URL, for those of the given URLs that have one.
BodyLoader = Callable[[list[str]], Mapping[str, str]]

_STEM_LENGTH = 5
# A rewritten text keeps less than the first fraction of its stems, and an unrelated one less than the second.
_REWRITTEN_FRACTION, _UNRELATED_FRACTION = 0.5, 0.2
_MIN_JACCARD = 0.5
# The minimum count of a source's unrelated texts, and their minimum fraction of its recaptured rows.
_MIN_UNRELATED_COUNT, _MIN_UNRELATED_SHARE = 3, 0.5


def find_replacements(edits: pd.DataFrame, recapture_counts: pd.Series, load_bodies: BodyLoader) -> pd.Index:
    """Returns the index of the `edits` (`old_source`, `old_text`, `new_text`, `url`) that look like replacements.

    `recapture_counts` has each source's count of released rows with a new capture, whether edited or not.
    """
    old_stems, new_stems = extract_stems(edits["old_text"]), extract_stems(edits["new_text"])
    fractions = [len(old & new) / len(old) for old, new in zip(old_stems, new_stems, strict=True)]
    kept_fraction = pd.Series(fractions, edits.index, dtype=float)
    unrelated_rows = edits[kept_fraction < _UNRELATED_FRACTION]
    # A new angle on a story: its body is about both headlines.
    body_stems = extract_stems(unrelated_rows["url"].map(load_bodies(unrelated_rows["url"].dropna().tolist()).get))
    unrelated_rows = unrelated_rows.drop(
        [
            index
            for index, stems in body_stems.items()
            if all(
                len(text & stems) >= _REWRITTEN_FRACTION * len(text) for text in (old_stems[index], new_stems[index])
            )
        ]
    )
    counts = unrelated_rows.groupby("old_source")["old_text"].transform("nunique")
    min_counts = _MIN_UNRELATED_SHARE * unrelated_rows["old_source"].map(recapture_counts).astype(float).fillna(0)
    unrelated_index = unrelated_rows.index[counts >= min_counts.clip(lower=_MIN_UNRELATED_COUNT)]
    # Copies of one story may be rewritten together.
    rewritten_index = edits[kept_fraction < _REWRITTEN_FRACTION].drop_duplicates("old_text").index
    return unrelated_index.union(find_similar_texts(new_stems[rewritten_index]))


def extract_stems(texts: pd.Series) -> pd.Series:
    """Returns each text's set of stems. Words with digits are left out, since notices have times and request ids."""
    stop_words = get_stop_words()
    stem_sets = [
        {word[:_STEM_LENGTH] for word in split_words(text) if word.isalpha() and word not in stop_words} or {""}
        for text in texts.fillna("")
    ]
    return pd.Series(stem_sets, texts.index, dtype=object)


def find_similar_texts(stem_sets: pd.Series) -> pd.Index:
    """Returns the index of the sets that are similar to another."""
    sets = stem_sets.tolist()
    elements = np.array([zlib.crc32(stem.encode()) for stems in sets for stem in stems], np.uint32)
    signatures = compute_signatures(elements, np.array(list(map(len, sets)), np.int64))
    pairs = [
        (left, right)
        for left, right in find_candidate_pairs(signatures, _MIN_JACCARD, band_size=1).tolist()
        if len(sets[left] & sets[right]) >= _MIN_JACCARD * len(sets[left] | sets[right])
    ]
    return stem_sets.index[sorted({index for pair in pairs for index in pair})]
