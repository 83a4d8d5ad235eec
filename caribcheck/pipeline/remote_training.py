"""Trains in another workspace that shares only the private remote: submit a job, run it, and collect its results."""

import hashlib
import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field, StringConstraints

from caribcheck.core.atomic_io import read_json
from caribcheck.core.config import ConfigModel, parse_config
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.pipeline_steps import FINGERPRINT, read_steps
from caribcheck.core.workspace import MANIFEST, PARAMS, PIPELINE, SCRATCH, Workspace
from caribcheck.pipeline.runner import run_steps
from caribcheck.storage.dvc_adapter import open_dvc
from caribcheck.storage.object_store import ObjectStore
from caribcheck.storage.pointers import compute_md5, matches_md5
from caribcheck.storage.releases import read_latest_release
from caribcheck.storage.remote_config import PRIVATE

_Md5 = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]
# No path component starts with a dot, so a path cannot escape the workspace or enter .git or .dvc.
_RelativePath = Annotated[str, StringConstraints(pattern=r"^[^./\\:][^/\\:]*(/[^./\\:][^/\\:]*)*$")]


class JobManifest(ConfigModel):
    """Describes a training job. Contains only paths and hashes, so that Airflow may store it."""

    corpus: str
    job: _Md5
    inputs: dict[_RelativePath, _Md5]
    outputs: dict[_RelativePath, _Md5] = Field(default_factory=dict)

    @classmethod
    def from_json(cls, text: str) -> "JobManifest":
        try:
            return parse_config(cls, json.loads(text), "the job manifest")
        except json.JSONDecodeError as error:
            raise CaribcheckError(f"the job manifest is not JSON: {error}") from error


class _TrainingJob(NamedTuple):
    """The stages after validation, with their current inputs. `id` hashes everything that makes DVC rerun them."""

    stages: list[str]
    input_paths: list[str]
    output_paths: list[str]
    input_hashes: dict[str, str]
    id: str


def submit_job(workspace: Workspace) -> JobManifest | None:
    """Uploads the training inputs that the private remote lacks. Returns None if training is up to date."""
    if not (corpus_tag := _get_candidate_release_tag(workspace)):
        raise CaribcheckError("the validated candidate is not the latest release: use `run --no-crawl --until release`")
    run_steps(workspace, [FINGERPRINT])
    job = _describe_job(workspace)
    if _is_up_to_date(workspace, job):
        return None
    input_hashes = job.input_hashes | _hash_files(workspace, [PIPELINE, PARAMS])
    manifest = JobManifest(corpus=corpus_tag, job=job.id, inputs=input_hashes)
    _upload_files(workspace, manifest, manifest.inputs)
    return manifest


def run_job(workspace: Workspace, manifest: JobManifest) -> JobManifest:
    """Runs the job in a worker's workspace, whose caches and checkpoints are kept for the next job."""
    if read_latest_release(workspace):
        raise CaribcheckError(f"{workspace.root} has releases of its own: run remote training jobs in a new workspace")
    _download_files(workspace, manifest, manifest.inputs)
    _remove_stale_files(workspace, _describe_job(workspace).input_paths, manifest.inputs)
    run_steps(workspace, [FINGERPRINT])
    job = _describe_job(workspace)
    if job.id != manifest.job:
        raise CaribcheckError("the worker's and the submitter's training code differ: install the same version on both")
    run_steps(workspace, job.stages)
    manifest = manifest.model_copy(update={"outputs": _hash_files(workspace, job.output_paths)})
    _upload_files(workspace, manifest, manifest.outputs)
    return manifest


def collect_results(workspace: Workspace, manifest: JobManifest) -> dict[str, bool]:
    """Imports the other worker's outputs, unless the job's inputs, code or parameters have changed since submission.

    `overtaken` is True if newer rows have arrived since then. Their release triggers the next training.
    """
    if not manifest.outputs:
        raise CaribcheckError("the job manifest has no outputs: pass the one that `cluster train` printed")
    is_superseded, is_imported = _get_candidate_release_tag(workspace) != manifest.corpus, False
    if not is_superseded:
        run_steps(workspace, [FINGERPRINT])
        job = _describe_job(workspace)
        if (is_imported := job.id == manifest.job) and not _is_up_to_date(workspace, job):
            _import_outputs(workspace, manifest, job)
    # `prune` deletes the files of a job that is never collected.
    with ObjectStore(workspace) as store:
        store.get_writable_remote(PRIVATE).delete_job_files(manifest.job)
    return {"taken": is_imported, "overtaken": is_superseded}


