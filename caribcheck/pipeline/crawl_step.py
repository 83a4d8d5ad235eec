"""Formats the reports of a crawl, and decides whether failing sources are an error."""

from collections.abc import Sequence
from typing import Any

from caribcheck.core.errors import CaribcheckError, PermanentError
from caribcheck.crawlers.failure import SourceState, format_reason_counts
from caribcheck.reports.source_list import describe_crawl


def format_crawl_report(report: dict[str, Any]) -> str:
    rejections = format_reason_counts(report["rejected"])
    return f"  {report['source']}: {describe_crawl(report)}" + (f" ({rejections})" if rejections else "")


def require_working_source(reports: Sequence[dict[str, Any]]) -> None:
    if all(report["state"] == SourceState.BROKEN for report in reports):
        raise build_source_error(reports, f"all {len(reports)} sources are broken")


def build_source_error(failures: Sequence[dict[str, Any]], summary: str) -> CaribcheckError:
    """Describes the first of `failures`, after `summary` if there are several. It is permanent if none is retryable."""
    message = f"{failures[0]['source']} is {failures[0]['state']}: {failures[0]['problems'][0]}"
    error_class = CaribcheckError if any(report["retryable"] for report in failures) else PermanentError
    return error_class(message if len(failures) == 1 else f"{summary}; {message}")
