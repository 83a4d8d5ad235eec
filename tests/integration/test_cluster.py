"""The services of docker-compose.yml, as processes: PostgreSQL, Redis, S3, Airflow and two Celery workers.

The tests share one deployment, and run in order.
"""

import hashlib
import json
import shutil
from contextlib import suppress

import httpx
import psutil
import pytest
import yaml

from tests.support.airflow_api import AirflowClient, wait_until
from tests.support.compose_stack import ComposeStack
from tests.support.harness import REPO_ROOT, WorkspaceHarness, run_command
from tests.support.s3_server import NO_CREDENTIALS_ENV, S3Server

pytestmark = pytest.mark.slow
CURATE, TRAIN = "caribcheck_curate", "caribcheck_train"
# A small set of sources that still yields a promoted model.
SOURCES = ("harbour-lantern", "sea-grape-checks", "laye-pawol", "lupa-del-tinglar")
GPU_TASKS, CPU_TASKS = ("hand_over", "train_on_gpu", "take_back"), ("train", "evaluate")
TAGS = ["corpus-v1", "model-v1-corpus-v1"]


class Deployment:
    def __init__(self, stack):
        self.stack, self.harness = stack, WorkspaceHarness(stack.get_volume_path("workspace"))
        self.api = AirflowClient(stack.get_url("api-server"), "admin", stack.secrets["ADMIN_PASSWORD"])

    def pause_other_dags(self, *active_dag_ids):
        """Pauses the other DAGs, whose runs would depend on the day of the week."""
        wait_until(lambda: self.api("dags")["total_entries"] == len(list(REPO_ROOT.glob("dags/[a-z]*.py"))))
        for dag in {dag["dag_id"] for dag in self.api("dags")["dags"]} - {*active_dag_ids}:
            self.api(f"dags/{dag}", {"is_paused": True}, "PATCH")

    def trigger_dag(self, dag_id):
        self.api(f"dags/{dag_id}/dagRuns", {"logical_date": None})

    def wait_for_run(self, dag_id, run_number):
        """Waits for run `run_number` of `dag`, asserts that it succeeds, and returns its tasks."""
        run = wait_until(lambda: self.api.list_runs(dag_id)[run_number - 1 :])[0]

        def get_tasks_if_succeeded():
            state, tasks = self.api(f"dags/{dag_id}/dagRuns/{run['dag_run_id']}")["state"], self.api.get_tasks(run)
            for task in tasks.values():
                # Fail early: some tasks are retried for hours.
                assert task["state"] != "up_for_retry" or task["try_number"] <= 2, self.read_log_tail(task)
            assert state != "failed", get_task_states(tasks)
            return state == "success" and tasks

        return wait_until(get_tasks_if_succeeded)

    def read_log_tail(self, task):
        logs = sorted(self.stack.directory.glob(f"volumes/*logs/*/*/task_id={task['task_id']}/**/*.log"))
        return logs[-1].read_text()[-5000:] if logs else task

    def get_return_value(self, task):
        path = "dags/{dag_id}/dagRuns/{dag_run_id}/taskInstances/{task_id}/xcomEntries/return_value"
        return self.api(path.format(**task))["value"]

    def list_cpu_stages_run(self, tasks):
        """Returns the stages that the CPU worker ran itself."""
        return [name for name in CPU_TASKS if self.get_return_value(tasks[name])["steps"][name]["ran"]]

    def read_model_files(self):
        files = [*self.harness.root.glob("models/candidate/*"), self.harness.root / "reports/metrics.json"]
        return {file.name: file.read_bytes() for file in files}

    def download_public_corpus(self, directory, tag):
        """Downloads the corpus through the Git history and the public bucket, without credentials."""
        anonymous_env = NO_CREDENTIALS_ENV | {"DVC_SITE_CACHE_DIR": str(directory / "dvc")}
        run_command("git", "clone", self.harness.root, directory / "clone")
        run_command(
            "dvc",
            "get",
            directory / "clone",
            "data/corpus/claims.parquet",
            "--rev",
            tag,
            cwd=directory,
            env=anonymous_env,
        )
        return (directory / "claims.parquet").read_bytes()


