"""Reports progress as log lines, which work the same in a terminal, under DVC and in Airflow."""

import logging
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

log = logging.getLogger("caribcheck")
_LOG_INTERVAL_SECONDS = 5


def track_progress(items: Sequence[T], description: str) -> Iterator[T]:
    start_time = last_log_time = time.monotonic()
    for index, item in enumerate(items):
        now = time.monotonic()
        if now - last_log_time >= _LOG_INTERVAL_SECONDS and index:
            last_log_time = now
            remaining_seconds = (now - start_time) * (len(items) - index) / index
            log.info("  %s: %d%%, ETA %d s", description, 100 * index // len(items), remaining_seconds)
        yield item
