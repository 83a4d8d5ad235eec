"""Crawls sources concurrently into the archive. Twisted's reactor cannot restart, so a process can crawl only once."""

import signal
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib.metadata import version
from typing import Any

from filelock import Timeout
from scrapy.crawler import AsyncCrawlerProcess

from caribcheck.cache.item_cache import get_user_cache_dir
from caribcheck.core.workspace import CRAWL_STATE, Workspace
from caribcheck.crawlers.archive import Archive
from caribcheck.crawlers.engine.collector import UNTHROTTLED_REQUESTS
from caribcheck.crawlers.engine.spider import SourceSpider
from caribcheck.crawlers.engine.state import CrawlState
from caribcheck.crawlers.failure import ErrorCode, Failure
from caribcheck.crawlers.fetch.allowlist import PublicResolver
from caribcheck.crawlers.fetch.rate_limiter import RateLimiter
from caribcheck.crawlers.fetch.robots import USER_AGENT_NAME
from caribcheck.crawlers.job import CrawlJob, CrawlScope
from caribcheck.crawlers.sample.server import serve_sample
from caribcheck.crawlers.source import Source
from caribcheck.crawlers.spool import Spool
from caribcheck.crawlers.warc import CLAIM_FRAGMENT, Response, get_record_key

# Long enough for a short crawl to finish. A backfill may hold a lock for hours.
_MAX_LOCK_WAIT_SECONDS = 30


@contextmanager
def lock_sources(workspace: Workspace, sources: Sequence[Source], scope: CrawlScope) -> Iterator[list[Source]]:
    """Yields the sources whose lock was acquired. Only a backfill waits indefinitely for another crawl."""
    deadline = time.monotonic() + min(_MAX_LOCK_WAIT_SECONDS, scope.time_budget or scope.params.time_budget)
    with ExitStack() as stack:
        locked_sources = []
        for source in sorted(sources, key=lambda source: source.name):
            timeout = None if scope.is_backfill else max(deadline - time.monotonic(), 0)
            with suppress(Timeout):
                stack.enter_context(workspace.acquire_lock(f"source-{source.name}", timeout))
                locked_sources.append(source)
        yield locked_sources


def run_crawl(workspace: Workspace, sources: Sequence[Source], scope: CrawlScope) -> dict[str, CrawlJob]:
    """Requires the locks of `sources`."""
    if not sources:
        return {}
    archive, state_dir = Archive(workspace), workspace / CRAWL_STATE
    default_failure = Failure(ErrorCode.UNKNOWN, "the crawl stopped before this source finished")
    jobs = {source.name: CrawlJob(source, failure=default_failure) for source in sources}
    with ExitStack() as stack:
        proxy = stack.enter_context(serve_sample()) if scope.sample else None
        rate_limiter = stack.enter_context(closing(RateLimiter(get_user_cache_dir() / "pace.sqlite")))
        process = AsyncCrawlerProcess(_build_scrapy_settings(scope))
        for name, job in sorted(jobs.items()):
            spool = Spool(state_dir / f"{name}.spool", archive, name)
            crawl_state = stack.enter_context(closing(_open_crawl_state(workspace, name)))
            process.crawl(SourceSpider, job, scope, crawl_state, spool, rate_limiter, proxy)
        # Ctrl-C terminates the process immediately. The next crawl recovers the spool files.
        stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_DFL))
        process.start(install_signal_handlers=False)
    return jobs


def update_refetch_schedule(
    workspace: Workspace, source: str, problems: Mapping[Response, str | None], is_source_broken: bool
) -> None:
    """Schedules the live pages that have a problem, which may be transient, and unschedules the others."""
    live_pages = [
        page for page in problems if CLAIM_FRAGMENT not in page.url and not page.change_token.startswith("wayback:")
    ]
    unreadable_pages = [page for page in live_pages if problems[page]]
    with closing(_open_crawl_state(workspace, source)) as state:
        for page in live_pages:
            if not problems[page]:
                state.cancel_refetch(get_record_key(page.url))
        # Several links may have redirected to one unreadable page.
        links = state.find_link_urls({page.digest for page in unreadable_pages})
        for url, change_token in {*links, *((page.url, page.change_token) for page in unreadable_pages)}:
            key = get_record_key(url)
            state.schedule_refetch(key, change_token, url, None, is_unreadable=True)
            if is_source_broken:  # Without backoff, so that the first crawl after its recovery fetches every page.
                state.schedule_retry(key, change_token, url, None)
        state.commit(None)


def _open_crawl_state(workspace: Workspace, source: str) -> CrawlState:
    return CrawlState(workspace / CRAWL_STATE / f"{source}.sqlite", Archive(workspace).list_crawled_files(source))


def _build_scrapy_settings(scope: CrawlScope) -> dict[str, Any]:
    delay = scope.params.delay
    return {
        "USER_AGENT": f"{USER_AGENT_NAME}/{version('caribcheck')} (research crawler for a fact-checking corpus)",
        "AUTOTHROTTLE_ENABLED": bool(delay),
        "AUTOTHROTTLE_START_DELAY": delay,
        "DOWNLOAD_DELAY": delay,
        "DOWNLOAD_DELAY_JITTER": 0,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 1 if delay else UNTHROTTLED_REQUESTS,
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "TWISTED_DNS_RESOLVER": PublicResolver,
        # `Fetcher` implements these, and robots.txt.
        "REDIRECT_ENABLED": False,
        "METAREFRESH_ENABLED": False,
        "RETRY_ENABLED": False,
        "COOKIES_ENABLED": False,
        # The sample is served on loopback, and the system proxy settings must not bypass it.
        "HTTPPROXY_ENABLED": not scope.sample,
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
        # Scrapy logs URLs, and an API URL contains its key.
        "LOG_ENABLED": False,
    }
