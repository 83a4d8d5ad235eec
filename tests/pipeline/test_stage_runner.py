"""Tests user-defined stages, and dependencies that change during a stage."""

import pytest
import yaml

from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.archive import Archive
from caribcheck.crawlers.warc import Download, serialize_record
from caribcheck.pipeline.processes import build_cli_command
from caribcheck.reports.run_log import read_last_runs
from tests.support.faults import BackgroundRun, wait_until

pytestmark = pytest.mark.slow


def test_user_defined_stage_runs_through_dvc_and_is_killed_with_the_run(harness):
    pipeline = yaml.safe_load((harness.root / "dvc.yaml").read_text())
    pipeline["stages"] |= {"slow": {"cmd": "echo > begun; sleep 600"}, "failing": {"cmd": "exit 7"}}
    (harness.root / "dvc.yaml").write_text(yaml.safe_dump(pipeline, sort_keys=False))
    run = BackgroundRun(build_cli_command(Workspace(harness.root), "run", "--only", "slow"), {})
    run.wait_for((harness.root / "begun").exists)
    wait_until(lambda: "sleep" in [process.name() for process in run.descendants])
    run.kill_processes("parent")
    assert harness.expect_error("run", "--only", "failing") == "caribcheck: failing exited with 7"
    outcomes = read_last_runs(Workspace(harness.root))
    assert [outcomes[step].state for step in ("fingerprint", "slow", "failing")] == ["ok", "killed", "failed"]


def test_file_added_during_extract_is_read_by_the_next_run(harness):
    workspace = Workspace(harness.root)
    with workspace.acquire_lock("stage-extract"):
        run = BackgroundRun(build_cli_command(workspace, "run", "--only", "extract", "--json"), {})
        run.wait_for(lambda: "Waiting" in run.log)
        (file := harness.root / "page.warc.gz").write_bytes(
            serialize_record(Download("https://news.test/1", {}, b"A story."), "", "")
        )
        Archive(workspace).add_crawled_file("site", file)
    run.wait_for_summary()
    # Corrupt statistics of another stage must not affect this stage.
    (workspace.get_stage_dir("label")).mkdir()
    (workspace.get_stage_dir("label") / "tally.json").write_text("{")
    assert harness.run_json("run", "--only", "extract")[0]["steps"]["extract"]["ran"]
