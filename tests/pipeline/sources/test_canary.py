"""The canary detects failures that an incremental crawl with no new articles misses."""

from datetime import UTC, datetime, timedelta

import pytest

from caribcheck.crawlers.job import CrawlJob
from caribcheck.crawlers.source import Feed, Source, Wayback
from caribcheck.pipeline.sources.canary import build_canary_report
from caribcheck.transforms.extract.page import Page
from tests.support.fake_site import FakeResponse

NOW = datetime(2026, 1, 1, tzinfo=UTC)
NEVER_SILENT = {"silent_after": 100_000}


@pytest.mark.slow
def test_canary_fails_redesigned_and_silent_sources_with_unchanged_listings(harness, site_factory):
    sites = {name: site_factory(article_count=8) for name in ("valid", "redesigned", "unmarked", "silent")}
    sites["unmarked"].corrected = dict.fromkeys(range(1, 9), "False")
    harness.set_sources(
        valid=sites["valid"].build_source("sitemap", **NEVER_SILENT),
        redesigned=sites["redesigned"].build_source("feed", **NEVER_SILENT),
        unmarked=sites["unmarked"].build_source("feed", kind="fact_checker", **NEVER_SILENT),
        silent=sites["silent"].build_source("wordpress"),
    ).run_crawl()
    assert [report["state"] for report in harness.run_json("sources", "canary", "unmarked")] == ["ok"]

    def read_stored_files():
        directories = ("data/raw", ".caribcheck/crawl")
        return {
            file: file.read_bytes()
            for directory in directories
            for file in (harness.root / directory).rglob("*")
            if file.is_file()
        }

    initial_files = read_stored_files()
    sites["redesigned"].faults["/news/*"] = FakeResponse('<html><body><div id="app"></div></body></html>')
    sites["unmarked"].corrected.clear()
    assert "3 sources failed the canary check" in harness.expect_error("sources", "canary")
    assert read_stored_files() == initial_files

    reports = {row["name"]: row["last_canary"] for row in harness.run_json("sources") if row["last_canary"]}
    states = {name: report["state"] for name, report in reports.items()}
    assert states == {"valid": "ok", "redesigned": "broken", "unmarked": "broken", "silent": "silent"}
    assert reports["valid"]["pages"] == 5 and len(sites["valid"].get_requests(sites["valid"].get_path(8))) == 2
    assert "empty page" in reports["redesigned"]["problems"][0] and "fact-check" in reports["unmarked"]["problems"][0]
    assert "2024-01-09" in reports["silent"]["problems"][0]


def build_job(method):
    return CrawlJob(Source(name="site", title="Site"), discovery_method=method)


def test_undated_articles_use_first_listing_time():
    feed_job, report, states = build_job(Feed(feed="http://site.example/feed")), {}, []
    for elapsed_days, article_number in ((0, 1), (40, 1), (50, 1), (57, 2)):
        report = build_canary_report(
            feed_job,
            [Page(f"http://site.example/{article_number}")],
            report,
            NOW + timedelta(elapsed_days),
            sample=False,
        )
        states.append(report["state"])
    assert states == ["ok", "ok", "silent", "ok"]


def test_future_date_is_ignored_and_wayback_is_never_silent():
    pages = [Page("http://site.example/1", published=day) for day in ("2020-01-01", "2030-01-01")]
    assert (
        build_canary_report(build_job(Feed(feed="http://site.example/feed")), pages, {}, NOW, sample=False)["state"]
        == "silent"
    )
    assert (
        build_canary_report(build_job(Wayback(wayback=["site.example/"])), pages, {}, NOW, sample=False)["state"]
        == "ok"
    )
