"""Sends one source's requests through Scrapy, enforcing its allowlist, robots.txt and rate limits."""

import asyncio
import time
from collections import defaultdict
from datetime import UTC, datetime
from urllib.parse import urlsplit

import scrapy
from scrapy import exceptions
from scrapy.core.engine import ExecutionEngine
from scrapy.http import Response

from caribcheck.core.text.urls import get_host, is_loopback, is_sample_url
from caribcheck.crawlers.failure import ErrorCode
from caribcheck.crawlers.fetch.allowlist import PublicResolver, UrlViolation, find_url_violation
from caribcheck.crawlers.fetch.challenge import is_challenge
from caribcheck.crawlers.fetch.rate_limiter import RateLimiter
from caribcheck.crawlers.fetch.robots import RobotsRules
from caribcheck.crawlers.job import CrawlScope
from caribcheck.crawlers.source import Source, Wayback
from caribcheck.crawlers.warc import MAX_PAGE_BYTES
from caribcheck.nlp.dates import parse_date

MAX_REDIRECTS = 5
_MAX_ATTEMPTS = 3
_RETRY_STATUSES = {408, 413, 421, 429, 500, 502, 503, 504, 520, 522, 524, 599}
_CODES_BY_STATUS = {404: ErrorCode.NOT_FOUND, 429: ErrorCode.RATE_LIMITED}
_CODES_BY_STATUS |= dict.fromkeys((401, 403, 451), ErrorCode.BLOCKED)
_MAX_WAIT_SECONDS = 300
# The Internet Archive allows 24 index queries and 480 captures per minute, and requires a 60 s backoff after a 429.
_WAYBACK_INDEX_INTERVAL, _WAYBACK_CAPTURE_INTERVAL, _WAYBACK_BACKOFF = 60 / 24, 60 / 480, 60


class FetchError(Exception):
    """A request returned no usable response. `reason` is one of a few fixed strings and never contains the URL."""

    def __init__(self, reason: str, code: ErrorCode, *, is_final: bool = False, status: int | None = None) -> None:
        super().__init__(reason)
        # `is_final` is True if a later crawl would get the same response for this URL.
        self.reason, self.code, self.is_final, self.status = reason, code, is_final, status


