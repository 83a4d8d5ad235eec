"""Times two implementations of one job."""

import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Measurement(NamedTuple):
    seconds: float
    quality: str


class Comparison(NamedTuple):
    step: str
    input: str
    peer: str
    metric: str
    caribcheck: Measurement
    baseline: Measurement


def time_implementations(
    run_caribcheck: Callable[[], T], run_peer: Callable[[], T], score_quality: Callable[[T], str], round_count: int = 1
) -> list[Measurement]:
    """Returns the median time of each implementation. Rounds are interleaved, because machine load varies."""
    seconds: dict[Callable[[], T], list[float]] = {run_caribcheck: [], run_peer: []}
    results = {}
    for _ in range(round_count):
        for run, durations in seconds.items():
            start_time = time.perf_counter()
            results[run] = run()
            durations.append(time.perf_counter() - start_time)
    return [Measurement(median(durations), score_quality(results[run])) for run, durations in seconds.items()]
