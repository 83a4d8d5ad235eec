"""Traverses one discovery method's listing, newest first, and decides which links to fetch and when to stop.

A first traversal fetches the newest few articles and records the links after them; if the source was crawled before,
it counts from that crawl's links. A later one fetches all new links until it overlaps enough links that an earlier one
covered. A backfill fetches whatever the archive lacks. A backfill with `until` is never a first traversal and marks
no link as covered, so the articles that it skips are still new to the next crawl. Links in the backlog of an
interrupted crawl are never evidence that a traversal is past the new ones.
"""

import time
from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta
from urllib.parse import unquote, urlsplit

from caribcheck.core.text.urls import normalize_url
from caribcheck.crawlers.discovery.link import Link
from caribcheck.crawlers.discovery.wayback import INDEXING_DELAY
from caribcheck.crawlers.engine.collector import PageCollector
from caribcheck.crawlers.engine.state import MAX_FAILURES, LinkState
from caribcheck.crawlers.fetch.allowlist import UrlViolation
from caribcheck.crawlers.source import DiscoveryMethod, GoogleFactCheck, Wayback, describe_method, get_method_kind
from caribcheck.nlp.territories import find_territories

# Covered links to pass before stopping: more than a page's pinned articles, and enough to detect recent corrections.
_MIN_OVERLAP = 60
# The limit on listing pages, except in a backfill.
_MAX_BATCHES = 100
# Previously crawled links that a first traversal must visit to be past the new ones. A single one may be pinned.
_MIN_KNOWN_LINKS = 3
_SECONDS_PER_DAY = 86_400
_MAX_REFETCH_INTERVAL = 64 * _SECONDS_PER_DAY
# For this long, a failing sitemap or query keeps its listing incomplete. After that, it is assumed to be dead.
_MAX_OUTAGE = timedelta(days=7)


