"""The tasks that are mapped over sources: the daily crawl, the backfill and the canary."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from airflow.sdk import TriggerRule, task
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException

from caribcheck.airflow.cli_runner import run_caribcheck
from caribcheck.airflow.tasks import ARCHIVE_ASSET, define_mapped_task
from caribcheck.airflow.workspace import open_workspace

_SHORT_TIMEOUT = timedelta(minutes=10)
_CANARY_TIMEOUT = timedelta(minutes=30)
# Only four sources are crawled at a time, so their time budgets would add up. A task that starts after this many
# budgets gets a fraction of one, which bounds the crawl of 49 slow sources to about seven budgets.
_FULL_BUDGET_COUNT, _LATE_BUDGET_FRACTION = 4, 0.2
_summary_task = partial(task, trigger_rule=TriggerRule.ALL_DONE_MIN_ONE_SUCCESS, execution_timeout=_SHORT_TIMEOUT)
_FORM_FIELDS_BY_OPTION = {"--since": "from_date", "--until": "to_date", "--limit": "limit"}


@task(task_id="sources", execution_timeout=_SHORT_TIMEOUT)
def list_sources() -> list[str]:
    """List the sources that a crawl includes. Skipped if there are none."""
    return _list_crawlable_sources([])


@task(task_id="sources", execution_timeout=_SHORT_TIMEOUT)
def select_sources(*, params: Any = None) -> list[str]:
    """Validate the form, and list its sources: by default, all that a crawl includes."""
    from_date, to_date = params["from_date"], params["to_date"]
    if not (from_date or params["limit"]):
        raise AirflowFailException("A backfill requires from_date (First day) or limit")
    if from_date and to_date and to_date < from_date:
        raise AirflowFailException(f"to_date ({to_date}) is before from_date ({from_date})")
    return _list_crawlable_sources(params["sources"] or [])


@define_mapped_task(task_id="crawl", map_parameter="source", max_concurrency=4, execution_timeout=timedelta(hours=3))
def crawl_source(source: str, *, dag_run: Any = None) -> dict[str, Any]:
    """Fetch one source's new and changed articles into the archive."""
    from caribcheck.core.params import load_params  # Imported lazily to keep DAG parsing fast.

    time_budget = load_params(open_workspace()).crawl.time_budget
    now = datetime.now(UTC)
    options = build_time_budget_options(time_budget, now - (dag_run.start_date or now))
    return run_caribcheck("crawl", "--json", *options, "--", source)[0]


def build_time_budget_options(time_budget: float, run_duration: timedelta) -> list[str]:
    is_late = run_duration.total_seconds() > _FULL_BUDGET_COUNT * time_budget
    return [f"--time-budget={math.ceil(_LATE_BUDGET_FRACTION * time_budget)}"] if is_late else []


@define_mapped_task(task_id="backfill", map_parameter="source", max_concurrency=2)
def backfill_source(source: str, *, params: Any = None) -> dict[str, Any]:
    """Fetch one source's articles in the date range that are not yet archived. A retry resumes the crawl."""
    # The --option=value form prevents a value from being parsed as another option.
    options = [f"{option}={params[field]}" for option, field in _FORM_FIELDS_BY_OPTION.items() if params[field]]
    return run_caribcheck("crawl", "--json", *options, "--", source)[0]


@define_mapped_task(task_id="canary", map_parameter="source", max_concurrency=2, execution_timeout=_CANARY_TIMEOUT)
def check_source(source: str) -> dict[str, Any]:
    """Fetch one source's newest articles, and fail if they no longer parse or the source has stopped publishing."""
    return run_caribcheck("sources", "canary", "--json", "--", source)[0]


@_summary_task(task_id="crawled")
def summarize_crawl(reports: Sequence[dict[str, Any]]) -> dict[str, int]:
    """Count the new pages. If every source is broken this task cannot run, which fails the DAG run."""
    return _count_pages(reports)


@_summary_task(task_id="backfilled", outlets=[ARCHIVE_ASSET])
def summarize_backfill(reports: Sequence[dict[str, Any]], *, outlet_events: Any = None) -> None:
    """Count the new pages, and trigger `caribcheck_curate`, which releases them."""
    outlet_events[ARCHIVE_ASSET].extra = _count_pages(reports)


def _count_pages(reports: Sequence[dict[str, Any]]) -> dict[str, int]:
    page_counts = [report["kept"] for report in reports if report]
    return {"sources": len(page_counts), "pages": sum(page_counts)}


def _list_crawlable_sources(requested_names: Sequence[str]) -> list[str]:
    is_crawled = {source["name"]: source["crawled"] for source in run_caribcheck("sources", "--json")}
    if unknown_names := [name for name in requested_names if name not in is_crawled]:
        raise AirflowFailException(f"Unknown source {unknown_names[0]!r}; valid sources: {', '.join(is_crawled)}")
    if names := list(dict.fromkeys(requested_names)) or [name for name in is_crawled if is_crawled[name]]:
        return names
    raise AirflowSkipException("No source can be crawled: `caribcheck sources` lists the reasons")
