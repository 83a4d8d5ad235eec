"""Remote training, with shell commands as stub stages. test_cluster.py runs the real stages."""

import json
import shutil

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.atomic_io import write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import MANIFEST, RELEASE, Workspace
from caribcheck.pipeline import remote_training
from caribcheck.pipeline.remote_training import JobManifest
from caribcheck.storage.dvc_adapter import open_dvc
from caribcheck.storage.git import Git
from tests.support.harness import WorkspaceHarness

ROWS, CREOLE_ENCODERS, MODEL = "data/work/validate/rows", "data/work/creoles", "models/candidate"
UNCACHED = {"cache": False}
STAGES = {
    "fingerprint": {"cmd": "mkdir -p data/work && cp version data/work/code", "always_changed": True},
    "validate": {"cmd": "true"},
    "train": {
        "cmd": f"mkdir -p {MODEL} && cp {ROWS} {MODEL} && ls {CREOLE_ENCODERS} >{MODEL}/students && pwd >{MODEL}/cwd",
        "deps": ["data/work/code", ROWS, CREOLE_ENCODERS],
        "params": ["train"],
        "outs": [{MODEL: UNCACHED}],
    },
    "evaluate": {"cmd": f"wc -c <{MODEL}/rows >score", "deps": [MODEL], "metrics": [{"score": UNCACHED}]},
}
MD5 = "0" * 32


def create_release(workspace, version, create_tag=True):
    write_json(workspace / MANIFEST, {"digest": str(version)})
    (workspace / ROWS).write_text(f"rows {version}")
    if create_tag:
        write_json(workspace / RELEASE, {"format": 1, "tag": f"corpus-v{version}", "digest": str(version)})
        Git(workspace.root).commit_paths([RELEASE], "Release")
        Git(workspace.root).create_tag(f"corpus-v{version}", "Release", "HEAD")


def list_stale_stages(workspace):
    with open_dvc(workspace) as dvc:
        return set(dvc.repo.status(["train", "evaluate"]))


@pytest.fixture
def remote(tmp_path):
    return tmp_path / "remote"


@pytest.fixture
def workers(tmp_path, remote):
    """The CPU worker's workspace, with a release, and the GPU worker's empty workspace."""
    cpu_workspace, gpu_workspace = (
        Workspace(WorkspaceHarness.create_workspace(tmp_path / name).root) for name in ("cpu", "gpu")
    )
    for workspace in (cpu_workspace, gpu_workspace):
        (workspace / "version").write_text("1")
        (workspace / ".dvc/config.local").write_text(f"['remote \"private\"']\nurl = {remote}\n")
    (cpu_workspace / "dvc.yaml").write_text(yaml.safe_dump({"stages": STAGES}, sort_keys=False))
    (cpu_workspace / CREOLE_ENCODERS).mkdir(parents=True)
    (cpu_workspace / CREOLE_ENCODERS / "ht").write_text("a student")
    create_release(cpu_workspace, 1)
    return cpu_workspace, gpu_workspace


