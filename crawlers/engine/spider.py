"""The Scrapy spider for one source. It tries the discovery methods in order until one returns articles."""

import math
from collections.abc import AsyncIterator
from typing import Any

import scrapy

from caribcheck.core.error_messages import has_disk_full_code
from caribcheck.crawlers.discovery.context import DiscoveryContext
from caribcheck.crawlers.discovery.methods import detect_discovery_methods, discover_links
from caribcheck.crawlers.engine.collector import PageCollector
from caribcheck.crawlers.engine.state import CrawlState
from caribcheck.crawlers.engine.traversal import ListingTraversal
from caribcheck.crawlers.failure import ErrorCode, Failure, format_reason_counts, select_error_code
from caribcheck.crawlers.fetch.fetcher import Fetcher, FetchError
from caribcheck.crawlers.fetch.rate_limiter import RateLimiter
from caribcheck.crawlers.job import CrawlJob, CrawlScope
from caribcheck.crawlers.source import DiscoveryMethod, Feed, Sitemap, describe_method
from caribcheck.crawlers.spool import Spool

# Up to this many failures with no successful fetch may be dead links on a day with few articles.
_MAX_DEAD_LINKS = 2
# These may list only the latest articles, as a news sitemap does.
_PARTIAL_METHODS = (Feed, Sitemap)


class SourceSpider(scrapy.Spider):
    name = "source"

    def __init__(
        self, job: CrawlJob, scope: CrawlScope, state: CrawlState, spool: Spool, limiter: RateLimiter, proxy: str | None
    ) -> None:
        super().__init__()
        self.job, self.scope, self.proxy = job, scope, proxy
        self.crawl_state, self.spool, self.rate_limiter = state, spool, limiter
        self._discovery_error_codes: list[ErrorCode] = []

    async def start(self) -> AsyncIterator[Any]:
        """Awaits each request instead of scheduling it, because the next request depends on the last response."""
        self._fetcher = Fetcher(self.crawler.engine, self.job.source, self.scope, self.rate_limiter, self.proxy)
        self._collector = PageCollector(self.job, self.scope, self._fetcher, self.crawl_state, self.spool)
        try:
            self.job.failure = self._report_time_budget(await self._crawl_source())
            self._collector.flush_to_archive()
        except Exception as error:  # Scrapy would only log it, and the other sources must continue.
            self.job.failure = Failure(classify_exception(error), f"{type(error).__name__}: {error}")
        return
        yield

    def _report_time_budget(self, failure: Failure | None) -> Failure | None:
        """Returns the source's failure. Exceeding the time budget is only a warning if any page was fetched."""
        time_budget = self._fetcher.time_budget
        if not time_budget.is_exceeded:
            return failure
        if failure and failure.message and failure.code is not ErrorCode.TIME_BUDGET:
            self.job.warnings.append(failure.message)
        if not self._collector.success_count:
            return Failure(ErrorCode.TIME_BUDGET, time_budget.describe_excess())
        self.job.warnings.append(time_budget.describe_excess())
        return None

    async def _crawl_source(self) -> Failure | None:
        job, scope, collector = self.job, self.scope, self._collector
        try:
            methods = job.source.discovery or await detect_discovery_methods(job.source.url or "", self._fetcher)
        except FetchError as error:
            return Failure(error.code, f"{job.source.url}: {error.reason}")
        budget = scope.limit or (math.inf if scope.since else scope.params.limit)
        has_gap = False
        if not scope.is_backfill:
            self.crawl_state.open_backlog()
        for method in methods:
            traversal = ListingTraversal(method, collector, budget)
            is_sufficient = await self._run_traversal(method, traversal)
            budget = traversal.budget
            has_new_gap = isinstance(method, _PARTIAL_METHODS) and traversal.has_gap and not scope.is_backfill
            has_gap = has_new_gap or (has_gap and not is_sufficient)
            if (is_sufficient and not has_gap) or collector.is_aborted:
                break
        if job.discovery_method and not (scope.is_backfill or traversal.is_truncated or collector.is_aborted):
            self.crawl_state.close_backlog()
        if has_gap and not collector.is_aborted:
            warning = "articles may have left the feed since the last crawl: declare a sitemap or API after it"
            job.warnings.append(warning)
        if not job.discovery_method:
            message, job.warnings = "; ".join(job.warnings), []
            return Failure(select_error_code(self._discovery_error_codes), message)
        min_failures = min(_MAX_DEAD_LINKS + 1, max(traversal.listed_count, 1))
        if collector.is_refused or (not collector.success_count and collector.failure_counts.total() >= min_failures):
            collector.reschedule_failed_links()
            code = select_error_code(list(collector.error_codes.values()))
            return Failure(code, f"its articles could not be fetched: {format_reason_counts(collector.failure_counts)}")
        if not collector.is_aborted:
            await collector.retry_unlisted_links()
        return None

    async def _run_traversal(self, method: DiscoveryMethod, traversal: ListingTraversal) -> bool:
        """Runs `traversal`, and returns True if the next discovery method is not needed."""
        context = DiscoveryContext(self._fetcher, self.job.stats, self.scope.since, traversal.watermark)
        job, failures, is_complete = self.job, context.failures, True
        try:
            await traversal.process_batches(discover_links(method, context))
        except FetchError as error:
            is_complete = False
            if error.code is not ErrorCode.TIME_BUDGET:
                failures.append(Failure(error.code, error.reason))
        traversal.record_completion(is_listing_complete=is_complete, has_failed_parts=bool(failures))
        is_complete = is_complete and bool(traversal.listed_count or not failures)
        self._discovery_error_codes += [failure.code for failure in failures]
        prefix = f"incomplete after {traversal.listed_count} articles: " if traversal.listed_count else ""
        problems = [prefix + failure.message for failure in dict.fromkeys(failures)]
        # A traversal that stopped early has not counted the full listing.
        is_count_final = traversal.is_exhausted or not is_complete or not traversal.listed_count
        is_below_floor = is_count_final and traversal.listed_count < job.source.floor and not traversal.may_be_empty
        if is_complete and is_below_floor:
            self._discovery_error_codes.append(ErrorCode.BELOW_FLOOR)
            problems.append(f"{traversal.listed_count} articles listed, below the floor of {job.source.floor}")
        if traversal.is_truncated and not self.scope.is_backfill and not self._collector.is_aborted:
            problems.append("new articles exceed the crawl limit; the next crawl continues")
        if traversal.is_stalled:
            problems.append(
                "stopped because its links do not advance into the past; add --limit to fetch undated pages"
            )
        job.warnings += [f"{describe_method(method)}: {problem}" for problem in problems]
        if is_below_floor or not (is_complete or traversal.listed_count):
            return False
        job.discovery_method = job.discovery_method or method
        needs_older_articles = self.scope.is_backfill and traversal.budget > 0 and not traversal.reached_since
        return is_complete and not (isinstance(method, _PARTIAL_METHODS) and needs_older_articles)


def classify_exception(error: Exception) -> ErrorCode:
    return ErrorCode.DISK_FULL if has_disk_full_code(error) else ErrorCode.UNKNOWN
