"""Parses numbers written in digits or in words."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from caribcheck.nlp.lexicon.entities import get_lexicon_languages, get_number_words, get_word_set

# Thousands separators vary by language, so three digits after any separator are parsed as a thousands group.
NUMERAL_PATTERN = r"[1-9][0-9]{0,2}(?:[., ][0-9]{3})+(?![0-9])(?:[.,][0-9]{1,2}(?![0-9]))?|[0-9]+(?:[.,][0-9]+)?"


def parse_numeral(numeral: str) -> float:
    if not numeral.startswith("0"):
        numeral = re.sub(r"[., ](?=[0-9]{3}(?![0-9]))", "", numeral)
    return float(numeral.replace(",", "."))


def combine_number_parts(values: Iterable[float]) -> float:
    """Combines the values of consecutive number words: [2, 100, 5, 1000] gives 205,000."""
    total = group = 0.0
    for value in values:
        if value >= 1000 and is_scale(value):
            total, group = ((total + group or 1) * value, 0) if value > total else (total + (group or 1) * value, 0)
        else:
            group = (group or 1) * value if value == 100 else group + value
    return total + group


def is_scale(value: float) -> bool:
    return value in (1e2, 1e3, 1e6, 1e9, 1e12)


@lru_cache(1 << 17)
def parse_compound_number(word: str, language: str) -> float | None:
    for lexicon_language in get_lexicon_languages(language):
        word_pattern, part_pattern = _compile_compound_patterns(lexicon_language)
        if len(word) < 50 and word_pattern.fullmatch(word):
            return combine_number_parts(
                get_number_words(lexicon_language)[token] for token in part_pattern.findall(word)
            )
    return None


@cache
def _compile_compound_patterns(language: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    number_word = "|".join(
        sorted((word for word in get_number_words(language) if len(word) > 1), key=len, reverse=True)
    )
    joiner = "|".join(sorted(get_word_set("numbers", language, "joiners")))
    return re.compile(f"(?:{number_word})(?:(?:{joiner})?(?:{number_word}))+"), re.compile(number_word)