@pytest.mark.slow
def test_collected_outputs_are_up_to_date_and_the_remote_is_cleaned(workers, remote):
    cpu_workspace, gpu_workspace = workers
    manifest = remote_training.run_job(gpu_workspace, remote_training.submit_job(cpu_workspace))
    assert list_stale_stages(cpu_workspace) == {"train", "evaluate"}
    for _ in ("first try", "retry"):
        assert remote_training.collect_results(cpu_workspace, manifest) == {"taken": True, "overtaken": False}
    assert not list_stale_stages(cpu_workspace) and remote_training.submit_job(cpu_workspace) is None
    outputs = [(cpu_workspace / MODEL / name).read_text().strip() for name in ("rows", "students", "cwd")]
    assert outputs == ["rows 1", "ht", str(gpu_workspace.root)]
    assert not [file for file in remote.rglob("*") if file.is_file()]

    # No file of the first job leaks into the second, in either workspace.
    create_release(cpu_workspace, 2)
    (cpu_workspace / CREOLE_ENCODERS / "ht").unlink()
    (cpu_workspace / MODEL / "stale").touch()
    remote_training.collect_results(
        cpu_workspace, remote_training.run_job(gpu_workspace, remote_training.submit_job(cpu_workspace))
    )
    outputs = {file.name: file.read_text().strip() for file in (cpu_workspace / MODEL).iterdir()}
    assert outputs == {"rows": "rows 2", "students": "", "cwd": str(gpu_workspace.root)} and not list_stale_stages(
        cpu_workspace
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "apply_change, expected",
    [
        (lambda workspace: create_release(workspace, 2), {"taken": False, "overtaken": True}),
        (lambda workspace: create_release(workspace, 2, create_tag=False), {"taken": False, "overtaken": True}),
        (
            lambda workspace: WorkspaceHarness(workspace.root).set_params(train={"seed": 1}),
            {"taken": False, "overtaken": False},
        ),
        (lambda workspace: (workspace / "version").write_text("2"), {"taken": False, "overtaken": False}),
        (
            lambda workspace: WorkspaceHarness(workspace.root).set_params(rumours=["Tea cures dengue"]),
            {"taken": True, "overtaken": False},
        ),
    ],
    ids=["a newer release", "a newer candidate", "other settings", "other code", "a setting that training ignores"],
)
def test_model_is_imported_only_if_its_dependencies_are_unchanged(workers, apply_change, expected):
    cpu_workspace, gpu_workspace = workers
    manifest = remote_training.run_job(gpu_workspace, remote_training.submit_job(cpu_workspace))
    apply_change(cpu_workspace)
    assert remote_training.collect_results(cpu_workspace, manifest) == expected
    assert (cpu_workspace / MODEL).exists() == expected["taken"]


@pytest.mark.slow
def test_each_error_names_its_cause_and_imports_nothing(workers, remote):
    cpu_workspace, gpu_workspace = workers
    manifest = remote_training.submit_job(cpu_workspace)
    with pytest.raises(CaribcheckError, match="has releases of its own"):
        remote_training.run_job(cpu_workspace, manifest)
    with pytest.raises(CaribcheckError, match="has no outputs"):
        remote_training.collect_results(cpu_workspace, manifest)
    (gpu_workspace / "version").write_text("0")
    with pytest.raises(CaribcheckError, match="install the same version on both"):
        remote_training.run_job(gpu_workspace, manifest)
    (gpu_workspace / "version").write_text("1")
    manifest = remote_training.run_job(gpu_workspace, manifest)

    with pytest.raises(CaribcheckError, match=r"lists dvc\.yaml, which is not a training output"):
        remote_training.collect_results(
            cpu_workspace, manifest.model_copy(update={"outputs": manifest.outputs | {"dvc.yaml": MD5}})
        )
    next(remote.rglob(manifest.outputs["score"])).write_text("corrupt")
    with pytest.raises(CaribcheckError, match="score is corrupt"):
        remote_training.collect_results(cpu_workspace, manifest)
    shutil.rmtree(remote)
    with pytest.raises(CaribcheckError, match="is not in the private remote"):
        remote_training.collect_results(cpu_workspace, manifest)
    shutil.rmtree(remote, ignore_errors=True)
    remote.touch()
    with pytest.raises(CaribcheckError, match="private remote"):
        remote_training.submit_job(cpu_workspace)
    assert not (cpu_workspace / MODEL).exists()

    create_release(cpu_workspace, 2, create_tag=False)
    with pytest.raises(CaribcheckError, match="not the latest release"):
        remote_training.submit_job(cpu_workspace)
    assert "the job manifest is not JSON" in WorkspaceHarness(gpu_workspace.root).expect_error("cluster", "train", "{")


@given(st.lists(st.sampled_from(["/", "..", ".", ".git", "a", "b.c", "\\", "C:", "\n"]), max_size=6).map("".join))
def test_manifest_paths_stay_inside_the_workspace_and_out_of_git(path):
    try:
        JobManifest.from_json(json.dumps({"corpus": "corpus-v1", "job": MD5, "inputs": {path: MD5}}))
    except CaribcheckError:
        return
    assert not {"", ".", "..", ".git"} & set(path.split("/")) and "\\" not in path
