"""`caribcheck status`, and the parts of the page in Airflow that need no server."""

import json
import subprocess
import sys
from contextlib import closing, suppress
from datetime import timedelta

import lxml.html
import pytest

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import METRICS, PROMOTION, REPORT, STATE, Workspace
from caribcheck.rendering.templating import render_html
from caribcheck.reports.run_log import RunLog
from caribcheck.reports.run_report import write_report
from caribcheck.reports.source_list import get_canary_report_path, get_crawl_report_path
from caribcheck.reports.status.state import Notice, WorkspaceStatus
from caribcheck.reports.status.templating import TEMPLATE_DIR
from caribcheck.reports.status.text import format_status
from caribcheck.reports.summary import RunSummary
from caribcheck.storage.git import Git
from tests.support.crawl_reports import NOW, write_crawl_report
from tests.support.harness import WorkspaceHarness, run_command
from tests.support.history import REJECTION_REASON, add_history


def read_status(harness):
    """Returns the status, after checking that it renders as JSON, text and HTML."""
    status = WorkspaceStatus.from_workspace(Workspace(harness.root))
    json.dumps(status.as_json()), format_status(status), render_status_page(status)
    return status


def render_status_page(status):
    return lxml.html.fromstring(render_html(TEMPLATE_DIR / "status.html", title="Status", tabs={}, status=status))


def read_notices(harness):
    return [(notice.kind, notice.message) for notice in read_status(harness).attention]


def commit_files(harness, files):
    for path, content in files.items():
        (harness.root / path).write_text(content if isinstance(content, str) else json.dumps(content))
    Git(harness.root).commit_paths(files, "Change")


@pytest.mark.slow
def test_empty_workspace_status_names_next_command(harness, tmp_path):
    assert "no release yet: `caribcheck run`" in harness.run_cli("status").stdout
    result = read_status(harness).as_json()
    assert [result[key] for key in ("attention", "releases", "decisions", "version", "model")] == [
        [],
        [],
        [],
        None,
        None,
    ]
    assert "is not a workspace" in WorkspaceHarness(tmp_path).expect_error("status")


@pytest.mark.slow
def test_long_history_needs_no_lock_heavy_import_or_git_call_per_day(harness, monkeypatch):
    calls, original_run = [], subprocess.run
    add_history(harness.root, 366, NOW)
    script = (
        "import atexit, sys; from caribcheck.cli.app import main; "
        "heavy = {'pandas', 'numpy', 'dvc', 'torch', 'scrapy', 'airflow', 'pygal'}; "
        "atexit.register(lambda: print(heavy & set(sys.modules))); "
        "main()"
    )
    with Workspace(harness.root).acquire_lock():
        output, heavy_imports = run_command(
            sys.executable, "-c", script, "-C", harness.root, "status", "--json"
        ).stdout.splitlines()
    result = json.loads(output)
    assert heavy_imports == "set()" and (result["version"], result["model"]) == (
        "corpus-v366",
        "model-v183-corpus-v365",
    )
    assert [record["corpus_rows"] for record in result["releases"]] == list(range(100, 36_700, 100))
    assert result["releases"][0]["time"] == (NOW - timedelta(365)).isoformat()
    assert [(record["model"]["pr_auc"], record["why_not"]) for record in result["decisions"]] == [
        (0.6 + day / 10_000, None if day % 2 else REJECTION_REASON) for day in range(1, 367)
    ]
    monkeypatch.setattr(
        subprocess, "run", lambda *arguments, **options: calls.append(arguments) or original_run(*arguments, **options)
    )
    assert len(format_status(read_status(harness)).splitlines()) < 30 and len(calls) < 15


def test_a_fresh_clone_has_the_history(harness, tmp_path):
    add_history(harness.root, 2, NOW)
    run_command("git", "clone", harness.root, tmp_path / "clone")
    status = read_status(WorkspaceHarness(tmp_path / "clone"))
    assert status.history == read_status(harness).history and not status.attention
    assert status.candidate_message == f"The candidate for corpus-v2 was rejected: {REJECTION_REASON}"