def _import_outputs(workspace: Workspace, manifest: JobManifest, job: _TrainingJob) -> None:
    if unexpected_paths := [path for path in manifest.outputs if not _is_under(path, job.output_paths)]:
        raise CaribcheckError(f"the job manifest lists {unexpected_paths[0]}, which is not a training output")
    _download_files(workspace, manifest, manifest.outputs)
    _remove_stale_files(workspace, job.output_paths, manifest.outputs)
    with open_dvc(workspace) as dvc:
        for stage in job.stages:
            dvc.commit_stage(stage)


def _get_candidate_release_tag(workspace: Workspace) -> str | None:
    """Returns the latest release's tag if the validated candidate has the same digest, otherwise None."""
    release = read_latest_release(workspace)
    return release["tag"] if release and release["digest"] == read_json(workspace / MANIFEST).get("digest") else None


def _describe_job(workspace: Workspace) -> _TrainingJob:
    stage_names = list(read_steps(workspace).training)
    with open_dvc(workspace) as dvc:
        dependency_paths, output_paths, stage_configs = dvc.describe_stages(stage_names)
    input_paths = sorted(path for path in dependency_paths if not _is_under(path, output_paths))
    input_hashes = _hash_files(workspace, input_paths)
    hash_input = json.dumps([stage_configs, output_paths, input_hashes], sort_keys=True, default=str).encode()
    return _TrainingJob(stage_names, input_paths, output_paths, input_hashes, hashlib.md5(hash_input).hexdigest())


def _is_up_to_date(workspace: Workspace, job: _TrainingJob) -> bool:
    with open_dvc(workspace) as dvc:
        return not any(map(dvc.is_stage_stale, job.stages))


def _upload_files(workspace: Workspace, manifest: JobManifest, files: Mapping[str, str]) -> None:
    with ObjectStore(workspace) as store:
        for path, md5 in files.items():
            store.get_writable_remote(PRIVATE).upload_job_file(manifest.job, md5, workspace / path)


def _download_files(workspace: Workspace, manifest: JobManifest, files: Mapping[str, str]) -> None:
    """Downloads `files`. No workspace file is replaced until every download has been verified."""
    missing_files = {path: md5 for path, md5 in files.items() if not matches_md5(workspace / path, md5)}
    download_dir = workspace / SCRATCH / "training-job"
    shutil.rmtree(download_dir, ignore_errors=True)
    with ObjectStore(workspace) as store:
        for path, md5 in missing_files.items():
            (download_dir / path).parent.mkdir(parents=True, exist_ok=True)
            if not store.get_writable_remote(PRIVATE).download_job_file(manifest.job, md5, download_dir / path):
                raise CaribcheckError(f"{path} is not in the private remote: check that both workers use the same one")
            if not matches_md5(download_dir / path, md5):
                raise CaribcheckError(f"{path} is corrupt in the private remote")
    for path in missing_files:
        (workspace / path).parent.mkdir(parents=True, exist_ok=True)
        (download_dir / path).replace(workspace / path)


def _remove_stale_files(workspace: Workspace, roots: Sequence[str], files: Mapping[str, str]) -> None:
    """Deletes files under `roots` that are not in `files`, and creates missing directories, which DVC requires."""
    for path in _list_files(workspace, roots) - files.keys():
        (workspace / path).unlink()
    for root in roots:
        if root not in files:
            (workspace / root).mkdir(parents=True, exist_ok=True)


def _is_under(path: str, roots: Sequence[str]) -> bool:
    return any(Path(path).is_relative_to(root) for root in roots)


def _list_files(workspace: Workspace, roots: Sequence[str]) -> set[str]:
    paths = (file for root in roots for file in (workspace / root, *(workspace / root).rglob("[!.]*")))
    return {file.relative_to(workspace.root).as_posix() for file in paths if file.is_file()}


def _hash_files(workspace: Workspace, roots: Sequence[str]) -> dict[str, str]:
    hashes = {}
    for path in sorted(_list_files(workspace, roots)):
        with (workspace / path).open("rb") as stream:
            hashes[path] = compute_md5(stream)
    return hashes
