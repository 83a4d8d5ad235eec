"""The requests and link order of the sitemap and Wayback methods, with a fetcher that calls a function."""

import asyncio
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from scrapy.http import Response

from caribcheck.core.stage_stats import StageStats
from caribcheck.crawlers.discovery.context import DiscoveryContext
from caribcheck.crawlers.discovery.methods import discover_links
from caribcheck.crawlers.failure import ErrorCode
from caribcheck.crawlers.fetch.fetcher import FetchError
from caribcheck.crawlers.source import Source
from caribcheck.crawlers.time_budget import TimeBudget

BASE_URL = "https://news.test/"


def run_discovery(method, get_body, max_batches=1000, **context_fields):
    """Returns the discovered paths in order, the requested URLs, and the context."""
    source, requested_urls, paths = Source(name="site", title="Site", discovery=method), [], []

    async def fetch_url(url, **options):
        requested_urls.append(url)
        return Response(url, body=get_body(url.removeprefix(BASE_URL)).encode())

    async def read_batches():
        batches = discover_links(source.discovery[0], context)
        for _ in range(max_batches):
            paths.extend(link.url.removeprefix(BASE_URL) for link in await anext(batches, []))

    fetcher = SimpleNamespace(fetch_url=fetch_url, source=source, time_budget=TimeBudget(60, is_renewable=False))
    context = DiscoveryContext(fetcher, StageStats(), **context_fields)
    asyncio.run(read_batches())
    return paths, requested_urls, context


def read_sitemaps(paths_by_name, index_date="", **options):
    """An article's path ends in the number of days between 2024-01-01 and its date."""

    def get_body(name):
        if name == "index.xml":
            entries = (
                f"<sitemap><loc>/{child}</loc><lastmod>{index_date}</lastmod></sitemap>" for child in paths_by_name
            )
            return f"<sitemapindex>{''.join(entries)}</sitemapindex>"
        if paths_by_name[name] is None:
            raise FetchError("HTTP 404", ErrorCode.NOT_FOUND, is_final=True)
        days = {path: path.rpartition("-")[2] for path in paths_by_name[name]}
        dates = {path: date(2024, 1, 1) + timedelta(int(day)) for path, day in days.items() if day.isdecimal()}
        entries = (f"<url><loc>/{path}</loc><lastmod>{dates.get(path, '')}</lastmod></url>" for path in days)
        return f"<urlset>{''.join(entries)}</urlset>"

    return run_discovery({"sitemap": f"{BASE_URL}index.xml"}, get_body, **options)


def list_story_paths(days):
    return [f"s-{day}" for day in days]


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("sitemap-news-page-2.xml", "a"),
        ("sitemap.xml?page=2", "a"),
        ("sitemap/page/2", "a"),
        ("sitemap-category-politics.xml", "category/politics/budget-passes-after-long-debate"),
        ("tag-dengue-sitemap.xml", "2024/cases"),
        ("page-sitemap.xml", "harbour-wall-is-mended"),
    ],
)
def test_no_sitemap_is_skipped_for_its_name(name, path):
    auxiliary_sitemaps = {"wp-sitemap-posts-page-1.xml": ["about/"], "post_tag-sitemap.xml": ["tag/a-very-long-name/"]}
    paths, _, context = read_sitemaps({"posts.xml": ["s-1"], name: [path]} | auxiliary_sitemaps, max_batches=1)
    assert sorted(paths) == sorted([path, "s-1"])
    assert context.stats.rejected == {"not an article": 2}


@pytest.mark.parametrize("index_date", ["", "2030-01-01"])
@pytest.mark.parametrize("page_numbers", [range(1, 13), range(12, 0, -1)])
def test_sitemap_series_are_merged_newest_first(index_date, page_numbers):
    sitemaps = {
        f"news-page-{number}.xml": list_story_paths(range(20 * index, 20 * index + 20, 2))
        for index, number in enumerate(page_numbers)
    }
    sitemaps |= {f"{section}.xml": list_story_paths([2 * ord(section) + 1]) for section in "abcdefgh"}
    sitemaps |= {"daily/31-01-2024.xml": ["s-31"], "daily/01-09-2024.xml": ["s-245"], "daily/30-04-2024.xml": ["s-121"]}
    expected = sorted((path for paths in sitemaps.values() for path in paths), key=lambda path: -int(path[2:]))
    assert read_sitemaps(sitemaps, index_date)[0] == expected
    paths, requested_urls, _ = read_sitemaps(sitemaps, index_date, max_batches=1)
    assert paths[0] == "s-245" and f"{BASE_URL}news-page-6.xml" not in requested_urls


def test_numbered_sections_that_changed_on_the_same_day_are_all_read_before_older_links():
    sections = {f"section-{number}.xml": [f"s{number}-1", f"s{number}-100"] for number in range(1, 5)}
    paths, _, _ = read_sitemaps(sections, index_date="2024-04-10")
    assert sorted(paths[:4]) == [f"s{number}-100" for number in range(1, 5)]


def test_failed_sitemap_is_reported_before_the_traversal_can_stop():
    paths, _, context = read_sitemaps({"a.xml": ["s-1"], "b.xml": None}, max_batches=1)
    assert (paths, [failure.message for failure in context.failures]) == (["s-1"], ["HTTP 404 for one of the sitemaps"])


def test_wayback_drops_failing_prefixes_and_the_start_date_that_times_out():
    def get_body(url):
        query = dict(parse_qsl(urlsplit(url).query))
        if query["url"] == "blocked.test/":
            raise FetchError("blocked with HTTP 403", ErrorCode.BLOCKED, status=403)
        if "from" in query:
            raise FetchError("timed out", ErrorCode.TIMEOUT)
        return f"key 20250101000000 http://{query['url']}a text/html 200 DIGEST 1"

    method = {"wayback": ["blocked.test/", "a.test/", "b.test/"], "until": "2025-07-08"}
    paths, requested_urls, context = run_discovery(method, get_body)
    assert paths == ["http://a.test/a", "http://b.test/a"]
    assert (len(requested_urls), len(context.failures)) == (4, 1)


def test_wayback_without_a_start_date_yields_the_newest_capture_first():
    def get_body(url):
        query = dict(parse_qsl(urlsplit(url).query))
        if "from" in query:
            raise FetchError("timed out", ErrorCode.TIMEOUT)
        page = int(query.get("resumeKey", 1))
        return f"key 2025010{page}000000 http://a.test/{page} text/html 200 DIGEST 1\n\n{page + 1 if page < 3 else ''}"

    paths, _, _ = run_discovery({"wayback": "a.test/"}, get_body, max_batches=1)
    assert paths == [f"http://a.test/{page}" for page in (3, 2, 1)]


def test_wayback_queries_neither_before_since_nor_a_closed_site_again():
    method = {"wayback": "a.test/", "until": "2025-07-08"}
    _, requested_urls, _ = run_discovery(method, lambda url: "", since=datetime(2025, 5, 1, tzinfo=UTC))
    assert [dict(parse_qsl(url))["from"] for url in requested_urls] == ["20250608", "20250501"]
    assert run_discovery(method, lambda url: "", watermark=datetime(2026, 1, 1, tzinfo=UTC))[1] == []
