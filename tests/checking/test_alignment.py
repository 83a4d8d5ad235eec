"""Word alignment of a checked claim with a message. All texts are model-written."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.checking.alignment import MessageAligner
from caribcheck.nlp.claims.claim import Claim


def align_texts(claim, *sentences, claim_language="en", language="en"):
    aligner = MessageAligner([Claim(sentence, language, "") for sentence in sentences])
    return aligner.align_claim(Claim(claim, claim_language, ""), 0)


@pytest.mark.parametrize(
    ("claim", "sentence", "conflict"),
    [
        ("Inflation in Jamaica is 5%", "Inflation in Jamaica is -5%", "number"),
        ("Growth in Aruba was -2.5 percent", "Growth in Aruba was 2.5 percent", "number"),
        ("The bridge cost $1.5 million", "The bridge cost $1-5 million", "number"),
        ("The bridge cost 2 million dollars", "The bridge cost two million dollars", None),
        ("COVID-19 spreads through pipes", "COVID -19 spreads through pipes", None),
        ("Jamaica has closed its ports", "Barbados has closed its ports", "place"),
        ("Banks close on Monday", "Banks close on Friday", "day"),
        ("Flights to Cuba are cancelled", "Flights from Cuba are cancelled", "direction"),
        ("Mangoes cause acne", "Mangoes are caused by acne", "roles"),
        ("Mangoes cause acne", "Acne is caused by mangoes", None),
        ("Canada has more doctors than Cuba", "Cuba has more doctors than Canada", "roles"),
        ("Garlic cures dengue in two days", "Garlic cures dengue", None),
    ],
)
def test_exact_values_conflict_only_if_both_texts_have_one(claim, sentence, conflict):
    assert align_texts(claim, sentence).conflict == conflict


def test_direction_conflicts_across_languages():
    alignment = align_texts("Flights to Cuba are cancelled", "Se cancelan los vuelos desde Cuba", language="es")
    assert alignment.conflict == "direction"


@pytest.mark.parametrize(
    ("remedy", "differences", "additions"), [("Garlic", (), ()), ("Ginger", ("ajo",), ("Ginger",))]
)
def test_differences_are_found_across_languages(remedy, differences, additions):
    alignment = align_texts("El ajo cura el dengue", f"{remedy} cures dengue", claim_language="es")
    assert (alignment.differences, alignment.additions) == (differences, additions)
    assert bool(alignment.features["substitution_max"]) == bool(differences)


def test_a_claim_can_span_sentences():
    sentences = "The rain has stopped", "My aunt had dengue", "Garlic cured her in two days", "Buy some"
    alignment = align_texts("Garlic cures dengue in two days", *sentences)
    assert (alignment.anchor_index, alignment.sentence_indices, alignment.differences) == (2, (1, 2), ())


TEXTS = st.text(max_size=30) | st.lists(st.sampled_from(["rum", "not", "Cuba", "-5", "to", "cures", "?", "el"])).map(
    " ".join
)


@given(TEXTS, st.lists(TEXTS, min_size=1, max_size=4), st.sampled_from(["en", "es", "ht", "und", "zh"]))
def test_features_are_finite_and_a_contained_claim_has_no_difference(claim, sentences, language):
    alignment = align_texts(claim, *sentences, language=language)
    assert all(map(math.isfinite, alignment.features.values())) and 0 <= alignment.features["coverage"] <= 1 + 1e-9
    assert alignment.anchor_index in alignment.sentence_indices
    assert not align_texts(claim, *sentences, claim).differences
