"""Caches artifacts: immutable directories that are built once, atomically, and rebuilt if they are corrupt.

Converted models and creole students are in the user cache, and search indexes in the workspace. All are safe to delete.
"""

import hashlib
import os
import shutil
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from isal import isal_zlib

from caribcheck.cache.item_cache import get_file_lock, get_user_cache_dir, report_corruption
from caribcheck.cache.read_only import get_temporary_path, is_writable
from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.workspace import STATE, Workspace

Build = Callable[[Path], None]

INDEX_DIR = f"{STATE}/index"
# Maps the relative path of each file to its size and CRC-32.
MANIFEST_FILE = ".manifest.json"
_MANIFEST_ERRORS = (
    FileNotFoundError,
    NotADirectoryError,
    PermissionError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
)


def get_model_artifact_dir(name: str, revision: str, kind: str, version: int) -> Path:
    return get_user_cache_dir() / "models" / f"{name.replace('/', '--')}--{revision}--{kind}-v{version}"


def get_or_build_artifact(
    directory: Path, build: Build, trust_timestamps: bool = False, lock: AbstractContextManager[object] | None = None
) -> Path:
    """Returns `directory`. If it is missing or corrupt, `build` first fills a temporary directory that replaces it.

    Sibling artifacts share one lock and one temporary directory, so `build` must not request a sibling. If the
    cache is read-only, the artifact is built elsewhere, so callers must use the returned path.
    """
    if is_valid_artifact(directory, trust_timestamps):
        return directory
    if not is_writable(directory):
        directory, lock = get_temporary_path(directory), None
    with lock or get_file_lock(directory.parent):
        if not is_valid_artifact(directory, trust_timestamps):
            if directory.exists():
                report_corruption(directory)
                shutil.rmtree(directory)
            temporary_dir = directory.parent / "partial"
            shutil.rmtree(temporary_dir, ignore_errors=True)  # Left by a killed process.
            temporary_dir.mkdir(parents=True)
            try:
                build(temporary_dir)
                _write_manifest(temporary_dir)
                temporary_dir.rename(directory)
            finally:
                shutil.rmtree(temporary_dir, ignore_errors=True)
    return directory


def is_valid_artifact(directory: Path, trust_timestamps: bool = False) -> bool:
    """With `trust_timestamps`, computes the checksum only of files that changed since the last verification."""
    with suppress(*_MANIFEST_ERRORS):
        manifest_path = directory / MANIFEST_FILE
        verified_at, manifest = manifest_path.stat().st_mtime_ns, read_json(manifest_path)
        has_changed = False
        for name, (size, checksum) in manifest.items():
            file_stat = (directory / name).stat()
            # Unlike the modification time, a program cannot set the change time.
            is_trusted = trust_timestamps and file_stat.st_ctime_ns < verified_at
            if file_stat.st_size != size or not (is_trusted or _compute_checksum(directory / name) == checksum):
                return False
            has_changed |= not is_trusted
        if trust_timestamps and has_changed:
            with suppress(OSError):  # The cache may be read-only.
                os.utime(manifest_path)
        return bool(manifest)
    return False


def get_or_build_index(workspace: Workspace, name: str, key: str, build: Build) -> Path:
    """Returns the index for `key`, which must identify all inputs. The previous index is kept for its readers."""

    def build_index(output_dir: Path) -> None:
        build(output_dir)
        for stale_dir in _list_sibling_dirs(output_dir)[1:]:
            shutil.rmtree(stale_dir, ignore_errors=True)

    directory = workspace / INDEX_DIR / name / hashlib.sha256(key.encode()).hexdigest()[:16]
    lock = workspace.acquire_lock(f"index-{name}")
    return get_or_build_artifact(directory, build_index, trust_timestamps=True, lock=lock)


def copy_previous_file(file: Path, cache_version: str) -> None:
    """Copies `file` from the previous index for an incremental build, if it is valid and `cache_version` matches."""
    file.with_suffix(".version").write_text(cache_version)
    with suppress(*_MANIFEST_ERRORS):
        previous_file = _list_sibling_dirs(file.parent)[0] / file.name
        if previous_file.with_suffix(".version").read_text() == cache_version:
            shutil.copyfile(previous_file, file)
            if _compute_checksum(file) == read_json(previous_file.parent / MANIFEST_FILE)[file.name][1]:
                return
    file.unlink(missing_ok=True)


def _list_sibling_dirs(directory: Path) -> list[Path]:
    """Returns the siblings of `directory`, newest first."""
    return sorted(set(directory.parent.iterdir()) - {directory}, key=lambda sibling: -sibling.stat().st_mtime_ns)


def _write_manifest(directory: Path) -> None:
    files = {str(file.relative_to(directory)): file for file in directory.rglob("*") if file.is_file()}
    manifest = {name: [file.stat().st_size, _compute_checksum(file)] for name, file in files.items()}
    write_json(directory / MANIFEST_FILE, manifest)


def _compute_checksum(file: Path) -> int:
    checksum = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            checksum = isal_zlib.crc32(block, checksum)
    return checksum