class Fetcher:
    """Replaces Scrapy's robots, retry and redirect middlewares, which lack Crawl-delay, Retry-After and allowlists."""

    def __init__(
        self, engine: ExecutionEngine, source: Source, scope: CrawlScope, rate_limiter: RateLimiter, proxy: str | None
    ) -> None:
        self._engine, self._rate_limiter, self._proxy = engine, rate_limiter, proxy
        self._delay, self._sample = scope.params.delay, scope.sample
        self.source = source
        self.time_budget = scope.create_time_budget(source)
        self._timeout = source.timeout or scope.params.timeout
        self._robots: dict[str, RobotsRules | FetchError] = {}
        self._robots_locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        archive_urls = [method.archive for method in source.discovery if isinstance(method, Wayback)]
        self._wayback_hosts = {urlsplit(url).netloc for url in archive_urls}

    async def fetch_url(
        self, url: str, *, max_bytes: int = MAX_PAGE_BYTES, min_timeout: float = 0, obey_robots: bool = True
    ) -> Response:
        """Follows redirects from `url` and returns the 200 response, or raises `FetchError`."""
        timeout = max(self._timeout, min_timeout)
        for _ in range(MAX_REDIRECTS + 1):
            if violation := find_url_violation(url, self.source, self._sample):
                raise build_violation_error(violation)
            robots = await self.fetch_robots(url) if obey_robots else None
            if robots and not robots.allows_url(url):
                raise FetchError("disallowed by robots.txt", ErrorCode.URL_DISALLOWED, is_final=True)
            response = await self._retry_request(url, max_bytes, timeout, robots.delay if robots else 0)
            location = response.headers.get("Location")
            if response.status not in (301, 302, 303, 307, 308) or not location:
                _validate_response(response)
                self.time_budget.record_success()
                return response
            try:
                url = response.urljoin(location.decode(errors="replace"))
            except ValueError as error:
                raise build_violation_error(UrlViolation.INVALID_URL) from error
        raise FetchError("too many redirects", ErrorCode.INVALID_RESPONSE, is_final=True)

    async def fetch_robots(self, url: str) -> RobotsRules:
        """Returns the rules for `url`. Per RFC 9309, a missing robots.txt allows all and an unreachable one nothing."""
        origin = "{0.scheme}://{0.netloc}".format(urlsplit(url))
        async with self._robots_locks[origin]:
            if origin not in self._robots:
                try:
                    response = await self.fetch_url(f"{origin}/robots.txt", obey_robots=False)
                    self._robots[origin] = robots = RobotsRules(response.body)
                    self._rate_limiter.delay_requests(urlsplit(url).netloc, robots.delay)
                except FetchError as error:
                    is_client_error = error.status and error.status < 500 and error.status != 429
                    is_absent = is_client_error or (error.is_final and error.code is not ErrorCode.PRIVATE_ADDRESS)
                    reason = f"{error.reason} for robots.txt"
                    self._robots[origin] = RobotsRules(b"") if is_absent else FetchError(reason, error.code)
        if isinstance(result := self._robots[origin], FetchError):
            raise FetchError(result.reason, result.code)
        return result

    async def _retry_request(self, url: str, max_bytes: int, timeout: float, crawl_delay: float) -> Response:
        host = urlsplit(url).netloc
        is_wayback = host in self._wayback_hosts and (self._delay or not is_loopback(get_host(url)))
        is_index_query = host in self._wayback_hosts and urlsplit(url).path.startswith("/cdx/")
        intervals = {f"{host} index": _WAYBACK_INDEX_INTERVAL} if is_index_query and is_wayback else {}
        intervals[host] = max(crawl_delay, _WAYBACK_CAPTURE_INTERVAL if is_wayback else 0)
        for attempt in range(1, _MAX_ATTEMPTS + 1):
            for key, interval in intervals.items():
                await self._acquire_slot(key, interval)
            backoff, start_time = self._delay * 2**attempt, time.monotonic()
            try:
                response = await self._send_request(url, max_bytes, timeout)
            except FetchError as error:
                # An index query that is too expensive would be so again.
                is_too_slow = is_index_query and error.code is ErrorCode.TIMEOUT
                if error.is_final or attempt == _MAX_ATTEMPTS or is_too_slow or self.time_budget.is_exceeded:
                    raise
            else:
                # An error with Memento-Datetime is the archived site's response, not a failure of the archive.
                if response.status not in _RETRY_STATUSES or b"Memento-Datetime" in response.headers:
                    break
                if is_index_query and response.status == 504 and time.monotonic() - start_time > self._timeout:
                    break
                if response.status == 429:
                    backoff = _WAYBACK_BACKOFF if is_wayback else 5 * backoff
                if (retry_after := _parse_retry_after(response)) is not None:
                    backoff = retry_after
            finally:
                for key, interval in intervals.items():
                    self._rate_limiter.delay_requests(key, interval)
            self._rate_limiter.delay_requests(host, backoff)
        return response

    async def _acquire_slot(self, key: str, interval: float) -> None:
        remaining_seconds = self.time_budget.remaining_seconds
        if self._rate_limiter.get_wait_seconds(key) > _MAX_WAIT_SECONDS:
            raise FetchError("the requested backoff delay is too long", ErrorCode.RATE_LIMITED)
        if not remaining_seconds or not await self._rate_limiter.acquire_slot(key, interval, remaining_seconds):
            raise self._expire_time_budget()

    def _expire_time_budget(self) -> FetchError:
        self.time_budget.is_exceeded = True
        return FetchError("time budget exceeded", ErrorCode.TIME_BUDGET)

    async def _send_request(self, url: str, max_bytes: int, timeout: float) -> Response:
        if not (remaining_seconds := self.time_budget.remaining_seconds):
            raise self._expire_time_budget()
        # Scrapy's timeout covers the whole download, but not the delay before it.
        download_timeout = min(timeout, remaining_seconds + 1)
        meta = {"download_maxsize": max_bytes, "download_warnsize": 0, "download_timeout": download_timeout}
        proxy_meta = {"proxy": self._proxy} if self._proxy and is_sample_url(url) else {}
        try:
            async with asyncio.timeout(remaining_seconds):
                return await self._engine.download_async(scrapy.Request(url, meta=meta | proxy_meta))
        except TimeoutError as error:
            raise self._expire_time_budget() from error
        except (exceptions.DownloadCancelledError, exceptions.IgnoreRequest) as error:
            # The body exceeds `max_bytes`, before or after decompression.
            raise FetchError("too large", ErrorCode.INVALID_RESPONSE, is_final=True) from error
        except exceptions.DownloadTimeoutError as error:
            raise FetchError("timed out", ErrorCode.TIMEOUT) from error
        except Exception as error:
            if get_host(url) in PublicResolver.rejected_hosts:
                raise build_violation_error(UrlViolation.PRIVATE_ADDRESS) from error
            raise _build_network_error(error) from error


def _validate_response(response: Response) -> None:
    if is_challenge(response.body):
        raise FetchError("challenge page", ErrorCode.CHALLENGE_PAGE, status=response.status)
    if response.status == 200:
        return
    code = _CODES_BY_STATUS.get(response.status, ErrorCode.HTTP_ERROR)
    is_blocked = code is ErrorCode.BLOCKED
    is_final = b"Memento-Datetime" in response.headers or not (is_blocked or response.status in _RETRY_STATUSES)
    reason = f"blocked with HTTP {response.status}" if is_blocked else f"HTTP {response.status}"
    raise FetchError(reason, code, is_final=is_final, status=response.status)


def build_violation_error(violation: UrlViolation) -> FetchError:
    code = ErrorCode.PRIVATE_ADDRESS if violation is UrlViolation.PRIVATE_ADDRESS else ErrorCode.URL_DISALLOWED
    return FetchError(violation.value, code, is_final=True)


def _parse_retry_after(response: Response) -> float | None:
    value = (response.headers.get("Retry-After") or b"").decode("ascii", "replace").strip()
    if value.isdecimal():
        return float(value)
    retry_time = parse_date(value) if value else None
    return (retry_time - datetime.now(UTC)).total_seconds() if retry_time else None


def _build_network_error(error: Exception) -> FetchError:
    """Maps `error` to a fixed reason, because Scrapy's messages can contain the URL and thus an API key."""
    # OpenSSL identifies a certificate failure only by text. The match selects the reason, never the error code.
    if "certificate verify failed" in str(error) or "VerificationError" in str(error):
        return FetchError("bad TLS certificate", ErrorCode.NETWORK_ERROR)
    reasons: dict[type[Exception], str] = {
        exceptions.CannotResolveHostError: "host not found",
        exceptions.DownloadConnectionRefusedError: "connection refused",
        exceptions.DecompressionError: "corrupt compressed body",
    }
    return FetchError(reasons.get(type(error), "connection failed"), ErrorCode.NETWORK_ERROR)
