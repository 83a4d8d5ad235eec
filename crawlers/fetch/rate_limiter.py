"""Per-host rate limiting, shared by all crawl processes on this machine because Airflow runs several at once."""

import asyncio
import sqlite3
import time
from pathlib import Path

from caribcheck.cache.sqlite_integrity import delete_database_if_corrupt

# The cap on any delay, so that one wrong Retry-After or Crawl-delay cannot disable a host permanently.
_MAX_DELAY_SECONDS = 86_400
# Times are read before a write waits for the database, so a row may be slightly newer than the reader's time.
_CLOCK_TOLERANCE_SECONDS = 60
_UPSERT = "INSERT INTO delays VALUES (?1, ?2, ?2 + ?3) ON CONFLICT DO UPDATE SET start_time = ?2, end_time = ?2 + ?3"


class RateLimiter:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        delete_database_if_corrupt(path)
        self._db = sqlite3.connect(path, timeout=60, isolation_level=None)
        self._db.execute("PRAGMA synchronous = OFF")
        self._db.execute("CREATE TABLE IF NOT EXISTS delays (key TEXT PRIMARY KEY, start_time REAL, end_time REAL)")
        # A delay that starts in the future was recorded while the clock was ahead.
        self._db.execute("DELETE FROM delays WHERE start_time > ?", (time.time() + _CLOCK_TOLERANCE_SECONDS,))

    def get_wait_seconds(self, key: str) -> float:
        row = self._db.execute("SELECT end_time FROM delays WHERE key = ?", (key,)).fetchone()
        return max(0.0, row[0] - time.time()) if row else 0.0

    def delay_requests(self, key: str, seconds: float) -> None:
        """Blocks requests for `key` for at least `seconds`."""
        if seconds > 0:
            self._upsert_delay(key, seconds, "end_time < ?2 + ?3")

    async def acquire_slot(self, key: str, interval: float, timeout: float) -> bool:
        """Waits until `key` is free and reserves it for `interval`. Returns False if the wait exceeds `timeout`."""
        deadline = time.monotonic() + timeout
        while True:
            if wait_seconds := self.get_wait_seconds(key):
                if time.monotonic() + wait_seconds > deadline:
                    return False
                await asyncio.sleep(wait_seconds)
            elif not interval or self._upsert_delay(key, interval, "end_time <= ?2"):
                return True

    def _upsert_delay(self, key: str, seconds: float, update_condition: str) -> bool:
        parameters = key, time.time(), min(seconds, _MAX_DELAY_SECONDS)
        return self._db.execute(f"{_UPSERT} WHERE {update_condition}", parameters).rowcount == 1

    def close(self) -> None:
        self._db.close()
