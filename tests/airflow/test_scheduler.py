"""Runs the DAGs in the real scheduler that `caribcheck airflow` starts. The tests share one workspace, in order."""

import json
import shutil
import subprocess
import sys
from types import SimpleNamespace

import httpx
import psutil
import pytest
import yaml

from tests.support.airflow_api import AirflowClient, wait_until
from tests.support.fake_site import FakeSite
from tests.support.harness import WorkspaceHarness, run_command
from tests.support.notification_servers import SmtpHandler, WebhookHandler, run_server

pytestmark = pytest.mark.slow
CURATE, TRAIN, RUMOURS = "caribcheck_curate", "caribcheck_train", "caribcheck_rumours"
BACKFILL, CANARY, EXPERIMENT = "caribcheck_backfill", "caribcheck_canary", "caribcheck_experiment"
PRUNE = "caribcheck_prune"
TRACKED_RUMOUR = "Bush tea cures dengue"
# With fewer sources, the detector's lead over the baseline is not significant, and it is not promoted.
ACTIVE_SOURCES = ("harbour-lantern", "sea-grape-checks", "laye-pawol", "lupa-del-tinglar")
BACKFILL_SOURCE = "bearded-fig-bulletin"
UNREACHABLE_SOURCE = {"url": "http://vanished.example/"}


