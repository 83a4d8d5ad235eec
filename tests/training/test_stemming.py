"""The Porter stemmer. Saved models depend on its stems being equal to gensim's."""

import random

import pytest

from caribcheck.training.features.stemming import stem_word

EXPECTED_STEMS = (
    "Caresses:caress ponies:poni agreed:agre feed:feed hopping:hop falling:fall filing:file happy:happi sky:sky "
    "relational:relat hopefulness:hope adoption:adopt opinion:opinion controlling:control is:is vacunación:vacunación"
)
FRAGMENTS = (
    "a e i o u y b l s t w x z é 7 ss sses ies ed eed ing at bl iz ll ational tional enci anci izer bli alli entli eli "
    "ousli ization ation ator alism iveness fulness ousness aliti iviti biliti logi icate ative alize iciti ical ful "
    "ness al ance ence er ic able ible ant ement ment ent ion ou ism ate iti ous ive ize"
)


def test_known_stems():
    expected = dict(pair.split(":") for pair in EXPECTED_STEMS.split())
    assert {word: stem_word(word) for word in expected} == expected


def test_stems_equal_those_of_gensim():
    reference = pytest.importorskip("gensim.parsing.porter").PorterStemmer()
    rng, fragments = random.Random(0), FRAGMENTS.split()
    words = ["".join(rng.choices(fragments, k=rng.randint(1, 5))) for _ in range(20_000)]
    assert [word for word in words if stem_word(word) != reference.stem(word)] == []
