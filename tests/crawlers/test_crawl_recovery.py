"""Missed articles are reported, and are fetched once the source recovers."""

import pytest

from tests.support.fake_site import FakeResponse, build_json_response, build_redirect, list_range, render_article

pytestmark = pytest.mark.slow


def test_listing_gap_is_filled_or_reported(harness, site_factory):
    sites = {name: site_factory(article_count=100) for name in ("rolled", "alone", "lost", "migrated", "deep")}
    sources = {
        "rolled": sites["rolled"].build_source("feed", "sitemap"),
        "alone": sites["alone"].build_source("feed"),
        "lost": sites["lost"].build_source("sitemap"),
        "migrated": sites["migrated"].build_source("sitemap"),
        "deep": sites["deep"].build_source("listing", floor=150),
    }
    sites["deep"].article_count = 400
    assert {report["state"] for report in harness.set_sources(**sources).run_crawl().values()} == {"ok"}
    for site in sites.values():
        site.article_count += 70
    (harness.root / ".caribcheck/crawl/lost.sqlite").unlink()
    reports = harness.set_sources(**sources | {"migrated": sites["migrated"].build_source("wordpress")}).run_crawl()
    for name in ("rolled", "lost", "migrated"):
        assert (harness.list_article_numbers(name), reports[name]["state"]) == (list_range(76, 170), "ok"), name
    assert "may have left the feed" in reports["alone"]["problems"][0]
    assert {report["kept"] for report in harness.run_crawl().values()} == {0}


def test_recovered_source_fetches_all_failed_pages(harness, site_factory):
    faults = {
        "robots": {"/robots.txt": FakeResponse("User-agent: *\nDisallow: /news/")},
        "gone": {"/news/*": FakeResponse(status=404)},
        "paywall": {
            "/news/*": build_redirect("/members/"),
            "/members/": FakeResponse(render_article("Become a member today")),
        },
        "outage": {"/news/*": build_redirect("/error/503"), "/error/503": FakeResponse("<html></html>")},
        "shell": {"/news/*": FakeResponse("<html><script></script></html>")},
        "notice": {"/news/*": FakeResponse(render_article("We are moving to a new server"))},
    }
    sites = {name: site_factory(article_count=12, faults=fault) for name, fault in faults.items()}
    harness.set_sources(
        **{name: site.build_source("feed") for name, site in sites.items()},
        good=site_factory(article_count=1).build_source("feed"),
    )
    for _ in range(2):
        assert {name for name, report in harness.run_crawl().items() if report["state"] == "broken"} == set(sites)
    for site in sites.values():
        site.faults.clear()
    reports = harness.run_crawl()
    assert {name: (reports[name]["state"], reports[name]["kept"]) for name in sites} == dict.fromkeys(sites, ("ok", 12))
    (summary,) = harness.run_json("run", "--no-crawl", "--until", "extract")
    assert summary["steps"]["extract"]["rejected"] == {"empty page": 13, "one page at many addresses": 12}


def test_fact_check_page_overrides_feed_and_survives_markup_removal(harness, site_factory):
    site = site_factory(article_count=1)
    review = {
        "url": site.url + site.get_path(1),
        "claimReviewed": site.get_title(1),
        "reviewRating": {"alternateName": "False"},
    }
    site.faults["/checks.json"], site.corrected[1] = build_json_response([review | {"@type": "ClaimReview"}]), "True"
    harness.set_sources(
        site=site.build_source("feed"), copies={"discovery": [{"claimreview": f"{site.url}/checks.json"}]}
    ).run_crawl()
    site.corrected[1] = None
    assert harness.run_crawl()["site"]["kept"] == 1
    harness.run_cli("run", "--no-crawl", "--until", "extract")
    assert harness.read_table("data/work/extract/records.parquet")["rating"].tolist() == ["True"]


def test_story_behind_a_maintenance_page_is_reported_and_fetched_after_it_leaves_the_feed(harness, site_factory):
    site = site_factory(article_count=5)
    harness.set_sources(site=site.build_source("feed")).run_crawl()
    path, site.corrected[1] = site.get_path(1), "False"
    site.faults[path] = FakeResponse("<html><title>Maintenance</title><h1>We will be back soon</h1></html>")
    assert "new pages without an article: 1 " in harness.run_crawl()["site"]["problems"][0]
    site.article_count = 44
    harness.run_crawl()
    site.faults.clear()
    assert harness.run_crawl()["site"]["kept"] == 1
    assert harness.list_archived_urls()[-1] == site.url + path and len(site.get_requests(path)) == 4
