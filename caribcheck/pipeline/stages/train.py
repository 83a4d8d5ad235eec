import shutil

from caribcheck.checking.model_resources import WorkspaceResources
from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.params import Params
from caribcheck.core.records.schema import read_records
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import CANDIDATE_MODEL, MANIFEST, PLOTS, STATE, TRAINING_METADATA, Workspace
from caribcheck.training.detector import Settings
from caribcheck.training.train import train_model


def run_stage(workspace: Workspace, params: Params) -> StageStats:
    model_dir = workspace / CANDIDATE_MODEL
    settings = Settings(**params.train.model_dump(exclude={"model", "word_vectors"}))
    pool = read_records(workspace.get_records_path("validate"))
    checkpoint = workspace / STATE / "checkpoints" / "train.safetensors"
    resources = WorkspaceResources(workspace)
    metadata, losses, stats = train_model(pool, model_dir, params.train.model, settings, resources, checkpoint)
    write_json(model_dir / TRAINING_METADATA, {**metadata, "corpus_digest": read_json(workspace / MANIFEST)["digest"]})
    (workspace / PLOTS).mkdir(parents=True, exist_ok=True)
    losses.to_csv(workspace / PLOTS / "loss.csv", index=False)
    shutil.rmtree(checkpoint.parent, ignore_errors=True)
    return stats
