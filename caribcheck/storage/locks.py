"""Removes the lock files left by a killed Git or DVC process, which would block every later release."""

import fcntl
import os
import signal
import time
from contextlib import suppress
from pathlib import Path

import psutil

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log
from caribcheck.core.workspace import Workspace
from caribcheck.storage.dvc_adapter import RWLOCK, read_rwlock_pids
from caribcheck.storage.git import Git
from caribcheck.storage.pointers import TRANSACTION_LOG

# Git closes a ref's lock file just before it renames it.
_MIN_LOCK_AGE_SECONDS = 5
_TIMEOUT_SECONDS = 30


def clear_stale_locks(workspace: Workspace) -> None:
    """The caller must hold the workspace lock, so a live owner can only be a Git or DVC process started by a user."""
    git_dirs = set(Git(workspace.root).git_dirs)
    worktrees = [workspace.root, *(directory.resolve().parent for directory in git_dirs)]
    for git_dir in git_dirs:
        for lock_path in [*git_dir.glob("*.lock"), *git_dir.glob("refs/**/*.lock")]:
            with suppress(FileNotFoundError):
                _clear_git_lock(workspace, lock_path, worktrees)
    # DVC ignores a dead process's entry, but not a truncated file or an entry whose PID has been reused.
    if (rwlock := workspace / RWLOCK).exists():
        pids = read_rwlock_pids(rwlock)
        if pids is None or (pids and not any(_is_running_since(pid, rwlock.stat().st_mtime) for pid in pids)):
            rwlock.unlink()


def _clear_git_lock(workspace: Workspace, lock_path: Path, worktrees: list[Path]) -> None:
    """Waits for the lock's owner to release it, and removes the lock only if it cannot have an owner."""
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while True:
        timed_out, owner = time.monotonic() > deadline, _describe_possible_owner(workspace, lock_path, worktrees)
        if owner and timed_out:
            hint = "wait for it to exit, or delete the lock if it has been killed"
            raise CaribcheckError(f"{owner} may hold {lock_path}: {hint}")
        if not owner and (timed_out or time.time() - lock_path.stat().st_mtime > _MIN_LOCK_AGE_SECONDS):
            lock_path.unlink()
            log.warning("Removed %s, a stale lock of a killed Git process", lock_path)
            return
        time.sleep(0.2)


def _describe_possible_owner(workspace: Workspace, lock_path: Path, worktrees: list[Path]) -> str | None:
    """A Git lock does not name its owner, and a process in another container is not visible."""
    status = lock_path.stat()
    if git_pid := _find_git_process(worktrees):
        return f"Git process {git_pid}"
    is_own_file = status.st_uid == os.geteuid()
    if is_own_file and _is_open(lock_path):
        return "a process that has it open"
    if status.st_mtime < psutil.boot_time():
        return None
    if not is_own_file:
        return f"a Git process of user {status.st_uid}"
    # `git commit` writes and closes this lock, and then holds it for as long as its hooks and editor run.
    if lock_path.name == "index.lock" and status.st_size and not _is_from_transaction(workspace, status.st_mtime):
        return "a `git commit` in another container"
    return None


def _is_from_transaction(workspace: Workspace, lock_time: float) -> bool:
    """Returns whether a lock was written while an interrupted transaction was updating the index."""
    log_path = workspace / TRANSACTION_LOG
    return log_path.exists() and 0 <= lock_time - log_path.stat().st_mtime <= _TIMEOUT_SECONDS


def _is_open(path: Path) -> bool:
    """Linux refuses a write lease on a file that another process has open, even one in another container."""
    with path.open("rb") as stream:
        try:
            # Opening a leased file signals the lease's holder, and the default signal would terminate it.
            fcntl.fcntl(stream, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(stream, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        except OSError as error:  # Other errors mean that the file system has no leases.
            return isinstance(error, BlockingIOError)
    return False


def _find_git_process(worktrees: list[Path]) -> int | None:
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.name() == "git" and any(map(Path(process.cwd()).is_relative_to, worktrees)):
                return process.pid
    return None


def _is_running_since(pid: int, timestamp: float) -> bool:
    try:
        process = psutil.Process(pid)
        # The system rounds a process's start time by up to a second.
        return process.status() != psutil.STATUS_ZOMBIE and process.create_time() <= timestamp + 1
    except psutil.NoSuchProcess:
        return False
