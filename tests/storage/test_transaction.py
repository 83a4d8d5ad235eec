"""Injects a kill or a full disk at successive steps of a release, a promotion and a rollback."""

import errno
import hashlib
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from itertools import count

import pytest
import yaml

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.pipeline.promotion import roll_back_model
from caribcheck.storage import locks
from caribcheck.storage.dvc_adapter import open_dvc
from caribcheck.storage.git import Git
from caribcheck.storage.git_push import push_releases
from caribcheck.storage.model_tags import get_current_model_tag
from caribcheck.storage.pointers import TRANSACTION_LOG, read_pointers
from caribcheck.storage.remote_setup import set_remotes
from caribcheck.storage.transaction import recover_workspace
from tests.support.harness import WorkspaceHarness, run_command
from tests.support.releases import (
    create_released_workspace,
    promote_candidate,
    promote_model,
    publish_release,
    release_day,
    stage_day,
    stage_model,
    take_snapshot,
)

pytestmark = pytest.mark.slow
# The steps before the commit are similar and do not modify the workspace. A stride of 1 tests every step.
STRIDE = 5
GIT_WRITE_COMMANDS = {"hash-object", "commit-tree", "update-ref", "tag", "reset", "push"}


def roll_back_to_first_model(workspace):
    recover_workspace(workspace)
    if get_current_model_tag(workspace) != "model-v1-corpus-v2":
        roll_back_model(workspace, "model-v1")
    push_releases(workspace)


JOBS = {
    "release": (lambda workspace: stage_day(workspace, 3), publish_release),
    "promotion": (lambda workspace: stage_model(workspace, "better"), promote_candidate),
    "rollback": (lambda workspace: promote_model(workspace, "better"), roll_back_to_first_model),
}


@pytest.fixture(scope="module")
def template_dir(tmp_path_factory):
    directory = tmp_path_factory.mktemp("faults")
    workspace = create_released_workspace(directory / "world/workspace")
    set_remotes(workspace, *(str(directory / "world" / name) for name in ("public", "private", "host.git")))
    shutil.copytree(directory / "world", directory / "prepared")
    return directory


@pytest.fixture
def workspace(template_dir, monkeypatch):
    monkeypatch.setattr(locks, "_MIN_LOCK_AGE_SECONDS", 0)
    return restore_backup(template_dir / "prepared")


def restore_backup(backup_dir):
    """Restores `backup_dir` to the same path every time, because the remote URLs are absolute."""
    shutil.rmtree(backup_dir.with_name("world"))
    return Workspace(shutil.copytree(backup_dir, backup_dir.with_name("world")) / "workspace")


def kill_process():
    os.kill(os.getpid(), signal.SIGKILL)