@pytest.fixture(scope="module")
def airflow_server(tmp_path_factory):
    """Airflow on a sample workspace, after its first DAG runs have finished."""
    harness = WorkspaceHarness.create_workspace(tmp_path_factory.mktemp("airflow") / "sample", sample=True).set_params(
        rumours=[TRACKED_RUMOUR], translators={}
    )
    sources = yaml.safe_load((harness.root / "sources.yaml").read_text())
    harness.set_sources(**{name: sources[name] for name in ACTIVE_SOURCES}, vanished=UNREACHABLE_SOURCE)
    port_holder = FakeSite()
    assert "in use" in harness.expect_error("airflow", "--port", port_holder.port)
    port_holder.close()

    command = ["caribcheck", "-C", harness.root, "airflow", "--json", "--port", str(port_holder.port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            api = AirflowClient(**json.loads(server.stdout.readline()))
            first_runs = {CURATE: api.wait_for_run(CURATE, 1)}
            assert first_runs[CURATE][1]["release"] == "success", first_runs
            first_runs |= {dag: api.wait_for_run(dag, 1) for dag in (TRAIN, RUMOURS)}
            process = psutil.Process(server.pid)
            yield SimpleNamespace(
                harness=harness, sources=sources, api=api, first_runs=first_runs, port=port_holder.port, server=process
            )
            children = process.children(recursive=True)
        finally:
            server.terminate()
    assert server.returncode == 0
    assert [child for child in psutil.wait_procs(children, timeout=10)[1] if child.status() != "zombie"] == []
    shutil.rmtree(harness.root)


@pytest.fixture
def notifications(airflow_server):
    """The webhook posts and emails received while both Airflow connections exist."""
    with run_server(WebhookHandler) as (hook_port, posts), run_server(SmtpHandler) as (mail_port, mails):
        webhook_config = {"config": {"path": f"json://127.0.0.1:{hook_port}/"}}
        smtp_config = {
            "to": "ops@desk.example",
            "from_email": "me@desk.example",
            "disable_ssl": True,
            "disable_tls": True,
        }
        connections = [
            {"connection_id": "apprise_default", "conn_type": "apprise", "extra": json.dumps(webhook_config)},
            {"connection_id": "smtp_default", "conn_type": "smtp", "extra": json.dumps(smtp_config)}
            | {"host": "127.0.0.1", "port": mail_port},
        ]
        airflow_server.api("connections", {"actions": [{"action": "create", "entities": connections}]}, "PATCH")
        yield posts, mails
        names = [connection["connection_id"] for connection in connections]
        airflow_server.api("connections", {"actions": [{"action": "delete", "entities": names}]}, "PATCH")


def test_api_requires_login_and_listens_only_on_loopback(airflow_server):
    assert httpx.get(f"{airflow_server.api.url}/api/v2/dags", timeout=120).status_code == 401
    with pytest.raises(httpx.HTTPStatusError, match="401"):
        AirflowClient(airflow_server.api.url, "admin", "admin")
    children = airflow_server.server.children(recursive=True)
    sockets = [connection for child in children if child.is_running() for connection in child.net_connections()]
    assert {connection.laddr for connection in sockets if connection.status == "LISTEN"} == {
        ("127.0.0.1", airflow_server.port)
    }


def test_first_task_is_not_retried_due_to_server_startup(airflow_server):
    assert airflow_server.api.get_tasks(airflow_server.first_runs[CURATE][0])["sources"]["try_number"] == 1


def test_broken_source_fails_its_task_and_release_triggers_downstream_dags(airflow_server):
    harness, api = airflow_server.harness, airflow_server.api
    stages = list(yaml.safe_load((harness.root / "dvc.yaml").read_text())["stages"])
    run, tasks = airflow_server.first_runs[CURATE]
    assert (run["run_type"], run["state"], tasks.pop("vanished")) == ("scheduled", "success", "failed")
    assert set(tasks.values()) == {"success"} and set(tasks) >= {*ACTIVE_SOURCES, *stages[:-2], "release", "push"}
    metadata = json.loads(harness.run_git("show", "corpus-v1:data/corpus/release.json"))
    counts = {
        "corpus_rows": metadata["corpus_rows"],
        "pool_rows": metadata["pool_rows"],
        "added": metadata["corpus_rows"],
    }
    assert api.list_events("caribcheck_corpus")[0].items() >= {"version": "corpus-v1", **counts}.items()
    # Without a connection no notification is sent, and the callback does not fail.
    (log_path,) = harness.root.glob(f".caribcheck/airflow/logs/dag_id={CURATE}/*/task_id=crawl/*4/*.log")
    assert "vanished is broken" in log_path.read_text() and "Failed to run task callback" not in log_path.read_text()

    run, tasks = airflow_server.first_runs[TRAIN]
    assert run["run_type"] == "asset_triggered" and set(tasks.values()) == {"success"}
    assert set(tasks) >= {*stages[-2:], "promote", "push"}
    (model_event,) = api.list_events("caribcheck_model")
    assert (model_event["version"], model_event["corpus"]) == ("model-v1-corpus-v1", "corpus-v1")
    assert model_event["scores"]["test"] == json.loads(harness.run_git("show", "HEAD:reports/metrics.json"))["test"]

    run, tasks = airflow_server.first_runs[RUMOURS]
    assert (run["run_type"], tasks) == ("asset_triggered", {"refresh_rumours": "success"})
    (report_path,) = harness.root.glob("reports/rumours/*.html")
    assert TRACKED_RUMOUR in report_path.read_text("utf-8")


def test_unchanged_corpus_triggers_no_training(airflow_server):
    previous_events = airflow_server.api.list_events("caribcheck_corpus")
    tasks = airflow_server.api.rerun_tasks(airflow_server.first_runs[CURATE][0], "release", "push")
    assert (tasks["release"], tasks["push"]) == ("skipped", "success")
    assert airflow_server.api.list_events("caribcheck_corpus") == previous_events


def test_canary_fails_broken_source_and_sends_notification(airflow_server, notifications):
    airflow_server.harness.set_sources(
        **{ACTIVE_SOURCES[0]: airflow_server.sources[ACTIVE_SOURCES[0]]}, vanished=UNREACHABLE_SOURCE
    )
    run, tasks = airflow_server.api.trigger_dag(CANARY)
    assert (run["state"], tasks) == (
        "failed",
        {"sources": "success", ACTIVE_SOURCES[0]: "success", "vanished": "failed"},
    )
    (post,) = wait_until(lambda: notifications[0])
    assert post["title"] == f"{CANARY}: canary [vanished] failed" and "vanished is broken: " in post["message"]


@pytest.mark.parametrize("form", [{"sources": ["--help"]}, {"from_date": "-C /"}, {"limit": "1 --json"}, {"limit": 0}])
def test_backfill_form_rejects_option_injection(airflow_server, form):
    with pytest.raises(httpx.HTTPStatusError, match=r"400|422"):
        airflow_server.api.trigger_dag(BACKFILL, **form)


def test_backfill_fails_validation_and_manual_release_emits_one_event(airflow_server, notifications):
    harness, api, (posts, mails) = airflow_server.harness, airflow_server.api, notifications
    for dag in (TRAIN, RUMOURS):
        api(f"dags/{dag}", {"is_paused": True}, "PATCH")
    # The daily crawl has only a broken source enabled, and one source's rows would lose their labels.
    disabled_sources = {
        name: airflow_server.sources[name] | {"enabled": False} for name in (*ACTIVE_SOURCES, BACKFILL_SOURCE)
    }
    harness.set_sources(
        **disabled_sources | {ACTIVE_SOURCES[0]: disabled_sources[ACTIVE_SOURCES[0]] | {"presume_real": False}},
        vanished=UNREACHABLE_SOURCE,
    )
    run, tasks = api.trigger_dag(
        BACKFILL, sources=[BACKFILL_SOURCE], from_date="2000-01-01", to_date="2099-01-01", limit=7
    )
    assert tasks == dict.fromkeys(["sources", BACKFILL_SOURCE, "backfilled"], "success")
    assert api.list_events("caribcheck_archive") == [{"sources": 1, "pages": 7}]

    run, tasks = api.wait_for_run(CURATE, 2)
    assert (run["run_type"], run["state"]) == ("asset_triggered", "failed")
    states = [tasks[name] for name in ("vanished", "crawled", "dedupe", "validate", "release")]
    assert states == ["failed", "upstream_failed", "success", "failed", "upstream_failed"]
    assert api.get_tasks(run)["validate"]["try_number"] == 1
    assert len(api.list_events("caribcheck_corpus")) == 1 and "corpus-v2" not in harness.run_git("tag")
    wait_until(lambda: len(mails) == 2)
    assert posts[1]["title"] == mails[1]["Subject"] == f"{CURATE}: validate failed"
    for message in (posts[1]["message"], mails[1].get_body().get_content()):
        assert "validation blocked the release" in message and "rows relabelled" in message and api.url in message

    harness.run_cli("run", "--no-crawl", "--until", "release", "--accept-drift", "no longer presumed real")
    assert (harness.read_table("data/corpus/claims.parquet")["source"] == BACKFILL_SOURCE).sum() > 0
    assert api.rerun_tasks(run, "validate", "release")["release"] == "success"
    assert api.rerun_tasks(run, "release")["release"] == "skipped"
    assert [event["version"] for event in api.list_events("caribcheck_corpus")] == ["corpus-v1", "corpus-v2"]


def test_an_experiment_has_a_task_for_each_model_and_one_report(airflow_server, real_data):
    models = ["majority", "surface-only"]
    _, tasks = airflow_server.api.trigger_dag(EXPERIMENT, study="checkthat", models=models, runs=1)
    assert tasks == dict.fromkeys(["models", *models, "report"], "success")
    page = (airflow_server.harness.root / "reports/experiments/checkthat.html").read_text()
    assert all(model in page for model in models)


def test_pruning_frees_space(airflow_server):
    run, tasks = airflow_server.api.trigger_dag(PRUNE)
    assert tasks == {"prune": "success"}
    result = airflow_server.api(
        f"dags/{PRUNE}/dagRuns/{run['dag_run_id']}/taskInstances/prune/xcomEntries/return_value"
    )
    assert result["value"]["bytes"] > 0


def test_retention_deletes_old_runs_and_logs_but_keeps_asset_events(airflow_server):
    airflow_home = airflow_server.harness.root / ".caribcheck/airflow"
    events = airflow_server.api.list_events("caribcheck_corpus")
    airflow_server.api.trigger_dag(BACKFILL)
    assert list(airflow_home.glob("logs/dag_id=*/*/*/*.log"))
    script = "from caribcheck.airflow.retention import *; delete_old_history(datetime.now(UTC))"
    run_command(sys.executable, "-c", script, env={"AIRFLOW_HOME": str(airflow_home)})
    assert not list(airflow_home.glob("logs/dag_id=*")) and not airflow_server.api.list_runs(BACKFILL)
    # The last run is kept, because the schedule continues from it.
    assert (
        len(airflow_server.api.list_runs(CURATE)) == 1 and airflow_server.api.list_events("caribcheck_corpus") == events
    )
