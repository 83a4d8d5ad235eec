"""Runs Airflow for one workspace, with SQLite and local tasks, listening on loopback only."""

import json
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from filelock import FileLock, Timeout

from caribcheck.airflow.workspace import WORKSPACE_VARIABLE
from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.params import load_params
from caribcheck.core.progress import log
from caribcheck.core.workspace import STATE, Workspace
from caribcheck.pipeline.processes import create_process_group

_HOST = "127.0.0.1"
# Not `airflow standalone`: its scheduler and triggerer serve their logs on every interface.
_SERVICES = {
    "api-server": ["airflow", "api-server"],
    "dag-processor": ["airflow", "dag-processor"],
    "retention": ["caribcheck.airflow.retention"],
}
_SCHEDULER = ["airflow", "scheduler", "--skip-serve-logs"]
_COMMON_SETTINGS = Path(__file__).with_name("airflow.env")
_MAX_LOG_BYTES = 10 * 2**20


def run_airflow(workspace: Workspace, port: int, as_json: bool) -> None:
    load_params(workspace)
    if _is_port_in_use(port):
        raise CaribcheckError(f"port {port} is in use: choose another with --port")
    airflow_home = workspace / STATE / "airflow"
    airflow_home.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Handled like Ctrl-C, so that the services are stopped on exit.
    for stop_signal in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop_signal, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        try:
            stack.enter_context(FileLock(airflow_home / "server.lock", timeout=0))
        except Timeout as error:
            raise CaribcheckError("Airflow is already running for this workspace") from error
        start_service = partial(_start_service, airflow_home, _build_environment(workspace, airflow_home, port))
        log.info("Starting Airflow; its logs are in %s", airflow_home)
        with start_service("db", ["airflow", "db", "migrate"]) as migration:
            if migration.wait():
                raise CaribcheckError(f"`airflow db migrate` failed: see {airflow_home / 'db.log'}")
        services = {name: stack.enter_context(start_service(name, command)) for name, command in _SERVICES.items()}
        while True:
            for name, process in services.items():
                if process.poll() is not None:
                    raise CaribcheckError(f"the Airflow service {name} exited: see {airflow_home / name}.log")
                rotate_log(airflow_home / f"{name}.log", _MAX_LOG_BYTES)
            # The first tasks are due immediately, and a task that starts before the API responds wastes an attempt.
            if "scheduler" not in services and _is_api_ready(port):
                services["scheduler"] = stack.enter_context(start_service("scheduler", _SCHEDULER))
                password = _get_secret(airflow_home, "admin")
                login = {"url": f"http://{_HOST}:{port}", "user": "admin", "password": password}
                message = "Airflow is at {url}\nUser {user}, password {password}\nCtrl-C stops it.".format(**login)
                print(json.dumps(login) if as_json else message, flush=True)
            time.sleep(0.5)


def rotate_log(path: Path, max_bytes: int) -> None:
    """Copies and truncates a log over `max_bytes`. It cannot be renamed, because its service keeps it open."""
    with suppress(OSError):  # A full disk or a deleted log must not stop Airflow.
        if path.stat().st_size > max_bytes:
            try:
                shutil.copyfile(path, f"{path}.1")
            finally:
                os.truncate(path, 0)


def _build_environment(workspace: Workspace, airflow_home: Path, port: int) -> dict[str, str]:
    """Returns the services' environment. Drops inherited Airflow settings, so that no other database is migrated."""
    write_json(airflow_home / "passwords.json", {"admin": _get_secret(airflow_home, "admin")})
    settings = {
        "CORE__DAGS_FOLDER": Path(__file__).parents[1] / "dags",
        "CORE__PARALLELISM": 8,
        "CORE__HOSTNAME_CALLABLE": "socket.gethostname",
        "CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": airflow_home / "passwords.json",
        "API__HOST": _HOST,
        "API__PORT": port,
        "API__BASE_URL": f"http://{_HOST}:{port}",
        "API__SECRET_KEY": _get_secret(airflow_home, "api"),
        "API_AUTH__JWT_SECRET": _get_secret(airflow_home, "jwt", 64),
    }
    inherited_variables = {name: value for name, value in os.environ.items() if not re.match("AIRFLOW_(?!CONN_)", name)}
    common_variables = dict(re.findall(r"^(\w+)=(.*)$", _COMMON_SETTINGS.read_text(), re.MULTILINE))
    workspace_variables = {"AIRFLOW_HOME": str(airflow_home), WORKSPACE_VARIABLE: str(workspace.root)}
    overrides = {f"AIRFLOW__{name}": str(value) for name, value in settings.items()}
    return inherited_variables | common_variables | workspace_variables | overrides


def _get_secret(airflow_home: Path, name: str, byte_count: int = 16) -> str:
    """Returns secret `name`, generated once per workspace. Only the owner of `airflow_home` can read it."""
    stored_secrets = read_json(airflow_home / "secrets.json")
    if name not in stored_secrets:
        stored_secrets[name] = secrets.token_hex(byte_count)
        write_json(airflow_home / "secrets.json", stored_secrets)
    return str(stored_secrets[name])


@contextmanager
def _start_service(
    airflow_home: Path, environment: dict[str, str], name: str, arguments: list[str]
) -> Iterator[subprocess.Popen[bytes]]:
    """Starts a service in a new process group, so that its workers and tasks exit with it and with this process."""
    with (airflow_home / f"{name}.log").open("ab") as output, create_process_group() as group_id:
        process = subprocess.Popen(
            [sys.executable, "-m", *arguments],
            cwd=airflow_home,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            process_group=group_id,
        )
        try:
            yield process
        finally:
            for stop_signal in (signal.SIGTERM, signal.SIGKILL):
                with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                    os.killpg(group_id, stop_signal)
                    process.wait(15)


def _is_port_in_use(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex((_HOST, port)) == 0


def _is_api_ready(port: int) -> bool:
    """Pings the execution API, which initializes on its first request. That can exceed a task's request timeout."""
    with suppress(OSError, HTTPException), closing(HTTPConnection(_HOST, port, timeout=10)) as connection:
        connection.request("GET", "/execution/health/ping")
        return connection.getresponse().status == 200
    return False
