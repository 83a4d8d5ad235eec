"""Deletes cached files that a remote also has, and candidate models that were never promoted."""

import os
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

from caribcheck.core.format_versions import require_supported_formats
from caribcheck.core.workspace import RAW, Workspace
from caribcheck.storage.dvc_adapter import Remote
from caribcheck.storage.git import Git
from caribcheck.storage.object_store import ObjectStore, get_remote_role
from caribcheck.storage.orphans import prune_orphans
from caribcheck.storage.pointers import matches_md5, read_pointers
from caribcheck.storage.remote_config import PRIVATE, PUBLIC
from caribcheck.storage.transaction import recover_transaction

_MAX_CANDIDATE_AGE = timedelta(days=7)


@dataclass
class PruneResult:
    # Counts of files deleted from DVC's cache and from abandoned candidates.
    copies: int = 0
    candidates: int = 0
    bytes: int = 0
    # Count of cached files that no remote has.
    kept: int = 0
    # Count of files that were uploaded again because the remote copy was missing or corrupt.
    mended: int = 0
    # Count of corpora on the public remote whose release was interrupted before its commit.
    orphans: int = 0
    lost: list[str] = field(default_factory=list)


def prune_workspace(workspace: Workspace, dry_run: bool) -> PruneResult:
    """Frees disk space without deleting released data from any remote. The caller must hold the workspace lock."""
    require_supported_formats(workspace)
    result, revisions = PruneResult(), [*Git(workspace.root).list_published_tags(), "HEAD"]
    if not dry_run:
        recover_transaction(workspace)
    with ObjectStore(workspace) as store:
        remotes = {role: store.get_writable_remote(role) for role in (PUBLIC, PRIVATE)}
        if not dry_run:
            result.mended, result.lost = store.sync_revisions(revisions, check_files=True)
        result.orphans = prune_orphans(workspace, store, dry_run)
        pointers = read_pointers(workspace, revisions)
        public_hashes = {pointer.md5 for pointer in pointers if get_remote_role(pointer.path) == PUBLIC}
        # The next release and the next prune would download these again.
        required_hashes = {pointer.md5 for pointer in pointers if pointer.is_directory and pointer.path != RAW}
        for pointer in read_pointers(workspace, ["HEAD"]):
            required_hashes.add(pointer.md5)
            # With the symlink cache type, the archive's files may be links into the cache.
            if pointer.path != RAW or store.dvc.uses_symlinks:
                required_hashes.update(md5 for _, md5 in store.list_files(pointer) or ())
        cached_files = {file.parent.name + file.name: file for file in store.dvc.cache_dir.glob("??/*")}
        for md5, file in cached_files.items():
            if md5 not in required_hashes and re.fullmatch(r"[0-9a-f]{32}(\.dir)?", md5):
                remote = remotes[PUBLIC if md5 in public_hashes else PRIVATE]
                _prune_cached_file(workspace, remote, file, dry_run, result)
        sizes = remotes[PRIVATE].prune_job_files(datetime.now(UTC) - _MAX_CANDIDATE_AGE, dry_run)
        result.candidates, result.bytes = len(sizes), result.bytes + sum(sizes)
    return result


def _prune_cached_file(workspace: Workspace, remote: Remote, file: Path, dry_run: bool, result: PruneResult) -> None:
    md5 = file.parent.name + file.name
    remote_path = Path(remote.get_object_path(md5))
    # `dvc get --rev` cannot resolve a relative remote URL and reads only the cache, so a hard link replaces the copy.
    use_link = Path(remote.url).is_relative_to(workspace.root)
    if remote.local_path and remote_path.exists():
        is_other_device = file.stat().st_dev != remote_path.stat().st_dev
        if file.samefile(remote_path) or (use_link and is_other_device):
            return
    is_valid = remote.verify_object(md5)
    if is_valid is False and not dry_run and matches_md5(file, md5):
        remote.delete_object(md5)
        remote.upload_files({md5: str(file)})
        result.mended += 1
        is_valid = remote.verify_object(md5)
    if not is_valid:
        result.kept += 1
        return
    result.copies += 1
    result.bytes += file.stat().st_size
    if dry_run:
        return
    if use_link:
        # `write_atomically` would open the file for writing, and a remote's files are read-only.
        temp_path = file.with_name(f"{file.name}.tmp")
        temp_path.unlink(missing_ok=True)
        os.link(remote_path, temp_path)
        temp_path.replace(file)
    else:
        file.unlink()
