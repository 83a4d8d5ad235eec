"""Shared DAG defaults and the pipeline's tasks. Each task runs the CLI in a subprocess."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, Literal

from airflow.sdk import Asset, TriggerRule, task
from airflow.sdk.exceptions import AirflowException, AirflowSkipException

from caribcheck.airflow.cli_runner import run_caribcheck
from caribcheck.airflow.notifications import send_apprise_alert, send_email_alert
from caribcheck.airflow.workspace import open_workspace
from caribcheck.core.atomic_io import read_json
from caribcheck.core.pipeline_steps import PROMOTE, RELEASE, read_steps
from caribcheck.core.workspace import CANDIDATE_MODEL, MANIFEST, METRICS, PROMOTION, TRAINING_METADATA
from caribcheck.reports.status.history import HOLDOUT_TITLES

ARCHIVE_ASSET = Asset("caribcheck_archive")
CORPUS_ASSET = Asset("caribcheck_corpus")
MODEL_ASSET = Asset("caribcheck_model")

# The default for all tasks. Even a fast stage needs it, because it may wait for training to release the workspace lock.
MAX_TASK_TIMEOUT = timedelta(hours=12)
TASK_DEFAULTS = {
    "retries": 2,
    "retry_delay": timedelta(seconds=20),
    "retry_exponential_backoff": 3,
    "max_retry_delay": timedelta(hours=1),
    "execution_timeout": MAX_TASK_TIMEOUT,
    "on_failure_callback": [send_apprise_alert, send_email_alert],
}
DAG_DEFAULTS: dict[str, Any] = {"default_args": TASK_DEFAULTS, "max_active_runs": 1, "tags": ["caribcheck"]}
# With the exponential backoff, these retries outlast a one-hour outage of a remote.
_PUBLISHING_RETRIES = 6


def create_stage_tasks(phase: Literal["curation", "training"]) -> list[Any]:
    """Returns a task for each dvc.yaml stage in `phase`. The first one runs even if its upstream tasks fail."""
    tasks: list[Any] = []
    for name, description in getattr(read_steps(open_workspace()), phase).items():
        trigger_rule = TriggerRule.ALL_SUCCESS if tasks else TriggerRule.ALL_DONE
        documentation = description or f"Run `{name}` of dvc.yaml."
        tasks.append(task(task_id=name, doc_md=documentation, trigger_rule=trigger_rule)(_run_step)(name))
    return tasks


def define_mapped_task(map_parameter: str, max_concurrency: int, **options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Like `@task`, with mapped instances labelled by `map_parameter`. Sets doc_md, which Airflow omits for them."""
    options["map_index_template"] = f"{{{{ task.op_kwargs.{map_parameter} }}}}"
    options["max_active_tis_per_dag"] = max_concurrency
    return lambda function: task(doc_md=function.__doc__, **options)(function)


@task(task_id="release", inlets=[CORPUS_ASSET], outlets=[CORPUS_ASSET], retries=_PUBLISHING_RETRIES)
def release_corpus(*, inlet_events: Any = None, outlet_events: Any = None) -> None:
    """Publish the candidate as a new version. Skipped if nothing changed, so that no training is triggered.

    Also emits the asset event of a version that has none yet, such as one released manually.
    """
    from caribcheck.storage.releases import read_latest_release  # Imported lazily to keep DAG parsing fast.

    is_released = _run_step(RELEASE)["released"]
    metadata = read_latest_release(open_workspace())
    if not is_released and _has_asset_event(inlet_events[CORPUS_ASSET], metadata["tag"]):
        raise AirflowSkipException(f"The corpus is unchanged since {metadata['tag']}")
    counts = {name: metadata[name] for name in ("corpus_rows", "pool_rows")} | metadata.get("changes", {})
    outlet_events[CORPUS_ASSET].extra = {"version": metadata["tag"], **counts}


@task(task_id="promote", inlets=[MODEL_ASSET], outlets=[MODEL_ASSET], retries=_PUBLISHING_RETRIES)
def promote_model(*, inlet_events: Any = None, outlet_events: Any = None) -> None:
    """Promote the model if it outperforms the current model and the surface-only baseline. Otherwise skipped."""
    try:
        _run_step(PROMOTE)
    except AirflowException as error:
        if _is_model_superseded():
            raise AirflowSkipException("The model is superseded by a newer corpus, which triggers training") from error
        raise
    decision, metrics = read_json(open_workspace() / PROMOTION), read_json(open_workspace() / METRICS)
    if not decision["tag"]:
        raise AirflowSkipException(f"No model is promoted, because {decision['why_not']}")
    if _has_asset_event(inlet_events[MODEL_ASSET], decision["tag"]):
        raise AirflowSkipException(f"The current model is unchanged since {decision['tag']}")
    scores = {evaluation: metrics[evaluation] for evaluation in HOLDOUT_TITLES if evaluation in metrics}
    outlet_events[MODEL_ASSET].extra = {"version": decision["tag"], "corpus": decision["corpus"], "scores": scores}


@task(task_id="push", trigger_rule=TriggerRule.NONE_FAILED, retries=_PUBLISHING_RETRIES)
def push_releases() -> dict[str, Any]:
    """Push missing releases to the Git remote, if set. No task depends on this, so an outage blocks no training."""
    return run_caribcheck("push", "--json")[0]


@task(task_id="refresh_rumours")
def refresh_rumours() -> list[dict[str, Any]]:
    """Track each rumour listed in params.yaml in the new version. Skipped if none is listed."""
    if rumours := run_caribcheck("rumours", "--json"):
        # Airflow stores task return values, and the posts are private.
        return [{key: rumour[key] for key in ("claim", "matching", "trend", "report")} for rumour in rumours]
    raise AirflowSkipException("params.yaml lists no rumours")


@task(task_id="prune")
def prune_storage() -> dict[str, Any]:
    """Remove abandoned candidate models, and local copies of files that a remote stores."""
    return run_caribcheck("prune", "--json")[0]


def _run_step(name: str) -> dict[str, Any]:
    return run_caribcheck("run", "--json", "--only", name)[0]


def _is_model_superseded() -> bool:
    training_digest = read_json(open_workspace() / CANDIDATE_MODEL / TRAINING_METADATA).get("corpus_digest")
    latest_digest = read_json(open_workspace() / MANIFEST).get("digest")
    return bool(training_digest and latest_digest and training_digest != latest_digest)


def _has_asset_event(events: Any, version: str) -> bool:
    """Returns True if `version` has an asset event. A task that died after tagging has emitted none."""
    return bool(events.extra("version", version).limit(1))
