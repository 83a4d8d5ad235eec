"""Evidence retrieval. The articles are model-written."""

import json
import shutil
from datetime import UTC, date, datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.cache.artifact_cache import MANIFEST_FILE, get_or_build_index
from caribcheck.checking.claim_parser import ClaimParser
from caribcheck.checking.evidence import article_index
from caribcheck.checking.evidence.article_index import Article
from caribcheck.checking.evidence.entailment import predict_stances, propose_stance
from caribcheck.checking.evidence.passages import select_passages
from caribcheck.checking.evidence.reported_speech import is_reported_speech
from caribcheck.checking.evidence.retriever import EvidenceRetriever
from caribcheck.core.params import load_params
from caribcheck.core.progress import log
from caribcheck.core.records.reviews import IMPORT_PREFIX, PAGE_PREFIX, ROW_PREFIX, add_review_batch
from caribcheck.core.records.schema import POOL_COLUMNS, write_records
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.core.text.urls import get_page_key
from caribcheck.core.workspace import POOL_CLAIMS, Workspace
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.inference.cross_encoder import CrossEncoder, get_cross_encoder
from tests.support.harness import REPO_ROOT
from tests.support.synthetic_pool import PRESUMED_REAL, make_claim

pytestmark = pytest.mark.slow

PARAMS = load_params(Workspace(REPO_ROOT))
FILLER = "Residents gathered at the market on Saturday morning.\nThe council meets again next month.\n"
DENIAL = {"rating": None, "verdict": None, "label": None, "label_basis": None, "needs_review": True}
# Each entry is (pool row, headline if it differs from the row's text, body).
ARTICLES = [
    (
        make_claim(0, "A busy week in Parliament", **PRESUMED_REAL, import_id="week"),
        None,
        FILLER * 9 + "Jamaica has banned plastic straws in all restaurants.\n" + FILLER,
    ),
    (
        make_claim(1, "Drinking bleach cures COVID-19"),
        "False: “Drinking bleach cures COVID-19”",
        "Drinking bleach cures COVID-19.\nA glass of household bleach will rid you of the coronavirus, according to "
        "the clip.\nDoctors say that drinking bleach does not cure COVID-19 and can kill.\n"
        "Drinking bleach does not cure COVID-19.",
    ),
    (
        make_claim(2, "Ministry denies that the Castries hospital has closed", **DENIAL),
        None,
        "The Castries hospital has closed, callers told a radio show.\nThe hospital in Castries remains open.",
    ),
    (
        make_claim(3, "Puerto Rico reabre sus playas", **PRESUMED_REAL, language="es"),
        None,
        "Todas las playas de Puerto Rico reabrieron al público este lunes.\nLos comerciantes celebraron la noticia.",
    ),
    (
        make_claim(4, "Barbados counts its dengue cases", **PRESUMED_REAL),
        None,
        f"Barbados recorded 40 cases of dengue in March.\n{FILLER}A message circulating on WhatsApp says that papaya "
        "leaves cure dengue.\nDo papaya leaves cure dengue?",
    ),
    (make_claim(5, "Opinion: the moon landing", **PRESUMED_REAL), None, "The moon landing was filmed in a studio."),
    (
        make_claim(6, "Pon Miragwàn nan fèmen", **PRESUMED_REAL, language="ht"),
        None,
        "Pon Miragwàn nan fèmen depi lendi maten.",
    ),
]
UNRELEASED = make_claim(7, "Sargassum blocks the harbour"), None, "Sargassum has blocked the harbour at Roseau."


def write_inputs(workspace, entries):
    def build_article(row, title, body):
        published_at = datetime(2021, 3, 4, 12, tzinfo=UTC) if row["language"] == "en" else None
        return {
            "url": row["url"],
            "source": "reef",
            "title": title or row["text"],
            "published": published_at,
            "body": body,
        }

    rows = pd.DataFrame([{name: row.get(name) for name in POOL_COLUMNS} for row, _, _ in [*entries, UNRELEASED]])
    write_records(rows[:-1], workspace / POOL_CLAIMS)
    write_records(rows[["id", "url", "import_id"]], workspace.get_records_path("extract"))
    pages = pd.DataFrame([build_article(*entry) for entry in [*entries, UNRELEASED]])
    write_records(pages, workspace.get_records_path("extract", "articles"))


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    return ClaimParser(Workspace(tmp_path_factory.mktemp("vectors")), PARAMS)


