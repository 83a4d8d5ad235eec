"""A failing source is always reported, and never stops the other sources."""

import time

import pytest

from tests.support.fake_site import CHALLENGE, FakeResponse, FakeSite, render_article

pytestmark = pytest.mark.slow


def test_each_page_failure_is_retried_or_counted(harness, site_factory):
    site = site_factory(article_count=12)
    truncated_response = FakeResponse("<html>", headers={"Content-Length": 5000})
    site.faults = {
        site.get_path(1): FakeResponse(status=403),
        site.get_path(2): FakeResponse(status=404),
        site.get_path(3): FakeResponse(status=500),
        site.get_path(4): lambda request: time.sleep(1),
        site.get_path(5): truncated_response,
        site.get_path(6): FakeResponse(CHALLENGE),
        site.get_path(7): FakeResponse(CHALLENGE, 403),
        site.get_path(8): FakeResponse("%PDF", headers={"Content-Type": "application/pdf"}),
        site.get_path(9): [FakeResponse(status=502), FakeResponse(status=429)],
        site.get_path(10): [truncated_response],
    }
    report = harness.set_params(crawl={"timeout": 0.7}).set_sources(site=site.build_source("feed")).run_crawl()["site"]
    assert harness.list_article_numbers() == [9, 10, 11, 12]
    single_reasons = (
        "blocked with HTTP 403",
        "HTTP 404",
        "HTTP 500",
        "timed out",
        "connection failed",
        "not a web page",
    )
    assert report["rejected"] == dict.fromkeys(single_reasons, 1) | {"challenge page": 2}
    assert report["in"] == 12
    assert [len(site.get_requests(site.get_path(number))) for number in (1, 2, 3)] == [1, 1, 3]


def test_next_discovery_method_is_tried_after_failure_or_empty_listing(harness, site_factory):
    site = site_factory(article_count=3)
    site.faults = {
        "/api/wp/v2/posts": FakeResponse(status=401),
        "/feed": FakeResponse("<rss/>"),
        "/sitemap.xml": FakeResponse("<p>Hi"),
    }
    report = harness.set_sources(site=site.build_source("wordpress", "feed", "sitemap", "listing", "next")).run_crawl()[
        "site"
    ]
    assert harness.list_article_numbers() == [1, 2, 3]
    causes = [problem.rpartition(": ")[2] for problem in report["problems"]]
    assert causes == ["blocked with HTTP 401", "0 articles listed, below the floor of 1", "not a sitemap"]
    assert len(site.get_requests("/page/1/")) == 1


def test_interrupted_listing_is_reported_and_resumed(harness, site_factory):
    site = site_factory(article_count=100)
    harness.set_sources(site=site.build_source("listing")).run_crawl()
    site.article_count, site.faults["/page/7/"] = 200, FakeResponse(status=500)
    assert "incomplete after 72 articles: HTTP 500" in harness.run_crawl()["site"]["problems"][0]
    site.faults.clear()
    harness.run_crawl()
    assert harness.list_article_numbers() == list(range(76, 201))


def test_paging_ends_when_a_site_repeats_its_last_page(harness, site_factory):
    listing, api = site_factory(article_count=5), site_factory(article_count=5)
    listing.faults["/page/2/"] = listing._render_listing(1)
    api.faults["/api/wp/v2/posts"] = api._render_posts(1, 100)
    reports = harness.set_sources(listing=listing.build_source("listing"), api=api.build_source("wordpress")).run_crawl(
        "--since", "2000-01-01"
    )
    assert [(report["kept"], report["state"]) for report in reports.values()] == [(5, "ok")] * 2
    assert not listing.get_requests("/page/3/") and len(api.get_requests("/api/wp/v2/posts")) == 2


def test_broken_sources_are_reported_without_stopping_others(harness, site_factory):
    closed_site = FakeSite()
    closed_site.close()
    empty_page = FakeResponse('<html><body><div id="app"></div><script src="/app.js"></script></body></html>')
    blocked_site = site_factory(article_count=100, faults={"/news/*": FakeResponse(status=403)})
    harness.set_params(crawl={"first": 100}).set_sources(
        good=site_factory(article_count=3).build_source("feed"),
        gone=closed_site.build_source("feed"),
        blocked=blocked_site.build_source("sitemap"),
        redesigned=site_factory(article_count=5, faults={"/news/*": empty_page}).build_source("feed"),
        shrunk=site_factory(article_count=3).build_source("feed", floor=10),
    )
    reports = harness.run_crawl()
    assert [name for name, report in reports.items() if report["state"] != "broken"] == ["good"]
    assert "connection refused" in reports["gone"]["problems"][0]
    assert "blocked with HTTP 403" in reports["blocked"]["problems"][0] and len(blocked_site.requests) < 35
    assert "5 empty page" in reports["redesigned"]["problems"][0]
    assert "below the floor of 10" in reports["shrunk"]["problems"][0]
    last_crawls = {row["name"]: row["last_crawl"] for row in harness.run_json("sources")}
    assert (
        last_crawls["gone"]["state"] == "broken"
        and last_crawls["good"]["kept"] == 3
        and last_crawls["loop-news"] is None
    )

    harness.set_sources(gone=closed_site.build_source("feed"), blocked=blocked_site.build_source("sitemap"))
    assert "all 2 sources are broken" in harness.expect_error("run")
    assert harness.run_git("tag") == ""


def test_non_article_pages_never_become_claims(harness, site_factory):
    site = site_factory(article_count=9)
    cards = "".join(
        f'<div class="card"><h2><a href="{site.get_path(n)}">{site.get_title(n)}</a></h2><p>Done in week {n}…</p></div>'
        for n in range(30)
    )
    site.faults = {
        site.get_path(1): FakeResponse(
            "<html><title>Page not found</title><h1>Page not found</h1><p>Try a search.</p></html>"
        ),
        site.get_path(2): FakeResponse(f"<html><title>Local news</title><h1>Local news</h1>{cards}</html>"),
        site.get_path(3): FakeResponse("<html><body></body></html>"),
        site.get_path(4): FakeResponse(render_article("Ferry fares rise in Tobago", site.get_published_time(100_000))),
    }
    (summary,) = harness.set_sources(site=site.build_source("feed")).run_json("run", "--until", "extract")
    assert summary["steps"]["extract"]["rejected"] == {"soft 404": 1, "listing page": 1, "empty page": 1}
    records = harness.read_table("data/work/extract/records.parquet").set_index("text")
    assert len(records) == 6
    assert records["published"].isna().to_dict() == {text: "Ferry" in text for text in records.index}
