"""Maps prepositions, auxiliaries, conjunctions and pronouns to their meanings, from function_words.yaml."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from caribcheck.core.text.data_files import load_yaml
from caribcheck.core.text.phrase_matcher import PhraseMatcher
from caribcheck.nlp.lexicon.entities import Entity, get_lexicon_languages

DIRECTION, RELATION = "direction", "relation"
_PATH = Path(__file__).with_name("function_words.yaml")


def find_function_words(words: Sequence[str], language: str) -> dict[int, list[Entity]]:
    """Returns the meanings of each function word or phrase in the folded `words`, by the index of its last word."""
    return {end - 1: meanings for _, end, meanings in _get_matcher(language).find_spans(words)}


@cache
def _get_matcher(language: str) -> PhraseMatcher[Entity]:
    return PhraseMatcher(
        (phrase, Entity(kind, value))
        for kind, values_by_language in load_yaml(_PATH).items()
        for code in get_lexicon_languages(language)
        for value, phrases in values_by_language[code].items()
        for phrase in phrases.split()
    )
