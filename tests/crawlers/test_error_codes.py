"""Error codes of failed sources, and the exception class that `crawl` and `canary` raise."""

import errno
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from caribcheck.cli.commands.crawl import run_crawl
from caribcheck.cli.commands.sources import run_canary
from caribcheck.core.atomic_io import write_json
from caribcheck.core.errors import CaribcheckError, PermanentError
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.engine.spider import classify_exception
from caribcheck.crawlers.failure import ErrorCode
from caribcheck.pipeline.sources.crawl import crawl_sources
from caribcheck.reports.source_list import get_canary_report_path, get_crawl_report_path, list_sources
from tests.support.fake_site import CHALLENGE, FakeResponse


def get_error_fields(report):
    return report["error_code"], report["retryable"]


@pytest.mark.slow
def test_reports_have_error_code_and_retryable_flag(harness, site_factory):
    cases = {
        "valid": ({}, None, False),
        "blocked": ({"/feed": FakeResponse(status=403)}, "blocked", False),
        "challenge": ({"/robots.txt": FakeResponse(CHALLENGE, 503)}, "challenge_page", False),
        "missing": ({"/news/*": FakeResponse(status=404)}, "not_found", False),
        "empty": ({"/feed": FakeResponse("<rss/>")}, "below_floor", False),
        "redesigned": ({"/news/*": FakeResponse("<html><script></script></html>")}, "unreadable_pages", False),
        "unavailable": ({"/feed": FakeResponse(status=503)}, "http_error", True),
        "throttled": ({"/feed": FakeResponse(status=429)}, "rate_limited", True),
    }
    sources = {
        name: site_factory(article_count=3, faults=faults).build_source("feed") for name, (faults, *_) in cases.items()
    }
    expected = {name: case[1:] for name, case in cases.items()}
    # A permanent failure of any discovery method takes precedence over a retryable one.
    site = site_factory(faults={"/feed": FakeResponse(status=503), "/sitemap.xml": FakeResponse(status=403)})
    sources["mixed"], expected["mixed"] = site.build_source("feed", "sitemap"), ("blocked", False)
    reports = harness.set_sources(**sources).run_crawl()
    assert {name: get_error_fields(report) for name, report in reports.items()} == expected

    harness.expect_error("sources", "canary")
    rows = [row for row in list_sources(Workspace(harness.root)) if row["last_crawl"]]
    assert {row["name"]: row["last_crawl"] for row in rows} == reports
    expected["valid"] = ("silent", False)
    assert {row["name"]: get_error_fields(row["last_canary"]) for row in rows} == expected


@pytest.mark.parametrize(
    ("retryable_flags", "expected"),
    [([False], PermanentError), ([True], CaribcheckError), ([False, True], CaribcheckError)],
)
@pytest.mark.parametrize("command", [run_crawl, run_canary])
def test_command_raises_permanent_error_if_no_source_is_retryable(
    harness, monkeypatch, command, retryable_flags, expected
):
    report = {"source": "site", "state": "broken", "problems": ["any text"], "kept": 0, "rejected": {}, "pages": 0}
    reports = [report | {"retryable": is_retryable} for is_retryable in retryable_flags]
    monkeypatch.setattr("caribcheck.pipeline.sources.crawl.crawl_sources", lambda *_: reports)
    monkeypatch.setattr("caribcheck.pipeline.sources.canary.check_sources", lambda *_: reports)
    with pytest.raises(CaribcheckError) as error_info:
        command(SimpleNamespace(obj=harness.root))
    assert error_info.type is expected


@pytest.mark.parametrize(
    ("extra_yaml", "source_name", "start_date", "end_date", "message"),
    [
        ("", "unknown", None, None, "no source called"),
        ("", "gbn", None, None, "cannot be crawled"),
        ("", "site", "soon", None, "--since"),
        ("", "site", "2024-02-01", "2024-01-01", "--until"),
        ("other: [", "site", None, None, "sources.yaml"),
        ("other: 1", "site", None, None, "sources.yaml"),
        ("other: {url: news.test}", "site", None, None, "sources.yaml"),
    ],
)
def test_invalid_input_raises_permanent_error(
    harness, site_factory, extra_yaml, source_name, start_date, end_date, message
):
    (harness.root / "sources.yaml").write_text(f"site: {{url: '{site_factory().url}'}}\n{extra_yaml}")
    with pytest.raises(PermanentError, match=message):
        crawl_sources(Workspace(harness.root), [source_name], start_date, end_date, None)


@pytest.mark.parametrize(
    ("state", "expected"), [("ok", (None, False)), ("broken", ("unknown", True)), ("silent", ("silent", False))]
)
def test_report_without_error_code_still_loads(harness, state, expected):
    workspace = Workspace(harness.root)
    for path in (get_crawl_report_path(workspace, "gbn"), get_canary_report_path(workspace, "gbn")):
        write_json(path, {"source": "gbn", "state": state, "problems": []})
    (row,) = (row for row in list_sources(workspace) if row["name"] == "gbn")
    assert get_error_fields(row["last_crawl"]) == get_error_fields(row["last_canary"]) == expected


def test_full_disk_is_detected_by_error_number():
    with closing(sqlite3.connect(":memory:")) as database, pytest.raises(sqlite3.OperationalError) as error_info:
        database.executescript("PRAGMA max_page_count = 1; CREATE TABLE links (url)")
    assert classify_exception(error_info.value) is classify_exception(OSError(errno.ENOSPC, "")) is ErrorCode.DISK_FULL
    assert classify_exception(ValueError("No space left on device")) is ErrorCode.UNKNOWN
