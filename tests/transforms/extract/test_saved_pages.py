"""Tests the page parser on real saved pages, which are copyrighted and therefore not in the repository."""

import json
from datetime import datetime

import pytest

from caribcheck.crawlers.fetch.challenge import is_challenge
from caribcheck.crawlers.registry import find_source_for_url, load_builtin_sources
from caribcheck.transforms.extract.page import read_page

# Each review's rating word count (some ratings are whole sentences) and date.
REVIEWS = {
    "afp/de_2026.html": [(1, "2026-05-13")],
    "apis/datacommons_one_feed_item.json": [(17, "2019-09-20")],
    "apis/google_factcheck_one_claim.json": [(1, "2019-06-20")],
    "claimreview/SPEC_EXAMPLE_microdata.html": [(1, "2014-07-23")],
    "claimreview/en_africacheck_old.html": [(1, "2020-07-06")],
    "claimreview/en_cite_zw.html": [(24, "2021-06-18")],
    "claimreview/en_indiatoday_mixed_types.html": [(2, "2020-10-13")],
    "claimreview/en_newschecker.html": [(1, "2022-11-27")],
    "claimreview/en_newsnation.in_076f4f33.html": [(1, "2019-11-19")],
    "claimreview/en_polygraph.info_1ee91d1f.html": [(1, "2019-11-18")],
    "claimreview/en_snopes.com_8380689f.html": [(1, "2019-11-18")],
    "claimreview/en_vishvas.html": [(1, "2022-11-01")],
    "claimreview/es_newtral_fake.html": [(1, "2022-10-17")],
    "claimreview/es_univision_no_claimreview.html": [],
    "claimreview/fr_20minutes.html": [(1, "2022-05-11")],
    "claimreview/fr_20minutes_no_claimreview.html": [],
    "claimreview/pt_aosfatos.html": [(1, "2022-08-11")],
    "claimreview/pt_lupa.html": [(1, "2020-08-31")],
}


def test_body_matches_gold_snippets(real_pages):
    sources = load_builtin_sources().values()
    for file, expected in json.loads((real_pages / "caribbean_other/gold_snippets.json").read_bytes()).items():
        source = find_source_for_url(expected["url"], sources)
        page = read_page((real_pages / file).read_bytes(), expected["url"], source=source)
        # One of the snippets is its page's headline, which is not part of the body here.
        text = " ".join([page.title, *page.body.split()])
        assert [snippet for snippet in expected["with"] if snippet not in text] == [], file
        assert [snippet for snippet in expected["without"] if snippet in text] == [], file
        if "date" in expected:
            assert str(datetime.fromisoformat(page.published).astimezone(source.timezone).date()) == expected["date"], (
                file
            )
            assert page.title.casefold() == expected["title"].casefold(), file


@pytest.mark.parametrize("file", REVIEWS)
def test_claim_reviews_are_extracted(real_pages, file):
    page = read_page((real_pages / file).read_bytes(), None, "application/json" if file.endswith("json") else "")
    assert page.problem is None
    assert [(len(check.rating.split()), check.published[:10]) for check in page.fact_checks] == REVIEWS[file]


def test_only_listing_page_is_rejected_without_url(real_pages):
    problems = {file.name: read_page(file.read_bytes(), None).problem for file in real_pages.glob("*/*.html")}
    assert {name: problem for name, problem in problems.items() if problem} == {
        "tt_category_crime_2025.html": "listing page"
    }


def test_no_feed_or_api_reply_is_a_challenge(real_pages):
    assert [file.name for file in real_pages.glob("*/*") if is_challenge(file.read_bytes())] == []
