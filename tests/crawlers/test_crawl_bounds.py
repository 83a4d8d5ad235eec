"""Every crawl ends: slow hosts are stopped by the time budget, and endless listings by their lack of progress."""

import json
import time
from datetime import UTC, datetime, timedelta

import brotli
import pytest
from backports import zstd

from caribcheck.core.workspace import Workspace
from tests.support.fake_site import FakeResponse, build_json_response, list_range, render_article
from tests.support.harness import WorkspaceHarness

pytestmark = pytest.mark.slow


def test_slow_sources_stop_at_the_time_budget_and_resume(harness, site_factory):
    slow_faults = {
        "drip": FakeResponse("x" * 5000, byte_interval=0.2),
        "retry-after": FakeResponse(status=429, headers={"Retry-After": "100"}),
        "hang": lambda request: time.sleep(100),
    }
    sites = {name: site_factory(article_count=5) for name in (*slow_faults, "crawl-delay", "locked", "compressed")}
    for name, fault in slow_faults.items():
        sites[name].faults[sites[name].get_path(2)] = fault
    sites["crawl-delay"].faults["/robots.txt"] = FakeResponse("Crawl-delay: 200")
    for number, encoding, compress in ((1, "br", brotli.compress), (2, "zstd", zstd.compress)):
        body = compress(render_article(f"Compressed story {number}").encode())
        sites["compressed"].faults[sites["compressed"].get_path(number)] = FakeResponse(
            body, headers={"Content-Encoding": encoding}
        )
    sources = {name: site.build_source("feed") for name, site in sites.items()}
    harness.set_params(crawl={"timeout": 100, "time_budget": 5, "delay": 0.01}).set_sources(**sources)
    with Workspace(harness.root).acquire_lock("source-locked"):
        reports = harness.run_crawl(env={"XDG_CACHE_HOME": str(harness.root.parent / "first-cache")})
    assert time.time() - sites["hang"].requests[0].time < 60
    for name in slow_faults:
        assert (harness.list_article_numbers(name), reports[name]["rejected"]) == ([3, 4, 5], {"left for later": 2})
        assert reports[name]["problems"] == ["stopped at the time budget of 5 s; the next crawl continues"]
    assert (reports["crawl-delay"]["error_code"], reports["crawl-delay"]["retryable"]) == ("time_budget", False)
    assert reports["locked"]["problems"] == ["skipped because another crawl of it is running"]
    assert (reports["compressed"]["kept"], reports["compressed"]["state"]) == (5, "ok")

    for site in sites.values():
        # The postponed articles have left the feed.
        site.faults = {"/feed": site._render_feed([5, 4, 3])}
    harness.set_params(crawl={"time_budget": 600})
    harness.run_crawl(*slow_faults, env={"XDG_CACHE_HOME": str(harness.root.parent / "second-cache")})
    assert [harness.list_article_numbers(name) for name in slow_faults] == [list_range(1, 5)] * 3


def test_backfill_of_an_endless_link_space_ends(harness, site_factory):
    def serve_calendar(request):
        number = int(request.path.rpartition("/")[2])
        day = datetime.now(UTC) + timedelta(days=number + 2)
        return FakeResponse(f'<html><a href="/gone/{day:%Y/%m/%d}/">Day</a><a rel="next" href="{number + 1}">Next</a>')

    def serve_index(request):
        number = int(request.path.rpartition("/")[2])
        return FakeResponse(f"<sitemapindex><sitemap><loc>{number + 1}</loc></sitemap></sitemapindex>")

    def serve_posts(request):
        return build_json_response([{"link": f"{site.url}/gone/{request.query['page']}"}])

    faults = {"/calendar/*": serve_calendar, "/indexes/*": serve_index, "/api/wp/v2/posts": serve_posts}
    site = site_factory(article_count=1, faults=faults)
    finite_site = site_factory(article_count=260)
    finite_site._list_sitemap_ranges = lambda: [range(1, 11), range(11, 261)]
    reports = harness.set_sources(
        calendar={"discovery": {"listing": f"{site.url}/calendar/1"}},
        indexes={"discovery": {"sitemap": f"{site.url}/indexes/1"}},
        posts=site.build_source("wordpress"),
        finite=finite_site.build_source("sitemap"),
    ).run_crawl("--since", "2000-01-01")
    stalled_names = [name for name, report in reports.items() if "do not advance" in json.dumps(report["problems"])]
    assert stalled_names == ["calendar", "indexes", "posts"]
    assert reports["finite"]["kept"] == 260


def test_daily_google_crawl_reads_every_page_of_recent_results(harness, site_factory):
    def serve_search(request):
        start = int(request.query.get("pageToken", 0))
        review = {"textualRating": "False", "reviewDate": datetime.now(UTC).isoformat()[:10]}
        claims = [
            {"text": f"Claim {number}", "claimReview": [review | {"url": f"https://checks.test/{number}"}]}
            for number in range(start, min(start + 100, claim_count))
        ]
        return build_json_response({"claims": claims, "nextPageToken": str(start + 100) if claims else ""})

    site, claim_count = site_factory(faults={"/search": serve_search}), 100
    harness.set_params(crawl={"first": 100}).set_sources(
        site={"discovery": {"google": "x", "api": f"{site.url}/search"}}
    )
    environment = {"CARIBCHECK_GOOGLE_API_KEY": "fake-key"}
    harness.run_crawl("site", env=environment)
    site.requests.clear()
    claim_count = 203
    assert harness.run_crawl("site", env=environment)["site"]["kept"] == 103
    assert {request.query["maxAgeDays"] for request in site.requests} == {"31"}


def test_probe_in_the_sample_requests_a_loopback_url_directly(tmp_path, site_factory):
    site = site_factory(article_count=3)
    harness = WorkspaceHarness.create_workspace(tmp_path / "sample", sample=True)
    (result,) = harness.run_json("sources", "probe", f"{site.url}/feed")
    assert {page["title"] for page in result["pages"]} == {site.get_title(number) for number in (1, 2, 3)}
