"""Tests the DAG definitions, and the lifetime of the subprocesses that tasks start."""

import json
import os
import signal
import subprocess
import sys

import psutil
import pytest
import yaml

from caribcheck.airflow.server import rotate_log
from caribcheck.airflow.workspace import open_workspace
from caribcheck.core.errors import CaribcheckError
from tests.support.airflow_api import wait_until
from tests.support.harness import REPO_ROOT, run_command

DAG_NAMES = ("backfill", "canary", "curate", "experiment", "prune", "rumours", "train")
DESCRIBE_SCRIPT = """
import json, sys
from datetime import timedelta
from airflow.dag_processing.dagbag import DagBag
from airflow.sdk.exceptions import AirflowException
preloaded_modules = set(sys.modules)
bag = DagBag(sys.argv[1])
from caribcheck.airflow.cli_runner import run_caribcheck
from caribcheck.airflow.notifications import send_apprise_alert, send_email_alert
from caribcheck.airflow.source_tasks import build_time_budget_options
from caribcheck.airflow.tasks import MAX_TASK_TIMEOUT

def capture_failure(*arguments):
    try:
        run_caribcheck(*arguments)
    except AirflowException as error:
        return type(error).__name__, str(error)

print(json.dumps({
    "errors": bag.import_errors,
    "parsed_files": sorted(stat.file.rpartition("/")[2] for stat in bag.dagbag_stats if stat.dag_num),
    "imported": sorted({name.partition(".")[0] for name in set(sys.modules) - preloaded_modules}),
    "docs": {dag.dag_id: dag.doc_md for dag in bag.dags.values()},
    "tasks": {
        f"{dag.dag_id}.{task.task_id}": {
            "retries": task.retries > 0,
            "backoff": task.retry_exponential_backoff > 1,
            "timeout": task.execution_timeout <= MAX_TASK_TIMEOUT,
            "docs": bool(task.doc_md),
            "callbacks": task.on_failure_callback == [send_apprise_alert, send_email_alert],
            "named and bounded": not task.is_mapped or bool(task.map_index_template and task.max_active_tis_per_dag),
        }
        for dag in bag.dags.values() for task in dag.tasks
    },
    "budget_options": [build_time_budget_options(600, timedelta(minutes=minutes)) for minutes in (39, 41)],
    "failures": [capture_failure(*arguments) for arguments in json.loads(sys.argv[2])],
}))
"""
# A worker and its forked task. SIGUSR1 simulates the task timeout.
WORKER_SCRIPT = """
import os, signal
if os.fork():
    os.wait()
else:
    from airflow.sdk.execution_time.timeout import timeout
    from caribcheck.airflow.cli_runner import run_caribcheck
    signal.signal(signal.SIGUSR1, lambda *_: signal.alarm(1))
    try:
        with timeout(3600):
            run_caribcheck("run", "--only", "endless")
    finally:
        signal.pause()
"""
# `caribcheck airflow`, with only the service that starts fastest.
SERVER_SCRIPT = """
import os, pathlib, signal
from caribcheck.airflow.server import _SERVICES, _start_service
with _start_service(pathlib.Path(), os.environ, "retention", _SERVICES["retention"]) as service:
    print(service.pid, flush=True)
    signal.pause()
"""


def build_environment(harness):
    return {"AIRFLOW_HOME": str(harness.root.parent / "airflow"), "CARIBCHECK_WORKSPACE": str(harness.root)}


def describe_dags(harness, *commands, dags_directory="dags"):
    arguments = [REPO_ROOT / dags_directory, json.dumps(commands)]
    result = run_command(sys.executable, "-c", DESCRIBE_SCRIPT, *arguments, env=build_environment(harness))
    return json.loads(result.stdout.splitlines()[-1])


