"""Maps words to language-independent entities, from vocabulary.yaml, negation.yaml and Unicode's CLDR."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from babel import Locale

from caribcheck.core.text.data_files import load_word_set, load_yaml
from caribcheck.core.text.phrase_matcher import PhraseMatcher, normalize_phrase
from caribcheck.nlp.languages import get_base_language
from caribcheck.nlp.lexicon.negation import get_negations
from caribcheck.nlp.territories import get_territory_codes

_VOCABULARY_PATH = Path(__file__).with_name("vocabulary.yaml")
_NEGATION_KINDS = ("adverb", "indefinite", "fused", "privative", "implicit", "variant", "colloquial", "patois")
_CLDR_LANGUAGES = ("en", "es", "fr", "nl", "pap")
_ENGLISH = Locale("en")


class Entity(NamedTuple):
    """A language-independent value: ("day", "monday"), ("number", "1500"), ("place", "JM")."""

    kind: str
    value: str


NEGATION, DENIAL, STOP_WORD = Entity("negation", ""), Entity("denial", ""), Entity("stop_word", "")


def load_vocabulary() -> dict[str, Any]:
    return load_yaml(_VOCABULARY_PATH)


@cache
def get_word_set(*keys: str) -> frozenset[str]:
    return load_word_set(_VOCABULARY_PATH, *keys)


def get_stop_words(*languages: str) -> set[str]:
    """Returns the stop words of `languages`, or of all languages."""
    return {word for code in languages or load_vocabulary()["stop_words"] for word in get_word_set("stop_words", code)}


@cache
def get_lexicon_languages(language: str) -> list[str]:
    """Returns the languages whose word lists apply. Antillean Creole uses those of Haitian, its closest relative."""
    language = "ht" if language == "gcf" else get_base_language(language)
    return [language] if language in load_vocabulary()["stop_words"] else list(load_vocabulary()["stop_words"])


@cache
def get_entity_matcher(language: str) -> PhraseMatcher[Entity]:
    """Returns the phrase-to-entity matcher for `language`. If a phrase has several entities, the first applies."""
    return PhraseMatcher(_iter_entities(get_lexicon_languages(language)))


@lru_cache(1 << 17)
def find_entity_by_prefix(word: str) -> Entity | None:
    pattern, entities = _compile_prefixes()
    return entities[match[0]] if (match := pattern.match(word)) else None


def _iter_entities(languages: list[str]) -> Iterator[tuple[str, Entity]]:
    for word in sorted(get_negations(*_NEGATION_KINDS)):
        if not set(languages) <= set(load_vocabulary()["not_negations"].get(word, "").split()):
            yield word, NEGATION
    yield from ((word, DENIAL) for word in get_word_set("denials"))
    yield from ((word, STOP_WORD) for word in get_stop_words(*languages))
    for names in map(str.split, load_vocabulary()["synonyms"]):
        yield from ((name, Entity("synonym", names[0])) for name in names)
    for code, names in load_vocabulary()["countries"].items():
        yield from ((name, Entity("place", code)) for name in names.split())
    yield from _iter_number_entities(languages)
    yield from ((word, entity) for word, entity in _iter_listed_entities() if not word.endswith("*"))
    for language in dict.fromkeys([*languages, "en"]):
        if language in _CLDR_LANGUAGES:
            yield from _iter_calendar_entities(Locale(language))
    for language in _CLDR_LANGUAGES:
        for code, name in Locale(language).territories.items():
            # Caribbean names are disambiguated by the territory rules. Numeric codes are continents.
            if code.isalpha() and code not in get_territory_codes():
                yield name, Entity("place", code)


def _iter_calendar_entities(locale: Locale) -> Iterator[tuple[str, Entity]]:
    for kind, names, en_names in (("day", locale.days, _ENGLISH.days), ("month", locale.months, _ENGLISH.months)):
        for index, name in names["format"]["wide"].items():
            yield name, Entity(kind, normalize_phrase(en_names["format"]["wide"][index]))


def _iter_listed_entities() -> Iterator[tuple[str, Entity]]:
    for kind, values in load_vocabulary()["kinds"].items():
        for value, word_list in values.items():
            yield from ((word, Entity(kind, value)) for word in word_list.split())


@cache
def _compile_prefixes() -> tuple[re.Pattern[str], dict[str, Entity]]:
    entities = {word[:-1]: entity for word, entity in _iter_listed_entities() if word.endswith("*")}
    return re.compile("|".join(sorted(entities, key=len, reverse=True))), entities


def _iter_number_entities(languages: list[str]) -> Iterator[tuple[str, Entity]]:
    for language in languages:
        yield from ((word, Entity("number", str(value))) for word, value in get_number_words(language).items())
        for value, spellings in enumerate(load_vocabulary()["numbers"][language]["ordinals"].split(), 1):
            yield from ((word, Entity("number", str(value))) for word in spellings.split("/"))


@cache
def get_number_words(language: str) -> dict[str, int]:
    numbers = load_vocabulary()["numbers"][language]
    value_spellings = [
        *enumerate(numbers["from_zero"].split()),
        *zip(range(20, 100, 10), numbers["from_twenty"].split(), strict=True),
        *numbers["others"].items(),
    ]
    return {word: value for value, spellings in value_spellings for word in re.split("[ /]", spellings)}
