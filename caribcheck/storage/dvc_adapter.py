"""The only module that imports DVC or depends on its internals. DVC is slow to import, so those imports are lazy."""

import json
import logging
import os
import sqlite3
import stat
from collections.abc import Collection, Iterator, Mapping
from contextlib import chdir, contextmanager, suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from configobj import InterpolationError

from caribcheck.cache.sqlite_integrity import is_corruption_error, is_valid_database
from caribcheck.core.atomic_io import flush_paths, write_atomically
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import PIPELINE, PIPELINE_LOCK, Workspace, restrict_directory
from caribcheck.storage.pointers import compute_md5, matches_md5
from caribcheck.storage.remote_config import (
    DVC_CONFIG,
    RemoteSettings,
    get_local_path,
    get_remote_names,
    redact_credentials,
)

DEFAULT_CACHE_DIR, RWLOCK = ".dvc/cache/files/md5", ".dvc/tmp/rwlock"
# The directory of the private remote through which a remote training job's inputs and outputs are exchanged.
_JOBS_DIR = "candidates"


class Remote:
    """A DVC remote. Every failure is raised as a CaribcheckError that names the remote."""

    def __init__(self, role: str, settings: RemoteSettings) -> None:
        from dvc.data_cloud import Remote as DvcRemote
        from dvc.fs import get_cloud_fs

        self.role, self.url, self.local_path = role, settings["url"], get_local_path(settings["url"])
        if settings.get("version_aware") or settings.get("worktree"):
            raise CaribcheckError(f"the {role} remote must be content-addressed: unset `version_aware` and `worktree`")
        with self.wrap_errors():
            fs_class, options, root = get_cloud_fs(None, **settings)
            self._fs = fs_class(**options)
            self._odb, self._jobs_dir = DvcRemote(role, root, self._fs, **options).odb, self._fs.join(root, _JOBS_DIR)

    def get_object_path(self, md5: str) -> str:
        return self._odb.oid_to_path(md5)

    def get_http_url(self, md5: str) -> str:
        """Returns the unsigned HTTP URL of this S3 remote, derived from the URL of its object `md5`."""
        with self.wrap_errors():
            return self._fs.fs.url(self.get_object_path(md5)).rpartition("/files/md5/")[0]

    def find_existing(self, hashes: Collection[str]) -> set[str]:
        with self.wrap_errors():
            return set(self._odb.oids_exist(hashes)) if hashes else set()

    def upload_files(self, files: Mapping[str, str]) -> None:
        """Uploads `files`, which maps MD5 hashes to local paths."""
        from dvc.fs import localfs

        with self.wrap_errors():
            try:
                self._odb.add(list(files.values()), localfs, list(files), check_exists=False)
            finally:
                self._delete_partial_files(files)
            if self.local_path:
                paths = [Path(self.get_object_path(md5)) for md5 in files]
                # The object, and the directories of files/md5/xx, which may be new.
                flush_paths([*paths, *(parent for path in paths for parent in path.parents[:4])])

    def find_truncated(self, files: Mapping[str, str]) -> set[str]:
        """Returns the objects that differ in size from `files`, as after a power failure during a local upload."""
        with self.wrap_errors():
            hashes = files if self.local_path else ()
            return {md5 for md5 in hashes if os.stat(self.get_object_path(md5)).st_size != os.stat(files[md5]).st_size}  # noqa: PTH116

    def restrict_access(self) -> None:
        """Makes a local remote owner-only if all users can access it."""
        if not self.local_path:
            return
        with self.wrap_errors():
            self.local_path.mkdir(0o700, parents=True, exist_ok=True)
            # A directory with other content may be a share that others need, or contain the public remote.
            if {entry.name for entry in self.local_path.iterdir()} <= {"files", _JOBS_DIR}:
                restrict_directory(self.local_path)
            for name in ("files", _JOBS_DIR) if self.local_path.stat().st_mode & stat.S_IXOTH else ():
                (self.local_path / name).mkdir(0o700, exist_ok=True)
                restrict_directory(self.local_path / name)

    def _delete_partial_files(self, hashes: Collection[str]) -> None:
        """DVC leaves a partial file if it is killed or the disk becomes full."""
        for prefix in {md5[:2] for md5 in hashes} if self.local_path else ():
            for temp_path in Path(self._odb.path, prefix).glob("*.tmp"):
                temp_path.unlink(missing_ok=True)

    def download_object(self, md5: str, target: Path) -> bool:
        """Downloads the object `md5` to `target`. Returns whether the remote had a valid copy."""
        with suppress(FileNotFoundError), write_atomically(target) as temp_path, self.wrap_errors(FileNotFoundError):
            self._fs.get_file(self.get_object_path(md5), str(temp_path))
            if not matches_md5(temp_path, md5):
                raise FileNotFoundError(md5)
        return matches_md5(target, md5)

    def verify_object(self, md5: str) -> bool | None:
        """Returns whether the object's S3 ETag or content hash matches `md5`, or None if the object is missing."""
        path, expected_md5 = self.get_object_path(md5), md5.removesuffix(".dir")
        with suppress(FileNotFoundError), self.wrap_errors(FileNotFoundError):
            if self._fs.info(path).get("ETag", "").strip('"') == expected_md5:
                return True
            with self._fs.open(path, "rb") as stream:
                return compute_md5(stream) == expected_md5
        return None

    def delete_object(self, md5: str) -> None:
        with suppress(FileNotFoundError), self.wrap_errors(FileNotFoundError):
            self._delete_partial_files([md5])
            self._odb.delete(md5)

    def upload_job_file(self, job_id: str, md5: str, file: Path) -> None:
        """Uploads `file` to the job's directory, unless the remote has it as a released object."""
        with self.wrap_errors():
            if not self._odb.exists(md5):
                self._fs.makedirs(job_dir := self._fs.join(self._jobs_dir, job_id), exist_ok=True)
                self._fs.put_file(str(file), self._fs.join(job_dir, md5))

    def download_job_file(self, job_id: str, md5: str, target: Path) -> bool:
        """Returns False if neither the job's directory nor the released objects contain `md5`."""
        with self.wrap_errors():
            paths = (self._fs.join(self._jobs_dir, job_id, md5), self.get_object_path(md5))
            if source := next(filter(self._fs.exists, paths), None):
                self._fs.get_file(source, str(target))
        return bool(source)

    def delete_job_files(self, job_id: str) -> None:
        with self.wrap_errors():
            if self._fs.exists(job_dir := self._fs.join(self._jobs_dir, job_id)):
                self._fs.remove(job_dir, recursive=True)

    def prune_job_files(self, cutoff: datetime, dry_run: bool) -> list[int]:
        """Deletes the files of any job that were last modified before `cutoff`. Returns their sizes in bytes."""
        with self.wrap_errors():
            files = self._fs.find(self._jobs_dir) if self._fs.isdir(self._jobs_dir) else ()
            sizes = {file: self._fs.size(file) for file in files if self._fs.fs.modified(file).astimezone(UTC) < cutoff}
            for file in () if dry_run else sizes:
                self._fs.rm_file(file)
        return list(sizes.values())

    @contextmanager
    def wrap_errors(self, *passthrough_types: type[Exception]) -> Iterator[None]:
        try:
            yield
        except passthrough_types:
            raise
        except Exception as error:  # Each remote type raises its own exception classes.
            cause = str(error) or type(error).__name__
            raise CaribcheckError(redact_credentials(f"the {self.role} remote, {self.url}, failed: {cause}")) from error


