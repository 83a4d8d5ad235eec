"""Language-independent measures of how much two texts of pages have in common."""

import re
from collections.abc import Set
from typing import TypeVar

from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.core.text.urls import get_slug_words

T = TypeVar("T")

# In most languages, shorter words are function words.
_MIN_KEYWORD_LENGTH = 4
_MAX_COMPARED_CHARACTERS = 20_000
_SHINGLE_LENGTH = 3
# Error pages often repeat the requested path, and so the words of the headline.
_PATH = re.compile(r"(?<!\S)[^\s/]*/\S*|(?<![\w-])(?:\w+-){3}\S*")
_TOKEN_WITH_DIGIT = re.compile(r"(?<!\S)[^\s\d]*\d\S*")
# A hexadecimal request id, or a time.
_IDENTIFIER = re.compile(r"\b(?=[\d-]*[a-f])(?=[a-f-]*\d)[\da-f-]{8,}\b|\b\d\d?:\d\d\S*", re.I)
# Any code. Shorter numbers distinguish real headlines.
_CODE = re.compile(r"(?<!\S)(?=\S*(?:[a-zA-Z#]\d|\d[a-zA-Z]|\d{4}))\S+")
# A count or a measurement. Codes, times and numeric dates have letters, other separators or more digits.
_FIGURE = re.compile(r"(?<![^\s$(])\d{1,4}(?:[.,]\d{1,3})*(?=[%).,;]*(?:\s|$))")
# One figure can be a counter or a delay in an error page.
_MIN_DIFFERENT_FIGURES = 2


def compute_containment(part: Set[T], whole: Set[T]) -> float:
    """Returns the fraction of `part` that is in `whole`, or 0 if `part` is empty."""
    return len(part & whole) / len(part) if part else 0.0


def compute_jaccard(first: Set[T], second: Set[T]) -> float:
    return len(first & second) / len(first | second) if first or second else 0.0


def extract_keywords(text: str) -> set[str]:
    words = split_words(_PATH.sub(" ", text[:_MAX_COMPARED_CHARACTERS]))
    return {word for word in words if len(word) >= _MIN_KEYWORD_LENGTH} or set(words)


def extract_shingles(text: str) -> set[tuple[str, ...]]:
    words = split_words(text[:_MAX_COMPARED_CHARACTERS])
    return {tuple(words[start : start + _SHINGLE_LENGTH]) for start in range(max(len(words) - _SHINGLE_LENGTH + 1, 1))}


def has_different_figures(first_body: str, second_body: str) -> bool:
    """Returns whether each body has figures that the other lacks, as bulletins from one template do."""
    first, second = (set(_FIGURE.findall(body[:_MAX_COMPARED_CHARACTERS])) for body in (first_body, second_body))
    return min(len(first - second), len(second - first)) >= _MIN_DIFFERENT_FIGURES


def mask_body(body: str) -> str:
    """Removes what varies between responses of one placeholder: ids, times and paths."""
    return _TOKEN_WITH_DIGIT.sub("", _PATH.sub("", body[:_MAX_COMPARED_CHARACTERS]))


def mask_title(title: str, is_dated: bool) -> str:
    """Removes less from the title of a dated page, which is more likely a real headline."""
    title = _IDENTIFIER.sub("", title[:500])
    return " ".join(split_words(title if is_dated else _CODE.sub("", _PATH.sub("", title))))


def matches_slug(url: str, title: str, body: str) -> bool:
    """Returns whether the words of the path of `url` describe the page. A slug can be shortened, or predate an edit."""
    slug_words = split_words(" ".join(get_slug_words(url)))
    if len(slug_words) > 2 and slug_words == split_words(title):
        return True
    slug = extract_keywords(" ".join(slug_words))
    if len(slug) < 2:
        return False
    title_words = extract_keywords(title)
    if len(slug & title_words) >= max(2, min(len(slug), len(title_words)) / 2):
        return True
    return len(slug) > 2 and compute_containment(slug, title_words | extract_keywords(body)) > 0.7