def fill_disk():
    """Makes every later write fail, including those of Git subprocesses."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


def run_with_fault(job, workspace, fault, step_index):
    """Runs `job` in a forked process with `fault` injected at `step_index`. Returns whether that step was reached."""
    if child_pid := os.fork():
        return os.waitpid(child_pid, 0)[1] != 0
    step_counter, injected_faults = count(), []

    def inject_fault(event, arguments):
        is_write = (
            event == "subprocess.Popen"
            and GIT_WRITE_COMMANDS.intersection(arguments[1])
            and "--list" not in arguments[1]
        )
        if (is_write or event in ("os.rename", "shutil.rmtree")) and next(step_counter) == step_index:
            injected_faults.append(True)
            fault()

    sys.addaudithook(inject_fault)
    try:
        job(workspace)
    finally:
        os._exit(len(injected_faults))


def snapshot_published_data(workspace):
    return {name: take_snapshot(workspace / name) for name in ("data/pool", "data/corpus", "models/current")}


def capture_state(workspace):
    harness, git_remote = WorkspaceHarness(workspace.root), WorkspaceHarness(workspace.root.with_name("host.git"))
    assert harness.run_git("show-ref", "--heads", "--tags") == git_remote.run_git("show-ref")
    assert not harness.run_git("status", "--porcelain")
    return take_snapshot(workspace.root), harness.run_git("log", "--format=%T %s %D", "--decorate-refs=refs/tags")


def assert_every_tag_has_its_data(workspace):
    def read_object(remote, md5):
        content = (workspace.root.with_name(remote) / "files/md5" / md5[:2] / md5[2:]).read_bytes()
        assert hashlib.md5(content).hexdigest() == md5[:32]
        return content

    for pointer in read_pointers(workspace, [*Git(workspace.root).list_published_tags(), "HEAD"]):
        content = read_object("private" if pointer.is_directory else "public", pointer.md5)
        for entry in json.loads(content) if pointer.is_directory else ():
            read_object("private", entry["md5"])


@pytest.mark.parametrize(("job_name", "offset"), [("release", 0), ("promotion", 1), ("rollback", 2)])
def test_fault_keeps_the_last_release_and_the_rerun_matches_baseline(workspace, template_dir, job_name, offset):
    prepare_job, job = JOBS[job_name]
    prepare_job(workspace)
    backup_dir = shutil.copytree(template_dir / "world", template_dir / job_name)
    initial_snapshot, head = snapshot_published_data(workspace), Git(workspace.root).resolve_revision("HEAD")
    job(workspace)
    expected, covered_cases = capture_state(workspace), set()
    assert snapshot_published_data(workspace) != initial_snapshot
    for fault, start_index in ((kill_process, offset), (fill_disk, offset + 2)):
        for step_index in count(start_index % STRIDE, STRIDE):
            if not run_with_fault(job, restore_backup(backup_dir), fault, step_index):
                break
            is_committed = Git(workspace.root).resolve_revision("HEAD") != head
            covered_cases.add((fault, is_committed))
            assert is_committed or snapshot_published_data(workspace) == initial_snapshot, (fault, step_index)
            assert_every_tag_has_its_data(workspace)
            job(workspace)
            assert capture_state(workspace) == expected, (fault, step_index)
            assert_every_tag_has_its_data(workspace)
    assert len(covered_cases) == 4


def test_repeating_an_interrupted_rollback_rolls_back_once(workspace, monkeypatch):
    for name in ("second", "third"):
        promote_model(workspace, name)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Git, "reset_index", lambda *_: signal.default_int_handler(2, None))
        roll_back_model(workspace, None)
    assert (workspace / TRANSACTION_LOG).exists()
    assert roll_back_model(workspace, None) == ("model-v3-corpus-v2", "model-v2-corpus-v2")
    assert "second" in (workspace / "models/current/weights").read_text()


def test_full_remote_is_reported_and_keeps_no_partial_file(workspace, monkeypatch):
    def copy_partial_file(_, target, **__):
        os.mknod(target)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    from dvc_objects.fs import local

    copyfile, remote = local.copyfile, workspace.root.with_name("public")
    initial_snapshot, remote_snapshot = snapshot_published_data(workspace), take_snapshot(remote)
    monkeypatch.setattr(
        local,
        "copyfile",
        lambda source, destination, **_: (copy_partial_file if str(remote) in destination else copyfile)(
            source, destination
        ),
    )
    with pytest.raises(CaribcheckError, match=r"the public remote, .* No space left on device"):
        release_day(workspace, 3)
    assert (snapshot_published_data(workspace), take_snapshot(remote)) == (initial_snapshot, remote_snapshot)


def test_the_locks_of_a_killed_git_and_dvc_are_cleared(workspace):
    for name in (
        "index",
        "HEAD",
        "packed-refs",
        "refs/heads/main",
        "refs/tags/corpus-v3",
        "refs/remotes/releases/main",
    ):
        (workspace / f".git/{name}.lock").touch()
    rwlock = workspace / ".dvc/tmp/rwlock"
    rwlock.write_text('{"write": {"data/ra')
    assert release_day(workspace, 3) and capture_state(workspace)
    assert not list(workspace.root.glob(".git/**/*.lock")) and not rwlock.exists()

    # After a container restart, a new process can reuse the dead process's PID.
    rwlock.write_text(json.dumps({"write": {"data/raw": {"pid": os.getpid(), "cmd": "dvc repro"}}}))
    recover_workspace(workspace)
    assert rwlock.exists()
    os.utime(rwlock, (0, 0))
    recover_workspace(workspace)
    assert not rwlock.exists()


def test_lock_of_a_running_git_is_kept(workspace, monkeypatch):
    monkeypatch.setattr(locks, "_TIMEOUT_SECONDS", 0)
    (workspace / ".git/index.lock").touch()
    with subprocess.Popen(["git", "hash-object", "--stdin"], cwd=workspace / "data", stdin=subprocess.PIPE) as git:
        with pytest.raises(CaribcheckError, match=f"process {git.pid}"):
            recover_workspace(workspace)
        assert (workspace / ".git/index.lock").exists()


def test_pointers_match_dvc_add_and_staged_user_changes_are_kept(workspace):
    harness = WorkspaceHarness(workspace.root)
    (workspace / "data/raw/crawl/reef/é.warc").write_text("a name that is not ASCII")
    (workspace / "mine.txt").touch()
    harness.run_git("add", "--force", "mine.txt")
    release_day(workspace, 3)
    assert harness.run_git("status", "--porcelain") == "A  mine.txt"
    paths = [pointer.path for pointer in read_pointers(workspace, ["HEAD"])]
    pointers = [yaml.safe_load((workspace / f"{path}.dvc").read_bytes()) for path in paths]
    with open_dvc(workspace) as dvc:
        dvc.repo.add(paths)
    assert [yaml.safe_load((workspace / f"{path}.dvc").read_bytes()) for path in paths] == pointers and len(paths) == 5

    (workspace / ".git/MERGE_HEAD").write_text(
        run_command("git", "-C", harness.root, "rev-parse", "corpus-v1^0").stdout
    )
    with pytest.raises(CaribcheckError, match="merge or rebase"):
        release_day(workspace, 4)
    assert "corpus-v4" not in harness.run_git("tag")
