"""Environment, logging and process groups for subprocesses. Works without an activated virtual environment."""

import logging
import os
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO
from weakref import WeakSet

from caribcheck.core.progress import log
from caribcheck.core.workspace import Workspace

# Names a file to which a failing command writes its error class, so that the caller can decide whether to retry.
ERROR_FILE_VARIABLE = "CARIBCHECK_ERROR_FILE"
_ENVIRONMENT_DEFAULTS = {
    "DVC_NO_ANALYTICS": "1",
    "GX_ANALYTICS_ENABLED": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_HUB_VERBOSITY": "error",
    "TRANSFORMERS_VERBOSITY": "error",
}
# Spin-waiting threads make training many times slower when another process competes for a core. OpenBLAS's timeout
# is a base-2 exponent of CPU cycles; by default it spins for a tenth of a second at every import.
THREAD_WAIT_SETTINGS = {"OMP_WAIT_POLICY": "PASSIVE", "OPENBLAS_THREAD_TIMEOUT": "20"}
# SIGTERM is sent first, so that Git removes its lock files and worker pools remove their semaphores.
_WATCHDOG_SCRIPT = "trap '' TERM; read line; kill -s TERM 0; sleep 2; kill -s KILL 0"
_WATCHDOG_PIPES: WeakSet[IO[bytes]] = WeakSet()


def prepare_environment() -> None:
    for name, value in (_ENVIRONMENT_DEFAULTS | THREAD_WAIT_SETTINGS).items():
        os.environ.setdefault(name, value)
    # Stage commands call `caribcheck`, which must resolve to this installation.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])


def configure_logging() -> None:
    log.handlers = [logging.StreamHandler()]
    log.setLevel(logging.INFO)
    log.propagate = False


def build_cli_command(workspace: Workspace, *arguments: str) -> list[str]:
    # -P keeps the working directory off sys.path, so that a user's modules cannot shadow the installed ones.
    return [sys.executable, "-P", "-m", "caribcheck", "-C", str(workspace.root), *arguments]


@contextmanager
def create_process_group() -> Iterator[int]:
    """Yields the id of a process group that is killed when the block exits or this process dies for any reason.

    The group leader is a watchdog that waits for a pipe from this process to close.
    """
    devnull = subprocess.DEVNULL
    with subprocess.Popen(
        _WATCHDOG_SCRIPT, shell=True, stdin=subprocess.PIPE, stdout=devnull, stderr=devnull, process_group=0
    ) as watchdog:
        assert watchdog.stdin
        _WATCHDOG_PIPES.add(watchdog.stdin)
        yield watchdog.pid
        with suppress(ProcessLookupError):
            os.killpg(watchdog.pid, signal.SIGKILL)


def join_process_group(group_id: int) -> None:
    """Moves this child process into `group_id`, and closes its inherited watchdog pipes, which would stay open."""
    os.setpgid(0, group_id)
    for pipe in _WATCHDOG_PIPES:
        pipe.close()
