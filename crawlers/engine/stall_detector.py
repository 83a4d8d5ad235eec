"""Detects an endless link space, such as a calendar, in a backfill that no `--limit` bounds.

A real listing advances through the past. A link is progress if it has a past date that is not shared by implausibly
many others, or if an earlier crawl fetched it. Both sets are finite, so every backfill ends.
"""

import time
from collections import Counter
from datetime import date, datetime

_MAX_LINKS_PER_DAY = 500
_MAX_STALLED_BATCHES, _MAX_STALLED_FETCHES = 100, 200
_SECONDS_PER_DAY = 86_400


class StallDetector:
    def __init__(self) -> None:
        self._link_counts: Counter[date] = Counter()
        self._batch_count = self._fetch_count = 0
        self._has_progress = True

    def start_batch(self) -> bool:
        """Returns False if too many batches or fetches have passed since the last batch that made progress."""
        if self._has_progress:
            self._batch_count = self._fetch_count = 0
        self._has_progress = False
        self._batch_count += 1
        return self._batch_count <= _MAX_STALLED_BATCHES and self._fetch_count < _MAX_STALLED_FETCHES

    def record_fetch(self) -> None:
        self._fetch_count += 1

    def record_date(self, timestamp: datetime | None) -> None:
        if timestamp and timestamp.timestamp() < time.time() + _SECONDS_PER_DAY:
            self._link_counts[timestamp.date()] += 1
            if self._link_counts[timestamp.date()] <= _MAX_LINKS_PER_DAY:
                self.record_progress()

    def record_progress(self) -> None:
        self._has_progress = True
