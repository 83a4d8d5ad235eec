"""Tests near-duplicate clustering with the real encoder. The claims are model-written."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.params import SplitParams
from caribcheck.nlp.claims.parser import parse_statement
from caribcheck.nlp.inference import sentence_encoder as encoder_module
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.nlp.inference.vectors import compute_cosine_similarities, quantize_vectors
from caribcheck.transforms.dedupe.clustering import MAX_CHARACTERS, MAX_CLUSTER_SIZE, cluster_rows
from caribcheck.transforms.dedupe.neighbours import find_similar_pairs
from caribcheck.transforms.dedupe.stage import dedupe_claims

MODEL = yaml.safe_load((Path(__file__).parents[3] / "params.yaml").read_text())["duplicates"]["encoder"]
SPLIT_PARAMS = SplitParams(validation=0.25, test=0.25)
SCHOOLS = "All schools in Jamaica will close for six months from Monday"


@pytest.fixture(scope="module")
def cache_file(tmp_path_factory):
    return tmp_path_factory.mktemp("encoder") / "vectors.sqlite"


@pytest.fixture(scope="module")
def encoder(cache_file):
    return SentenceEncoder(MODEL, cache_file)


def make_rows(*claims):
    """A claim is English text, or "language|text", or "language|text|translation"."""
    records = [(claim if "|" in claim else f"en|{claim}").split("|") for claim in claims]
    return pd.DataFrame([[*fields, None][:3] for fields in records], columns=["language", "text", "text_en"])


def get_cluster_ids(encoder, *claims):
    return pd.factorize(cluster_rows(make_rows(*claims), encoder))[0].tolist()


DUPLICATE_PAIRS = [
    (SCHOOLS, f"Says {SCHOOLS}."),
    (SCHOOLS, f"BREAKING: A viral Facebook video shows that {SCHOOLS.upper()}"),
    (SCHOOLS, f"RT @parent: {SCHOOLS} https://t.co/x1 #share #news"),
    (SCHOOLS, "All schools in Jamaica will close for six mon…"),
    (SCHOOLS, "All schols in Jamaica to close for 6 months from Monday"),
    (SCHOOLS, "Jamaica is shutting all its schools for six months, starting on Monday"),
    (SCHOOLS, "es|Todas las escuelas de Jamaica cerrarán durante seis meses desde el lunes"),
    (SCHOOLS, "fr|Toutes les écoles de la Jamaïque fermeront pendant six mois à partir de lundi"),
    (SCHOOLS, "nl|Alle scholen op Jamaica gaan vanaf maandag zes maanden dicht"),
    (SCHOOLS, f"ht|Tout lekòl Jamayik ap fèmen pandan sis mwa apati lendi|{SCHOOLS}"),
    ("Garlic does not cure COVID-19", "Garlic doesn't cure the new coronavirus"),
    ("“It isn’t safe to fly.”", "ÒIt isnÕt safe to fly.Ó"),
    ("The bridge cost 1,500,000 dollars", "The bridge cost 1.5 million dollars"),
    ("Garlic cures dengue in two days", "es|El ajo cura el dengue en dos días|Garlic cures dengue in two days"),
    ("Bananas spread the flu", "fr|Les bananes transmettent la grippe|Bananas transmit the grippe"),
    ("pap|Gobièrnu di Kòrsou lo kobra belasting riba mango", "pap|Gobierno di Corsou lo cobra belasting riba mango"),
    ("ht|Dlo sous la chaje batri telefòn", "ht|Yon videyo montre dlo sous la chaje batri telefòn vit"),
]
DISTINCT_PAIRS = [
    *(
        (SCHOOLS, SCHOOLS.replace(old_text, new_text))
        for old_text, new_text in [
            ("will", "will not"),
            ("will", "won’t"),
            ("All", "No"),
            ("All", "It is false that all"),
            ("close", "open"),
            ("Jamaica", "Barbados"),
            ("Jamaica", "Portugal"),
            ("six", "nine"),
            ("six", "16"),
            ("months", "weeks"),
            ("Monday", "Friday"),
            ("schools", "banks"),
        ]
    ),
    (SCHOOLS, "es|Todas las escuelas de Jamaica no cerrarán durante seis meses desde el lunes"),
    (SCHOOLS, "es|Todas las escuelas de Jamaica abrirán durante seis meses desde el lunes"),
    (SCHOOLS, "fr|Toutes les écoles de la Jamaïque ne fermeront pas pendant six mois à partir de lundi"),
    (SCHOOLS, "fr|Toutes les écoles de la Barbade fermeront pendant six mois à partir de lundi"),
    (SCHOOLS, "nl|Alle scholen op Jamaica gaan vanaf maandag zeven maanden dicht"),
    (SCHOOLS, f"ht|Tout lekòl Jamayik pa p fèmen pandan sis mwa apati lendi|{SCHOOLS}"),
    ("nl|Kokoswater geneest malaria snel", "nl|Kokoswater geneest malaria niet snel"),
    ("pap|Awa di laman ta kura dengue", "pap|Awa di laman no ta kura dengue"),
    ("ht|Te fèy papay geri kolera", "ht|Te fèy papay pa geri kolera"),
    ("ht|Te fèy papay geri kolera", "ht|Te fèy papay geri malarya"),
    ("ht|Leta vann sitadèl la bay yon otèl", "ht|Tout moun ap resevwa yon motosiklèt gratis"),
    ("Dominica reopens its main airport", "Dominican Republic reopens its main airport"),
    ("Ferry to Trinidad is out of service", "Ferry to Tobago is out of service"),
    ("Storm cuts power across Saba", "Storm cuts power across Bonaire"),
    ("Iceland bans plastic bags in all shops", "Ireland bans plastic bags in all shops"),
    ("Trump tested positive for the coronavirus", "Obama tested positive for the coronavirus"),
    ("Holness says the curfew will end soon", "es|Mottley dice que el toque de queda terminará pronto"),
    ("Holness Resigns As Party Leader", "Golding Resigns As Party Leader"),
    ("Fuel prices will rise next week", "Fuel prices will fall next week"),
    ("The new bridge is stable in high winds", "The new bridge is unstable in high winds"),
    ("Haiti sends doctors to Cuba", "Cuba sends doctors to Haiti"),
    ("The bus fare goes from 5 to 10 dollars", "The bus fare goes from 10 to 5 dollars"),
    ("The tea does not cure flu but helps sleep", "The tea does cure flu but not help sleep"),
    ("ht|Tout lekòl ap fèmen pandan yon ane", "ht|Tout lekòl ap fèmen pandan twa ane"),
    ("The senator voted for the fuel tax", "The senator voted against the fuel tax"),
    ("The union agrees to sign the deal", "The union refuses to sign the deal"),
    ("Jamaica is now ranked world #1", "Jamaica is now ranked world #2"),
    ("The island's curfew starts at 3 am", "The island's curfew starts at 3pm"),
    ("Hundreds flee the volcano's ash cloud", "Thousands flee the volcano's ash cloud"),
    ("Vitamin A cures the common cold", "Vitamin C cures the common cold"),
    ("Doctors have found a cure for #dengue", "Doctors have found a cure for #cancer"),
    ("Schools are closed all week. #Aruba", "Schools are closed all week. #Cuba"),
    ("Facebook says it will charge its users", "WhatsApp says it will charge its users"),
    ("Garlic cures dengue in children", "Can garlic cure dengue in children?"),
    ("es|El té cura el dengue en dos días", "es|El ajo cura el dengue en dos días"),
    ("und|Le thé guérit la dengue en deux jours", "und|Le sel guérit la dengue en deux jours"),
    ("Flights to Cuba are cancelled", "Flights from Cuba are cancelled"),
    ("Flights to Cuba are cancelled", "es|Se cancelan los vuelos desde Cuba"),
    ("es|Suspenden los vuelos a Cuba", "es|Suspenden los vuelos de Cuba"),
    ("fr|Les vols vers Cuba sont annulés", "fr|Les vols depuis Cuba sont annulés"),
    ("nl|Vluchten naar Cuba zijn geschrapt", "nl|Vluchten uit Cuba zijn geschrapt"),
    ("ht|Tout vòl pou Kiba yo anile", "ht|Tout vòl soti Kiba yo anile"),
    ("pap|Tur buelo pa Cuba ta kanselá", "pap|Tur buelo di Cuba ta kanselá"),
    ("Flights to Cuba are cancelled", "Flights within Cuba are cancelled"),
    ("Water is pumped into the reservoir", "Water is pumped out of the reservoir"),
    ("es|Marcha por la reforma en San Juan", "es|Marcha contra la reforma en San Juan"),
    ("Forty patients died of dengue", "Forty patients died with dengue"),
    ("The ransom was paid by the minister", "The ransom was paid to the minister"),
    ("The bridge was demolished last night", "The bridge will be demolished last night"),
    ("Visitors need a vaccine and a test", "Visitors need a vaccine or a test"),
    ("Pupils may wear masks in class", "Pupils must wear masks in class"),
    ("Ginger cures dengue in two days", "es|El ajo cura el dengue en dos días"),
    ("The army will close the port next week", "fr|L'armée fermera l'aéroport la semaine prochaine"),
    (SCHOOLS.replace("schools", "banks"), DUPLICATE_PAIRS[6][1]),
    ("es|Un herido deja un choque en Caguas", "es|Dos heridos deja un choque en Caguas"),
]


@pytest.mark.parametrize("pair", DUPLICATE_PAIRS)
@pytest.mark.slow
def test_duplicates_share_a_cluster(encoder, pair):
    assert get_cluster_ids(encoder, *pair) == [0, 0]


@pytest.mark.parametrize("pair", DISTINCT_PAIRS)
@pytest.mark.slow
def test_distinct_claims_get_separate_clusters(encoder, pair):
    assert get_cluster_ids(encoder, *pair) == get_cluster_ids(None, *pair) == [0, 1]


@pytest.mark.parametrize(
    "suffixes", [("in Aruba", "in Cuba"), ("on Monday", "on Friday"), ("by 5", "by 7"), ("by Lee", "by Roy")]
)
@pytest.mark.slow
def test_bridging_row_joins_only_one_cluster(encoder, suffixes):
    prefix = "The price of cooking gas and bread was raised"
    left_id, right_id, bridge_id = get_cluster_ids(encoder, *(f"{prefix} {suffix}" for suffix in suffixes), prefix)
    assert left_id != right_id and bridge_id in (left_id, right_id)


@pytest.mark.parametrize(
    ("language", "text", "values"),
    [
        ("en", "two hundred and five thousand", "205000"),
        ("en", "between two and three, on the 4th, 0.125 of 2,000.5", "2 3 4 0.125 2000.5"),
        ("es", "treinta y cinco, doscientos, 10 mil millones", "35 200 10000000000"),
        ("fr", "quatre-vingt-dix-neuf et 12 000", "99 12000"),
        ("nl", "vijfentwintig", "25"),
        ("ht", "de mil senk san", "2500"),
        ("pap", "binti sinku", "25"),
        ("es", "de la casa", ""),
    ],
)
def test_number_words_are_parsed(language, text, values):
    assert parse_statement(text, language).entities.get("number", set()) == set(values.split())


@given(
    st.lists(st.text(max_size=8) | st.sampled_from(["No,", "#", "says", "1,000", "mil", "and", "9" * 400])), st.data()
)
def test_any_text_clusters_with_its_copy(fragments, data):
    language = data.draw(st.sampled_from(["en", "es", "fr", "nl", "ht", "pap", "jam", "pt", "und"]))
    rows = pd.DataFrame({"text": [" ".join(fragments)] * 2 + [SCHOOLS], "language": language, "text_en": None})
    assert pd.factorize(cluster_rows(rows, None))[0].tolist() == [0, 0, 1]


@settings(max_examples=5)
@given(st.permutations(sorted({claim for pair in DUPLICATE_PAIRS + DISTINCT_PAIRS for claim in pair})))
@pytest.mark.slow
def test_clusters_are_independent_of_row_order(encoder, claims):
    actual, expected = (
        dict(zip(order, cluster_rows(make_rows(*order), encoder), strict=True)) for order in (claims, sorted(claims))
    )
    assert actual == expected


def test_clustering_handles_size_limits():
    assert get_cluster_ids(None) == []
    long_text = "The harbour is very deep. " * (MAX_CHARACTERS // 20)
    assert get_cluster_ids(None, long_text, long_text.upper(), f"{long_text} Truly.") == [0, 0, 1]
    actual = get_cluster_ids(None, *(f"{SCHOOLS} https://t.co/{index}" for index in range(2 * MAX_CLUSTER_SIZE)))
    assert set(actual) == {0}


def test_search_finds_synthetic_near_duplicates():
    rng = np.random.default_rng(0)
    vectors = rng.standard_normal((6000, 64), np.float32)
    vectors[3000:] = vectors[:3000] + 0.4 * vectors[3000:]
    pairs = find_similar_pairs(quantize_vectors(vectors), 0.75)
    assert len(pairs) > 0.98 * 3000 and (pairs[:, 1] - pairs[:, 0] == 3000).all()
    assert len(find_similar_pairs(quantize_vectors(np.ones((2500, 8), np.float32)), 0.9)) >= 2499


@pytest.mark.slow
def test_vectors_are_cached_and_independent_of_batch(encoder, cache_file, tmp_path, monkeypatch):
    texts = ["The ferry sank near the harbour", "Le ferry a coulé près du port", "Mangoes are ripe", "word " * 600]
    vectors = encoder.encode(texts)
    scores = compute_cosine_similarities(vectors, vectors)
    assert scores[0, 1] > 0.9 > 0.3 > scores[0, 2]
    with monkeypatch.context() as patch:
        patch.setattr(encoder, "_cache_file", tmp_path / "other.sqlite")
        assert (encoder.encode(["The plane fell near the harbour", texts[0]])[1] == vectors[0]).all()
    monkeypatch.setattr(encoder_module, "get_or_convert_model", lambda *_: pytest.fail("the model was loaded"))
    assert (SentenceEncoder(MODEL, cache_file).encode(texts[::-1]) == vectors[::-1]).all()


def test_unavailable_encoder_is_named_in_error(tmp_path):
    with pytest.raises(CaribcheckError, match="could not get the encoder not a name"):
        SentenceEncoder("not a name", tmp_path / "vectors.sqlite").encode(["text"])


def make_claims(*claims, **columns):
    ids = [f"{index:016x}" for index in range(len(claims))]
    defaults = {"id": ids, "origin": "crawl", "source": "news", "verdict": "false", "label_basis": "fact_checker"}
    defaults |= {"redistribute": True, "url": None, "territories": [[]] * len(claims)}
    return make_rows(*claims).assign(label=1, why_review=None, needs_review=False, **defaults | columns)


@pytest.mark.slow
def test_translation_of_test_row_joins_test_split(encoder):
    claims = make_claims(*DUPLICATE_PAIRS[6], note=["mine", "yours"])
    pool, assignments, _ = dedupe_claims(
        claims, pd.DataFrame({"id": claims["id"], "split": ["train", "test"]}), SPLIT_PARAMS, encoder
    )
    assert pool["split"].tolist() == assignments["split"].tolist() == ["test", "test"]
    assert pool["note"].tolist() == ["mine", "yours"] and set(pool["cluster"]) == {claims["id"][0]}


def test_reviewed_row_overrides_publisher_page():
    columns = {"origin": ["crawl", "dataset"], "verdict": ["false", "true"], "label_basis": [None, "reviewer"]}
    pool, _, stats = dedupe_claims(
        make_claims(SCHOOLS, SCHOOLS, id="a", **columns), pd.DataFrame(columns=["id", "split"]), SPLIT_PARAMS
    )
    assert pool["verdict"].tolist() == ["true"] and stats.rejected == {"repeated": 1}
