"""Hashed lexical features of a sentence. The shipped classifiers' weights depend on them."""

import re
import zlib
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from caribcheck.core.text.phrase_matcher import split_words

BUCKET_COUNT = 1 << 17

_DIGIT = re.compile(r"\d")
_SYMBOL = re.compile(r"[?%$€]")


def hash_features(sentence: str) -> list[int]:
    """Returns the hash buckets of the words, bigrams, prefixes and suffixes. The affixes approximate morphology."""
    tokens = split_words(_DIGIT.sub("0", sentence))
    features = {*tokens, *map(" ".join, pairwise(["<", *tokens, ">"])), *_SYMBOL.findall(sentence)}
    long_words = [word for word in tokens if len(word) > 3]
    features |= {affix for word in long_words for affix in (f"{word[:4]}-", f"-{word[-3:]}", f"-{word[-2:]}")}
    features.add(f"#{len(tokens).bit_length()}")
    return sorted({zlib.crc32(feature.encode()) % BUCKET_COUNT for feature in features})


def build_lexical_matrix(sentences: Sequence[str]) -> sparse.csr_array:
    """Returns a unit-length row per sentence, with a column per bucket."""
    buckets = list(map(hash_features, sentences))
    sizes = np.array(list(map(len, buckets)))
    values = (np.repeat(sizes**-0.5, sizes), np.concatenate(buckets), np.r_[0, sizes.cumsum()])
    return sparse.csr_array(values, (len(sentences), BUCKET_COUNT))
