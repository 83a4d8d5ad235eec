"""Selects sources, crawls them and stores a report for each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, time
from difflib import get_close_matches
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import CaribcheckError, PermanentError
from caribcheck.core.params import Params, load_params
from caribcheck.core.progress import log
from caribcheck.core.records.reviews import load_reviews
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.archive import Archive
from caribcheck.crawlers.engine.runner import lock_sources, run_crawl, update_refetch_schedule
from caribcheck.crawlers.failure import ErrorCode, Failure, build_status_fields, format_reason_counts
from caribcheck.crawlers.job import CrawlJob, CrawlScope
from caribcheck.crawlers.registry import get_skip_reason, load_sources
from caribcheck.crawlers.source import Source
from caribcheck.nlp.dates import parse_date
from caribcheck.reports.source_list import get_crawl_report_path
from caribcheck.storage.pointers import require_complete_data
from caribcheck.transforms.extract.latest_pages import read_latest_pages
from caribcheck.transforms.extract.page import Page, read_page
from caribcheck.transforms.withdrawal.pages import build_page_redactor

_CHECKED_PAGE_COUNT, _MAX_PARSED_PAGES = 10, 5000
# With fewer pages than this, an unreadable page may be an isolated failure.
_MIN_CHECKED_PAGES = 3


def crawl_sources(
    workspace: Workspace,
    names: Sequence[str],
    since: str | None,
    until: str | None,
    limit: int | None,
    time_budget: float | None = None,
) -> list[dict[str, Any]]:
    """Returns and stores one report per source. An empty `names` selects all crawlable sources."""
    params = load_params(workspace)
    declared_sources = load_sources(workspace, params.sample)
    sources = select_sources(declared_sources, names, params.sample)
    start_time = _parse_date_option("--since", since, time.min)
    end_time = _parse_date_option("--until", until, time.max)
    if start_time and end_time and end_time < start_time:
        raise PermanentError(f"--until: {until} is before --since, {since}")
    redact_page = build_page_redactor(load_reviews(workspace))
    scope = CrawlScope(
        params.crawl, params.sample, start_time, end_time, limit, _extract_published_date, redact_page, time_budget
    )
    require_complete_data(workspace)
    log.info("  crawling %s", sources[0].name if len(sources) == 1 else f"{len(sources)} sources")
    with lock_sources(workspace, sources, scope) as locked_sources:
        jobs = run_crawl(workspace, locked_sources, scope)
        for job in jobs.values():
            # A full disk is a local failure, so the source is not recorded as broken.
            if job.failure and job.failure.code is ErrorCode.DISK_FULL:
                raise CaribcheckError(f"the crawl of {job.source.name} stopped: {job.failure.message}")
            _check_latest_pages(workspace, job)
    skip_warning = "skipped because another crawl of it is running"
    reports = [
        _write_report(workspace, jobs.get(source.name) or CrawlJob(source, warnings=[skip_warning]))
        for source in sources
    ]
    # Airflow crawls each source in a separate process, so the stage statistics sum each source's latest statistics.
    total_stats = StageStats()
    for name, source in declared_sources.items():
        if name in jobs or not get_skip_reason(source, params.sample):
            total_stats.merge_stats(StageStats.load_json(workspace.get_stage_dir("crawl") / name) or StageStats())
    total_stats.save_json(workspace.get_stage_dir("crawl"))
    return reports


def select_sources(sources: Mapping[str, Source], names: Sequence[str], sample: bool) -> list[Source]:
    for name in names:
        if name not in sources:
            hint = next((f"did you mean {match}?" for match in get_close_matches(name.lower(), sources)), None)
            raise PermanentError(f"there is no source called {name!r}: {hint or 'see `caribcheck sources`'}")
        if reason := get_skip_reason(sources[name], sample, is_requested=True):
            raise PermanentError(f"{name} cannot be crawled: {reason}")
    reasons = {name: get_skip_reason(source, sample) for name, source in sources.items()}
    selected_sources = [sources[name] for name in dict.fromkeys(names) or reasons if names or not reasons[name]]
    if not selected_sources:
        top_reason = Counter(reasons.values()).most_common(1)[0][0] if reasons else "none is declared"
        raise CaribcheckError(f"no source can be crawled ({top_reason}): use `run --no-crawl`")
    return selected_sources


def fetch_newest_pages(sources: Sequence[Source], params: Params, limit: int) -> list[tuple[CrawlJob, list[Page]]]:
    """Crawls up to `limit` of each source's newest pages into a temporary directory, and returns them parsed."""
    with TemporaryDirectory() as directory:
        workspace = Workspace(Path(directory))
        jobs = run_crawl(workspace, sources, CrawlScope(params.crawl, params.sample, limit=limit, is_probe=True))
        archive = Archive(workspace)
        return [(jobs[source.name], list(read_latest_pages(archive, source, limit).values())) for source in sources]