@pytest.fixture
def workspace(tmp_path):
    write_inputs(Workspace(tmp_path), ARTICLES)
    return Workspace(tmp_path)


@pytest.fixture
def evidence_finder(workspace, parser):
    def find_evidence(text, language="en"):
        claims = [parser.parse_claim(text, language)]
        return EvidenceRetriever(workspace, PARAMS, parser).find_evidence(claims, parser.encode_claims(claims))[0]

    return find_evidence


def get_stances(evidence):
    return {quote.stance for quote in evidence}


def test_a_sentence_deep_in_an_article_is_quoted_with_its_source(evidence_finder):
    (evidence,) = evidence_finder("Plastic straws are banned in Jamaica")
    assert (evidence.sentence, evidence.stance) == ("Jamaica has banned plastic straws in all restaurants.", "supports")
    assert (evidence.source, evidence.url, evidence.published) == ("reef", ARTICLES[0][0]["url"], date(2021, 3, 4))
    assert json.loads(json.dumps(evidence.as_json()))["published"] == "2021-03-04"
    assert get_stances(evidence_finder("Jamaica has not banned plastic straws")) == {"refutes"}


def test_false_claim_quoted_by_a_fact_check_is_not_support(evidence_finder):
    evidence = evidence_finder("Drinking bleach cures COVID-19")
    assert (evidence[0].sentence, evidence[0].stance) == ("Drinking bleach does not cure COVID-19.", "refutes")
    assert evidence[0].confidence >= 0.97 and get_stances(evidence[1:]) == {"not_enough"}
    assert "refutes" not in get_stances(evidence_finder("Drinking bleach does not cure COVID-19"))


def test_denied_or_reported_claim_is_not_support(evidence_finder):
    (quote,) = evidence_finder("The Castries hospital has closed")
    assert quote.sentence.startswith("Ministry denies") and quote.stance == "not_enough"
    assert not any("papaya" in quote.sentence for quote in evidence_finder("Papaya leaves cure dengue"))


def test_different_territory_or_number_is_not_support(evidence_finder):
    assert "supports" in get_stances(evidence_finder("Barbados had 40 cases of dengue in March"))
    assert get_stances(evidence_finder("Barbados had 400 cases of dengue in March")) == {"not_enough"}
    assert evidence_finder("Grenada had 40 cases of dengue in March") == ()


def test_sentence_on_the_same_topic_is_not_enough(evidence_finder):
    assert get_stances(evidence_finder("Barbados is hiding its dengue cases")) == {"not_enough"}


def test_spanish_sentence_is_quoted_without_a_stance(evidence_finder):
    evidence = evidence_finder("The beaches of Puerto Rico have reopened")[0]
    assert (evidence.language, evidence.stance, evidence.confidence) == ("es", "not_enough", None)
    assert get_stances(evidence_finder("Las playas de Puerto Rico reabrieron", "es")) == {"not_enough"}


def test_creole_sentence_is_quoted_but_not_classified(evidence_finder):
    assert {(quote.stance, quote.confidence) for quote in evidence_finder("Pon Miragwàn nan fèmen", "ht")} == {
        ("not_enough", None)
    }


@pytest.mark.parametrize(
    "text",
    [
        "The moon landing was filmed in a studio",
        "Sargassum has blocked the harbour at Roseau",
        'NEAR("a" OR *) -',
        "the",
    ],
)
def test_opinion_unreleased_pages_and_search_syntax_find_nothing(evidence_finder, text):
    assert evidence_finder(text) == ()


@pytest.mark.parametrize(
    "target",
    [PAGE_PREFIX + get_page_key(ARTICLES[0][0]["url"]), ROW_PREFIX + ARTICLES[0][0]["id"], IMPORT_PREFIX + "week"],
)
def test_a_withdrawn_page_is_not_quoted_even_before_the_next_release(workspace, evidence_finder, target):
    assert evidence_finder("Plastic straws are banned in Jamaica")
    add_review_batch(workspace, tombstones={target: "asked"})
    assert evidence_finder("Plastic straws are banned in Jamaica") == ()


