"""The links that crawls of one source have listed and fetched, stored in SQLite to keep memory use constant."""

import sqlite3
import time
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from caribcheck.cache.sqlite_integrity import delete_database_if_corrupt
from caribcheck.core.progress import log
from caribcheck.crawlers.discovery.link import Link
from caribcheck.crawlers.warc import get_record_key, read_responses

# A page with a transient failure is requested in this many consecutive crawls, and then at doubling intervals.
MAX_FAILURES = 4
_SECONDS_PER_DAY = 86_400

_SCHEMA = """
CREATE TABLE IF NOT EXISTS links (
    key TEXT PRIMARY KEY,
    stamp TEXT, digest TEXT, first_fetched REAL, last_fetched REAL,
    settled INTEGER DEFAULT 0, failures INTEGER DEFAULT 0, url TEXT, memento TEXT, published REAL
);
CREATE INDEX IF NOT EXISTS failing ON links (failures) WHERE failures > 0;
CREATE TABLE IF NOT EXISTS files (name TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS sizes (name TEXT PRIMARY KEY, size INTEGER);
CREATE TABLE IF NOT EXISTS ways (name TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS watermarks (method TEXT PRIMARY KEY, time REAL);
CREATE TABLE IF NOT EXISTS backlogs (start_time REAL, end_time REAL);
CREATE TABLE IF NOT EXISTS refetches (
    key TEXT PRIMARY KEY, url TEXT, stamp TEXT, memento TEXT, is_unreadable INTEGER, crawl_count INTEGER DEFAULT 0
);
CREATE TEMP TABLE visited_links (key TEXT PRIMARY KEY);
"""


class LinkState(NamedTuple):
    # The listing's change token when the link was last fetched or skipped; None if it was neither.
    change_token: str | None = None
    # The digest of the archived page body.
    digest: str | None = None
    first_fetched: float | None = None
    last_fetched: float | None = None
    # True if a traversal that visited the link completed, so the links directly after it need no fetch.
    is_covered: bool = False
    failure_count: int = 0
    # Set if the page was fetched and its date was outside the range of a backfill.
    published: float | None = None


class Backlog(NamedTuple):
    """The time range of the articles that interrupted crawls may have missed."""

    start_time: float
    end_time: float

    def contains_link(self, link: Link) -> bool:
        if link.published:
            return self.start_time < link.published.timestamp()
        # Some sitemaps give every entry the time at which they were generated, which is after `end_time`.
        return bool(link.updated and self.start_time < link.updated.timestamp() <= self.end_time)