def test_dags_parse_without_heavy_imports_and_set_task_defaults_despite_invalid_params(harness):
    description = describe_dags(harness.set_params(crawl={"dealy": 1}), ["sources"], ["crawl", "--no-such-option"])
    assert not description["errors"]
    assert description["parsed_files"] == [f"{name}.py" for name in DAG_NAMES]
    assert {dag for dag, docs in description["docs"].items() if docs} == {f"caribcheck_{name}" for name in DAG_NAMES}
    assert [
        (task, check) for task, checks in description["tasks"].items() for check in checks if not checks[check]
    ] == []
    heavy_modules = {"apprise", "dvc", "great_expectations", "numpy", "pandas", "pyarrow", "scrapy", "sklearn", "torch"}
    assert heavy_modules.isdisjoint(description["imported"])
    assert description["budget_options"] == [[], ["--time-budget=120"]]
    config_error, usage_error = description["failures"]
    assert config_error == ["AirflowFailException", "params.yaml: crawl.dealy: unknown key"]
    assert usage_error[0] == "AirflowFailException" and "--no-such-option" in usage_error[1]


@pytest.mark.slow
def test_each_dag_is_parsed_once_through_the_package_symlink(harness):
    description = describe_dags(harness, dags_directory="caribcheck/dags")
    assert not description["errors"]
    assert description["parsed_files"] == [f"{name}.py" for name in DAG_NAMES]


@pytest.mark.slow
def test_transient_failure_is_retryable(harness, site_factory):
    site = site_factory()
    site.close()
    harness.set_sources(site=site.build_source("feed"))
    ((exception_name, message),) = describe_dags(harness, ["crawl", "site"])["failures"]
    assert exception_name == "AirflowException"
    assert message.startswith("site is broken: ") and "connection refused" in message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("target", "signal_number"),
    [("task", signal.SIGUSR1), ("task", signal.SIGTERM), ("task", signal.SIGKILL), ("worker", signal.SIGKILL)],
)
def test_stage_and_its_children_exit_with_the_task(harness, target, signal_number):
    pipeline = yaml.safe_load((harness.root / "dvc.yaml").read_text())
    ignore_sigterm_script = "trap '' TERM; sleep 3600 & touch started; wait"
    pipeline["stages"] |= {"fingerprint": {"cmd": "true"}, "endless": {"cmd": ignore_sigterm_script}}
    (harness.root / "dvc.yaml").write_text(yaml.safe_dump(pipeline, sort_keys=False))
    with subprocess.Popen([sys.executable, "-c", WORKER_SCRIPT], env=os.environ | build_environment(harness)) as worker:
        wait_until((harness.root / "started").exists)
        (task,) = psutil.Process(worker.pid).children()
        descendants = task.children(recursive=True)
        try:
            assert "sleep" in [process.name() for process in descendants]
            (task if target == "task" else worker).send_signal(signal_number)
            wait_until(
                lambda: all(survivor.status() == "zombie" for survivor in psutil.wait_procs(descendants, timeout=1)[1])
            )
        finally:
            if task.is_running():
                task.kill()


def test_a_killed_server_leaves_no_service_running(tmp_path):
    with subprocess.Popen([sys.executable, "-c", SERVER_SCRIPT], cwd=tmp_path, stdout=subprocess.PIPE) as server:
        service = psutil.Process(int(server.stdout.readline()))
        server.kill()
    try:
        wait_until(
            lambda: all(survivor.status() == "zombie" for survivor in psutil.wait_procs([service], timeout=1)[1])
        )
    finally:
        if service.is_running():
            service.kill()


def test_workspace_comes_from_the_environment_or_the_checkout(harness, monkeypatch, tmp_path):
    monkeypatch.setenv("CARIBCHECK_WORKSPACE", str(harness.root))
    assert open_workspace().root == harness.root
    monkeypatch.setenv("CARIBCHECK_WORKSPACE", str(tmp_path))
    with pytest.raises(CaribcheckError, match="CARIBCHECK_WORKSPACE") as error_info:
        open_workspace()
    assert str(tmp_path) not in str(error_info.value)
    monkeypatch.delenv("CARIBCHECK_WORKSPACE")
    assert open_workspace().root == REPO_ROOT.resolve()


def test_service_log_is_rotated_while_the_service_writes(tmp_path):
    log_path = tmp_path / "scheduler.log"
    with log_path.open("ab", buffering=0) as log_file:
        for line in (b"first line", b"second line", b"third"):
            log_file.write(line)
            rotate_log(log_path, 8)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {
        "scheduler.log": "third",
        "scheduler.log.1": "second line",
    }
