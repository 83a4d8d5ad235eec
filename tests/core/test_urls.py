import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.records.schema import compute_claim_id
from caribcheck.core.text.urls import extract_url, find_link, get_page_key, is_public_url, normalize_url


@pytest.mark.parametrize(
    "variant",
    [
        "http://news.test/2024/café",
        "https://WWW.News.test:443/2024/caf%C3%A9/",
        "https://news.test/amp/2024/café",
        "https://news.test//2024/café/amp/",
        "https://reader:secret@news.test/2024/café?utm_source=x&fbclid=y&traffic_source=rss#top",
    ],
)
def test_url_variants_share_page_key(variant):
    assert get_page_key(normalize_url(variant)) == "news.test/2024/café" and "secret" not in normalize_url(variant)


def test_identifying_query_is_preserved():
    assert len({get_page_key(normalize_url(f"https://checks.test/?ifcn_misinformation={slug}")) for slug in "ab"}) == 2


def test_ids_never_change():
    """Released corpora contain these ids."""
    assert compute_claim_id("https://news.test/story", "") == "423d19645f3fbef2"


@pytest.mark.parametrize(
    ("cell", "url"),
    [
        ("In Georgian - https://checks.test/a https://checks.test/b", "https://checks.test/a"),
        ("checks.test/a ", "https://checks.test/a"),
        ("The claim was typed here.", None),
    ],
)
def test_url_is_extracted_from_cell(cell, url):
    assert extract_url(cell) == url


@pytest.mark.parametrize(
    ("cell", "path"),
    [
        ("https://checks.test/a, https://checks.test/z", "a"),
        ("https://checks.test/a;https://checks.test/z", "a"),
        ("(see https://checks.test/a), twice", "a"),
        ("Checked at «https://checks.test/a»!", "a"),
        ("checks.test/a.", "a"),
        ("['https://checks.test/a', 'https://checks.test/z']", "a"),
        ("[https://checks.test/a](https://checks.test/z)", "a"),
        ('=HYPERLINK("https://checks.test/a","Read")', "a"),
        ('<a href="https://checks.test/a">Read</a>', "a"),
        ("https://checks.test/Dengue_(virus)", "Dengue_(virus)"),
        ("(https://checks.test/Dengue_(virus)).", "Dengue_(virus)"),
        ("https://checks.test/l'eau,1,2-", "l'eau,1,2-"),
        ("https://checks.test/a?to=https://checks.test/z", "a?to=https://checks.test/z"),
    ],
)
def test_typed_link_excludes_surrounding_punctuation(cell, path):
    assert find_link(cell) == f"https://checks.test/{path}"


def test_private_hosts_are_not_public():
    assert is_public_url("https://news.test/") and not any(
        map(is_public_url, ("http://127.0.0.1/", "http://intranet/"))
    )


@given(st.one_of(st.text(), st.text("ab./:@?#&=%[]1 ").map("http://{}".format)))
def test_normalize_url_is_idempotent_and_never_raises(text):
    if url := normalize_url(text):
        assert normalize_url(url) == url and get_page_key(url)
