"""The health of each source, from its last crawl and its last canary check."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.failure import SourceState
from caribcheck.reports.source_list import FAILING_STATES, list_sources

BROKEN, OFF = SourceState.BROKEN, SourceState.OFF
_STATE_ORDER: list[str] = [BROKEN, SourceState.WITH_WARNINGS, SourceState.OK, SourceState.NOT_CRAWLED, OFF]


@dataclass(frozen=True)
class CanaryResult:
    time: datetime
    state: str
    problems: list[str]


@dataclass(frozen=True)
class SourceHealth:
    name: str
    title: str
    state: str
    problems: list[str]
    last_crawl: datetime | None
    last_success: datetime | None
    # The number of new articles in the last crawl, and the time of the last crawl that had any.
    new: int | None
    last_new: datetime | None
    canary: CanaryResult | None

    @property
    def fails_canary(self) -> bool:
        return bool(self.state != OFF and self.canary and self.canary.state in FAILING_STATES)

    @property
    def causes(self) -> list[str]:
        canary_problems = self.canary.problems if self.canary else []
        return [*self.problems, *(f"canary: {problem}" for problem in canary_problems if problem not in self.problems)]


def read_source_health(workspace: Workspace) -> list[SourceHealth]:
    """Returns the health of every source, worst first."""
    sources = map(_parse_health, list_sources(workspace))
    return sorted(
        sources, key=lambda source: (source.state != BROKEN, not source.fails_canary, _STATE_ORDER.index(source.state))
    )


def _parse_health(row: dict[str, Any]) -> SourceHealth:
    crawl, canary = row["last_crawl"] or {}, row["last_canary"]
    # An API key that is unset in this process may be set where crawls run, so a crawl report overrides `why_not`.
    if not row["enabled"] or (row["why_not"] and not crawl):
        state, problems = OFF, [row["why_not"]]
    else:
        state, problems = crawl.get("state", SourceState.NOT_CRAWLED), crawl.get("problems", [])
    if canary:
        canary = CanaryResult(datetime.fromisoformat(canary["time"]), canary["state"], canary["problems"])
    time, last_success, last_new = (_parse_time(crawl.get(key)) for key in ("time", "last_success", "last_new"))
    new_count = crawl.get("kept")
    return SourceHealth(row["name"], row["title"], state, problems, time, last_success, new_count, last_new, canary)


def _parse_time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
