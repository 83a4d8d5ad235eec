"""Discovery through sitemaps, sitemap indexes and the Sitemap lines of robots.txt.

Sitemaps whose URLs differ only in numbers form a series, such as the pages or months of one section. Every series is
read from its newest sitemap, and the series are merged by date, so a traversal that stops early has missed none.
"""

import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from datetime import UTC, date, datetime, timedelta
from urllib.parse import urlsplit

from caribcheck.crawlers.discovery.article_paths import has_article_path
from caribcheck.crawlers.discovery.context import DiscoveryContext
from caribcheck.crawlers.discovery.link import MIN_DATETIME, Link, sort_newest_first
from caribcheck.crawlers.discovery.parsing import resolve_url
from caribcheck.crawlers.discovery.sitemap_parser import MAX_SITEMAP_BYTES, TruncatedSitemapError, parse_sitemap
from caribcheck.crawlers.failure import ErrorCode, Failure
from caribcheck.crawlers.fetch.fetcher import FetchError
from caribcheck.crawlers.source import Sitemap

_MAX_SITEMAPS = 50_000  # The limit of one index in the sitemap protocol.
# Each series costs a request in every crawl. An index with more has opaque names, and is read as one series.
_MAX_SERIES_PER_INDEX = 60
# Links are yielded after this many sitemaps even if unread ones may have newer links, to bound time and memory.
_MAX_READ_AHEAD = 100
_MAX_DATETIME = datetime.max.replace(tzinfo=UTC)
_DAY = timedelta(days=1)
_YEAR = re.compile(r"(?<!\d)(19|20)\d\d(\d\d){0,2}(?!\d)")
# A numbered `page` is pagination, except in WordPress's name for the sitemap of static pages.
_AUXILIARY_NAME = re.compile(
    r"wp-sitemap-posts-page|(?<![a-z])(pages?(?![-_]?\d)|categor(y|ies)|tags?|authors?|taxonomies|users)(?![a-z])"
)


class _Series:
    def __init__(self, sitemaps: Iterable[Link]) -> None:
        # The newest is last.
        self.unread_sitemaps = sorted(sitemaps, key=_get_recency_key)
        # The estimated date of the newest link in `unread_sitemaps`.
        self.date_bound = _MAX_DATETIME
        self.read_count = 0

    def get_priority(self) -> tuple[datetime, int, datetime]:
        return self.date_bound, -self.read_count, self.unread_sitemaps[-1].updated or MIN_DATETIME


async def discover_links(method: Sitemap, context: DiscoveryContext) -> AsyncIterator[list[Link]]:
    """Yields a link once no unread sitemap is expected to contain a newer one."""
    roots = [method.sitemap]
    if urlsplit(method.sitemap).path == "/robots.txt":
        robots = await context.fetcher.fetch_robots(method.sitemap)
        roots = [resolve_url(method.sitemap, url) for url in robots.sitemaps]
    reader = _SitemapReader(context, roots)
    buffered_links: list[Link] = []
    read_ahead_count, start_time = 0, time.monotonic()
    while series := reader.select_series():
        try:
            buffered_links += await reader.read_series(series)
        except FetchError:
            if buffered_links:
                yield sort_newest_first(buffered_links)
            raise
        read_ahead_count += 1
        date_bound = next_series.date_bound if (next_series := reader.select_series()) else MIN_DATETIME
        is_slow = time.monotonic() - start_time > context.fetcher.time_budget.max_batch_seconds
        if is_slow or read_ahead_count >= _MAX_READ_AHEAD:
            if date_bound == _MAX_DATETIME and buffered_links:
                context.failures.append(Failure(ErrorCode.TIMEOUT, "too many sitemaps to read the newest of each"))
            date_bound = MIN_DATETIME
        if date_bound < _MAX_DATETIME:
            ready_links = [link for link in buffered_links if (link.updated or date_bound) >= date_bound]
            buffered_links = [link for link in buffered_links if (link.updated or date_bound) < date_bound]
            # An empty batch counts toward the traversal's limits, which end an endless chain of indexes.
            if ready_links or not buffered_links:
                yield sort_newest_first(ready_links)
            if ready_links:
                read_ahead_count, start_time = 0, time.monotonic()


