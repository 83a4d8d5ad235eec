"""Times each route of a running `caribcheck serve`, for `benchmarks.speed.commands`."""

import json
import os
import re
import secrets
import signal
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import httpx
import psutil

from benchmarks.speed.command_inputs import BenchmarkInput
from caribcheck.core.workspace import DATA_DOCS, REPORT, Workspace
from caribcheck.pipeline.processes import build_cli_command

_REQUEST_COUNT, _BATCH_SIZE = 30, 100
_TOKEN = secrets.token_hex()
# Builds the arguments of one request from unused claims and row ids.
Request = Callable[[Iterator[str], Iterator[str]], dict[str, Any]]


def _build_search_request(claims: Iterator[str]) -> dict[str, Any]:
    return {"params": {"q": " ".join(next(claims).split()[:2]), "pool": True}}


def _build_decision(row_id: str) -> dict[str, str]:
    return {"key": row_id, "decision": "none"}


STATIC_PATHS = (
    *("/", "/sign-in", "/style.css", "/docs", "/openapi.json", "/api/status", "/api/filters", "/api/reports"),
    *("/reports", f"/files/{DATA_DOCS}/index.html", "/review", "/api/review"),
)
# Decisions come last: the server stores them in the background.
ROUTES: dict[str, Request] = {
    **{f"GET {path}": lambda claims, ids: {} for path in STATIC_PATHS},
    "GET /files/{path:path}": lambda claims, ids: {"url": f"/files/{REPORT}"},
    "POST /sign-in": lambda claims, ids: {"data": {"token": _TOKEN}},
    "GET /search": lambda claims, ids: _build_search_request(claims),
    "GET /api/claims": lambda claims, ids: _build_search_request(claims),
    "POST /": lambda claims, ids: {"data": {"text": next(claims)}},
    "POST /api/check": lambda claims, ids: {"json": {"text": next(claims)}},
    "POST /api/check/batch": lambda claims, ids: {"json": {"texts": list(islice(claims, _BATCH_SIZE))}},
    "GET /review/{name}": lambda claims, ids: {"url": f"/review/{next(ids)}"},
    "GET /api/review/{id}": lambda claims, ids: {"url": f"/api/review/{next(ids)}"},
    "POST /review/{name}": lambda claims, ids: {"url": f"/review/{(name := next(ids))}", "data": _build_decision(name)},
    "POST /api/review": lambda claims, ids: {"json": _build_decision(next(ids))},
}


def find_untimed_routes() -> set[str]:
    from fastapi.routing import iter_route_contexts

    from caribcheck.web.app import create_app

    routes = iter_route_contexts(create_app(Workspace(Path(__file__).parents[2]), _TOKEN).routes)
    return {f"{method} {route.path}" for route in routes for method in route.methods - {"HEAD"}} - set(ROUTES)


def measure_routes(inputs: BenchmarkInput) -> Iterator[list[str]]:
    """Yields per route the median and p95 wall time, the mean CPU time, and the peak memory so far."""
    command, start_time = build_cli_command(inputs.workspace, "serve", "--port", "0", "--json"), time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"CARIBCHECK_TOKEN": _TOKEN}) as process:
        try:
            server, url = psutil.Process(process.pid), json.loads(process.stdout.readline())["url"]
            client = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {_TOKEN}"}, timeout=600)
            claims, ids = iter(inputs.claims), iter(inputs.ids)
            client.post("/api/check", json={"text": next(claims)})
            yield ["From the start to the first check", *_format_cells(server, [time.perf_counter() - start_time], 0)]
            while server.cpu_percent(0.5) > 5:  # It is still loading models.
                pass
            for route, build_arguments in ROUTES.items():
                (method, path), is_batch = route.split(), route.endswith("batch")
                requests = [
                    {"url": path} | build_arguments(claims, ids) for _ in range(1 if is_batch else _REQUEST_COUNT)
                ]
                cpu_start = _get_cpu_seconds(server)
                responses = [client.request(method, **request) for request in requests]
                cells = _format_cells(server, [response.elapsed.total_seconds() for response in responses], cpu_start)
                has_error = any(response.is_error for response in responses)
                yield [
                    f"`{route}`" + f", of {_BATCH_SIZE}" * is_batch,
                    *(["failed", "", "", ""] if has_error else cells),
                ]
        finally:
            process.send_signal(signal.SIGINT)


def _get_cpu_seconds(server: psutil.Process) -> float:
    return sum(server.cpu_times()[:4])


def _format_cells(server: psutil.Process, seconds: list[float], cpu_start: float) -> list[str]:
    p95 = f"{1000 * statistics.quantiles(seconds, n=20, method='inclusive')[-1]:,.0f}" if seconds[1:] else ""
    cpu_seconds = (_get_cpu_seconds(server) - cpu_start) / len(seconds)
    peak_kb = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1])
    return [f"{1000 * statistics.median(seconds):,.0f}", p95, f"{1000 * cpu_seconds:,.0f}", f"{peak_kb / 1024:,.0f}"]