class DvcRepository:
    """The configuration, cache and stages of `repo`, a `dvc.repo.Repo`. Create it with `open_dvc`."""

    def __init__(self, repo: Any) -> None:
        self.repo, self.remote_names = repo, get_remote_names(repo.config)
        self.cache_dir, self.uses_symlinks = Path(repo.cache.local.path), "symlink" in repo.cache.local.cache_types

    def get_remote_settings(self) -> dict[str, RemoteSettings]:
        """Returns the settings of the current remotes by role, including those in .dvc/config.local."""
        from dvc.fs import get_fs_config

        return {role: dict(get_fs_config(self.repo.config, name=name)) for role, name in self.remote_names.items()}

    def hash_path(self, source: Path, use_dvcignore: bool) -> tuple[dict[str, Any], dict[str, str], bytes | None]:
        """Returns the pointer's fields, the file paths by hash, and the manifest if `source` is a directory."""
        from dvc.fs import localfs
        from dvc_data.hashfile.build import build

        ignore = self.repo.dvcignore if use_dvcignore else None
        tree: Any
        _, metadata, tree = build(self.repo.cache.local, str(source), localfs, "md5", dry_run=True, ignore=ignore)
        fields = {"md5": tree.hash_info.value, "size": metadata.size}
        if not source.is_dir():
            return fields, {fields["md5"]: str(source)}, None
        files = {hash_info.value: "/".join((str(source), *path_parts)) for path_parts, _, hash_info in tree}
        return fields | {"nfiles": metadata.nfiles}, files, tree.as_bytes()

    def add_to_cache(self, files: Mapping[str, str]) -> None:
        """Caches `files`, which maps MD5 hashes to local paths."""
        from dvc.fs import localfs

        new_hashes = list(files.keys() - set(self.repo.cache.local.oids_exist(files)))
        self.repo.cache.local.add([files[md5] for md5 in new_hashes], localfs, new_hashes)

    def is_lockfile_valid(self) -> bool:
        from dvc.dvcfile import Lockfile
        from dvc.exceptions import DvcException

        with suppress(DvcException):
            return bool(Lockfile(self.repo, PIPELINE_LOCK).load())
        return False

    @cached_property
    def _stages(self) -> dict[str, Any]:
        return {stage.name: stage for stage in self.repo.stage.load_all(PIPELINE)}

    def describe_stages(self, names: Collection[str]) -> tuple[set[str], list[str], list[Any]]:
        """Returns the dependency paths, the output paths, and each stage's command and parameter values."""
        stages = [self._stages[name] for name in names]
        dependencies = {dep.def_path for stage in stages for dep in stage.deps if dep not in stage.params}
        outputs = [output.def_path for stage in stages for output in stage.outs]
        return dependencies, outputs, [(stage.cmd, [dep.read_params() for dep in stage.params]) for stage in stages]

    def get_stage_command(self, name: str) -> str | None:
        """Returns None if the stage is frozen or does not run in the workspace's root."""
        stage = self._stages[name]
        return None if stage.frozen or stage.wdir != self.repo.root_dir else stage.cmd

    def list_upstream_stages(self, name: str) -> Iterator[str]:
        dependencies = self._stages[name].deps
        for producer_name, producer in self._stages.items():
            if any(dep.fs.isin_or_eq(dep.fs_path, output.fs_path) for dep in dependencies for output in producer.outs):
                yield producer_name

    def is_stage_stale(self, name: str) -> bool:
        from dvc.repo import lock_repo

        stage = self._stages[name]
        with lock_repo(self.repo):
            return stage.changed()

    def find_modified_output(self, name: str) -> str | None:
        """Returns the path of an output of stage `name` that exists and differs from dvc.lock, or None."""
        outputs = self._stages[name].outs if name in self._stages else ()
        return next(
            (output.def_path for output in outputs if output.hash_info and output.exists and output.changed_checksum()),
            None,
        )

    @contextmanager
    def record_stage_run(self, name: str, rehash_dir: Path) -> Iterator[None]:
        """Deletes the stage's outputs, and updates dvc.lock after the block has recreated them.

        Dependencies are hashed before the block, except those in `rehash_dir`. `dvc repro` hashes all of them
        afterwards, which would mark the files added by a concurrent crawl as processed.
        """
        from dvc.repo import lock_repo
        from dvc.stage.serialize import to_lockfile

        stage = self._stages[name]
        with lock_repo(self.repo), self.repo.scm_context(quiet=True):
            lock_entry = None if stage.changed_stage() else to_lockfile(stage)
            stage.remove_outs()
            stage.save_deps()
            yield
            for dependency in stage.deps:
                if Path(dependency.fs_path).parent == rehash_dir:
                    dependency.save()
            stage.save_outs()
            stage.commit()
            if to_lockfile(stage) != lock_entry:
                stage.dump(update_pipeline=False)

    def reproduce_stage(self, name: str) -> int:
        """Runs `dvc repro --single-item` and returns the exit code of the stage's command."""
        from dvc.exceptions import ReproductionError
        from dvc.stage.exceptions import StageCmdFailedError

        try:
            self.repo.reproduce(name, single_item=True)
        except ReproductionError as error:
            if not isinstance(error.__cause__, StageCmdFailedError):
                raise
            return int(str(error.__cause__).rpartition(" ")[2])  # The exception has no attribute for the exit code.
        return 0

    def commit_stage(self, name: str) -> None:
        self.repo.commit(name, force=True)


