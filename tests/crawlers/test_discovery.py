"""The feed, sitemap, listing and CDX parsers, on real responses and on arbitrary bytes."""

import gzip
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scrapy.http import HtmlResponse

from caribcheck.core.text.urls import normalize_url
from caribcheck.crawlers.discovery.feed import parse_feed
from caribcheck.crawlers.discovery.listing import parse_listing
from caribcheck.crawlers.discovery.sitemap_parser import MAX_SITEMAP_BYTES, parse_sitemap
from caribcheck.crawlers.discovery.wayback import parse_cdx_index
from caribcheck.crawlers.fetch.fetcher import FetchError
from tests.support.fake_site import FakeResponse

BASE_URL = "https://news.test/"
MARKUP_FRAGMENTS = [
    "<rss><channel>",
    "<item>",
    "</item>",
    "<link>",
    "</link>",
    "<urlset>",
    "<url>",
    "<loc>",
    "</loc>",
    "http://[",
    "/a",
]
markup = st.lists(st.sampled_from(MARKUP_FRAGMENTS) | st.text(max_size=5)).map(
    lambda fragments: "".join(fragments).encode()
)


@given(st.binary() | markup)
def test_parsers_accept_arbitrary_bytes(body):
    links = parse_feed(body, BASE_URL) + parse_cdx_index(body.decode(errors="replace"), BASE_URL)[0]
    links += parse_listing(HtmlResponse(BASE_URL, body=b"<html><a href='" + body), None, filter_by_path=False)
    with suppress(FetchError):
        links += parse_sitemap(body, BASE_URL)[1]
    assert all(isinstance(link.url, str) for link in links)


def test_a_feed_with_spanish_months_is_sorted_newest_first():
    template = "<item><link>/{0}</link><pubDate>Tue, 25 {0} 2026 10:39:00 GMT</pubDate></item>"
    links = parse_feed(
        f"<rss><channel>{template.format('Ene')}{template.format('Ago')}</channel></rss>".encode(), BASE_URL
    )
    assert [(link.url, link.published.month) for link in links] == [(f"{BASE_URL}Ago", 8), (f"{BASE_URL}Ene", 1)]


def test_a_gzipped_sitemap_is_read_but_not_past_the_limit():
    assert (
        parse_sitemap(gzip.compress(b"<urlset><url><loc>/a</loc></url></urlset>"), BASE_URL)[1][0].url == f"{BASE_URL}a"
    )
    with pytest.raises(FetchError, match="too large"):
        parse_sitemap(gzip.compress(b"<urlset>" + b" " * MAX_SITEMAP_BYTES, 1), BASE_URL)


@pytest.mark.slow
def test_undated_monthly_sitemaps_are_read_from_the_last_and_never_archived(harness, site_factory):
    def render_xml(root, tag, paths):
        return FakeResponse(f"<{root}>" + "".join(f"<{tag}><loc>{path}</loc></{tag}>" for path in paths) + f"</{root}>")

    site = site_factory(article_count=300)
    numbers_by_path = {
        f"/sitemapnoticias/2024{month:02}": range(100 * month - 99, 100 * month + 1) for month in (2, 3, 1)
    }
    site.faults = {
        path: render_xml("urlset", "url", map(site.get_path, numbers)) for path, numbers in numbers_by_path.items()
    }
    site.faults["/sitemap.xml"] = render_xml(
        "sitemapindex", "sitemap", [*numbers_by_path, "/sitemap.xml", "/category-sitemap.xml"]
    )
    site.faults["/robots.txt"] = FakeResponse(f"Sitemap: {site.url}/sitemap.xml")
    site.faults["/category-sitemap.xml"] = render_xml("urlset", "url", ["/politics/", "/category/sport/"])
    report = harness.set_sources(site={"discovery": {"sitemap": f"{site.url}/robots.txt"}}).run_crawl()["site"]
    assert harness.list_article_numbers() == list(range(276, 301))
    assert not site.get_requests("/sitemapnoticias/202401") and report["rejected"]["not an article"] == 2


def test_real_responses_are_parsed(real_pages):
    def read_fixture(file_name):
        return (real_pages / file_name).read_bytes()

    for file_name in ("aljazeera/feed_all_2026-09_EXCERPT.xml", "barbadostoday/feed_2026-09_EXCERPT.xml"):
        links = parse_feed(read_fixture(file_name), BASE_URL)
        assert links and all(link.published.year == 2026 and "?" not in normalize_url(link.url) for link in links)
    child_sitemaps, articles = parse_sitemap(read_fixture("wordpress/sitemap_index_newtral.xml"), BASE_URL)
    assert child_sitemaps and not articles
    child_sitemaps, articles = parse_sitemap(read_fixture("wordpress/sitemap_urlset_newtral.xml"), BASE_URL)
    assert not child_sitemaps and articles and not any(link.url.endswith((".jpg", ".png")) for link in articles)
    listing_response = HtmlResponse(
        "https://tt.loopnews.com/category/x", body=read_fixture("loopnews/tt_category_crime_2025.html")
    )
    assert len(parse_listing(listing_response, "div.category_news_blk .brk-news-title a", filter_by_path=False)) == 12
    for file_name in ("bad_timestamp_cdx.txt", "malformed_cdx.txt", "zero_length_cdx.txt"):
        text = read_fixture(f"wayback/{file_name}").decode()
        assert len(parse_cdx_index(text, BASE_URL)[0]) == sum(
            line.split()[4:5] == ["200"] for line in text.splitlines()
        )


@pytest.mark.slow
def test_real_api_responses_are_crawled(harness, site_factory, real_pages):
    def build_response(file_name, template="%s"):
        return FakeResponse(
            template.encode() % (real_pages / file_name).read_bytes(), headers={"Content-Type": "application/json"}
        )

    site = site_factory()
    site.faults = {
        "/commons": build_response("apis/datacommons_one_feed_item.json", '{"dataFeedElement": [%s]}'),
        "/google": build_response("apis/google_factcheck_one_claim.json", '{"claims": [%s]}'),
        "/api/wp/v2/posts": [build_response("wordpress/rest_posts_thip.json"), FakeResponse(status=400)],
    }
    harness.set_sources(
        commons={"discovery": {"claimreview": f"{site.url}/commons"}},
        google={"discovery": {"google": "x", "api": f"{site.url}/google"}},
        posts=site.build_source("wordpress"),
    )
    (summary,) = harness.run_json("run", "--until", "extract", env={"CARIBCHECK_GOOGLE_API_KEY": "fake-key"})
    assert summary["steps"]["crawl"]["rejected"] == {"undeclared host": 100}
    records = harness.read_table("data/work/extract/records.parquet")
    assert sorted(records["source"]) == ["commons", "google"] and records["published"].dt.year.tolist() == [2019, 2019]
