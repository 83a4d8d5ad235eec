"""Atomic file writes, which leave either the old file or the complete new one."""

import errno
import glob
import json
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from caribcheck.core.errors import CorruptFileError

# A temporary file modified more recently than this may belong to a running process.
STALE_TEMP_SECONDS = 3600


@contextmanager
def write_atomically(path: Path, scratch_dir: Path | None = None) -> Iterator[Path]:
    """Yields a temporary path that replaces `path` if the block exits without an exception.

    Pass `scratch_dir` if `path` is in a versioned directory, where a killed process must leave no temporary file.
    """
    temp_dir = scratch_dir or path.parent
    for directory in (temp_dir, path.parent):
        create_directory(directory)
    # Delete stale temporary files of `path`; in `scratch_dir` those of any path, since imports are written only once.
    for stale_path in temp_dir.glob(".*.partial" if scratch_dir else f".{glob.escape(path.name)}.*.partial"):
        delete_if_older(stale_path, STALE_TEMP_SECONDS)
    temp_path = temp_dir / f".{path.name}.{os.getpid()}.partial"
    try:
        yield temp_path
        # Without fsync, a power failure could leave an empty file under the new name.
        flush_paths([temp_path])
        temp_path.replace(path)
        flush_paths([path.parent])
    finally:
        temp_path.unlink(missing_ok=True)


def create_directory(directory: Path) -> None:
    """Creates `directory` and its missing parents, and flushes their entries to disk."""
    missing_dirs = list(takewhile(lambda path: not path.exists(), (directory, *directory.parents)))
    directory.mkdir(parents=True, exist_ok=True)
    flush_paths(path.parent for path in missing_dirs)


def flush_paths(paths: Iterable[Path]) -> None:
    """Flushes files and directories to disk. A new or renamed file is durable only once its directory is flushed."""
    for path in dict.fromkeys(paths):
        try:
            descriptor = os.open(path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
        except OSError as error:
            # A directory may be write-only, and some network file systems cannot flush one.
            if not (error.errno in (errno.EACCES, errno.EINVAL) and path.is_dir()):
                raise


def delete_if_older(file: Path, max_age_seconds: float) -> None:
    with suppress(FileNotFoundError):
        if time.time() - file.stat().st_mtime > max_age_seconds:
            file.unlink()


def write_json(path: Path, value: Any, scratch_dir: Path | None = None) -> None:
    with write_atomically(path, scratch_dir) as temp_path:
        temp_path.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def read_json(path: Path) -> dict[str, Any]:
    """Returns the JSON object in `path`, or an empty dict if `path` does not exist."""
    try:
        return json.loads(path.read_bytes()) if path.exists() else {}
    except ValueError as error:
        raise CorruptFileError(f"{path} is corrupt: it is not JSON ({error})") from error
