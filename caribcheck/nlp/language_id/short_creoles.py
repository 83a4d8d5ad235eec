"""Recognizes a short creole message by its vocabulary. Character n-grams take "Lay geri deng" for English."""

from collections.abc import Sequence

from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.creoles.glossary import load_glossary
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.language_id.detector import tokenize_words
from caribcheck.nlp.lexicon.word_translations import TABLE_LANGUAGES, get_word_weight, is_listed_word

MAX_WORD_COUNT = 12

# A word's cost under a language is its weight, which approximates a scaled negative log-probability.
_UNLISTED_COST = 1.5
# A glossary is small, so a word in it is frequent even if its English gloss is rare.
_MAX_NATIVE_COST = 0.6
# The extra cost of a word that a creole shares with English, unless English is its lexifier.
_LOANWORD_COST = 0.2
# A creole must lower the total cost by both of these.
_MIN_GAIN, _MIN_GAIN_PER_WORD = 0.6, 0.12


def correct_language(text: str, detected_language: str) -> str:
    """Returns the creole that fits the words of `text` clearly better than `detected_language`, or else the latter."""
    if detected_language not in (*TABLE_LANGUAGES, "und"):
        return detected_language
    tokens = tokenize_words(text)
    if len(tokens) > MAX_WORD_COUNT:
        return detected_language
    # A possible name is no evidence, and neither is a single letter or a single word.
    words = [word for token in tokens if token.islower() and len(token) > 1 for word in split_words(token)]
    if len(words) < 2:
        return detected_language
    languages = TABLE_LANGUAGES if detected_language == "und" else (detected_language,)
    baseline_cost = min(sum(_compute_word_cost(word, language) for word in words) for language in languages)
    cost, creole = min((_compute_creole_cost(words, creole), creole) for creole in CREOLES)
    return creole if baseline_cost - cost >= max(_MIN_GAIN, _MIN_GAIN_PER_WORD * len(words)) else detected_language


def _compute_word_cost(word: str, language: str) -> float:
    return get_word_weight(word, language) if is_listed_word(word, language) else _UNLISTED_COST


def _compute_creole_cost(words: Sequence[str], creole: str) -> float:
    glossary, loanword_cost = load_glossary(creole), _LOANWORD_COST if CREOLES[creole].lexifiers else 0
    return sum(
        min(get_word_weight(word, creole), _MAX_NATIVE_COST)
        if glossary.is_native_word(word)
        else _compute_word_cost(word, "en") + loanword_cost
        for word in words
    )
