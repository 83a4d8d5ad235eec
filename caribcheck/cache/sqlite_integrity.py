"""Checks the integrity of SQLite files, and deletes corrupt ones whose content can be rebuilt."""

import sqlite3
from contextlib import closing
from pathlib import Path

from caribcheck.core.progress import log

# A corrupt schema or index also causes the last two.
_CORRUPTION_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
# SQLite quotes a corrupt schema in its error message, which Python then fails to decode.
DATABASE_ERRORS = (sqlite3.Error, UnicodeDecodeError)


def get_error_code(error: Exception) -> int:
    """Returns SQLite's primary result code. Python raises an error without one if it cannot decode stored text."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF


def is_corruption_error(error: Exception) -> bool:
    """Returns False for a full disk or a locked file, which are no reason to delete the database."""
    return get_error_code(error) in _CORRUPTION_CODES


def is_valid_database(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=60)) as db:
            return db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except DATABASE_ERRORS as error:
        if is_corruption_error(error):
            return False
        raise


def delete_database_if_corrupt(path: Path) -> None:
    if path.exists() and not is_valid_database(path):
        log.warning("  %s is corrupt; rebuilding it", path)
        delete_database(path)


def delete_database(path: Path) -> None:
    for suffix in ("-journal", "-wal", "-shm", ""):
        Path(f"{path}{suffix}").unlink(missing_ok=True)
