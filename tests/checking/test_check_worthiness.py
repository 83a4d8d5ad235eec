"""Check-worthiness. The sentences are model-written, and none is in the training data."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.checking.check_worthiness import THRESHOLD, score_check_worthiness, select_check_worthy_indices
from caribcheck.nlp.claims.preprocessing import normalize_for_encoder
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.training.detector import ENCODER
from scripts.fit.datasets.check_worthiness import load_claimbuster, load_forwarded_lines

# The second and third sentence of each are claims.
MESSAGES = {
    "en": ["Good afternoon church family", "Drinking bleach cures covid", "The ferry to Tobago sank last night"],
    "es": ["Buenas tardes, mis amores", "Beber cloro cura el covid", "El gobierno cerrará los puertos el lunes"],
    "fr": ["Bonsoir mes amis", "Boire de la javel guérit le covid", "Le port de Fort-de-France fermera lundi"],
    "nl": ["Goedenavond lieve mensen", "Bleek drinken geneest corona", "De haven van Paramaribo gaat maandag dicht"],
    "ht": ["Bonswa frè m yo", "Bwè klowòks geri kowona", "Leta ap fèmen tout pò yo lendi"],
    "pap": ["Bon tardi famia stimá", "Bebe kloro ta kura corona", "Gobièrnu ta sera haf djaluna"],
    "jam": ["Good evening mi fambily", "Bleach can cure di corona", "Govament a go lock di port Monday"],
    "gcf": ["Bonswa lézanmi", "Javèl ka géri kovid", "Léta ké fèmé pò-la lendi"],
}
ENDINGS = {
    "en": "May God keep you, and please share with your loved ones",
    "es": "Que Dios los cuide y compartan con sus seres queridos",
    "fr": "Que le Seigneur vous garde, partagez avec vos proches",
    "nl": "God zij met jullie, deel dit met je familie",
    "ht": "Bondye gade nou, pataje l ak fanmi ou",
    "pap": "Dios kuida boso, kompartí ku bo famia",
    "jam": "Gad bless yuh, share it wid yuh fren dem",
    "gcf": "Bondyé pwotéjé zòt, patajé sa",
}


@pytest.fixture(scope="module")
def sentence_encoder(tmp_path_factory):
    encoder = SentenceEncoder(ENCODER, tmp_path_factory.mktemp("worthiness") / "vectors.sqlite")
    return lambda sentences: encoder.encode([normalize_for_encoder(sentence) for sentence in sentences])


@pytest.mark.slow
def test_claims_are_selected_and_most_greetings_and_prayers_are_dropped(sentence_encoder):
    false_positives = []
    for language, ending in ENDINGS.items():
        sentences = [*MESSAGES[language], ending]
        assert not set(sentences) & set(load_forwarded_lines()["text"])
        selected_indices = select_check_worthy_indices(sentences, sentence_encoder(sentences))
        assert {1, 2} <= {*selected_indices}, language
        false_positives += [sentences[index] for index in selected_indices if index in (0, 3)]
    assert len(false_positives) <= 2, false_positives


def test_lexical_features_are_used_without_vectors():
    sentences = ["Good morning everyone", "The hospital reported 40 new cases of dengue on Monday", "God bless you"]
    assert select_check_worthy_indices(sentences, None) == [1]


@given(st.lists(st.text(max_size=30), max_size=4), st.booleans())
def test_a_message_always_has_a_sentence_to_check(sentences, has_vectors):
    vectors = np.zeros((len(sentences), 384), np.int8) if has_vectors else None
    selected_indices = select_check_worthy_indices(sentences, vectors)
    assert bool(selected_indices) == bool(sentences) and selected_indices == sorted(
        {*selected_indices} & {*range(len(sentences))}
    )


@pytest.mark.slow
def test_f1_on_claimbuster_ground_truth(real_data, sentence_encoder):
    rows = load_claimbuster("groundtruth")[::4]
    predictions = score_check_worthiness(rows["text"].tolist(), sentence_encoder(rows["text"])) >= THRESHOLD
    assert 2 * (predictions & rows["worthy"]).sum() / (predictions.sum() + rows["worthy"].sum()) > 0.85
