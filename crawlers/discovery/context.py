"""The arguments that every discovery method receives."""

from dataclasses import dataclass, field
from datetime import datetime

from caribcheck.core.stage_stats import StageStats
from caribcheck.crawlers.failure import Failure
from caribcheck.crawlers.fetch.fetcher import Fetcher, FetchError


@dataclass
class DiscoveryContext:
    fetcher: Fetcher
    stats: StageStats
    # The start of a backfill's date range.
    since: datetime | None = None
    # The time of the method's last complete traversal. None in a backfill.
    watermark: datetime | None = None
    # The failed requests that left the listing incomplete.
    failures: list[Failure] = field(default_factory=list)

    def record_failure(self, error: FetchError, request_kind: str) -> None:
        """Records a failure that the method skips. Raises `error` if no later request can succeed either."""
        if self.fetcher.time_budget.is_exceeded:
            raise error
        self.failures.append(Failure(error.code, f"{error.reason} for one of the {request_kind}"))
