"""Reads word vectors in GloVe format: each line has a word and its components, separated by spaces."""

from collections.abc import Container
from contextlib import suppress
from pathlib import Path

import numpy as np

from caribcheck.core.errors import CaribcheckError


def read_vectors(path: Path, requested_words: Container[str], common_count: int) -> dict[str, np.ndarray]:
    """Returns the first `common_count` vectors (in GloVe, the most frequent words) and those of `requested_words`.

    Words with identical vectors, as most of spaCy's are, share one array and count once.
    """
    vectors: dict[str, np.ndarray] = {}
    vectors_by_text: dict[str, np.ndarray] = {}
    dimensions = 0
    with path.open(encoding="utf-8-sig", errors="replace", newline="\n") as lines:
        for line_number, line in enumerate(lines, 1):
            word, _, vector_text = line.rstrip("\r\n ").partition(" ")
            if vector_text not in vectors_by_text:
                is_full = dimensions and len(vectors_by_text) >= common_count
                if not vector_text or (is_full and word not in requested_words):
                    continue
                components = vector_text.split()
                # word2vec's text format is the same, after a header line with the word count and the dimension count.
                if line_number == 1 and len(components) == 1 and word.isdigit():
                    continue
                dimensions = dimensions or len(components)
                # A few GloVe words, such as ". . .", contain spaces. The tokenizer never produces such a word.
                if len(components) > dimensions:
                    continue
                vectors_by_text[vector_text] = _parse_vector(components, dimensions, f"{path}, line {line_number}")
            vectors.setdefault(word, vectors_by_text[vector_text])
    if not vectors:
        raise CaribcheckError(f"{path} contains no word vectors: check train.word_vectors in params.yaml")
    return vectors


def _parse_vector(components: list[str], dimensions: int, location: str) -> np.ndarray:
    with suppress(ValueError):
        if len(vector := np.array(components, np.float32)) == dimensions and np.isfinite(vector).all():
            return vector
    raise CaribcheckError(f"{location}: expected a word and {dimensions} numbers, as in GloVe's files")
