from caribcheck.checking.model_resources import WorkspaceResources
from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.params import Params
from caribcheck.core.records.schema import read_records
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import CANDIDATE_MODEL, METRICS, PLOTS, TRAINING_METADATA, Workspace
from caribcheck.training.evaluation.evaluate import evaluate_model
from caribcheck.training.evaluation.files import DETAILS_FILE, PREDICTIONS_FILE


def run_stage(workspace: Workspace, params: Params) -> StageStats:
    model_dir = workspace / CANDIDATE_MODEL
    is_trained = "skipped" not in read_json(model_dir / TRAINING_METADATA)
    pool = read_records(workspace.get_records_path("validate"))
    evaluation = evaluate_model(pool, model_dir if is_trained else None, WorkspaceResources(workspace))
    write_json(workspace / METRICS, evaluation.metrics)
    write_json(workspace.get_stage_dir("evaluate") / DETAILS_FILE, evaluation.details)
    evaluation.predictions.to_parquet(workspace.get_stage_dir("evaluate") / PREDICTIONS_FILE, index=False)
    for name, curve in evaluation.curves.items():
        curve.to_csv(workspace / PLOTS / f"{name}.csv", index=False)
    return evaluation.stats
