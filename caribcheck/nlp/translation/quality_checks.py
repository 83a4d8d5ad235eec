"""Detects unusable translations. Wrong output is still fluent, so it is compared with its source."""

import re
from collections import Counter
from collections.abc import Sequence

from caribcheck.core.text.normalize import fold_text
from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.claims.parser import Statement, parse_statement
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.lexicon.entities import NEGATION
from caribcheck.nlp.lexicon.negation import expand_contractions, get_negations
from caribcheck.nlp.territories import find_territories

_COMPARED_ENTITIES = ("number", "place", "day", "month")
# French "non" becomes a prefix, as in "unvaccinated". "Ne" without "pas" is mostly "ne … que", which means "only".
# "Dont" is also a French pronoun.
_OPTIONAL_NEGATIONS = {"non", "ne", "dont"}
# "However" and "than ever" negate nothing.
_NEGATION_IDIOM = re.compile(r"(?i)\b(?:no obstante|que nunca|que jamais)\b")
# English can negate with an affix: "no vacunado" is "unvaccinated".
_NEGATIVE_AFFIX = re.compile(r"(?i)\bnon-|\bun(?!der|i[fioqtv])[a-z]{4}|\b(?!regard|never|none)[a-z]{3,}less\b")


def find_defect(text: str, translation: str, language: str) -> str | None:
    text_words, english_words = split_words(text), split_words(translation)
    if not english_words:
        return "was empty or truncated"
    adds_repeats = _has_consecutive_repeats(translation) and not _has_consecutive_repeats(text)
    if adds_repeats or _count_top_trigram(english_words) >= max(3, 2 * _count_top_trigram(text_words) + 1):
        return "looped"
    if english_words == text_words or _is_untranslated(text, translation):
        return "was not English"
    source, target = parse_statement(text, language), parse_statement(translation, "en")
    if _loses_number(_extract_numbers(text) - _extract_numbers(translation), source, target):
        return "lost a number"
    if set(find_territories(text)) - set(find_territories(translation)):
        return "lost or swapped a territory"
    # The creoles' negations and numbers are also common words: Haitian "pa" means "not" and "by".
    if language in CREOLES:
        return None
    loses_negation = _requires_negation(text, source) and not (
        _is_negated(target) or _NEGATIVE_AFFIX.search(translation)
    )
    if loses_negation or (_requires_negation(translation, target) and not _is_negated(source)):
        return "added or lost a negation"
    for kind in _COMPARED_ENTITIES:
        source_values, target_values = source.entities.get(kind, set()), target.entities.get(kind, set())
        if source_values - target_values and target_values - source_values:
            return f"swapped a {kind}"
    return None


def find_defect_in_segments(segments: Sequence[str], translations: Sequence[str], language: str) -> str | None:
    """Checks the joined text and then each segment, since one bad sentence can pass in a longer text."""
    if not all(translations):
        return "was empty or truncated"
    if defect := find_defect(" ".join(segments), " ".join(translations), language):
        return defect
    for segment, translation in zip(segments, translations, strict=True):
        # A short segment may be a name, or an idiom with a much shorter translation.
        if len(segment) > 40 and len(translation) < 0.45 * len(segment):
            return "left a part out"
        if sum(map(str.islower, segment.split())) >= 4 and _is_untranslated(segment, translation):
            return "was not English"
    return None


def _loses_number(missing_numerals: set[str], source: Statement, target: Statement) -> bool:
    """A numeral is kept if `target` spells it out or rescales it: "3" as "three", "1,5 millones" as 1,500,000."""
    source_values, target_values = source.entities.get("number"), target.entities.get("number", set())
    return bool(missing_numerals - target_values) and source_values != target_values


def _is_negated(statement: Statement) -> bool:
    return any(term.entity == NEGATION for term in statement.terms)


def _requires_negation(text: str, statement: Statement) -> bool:
    """Returns False if the negations of `text` are of a kind that a correct translation may lack, such as "without"."""
    negations = get_negations("adverb", "indefinite", "fused") - _OPTIONAL_NEGATIONS
    words = split_words(expand_contractions(_NEGATION_IDIOM.sub("", text)))
    return _is_negated(statement) and not negations.isdisjoint(words)


def _is_untranslated(text: str, translation: str) -> bool:
    """Compares only lowercase words if there are any, since names are correctly copied."""
    lowercase_words = {fold_text(word) for word in re.findall(r"[^\W\d]{2,}", text) if word.islower()}
    compared_words, max_overlap = (lowercase_words, 0.6) if lowercase_words else (set(split_words(text)), 0.8)
    return len(compared_words.intersection(split_words(translation))) > max_overlap * len(compared_words)


def _count_top_trigram(tokens: list[str]) -> int:
    return max(Counter(zip(tokens, tokens[1:], tokens[2:], strict=False)).values(), default=1)


def _has_consecutive_repeats(text: str) -> bool:
    """Returns True if a word or substring occurs three times in a row, with or without spaces."""
    return bool(re.search(r"([^\W\d]{3,20})(?:\W{0,2}\1){2}", text.lower()))


def _extract_numbers(text: str) -> set[str]:
    """Returns the numbers without thousands separators, which vary by language, and without leading zeros."""
    normalized_text = re.sub(r"(?<=\d)[.,\s](?=\d{3}(?!\d))", "", text)
    return {number.lstrip("0") or "0" for number in re.findall(r"\d+", normalized_text)}
