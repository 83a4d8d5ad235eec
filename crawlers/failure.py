"""The states and error codes of sources, and whether a retry can succeed."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple


class SourceState(StrEnum):
    """The values are written to JSON output and to stored reports. The last two occur only on the status page."""

    BROKEN = "broken"
    SILENT = "silent"
    WITH_WARNINGS = "with warnings"
    OK = "ok"
    NOT_CRAWLED = "not crawled yet"
    OFF = "off"


class ErrorCode(StrEnum):
    """The values are written to JSON output and to stored reports."""

    BELOW_FLOOR = "below_floor"
    BLOCKED = "blocked"
    CHALLENGE_PAGE = "challenge_page"
    DISK_FULL = "disk_full"
    HTTP_ERROR = "http_error"
    INVALID_RESPONSE = "invalid_response"
    MISSING_API_KEY = "missing_api_key"
    NETWORK_ERROR = "network_error"
    NO_FACT_CHECKS = "no_fact_checks"
    NO_PAGES = "no_pages"
    NOT_FOUND = "not_found"
    PRIVATE_ADDRESS = "private_address"
    RATE_LIMITED = "rate_limited"
    SILENT = "silent"
    TIME_BUDGET = "time_budget"
    TIMEOUT = "timeout"
    UNKNOWN = "unknown"
    UNREADABLE_PAGES = "unreadable_pages"
    URL_DISALLOWED = "url_disallowed"

    @property
    def is_retryable(self) -> bool:
        return self not in _PERMANENT_CODES


# These need manual intervention, and a retry would add load to a site that has denied access.
_PERMANENT_CODES = {
    ErrorCode.BELOW_FLOOR,
    ErrorCode.BLOCKED,
    ErrorCode.CHALLENGE_PAGE,
    ErrorCode.NO_FACT_CHECKS,
    ErrorCode.NO_PAGES,
    ErrorCode.NOT_FOUND,
    ErrorCode.SILENT,
    # A retry would multiply the budget.
    ErrorCode.TIME_BUDGET,
    ErrorCode.UNREADABLE_PAGES,
}


class Failure(NamedTuple):
    code: ErrorCode
    message: str


def select_error_code(codes: Sequence[ErrorCode]) -> ErrorCode:
    """Returns the first permanent code in `codes`, or else the first code."""
    return min(codes, key=lambda code: code.is_retryable, default=ErrorCode.UNKNOWN)


def format_reason_counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in counts.items())


def build_status_fields(failure: Failure | None, warnings: list[str]) -> dict[str, Any]:
    """Returns the `state`, `problems`, `error_code` and `retryable` keys of a crawl or canary report."""
    if not failure:
        state = SourceState.WITH_WARNINGS if warnings else SourceState.OK
        return {"state": state, "problems": warnings} | build_error_fields(None)
    state = SourceState.SILENT if failure.code is ErrorCode.SILENT else SourceState.BROKEN
    return {"state": state, "problems": [failure.message, *warnings]} | build_error_fields(failure.code)


def build_error_fields(code: ErrorCode | None) -> dict[str, Any]:
    """Returns the `error_code` and `retryable` keys of a report. `code` is None if the source did not fail."""
    return {"error_code": code, "retryable": bool(code and code.is_retryable)}
