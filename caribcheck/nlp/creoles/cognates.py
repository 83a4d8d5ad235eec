"""Looks up an unknown word by the most similar known phonetic key."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

_MAX_KEY_LENGTH = 24


class CognateIndex:
    def __init__(self, glosses: Mapping[str, str]) -> None:
        """`glosses` maps phonetic keys to glosses. The earlier key wins a tie."""
        self._glosses = glosses

    def find_nearest_gloss(self, key: str, min_similarity: float) -> str | None:
        """Returns the nearest key's gloss, or None below `min_similarity`. Similarity is 2 * LCS / total length."""
        if key in self._glosses:
            return self._glosses[key]
        if len(key) > _MAX_KEY_LENGTH or not key.isascii() or key[:1] not in self._by_initial:
            return None
        keys, letters, lengths = self._by_initial[key[0]]
        # Bit-parallel longest common subsequence (LCS) against all candidates at once (Hyyrö 2004).
        masks = np.zeros(256, np.uint32)
        for index, letter in enumerate(key.encode()):
            masks[letter] |= 1 << index
        unmatched_bits: np.ndarray = np.full(len(keys), 0xFFFFFFFF, np.uint32)
        for column in letters:
            matched_bits = unmatched_bits & masks[column]
            unmatched_bits = (unmatched_bits + matched_bits) | (unmatched_bits - matched_bits)
        scores = 2 * np.bitwise_count(~unmatched_bits) / (lengths + len(key))
        return self._glosses[keys[scores.argmax()]] if scores.max() >= min_similarity else None

    @cached_property
    def _by_initial(self) -> dict[str, tuple[list[str], np.ndarray, np.ndarray]]:
        groups: dict[str, list[str]] = {}
        for key in self._glosses:
            if key and key.isascii() and len(key) <= _MAX_KEY_LENGTH:
                groups.setdefault(key[0], []).append(key)
        tables = {}
        for letter, keys in groups.items():
            array = np.array(keys, bytes)
            tables[letter] = keys, array.view(np.uint8).reshape(len(keys), -1).T.copy(), np.char.str_len(array)
        return tables
