"""Articles that are behind already crawled links in a listing are not skipped."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.fake_site import FakeResponse, list_range

pytestmark = pytest.mark.slow


def publish_articles(site, article_count):
    """Adds articles up to number `article_count`, with the current time as their date."""
    old_count, get_old_time, now = site.article_count, site.get_published_time, datetime.now(UTC)
    site.article_count = article_count
    site.get_published_time = lambda number: (
        now + timedelta(microseconds=number) if number > old_count else get_old_time(number)
    )


def test_daily_crawls_fetch_every_new_article(harness, site_factory):
    names = ("interrupted", "dead-child", "bulk-edit")
    sites = {name: site_factory(article_count=200) for name in names}
    interrupted, dead_child, bulk_edit = sites.values()
    dead_child.faults["/sitemaps/3"] = FakeResponse(status=404)
    dead_child._list_sitemap_ranges = lambda: [range(1, 2)] * 4 + [range(2, dead_child.article_count + 1)]
    sources = {
        "interrupted": interrupted.build_source("feed", "sitemap"),
        "dead-child": dead_child.build_source("sitemap"),
        "bulk-edit": bulk_edit.build_source("wordpress"),
    }
    dead_child._render_sitemap_index = lambda: dead_child._render_xml(
        "sitemapindex", "sitemap", [(f"/sitemaps/{index}", datetime.now(UTC)) for index in (3, 4)]
    )
    harness.set_params(crawl={"first": 5}).set_sources(**sources).run_crawl(*names)

    time.sleep(1)  # Feeds and the WordPress API round dates down to seconds.
    publish_articles(interrupted, 260)
    publish_articles(dead_child, 210)
    publish_articles(bulk_edit, 201)
    dead_child.corrected = dict.fromkeys(list_range(197, 200), "Corrected")
    get_modified_time, edit_time = bulk_edit.get_modified_time, datetime.now(UTC) + timedelta(seconds=1)
    bulk_edit.get_modified_time = lambda number: edit_time if 100 < number <= 200 else get_modified_time(number)
    dead_child.get_modified_time = lambda number: (
        edit_time if number in dead_child.corrected else dead_child.get_published_time(number)
    )
    # The feed has the last 40 of the 60 new articles, and the sitemap that has the others exhausts the time budget.
    interrupted.faults["/sitemap.xml"] = lambda request: time.sleep(30)
    harness.set_sources(**sources | {"interrupted": sources["interrupted"] | {"time_budget": 3}}).run_crawl(*names)
    assert 201 not in harness.list_article_numbers("interrupted")
    assert set(harness.list_article_numbers("dead-child")) >= set(list_range(201, 210))
    assert 201 in harness.list_article_numbers("bulk-edit")

    interrupted.faults = {}
    harness.set_sources(**sources).run_crawl("interrupted")
    assert harness.list_article_numbers("interrupted") == list_range(196, 260)
