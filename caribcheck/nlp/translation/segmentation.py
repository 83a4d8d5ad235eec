"""Splits text into segments short enough to translate. Models omit sentences from longer input."""

import re
from collections.abc import Iterator

import sentencex

from caribcheck.nlp.territories import find_territories

MAX_CHARACTERS = 500
# Split points for a long sentence, best first. Digits around a space may be one number.
_SPLIT_PATTERNS = list(map(re.compile, (r"(?<=[.!?…;:])\s", r"(?<=[,)–—])\s", r"(?<!\d)\s|\s(?!\d)", r"\s")))


def segment_text(text: str, language: str) -> list[str]:
    """Returns the sentences, with long ones split between clauses. Changes only whitespace and all-caps text."""
    sentences: list[list[str]] = []
    for words in filter(None, map(str.split, sentencex.segment(language, text))):
        if sentences and _is_abbreviation(sentences[-1][-1], words[0]):
            sentences[-1] += words
        else:
            sentences.append(words)
    return [_normalize_case(segment) for sentence in sentences for segment in _split_sentence(" ".join(sentence))]


def _is_abbreviation(last_word: str, next_word: str) -> bool:
    """Detects abbreviations that sentencex lacks: it ends a French sentence at the "M." of "M. Macron"."""
    match = re.fullmatch(r"\W*([^\W\d]{1,3})\.", last_word)
    return bool(match and (match[1].istitle() or len(match[1]) == 1 or not next_word[0].isupper()))


def _split_sentence(sentence: str) -> Iterator[str]:
    start = 0
    while (tail_length := len(sentence) - start) > MAX_CHARACTERS:
        # If two segments suffice, split near the middle, so that neither is very short.
        end = _find_split_index(sentence, start + MAX_CHARACTERS // 5, start + MAX_CHARACTERS, start + tail_length // 2)
        yield sentence[start:end]
        start = end + (sentence[end] == " ")
    yield sentence[start:]


def _find_split_index(sentence: str, min_index: int, max_index: int, target_index: int) -> int:
    for pattern in _SPLIT_PATTERNS:
        if indices := [match.start() for match in pattern.finditer(sentence, min_index, max_index)]:
            return min(indices, key=lambda index: abs(index - target_index))
    return max_index


def _normalize_case(segment: str) -> str:
    """Converts all-caps text, which is rare in training data. Place names keep capitals, or models translate them."""
    if not segment.isupper() or " " not in segment:
        return segment
    words = segment.lower().split()
    for word_count in (1, 2, 3):
        for start in range(len(words) - word_count + 1):
            name = " ".join(words[start : start + word_count])
            if name.islower() and find_territories(name):
                words[start : start + word_count] = name.title().split()
    return re.sub(r"\w", lambda match: match[0].upper(), " ".join(words), count=1)
