"""Compares words across languages by their English stems. `scripts.fit.word_translations` writes the tables."""

import gzip
import re
from functools import cache, lru_cache
from pathlib import Path

from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.creoles.glossary import load_glossary
from caribcheck.nlp.creoles.languages import CREOLES

TABLES_DIR = Path(__file__).with_name("word_tables")
TABLE_LANGUAGES = ("en", "es", "fr", "nl", "pt")
# A table stores a weight as one digit.
MAX_WEIGHT_LEVEL = 9

# Shorter words are not respelled, because unrelated ones would collide.
_MIN_COGNATE_LENGTH = 8
_COGNATE_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("ph", "f"),
        ("qu|ch|k", "c"),
        ("h", ""),
        ("y", "i"),
        (r"(.)\1", r"\1"),
        ("[aeo]$", ""),
    )
]
_MIN_PART_LENGTH, _MAX_PART_LENGTH = 4, 20
_PLURAL_SUFFIX = re.compile("(?<=..[^s])s$")


@lru_cache(1 << 17)
def get_word_keys(word: str, language: str) -> frozenset[str]:
    """Returns the English stems of the translations of `word`, a result of `split_words`, and its own stem.

    Two words, of any languages, match if their keys intersect. A word that `language` lacks is looked up as English.
    """
    entries = _find_entries(word, language) + (_find_compound_entries(word) if language == "nl" else [])
    stems = (stem for entry in entries for stem in entry[1:].split())
    return frozenset((compute_spelling_key(word), *stems))


@lru_cache(1 << 17)
def get_word_weight(word: str, language: str) -> float:
    """Returns the information content of `word`: 0 for the most frequent words, up to 1 for rare and unknown ones."""
    return max((int(entry[0]) for entry in _find_entries(word, language)), default=0) / MAX_WEIGHT_LEVEL


def is_listed_word(word: str, language: str) -> bool:
    """Returns whether `word` is among the 60,000 most frequent of `language`, which is in TABLE_LANGUAGES."""
    return word in _load_table(language)


def compute_spelling_key(word: str) -> str:
    """Returns a key that is equal for a plural and its singular, and for cognates: cloroquina, chloroquine."""
    if not word.isalpha():
        return word
    key = _PLURAL_SUFFIX.sub("", word)
    if len(key) >= _MIN_COGNATE_LENGTH:
        for pattern, replacement in _COGNATE_RULES:
            key = pattern.sub(replacement, key)
    return key


def _find_entries(word: str, language: str) -> list[str]:
    """Returns the table entry of `word`, or one for each word of its gloss if `language` is a creole."""
    if language not in CREOLES:
        return [_find_entry(word, language, "en")]
    gloss_words = split_words(load_glossary(language).gloss_text(word))
    return [_find_entry(gloss_word, "en", *CREOLES[language].lexifiers) for gloss_word in gloss_words]


def _find_compound_entries(word: str) -> list[str]:
    """Returns the entries of the two parts of a Dutch compound, such as "luchtaanval", or [] for any other word."""
    table = _load_table("nl")
    indices = range(_MIN_PART_LENGTH, min(len(word) - _MIN_PART_LENGTH, _MAX_PART_LENGTH) + 1)
    splits = ((word[:index].removesuffix(link), word[index:]) for index in indices for link in ("", "s"))
    entry_pairs = [[table[first], table[second]] for first, second in splits if first in table and second in table]
    # The most frequent parts are the likeliest.
    return min(entry_pairs, key=lambda entries: sum(int(entry[0]) for entry in entries), default=[])


def _find_entry(word: str, *languages: str) -> str:
    """Returns the weight level followed by the space-separated stems, from the first language that has `word`."""
    entries = (_load_table(language).get(word) for language in languages if language in TABLE_LANGUAGES)
    return next(filter(None, entries), f"{MAX_WEIGHT_LEVEL}{compute_spelling_key(word)}")


@cache
def _load_table(language: str) -> dict[str, str]:
    """The file holds two columns, one after the other, which compresses better than rows."""
    words, entries = gzip.decompress((TABLES_DIR / f"{language}.txt.gz").read_bytes()).decode().split("\n\n")
    return dict(zip(words.split("\n"), entries.split("\n"), strict=True))
