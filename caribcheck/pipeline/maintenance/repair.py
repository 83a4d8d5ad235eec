"""Repairs the workspace before a run, after a crash, a full disk or a disk failure."""

from collections.abc import Iterator

from caribcheck.core.format_versions import require_supported_formats
from caribcheck.core.workspace import PIPELINE_LOCK, RAW, REVIEWS, Workspace
from caribcheck.pipeline.maintenance.integrity import IntegrityChecker
from caribcheck.storage.dvc_adapter import DvcRepository, reset_corrupt_databases
from caribcheck.storage.git import Git
from caribcheck.storage.object_store import ObjectStore
from caribcheck.storage.pointers import require_complete_data
from caribcheck.storage.remote_config import DVC_CONFIG
from caribcheck.storage.transaction import recover_transaction, recover_workspace


def repair_workspace(workspace: Workspace) -> Iterator[str]:
    """Yields a message for each repair. The caller must hold the workspace lock."""
    recover_workspace(workspace)
    # A file missing from these paths may have been deleted on purpose.
    require_complete_data(workspace, [RAW, REVIEWS])
    yield from _repair_dvc_state(workspace)
    with ObjectStore(workspace) as store:
        yield from _repair_lockfile(workspace, store.dvc)
        yield from IntegrityChecker(workspace, store).repair_files()


def restore_workspace(workspace: Workspace) -> Iterator[str]:
    """Like `repair_workspace`, but verifies every released file and restores deleted ones."""
    require_supported_formats(workspace)
    recover_transaction(workspace)
    yield from _repair_dvc_state(workspace)
    with ObjectStore(workspace) as store:
        yield from IntegrityChecker(workspace, store, full_check=True).repair_files()


def _repair_dvc_state(workspace: Workspace) -> Iterator[str]:
    # `dvc config` and `dvc remote modify` truncate the file, and then fail to write a path that is not ASCII.
    if (config_path := workspace / DVC_CONFIG).exists() and not config_path.stat().st_size:
        config_path.write_text(Git(workspace.root).read_file("HEAD", DVC_CONFIG) or "", encoding="utf-8")
        yield f"{DVC_CONFIG} was empty, and was restored from the last commit"
    if reset_corrupt_databases(workspace):
        yield "DVC's database of hashes was corrupt and will be rebuilt"


def _repair_lockfile(workspace: Workspace, dvc: DvcRepository) -> Iterator[str]:
    """DVC writes dvc.lock non-atomically. Any version is safe to restore, because DVC verifies each hash in it."""
    file = workspace / PIPELINE_LOCK
    if file.exists() and not dvc.is_lockfile_valid():
        file.write_text(Git(workspace.root).read_file("HEAD", PIPELINE_LOCK) or "", encoding="utf-8")
        if not dvc.is_lockfile_valid():
            file.unlink()
        yield f"{PIPELINE_LOCK} was corrupt, so the stages that ran since the last commit will rerun"
