"""Detects truncated or corrupt stored files and restores valid copies."""

import os
import shutil
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path

from caribcheck.core.atomic_io import STALE_TEMP_SECONDS, delete_if_older, read_json, write_atomically
from caribcheck.core.errors import CaribcheckError, CorruptFileError
from caribcheck.core.workspace import BACKUPS, CRAWL_STATE, RAW, SCRATCH, STATE, Workspace
from caribcheck.storage.object_store import ObjectStore, get_remote_role
from caribcheck.storage.pointers import TRACKED_PATHS, Pointer, matches_md5, require_complete_data

# The mtime of this marker file is the start time of the last complete check.
_LAST_CHECK_MARKER = f"{STATE}/inspected"
_BACKUP_RETENTION_SECONDS = 30 * 86_400


class IntegrityChecker:
    """Reads only the files modified since the last check, so that it stays fast in a large workspace."""

    def __init__(self, workspace: Workspace, store: ObjectStore, full_check: bool = False) -> None:
        self._workspace, self._store, self._full_check = workspace, store, full_check
        marker = workspace / _LAST_CHECK_MARKER
        self._last_check_ns = marker.stat().st_mtime_ns if marker.exists() and not full_check else 0

    def repair_files(self) -> Iterator[str]:
        for file in _walk_files(self._workspace / BACKUPS):
            delete_if_older(Path(file), _BACKUP_RETENTION_SECONDS)
        with write_atomically(self._workspace / _LAST_CHECK_MARKER, self._workspace / SCRATCH) as marker:
            marker.touch()
            yield from self._check_dvc_cache()
            for path in TRACKED_PATHS:
                if (released_hashes := self._load_released_hashes(path)) is not None:
                    yield from self._check_tracked_path(path, released_hashes)
                else:
                    # Without the directory manifest, only the file count can be checked. The next run retries.
                    require_complete_data(self._workspace, [path])
                    os.utime(marker, ns=(self._last_check_ns, self._last_check_ns))
            yield from self._check_crawl_reports()

    def _check_dvc_cache(self) -> Iterator[str]:
        """Deletes corrupt cache files. DVC trusts its cache and would push them to a remote that lacks the file."""
        corrupt_count = 0
        for file in _walk_files(self._store.dvc.cache_dir):
            if file.endswith(".tmp"):
                delete_if_older(Path(file), STALE_TEMP_SECONDS)
            elif self._is_modified(file) and not matches_md5(path := Path(file), path.parent.name + path.name):
                path.unlink()
                corrupt_count += 1
        if corrupt_count:
            yield f"Deleted {corrupt_count} corrupt files from DVC's cache; the remotes have the released copies"

    def _load_released_hashes(self, path: str) -> dict[str, str] | None:
        """Returns the MD5 hash by file path from the pointer of `path`, or None if its manifest is unavailable."""
        pointer_file, directory = self._workspace / f"{path}.dvc", self._workspace / path
        if not pointer_file.exists() or not (pointer := Pointer.from_yaml(path, pointer_file.read_bytes())).md5:
            return {}
        with nullcontext() if self._full_check else suppress(CaribcheckError):
            if (files := self._store.list_files(pointer)) is not None:
                return {os.path.normpath(f"{directory}/{name}"): md5 for name, md5 in files}
            problem = f"is neither in DVC's cache nor in the {get_remote_role(path)} remote"
            raise CaribcheckError(f"the directory manifest of {path} {problem}: check `caribcheck remotes`")
        return None

    def _check_tracked_path(self, path: str, released_hashes: dict[str, str]) -> Iterator[str]:
        # Git can change a pointer without changing its files. Files in the archive are immutable.
        is_pointer_modified = path != RAW and self._is_modified(str(self._workspace / f"{path}.dvc"))
        for file in map(Path, released_hashes if is_pointer_modified else filter(self._is_modified, released_hashes)):
            md5 = released_hashes[str(file)]
            if not (path == RAW and _is_import_metadata(file)) and not matches_md5(file, md5):
                yield self._restore_file(file, md5, get_remote_role(path))
        for file_path in _walk_files(self._workspace / RAW) if path == RAW else ():
            if file_path not in released_hashes and self._is_modified(file_path):
                yield from self._check_unreleased_file(Path(file_path))

    def _restore_file(self, file: Path, md5: str, role: str) -> str:
        problem = f"{self._format_path(file)} {'differs from its release' if file.exists() else 'is missing'}"
        try:
            cached_path = self._store.fetch_object(md5, role)
        except CaribcheckError as error:
            raise CaribcheckError(f"{problem}, and {error}") from error
        if not cached_path:
            hint = "check `caribcheck remotes`, or restore the file from a backup"
            raise CaribcheckError(f"{problem}, and neither DVC's cache nor the {role} remote has a valid copy: {hint}")
        self._back_up_file(file)
        with write_atomically(file, self._workspace / SCRATCH) as temp_path:
            shutil.copyfile(cached_path, temp_path)
        return f"{problem}, so the released copy is restored"

    def _check_unreleased_file(self, file: Path) -> Iterator[str]:
        """Checks an unreleased archive file, which has no other copy yet."""
        from caribcheck.crawlers.archive import Archive, is_corrupt_import  # Slow to import; most files are released.
        from caribcheck.crawlers.warc import measure_complete_records

        path = self._format_path(file)
        if file.match(f"{RAW}/crawl/*/*.warc.gz"):
            if (valid_size := measure_complete_records(file)) < file.stat().st_size:
                self._back_up_file(file)
                os.truncate(file, valid_size)
                yield f"{path} was truncated or corrupt: valid records are kept; a crawl refetches the lost ones"
        elif file.parent.name == "imports" and is_corrupt_import(file):
            for name in (entry.name for entry in Archive(self._workspace).list_imports() if entry.file == file):
                hint = f"import {name} again, or delete the copy"
                raise CaribcheckError(f"{path}, the archive's copy of {name}, is truncated or corrupt: {hint}")

    def _check_crawl_reports(self) -> Iterator[str]:
        for directory in (self._workspace / CRAWL_STATE, self._workspace.get_stage_dir("crawl")):
            for report in directory.rglob("*.json"):
                if not _is_valid_json(report):
                    report.unlink()
                    yield f"{self._format_path(report)} was corrupt; the next crawl rewrites it"

    def _back_up_file(self, file: Path) -> None:
        if file.exists():
            backup_path = self._workspace / BACKUPS / f"{self._format_path(file)}.{datetime.now(UTC):%Y%m%dT%H%M%S%fZ}"
            with write_atomically(backup_path, self._workspace / SCRATCH) as temp_path:
                shutil.copyfile(file, temp_path)

    def _is_modified(self, file: str) -> bool:
        try:
            return os.stat(file).st_ctime_ns >= self._last_check_ns  # noqa: PTH116
        except FileNotFoundError:
            return True

    def _format_path(self, file: Path) -> str:
        return file.relative_to(self._workspace.root).as_posix()


def _walk_files(directory: Path) -> Iterator[str]:
    """Yields paths as strings, because pathlib is several times slower on a year's archive."""
    return (os.sep.join((parent, name)) for parent, _, names in os.walk(directory) for name in names)  # noqa: PTH118


def _is_import_metadata(file: Path) -> bool:
    """Returns whether `file` is import metadata, which changes on a reimport with other options."""
    if file.suffixes != [".json"] or not _is_valid_json(file):
        return False
    from caribcheck.crawlers.archive import Import  # Slow to import.

    return set(read_json(file)) <= {"format", *Import._fields}


def _is_valid_json(file: Path) -> bool:
    try:
        return file.suffix == ".json" and bool(read_json(file))
    except CorruptFileError:
        return False
