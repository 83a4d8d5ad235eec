"""Publishes atomically: push the data, commit, tag, and only then update the workspace's files."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

import yaml

from caribcheck.core.atomic_io import flush_paths, read_json, write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.format_versions import record_archive_format, require_supported_formats
from caribcheck.core.progress import log
from caribcheck.core.workspace import CORPUS, CURRENT_MODEL, RAW, RELEASE, Workspace
from caribcheck.storage.allowlist import BUILTIN_PATHS
from caribcheck.storage.git import CORPUS_TAG_PREFIX, Git
from caribcheck.storage.ignore_rules import install_ignore_rules
from caribcheck.storage.locks import clear_stale_locks
from caribcheck.storage.object_store import PENDING_UPLOADS, ObjectStore, get_remote_role
from caribcheck.storage.orphans import delete_pending_uploads
from caribcheck.storage.pointers import TRANSACTION_LOG, read_pointers, require_complete_data
from caribcheck.storage.remote_config import DVC_CONFIG, PRIVATE, find_secret

_TRANSACTION_DIR = str(PurePosixPath(TRANSACTION_LOG).parent)
_STAGING_DIR, _OLD_MODEL_DIR = f"{_TRANSACTION_DIR}/new", f"{_TRANSACTION_DIR}/old-model"


@contextmanager
def open_transaction(
    workspace: Workspace,
    message: str,
    data_paths: Sequence[str] = (),
    git_paths: Sequence[str] = (),
    tag: str | None = None,
) -> Iterator[Path]:
    """Yields a staging directory with the workspace's layout. The caller must hold the workspace lock.

    `data_paths` are pushed to the remotes, from the staging directory if present there, otherwise from the workspace.
    Other staged files are committed to Git with the workspace's `git_paths`. A failure before the commit changes
    nothing. After the commit, `recover_workspace` completes the transaction.
    """
    recover_transaction(workspace)
    staging_dir, git = workspace / _STAGING_DIR, Git(workspace.root)
    # Check now as well as at the commit, or the public remote would receive a corpus that no tag references.
    git.require_no_merge()
    _require_latest_release(git)
    try:
        staging_dir.mkdir(parents=True)
        yield staging_dir
        if data_paths:
            _push_data(workspace, staging_dir, data_paths)
        # A tag must record the remotes that received its data.
        committed_paths = [*git_paths, DVC_CONFIG] if data_paths else git_paths
        commit_files = {path: workspace / path for path in committed_paths if (workspace / path).is_file()}
        for path, file in _list_files(staging_dir).items():
            if not any(map(PurePosixPath(path).is_relative_to, data_paths)):
                commit_files[path] = file
        if unlisted_paths := commit_files.keys() - BUILTIN_PATHS:
            raise ValueError(f"{sorted(unlisted_paths)} cannot be committed: they are not in allowlist.BUILTIN_PATHS")
        if DVC_CONFIG in commit_files:
            require_no_secret(commit_files[DVC_CONFIG])
        commit = git.create_commit(commit_files, message)
        transaction = {"tag": tag, "message": message, "paths": list(commit_files)}
        # Recovery after the commit needs the staged files.
        flush_paths([*staging_dir.rglob("*"), staging_dir, (workspace / _TRANSACTION_DIR).parent])
        write_json(workspace / TRANSACTION_LOG, {"commit": commit or git.resolve_revision("HEAD"), **transaction})
        if commit:
            git.update_head(commit, message)
    except BaseException:
        # An interrupt may arrive just after the commit.
        if not _is_committed(workspace):
            _discard_transaction(workspace)
            delete_pending_uploads(workspace)
        raise
    _complete_transaction(workspace)


def recover_workspace(workspace: Workspace) -> None:
    """Checks the workspace and completes an interrupted transaction. The caller must hold the workspace lock."""
    require_supported_formats(workspace)
    recover_transaction(workspace)
    require_complete_data(workspace, [RAW])
    record_archive_format(workspace)


def recover_transaction(workspace: Workspace) -> str | None:
    """Completes a committed transaction and returns its commit subject. Discards an uncommitted one."""
    clear_stale_locks(workspace)
    install_ignore_rules(workspace)
    subject = None
    if _is_committed(workspace):
        subject = _complete_transaction(workspace)
        log.warning("Completed an interrupted transaction: %s", subject)
    _discard_transaction(workspace)
    delete_pending_uploads(workspace)
    return subject


def _require_latest_release(git: Git) -> None:
    """Raises on an earlier tag or an outdated branch, where the next version would lack later changes."""
    if not (latest_tag := git.get_latest_tag(CORPUS_TAG_PREFIX)):
        return
    # After a rebase or a move of the remotes, the tag is not on the branch that contains its release.
    if not git.contains_commit(f"refs/tags/{latest_tag}") and git.read_json("HEAD", RELEASE).get("tag") != latest_tag:
        hint = f"switch to the branch that has it, or use `git merge {latest_tag}`"
        raise CaribcheckError(f"{git.get_branch() or 'HEAD'} does not contain the latest release, {latest_tag}: {hint}")


def _push_data(workspace: Workspace, staging_dir: Path, data_paths: Sequence[str]) -> None:
    """Uploads `data_paths` and writes their pointers, keeping any fields that the user has added."""
    git = Git(workspace.root)
    require_no_secret(workspace / DVC_CONFIG)
    with ObjectStore(workspace) as store:
        for path in data_paths:
            source = staging_dir / path if (staging_dir / path).exists() else workspace / path
            pointer_fields = store.store_path(path, source)
            default_pointer = {"outs": [{"path": PurePosixPath(path).name, "hash": "md5"}]}
            pointer = yaml.safe_load(git.read_file("HEAD", f"{path}.dvc") or "") or default_pointer
            # DVC pushes an output without a `remote` field to the default remote, which is public.
            pointer["outs"][0] |= ({"remote": PRIVATE} if get_remote_role(path) == PRIVATE else {}) | pointer_fields
            (staging_dir / path).parent.mkdir(parents=True, exist_ok=True)
            (staging_dir / f"{path}.dvc").write_text(yaml.safe_dump(pointer, sort_keys=False), encoding="utf-8")


def _is_committed(workspace: Workspace) -> bool:
    transaction = read_json(workspace / TRANSACTION_LOG)
    return bool(transaction) and Git(workspace.root).contains_commit(transaction["commit"])


def _complete_transaction(workspace: Workspace) -> str:
    """Each step is idempotent. Files are moved by renaming, which succeeds on a full disk."""
    transaction = read_json(workspace / TRANSACTION_LOG)
    staging_dir, git = workspace / _STAGING_DIR, Git(workspace.root)
    if transaction["tag"] and not git.resolve_revision(f"refs/tags/{transaction['tag']}"):
        git.create_tag(transaction["tag"], transaction["message"], transaction["commit"])
    directories = {parent for path in (*_list_files(staging_dir), CURRENT_MODEL) for parent in Path(path).parents}
    # Replace the entire directory, because a mix of two models' files might load without an error.
    if (staging_dir / CURRENT_MODEL).exists():
        (workspace / CURRENT_MODEL).parent.mkdir(exist_ok=True)
        if (workspace / CURRENT_MODEL).exists():
            shutil.rmtree(workspace / _OLD_MODEL_DIR, ignore_errors=True)
            (workspace / CURRENT_MODEL).rename(workspace / _OLD_MODEL_DIR)
        (staging_dir / CURRENT_MODEL).rename(workspace / CURRENT_MODEL)
    for path, file in _list_files(staging_dir).items():
        if not (workspace / path).parent.exists():
            (workspace / path).parent.mkdir(parents=True)
            workspace.restrict_private_dirs()
        file.replace(workspace / path)
    flush_paths(filter(Path.exists, (workspace.root / directory for directory in directories)))
    git.reset_index(transaction["paths"])
    for pointer in read_pointers(workspace, [transaction["commit"]], [CORPUS]):
        (workspace / PENDING_UPLOADS / pointer.md5).unlink(missing_ok=True)
    _discard_transaction(workspace)
    return transaction["message"].partition("\n")[0]


def _discard_transaction(workspace: Workspace) -> None:
    (workspace / TRANSACTION_LOG).unlink(missing_ok=True)
    if (workspace / _TRANSACTION_DIR).exists():
        shutil.rmtree(workspace / _TRANSACTION_DIR)


def require_no_secret(config_path: Path) -> None:
    if secret := find_secret(config_path.read_text(encoding="utf-8")):
        raise CaribcheckError(f"{DVC_CONFIG} is tracked by Git and contains {secret}: move it to {DVC_CONFIG}.local")


def _list_files(root: Path) -> dict[str, Path]:
    """Returns the files under `root`, keyed by their relative path."""
    return {file.relative_to(root).as_posix(): file for file in sorted(root.rglob("*")) if file.is_file()}