class CrawlState:
    """Changes persist at `commit`, after their pages are archived, so the state never lists an unarchived page."""

    def __init__(self, path: Path, archived_files: Sequence[Path]) -> None:
        """Synchronizes with `archived_files`. If a previously recorded file is missing, rebuilds the state."""
        path.parent.mkdir(parents=True, exist_ok=True)
        delete_database_if_corrupt(path)
        self._db = sqlite3.connect(path)
        self._db.executescript(_SCHEMA)
        known_names = {name for (name,) in self._db.execute("SELECT name FROM files")}
        if known_names - {file.name for file in archived_files}:
            for table in ("links", "ways", "watermarks", "backlogs", "refetches", "files", "sizes"):
                self._db.execute(f"DELETE FROM {table}")
            known_names = set()
        for file in archived_files:
            if file.name not in known_names:
                for response in read_responses(file):
                    for key in {response.link, get_record_key(response.url)}:
                        self.record_fetch(key, response.change_token, response.digest)
                self.commit(file)
        sizes = dict(self._db.execute("SELECT name, size FROM sizes"))
        if truncated_files := [file for file in archived_files if file.stat().st_size < sizes.get(file.name, 0)]:
            self._reschedule_lost_pages(archived_files)
            for file in truncated_files:
                log.warning("  %s was truncated; its missing pages will be fetched again", file)
                self.commit(file)
        self._opened_at = time.time()
        self._discard_future_times()
        query = "SELECT count(DISTINCT digest), max(last_fetched) FROM links"
        self.archived_count, self._last_fetch_time = self._db.execute(query).fetchone()
        self.backlog = next(map(Backlog._make, self._db.execute("SELECT * FROM backlogs").fetchall()), None)

    def is_from_earlier_crawl(self, entry: LinkState) -> bool:
        return bool(entry.digest or entry.is_covered) and (entry.first_fetched or 0) <= self._opened_at

    def get_link_state(self, key: str) -> LinkState:
        query = "SELECT stamp, digest, first_fetched, last_fetched, settled, failures, published FROM links"
        row = self._db.execute(f"{query} WHERE key = ?", (key,)).fetchone()
        return LinkState(*row) if row else LinkState()

    def mark_link_visited(self, key: str) -> bool:
        """Marks `key` as visited, and returns True if this is the traversal's first visit."""
        return self._db.execute("INSERT OR IGNORE INTO visited_links VALUES (?)", (key,)).rowcount == 1

    def record_fetch(
        self, key: str, change_token: str, digest: str | None, url: str | None = None, memento: str | None = None
    ) -> None:
        """Records a fetch; `digest` is None after a final failure. With `url`, a lost page can be fetched again."""
        self._db.execute(
            "INSERT INTO links (key, stamp, digest, first_fetched, last_fetched, url, memento) "
            "VALUES (?1, ?2, ?3, ?4, ?4, ?5, ?6) "
            "ON CONFLICT DO UPDATE SET stamp = ?2, digest = coalesce(?3, digest), failures = 0, "
            "first_fetched = coalesce(first_fetched, ?4), last_fetched = ?4, "
            "url = coalesce(?5, url), memento = iif(?5 IS NULL, memento, ?6)",
            (key, change_token, digest, time.time(), url, memento),
        )

    def record_skip(self, key: str, change_token: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO links (key, stamp) VALUES (?, ?)", (key, change_token))

    def set_published_time(self, key: str, published_at: float) -> None:
        self._db.execute("UPDATE links SET published = ? WHERE key = ?", (published_at, key))

    def schedule_retry(self, key: str, change_token: str, url: str, memento: str | None) -> None:
        """Sets the failure count of `key` to 1, regardless of earlier results."""
        self.record_failure(key, change_token, url, memento)
        self._db.execute("UPDATE links SET failures = 1 WHERE key = ?", (key,))

    def record_failure(self, key: str, change_token: str, url: str, memento: str | None) -> None:
        self._db.execute(
            "INSERT INTO links (key, stamp, failures, url, memento) VALUES (?1, ?2, 1, ?3, ?4) "
            "ON CONFLICT DO UPDATE SET stamp = ?2, failures = failures + 1, url = ?3, memento = ?4",
            (key, change_token, url, memento),
        )

    def schedule_refetch(
        self, key: str, change_token: str, url: str, memento: str | None, is_unreadable: bool = False
    ) -> None:
        """Schedules a fetch in the next crawls, then at doubling intervals. Scheduling again keeps the interval."""
        self._db.execute(
            "INSERT INTO refetches (key, url, stamp, memento, is_unreadable) VALUES (?1, ?2, ?3, ?4, ?5) "
            "ON CONFLICT DO UPDATE SET url = ?2, stamp = ?3, memento = ?4, is_unreadable = max(is_unreadable, ?5)",
            (key, url, change_token, memento, is_unreadable),
        )

    def find_link_urls(self, digests: Collection[str]) -> list[tuple[str, str]]:
        """Returns the URL and change token of each live link whose last fetch returned one of `digests`."""
        rows = self._db.execute("SELECT url, stamp, digest FROM links WHERE url NOT NULL AND memento IS NULL")
        return [(url, change_token) for url, change_token, digest in rows if digest in digests] if digests else []

    def cancel_refetch(self, key: str, keep_unreadable: bool = False) -> None:
        self._db.execute("DELETE FROM refetches WHERE key = ? AND NOT (is_unreadable AND ?)", (key, keep_unreadable))

    def advance_retry_schedule(self) -> list[tuple[str, str, str | None]]:
        """Counts a crawl, and returns the URL, change token and memento of each link that is due in it."""
        self._db.execute("UPDATE refetches SET crawl_count = crawl_count + 1")
        query = (
            "SELECT url, stamp, memento FROM links WHERE failures > 0 AND failures < ?1 AND url NOT NULL UNION "
            "SELECT url, stamp, memento FROM refetches WHERE crawl_count < ?1 OR crawl_count & (crawl_count - 1) = 0"
        )
        return self._db.execute(query, (MAX_FAILURES,)).fetchall()

    def was_traversed(self, method_name: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM ways WHERE name = ?", (method_name,)).fetchone())

    def end_traversal(self, method_name: str, is_complete: bool) -> None:
        if is_complete:
            self._db.execute("UPDATE links SET settled = 1 WHERE key IN (SELECT key FROM visited_links)")
            self._db.execute("INSERT OR IGNORE INTO ways VALUES (?)", (method_name,))
        self._db.execute("DELETE FROM visited_links")

    def get_watermark(self, method_key: str) -> datetime | None:
        row = self._db.execute("SELECT time FROM watermarks WHERE method = ?", (method_key,)).fetchone()
        return datetime.fromtimestamp(row[0], UTC) if row else None

    def advance_watermark(self, method_key: str) -> None:
        self._db.execute("INSERT OR REPLACE INTO watermarks VALUES (?, ?)", (method_key, self._opened_at))

    def open_backlog(self) -> None:
        """Records this crawl as unfinished, until `close_backlog`. A killed crawl thus leaves a backlog too."""
        self.close_backlog()
        if start_time := self.backlog.start_time if self.backlog else self._last_fetch_time:
            self._db.execute("INSERT INTO backlogs VALUES (?, ?)", (start_time, self._opened_at))

    def close_backlog(self) -> None:
        self._db.execute("DELETE FROM backlogs")

    def commit(self, archived_file: Path | None) -> None:
        if archived_file:
            name, size = archived_file.name, archived_file.stat().st_size
            self._db.execute("INSERT OR IGNORE INTO files VALUES (?)", (name,))
            self._db.execute("INSERT OR REPLACE INTO sizes VALUES (?, ?)", (name, size))
        self._db.commit()

    def close(self) -> None:
        self._db.close()

    def _discard_future_times(self) -> None:
        """Resets the times that were recorded while the clock was ahead, which makes their fact-checks due again."""
        self._db.execute("DELETE FROM watermarks WHERE time > ?", (self._opened_at,))
        self._db.execute("DELETE FROM backlogs WHERE end_time > ?", (self._opened_at,))
        self._db.execute(
            "UPDATE links SET first_fetched = min(first_fetched, ?2), last_fetched = min(first_fetched, ?2) "
            "WHERE last_fetched > ?1 OR first_fetched > ?1",
            (self._opened_at, self._opened_at - _SECONDS_PER_DAY),
        )

    def _reschedule_lost_pages(self, archived_files: Sequence[Path]) -> None:
        archived_digests = {response.digest for file in archived_files for response in read_responses(file)}
        fetched_rows = self._db.execute("SELECT key, digest FROM links WHERE digest NOT NULL").fetchall()
        lost_keys = [(key,) for key, digest in fetched_rows if digest not in archived_digests]
        self._db.executemany("UPDATE links SET digest = NULL, failures = 1 WHERE key = ?", lost_keys)
