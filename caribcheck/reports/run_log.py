"""Records the result of each step's last run on this machine."""

import fcntl
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import IO, NamedTuple

from caribcheck.core.error_messages import detect_disk_full, format_error
from caribcheck.core.progress import log
from caribcheck.core.workspace import STATE, Workspace

RUN_LOG = f"{STATE}/runs.json"
# The pseudo-step before a run's first step: loading the settings and repairing the workspace.
START_STEP = "start"
# The file is preallocated to this size and overwritten in place, so that it can record a disk-full error.
_FILE_SIZE = 2**15
_MAX_LINE_LENGTH, _MAX_REPAIRS = 600, 10


class StepResult(NamedTuple):
    # running, ok, failed or killed
    state: str
    started: str
    ended: str | None = None
    cause: str | None = None
    repairs: Sequence[str] = ()


def read_last_runs(workspace: Workspace) -> dict[str, StepResult]:
    """Returns the last result of each step, by step name. Does not write or block."""
    with suppress(FileNotFoundError), (workspace / RUN_LOG).open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return _read_results(file)
        return _mark_running_as_killed(_read_results(file))
    return {}


class RunLog:
    """Writes the run log. Forked children share its file lock, so the next run waits until all of them have exited."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        (workspace / STATE).mkdir(exist_ok=True)
        self._file = os.fdopen(os.open(workspace / RUN_LOG, os.O_RDWR | os.O_CREAT, 0o666), "rb+", buffering=0)
        fcntl.flock(self._file, fcntl.LOCK_EX)
        stored_results = _read_results(self._file)
        for step, result in stored_results.items():
            if result.state == "running":
                log.warning("The last run was killed in %s; this run resumes from its saved state", step)
        self._results = _mark_running_as_killed(stored_results)

    @contextmanager
    def record_step(self, name: str) -> Iterator[list[str]]:
        """Records the result of step `name`. Yields a list to which the caller appends repair messages."""
        start_time = _get_timestamp()
        repairs: list[str] = []
        self._write_result(name, StepResult("running", start_time))
        state, cause = "ok", None
        try:
            with detect_disk_full(self._workspace):
                yield repairs
        except BaseException as error:
            message = "it was interrupted" if isinstance(error, KeyboardInterrupt) else format_error(error)
            state, cause = "failed", message[:_MAX_LINE_LENGTH]
            raise
        finally:
            truncated_repairs = [line[:_MAX_LINE_LENGTH] for line in repairs[:_MAX_REPAIRS]]
            self._write_result(name, StepResult(state, start_time, _get_timestamp(), cause, truncated_repairs))

    def close(self) -> None:
        self._file.close()

    def _write_result(self, step: str, result: StepResult) -> None:
        self._results[step] = result
        text = json.dumps({name: entry._asdict() for name, entry in self._results.items()})
        self._file.seek(0)
        self._file.write(text.encode().ljust(_FILE_SIZE))
        self._file.truncate()


def _read_results(file: IO[bytes]) -> dict[str, StepResult]:
    """Returns an empty dict if `file` is corrupt, because nothing depends on the run log."""
    try:
        return {step: StepResult(**fields) for step, fields in json.loads(file.read()).items()}
    except (ValueError, TypeError, AttributeError):
        return {}


def _mark_running_as_killed(results: dict[str, StepResult]) -> dict[str, StepResult]:
    return results | {step: run._replace(state="killed") for step, run in results.items() if run.state == "running"}


def _get_timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
