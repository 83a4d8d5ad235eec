"""A parallel map that starts workers only for large workloads. They are forked, and inherit the caller's data."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import track_progress

Job = TypeVar("Job")
Result = TypeVar("Result")

_MIN_PARALLEL_SECONDS = 1.0
# Set only in a worker: the function that runs a job, given its index.
_worker_task: list[Callable[[int], Any]] = []


def map_parallel(function: Callable[[Job], Result], jobs: Sequence[Job], label: str | None = None) -> Iterator[Result]:
    """Yields results in order. `function` must have no side effects. With a `label`, progress is logged."""
    results = _run_jobs(lambda index: function(jobs[index]), len(jobs))
    if not label:
        return results
    return (result for _, result in zip(track_progress(range(len(jobs)), label), results, strict=True))


def split_into_batches(items: Sequence[Job], batch_size: int) -> list[Sequence[Job]]:
    return [items[start : start + batch_size] for start in range(0, len(items), batch_size)]


def _run_jobs(task: Callable[[int], Result], job_count: int) -> Iterator[Result]:
    # The first jobs run in this process, to estimate the remaining time and to load the tables that workers inherit.
    elapsed_seconds = 0.0
    for index in range(job_count):
        remaining_count = job_count - index
        is_slow = index and remaining_count > 1 and elapsed_seconds / index * remaining_count > _MIN_PARALLEL_SECONDS
        if is_slow and (worker_count := min(_count_usable_cores(), remaining_count)) > 1:
            yield from _run_in_workers(task, range(index, job_count), worker_count)
            return
        start_time = time.thread_time()
        result = task(index)
        elapsed_seconds += time.thread_time() - start_time
        yield result


def _count_usable_cores() -> int:
    """Returns 1 where forking is unsafe: outside Linux, and in a server, where another thread may hold a lock."""
    if sys.platform != "linux" or threading.current_thread() is not threading.main_thread() or _worker_task:
        return 1
    from joblib import cpu_count  # Slow to import. It respects a container's CPU limit.

    return 1 if multiprocessing.current_process().daemon else int(cpu_count())


def _run_in_workers(task: Callable[[int], Result], indices: range, worker_count: int) -> Iterator[Result]:
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(worker_count, context, _initialize_worker, (task, os.getpid()))
    try:
        yield from pool.map(_run_job, indices)
    except BrokenExecutor as error:
        raise CaribcheckError("a worker process was killed, possibly out of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _initialize_worker(task: Callable[[int], Any], parent_pid: int) -> None:
    def exit_with_parent() -> None:
        while os.getppid() == parent_pid:
            time.sleep(0.5)
        os._exit(1)

    _worker_task.append(task)
    # Garbage collection would write to every inherited object and trigger copy-on-write of the parent's memory.
    gc.freeze()
    # The parent handles SIGINT. A killed parent cannot stop its workers, so they poll for its exit.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def _run_job(index: int) -> Any:
    return _worker_task[0](index)
