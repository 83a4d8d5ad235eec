"""Runs a step in a child process, which releases its memory on exit and cannot outlive the run."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from caribcheck.core.error_messages import classify_error, format_error, format_expected_error
from caribcheck.core.errors import ERROR_EXIT_CODE, CaribcheckError
from caribcheck.pipeline.processes import configure_logging, create_process_group, join_process_group

# A fork inherits the parent's imports, which saves each step a second or more. Forking is safe only on Linux.
_PROCESS_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
# Must fit in the pipe buffer, because the message is read only after the child has exited.
_MAX_MESSAGE_LENGTH = 2000


def run_in_child(step: str, function: Callable[..., object], *arguments: object) -> None:
    """Calls `function` in a child process, and re-raises its failure as a one-line CaribcheckError."""
    receiver, sender = _PROCESS_CONTEXT.Pipe(duplex=False)
    with receiver, sender, create_process_group() as group_id:
        process = _PROCESS_CONTEXT.Process(target=_run_child, args=(group_id, sender, function, arguments))
        process.start()
        process.join()
        error_class, message = receiver.recv() if receiver.poll() else (CaribcheckError, None)
    if process.exitcode == ERROR_EXIT_CODE and message:
        raise error_class(message)
    if process.exitcode:
        raise CaribcheckError(f"{step} failed with {message}" if message else describe_exit(step, process.exitcode))


def describe_exit(step: str, exit_code: int) -> str:
    if exit_code in (-9, 128 + 9):
        return f"{step} was killed, possibly because it ran out of memory"
    if exit_code < 0:
        return f"{step} received a signal: {signal.strsignal(-exit_code)}"
    return f"{step} exited with {exit_code}"


def _run_child(group_id: int, sender: Connection, function: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    join_process_group(group_id)
    # Standard output is reserved for the run summary.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    configure_logging()
    try:
        function(*arguments)
    except Exception as error:
        message = format_error(error)[:_MAX_MESSAGE_LENGTH].encode(errors="backslashreplace").decode()
        sender.send((classify_error(error), message))
        if format_expected_error(error):
            sys.exit(ERROR_EXIT_CODE)
        raise
    finally:
        # On exit, multiprocessing waits for every child process, and joblib's idle workers stay for minutes.
        for worker in multiprocessing.active_children():
            worker.terminate()