def get_task_states(tasks, names=None):
    return {name: tasks[name]["state"] for name in names or tasks}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A deployment after its first curate and train runs."""
    with ComposeStack(tmp_path_factory.mktemp("cluster"), WORKER_LOST_SECONDS="30") as stack:
        harness = WorkspaceHarness.create_workspace(stack.get_volume_path("workspace"), sample=True).set_params(
            translators={}
        )
        sources = yaml.safe_load((harness.root / "sources.yaml").read_text())
        harness.set_sources(**{name: sources[name] for name in SOURCES})
        stack.start_services("postgres", "redis", "s3")
        stack.start_services("init")
        stack.start_services("api-server", "dag-processor")
        stack.start_services("worker", "gpu-worker", "retention")
        deployment = Deployment(stack)
        deployment.pause_other_dags(CURATE, TRAIN)
        stack.start_services("scheduler")
        deployment.curate_tasks, deployment.train_tasks = (
            deployment.wait_for_run(CURATE, 1),
            deployment.wait_for_run(TRAIN, 1),
        )
        deployment.baseline_model = deployment.read_model_files()
        yield deployment


def test_a_crawl_is_released_then_trained_on_the_gpu_worker_and_promoted(cluster):
    assert set(get_task_states(cluster.curate_tasks, [*SOURCES, "validate", "release"]).values()) == {"success"}
    assert set(get_task_states(cluster.train_tasks, [*GPU_TASKS, *CPU_TASKS, "promote"]).values()) == {"success"}
    assert [name for name, task in cluster.train_tasks.items() if task["queue"] == "gpu"] == ["train_on_gpu"]
    assert cluster.list_cpu_stages_run(cluster.train_tasks) == []
    assert cluster.harness.run_git("tag").split() == TAGS

    gpu_workspace = cluster.stack.get_volume_path("gpu-workspace")
    assert not list(gpu_workspace.glob("data/raw/crawl/*"))
    weights_file = "heads.safetensors"
    assert (gpu_workspace / "models/candidate" / weights_file).read_bytes() == cluster.baseline_model[weights_file]
    assert (cluster.harness.root / "models/current" / weights_file).read_bytes() == cluster.baseline_model[weights_file]
    pool_md5 = hashlib.md5((cluster.harness.root / "data/pool/claims.parquet").read_bytes()).hexdigest()
    manifest = cluster.get_return_value(cluster.train_tasks["hand_over"])
    assert (manifest["corpus"], manifest["inputs"]["data/work/validate/records.parquet"]) == ("corpus-v1", pool_md5)


def test_anonymous_access_is_limited_to_reading_the_corpus(cluster, tmp_path):
    stack, root = cluster.stack, cluster.harness.root
    assert cluster.download_public_corpus(tmp_path, "corpus-v1") == (root / "data/corpus/claims.parquet").read_bytes()

    def fetch_status_code(method, bucket, file):
        md5 = hashlib.md5((root / file).read_bytes()).hexdigest()
        object_url = f"{stack.get_url('s3')}/{bucket}/files/md5/{md5[:2]}/{md5[2:]}"
        return httpx.request(method, object_url, trust_env=False).status_code

    status_codes = [
        fetch_status_code(method, S3Server.PUBLIC, "data/corpus/claims.parquet") for method in ("PUT", "DELETE", "GET")
    ]
    assert status_codes == [403, 403, 200]
    for file in ("data/pool/claims.parquet", "models/current/heads.safetensors", next(root.glob("data/raw/crawl/*/*"))):
        assert (fetch_status_code("GET", S3Server.PRIVATE, file), fetch_status_code("GET", S3Server.PUBLIC, file)) == (
            403,
            404,
        )
    assert httpx.get(f"{stack.get_url('s3')}/{S3Server.PRIVATE}", trust_env=False).status_code == 403


def test_services_require_passwords_and_do_not_leak_them(cluster):
    stack = cluster.stack
    with pytest.raises(httpx.HTTPStatusError, match="401"):
        AirflowClient(stack.get_url("api-server"), "admin", "admin")
    assert (
        b"NOAUTH" in stack.run_command("redis", "env", "-u", "REDISCLI_AUTH", "redis-cli", "-p", "6379", "ping").stdout
    )
    assert b"no password" in stack.run_command("postgres", "psql", "-w", "-h", "127.0.0.1", "-U", "airflow").stderr

    exposed_texts, listening_ips = [cluster.harness.run_git("log", "--all", "--patch", "--text")], set()
    for process in stack.list_processes():
        with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
            exposed_texts.append(" ".join(process.cmdline()))
            listening_ips |= {
                connection.laddr.ip for connection in process.net_connections() if connection.status == "LISTEN"
            }
    logs = [*stack.directory.glob("*.log"), *stack.directory.glob("volumes/*logs/**/*.log")]
    exposed_texts += [
        file.read_text(errors="replace") for file in (*logs, *stack.directory.glob("volumes/*/.dvc/config*"))
    ]
    # The access key id is a user name, which the S3 server logs.
    secrets = {name: value for name, value in stack.secrets.items() if name != "S3_ACCESS_KEY"}
    assert [name for name, value in secrets.items() if any(value in text for text in exposed_texts)] == []
    assert listening_ips == {"127.0.0.1"}


def test_gpu_worker_crash_keeps_release_intact_and_cpu_worker_trains_same_model(cluster, tmp_path):
    stack = cluster.stack
    shutil.rmtree(cluster.harness.root / "models/candidate")
    for output_path in ("models/candidate", "data/work/evaluate", ".caribcheck/cache"):
        shutil.rmtree(stack.get_volume_path("gpu-workspace") / output_path)
    cluster.trigger_dag(TRAIN)
    log_dir = stack.get_volume_path("gpu-logs")
    wait_until(lambda: any("] train" in log.read_text() for log in log_dir.glob("*/run_id=manual*/*/*.log")))
    stack.kill_service("gpu-worker")

    # The retry goes to a queue without consumers, as when a worker dies just after the job is submitted.
    tasks = cluster.wait_for_run(TRAIN, 2)
    assert get_task_states(tasks, GPU_TASKS) == {
        "hand_over": "success",
        "train_on_gpu": "failed",
        "take_back": "upstream_failed",
    }
    assert tasks["train_on_gpu"]["try_number"] > 1
    assert "train" in cluster.list_cpu_stages_run(tasks)
    assert cluster.read_model_files() == cluster.baseline_model
    assert cluster.harness.run_git("tag").split() == TAGS
    corpus_bytes = (cluster.harness.root / "data/corpus/claims.parquet").read_bytes()
    assert cluster.download_public_corpus(tmp_path, "corpus-v1") == corpus_bytes


def test_without_a_gpu_worker_nothing_is_sent_to_its_queue(cluster):
    assert not cluster.stack.is_healthy("gpu-worker")
    shutil.rmtree(cluster.harness.root / "data/work/evaluate")
    cluster.trigger_dag(TRAIN)
    tasks = cluster.wait_for_run(TRAIN, 3)
    assert get_task_states(tasks, GPU_TASKS) == dict.fromkeys(GPU_TASKS, "skipped")
    assert cluster.list_cpu_stages_run(tasks) == ["evaluate"]
    assert cluster.read_model_files() == cluster.baseline_model


def test_a_backup_restores_into_empty_volumes(cluster, tmp_path):
    """Follows the documented backup and restore procedure."""
    stack = cluster.stack

    def run_in_service(service, command, **options):
        result = stack.run_command(service, *command.split(), **options)
        assert result.returncode == 0, result.stderr
        return result.stdout

    corpus_bytes = (cluster.harness.root / "data/corpus/claims.parquet").read_bytes()
    for service in ("scheduler", "worker", "s3"):
        stack.stop_service(service)
    database_dump = run_in_service("postgres", "pg_dump -U airflow -Fc airflow")
    workspace_tar, buckets_tar = (
        run_in_service("worker", "tar -c -C /workspace ."),
        run_in_service("s3", "tar -c -C /data ."),
    )
    stack.stop_services()
    stack.remove_volumes()

    stack.start_services("postgres")
    run_in_service("postgres", "pg_restore -U airflow -d airflow", input=database_dump)
    run_in_service("worker", "tar -x -C /workspace", input=workspace_tar)
    run_in_service("s3", "tar -x -C /data", input=buckets_tar)
    stack.start_services("s3")
    count_query = f"select count(*) from dag_run where dag_id = '{TRAIN}'"
    assert stack.run_command("postgres", "psql", "-U", "airflow", "-Atc", count_query).stdout.strip() == b"3"
    assert json.loads(run_in_service("worker", "dvc status --cloud --json")) == {}
    assert cluster.download_public_corpus(tmp_path, "corpus-v1") == corpus_bytes
