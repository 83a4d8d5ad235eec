"""The tasks of the experiment DAG, which is mapped over a study's models."""

from collections.abc import Sequence
from typing import Any

from airflow.sdk import TriggerRule, task

from caribcheck.airflow.cli_runner import run_caribcheck
from caribcheck.airflow.tasks import define_mapped_task


@task(task_id="models")
def list_models(*, params: Any = None) -> list[str]:
    """Fetch the study's data, and list the models to train: those in the form, or by default all of the study's."""
    return [row["model"] for row in _run_experiment_phase(params, "list", params["models"] or [])]


@define_mapped_task(task_id="train", map_parameter="model", max_concurrency=2)
def train_model(model: str, *, params: Any = None) -> list[dict[str, Any]]:
    """Train and score one model and the baselines. A retry reuses the completed runs."""
    return _run_experiment_phase(params, "train", [model])


@task(task_id="report", trigger_rule=TriggerRule.ALL_DONE_MIN_ONE_SUCCESS)
def write_report(*, params: Any = None) -> None:
    """Write the study's report to reports/experiments, with every model that has results."""
    _run_experiment_phase(params, "report", params["models"] or [])


def _run_experiment_phase(params: Any, phase: str, model_names: Sequence[str]) -> list[dict[str, Any]]:
    # The --option=value form prevents a value from being parsed as another option.
    options = [f"--model={name}" for name in model_names] + [f"--runs={params['runs']}"] * bool(params["runs"])
    return run_caribcheck("experiment", "--json", f"--only={phase}", *options, "--", params["study"])
