"""On demand: run one of the papers' experiments, with a task for each model, and write its report.

A model that fails is omitted from the report. Completed runs are cached, so a second DAG run is fast.
"""

from airflow.sdk import DAG, Param

from caribcheck.airflow.experiment_tasks import list_models, train_model, write_report
from caribcheck.airflow.tasks import DAG_DEFAULTS
from caribcheck.experiments.registry import MAX_RUNS, STUDIES

FORM_PARAMS = {
    "study": Param("caribbean", type="string", enum=list(STUDIES), title="Study"),
    "models": Param(
        None,
        type=["null", "array"],
        items={"type": "string", "pattern": r"^\w[\w./+-]*$"},
        title="Models",
        description="One name per line. Default: all of the study's models.",
    ),
    "runs": Param(
        None,
        type=["null", "integer"],
        minimum=1,
        maximum=MAX_RUNS,
        title="Runs",
        description="Runs per model, each with a different seed. Default: the study's run count.",
    ),
}

with DAG("caribcheck_experiment", schedule=None, params=FORM_PARAMS, doc_md=__doc__, **DAG_DEFAULTS):
    train_model.expand(model=list_models()) >> write_report()
