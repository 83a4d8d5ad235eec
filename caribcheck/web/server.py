"""Runs the HTTP server on one address until Ctrl-C."""

import errno
import os
import secrets
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.params import load_params
from caribcheck.core.progress import log
from caribcheck.core.workspace import Workspace
from caribcheck.review.search import count_filter_values
from caribcheck.web.app import create_app
from caribcheck.web.context import AppContext
from caribcheck.web.security import TOKEN_VARIABLE, read_token

_SHUTDOWN_TIMEOUT_SECONDS = 10


def run_server(workspace: Workspace, host: str, port: int, on_listening: Callable[[dict[str, str], str], None]) -> None:
    """Calls `on_listening` with the address as JSON and as a message, then serves until Ctrl-C."""
    host = host.strip("[]")
    configured_token = read_token()
    token = configured_token or secrets.token_hex(24)
    # Child processes (Git, its hooks, DVC remotes) must not inherit the token.
    os.environ.pop(TOKEN_VARIABLE, None)
    load_params(workspace)
    with _open_listener(host, port) as listener:
        app = create_app(workspace, token)
        threading.Thread(target=_warm_caches, args=[app.state.context], daemon=True).start()
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        # A configured token outlives the process, so it is kept out of the output, which may be logged.
        address = {"url": url} | ({} if configured_token else {"token": token, "sign_in_url": f"{url}/?token={token}"})
        location = address.get("sign_in_url", f"{url} and requires the token in {TOKEN_VARIABLE}")
        on_listening(address, f"caribcheck is listening at {location}\nPress Ctrl-C to stop.")
        sys.stdout.flush()
        # No access log: URLs contain users' search queries.
        config = uvicorn.Config(app, log_level="warning", access_log=False, server_header=False, ws="none")
        config.timeout_graceful_shutdown = _SHUTDOWN_TIMEOUT_SECONDS
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _open_listener(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CaribcheckError(f"port {port} is in use: choose another with --port") from error
        raise CaribcheckError(f"cannot listen on {host}, port {port}: {error.strerror}") from error


def _warm_caches(context: AppContext) -> None:
    """Loads the indexes and models before the first request. An earlier request waits for the same load."""
    try:
        count_filter_values(context.workspace)
        context.checker.warm()
    except CaribcheckError as error:
        log.warning("Not ready to check claims: %s", error)
