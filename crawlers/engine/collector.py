"""Fetches the pages that a traversal selects, and archives those that changed."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from urllib.parse import unquote, urlsplit

from caribcheck.core.text.urls import get_slug_words, normalize_url
from caribcheck.crawlers import warc
from caribcheck.crawlers.discovery.link import Link
from caribcheck.crawlers.discovery.parsing import parse_optional_date
from caribcheck.crawlers.discovery.wayback import get_original_url
from caribcheck.crawlers.engine.stall_detector import StallDetector
from caribcheck.crawlers.engine.state import CrawlState
from caribcheck.crawlers.failure import ErrorCode
from caribcheck.crawlers.fetch.allowlist import UrlViolation
from caribcheck.crawlers.fetch.fetcher import Fetcher, FetchError, build_violation_error
from caribcheck.crawlers.job import CrawlJob, CrawlScope
from caribcheck.crawlers.spool import Spool

UNTHROTTLED_REQUESTS = 16
# After this many consecutive failures, more requests would only overload a site that is down or denies access.
_MAX_CONSECUTIVE_FAILURES = 10
_MIN_SLUG_WORDS = 3


class _UnrelatedRedirectError(FetchError):
    pass


class PageCollector:
    def __init__(self, job: CrawlJob, scope: CrawlScope, fetcher: Fetcher, state: CrawlState, spool: Spool) -> None:
        self.job, self.scope, self._fetcher, self.state, self._spool = job, scope, fetcher, state, spool
        self._consecutive_failures = 0
        self.success_count = self.too_old_count = self.too_new_count = 0
        self.failure_counts: Counter[str] = Counter()
        self.error_codes: dict[str, ErrorCode] = {}
        self._failed_links: list[Link] = []
        self._due_links = [
            Link(url, change_token=token, memento=memento) for url, token, memento in state.advance_retry_schedule()
        ]
        self._requested_keys: set[str] = set()
        self.stall_detector = StallDetector()

    @property
    def is_refused(self) -> bool:
        return self._consecutive_failures >= _MAX_CONSECUTIVE_FAILURES

    @property
    def is_aborted(self) -> bool:
        return self.is_refused or self._fetcher.time_budget.is_exceeded

    async def collect_pages(self, links: list[Link]) -> None:
        queue, worker_count = iter(links), 1 if self.scope.params.delay else UNTHROTTLED_REQUESTS
        await asyncio.gather(*(self._process_queue(queue) for _ in range(worker_count)))

    async def retry_unlisted_links(self) -> None:
        """Fetches the links that are due for a retry, and that no traversal has selected."""
        links = {link.key: link for link in self._due_links if link.key not in self._requested_keys}
        await self.collect_pages(list(links.values()))

    def reschedule_failed_links(self) -> None:
        """Schedules the failed links for the next crawl. Used when the source failed, not its individual pages."""
        for link in self._failed_links:
            self.state.schedule_retry(link.key, link.change_token, link.url, link.memento)

    def flush_to_archive(self) -> None:
        self.state.commit(self._spool.move_to_archive())

    async def _process_queue(self, queue: Iterator[Link]) -> None:
        for link in queue:
            if self.is_aborted and not link.record:
                self._postpone_link(link)
                continue
            self.stall_detector.record_fetch()
            self._requested_keys.add(link.key)
            try:
                self._store_page(link, await self._fetch_page(link))
            except FetchError as error:
                self._record_failure(link, error)
            else:
                # An unreadable page stays scheduled until a readable copy is archived.
                self.state.cancel_refetch(link.key, keep_unreadable=True)
                self.success_count += 1
                self._consecutive_failures = 0

    def _record_failure(self, link: Link, error: FetchError) -> None:
        if error.is_final:
            self.state.record_fetch(link.key, link.change_token, None)
        else:
            self.state.record_failure(link.key, link.change_token, link.url, link.memento)
        # A redirect to a login or maintenance page may be temporary.
        if not error.is_final or isinstance(error, _UnrelatedRedirectError):
            self.state.schedule_refetch(link.key, link.change_token, link.url, link.memento)
        else:
            self.state.cancel_refetch(link.key)
        if error.code is ErrorCode.TIME_BUDGET:
            self.job.stats.reject_items("left for later", link.url)
            return
        self.job.stats.reject_items(error.reason, link.url)
        self.failure_counts[error.reason] += 1
        self.error_codes[error.reason] = error.code
        self._consecutive_failures += not error.is_final
        if not self.success_count or not error.is_final:
            self._failed_links.append(link)

    def _postpone_link(self, link: Link) -> None:
        self.job.stats.reject_items("left for later", link.url)
        # The link may have left the listing by the next crawl. A backfill's links are not the daily crawl's work.
        if not self.scope.is_backfill:
            self.state.schedule_retry(link.key, link.change_token, link.url, link.memento)

    async def _fetch_page(self, link: Link) -> warc.Download:
        if link.record:
            return warc.Download(link.record_url, {"Content-Type": "application/json"}, link.record)
        response = await self._fetcher.fetch_url(link.memento or link.url)
        headers = {str(name).lower(): value for name, value in response.headers.to_unicode_dict().items()}
        url = normalize_url(get_original_url(response.url) if link.memento else response.url)
        captured_at = parse_optional_date(headers.get("memento-datetime")) if link.memento else None
        if link.memento and not captured_at:
            raise FetchError("not in the Wayback Machine", ErrorCode.INVALID_RESPONSE)
        if not url or not self.job.source.owns_url(url):
            raise build_violation_error(UrlViolation.UNDECLARED_HOST)
        if _is_unrelated_redirect(link.url, url):
            raise _UnrelatedRedirectError("redirected to another page", ErrorCode.INVALID_RESPONSE, is_final=True)
        if "html" not in headers.get("content-type", "html").lower():
            raise FetchError("not a web page", ErrorCode.INVALID_RESPONSE, is_final=True)
        return warc.Download(url, headers, response.body, captured_at)

    def _store_page(self, link: Link, page: warc.Download) -> None:
        stats = self.job.stats
        if published_at := self._get_out_of_range_date(link, page):
            is_too_old = self.scope.is_too_old(published_at)
            self.too_old_count += is_too_old
            self.too_new_count += not is_too_old
            self.state.record_skip(link.key, link.change_token)
            self.state.set_published_time(link.key, published_at.timestamp())
            stats.reject_items("older than --since" if is_too_old else "newer than --until", link.url)
            return
        key, digest = warc.get_record_key(page.url), warc.hash_body(page.body)
        if self.state.get_link_state(key).digest == digest:
            stats.reject_items("unchanged", link.url)
        elif stored_page := self.scope.redact_page(page, self.job.source):
            self._spool.append_record(warc.serialize_record(stored_page, link.key, link.change_token))
            stats.kept += 1
        else:
            stats.reject_items("withdrawn", link.url)
        self.state.record_fetch(key, link.change_token, digest)
        self.state.record_fetch(link.key, link.change_token, digest, None if link.record else link.url, link.memento)
        if self._spool.is_full:
            self.flush_to_archive()

    def _get_out_of_range_date(self, link: Link, page: warc.Download) -> datetime | None:
        """Returns the page's date if the listing gave none and it is before `--since` or after `--until`."""
        scope = self.scope
        if not scope.has_date_range or link.published or link.record:
            return None
        published_at = scope.extract_date(page.body, page.url, self.job.source)
        self.stall_detector.record_date(published_at)
        option = "--since" if scope.since else "--until"
        self.job.stats.add_note(f"without a date, so archived despite {option}", not published_at)
        return published_at if scope.is_too_old(published_at) or scope.is_too_new(published_at) else None


def _is_unrelated_redirect(requested_url: str, final_url: str) -> bool:
    """Detects a redirect to a paywall or home page: a short path that shares no word with the requested slug."""
    slug, path = get_slug_words(requested_url), unquote(urlsplit(final_url).path).lower()
    is_short = len(get_slug_words(final_url)) < _MIN_SLUG_WORDS and not re.search(r"\d{3}", path)
    return len(slug) >= _MIN_SLUG_WORDS and is_short and set(slug).isdisjoint(re.split(r"[\W_]+", path))