@pytest.mark.parametrize("fault", ["absent", "half written", "empty"])
def test_without_articles_there_is_no_evidence(workspace, evidence_finder, fault, monkeypatch):
    warnings = []
    monkeypatch.setattr(log, "warning", lambda *arguments: warnings.append(arguments[0]))
    (workspace / "dvc.lock").touch()
    path = workspace.get_records_path("extract", "articles")
    if fault == "absent":
        shutil.rmtree(path.parent)
    elif fault == "empty":
        write_inputs(workspace, [])
    else:
        path.write_bytes(path.read_bytes()[:100])
    assert evidence_finder("Plastic straws are banned in Jamaica") == ()
    assert sum(warning.startswith("No evidence") for warning in warnings) == (fault != "empty")


@pytest.mark.parametrize("name", ["articles.sqlite", "vectors.npy", MANIFEST_FILE])
def test_corrupt_index_is_rebuilt(workspace, evidence_finder, name):
    expected = evidence_finder("Plastic straws are banned in Jamaica")
    next(workspace.root.rglob(name)).write_bytes(b"not an index" * 99)
    assert evidence_finder("Plastic straws are banned in Jamaica") == expected != ()


def test_incremental_index_matches_a_full_rebuild(workspace, parser, tmp_path_factory, monkeypatch):
    def build_and_search_index(target_workspace, entries):
        write_inputs(target_workspace, entries)
        directory = get_or_build_index(
            target_workspace,
            "articles",
            str(entries),
            lambda output_dir: article_index.write_article_index(output_dir, target_workspace, parser),
        )
        words = [["council"], ["bleach", "hospital"], ["straws", "dengue", "market"], ["bicycles"]]
        return list(
            article_index.ArticleIndex(directory).search_articles(
                ["the"] * 4, parser.encoder.encode(["the"] * 4), words
            )
        )

    # Their bodies have equal scores, so row order breaks the tie.
    tied_entries = [(make_claim(10 + index, f"Story {index}", **PRESUMED_REAL), None, FILLER) for index in range(6)]
    updated_entries = [*tied_entries, (*ARTICLES[0][:2], "Bicycles are free."), *ARTICLES[2:]]
    build_and_search_index(workspace, [*ARTICLES, *tied_entries[3:]])
    expected = build_and_search_index(Workspace(tmp_path_factory.mktemp("new")), updated_entries)
    added_titles, insert_article = [], article_index._insert_article
    monkeypatch.setattr(
        article_index,
        "_insert_article",
        lambda db, article: added_titles.append(article.title) or insert_article(db, article),
    )
    assert build_and_search_index(workspace, updated_entries) == expected and all(expected)
    assert added_titles == ["Story 0", "Story 1", "Story 2", ARTICLES[0][0]["text"]]


@pytest.mark.parametrize(
    ("sentence", "next_sentence", "expected"),
    [
        ("The airport has closed.", "That is not true.", True),
        ("Selon une publication, l'aéroport est fermé.", "", True),
        ("Un mensaje asegura que el aeropuerto cerró.", "", True),
        ("The airport has closed.", "Flights go to Antigua.", False),
        ("The claim that the airport has closed is false.", "", False),
    ],
)
def test_reported_speech_is_detected(sentence, next_sentence, expected):
    assert is_reported_speech(sentence, next_sentence, Article("", "", "", None, "en", "", [], False)) == expected


@given(
    st.lists(st.sampled_from(["Rain", "fell", "on", "Nevis", "not", ".", "\n", "“", "?", "3"]) | st.text(max_size=3))
)
def test_quotation_is_a_substring_of_the_article(tokens):
    article = Article("", "", "", None, "en", " ".join(tokens), [], False)
    for passage in select_passages(Claim("Rain fell on Nevis", "en", ""), [article]):
        assert normalize_phrase(passage.text) in normalize_phrase(article.body)


