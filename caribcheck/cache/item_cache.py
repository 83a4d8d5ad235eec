"""A persistent SQLite cache for costly per-item results. Corruption causes recomputation, never a wrong result."""

import hashlib
import json
import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import platformdirs

from caribcheck.cache.read_only import is_writable
from caribcheck.cache.sqlite_integrity import DATABASE_ERRORS, delete_database, get_error_code, is_corruption_error
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS makers (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT, name TEXT, UNIQUE (kind, name));
CREATE TABLE IF NOT EXISTS entries (id INTEGER PRIMARY KEY, maker INTEGER, checksum INTEGER, value BLOB);
CREATE INDEX IF NOT EXISTS entries_by_maker ON entries (maker);
"""
# The previous version is kept, so that a downgrade recomputes nothing.
_MAX_VERSIONS = 2
# Bounds the work that a killed process loses.
_WRITE_INTERVAL_SECONDS = 1


def get_user_cache_dir() -> Path:
    """Returns the cache directory that all workspaces share, for data sets and converted models."""
    return platformdirs.user_cache_path("caribcheck")


def report_corruption(path: Path) -> None:
    log.warning("  the cache %s is corrupt; recomputing the lost entries", path)


class ItemCache:
    """Maps keys to values. `cache_version` identifies the code and model that compute them; a new one misses.

    Only the values of the two latest cache versions of each `kind` are kept. A read-only cache stores nothing.
    """

    def __init__(self, path: Path, cache_version: str, kind: str = "") -> None:
        self.path, self._cache_version, self._kind = path, cache_version, kind
        self._has_reported = False

    def get_or_compute(
        self, keys: Sequence[str], compute: Callable[[list[str]], Iterable[tuple[str, Any]]]
    ) -> dict[str, Any]:
        """Returns each key's JSON value. `compute` yields the missing (key, value) pairs, stored incrementally."""

        def compute_bytes(missing_keys: list[str]) -> Iterator[tuple[str, bytes]]:
            return ((key, json.dumps(value).encode()) for key, value in compute(missing_keys))

        values = self.get_or_compute_bytes(keys, compute_bytes)
        return {key: json.loads(value.decode()) for key, value in values.items()}

    def get_or_compute_bytes(
        self, keys: Sequence[str], compute: Callable[[list[str]], Iterable[tuple[str, bytes]]]
    ) -> dict[str, bytes]:
        key_hashes = {key: self._hash_key(key) for key in keys}
        values = self._read_values(key_hashes)
        if missing_keys := [key for key in key_hashes if key not in values]:
            pending_entries, written_at = [], time.monotonic()
            try:
                for key, value in compute(missing_keys):
                    values[key] = value
                    pending_entries.append((key_hashes[key], value))
                    if time.monotonic() - written_at > _WRITE_INTERVAL_SECONDS:
                        batch, pending_entries = pending_entries, []
                        self._write_values(batch)
                        written_at = time.monotonic()
            finally:
                self._write_values(pending_entries)
        return values

    def _hash_key(self, key: str) -> bytes:
        return hashlib.sha256(f"{self._cache_version}\n{key}".encode(errors="surrogatepass")).digest()[:16]

    def _read_values(self, key_hashes: Mapping[str, bytes]) -> dict[str, bytes]:
        values, keys = {}, {_get_row_id(key_hash): key for key, key_hash in key_hashes.items()}
        query = "SELECT id, checksum, CAST(value AS BLOB) FROM entries WHERE id IN (SELECT value FROM json_each(?))"
        for row_id, checksum, value in self._fetch_rows(query, json.dumps(sorted(keys))):
            key = keys.get(row_id)
            if key is not None and value is not None and checksum == _compute_checksum(key_hashes[key], value):
                values[key] = value
            else:
                self._report_corruption_once()
        return values

    def _fetch_rows(self, query: str, parameter: str) -> list[Any]:
        """Returns no rows if the file is corrupt, or is missing and cannot be created."""
        rows = []
        if is_writable(self.path):
            with self._open_connection() as db:
                rows = db.execute(query, (parameter,)).fetchall()
        else:
            # Only `immutable` opens a WAL database without creating files. Checksums detect a concurrent write.
            uri = f"{self.path.absolute().as_uri()}?mode=ro&immutable=1"
            with suppress(*DATABASE_ERRORS), closing(sqlite3.connect(uri, uri=True)) as db:
                rows = db.execute(query, (parameter,)).fetchall()
        return rows

    def _write_values(self, values: Sequence[tuple[bytes, bytes]]) -> None:
        if values and is_writable(self.path):
            with self._open_connection() as db:
                db.execute("BEGIN IMMEDIATE")
                version_id = self._register_version(db)
                rows = [(_get_row_id(key), version_id, _compute_checksum(key, value), value) for key, value in values]
                db.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", sorted(rows))
                db.execute("COMMIT")

    def _register_version(self, db: sqlite3.Connection) -> int | None:
        version_key = self._kind, self._cache_version
        if row := db.execute("SELECT id FROM makers WHERE kind = ? AND name = ?", version_key).fetchone():
            return int(row[0])
        previous_ids = db.execute("SELECT id FROM makers WHERE kind = ? ORDER BY id DESC", version_key[:1]).fetchall()
        db.executemany("DELETE FROM entries WHERE maker = ?", previous_ids[_MAX_VERSIONS - 1 :])
        db.executemany("DELETE FROM makers WHERE id = ?", previous_ids[_MAX_VERSIONS - 1 :])
        return db.execute("INSERT INTO makers (kind, name) VALUES (?, ?)", version_key).lastrowid

    @contextmanager
    def _open_connection(self) -> Iterator[sqlite3.Connection]:
        """Yields a connection. If the file is corrupt, the block exits early and the cache is deleted."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._handle_errors(), closing(self._open_or_reset_database()) as db:
            yield db

    def _open_or_reset_database(self) -> sqlite3.Connection:
        with self._handle_errors():
            return _open_database(self.path)
        return _open_database(self.path)

    @contextmanager
    def _handle_errors(self) -> Iterator[None]:
        try:
            yield
        except DATABASE_ERRORS as error:
            code = get_error_code(error)
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                state = "is full" if code == sqlite3.SQLITE_FULL else "is full or failing"
                raise CaribcheckError(f"the disk {state}: the cache {self.path} cannot be written") from error
            # A corrupt header can mark a writable file as read-only.
            is_header_corrupt = code == sqlite3.SQLITE_READONLY and os.access(self.path, os.W_OK)
            if not (is_corruption_error(error) or is_header_corrupt):
                raise CaribcheckError(f"the cache {self.path} failed ({error}); it is safe to delete") from error
            self._report_corruption_once()
            delete_database(self.path)

    def _report_corruption_once(self) -> None:
        if not self._has_reported:
            report_corruption(self.path)
        self._has_reported = True


def prune_cache(path: Path, keys_by_cache: Mapping[ItemCache, Iterable[str]]) -> None:
    """Deletes all entries except `keys_by_cache`, so that text removed from the pool is removed from the cache."""
    retained_ids = {_get_row_id(cache._hash_key(key)) for cache, keys in keys_by_cache.items() for key in keys}
    with ItemCache(path, "")._open_connection() as db:
        if stale_rows := [row for row in db.execute("SELECT id FROM entries") if row[0] not in retained_ids]:
            db.execute("BEGIN IMMEDIATE")
            db.executemany("DELETE FROM entries WHERE id = ?", stale_rows)
            db.execute("COMMIT")


def erase_entries(path: Path, keys: Collection[str]) -> None:
    """Deletes `keys` under every cache version, and leaves no deleted value in free pages or the write-ahead log."""
    with ItemCache(path, "")._open_connection() as db:
        caches = [ItemCache(path, version) for (version,) in db.execute("SELECT name FROM makers").fetchall()]
        row_ids = ((_get_row_id(cache._hash_key(key)),) for cache in caches for key in keys)
        db.execute("BEGIN IMMEDIATE")
        db.executemany("DELETE FROM entries WHERE id = ?", row_ids)
        db.execute("COMMIT")
        db.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")


def _open_database(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=60, isolation_level=None)
    try:
        # SQLite ignores the busy timeout when it switches a new file to WAL mode.
        with nullcontext() if path.stat().st_size else get_file_lock(path):
            db.executescript(_SCHEMA)
    except BaseException:
        db.close()
        raise
    return db


def get_file_lock(path: Path) -> AbstractContextManager[object]:
    from filelock import FileLock  # Slow to import, and needed only to create a cache.

    return FileLock(path.with_suffix(".lock"))


def _get_row_id(key_hash: bytes) -> int:
    return int.from_bytes(key_hash[:8], signed=True)


def _compute_checksum(key_hash: bytes, value: bytes) -> int:
    """The checksum includes `key_hash`, so a value stored under the wrong key fails verification."""
    return zlib.crc32(value, zlib.crc32(key_hash))
