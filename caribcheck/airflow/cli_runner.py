"""Runs the CLI for an Airflow task, in a process group that is killed when the task ends."""

import json
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import IO, Any

from airflow.sdk.exceptions import AirflowException, AirflowFailException

from caribcheck.airflow.workspace import open_workspace
from caribcheck.core.errors import ERROR_EXIT_CODE, PermanentError
from caribcheck.pipeline.processes import ERROR_FILE_VARIABLE, build_cli_command, create_process_group

_ERROR_PREFIX = "caribcheck: "
_USAGE_EXIT_CODE = 2


def run_caribcheck(*arguments: str) -> list[dict[str, Any]]:
    """Returns the command's parsed JSON Lines. Forwards its stderr to the task log, and raises if it fails."""
    worker_pid = os.getppid()
    with (
        TemporaryFile() as output,
        NamedTemporaryFile("r") as error_file,
        ThreadPoolExecutor(1) as executor,
        create_process_group() as group_id,
    ):
        process = subprocess.Popen(
            build_cli_command(open_workspace(), *arguments),
            env=os.environ | {ERROR_FILE_VARIABLE: error_file.name},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            process_group=group_id,
            encoding="utf-8",
            errors="replace",
        )
        # Airflow stops a task with SIGTERM, and its default handler would leave the command running.
        signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        assert process.stderr
        error_line = executor.submit(_forward_stderr, process.stderr)
        while wait([error_line], timeout=1).not_done and process.poll() is None:
            # The task process outlives a dead worker, and its workspace lock would block its own retry.
            if os.getppid() != worker_pid:
                raise AirflowException(f"The task's worker process (PID {worker_pid}) has exited")
        if process.wait() == 0:
            output.seek(0)
            return [json.loads(line) for line in output]
        is_permanent = error_file.read() == PermanentError.__name__
    raise _build_exception(arguments[0], process.returncode, error_line.result(), is_permanent)


def _forward_stderr(stream: IO[str]) -> str:
    """Prints `stream` to the task log. Returns the last `caribcheck:` error line, or else the last line."""
    last_line = error_line = ""
    with stream:
        for line in stream:
            print(line, end="", flush=True)  # Airflow would log standard error at the error level.
            last_line = line.strip() or last_line
            error_line = last_line if last_line.startswith(_ERROR_PREFIX) else error_line
    return (error_line or last_line).removeprefix(_ERROR_PREFIX)


def _build_exception(command: str, exit_code: int, error_line: str, is_permanent: bool) -> Exception:
    if exit_code < 0:
        return AirflowException(f"`caribcheck {command}` was killed by {signal.Signals(-exit_code).name}")
    message = (
        error_line if exit_code == ERROR_EXIT_CODE else f"`caribcheck {command}` exited with {exit_code}: {error_line}"
    )
    # AirflowFailException skips the retries: they cannot succeed, and would repeat requests that a site rejects.
    return (AirflowFailException if exit_code == _USAGE_EXIT_CODE or is_permanent else AirflowException)(message)
