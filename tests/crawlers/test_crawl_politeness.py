"""The politeness policy, and the URL allowlist that a crawled page cannot bypass."""

import gzip
import time
from itertools import pairwise

import pytest

from caribcheck.crawlers.fetch.allowlist import find_url_violation
from caribcheck.crawlers.fetch.robots import RobotsRules
from caribcheck.crawlers.source import Source
from caribcheck.crawlers.warc import MAX_PAGE_BYTES
from tests.support.fake_site import FakeResponse, build_redirect


def compute_intervals(requests):
    return [request.time - previous_request.time for previous_request, request in pairwise(requests)]


@pytest.mark.slow
def test_robots_rules_crawl_delay_and_user_agent(harness, site_factory):
    robots = "Crawl-delay: 0.4\nUser-agent: *\nDisallow: /news/harbour-wall-is-mended-2\n"
    site = site_factory(article_count=4, faults={"/robots.txt": FakeResponse(robots)})
    unavailable_site = site_factory(article_count=4, faults={"/robots.txt": FakeResponse(status=503)})
    reports = harness.set_sources(
        site=site.build_source("feed"), unavailable=unavailable_site.build_source("feed")
    ).run_crawl()
    assert harness.list_article_numbers() == [1, 3, 4]
    assert reports["site"]["rejected"] == {"disallowed by robots.txt": 1} and not site.get_requests(site.get_path(2))
    assert min(compute_intervals(site.requests)) >= 0.39
    assert all(request.user_agent.startswith("caribcheck/") for request in site.requests)
    assert "HTTP 503 for robots.txt" in reports["unavailable"]["problems"][0]
    assert {request.path for request in unavailable_site.requests} == {"/robots.txt"}


@pytest.mark.slow
def test_request_delay_adapts_to_response_time(harness, site_factory):
    site = site_factory(article_count=4)
    site.faults[site.get_path(3)] = lambda request: time.sleep(1)
    harness.set_params(crawl={"delay": 0.2}).set_sources(site=site.build_source("feed")).run_crawl()
    assert [request.path for request in site.requests[2:]] == [site.get_path(number) for number in (4, 3, 2, 1)]
    assert min(compute_intervals(site.requests)) >= 0.15
    assert compute_intervals(site.requests)[-1] >= 0.45


@pytest.mark.slow
def test_retry_after_is_obeyed_and_persists_across_crawls(harness, site_factory):
    short_delay_site = site_factory(
        article_count=1, faults={"/feed": [FakeResponse(status=429, headers={"Retry-After": "1"})]}
    )
    long_delay_site = site_factory(
        article_count=1, faults={"/feed": [FakeResponse(status=503, headers={"Retry-After": "400"})]}
    )
    harness.set_sources(brief=short_delay_site.build_source("feed"), long=long_delay_site.build_source("feed"))
    cache_env = {"XDG_CACHE_HOME": str(harness.root.parent / "cache")}
    for _ in range(2):
        assert "backoff delay is too long" in harness.run_crawl(env=cache_env)["long"]["problems"][0]
    assert compute_intervals(short_delay_site.get_requests("/feed"))[0] >= 1 and harness.list_article_numbers(
        "brief"
    ) == [1]
    assert len(long_delay_site.requests) == 2


@pytest.mark.slow
def test_size_and_redirects_are_capped(harness, site_factory):
    site = site_factory(article_count=6)
    oversized_body = b" " * (MAX_PAGE_BYTES + 1)
    site.faults = {
        site.get_path(1): FakeResponse(oversized_body),
        site.get_path(2): FakeResponse(gzip.compress(oversized_body), headers={"Content-Encoding": "gzip"}),
        site.get_path(3): build_redirect(site.get_path(3)),
        site.get_path(4): build_redirect(site.get_path(5), 301),
    }
    report = harness.set_sources(site=site.build_source("feed")).run_crawl()["site"]
    assert report["rejected"] == {"too large": 2, "too many redirects": 1, "unchanged": 1}
    assert harness.list_article_numbers() == [5, 6]
    assert len(site.get_requests(site.get_path(3))) == 6


@pytest.mark.slow
def test_redirects_outside_allowlist_are_rejected(harness, site_factory, tmp_path):
    site, other_site = site_factory(article_count=5), site_factory(article_count=5)
    (tmp_path / "note.html").write_text("not for the archive")
    site.faults = {
        site.get_path(1): build_redirect((tmp_path / "note.html").as_uri()),
        site.get_path(2): build_redirect(other_site.url + other_site.get_path(2)),
        site.get_path(3): build_redirect(f"http://localhost:{other_site.port}{other_site.get_path(3)}"),
        site.get_path(4): build_redirect("http://[broken"),
    }
    report = harness.set_sources(site=site.build_source("feed")).run_crawl()["site"]
    assert report["rejected"] == {"not a web address": 2, "private address": 1, "undeclared host": 1}
    assert harness.list_article_numbers() == [5] and not other_site.requests


@pytest.mark.slow
def test_public_name_resolving_to_private_address_is_rejected(harness, site_factory):
    site = site_factory(article_count=1)
    harness.set_sources(site={"discovery": [{"feed": f"http://news.test:{site.port}/feed"}]})
    assert "private address" in harness.expect_error("crawl", "site", env={"CARIBCHECK_OFFLINE": "0"})
    assert not site.requests


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("https://news.test/story", None),
        ("http://m.news.test/story", None),
        ("https://feeds.test/news", None),
        ("https://othernews.test/story", "undeclared host"),
        ("https://news.test.elsewhere.test/", "undeclared host"),
        ("https://news.test@elsewhere.test/", "undeclared host"),
        ("https://news.test:8443/", "undeclared port"),
        ("ftp://news.test/story", "not a web address"),
    ],
)
def test_url_violations_are_detected(url, reason, monkeypatch):
    source = Source(name="a", title="A", url="https://www.news.test/", discovery=[{"feed": "https://feeds.test/news"}])
    assert find_url_violation(url, source, sample=False) == (reason or "CARIBCHECK_OFFLINE is set")
    monkeypatch.delenv("CARIBCHECK_OFFLINE")
    assert find_url_violation(url, source, sample=False) == reason


def test_real_robots_files_are_parsed(real_pages):
    barbados_rules = RobotsRules((real_pages / "barbadostoday/robots_2026-08_QUOTED.txt").read_bytes())
    diario_rules = RobotsRules((real_pages / "diariolibre/robots_2026-08_QUOTED.txt").read_bytes())
    assert (barbados_rules.delay, diario_rules.delay, len(diario_rules.sitemaps)) == (10, 0, 2)
    assert not diario_rules.allows_url("https://www.diariolibre.com/xstatic/a")
