"""Discovery through the Wayback Machine's CDX index."""

import re
import time
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, date, datetime, timedelta
from urllib.parse import unquote, urlencode

from caribcheck.crawlers.discovery.context import DiscoveryContext
from caribcheck.crawlers.discovery.link import Link, sort_newest_first
from caribcheck.crawlers.discovery.round_robin import Query, interleave_queries
from caribcheck.crawlers.failure import ErrorCode, Failure
from caribcheck.crawlers.fetch.fetcher import FetchError
from caribcheck.crawlers.source import Wayback

_FIRST_CAPTURE = date(1996, 1, 1)
# The index may take a minute to answer, or to report its own timeout as HTTP 504.
_INDEX_TIMEOUT = 90
# Rows are sorted by URL, so a daily crawl needs a whole date range in one page.
_PAGE_SIZE = 5000
_MAX_BUFFERED_PAGES = 60
INDEXING_DELAY = timedelta(days=30)


async def discover_links(method: Wayback, context: DiscoveryContext) -> AsyncIterator[list[Link]]:
    """Queries one date range at a time, newest first, because the index is sorted by URL."""
    if method.until and context.watermark and context.watermark.date() - INDEXING_DELAY > method.until:
        return  # A closed site gains no captures.
    index = _CdxIndex(method, context)
    async for batch in interleave_queries(list(map(index.query_prefix, method.wayback)), context):
        yield batch


def parse_cdx_index(text: str, archive_url: str) -> tuple[list[Link], str | None]:
    """Returns the captures in `text` and the resume key, which follows a blank line. Skips malformed rows."""
    rows, _, resume_key = text.replace("\r", "").rstrip().partition("\n\n")
    links = []
    for fields in map(str.split, rows.splitlines()):
        if len(fields) == 7 and fields[4] == "200" and re.fullmatch(r"[0-9]{14}", fields[1]):
            timestamp, url = fields[1:3]
            links.append(
                Link(url, updated=_parse_timestamp(timestamp), memento=f"{archive_url}/web/{timestamp}id_/{url}")
            )
    return sort_newest_first(links), resume_key.strip() or None


def get_original_url(memento_url: str) -> str:
    return re.sub(r"^(https?):/+", r"\1://", memento_url.partition("id_/")[2])


class _CdxIndex:
    def __init__(self, method: Wayback, context: DiscoveryContext) -> None:
        self._context, self._fetcher, self._archive_url = context, context.fetcher, method.archive.rstrip("/")
        first_date = context.since.date() if context.since else _FIRST_CAPTURE
        self._date_ranges = list(_iter_date_ranges(first_date, method.until or datetime.now(UTC).date()))
        self._has_timed_out = False

    async def query_prefix(self, prefix: str) -> Query:
        """After a timeout, omits `from`: it makes the index scan the whole prefix instead of stopping at `limit`."""
        for start_date, end_date in self._date_ranges:
            if not self._has_timed_out:
                try:
                    async for links in self._read_pages(prefix, {"from": start_date, "to": end_date}):
                        yield links
                except FetchError as error:
                    if error.code is not ErrorCode.TIMEOUT and error.status != 504:
                        raise
                    self._has_timed_out = True
                else:
                    yield None
                    continue
            async for links in self._read_first_captures(prefix, end_date):
                yield links
            return

    async def _read_first_captures(self, prefix: str, end_date: date) -> AsyncIterator[list[Link]]:
        """Buffers the pages, which are in URL order, so that a traversal that stops early sees the newest URLs."""
        buffered_links, page_count, start_time = list[Link](), 0, time.monotonic()
        async for links in self._read_pages(prefix, {"to": end_date}):
            is_slow = time.monotonic() - start_time > self._fetcher.time_budget.max_batch_seconds
            if page_count and (is_slow or page_count >= _MAX_BUFFERED_PAGES):
                if self._context.watermark:
                    self._context.failures.append(Failure(ErrorCode.TIMEOUT, "too many captures to find the newest"))
                yield buffered_links + links
                buffered_links, page_count, start_time = [], 0, time.monotonic()
            else:
                buffered_links += links
                page_count += 1
        yield buffered_links

    async def _read_pages(self, prefix: str, date_bounds: dict[str, date]) -> AsyncIterator[list[Link]]:
        # Request all default fields: without `urlkey`, pagination skips rows.
        query = {
            "url": prefix,
            "matchType": "prefix",
            "filter": ["statuscode:200", "mimetype:text/html"],
            "collapse": "urlkey",
            **{name: f"{bound:%Y%m%d}" for name, bound in date_bounds.items()},
            "limit": _PAGE_SIZE,
            "showResumeKey": "true",
        }
        while True:
            url = f"{self._archive_url}/cdx/search/cdx?{urlencode(query, doseq=True)}"
            response = await self._fetcher.fetch_url(url, min_timeout=_INDEX_TIMEOUT)
            links, resume_key = parse_cdx_index(response.body.decode(errors="replace"), self._archive_url)
            yield links
            # The key arrives percent-encoded; decode it so that `urlencode` reproduces it.
            if not resume_key or query.get("resumeKey") == (resume_key := unquote(resume_key.replace("+", " "))):
                return
            query["resumeKey"] = resume_key


def _iter_date_ranges(first_date: date, end_date: date) -> Iterator[tuple[date, date]]:
    """Yields date ranges back from `end_date`, doubling in length so that a sparse archive needs few queries."""
    duration = timedelta(days=30)
    while end_date >= max(first_date, _FIRST_CAPTURE):
        yield max(end_date - duration, first_date), end_date
        end_date, duration = end_date - duration - timedelta(days=1), 2 * duration


def _parse_timestamp(timestamp: str) -> datetime | None:
    try:
        return datetime.strptime(timestamp, "%Y%m%d%H%M%S").replace(tzinfo=UTC)
    except ValueError:  # Real rows have month or day 00. The capture can still be fetched.
        return None