def test_rollback_adds_no_decision(harness):
    add_history(harness.root, 3, NOW)
    commit_files(harness, {PROMOTION: read_json(harness.root / PROMOTION) | {"current": "model-v1-corpus-v1"}})
    status = read_status(harness)
    assert len(status.history.decisions) == 3 and status.promotion.corpus == "corpus-v1"
    assert status.candidate_message == "Rolled back from model-v2-corpus-v3"


def test_all_decisions_are_listed_and_only_comparable_scores_are_charted(harness):
    add_history(harness.root, 1, NOW)
    rejected_decision = {"corpus": "corpus-v1", "tag": None, "why_not": "there is one class only"}
    scores = {"n": 9, "model": {"pr_auc": 0.9, "kappa": 0.5}, "surface_only": {"pr_auc": 0.4, "kappa": None}}
    commit_files(harness, {PROMOTION: "<<<<<<< a conflict"})
    commit_files(
        harness, {PROMOTION: rejected_decision | {"candidate": "a"}, METRICS: {"test": {"skipped": "no model"}}}
    )
    untagged_decision = {"candidate": "b", "corpus": "corpus-v1", "tag": "model-v2-corpus-v1", "why_not": None}
    commit_files(harness, {PROMOTION: untagged_decision, METRICS: {"test": scores}})
    status = read_status(harness)
    assert [(decision.trial, decision.tag, decision.why_not) for decision in status.history.decisions] == [
        ("unseen_sources", "model-v1-corpus-v1", None),
        (None, None, "there is one class only"),
        ("test", None, "it was purged, or its promotion stopped before the tag"),
    ]
    chart = render_status_page(status).get_element_by_id("pr_auc")
    assert chart.xpath(".//circle/../title/text()") == ["corpus-v1: 0.900", "corpus-v1: 0.400"]
    assert "the sources it trained on" in chart.text_content()


def test_broken_sources_sort_first_and_errors_are_escaped(harness):
    cause = "<b>HTTP 503</b> \x1b[2J\n`<i>`"
    write_crawl_report(harness, "granma")
    write_crawl_report(harness, "tribuna", "broken", [cause])
    write_crawl_report(harness, "cubadebate", "broken", ["no answer"])
    harness.set_sources(cubadebate={"enabled": False})
    status = read_status(harness)
    assert [(source.name, source.state, source.last_success, source.new) for source in status.sources[:2]] == [
        ("tribuna", "broken", None, 3),
        ("granma", "ok", NOW, 3),
    ]
    assert read_notices(harness) == [("source", f"The source tribuna is broken: {cause}")]
    page = render_status_page(status)
    assert not page.xpath("//b | //i") and "<b>HTTP 503</b>" in page.get_element_by_id("sources").text_content()
    assert "  ! The source tribuna is broken: <b>HTTP 503</b> [2J `<i>`\n" in harness.run_cli("status").stdout


def test_source_notices_are_limited_during_outage(harness):
    for name in ("granma", "tribuna", "cubadebate", "juventud-rebelde", "jamaica-information-service"):
        write_crawl_report(harness, name, "broken", ["no answer"])
    assert len(notices := read_notices(harness)) == 4 and "2 more" in notices[-1][1]


@pytest.mark.parametrize(("age_days", "expected_kinds"), [(1, []), (3, ["crawl"]), (8, ["crawl", "stale"])])
def test_an_overdue_crawl_and_a_stale_corpus_need_attention(harness, age_days, expected_kinds):
    add_history(harness.root, 1, NOW - timedelta(age_days))
    write_crawl_report(harness, "granma", time=NOW - timedelta(age_days))
    assert [kind for kind, message in read_notices(harness) if f"{age_days} days ago" in message] == expected_kinds


def test_source_with_overdue_crawl_needs_attention(harness):
    write_crawl_report(harness, "granma")
    write_crawl_report(harness, "tribuna", time=NOW - timedelta(3))
    assert read_notices(harness) == [("crawl", "The source tribuna last finished a crawl 3 days ago")]


@pytest.mark.slow
def test_unavailable_dataset_needs_attention(harness):
    workspace = Workspace(harness.root)
    StageStats(warnings=["the data set coaid is unavailable"]).save_json(workspace.get_stage_dir("datasets"))
    assert WorkspaceStatus.from_workspace(workspace).attention == [
        Notice("dataset", "The data set coaid is unavailable")
    ]


