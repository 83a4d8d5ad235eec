"""Whole-word phrase matching, insensitive to case and accents."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from caribcheck.core.text.data_files import load_word_set
from caribcheck.core.text.normalize import fold_text
from caribcheck.core.text.patterns import WORD

T = TypeVar("T")


def split_words(text: str) -> list[str]:
    """Returns the folded words of `text`. Hyphens and apostrophes are separators, so "d'Haïti" contains "haiti"."""
    # Folding is slow, and ASCII text needs only lower-casing.
    return WORD.findall(text.lower() if text.isascii() else fold_text(text))


def normalize_phrase(text: str) -> str:
    """Returns a key that is equal for variants of a phrase in case, accents and punctuation."""
    return " ".join(split_words(text))


def flatten_groups(groups: Mapping[str, list[str]]) -> list[str]:
    """Returns all phrases of `groups`, which are grouped by language only for readability."""
    return [phrase for group in groups.values() for phrase in group]


class PhraseMatcher(Generic[T]):
    """Maps phrases to values. Matching takes time linear in the length of the text."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._values: dict[tuple[str, ...], list[T]] = {}
        lengths: dict[str, set[int]] = {}
        for phrase, value in entries:
            key = tuple(split_words(phrase))
            self._values.setdefault(key, []).append(value)
            lengths.setdefault(key[0], set()).add(len(key))
        self._lengths = {first_word: sorted(counts, reverse=True) for first_word, counts in lengths.items()}

    def find_spans(self, text_words: Sequence[str]) -> Iterator[tuple[int, int, list[T]]]:
        """Yields (start, end, values) for each non-overlapping match, preferring the longest phrase."""
        end = 0
        for start, word in enumerate(text_words):
            if start < end or word not in self._lengths:
                continue
            for length in self._lengths[word]:
                if values := self._values.get(key := tuple(text_words[start : start + length])):
                    end = start + len(key)
                    yield start, end, values
                    break

    def find_values(self, text_words: Sequence[str]) -> Iterator[T]:
        return (value for _, _, values in self.find_spans(text_words) for value in values)

    def has_match(self, text_words: Sequence[str]) -> bool:
        return any(True for _ in self.find_values(text_words))


def build_matcher(phrases: Iterable[str]) -> PhraseMatcher[bool]:
    """Returns a matcher that only tests whether any of `phrases` occurs."""
    return PhraseMatcher((phrase, True) for phrase in phrases)


@cache
def load_matcher(path: Path, name: str) -> PhraseMatcher[bool]:
    """Returns a matcher for the space-separated phrases under the key `name` of a YAML file."""
    return build_matcher(load_word_set(path, name))
