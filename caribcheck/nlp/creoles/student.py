"""A student model from the `creoles` stage. It maps a creole text to the teacher's vector of its translation.

The teacher, the pretrained encoder, encodes the text's gloss. Vectors of the original words and their n-grams are
added to capture what the gloss loses: other word senses, and spellings that the glossary lacks.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

import numpy as np
from safetensors.numpy import load, save
from scipy import sparse

from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.inference.vectors import Vectors, quantize_vectors

_NGRAM_LENGTH = 4


class StudentEncoder:
    """The student model of one creole, deserialized on first use."""

    def __init__(self, language: str, model_bytes: bytes) -> None:
        self.language, self._serialized = language, model_bytes

    def encode(self, texts: Sequence[str], gloss_vectors: Vectors) -> Vectors:
        """`gloss_vectors` are the teacher's vectors of the glosses of `texts`."""
        unit_vectors = gloss_vectors.astype(np.float32)
        unit_vectors /= np.linalg.norm(unit_vectors, axis=1, keepdims=True)
        lexical_weight = CREOLES[self.language].lexical_weight
        return quantize_vectors(unit_vectors + lexical_weight * self.compute_lexical_vectors(texts))

    def compute_lexical_vectors(self, texts: Sequence[str]) -> np.ndarray:
        columns, idf, vectors = self._parameters
        features = [extract_features(text, self.language) for text in texts]
        return np.asarray(build_idf_matrix(features, columns, idf) @ vectors)

    @cached_property
    def _parameters(self) -> tuple[dict[str, int], np.ndarray, np.ndarray]:
        arrays = load(self._serialized)
        # In a student of version 1, a glossary precedes the columns.
        *_, columns = json.loads(arrays["json"].tobytes())
        return columns, arrays["rarities"], arrays["vectors"].astype(np.float32)


def serialize_student(columns: Mapping[str, int], idf: np.ndarray, vectors: np.ndarray) -> bytes:
    """Serializes a student. `columns` maps each feature to its index in `idf` and `vectors`."""
    json_bytes = np.frombuffer(json.dumps([columns]).encode(), np.uint8)
    return save({"json": json_bytes, "rarities": idf, "vectors": np.ascontiguousarray(vectors, np.float16)})


def extract_features(text: str, language: str) -> set[str]:
    return {feature for word in split_words(text) for feature in _extract_word_features(word, language)}


def build_idf_matrix(
    feature_sets: Sequence[Iterable[str]], columns: Mapping[str, int], idf: np.ndarray
) -> sparse.csr_array:
    """Returns an L2-normalized row of IDF weights for each text's features."""
    rows = [sorted(columns[feature] for feature in features if feature in columns) for features in feature_sets]
    sizes = [len(row) for row in rows]
    column_indices = np.array([column for row in rows for column in row], np.int32)
    row_indices = np.repeat(np.arange(len(rows), dtype=np.int32), sizes)
    weights = idf[column_indices] / np.sqrt(np.bincount(row_indices, idf[column_indices] ** 2))[row_indices]
    return sparse.csr_array((weights, (row_indices, column_indices)), (len(rows), len(columns)), np.float32)


@lru_cache(1 << 16)
def _extract_word_features(word: str, language: str) -> list[str]:
    key = f"<{CREOLES[language].phonetic_key(word)}>"
    return [key, *(key[start : start + _NGRAM_LENGTH] for start in range(len(key) - _NGRAM_LENGTH + 1))]
