"""Crawl reports for the status tests."""

from datetime import UTC, datetime

from caribcheck.core.atomic_io import write_json
from caribcheck.core.workspace import Workspace
from caribcheck.reports.source_list import get_crawl_report_path

NOW = datetime.now(UTC).replace(microsecond=0)


def write_crawl_report(harness, name, state="ok", problems=(), time=NOW):
    report = {"source": name, "state": state, "problems": list(problems), "time": time.isoformat(), "kept": 3}
    report |= {"last_success": None if state == "broken" else report["time"], "last_new": report["time"]}
    write_json(get_crawl_report_path(Workspace(harness.root), name), report)