class _SitemapReader:
    def __init__(self, context: DiscoveryContext, roots: list[str]) -> None:
        self._context, self._has_one_root = context, len(roots) == 1
        self._known_urls: set[str] = set()
        self._series: list[_Series] = []
        self._add_sitemaps(map(Link, roots))

    def select_series(self) -> _Series | None:
        """Returns the series that may have the newest unread link. Undated series alternate."""
        self._series = [series for series in self._series if series.unread_sitemaps]
        return max(self._series, key=_Series.get_priority, default=None)

    async def read_series(self, series: _Series) -> list[Link]:
        """Reads the newest unread sitemap of `series`, and returns its articles."""
        unread = series.unread_sitemaps
        sitemap = unread.pop()
        links = newest_links = await self._read_sitemap(sitemap)
        if not series.read_count and unread and _is_order_unknown(sitemap, unread[0]):
            # Page 1 is the oldest on some sites, and the newest on others.
            first_page = unread.pop(0)
            first_links = await self._read_sitemap(first_page)
            if _find_newest_date(first_links) > _find_newest_date(links):
                unread.reverse()
                sitemap, newest_links = first_page, first_links
            links = [*links, *first_links]
        series.read_count += 1
        if unread:
            series.date_bound = _estimate_date_bound(sitemap, newest_links, unread[-1])
        return links

    async def _read_sitemap(self, sitemap: Link) -> list[Link]:
        try:
            response = await self._context.fetcher.fetch_url(sitemap.url, max_bytes=MAX_SITEMAP_BYTES)
            children, articles = parse_sitemap(response.body, response.url)
        except TruncatedSitemapError as error:
            self._context.record_failure(error, "sitemaps")
            children, articles = error.children, error.articles
        except FetchError as error:
            if self._has_one_root and len(self._known_urls) == 1:
                raise
            self._context.record_failure(error, "sitemaps")
            return []
        self._add_sitemaps(children)
        return self._drop_non_articles(sitemap, articles)

    def _add_sitemaps(self, sitemaps: Iterable[Link]) -> None:
        new_sitemaps = {sitemap.url: sitemap for sitemap in sitemaps if sitemap.url not in self._known_urls}
        self._known_urls.update(new_sitemaps)
        if len(self._known_urls) > 2 * _MAX_SITEMAPS:
            raise FetchError(f"more than {2 * _MAX_SITEMAPS:,} sitemaps", ErrorCode.INVALID_RESPONSE, is_final=True)
        groups = defaultdict(list)
        for url, sitemap in new_sitemaps.items():
            groups[re.sub(r"\d+", "", url)].append(sitemap)
        self._series += map(
            _Series, groups.values() if len(groups) <= _MAX_SERIES_PER_INDEX else [new_sitemaps.values()]
        )

    def _drop_non_articles(self, sitemap: Link, links: list[Link]) -> list[Link]:
        """Filters a sitemap whose name and entries both indicate tags, authors or static pages."""
        source = self._context.fetcher.source
        if source.articles or not _AUXILIARY_NAME.search(urlsplit(sitemap.url).path.rpartition("/")[2].lower()):
            return links
        article_flags = [bool(link.title) or has_article_path(link.url) for link in links]
        if 2 * sum(article_flags) > len(links):
            return links
        dropped_urls = [link.url for link, is_article in zip(links, article_flags, strict=True) if not is_article]
        self._context.stats.reject_items("not an article", *dropped_urls)
        return [link for link, is_article in zip(links, article_flags, strict=True) if is_article]


def _is_order_unknown(last_sitemap: Link, first_sitemap: Link) -> bool:
    has_equal_days = _get_recency_key(last_sitemap)[0] == _get_recency_key(first_sitemap)[0]
    return has_equal_days and not _YEAR.search(last_sitemap.url.partition("://")[2].partition("/")[2])


def _estimate_date_bound(sitemap: Link, links: list[Link], next_sitemap: Link) -> datetime:
    """Returns the index's date for `next_sitemap`, unless that is missing or only the time it was generated."""
    dates = [link.updated for link in links if link.updated]
    if not dates:
        return MIN_DATETIME
    is_index_accurate = sitemap.updated and sitemap.updated - max(dates) < _DAY
    return next_sitemap.updated if is_index_accurate and next_sitemap.updated else min(dates)


def _find_newest_date(links: list[Link]) -> datetime:
    return max((link.updated for link in links if link.updated), default=MIN_DATETIME)


def _get_recency_key(sitemap: Link) -> tuple[date, list[int]]:
    """Sorts by day, then by the numbers in the URL: 202604 follows 202603, and part 10 follows part 9."""
    url = re.sub(r"(?<!\d)(\d\d)-(\d\d)-(\d{4})", r"\3-\2-\1", sitemap.url)
    return (sitemap.updated or MIN_DATETIME).date(), [int(number) for number in re.findall(r"\d{1,14}", url)]
