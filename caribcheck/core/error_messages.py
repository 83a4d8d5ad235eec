"""Classifies exceptions and formats them as one-line messages."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from caribcheck.core.errors import CaribcheckError, PermanentError
from caribcheck.core.workspace import Workspace

_DISK_FULL_ERRNOS = (errno.ENOSPC, errno.EDQUOT)
# Git, Arrow and Rust libraries report only the strerror text, without an errno. The last entry is SQLite's text.
_DISK_FULL_MESSAGES = (*map(os.strerror, _DISK_FULL_ERRNOS), "database or disk is full")
_MIN_FREE_BYTES = 2**20


class DiskFullError(CaribcheckError):
    """A write failed because the disk or the quota is full."""


def classify_error(error: BaseException) -> type[CaribcheckError]:
    """Returns the class that decides whether `error` is retried. A full disk is always retryable."""
    if any(map(_is_disk_full_error, _iter_error_chain(error))):
        return DiskFullError
    return PermanentError if isinstance(error, PermanentError) else CaribcheckError


def format_expected_error(error: BaseException) -> str | None:
    """Returns the user-facing message, or None for an unexpected exception, which needs its traceback."""
    if not isinstance(error, CaribcheckError | OSError):
        message = None
    elif isinstance(error, OSError) and error.filename:
        message = f"{error.filename}: {error.strerror}"
    else:
        message = str(error)
    is_formatted = message and any(isinstance(cause, DiskFullError) for cause in _iter_error_chain(error))
    if not is_formatted and classify_error(error) is DiskFullError:
        return _format_disk_full_message(message or str(error))
    return message


def is_disk_full_message(message: str) -> bool:
    return any(text in message for text in _DISK_FULL_MESSAGES)


def format_error(error: BaseException) -> str:
    """Returns a one-line message for any exception, expected or not."""
    return " ".join((format_expected_error(error) or f"{type(error).__name__}: {error}".removesuffix(": ")).split())


@contextmanager
def detect_disk_full(workspace: Workspace) -> Iterator[None]:
    """Raises DiskFullError for any failure on a full disk, where DVC and SQLite may report only "I/O error"."""
    try:
        yield
    except Exception as error:
        if classify_error(error) is DiskFullError or shutil.disk_usage(workspace.root).free >= _MIN_FREE_BYTES:
            raise
        raise DiskFullError(_format_disk_full_message(format_error(error))) from error


def has_disk_full_code(error: BaseException) -> bool:
    is_database_full = getattr(error, "sqlite_errorname", None) == "SQLITE_FULL"
    return is_database_full or (isinstance(error, OSError) and error.errno in _DISK_FULL_ERRNOS)


def _is_disk_full_error(error: BaseException) -> bool:
    if (isinstance(error, OSError) and error.errno) or getattr(error, "sqlite_errorcode", None):
        return has_disk_full_code(error)
    return isinstance(error, DiskFullError) or is_disk_full_message(str(error))


def _format_disk_full_message(detail: str) -> str:
    return f"the disk is full: free disk space, and run again ({detail})"


def _iter_error_chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
