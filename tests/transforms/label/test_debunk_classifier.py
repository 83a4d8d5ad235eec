"""Tests the labels that depend on the debunk classifier. The sentences are model-written, and unseen by it."""

import pandas as pd
import pytest

from caribcheck.cache.row_cache import RowCache
from caribcheck.core.records.rated_kind import get_rated_kind
from caribcheck.core.records.schema import ReviewReason, items_to_frame
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.inference.model_ids import ENCODER
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.transforms.label.stage import label_items, label_outlet_headlines
from tests.support.synthetic_items import HOAX, OUTLET, make_item

DEBUNKS = [
    "WhatsApp voice note on tsunami traced to prankster",
    "Photo of lion in St Thomas came from a South African safari site",
    "Ginger won't cure your chikungunya",
    "El audio del supuesto toque de queda lo grabó un comediante",
    "Bericht over gratis brommers blijkt verzinsel",
    "Video di tribon na Mambo no ta di Kòrsou",
]
NEWS = [
    "Three killed in St James crash",
    "No water for Penal residents until Friday",
    "Scammers get five years in prison",
    "Guyana will not negotiate Essequibo, says Ali",
]
CORRECTION = "Garlic does not cure dengue in Jamaica"


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return SentenceEncoder(ENCODER, tmp_path_factory.mktemp("debunks") / "vectors.sqlite")


def compute_labels(items, encoder=None, **options):
    return label_items(items_to_frame(items).assign(language="en"), encoder=encoder, **options)[0]


def make_rated_headline(text, rating="False", **fields):
    return make_item(text, kind="rated_headline", rating=rating, **fields)


@pytest.mark.parametrize(
    ("headlines", "kind"),
    [
        ([], "rated"),
        (["No, it does not"], "rated"),
        (["False: “Garlic cures dengue”"], "rated"),
        (["It is false that garlic cures dengue"], "rated"),
        (["Fact check: Garlic cures dengue? False"], "rated"),
        (["Garlic cures dengue. Why do some doubt it?"], "rated_headline"),
        (["", "GARLIC cures dengue | Checks"], "rated_headline"),
        (["[Fact check] Garlic cures dengue"], "rated_headline"),
    ],
)
def test_claim_that_repeats_a_headline_is_marked(headlines, kind):
    assert get_rated_kind("Garlic cures dengue.", headlines) == kind


@pytest.mark.parametrize(
    ("item", "text", "verdict"),
    [
        (make_rated_headline(CORRECTION), CORRECTION, None),
        (make_rated_headline(CORRECTION, "Misleading"), CORRECTION, None),
        (make_rated_headline("FALSE: The bridge is standing"), "FALSE: The bridge is standing", None),
        (make_rated_headline("Tsunami warning is a hoax"), "Tsunami warning is a hoax", None),
        (make_rated_headline(CORRECTION, "True"), CORRECTION, "true"),
        (make_rated_headline("It is false that masks do not work"), "Masks do not work", "false"),
        (make_rated_headline(HOAX), HOAX, "false"),
        (make_item("Masks do not work", rating="False"), "Masks do not work", "false"),
    ],
)
def test_rated_headline_with_the_form_of_a_correction_has_no_verdict(item, text, verdict):
    [row] = compute_labels([item]).itertuples()
    assert (row.text, row.verdict, row.needs_review) == (text, verdict, verdict is None)


def test_import_of_mostly_corrections_goes_to_review_whole():
    def make_import(import_id, correction_count, hoax_count):
        texts = [CORRECTION] * correction_count + [HOAX] * hoax_count
        return [make_rated_headline(text, import_id=import_id) for text in texts]

    true_item = make_rated_headline(HOAX, "True", import_id="headlines")
    claims = compute_labels(
        [*make_import("headlines", 8, 2), true_item, *make_import("hoaxes", 2, 8), *make_import("small", 1, 1)]
    )
    assert claims.groupby("import_id")["verdict"].count().to_dict() == {"headlines": 1, "hoaxes": 8, "small": 1}


@pytest.mark.slow
def test_debunk_without_a_cue_is_not_presumed_real(encoder):
    expected = [(None, ReviewReason.DEBUNK)] * len(DEBUNKS) + [(0, None)] * len(NEWS)
    claims = compute_labels([make_item(text, **OUTLET) for text in DEBUNKS + NEWS], encoder)
    assert list(zip(claims["label"], claims["why_review"], strict=True)) == expected
    assert [(result.label, result.why_review) for result in label_outlet_headlines(DEBUNKS + NEWS, encoder)] == expected


@pytest.mark.slow
def test_affirmative_correction_is_not_stored_as_the_false_claim(encoder):
    corrections = [
        "Photo of flooded airport was taken in Manila in 2012",
        "The Kingston ferry is still sailing as usual",
    ]
    hoaxes = [HOAX, "Bush tea cures cholera in one day"]
    claims = compute_labels(map(make_rated_headline, corrections + hoaxes), encoder)
    assert claims["verdict"].tolist() == [None, None, "false", "false"]


@pytest.mark.slow
def test_second_run_encodes_only_new_headlines(encoder, tmp_path, monkeypatch):
    row_cache, encoded_texts, encode = RowCache(Workspace(tmp_path)), [], encoder.encode
    items = [make_item(text, **OUTLET) for text in (DEBUNKS[0], *NEWS[:2])]
    compute_labels(items[:2], encoder, row_cache=row_cache)
    monkeypatch.setattr(encoder, "encode", lambda texts: encoded_texts.extend(texts) or encode(texts))
    assert compute_labels(items, encoder, row_cache=row_cache)["needs_review"].tolist() == [True, False, False]
    assert encoded_texts == [NEWS[1]]


@pytest.mark.slow
def test_few_real_headlines_of_an_unseen_outlet_go_to_review(encoder, real_data):
    articles = pd.read_csv(real_data / "puerto_rico_news/medios_pr.csv")
    titles = articles.loc[articles["media"] == "El Nuevo Dia", "title"].tolist()[:150]
    assert sum(bool(result.why_review) for result in label_outlet_headlines(titles, encoder)) < 0.1 * len(titles)
