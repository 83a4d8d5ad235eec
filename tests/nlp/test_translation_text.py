"""Tests of translation segmentation and quality checks. The sentences are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.text.normalize import fold_text
from caribcheck.nlp.translation.quality_checks import find_defect_in_segments
from caribcheck.nlp.translation.segmentation import MAX_CHARACTERS, segment_text

fragments = st.sampled_from(
    ["palabra ", "Fin. ", ", ", "1 500 ", "\n", "x" * 270, "¿Sí? ", '"', "(", "sin pausa " * 25]
)


@given(st.lists(fragments | st.text(max_size=8), max_size=30).map("".join), st.sampled_from(["es", "fr", "pap"]))
def test_segments_are_short_and_drop_only_whitespace(text, language):
    segments = segment_text(text, language)
    assert all(0 < len(segment) <= MAX_CHARACTERS for segment in segments)
    assert fold_text("".join("".join(segments).split())) == fold_text("".join(text.split()))


def test_abbreviation_does_not_end_a_sentence():
    sentences = ["M. Joseph et le Dr. Paul arrivent le 5 oct. à midi.", "Le port est vide.", "Tout ferme."]
    assert segment_text(" ".join(sentences), "fr") == sentences


def test_all_caps_is_normalized_and_place_names_keep_capitals():
    assert segment_text("¡NO HAY AGUA EN PUERTO RICO NI EN CUBA!", "es") == ["¡No hay agua en Puerto Rico ni en Cuba!"]


def test_long_sentence_is_split_between_clauses():
    clause = "el puente costó 1 500 dólares y sigue cerrado al tráfico"
    segments = segment_text(", ".join([clause] * 60), "es")
    assert len(segments) > 5 and all(segment.startswith(clause) for segment in segments)


LONG_SENTENCE = "El ministerio confirmó que todas las escuelas seguirán cerradas"
LONG_TRANSLATION = "The ministry confirmed that all the schools will stay shut"


@pytest.mark.parametrize(
    ("segments", "translations", "defect"),
    [
        ([LONG_SENTENCE, "Sí."], [LONG_TRANSLATION, "Yes."], None),
        ([LONG_SENTENCE, "Sí."], [LONG_TRANSLATION, ""], "was empty or truncated"),
        ([LONG_SENTENCE, LONG_SENTENCE], [LONG_TRANSLATION, "The ministry"], "left a part out"),
        ([LONG_SENTENCE, "Nadie sabe por qué pasó"], [LONG_TRANSLATION, "Nadie sabe por qué pasó"], "was not English"),
        (["Vamos ya"], ["mainstremainstremainstremainstre"], "looped"),
        (["Vamos ya"], ["Go now now now"], "looped"),
        (["Nunca, nunca, nunca"], ["Never, never, never"], None),
        (["Muere Juan Pérez Soto"], ["Juan Perez Soto dies"], None),
        (["CAE EL PUENTE"], ["Cae el puente"], "was not English"),
        (["Acte 5 : 29 2chr7 jos5"], ["Acte 5 : 29 2chr7 jos5"], "was not English"),
        (["Abre el 05 de mayo"], ["It opens on 5 May"], None),
        (["Llega la tormenta a Haití"], ["The storm reaches Haiti"], None),
        (["Llega la tormenta a Haití"], ["The storm reaches Hawaii"], "lost or swapped a territory"),
        (["Llueve en Dominica"], ["It rains in the Dominican Republic"], "lost or swapped a territory"),
        (["Hay 3 casos nuevos"], ["There are three new cases"], None),
        (["Cuesta 1,5 millones"], ["It costs 1,500,000"], None),
        (["Hay 3 casos nuevos"], ["There are new cases"], "lost a number"),
        (["Hay tres casos nuevos"], ["There are four new cases"], "swapped a number"),
        (["Llegan vacunas de Alemania"], ["Vaccines arrive from Austria"], "swapped a place"),
        (["Las clases empiezan el lunes"], ["Classes start on Friday"], "swapped a day"),
        (["La vacuna no causa cáncer"], ["The vaccine causes cancer"], "added or lost a negation"),
        (["La vacuna causa cáncer"], ["The vaccine doesn't cause cancer"], "added or lost a negation"),
        (["La vacuna no causa nada"], ["The vaccine causes nothing"], None),
        (["Hay familias sin hogar"], ["There are homeless families"], None),
        ([], [], "was empty or truncated"),
    ],
)
def test_translation_defects_are_detected(segments, translations, defect):
    assert find_defect_in_segments(segments, translations, "es") == defect


@pytest.mark.parametrize(
    ("language", "text", "translation", "defect"),
    [
        ("fr", "Le masque ne protège pas", "The mask protects", "added or lost a negation"),
        ("fr", "Le masque ne protège que les enfants", "The mask protects only children", None),
        ("fr", "Le masque ne protège plus", "The mask no longer protects", None),
        ("fr", "Les non-vaccinés seront isolés", "The unvaccinated will be isolated", None),
        ("fr", "La crise dont il craint qu'elle ne dure", "The crisis that he fears will last", None),
        ("fr", "Le port est plus utile que jamais", "The port is more useful than ever", None),
        ("es", "No obstante, el puerto abre", "However, the port opens", None),
        ("es", "No obstante, el puerto no abre", "However, the port opens", "added or lost a negation"),
        ("es", "Los no vacunados pagan más", "The unvaccinated pay more", None),
        ("es", "La universidad no abre", "The university opens", "added or lost a negation"),
        ("ht", "Bato a te dirije pa yon fanm", "The boat was led by a woman", None),
    ],
)
def test_negation_is_compared_only_where_it_must_be_translated(language, text, translation, defect):
    assert find_defect_in_segments([text], [translation], language) == defect
