"""Tests of the shipped bilingual word tables. The word pairs are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.lexicon.word_translations import TABLE_LANGUAGES, get_word_keys, get_word_weight


def is_match(pair: str) -> bool:
    left_language, left_word, right_language, right_word = split_words(pair)
    return not get_word_keys(left_word, left_language).isdisjoint(get_word_keys(right_word, right_language))


@pytest.mark.parametrize(
    "pair",
    [
        "en:garlic es:ajo",
        "en:cures fr:guérit",
        "en:rose nl:stijgt",
        "en:sank es:hundió",
        "es:tiburones pt:tubarão",
        "en:unemployment fr:chômage",
        "en:hydroxychloroquine es:hidroxicloroquina",
        "en:Sweden pt:Suécia",
        "en:tax nl:kampeerbelasting",
        "es:ajo ht:lay",
        "fr:vaccin pap:bakunanan",
        "es:agua jam:wata",
        "en:kills gcf:tjwé",
        "en:Holness es:Holness",
        "en:hurricanes und:hurricane",
    ],
)
def test_translations_match(pair):
    assert is_match(pair)


@pytest.mark.parametrize(
    "pair",
    [
        "en:garlic es:jengibre",
        "en:garlic es:cebolla",
        "en:ginger ht:lay",
        "en:rise es:bajar",
        "en:increases fr:diminue",
        "en:hawksbill es:tinglar",
        "en:Thursday es:martes",
        "en:causes pt:previne",
        "en:Biden fr:Trump",
        "en:1500 es:150",
    ],
)
def test_swapped_words_do_not_match(pair):
    assert not is_match(pair)


@pytest.mark.parametrize(
    ("language", "function_word", "noun"), [("en", "the", "garlic"), ("es", "de", "ajo"), ("ht", "nan", "lay")]
)
def test_weight_follows_frequency(language, function_word, noun):
    assert get_word_weight(function_word, language) == 0
    assert 0.7 < get_word_weight(noun, language) <= get_word_weight("zzyzxq", language) == 1


@given(st.text(), st.sampled_from([*TABLE_LANGUAGES, *CREOLES, "und", "de"]))
def test_any_word_has_a_weight_and_matches_itself_across_languages(text, language):
    for word in split_words(text):
        assert 0 <= get_word_weight(word, language) <= 1
        assert get_word_keys(word, language) & get_word_keys(word, "en")
