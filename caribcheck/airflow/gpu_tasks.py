"""The tasks that offload training to the `gpu` queue. If any fails or is skipped, the CPU worker trains."""

import json
from typing import Any

from airflow.sdk import conf, task
from airflow.sdk.exceptions import AirflowSkipException

from caribcheck.airflow.cli_runner import run_caribcheck

_QUEUE = "gpu"
_INSPECT_TIMEOUT = 5


def uses_celery_executor() -> bool:
    return "CeleryExecutor" in str(conf.get("core", "executor"))


@task(task_id="hand_over")
def submit_job() -> dict[str, Any]:
    """Upload the training inputs to the private remote. Skipped if no worker consumes the `gpu` queue."""
    if not _has_gpu_worker():
        raise AirflowSkipException("No worker consumes the gpu queue, so the CPU worker trains")
    if not (manifests := run_caribcheck("cluster", "hand-over")):
        raise AirflowSkipException("Training is up to date with the latest release")
    return manifests[0]


# One retry, in case the worker restarts. Otherwise the queue timeout in docker-compose.yml fails the task.
@task(task_id="train_on_gpu", queue=_QUEUE, retries=1)
def train_on_gpu(manifest: Any) -> dict[str, Any]:
    """Fetch the tagged pool, train, evaluate, and push the model to the private remote."""
    return run_caribcheck("cluster", "train", json.dumps(manifest))[0]


@task.short_circuit(task_id="take_back")
def collect_results(manifest: Any) -> bool:
    """Download the GPU worker's model. If newer rows have arrived, skip the downstream tasks: their own run trains."""
    return not run_caribcheck("cluster", "take-back", json.dumps(manifest))[0]["overtaken"]


def _has_gpu_worker() -> bool:
    from celery import Celery  # Installed only with the `cluster` extra.

    with Celery(broker=conf.get("celery", "broker_url"), set_as_current=False) as celery:
        workers = celery.control.inspect(timeout=_INSPECT_TIMEOUT).active_queues() or {}
    return any(queue["name"] == _QUEUE for queues in workers.values() for queue in queues)