@contextmanager
def open_dvc(workspace: Workspace) -> Iterator[DvcRepository]:
    from dvc.exceptions import DvcException
    from dvc.repo import Repo

    # DVC's hints ("run git add …") do not apply here, and its errors are raised as well as logged.
    for logger_name in ("dvc", "dvc_data", "dvc_objects", "scmrepo"):
        logging.getLogger(logger_name).setLevel(logging.CRITICAL)
    try:
        with chdir(workspace.root), Repo() as repo:
            yield DvcRepository(repo)
    except InterpolationError as error:
        hint = "rename that remote's directory, and correct its `url`"
        raise CaribcheckError(f"DVC cannot read `%(name)s` in {DVC_CONFIG} ({error}): {hint}") from error
    except DvcException as error:
        raise CaribcheckError(f"DVC: {error}" + (f": {error.__cause__}" if error.__cause__ else "")) from error


def reset_corrupt_databases(workspace: Workspace) -> bool:
    """Returns whether DVC's hash databases were reset. They are in a system directory that is derived from `btime`."""
    try:
        with open_dvc(workspace) as dvc:
            if all(map(is_valid_database, Path(dvc.repo.site_cache_dir).rglob("*.db"))):
                return False
    except sqlite3.Error as error:
        if not is_corruption_error(error):
            raise
    (workspace / ".dvc/tmp/btime").unlink()
    return True


def read_rwlock_pids(rwlock: Path) -> set[int] | None:
    """Returns the ids of the processes that hold DVC's read and write locks, or None if `rwlock` is corrupt."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        locks = json.loads(rwlock.read_bytes())
        readers = (entry for entries in locks.get("read", {}).values() for entry in entries)
        return {entry["pid"] for entry in (*locks.get("write", {}).values(), *readers)}
    return None