def test_failed_step_needs_attention_until_it_succeeds(harness):
    def run_step(step, error=None):
        with closing(RunLog(Workspace(harness.root))) as run_log, suppress(CaribcheckError), run_log.record_step(step):
            assert read_status(harness).last_run_message == f"is in `{step}`, which began just now"
            if error:
                raise CaribcheckError(error)

    run_step("validate", "validation failed")
    run_step("train")
    assert read_notices(harness) == [("run", "A run failed in `validate` just now: validation failed")]
    run_step("validate")
    assert read_notices(harness) == []
    run_step("crawl", "every source is broken")
    write_crawl_report(harness, "granma", time=NOW - timedelta(hours=1))
    assert len(read_notices(harness)) == 1
    write_crawl_report(harness, "granma", time=NOW + timedelta(1))
    assert read_notices(harness) == []


def test_killed_run_is_distinguished_from_running_run(harness):
    script = (
        "import os, sys, pathlib; from caribcheck.reports.run_log import RunLog, Workspace\n"
        "with RunLog(Workspace(pathlib.Path(sys.argv[1]))).record_step('dedupe'): os._exit(9)"
    )
    run_command(sys.executable, "-c", script, harness.root, ok=False)
    assert read_notices(harness) == [("run", "A run was killed in `dedupe`, which began just now")]


def test_failed_canary_needs_attention_after_successful_crawl(harness):
    write_crawl_report(harness, "granma")
    write_crawl_report(harness, "tribuna")
    report = {"state": "silent", "problems": ["nothing new for 90 days"], "time": NOW.isoformat()}
    write_json(get_canary_report_path(Workspace(harness.root), "tribuna"), report)
    assert read_notices(harness) == [("canary", "The source tribuna failed the canary: nothing new for 90 days")]
    assert read_status(harness).sources[0].causes == ["canary: nothing new for 90 days"]


def test_releases_that_are_not_pushed_need_attention(harness, tmp_path):
    add_history(harness.root, 2, NOW)
    harness.run_git("remote", "add", "releases", tmp_path / "gone.git")
    ((kind, message),) = read_notices(harness)
    assert kind == "unpushed" and "gone.git: corpus-v1, corpus-v2, model-v1-corpus-v1" in message
    summary = RunSummary.from_workspace(Workspace(harness.root), {})
    assert summary.as_json()["unpushed"] == read_status(harness).git.unpushed and "Not pushed" in summary.to_text()


def test_corrupt_file_yields_notice_and_partial_status(harness):
    add_history(harness.root, 1, NOW)
    harness.set_params(crawl={"limt": 3})
    assert read_notices(harness) == [("unreadable", "The sources cannot be read: params.yaml: crawl.limt: unknown key")]
    assert read_status(harness).release.tag == "corpus-v1"


def test_crawl_report_without_success_times_is_read(harness):
    report = {"source": "granma", "state": "ok", "problems": [], "time": NOW.isoformat(), "kept": 3}
    write_json(get_crawl_report_path(Workspace(harness.root), "granma"), report)
    status = read_status(harness)
    assert not status.attention and (status.sources[0].last_crawl, status.sources[0].last_success) == (NOW, None)


def test_report_redraws_history_charts_only_if_history_changed_or_cache_is_corrupt(harness, monkeypatch):
    def count_markers():
        write_report(Workspace(harness.root))
        return len(lxml.html.parse(harness.root / REPORT).getroot().cssselect("#pr_auc .serie-0 circle"))

    add_history(harness.root, 2, NOW)
    assert count_markers() == 2
    with monkeypatch.context() as patch:
        patch.setattr("caribcheck.rendering.charts.draw_time_series", lambda *_: pytest.fail("chart cache miss"))
        assert count_markers() == 2
    commit_files(harness, {PROMOTION: read_json(harness.root / PROMOTION) | {"candidate": "other"}})
    assert count_markers() == 3
    (harness.root / STATE / "history-charts.json").write_text("{")
    assert count_markers() == 3
