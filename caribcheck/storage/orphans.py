"""Deletes from the public remote a corpus that was uploaded for a release whose commit was never made."""

import re
from collections.abc import Collection
from pathlib import Path

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log
from caribcheck.core.workspace import Workspace
from caribcheck.storage.git import Git
from caribcheck.storage.git_remote import fetch_remote_objects
from caribcheck.storage.object_store import PENDING_UPLOADS, ObjectStore
from caribcheck.storage.remote_config import PUBLIC, is_inside_workspace

_MD5 = re.compile(r"\b[0-9a-f]{32}\b")
# DVC's pointers, and its lock files, which reference the outputs of a user's own stages.
_REFERENCE_FILES = ("*.dvc", "*dvc.lock")
_CORPUS_COLUMNS = {"id", "text", "label", "label_basis", "cluster", "split"}


def delete_pending_uploads(workspace: Workspace) -> None:
    """Deletes the recorded uploads that no commit references. A failure is logged, and the next run retries."""
    if hashes := _list_pending_uploads(workspace):
        try:
            with ObjectStore(workspace) as store:
                if _delete_unreferenced_objects(workspace, store, hashes, dry_run=False):
                    log.warning("Removed the corpus of an interrupted release from the public remote")
        except CaribcheckError as error:
            log.warning("The corpus of an interrupted release may still be on the public remote: %s", error)


def prune_orphans(workspace: Workspace, store: ObjectStore, dry_run: bool) -> int:
    """Also finds uploads that were not recorded. Returns the number of orphans.

    A corpus is cached before it is uploaded, so the cached copy shows that it is this workspace's. Other objects may
    belong to another project that shares the remote. A file in a directory manifest is the user's own, such as an
    export, because a corpus is tracked as a single file.
    """
    hashes, cache_dir = _list_pending_uploads(workspace), store.dvc.cache_dir
    if is_inside_workspace(workspace, str(cache_dir)):
        files = list_cached_objects(store)
        corpus_hashes = {
            md5 for md5, file in files.items() if _MD5.fullmatch(md5) and has_columns(file, _CORPUS_COLUMNS)
        }
        corpus_hashes = store.get_writable_remote(PUBLIC).find_existing(corpus_hashes)
        for manifest_path in cache_dir.glob("??/*.dir"):
            corpus_hashes.difference_update(_MD5.findall(manifest_path.read_text(errors="replace")))
        hashes |= corpus_hashes
    return _delete_unreferenced_objects(workspace, store, hashes, dry_run)


def _delete_unreferenced_objects(workspace: Workspace, store: ObjectStore, hashes: set[str], dry_run: bool) -> int:
    git = Git(workspace.root)
    # The Git remote is queried only if the local history leaves a candidate.
    if orphans := hashes - list_referenced_hashes(git, ()):
        orphans -= list_referenced_hashes(git, fetch_remote_objects(workspace))
    for md5 in () if dry_run else hashes:
        if md5 in orphans:
            store.delete_object(md5, PUBLIC)
        (workspace / PENDING_UPLOADS / md5).unlink(missing_ok=True)
    return len(orphans)


def _list_pending_uploads(workspace: Workspace) -> set[str]:
    return {file.name for file in (workspace / PENDING_UPLOADS).glob("*") if _MD5.fullmatch(file.name)}


def list_referenced_hashes(git: Git, revisions: Collection[str]) -> set[str]:
    """Returns the hashes in `_REFERENCE_FILES` in the working tree, the local history and that of `revisions`."""
    options = ("--all", "--stdin", "--full-history", "-m", "--root", "--no-follow", "--format=", "--no-show-signature")
    diff_options = ("--patch", "--text", "--no-color", "--no-ext-diff", "--no-textconv")
    stdin = "".join(f"{revision}\n" for revision in revisions)
    history = git.run_command("log", *options, *diff_options, "--", *_REFERENCE_FILES, stdin=stdin)
    # `--untracked` skips an ignored file even if it is staged.
    uncommitted_texts = [
        git.try_command("grep", scope, "--no-color", "md5", "--", *_REFERENCE_FILES) or ""
        for scope in ("--untracked", "--cached")
    ]
    return set(_MD5.findall("\n".join([history, *uncommitted_texts])))


def list_cached_objects(store: ObjectStore) -> dict[str, Path]:
    """Returns the files in DVC's cache by hash."""
    return {file.parent.name + file.name: file for file in store.dvc.cache_dir.glob("??/*")}


def has_columns(file: Path, columns: set[str]) -> bool:
    """Returns False if `file` is not a Parquet file."""
    import pyarrow as pa  # Slow to import, and only `prune` and `purge` need it.
    import pyarrow.parquet as pq

    try:
        return columns.issubset(pq.read_schema(file).names)
    except (pa.ArrowException, OSError):
        return False