def get_passages(claim, body, disputed_claims=()):
    article = Article("", "", "", None, claim.language, body, list(disputed_claims), bool(disputed_claims))
    return select_passages(claim, [article])


GARLIC = Claim("Garlic cures dengue fever", "en", "")


@pytest.mark.parametrize(
    ("text", "language", "body"),
    [
        (
            "Filling containers with standing water reduces mosquito breeding sites",
            "en",
            "Emptying containers with standing water reduces mosquito breeding sites around the home.",
        ),
        ("El pez globo se puede comer sin peligro", "es", "El pez león se puede comer sin peligro una vez limpio."),
        ("Pufferfish are safe to eat", "en", "Lionfish are safe to eat once the spines are removed."),
        ("Storing water in drums prevents dengue", "en", "Covering drums used for storing water prevents dengue."),
        ("Ginger cures dengue fever", "en", "Garlic does not cure dengue fever."),
        ("Ginger cures dengue fever", "en", "Ginger relieves nausea but garlic does not cure dengue fever."),
        ("Schools in Barbados will reopen", "en", "Schools in Barbados will not reopen on Monday."),
        ("Vaccines are safe for children", "en", "Vaccines are not safe for children, protesters chanted."),
        (GARLIC.text, "en", "Garlic cures dengue fever."),
        (GARLIC.text, "en", "Vendors swear that garlic cures dengue fever."),
        (GARLIC.text, "en", "Garlic cures dengue fever in two days, some grandmothers swear."),
        (GARLIC.text, "en", "Garlic is said to cure dengue fever."),
        (GARLIC.text, "en", "Garlic cures dengue fever if you believe Facebook."),
        (GARLIC.text, "en", "Garlic cures dengue fever in two days. Nonsense, say doctors."),
        (GARLIC.text, "en", "A voice note is making the rounds.\nGarlic cures dengue fever in two days."),
    ],
)
def test_other_action_species_remedy_or_retold_claim_is_quoted_without_inference(text, language, body):
    claim = Claim(text, language, "")
    passages = get_passages(claim, body)
    # Loading this model would raise.
    assert passages and predict_stances(CrossEncoder("not a name"), [claim], [passages]) == [None]


def test_model_rejects_a_candidate_with_the_same_terms_and_another_meaning():
    claims = [Claim("Jamaica beat Haiti in the final", "en", ""), GARLIC, Claim("Jamaica banned straws", "en", "")]
    bodies = ["Haiti beat Jamaica in the final on Sunday.", "Garlic is touted as a cure for dengue fever."]
    passage_lists = list(map(get_passages, claims, [*bodies, "Jamaica has banned straws in all restaurants."]))
    assert all(propose_stance(claim, passages[0]) for claim, passages in zip(claims, passage_lists, strict=True))
    predictions = predict_stances(get_cross_encoder(PARAMS.check.entailment), claims, passage_lists)
    assert [prediction and prediction.stance for prediction in predictions] == [None, None, "supports"]


def test_sentences_that_disagree_get_no_stance():
    bodies = "Garlic cures dengue fever in two days.", "Garlic does not cure dengue fever."
    passages = [passage for body in bodies for passage in get_passages(GARLIC, body)]
    assert [propose_stance(GARLIC, passage) for passage in passages] == ["supports", "refutes"]
    assert predict_stances(CrossEncoder("not a name"), [GARLIC], [passages]) == [None]


def test_fact_check_refutes_only_the_claim_that_it_disputes():
    claim, body = Claim("Vaccines prevent measles", "en", ""), "Vaccines do not prevent measles."
    for disputed_claim, expected in ((claim.text, "refutes"), ("Vaccines are useless against measles", None)):
        (passage,) = get_passages(claim, body, disputed_claims=[disputed_claim])
        assert propose_stance(claim, passage) == expected


def test_at_most_two_passages_per_claim_need_encoding():
    articles = [
        Article("", "", "", None, "en", f"Dengue fever cases rose by {count}.", [], False) for count in range(5)
    ]
    assert [passage.needs_encoding for passage in select_passages(GARLIC, articles)] == [True, True]
