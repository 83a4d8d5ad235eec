"""Tests the publisher, year and explanation that pages and imports give their rows. The texts are model-written."""

import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.records.visibility import build_public_corpus
from caribcheck.nlp.explanations import MAX_EXPLANATION_CHARACTERS, select_explanation
from caribcheck.transforms.extract.imports.claim_files import ImportOptions, read_claim_file
from caribcheck.transforms.extract.page import read_page
from tests.support.synthetic_items import OUTLET, make_item, make_pool

CLAIM, FINDING, URL = "Garlic cures dengue in Jamaica", "No study shows that it does", "https://checks.test/garlic"
REVIEW = {"@type": "ClaimReview", "url": URL, "claimReviewed": CLAIM, "reviewRating": {"alternateName": "False"}}


def read_import(content, name="checks.csv", **columns):
    return read_claim_file(content.encode(), name, ImportOptions(columns), datetime.now(UTC))


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"author": {"@type": "Organization", "name": "Reef"}, "description": FINDING}, ("Reef", FINDING)),
        ({"author": {"@type": "Person", "name": "Ann"}, "publisher": {"name": "Reef"}}, ("Reef", None)),
        ({"author": "https://checks.test/", "description": CLAIM, "reviewBody": f"<p>{FINDING}</p>"}, ("", FINDING)),
        ({"reviewRating": {"name": "False", "ratingExplanation": FINDING}, "description": "A post"}, ("", FINDING)),
        ({"name": f"FALSE: {CLAIM}", "headline": FINDING}, ("", FINDING)),
        ({"name": CLAIM, "headline": CLAIM, "description": "Is it a cure?", "author": [None]}, ("", None)),
    ],
)
def test_claim_review_gives_publisher_and_explanation(fields, expected):
    (claim,) = read_import(json.dumps(REVIEW | fields), "checks.json").claims
    assert (claim.publisher, claim.explanation) == expected


def test_microdata_wrapper_does_not_hide_the_claim():
    content = f"""<div itemscope itemtype="https://schema.org/ClaimReview">
        <p itemprop="author" itemscope itemtype="https://schema.org/Organization"><b itemprop="name">Reef</b></p>
        <div itemprop="reviewBody"><p itemprop="claimReviewed">{CLAIM}</p><p itemprop="reviewRating">False</p></div>
        <p itemprop="description">{FINDING}</p><meta itemprop="datePublished" content="03/04/2021"></div>"""
    (check,) = read_page(content.encode(), URL).fact_checks
    assert (check.claim, check.publisher, check.explanations, check.year) == (CLAIM, "Reef", [FINDING], 2021)


@pytest.mark.parametrize(
    ("headers", "columns", "expected"),
    [
        ("Verificador,Explicación", {}, ("Reef", FINDING)),
        ("publisher,title", {}, ("Reef", FINDING)),
        ("source,notes", {}, ("", None)),
        ("outlet,notes", {}, ("", None)),
        ("source,notes", {"source": "source", "explanation": "notes"}, ("Reef", FINDING)),
    ],
)
def test_table_gives_publisher_year_and_explanation(headers, columns, expected):
    content = f"claim,rating,url,date,{headers}\n{CLAIM},False,{URL},March 2021,Reef,{FINDING}\n"
    (claim,) = read_import(content, **columns).claims
    assert (claim.publisher, claim.explanation, claim.published, claim.year) == (*expected, None, 2021)


def test_exported_pool_keeps_its_source_and_publisher():
    (claim,) = read_import(f"text,rating,label_basis,source,publisher\n{CLAIM},False,dataset,liar,PolitiFact\n").claims
    assert (claim.source, claim.publisher) == ("liar", "PolitiFact")


def test_added_explanation_makes_a_new_import_with_the_same_ids():
    files = [read_import(f"claim,rating,explanation\n{CLAIM},False,{cell}\n") for cell in ("", FINDING)]
    assert files[0].compute_digest() != files[1].compute_digest() and files[0].claims[0].id == files[1].claims[0].id


def test_debunk_headline_is_the_explanation_and_stays_private(tmp_path):
    headline = f"It is false that {CLAIM}"
    pool = make_pool(tmp_path, make_item(headline, **OUTLET))
    assert pool[["label_basis", "explanation"]].to_numpy().tolist() == [["debunk", headline]]
    assert len(corpus := build_public_corpus(pool)) == 1 and "explanation" not in corpus


@pytest.mark.parametrize(
    ("headline", "is_explanation"),
    [
        ("Jamaicans cure their dengue with garlic", False),
        ("A senator says garlic can cure dengue", False),
        ("Garlic will not cure dengue in Jamaica", True),
        ("Fake story says garlic can cure dengue", True),
        ("Doctors advise rest and fluids", True),
    ],
)
def test_headline_that_paraphrases_the_claim_is_no_explanation(headline, is_explanation):
    assert select_explanation(CLAIM, "False", headlines=[headline]) == (headline if is_explanation else None)


def test_long_explanation_without_spaces_keeps_its_start():
    assert select_explanation(CLAIM, "False", [f"{'水' * 20} {'火' * 700}"]) == f"{'水' * 20} {'火' * 578}…"


RESTATEMENTS = [CLAIM, f"False: “{CLAIM}”", f"FALSE: {CLAIM} | The Reef Times", f"{CLAIM[:16]}…", "False."]


@given(st.lists(st.sampled_from([*RESTATEMENTS, "", "x" * 999])))
def test_explanation_never_repeats_the_claim_or_rating(candidates):
    explanation = select_explanation(CLAIM, "False", [*candidates, f"{FINDING}. " * 99])
    assert explanation.startswith(FINDING) and len(explanation) <= MAX_EXPLANATION_CHARACTERS