def _check_latest_pages(workspace: Workspace, job: CrawlJob) -> None:
    """Reports the source's latest pages that contain no article, and schedules them to be fetched again."""
    fetched_count = job.stats.kept + job.stats.rejected.get("unchanged", 0)
    pages = read_latest_pages(
        Archive(workspace), job.source, min(max(fetched_count, _CHECKED_PAGE_COUNT), _MAX_PARSED_PAGES)
    )
    job.failure = job.failure or detect_unreadable_pages(list(pages.values())[:_CHECKED_PAGE_COUNT])
    problems = {response: page.problem for response, page in pages.items()}
    update_refetch_schedule(workspace, job.source.name, problems, is_source_broken=bool(job.failure))
    new_problems = Counter(filter(None, list(problems.values())[: job.stats.kept]))
    if new_problems and not job.failure:
        job.warnings.append(f"new pages without an article: {format_reason_counts(new_problems)}")


def _write_report(workspace: Workspace, job: CrawlJob) -> dict[str, Any]:
    name, failure = job.source.name, job.failure
    job.stats.add_note(f"broken source, {name}", bool(failure))
    job.stats.save_json(workspace.get_stage_dir("crawl") / name)
    report_path = get_crawl_report_path(workspace, name)
    now, previous_report = datetime.now(UTC).isoformat(timespec="seconds"), read_json(report_path)
    # A time after `now` was recorded while the clock was ahead.
    last_times = {
        key: min(previous_report[key], now) for key in ("last_success", "last_new") if previous_report.get(key)
    }
    report = {
        "source": name,
        **build_status_fields(failure, job.warnings),
        "time": now,
        "last_success": now if job.discovery_method and not failure else last_times.get("last_success"),
        "last_new": now if job.stats.kept else last_times.get("last_new"),
        **job.stats.to_json(),
    }
    write_json(report_path, report)
    return report


def detect_unreadable_pages(pages: list[Page]) -> Failure | None:
    """Returns a failure if most `pages` cannot be parsed as articles, as happens after a site redesign."""
    problems = Counter(page.problem for page in pages if page.problem)
    if problems.total() > len(pages) / 2 and (len(pages) >= _MIN_CHECKED_PAGES or problems.total() == len(pages)):
        return Failure(ErrorCode.UNREADABLE_PAGES, f"of its last {len(pages)} pages, {format_reason_counts(problems)}")
    return None


def _parse_date_option(option: str, text: str | None, time_of_day: time) -> datetime | None:
    if not text:
        return None
    if not (timestamp := parse_date(text)):
        raise PermanentError(f"{option}: {text!r} is an invalid or ambiguous date; use the format 2024-03-31")
    return timestamp if ":" in text else datetime.combine(timestamp, time_of_day, timestamp.tzinfo)


def _extract_published_date(body: bytes, url: str, source: Source) -> datetime | None:
    date_text = read_page(body, url, source=source).published
    return parse_date(date_text) if date_text else None
