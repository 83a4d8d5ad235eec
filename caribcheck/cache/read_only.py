"""Supports caches that cannot be written, as in a read-only workspace or home directory.

What must be built goes to a temporary directory that only the user can open. It ends with the process, because an
index holds private text and `purge` erases only the workspace.
"""

import atexit
import fcntl
import os
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

_PREFIX = "caribcheck-cache-"
_LOCK_FILE = "owner.lock"


def is_writable(path: Path) -> bool:
    """Returns whether `path` can be created, or modified and replaced."""
    # Unlike `Path.exists`, `os.access` does not raise if a parent cannot be searched.
    if os.access(path, os.F_OK) and not os.access(path, os.R_OK | os.W_OK):
        return False
    directory = next(parent for parent in path.absolute().parents if os.access(parent, os.F_OK))
    return directory.is_dir() and os.access(directory, os.W_OK | os.X_OK)


def get_temporary_path(path: Path) -> Path:
    """Returns the substitute for the unwritable `path` in this process."""
    return _create_temporary_dir().joinpath(*path.absolute().parts[1:])


@cache
def _create_temporary_dir() -> Path:
    _delete_abandoned_dirs()
    directory, owner_pid = Path(tempfile.mkdtemp(prefix=_PREFIX)), os.getpid()
    # The lock is held until the process ends, and has its name only once it is held.
    descriptor, lock_path = tempfile.mkstemp(dir=directory)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    Path(lock_path).rename(directory / _LOCK_FILE)

    @atexit.register
    def delete_directory() -> None:
        if os.getpid() == owner_pid:  # A forked worker inherits this handler.
            shutil.rmtree(directory, ignore_errors=True)

    return directory


def _delete_abandoned_dirs() -> None:
    """Deletes this user's directories whose process was killed."""
    for directory in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if directory.lstat().st_uid == os.getuid():
                with (directory / _LOCK_FILE).open() as lock_file:
                    fcntl.flock(lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    shutil.rmtree(directory)
