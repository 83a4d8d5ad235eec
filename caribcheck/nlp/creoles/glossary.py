"""Glosses a creole text into English word by word. The output is input for the encoder, not text for display."""

import gzip
import json
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from babel import Locale

from caribcheck.core.text.phrase_matcher import PhraseMatcher, normalize_phrase
from caribcheck.nlp.creoles.cognates import CognateIndex
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.territories import find_place_spans

GLOSSARIES_DIR = Path(__file__).with_name("glossaries")
NEGATIVES = frozenset(("no", "never", "nothing", "nobody"))
# Negative concord: the maximum distance in words from a redundant "not" to its negative, as in "pa wè anyen".
_CONCORD_WINDOW = 3
# Minimum phonetic similarity to a known word. Names and short words need an exact match to avoid false matches.
_MIN_SIMILARITY, _EXACT_MATCH = 0.82, 1.0
_MIN_LOOKUP_LENGTH, _MIN_FUZZY_LENGTH = 4, 6
_WORD = r"[^\W_](?:[^\W_]|[\u0300-\u036f])*"
_CONTRACTION = r"(?i:(?:do|does|did|is|are|was|were|ca|wo|ai|has|have|had|could|would|should)n['’]t)\b"
# URLs, numbers and English contractions are left unchanged, and no phrase spans them or punctuation.
_VERBATIM = rf"https?://\S+|\w*\d\w*|{_CONTRACTION}"
_SPAN = re.compile(rf"{_VERBATIM}|(?P<clause>(?:(?!{_VERBATIM}){_WORD}(?:[ '’-](?=\w))?)+)")


class GlossaryTables(NamedTuple):
    """Glosses by case-folded phrase, and by phonetic key for all other words."""

    phrases: dict[str, str]
    phonetic_keys: dict[str, str]


class Glossary:
    def __init__(self, tables: GlossaryTables, phonetic_key: Callable[[str], str]) -> None:
        self._entries = tables.phrases
        self._phrases = PhraseMatcher(entry for entry in tables.phrases.items() if " " in entry[0])
        self._cognates, self._phonetic_key = CognateIndex(tables.phonetic_keys), phonetic_key
        self._find_gloss_cached = lru_cache(1 << 16)(self._find_cognate_gloss)

    def gloss_text(self, text: str) -> str:
        # In all-caps or title-case text, a capital letter does not indicate a name.
        ignore_case = text.isupper() or (text.istitle() and text.count(" ") > 2)

        def gloss_match(match: re.Match[str]) -> str:
            if not (clause := match["clause"]):
                return match[0]
            tokens = re.findall(_WORD, clause)
            glosses = " ".join(self._gloss_words(tokens, clause, ignore_case)).split()
            return " ".join(_drop_redundant_negation(glosses)) + (clause[-1] if clause[-1] in " '’-" else "")

        return " ".join(_SPAN.sub(gloss_match, text).split())

    def is_native_word(self, word: str) -> bool:
        """Returns whether the folded `word` has an entry, and is not just an English word."""
        return self._entries.get(word, word) != word

    def _gloss_words(self, tokens: list[str], clause: str, ignore_case: bool) -> Iterator[str]:
        folded_words = [normalize_phrase(word) for word in tokens]
        spans = {start: (end, glosses[0]) for start, end, glosses in self._phrases.find_spans(folded_words)}
        for start, end, location in find_place_spans(folded_words, clause):
            territory_code, _, subdivision = location.partition("/")
            spans[start] = end, subdivision or str(Locale("en").territories[territory_code])
        end = 0
        for index, word in enumerate(tokens):
            if index < end:
                continue
            is_capitalized = word[0].isupper() and not ignore_case
            if index in spans:
                end, gloss = spans[index]
            elif folded_words[index] in self._entries:
                gloss = self._entries[folded_words[index]]
            elif is_capitalized and (word.isupper() or _has_capitalized_neighbour(tokens, index)):
                gloss = word
            else:
                gloss = self._find_gloss_cached(folded_words[index], is_capitalized and index > 0) or word
            if is_capitalized:
                gloss = word if gloss == word.lower() else gloss[:1].upper() + gloss[1:]
            yield gloss

    def _find_cognate_gloss(self, word: str, is_name: bool) -> str | None:
        # Papiamento's plural suffix.
        if len(stem := word.removesuffix("nan")) > 2:
            word = stem
        if self._entries.get(word) or len(word) < _MIN_LOOKUP_LENGTH:
            return self._entries.get(word)
        needs_exact = is_name or len(word) < _MIN_FUZZY_LENGTH
        return self._cognates.find_nearest_gloss(
            self._phonetic_key(word), _EXACT_MATCH if needs_exact else _MIN_SIMILARITY
        )


@cache
def load_glossary(language: str) -> Glossary:
    """Returns the shipped glossary of a creole. `scripts.fit.creole_glossaries` writes the files."""
    tables = json.loads(gzip.decompress((GLOSSARIES_DIR / f"{language}.json.gz").read_bytes()))
    return Glossary(GlossaryTables(*tables), CREOLES[language].phonetic_key)


def _has_capitalized_neighbour(tokens: list[str], index: int) -> bool:
    """Detects a full name. The first word is not counted as a neighbour, since any sentence starts with a capital."""
    neighbours = tokens[max(index - 1, 1) : index] + tokens[index + 1 : index + 2]
    return any(word[0].isupper() for word in neighbours)


def _drop_redundant_negation(glosses: list[str]) -> Iterator[str]:
    for index, gloss in enumerate(glosses):
        context = glosses[max(index - _CONCORD_WINDOW, 0) : index + _CONCORD_WINDOW + 1]
        if gloss.lower() != "not" or NEGATIVES.isdisjoint(word.lower() for word in context):
            yield gloss
