"""Parses a claim into content terms, entities and stance."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from caribcheck.core.text.normalize import fold_text
from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.claims import numbers
from caribcheck.nlp.claims.function_words import find_function_words
from caribcheck.nlp.lexicon.entities import (
    DENIAL,
    NEGATION,
    STOP_WORD,
    Entity,
    find_entity_by_prefix,
    get_entity_matcher,
    get_lexicon_languages,
    get_word_set,
)
from caribcheck.nlp.lexicon.negation import expand_contractions
from caribcheck.nlp.territories import find_place_spans

# A dash is a minus sign between a word and a numeral, but not in a range, a list or "COVID -19".
_MINUS = r"(?:(?<=[^\W\d] )(?<!(?i:covid) )[-–]|−)[$€£]?"
_TOKEN = re.compile(
    rf"({_MINUS})?({numbers.NUMERAL_PATTERN})(?:(?:st|nd|rd|th|er|e|de|ste)\b)?|([^\W\d_]+|%)|([.!?:;,])"
)
_CASE_BOUNDARY = re.compile(r"(?<=[a-z]{3})(?=[A-Z][a-z]{2})")
# Maps equivalent spellings to one form, to match Aruban with Curaçaoan Papiamento and creole words with their etymons.
_RESPELLINGS = {"[ct]ion|syon": "shon", "ph": "f", "c(?=[ei])|z": "s", "qu|ck|c(?!h)": "k", "y": "i", r"(.)\1": r"\1"}
_PHONETIC_RULES = [(re.compile(spelling), phonetic) for spelling, phonetic in _RESPELLINGS.items()]
_SUFFIX = re.compile(r"(?<=...)(?:ing|ed|nan|[aeiou]?s|[ae]n|[aeiou])$")
# Negative concord: in "ne … pas" and "no … nada", two words within this distance count as one negation.
_NEGATION_SPAN = 4
# Inside a sentence, these spellings are names, not stop words or Patois negations.
_PROPER_NOUNS = ("A", "D", "WHO", "May", "Nah", "Noh", "Kyan")
# The start and end index of a sequence of tokens, and its entity.
_Span = tuple[int, int, Entity | None]


class Term(NamedTuple):
    surface: str
    phonetic: str
    # Equal for inflections of a word, and for the same entity in any language.
    key: str
    entity: Entity | None
    is_name: bool
    # The capitalized first word of the claim, which may or may not be a name.
    is_first: bool
    # True after an indefinite article.
    is_singular: bool
    # The meanings of the function words between the previous term and this one.
    markers: tuple[Entity, ...]
    # The last word of a claim that may be truncated.
    is_last: bool = False


class Statement(NamedTuple):
    language: str
    terms: tuple[Term, ...]
    keys: tuple[str, ...]
    entities: dict[str, set[str]]
    # (negation count, contains a denial, is a question)
    stance: tuple[int, bool, bool]


class _Token(NamedTuple):
    surface: str
    folded: str
    value: float | None
    # The punctuation mark that precedes the token.
    punctuation: str


def parse_statement(claim: str, language: str) -> Statement:
    tokens = list(_tokenize_claim(claim))
    terms = tuple(_iter_terms(tokens, language))
    if terms and claim.rstrip("…").removesuffix("...").endswith(terms[-1].surface):
        terms = (*terms[:-1], terms[-1]._replace(is_last=True))
    entities: dict[str, set[str]] = {}
    for kind, value in (term.entity for term in terms if term.entity):
        # A town implies its territory.
        entities.setdefault(kind, set()).update({value, value.partition("/")[0]})
    entities.pop("synonym", None)
    starts_as_question = claim.startswith("¿") or (tokens and tokens[0].folded in get_word_set("questions"))
    negation_count = sum(term.entity == NEGATION for term in terms)
    # "No, it does not" counts as one negation.
    if negation_count > 1 and terms[0].entity == NEGATION and tokens[1].punctuation == ",":
        negation_count -= 1
    stance = (negation_count, DENIAL.kind in entities, "?" in claim and bool(starts_as_question))
    return Statement(language, terms, tuple(term.key for term in terms), entities, stance)


def _tokenize_claim(claim: str) -> Iterator[_Token]:
    punctuation = "."
    for minus, numeral, letters, mark in _TOKEN.findall(_CASE_BOUNDARY.sub(" ", expand_contractions(claim))):
        if numeral:
            value = numbers.parse_numeral(numeral)
            yield _Token(minus + numeral, numeral, -value if minus and value else value, punctuation)
        elif letters:
            yield _build_word_token(letters, punctuation)
        punctuation = mark


@lru_cache(1 << 17)
def _build_word_token(letters: str, punctuation: str) -> _Token:
    return _Token(letters, "percent" if letters == "%" else "".join(split_words(letters)), None, punctuation)


def _iter_terms(tokens: list[_Token], language: str) -> Iterator[Term]:
    long_words = [token.surface for token in tokens if len(token.surface) > 3 and token.value is None]
    is_cased = sum(word.islower() for word in long_words) > 0.25 * len(long_words)
    negation_index = -_NEGATION_SPAN - 1
    function_words = find_function_words([token.folded for token in tokens], language)
    markers: list[Entity] = []
    for start, end, entity in _merge_number_spans(tokens, _tag_entities(tokens, language, is_cased), language):
        token = tokens[start]
        if entity == NEGATION:
            same_clause = not any(span_token.punctuation for span_token in tokens[negation_index + 1 : end])
            is_concord = start - negation_index <= _NEGATION_SPAN and same_clause
            negation_index = start
            if is_concord and get_lexicon_languages(language) not in (["en"], ["nl"]):
                continue
        if entity != STOP_WORD:
            surface = " ".join(span_token.surface for span_token in tokens[start:end])
            phonetic_key, stem = _compute_phonetic_keys(surface)
            is_capitalized = token.surface[0].isupper()
            is_name = is_capitalized and is_cased and token.punctuation in ",;"
            is_singular = start > 0 and tokens[start - 1].folded in get_word_set("indefinite_articles")
            key = ":".join(entity) if entity else stem
            is_first = is_capitalized and not start
            yield Term(surface, phonetic_key, key, entity, is_name, is_first, is_singular, tuple(markers))
            markers.clear()
        markers += function_words.get(end - 1, ())


def _tag_entities(tokens: list[_Token], language: str, is_cased: bool) -> Iterator[_Span]:
    words = [token.folded for token in tokens]
    spans = {start: (end, entities[0]) for start, end, entities in get_entity_matcher(language).find_spans(words)}
    surface = " ".join(token.surface for token in tokens)
    spans |= {start: (end, Entity("place", location)) for start, end, location in find_place_spans(words, surface)}
    start = 0
    while start < len(tokens):
        token = tokens[start]
        entity: Entity | None
        end, entity = spans.get(start, (start + 1, None))
        if token.value is not None and end == start + 1:
            entity = Entity("number", repr(token.value))
        elif entity == STOP_WORD and token.surface == "US":
            entity = Entity("place", "US")
        elif entity == STOP_WORD and token.surface.lower() in get_word_set("not_stop_words"):
            entity = None
        elif entity in (STOP_WORD, NEGATION) and is_cased and not token.punctuation and token.surface in _PROPER_NOUNS:
            entity = Entity("month", "may") if token.surface == "May" else None
        elif token.folded == "am" and start and tokens[start - 1].value is not None:
            entity = Entity("hour", "am")
        elif not entity:
            value = numbers.parse_compound_number(token.folded, language)
            entity = find_entity_by_prefix(token.folded) if value is None else Entity("number", repr(value))
        yield start, end, entity
        start = end


def _merge_number_spans(tokens: list[_Token], spans: Iterator[_Span], language: str) -> Iterator[_Span]:
    """Merges the spans of a multi-word number: "two hundred and five", "1.5 million"."""
    joiners = _get_number_joiners(language)
    values: list[float] = []
    number_start = number_end = 0
    for start, end, entity in [*spans, (len(tokens), len(tokens), None)]:
        value = float(entity.value) if entity and entity.kind == "number" else None
        if values and start == number_end < len(tokens) and tokens[start].folded in joiners and values[-1] >= 20:
            continue
        is_continuation = (
            value is not None
            and tokens[start].value is None
            and not tokens[start].punctuation
            and (start == number_end if numbers.is_scale(value) else tokens[number_start].value is None)
        )
        if values and not is_continuation:
            total = numbers.combine_number_parts(values) if values[1:] else values[0]
            yield number_start, number_end, Entity("number", f"{total:.15g}")
            values = []
        if value is not None:
            number_start, number_end = number_start if values else start, end
            values.append(value)
        elif start < end:
            yield start, end, entity


@cache
def _get_number_joiners(language: str) -> set[str]:
    return {word for code in get_lexicon_languages(language) for word in get_word_set("numbers", code, "joiners")}


@lru_cache(1 << 17)
def _compute_phonetic_keys(surface: str) -> tuple[str, str]:
    phonetic_key = fold_text(surface)
    for pattern, replacement in _PHONETIC_RULES:
        phonetic_key = pattern.sub(replacement, phonetic_key)
    return phonetic_key, _SUFFIX.sub("", phonetic_key)
