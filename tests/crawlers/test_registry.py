"""Every built-in source has a fixture page, from which the expected fields are extracted."""

import hashlib
from pathlib import Path

import pytest
import yaml

from caribcheck.core.text.urls import get_page_key
from caribcheck.crawlers.registry import load_builtin_sources
from caribcheck.transforms.extract.page import read_page

PAGES = Path(__file__).with_name("pages")
EXPECTED = yaml.safe_load((PAGES / "expected.yaml").read_text(encoding="utf-8"))
SOURCES = load_builtin_sources()


def hash_text(text):
    return hashlib.sha256(text.encode()).hexdigest()[:8]


@pytest.mark.parametrize("source_name", sorted(SOURCES.keys() | EXPECTED.keys()))
def test_source_page_is_extracted(source_name, request):
    assert EXPECTED.get(source_name), f"add a page of {source_name} to tests/crawlers/pages/expected.yaml"
    source = SOURCES[source_name]
    assert source.tried == any("saved" in expected for expected in EXPECTED[source_name])
    for expected in EXPECTED[source_name]:
        if "saved" in expected:
            directory = request.getfixturevalue("real_pages")
            urls = dict(line.split("\t") for line in (directory / "index.tsv").read_text("utf-8").splitlines())
            file, url, encode_text = directory / expected["saved"], urls.get(expected["saved"]), hash_text
        else:
            file, url, encode_text = PAGES / expected["imitation"], expected["url"], str
        page = read_page(file.read_bytes(), url, "application/json" if file.suffix == ".json" else "", source)

        assert page.problem is None
        assert (encode_text(page.title), page.published) == (expected["title"], expected["published"])
        assert expected["words"][0] <= len(page.body.split()) <= expected["words"][1]
        expected_checks = [(expected["claim"], expected["rating"])] if "claim" in expected else []
        assert [(encode_text(check.claim), encode_text(check.rating)) for check in page.fact_checks] == expected_checks
        assert url is None or get_page_key(page.url) == get_page_key(url)
        # An API, or a site whose URL is unknown, has no hosts.
        assert source.owns_url(page.url) or not source.domains
        assert source.is_article_url(page.url)