class ListingTraversal:
    def __init__(self, method: DiscoveryMethod, collector: PageCollector, budget: float) -> None:
        self._job, self._scope, self._state = collector.job, collector.scope, collector.state
        self._collector = collector
        self._name, self._kind = describe_method(method), f"{get_method_kind(method)}:"
        self._method_key, self._is_sorted = method.model_dump_json(), not isinstance(method, GoogleFactCheck)
        # An unsorted listing has no position from which a repeated first traversal could count.
        was_crawled = self._state.was_traversed(self._name) or (self._state.archived_count and not self._is_sorted)
        self._is_first = not (self._scope.until or was_crawled)
        # These methods query by date. Their listing may be empty, and they end at `since` by themselves.
        self._queries_by_date = isinstance(method, GoogleFactCheck | Wayback)
        self.watermark = None if self._scope.is_backfill else self._state.get_watermark(self._method_key)
        self._position = self._overlap_count = self._visited_count = self._known_count = 0
        # Once True, the remaining links are recorded but not fetched.
        self._is_done_fetching = False
        self.budget = budget
        self.listed_count = 0
        # True if the traversal stopped with new articles still to fetch.
        self.is_truncated = False
        self.reached_since = False
        # True if the listing was read to its end.
        self.is_exhausted = False
        # True if a backfill stopped because the listing appears to be endless.
        self.is_stalled = False

    @property
    def may_be_empty(self) -> bool:
        return self._queries_by_date and bool(self.watermark or self._scope.since)

    @property
    def has_gap(self) -> bool:
        """True if the listing ended before reaching any previously crawled link."""
        return self.is_exhausted and bool(self._state.archived_count and self._visited_count) and not self._known_count

    async def process_batches(self, batches: AsyncIterator[list[Link]]) -> None:
        """Raises `FetchError` if a listing request fails."""
        batch_count, stall_detector = 0, self._collector.stall_detector
        stall_detector.record_progress()
        async for batch in batches:
            batch_count += 1
            if not stall_detector.start_batch() and self._scope.is_backfill:
                self.is_stalled = self.is_truncated = True
                return
            articles = [link for link in map(self._accept_link, batch) if link]
            recent_links = [link for link in articles if not self._scope.is_too_old(link.updated or link.published)]
            too_old_count, previous_budget = self._collector.too_old_count, self.budget
            await self._fetch_articles(articles)
            is_past_since = articles and len(recent_links) <= self._collector.too_old_count - too_old_count
            if is_past_since and not self._queries_by_date:
                self._is_done_fetching = self.reached_since = True
            if self.budget < previous_budget:  # False without a limit.
                stall_detector.record_progress()
            self.is_truncated |= self._collector.is_aborted
            has_overlap = self._overlap_count >= _MIN_OVERLAP and (self._is_sorted or self._is_first)
            # After a bulk edit, a listing that is sorted by modification time starts with covered links.
            has_newer_links = articles and articles[-1].published and self._is_after_watermark(articles[-1].updated)
            is_past_new_links = (has_overlap and not has_newer_links) or (self._is_done_fetching and not self._is_first)
            if self.is_truncated or is_past_new_links:
                return
            if batch_count >= _MAX_BATCHES and not self._scope.is_backfill:
                self.is_truncated = not (self._is_first or has_overlap)
                return
        self.is_exhausted = True

    def record_completion(self, is_listing_complete: bool, has_failed_parts: bool) -> None:
        """Marks visited links as covered, except in a later backfill, which may skip new articles before `since`."""
        if has_failed_parts and self.watermark:
            is_listing_complete &= datetime.now(UTC) - self.watermark > _MAX_OUTAGE
        is_complete = is_listing_complete and not self.is_truncated and bool(self.listed_count or self.watermark)
        self._state.end_traversal(self._name, is_complete and (self._is_first or not self._scope.is_backfill))
        if is_complete and not self._scope.is_backfill:
            self._state.advance_watermark(self._method_key)

    async def _fetch_articles(self, articles: list[Link]) -> None:
        """Fetches the selected links. A page found to be newer than `until` does not count toward the budget."""
        while articles:
            batch_size = int(self.budget) if self._scope.until and 0 < self.budget < len(articles) else len(articles)
            too_new_count = self._collector.too_new_count
            await self._collector.collect_pages([link for link in articles[:batch_size] if self._select_link(link)])
            self.budget += self._collector.too_new_count - too_new_count
            articles = articles[batch_size:]

    def _accept_link(self, link: Link) -> Link | None:
        """Returns `link` with a normalized URL if it is an unvisited article of this source; otherwise None."""
        source, url = self._job.source, normalize_url(link.url)
        if not url or not (link.record or source.owns_url(url)):
            violation = UrlViolation.UNDECLARED_HOST if url else UrlViolation.INVALID_URL
            self._job.stats.reject_items(violation.value, link.url)
            return None
        link = link._replace(url=url, change_token=self._kind + link.change_token)
        if not link.record and not source.is_article_url(url):
            return None
        self.listed_count += 1
        self._collector.stall_detector.record_date(link.published or link.updated)
        if link.published and link.published.timestamp() < time.time() + _SECONDS_PER_DAY:
            self._job.newest_date = max(link.published, self._job.newest_date or link.published)
        if source.caribbean_only and not _mentions_caribbean(link):
            self._job.stats.reject_items("names no Caribbean place", url)
            return None
        needs_date = self._scope.has_date_range and not link.published
        if needs_date and (timestamp := self._state.get_link_state(link.key).published):
            link = link._replace(published=datetime.fromtimestamp(timestamp, UTC))
        return link if self._state.mark_link_visited(link.key) else None

    def _select_link(self, link: Link) -> bool:
        if reason := self._get_skip_reason(link, self._state.get_link_state(link.key)):
            self._job.stats.reject_items(reason, link.url)
        else:
            self.budget -= 1
        return not reason

    def _get_skip_reason(self, link: Link, entry: LinkState) -> str | None:
        scope = self._scope
        self._visited_count += 1
        if entry.published or (entry.last_fetched and self._state.is_from_earlier_crawl(entry)):
            self._collector.stall_detector.record_progress()
        backlog = None if scope.is_backfill else self._state.backlog
        is_in_backlog = bool(backlog and backlog.contains_link(link))
        is_known = self._state.is_from_earlier_crawl(entry) and not is_in_backlog
        self._known_count += is_known
        if self._known_count >= min(_MIN_KNOWN_LINKS, self._state.archived_count) and not is_in_backlog:
            self._position = max(self._position + 1, self._known_count)
        is_past_first_limit = self._is_first and self._position > scope.params.first
        self._is_done_fetching |= is_past_first_limit and (self.budget <= 0 or not scope.is_backfill)
        is_too_old = scope.is_too_old(link.published or link.updated)
        if self._is_first and (self._is_done_fetching or is_too_old) and not is_in_backlog:
            self._overlap_count += self._is_done_fetching
            self._state.record_skip(link.key, link.change_token)
            return "older than --since" if scope.since and self.budget > 0 else "left for a backfill"
        if is_too_old:
            return "older than --since"
        if scope.is_too_new(link.published):
            return "newer than --until"
        self._overlap_count += entry.is_covered and is_known and not self._is_first and not scope.is_backfill
        is_unchanged = self._is_unchanged(link, entry) and not 0 < entry.failure_count < MAX_FAILURES
        # A rejected URL may be allowed now. With `--limit`, retrying dead links would exhaust every backfill's budget.
        should_retry = not entry.digest and scope.since and not scope.limit
        if entry.last_fetched and is_unchanged and not (should_retry or self._is_refetch_due(link, entry)):
            return "already archived" if entry.digest else "previously rejected"
        if link.memento and entry.digest and link.updated and link.updated.timestamp() <= (entry.last_fetched or 0):
            return "already archived"  # An older capture must not replace the archived copy.
        is_past_overlap = self._overlap_count >= _MIN_OVERLAP and not (is_in_backlog or self._may_be_new(link))
        is_old = (entry.is_covered and is_unchanged) or is_past_overlap
        if is_old and not (entry.last_fetched or scope.is_backfill or self._is_first):
            return "previously rejected" if entry.failure_count else "left for a backfill"
        if self.budget <= 0:
            self.is_truncated = True
            return "over the limit"
        return None

    def _may_be_new(self, link: Link) -> bool:
        """Returns whether an unknown link may be new despite its position. APIs and archives add items late."""
        if link.record or not link.updated:
            return True
        return self._is_after_watermark(link.updated + INDEXING_DELAY if link.memento else link.published)

    def _is_after_watermark(self, timestamp: datetime | None) -> bool:
        return bool(timestamp and self.watermark and timestamp > self.watermark)

    def _is_unchanged(self, link: Link, entry: LinkState) -> bool:
        if not entry.change_token or entry.change_token.startswith(self._kind):
            return entry.change_token == link.change_token
        # The token came from another kind of listing, so the two tokens are not comparable.
        return not (entry.last_fetched and link.updated and link.updated.timestamp() > entry.last_fetched)

    def _is_refetch_due(self, link: Link, entry: LinkState) -> bool:
        """A verdict can change without a listing update, so fact-checks are refetched after 1, 2, 4, ... days."""
        if self._job.source.kind != "fact_checker" or self._scope.is_backfill or link.record:
            return False
        last_fetch_time, first_fetch_time = entry.last_fetched or 0, entry.first_fetched or 0
        interval = min(last_fetch_time - first_fetch_time, _MAX_REFETCH_INTERVAL)
        return time.time() - last_fetch_time > max(0.9 * _SECONDS_PER_DAY, interval)


def _mentions_caribbean(link: Link) -> bool:
    return bool(find_territories(link.title or unquote(urlsplit(link.url).path).replace("-", " ").title()))
