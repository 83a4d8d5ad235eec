"""The parameters of a crawl, and its result for one source."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from caribcheck.core.params import CrawlParams
from caribcheck.core.stage_stats import StageStats
from caribcheck.crawlers.failure import Failure
from caribcheck.crawlers.source import DiscoveryMethod, Source
from caribcheck.crawlers.time_budget import TimeBudget
from caribcheck.crawlers.warc import Download


@dataclass(frozen=True)
class CrawlScope:
    params: CrawlParams
    sample: bool = False
    since: datetime | None = None
    until: datetime | None = None
    limit: int | None = None
    # Extracts a page's date if the listing has none. Injected, because page parsing is in a higher layer.
    extract_date: Callable[[bytes, str, Source], datetime | None] = lambda body, url, source: None
    # Returns a page without its erased content, or None if all of it is erased. Injected, like `extract_date`.
    redact_page: Callable[[Download, Source], Download | None] = lambda page, source: page
    # Overrides the time budget of every source, and is not renewed in a backfill.
    time_budget: float | None = None
    # True for the canary and `sources probe`, which set `limit` but are bounded like a daily crawl.
    is_probe: bool = False

    @property
    def is_backfill(self) -> bool:
        return self.has_date_range or self.limit is not None

    @property
    def has_date_range(self) -> bool:
        return bool(self.since or self.until)

    def create_time_budget(self, source: Source) -> TimeBudget:
        """A backfill may take hours, so by default its budget limits only the time without a successful response."""
        seconds = self.time_budget or source.time_budget or self.params.time_budget
        return TimeBudget(seconds, is_renewable=self.is_backfill and not (self.time_budget or self.is_probe))

    def is_too_old(self, timestamp: datetime | None) -> bool:
        return bool(timestamp and self.since and timestamp < self.since)

    def is_too_new(self, timestamp: datetime | None) -> bool:
        return bool(timestamp and self.until and timestamp > self.until)


@dataclass
class CrawlJob:
    source: Source
    stats: StageStats = field(default_factory=StageStats)
    # The first discovery method that returned articles.
    discovery_method: DiscoveryMethod | None = None
    # The latest publication date in any listing.
    newest_date: datetime | None = None
    # None unless the source is broken.
    failure: Failure | None = None
    # Non-fatal problems, such as a discovery method that failed before another succeeded.
    warnings: list[str] = field(default_factory=list)
