"""Checks sources by refetching their newest articles, which detects failures that an incremental crawl misses."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.params import load_params
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.failure import ErrorCode, Failure, build_status_fields
from caribcheck.crawlers.job import CrawlJob
from caribcheck.crawlers.registry import load_sources
from caribcheck.crawlers.source import get_method_kind
from caribcheck.nlp.dates import parse_date
from caribcheck.pipeline.sources.crawl import detect_unreadable_pages, fetch_newest_pages, select_sources
from caribcheck.reports.source_list import get_canary_report_path
from caribcheck.transforms.extract.page import Page

_PAGE_COUNT = 5
# The archive of a closed site has no new articles, and search results are not sorted by date.
_NEVER_SILENT_METHODS = ("wayback", "google")


def check_sources(workspace: Workspace, names: Sequence[str]) -> list[dict[str, Any]]:
    """Returns and stores one report per source. Does not modify the archive or the crawl state."""
    params = load_params(workspace)
    selected_sources = select_sources(load_sources(workspace, params.sample), names, params.sample)
    # Any article tests the site, and the newest one about the Caribbean may be far down the listing.
    sources = [source.model_copy(update={"caribbean_only": False}) for source in selected_sources]
    reports = []
    for job, pages in fetch_newest_pages(sources, params, _PAGE_COUNT):
        path = get_canary_report_path(workspace, job.source.name)
        reports.append(build_canary_report(job, pages, read_json(path), datetime.now(UTC), params.sample))
        write_json(path, reports[-1])
    return reports


def build_canary_report(
    job: CrawlJob, pages: list[Page], previous_report: dict[str, Any], now: datetime, sample: bool
) -> dict[str, Any]:
    """Returns the report for `job`. A sample source is never silent, because its articles have fixed dates."""
    has_fact_checks = any(page.fact_checks for page in pages)
    failure = job.failure or detect_unreadable_pages(pages)
    if not failure and not pages:
        failure = Failure(ErrorCode.NO_PAGES, "none of its articles could be fetched")
    expects_fact_checks = job.source.kind == "fact_checker" and previous_report.get("rates_claims")
    if not failure and expects_fact_checks and not has_fact_checks:
        message = f"none of its newest {len(pages)} pages contains a fact-check, though earlier pages did"
        failure = Failure(ErrorCode.NO_FACT_CHECKS, message)
    urls = sorted(page.url for page in pages if page.url)
    newest_date = _find_newest_date(job, pages, now)
    if not newest_date:
        # Undated articles take the time of the first check that listed them.
        has_only_known_urls = set(urls) <= set(previous_report.get("addresses", []))
        newest_date = parse_date(previous_report.get("newest") or "") if has_only_known_urls else now
        newest_date = newest_date and min(newest_date, now)
    can_be_silent = not sample and get_method_kind(job.discovery_method) not in _NEVER_SILENT_METHODS
    if not failure and can_be_silent and newest_date and (age := (now - newest_date).days) > job.source.silent_after:
        failure = Failure(ErrorCode.SILENT, f"its newest article is dated {newest_date:%Y-%m-%d}, {age} days ago")
    return {
        "source": job.source.name,
        **build_status_fields(failure, job.warnings),
        "time": now.isoformat(timespec="seconds"),
        "pages": len(pages),
        "newest": newest_date and newest_date.isoformat(timespec="seconds"),
        "addresses": urls or previous_report.get("addresses", []),
        "rates_claims": has_fact_checks or previous_report.get("rates_claims", False),
    }


def _find_newest_date(job: CrawlJob, pages: list[Page], now: datetime) -> datetime | None:
    """Returns the newest date, including the listing's, because its first articles may be pinned or corrected."""
    dates = [job.newest_date, *(parse_date(page.published) for page in pages if page.published)]
    return max((date for date in dates if date and date < now + timedelta(days=1)), default=None)
