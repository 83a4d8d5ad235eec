"""Times a run of every DAG under `caribcheck airflow`: `python -m benchmarks.speed.dags [WORKSPACE]`.

It works in a new workspace, or in a copy of an up-to-date one, whose only sources are the sample's sites on loopback.
"""

import argparse
import json
import os
import socket
import subprocess
import threading
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import yaml

from benchmarks.markdown import print_header, print_row
from benchmarks.speed.command_inputs import copy_without_remotes
from benchmarks.speed.scale import measure_memory
from caribcheck.core.workspace import PARAMS, SOURCES, Workspace
from caribcheck.pipeline.processes import build_cli_command
from caribcheck.pipeline.workspace_init import initialise_workspace
from tests.support.airflow_api import AirflowClient, wait_until
from tests.support.changing_web import ChangingWeb

_CURATE, _DOWNSTREAM_DAGS = "caribcheck_curate", ("caribcheck_train", "caribcheck_rumours")
_FORMS: dict[str, dict[str, Any]] = {
    "caribcheck_canary": {},
    "caribcheck_experiment": {"study": "checkthat", "models": ["majority", "surface-only"], "runs": 1},
    "caribcheck_prune": {},
    "caribcheck_backfill": {"limit": 100},
}


def _create_workspace(source_dir: Path | None, directory: Path, web: ChangingWeb) -> Workspace:
    if source_dir:
        workspace = copy_without_remotes(Workspace.open(source_dir), directory)
    else:
        initialise_workspace(directory, sample=False)
        workspace = Workspace.open(directory)
    params = yaml.safe_load((workspace / PARAMS).read_bytes()) | ({} if source_dir else {"datasets": []})
    params["crawl"]["delay"], params["rumours"] = 0, ["Bush tea cures dengue"]
    (workspace / PARAMS).write_text(yaml.safe_dump(params))
    # The sample's articles are old, so the canary would report its sources as silent.
    sources = {site.name: site.declaration | {"silent_after": 36500} for site in web.sites}
    (workspace / SOURCES).write_text(yaml.safe_dump(sources))
    return workspace


def _find_free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _measure_run(server: psutil.Process, wait_for_run: Callable[[], tuple[dict[str, Any], dict[str, str]]]) -> None:
    peaks, stop_event = [measure_memory(server)], threading.Event()

    def sample_memory() -> None:
        while not stop_event.wait(2):
            peaks.append(measure_memory(server))

    threading.Thread(target=sample_memory, daemon=True).start()
    run, tasks = wait_for_run()
    stop_event.set()
    duration = datetime.fromisoformat(run["end_date"]) - datetime.fromisoformat(run["start_date"])
    print_row(
        f"`{run['dag_id']}`", run["state"], len(tasks), f"{duration.total_seconds():.0f}", f"{max(peaks) / 1e9:.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path, nargs="?")
    source_dir = parser.parse_args().workspace
    # Prevents a crawl of the built-in sources.
    os.environ["CARIBCHECK_OFFLINE"] = "1"
    with ExitStack() as stack:
        os.environ |= (web := ChangingWeb(stack, 0)).env
        directory = Path(stack.enter_context(TemporaryDirectory()), "workspace")
        command = build_cli_command(
            _create_workspace(source_dir, directory, web), "airflow", "--json", f"--port={_find_free_port()}"
        )
        server = stack.enter_context(psutil.Popen(command, stdout=subprocess.PIPE))
        stack.callback(server.terminate)
        api = AirflowClient(**json.loads(server.stdout.readline()))

        def set_paused(dag: str, is_paused: bool) -> None:
            api(f"dags/{dag}", {"is_paused": is_paused}, "PATCH")

        wait_until(lambda: api("dags")["total_entries"] == 1 + len(_DOWNSTREAM_DAGS) + len(_FORMS))
        # The DAGs run sequentially, so that no timing includes waiting for another DAG.
        for dag in _DOWNSTREAM_DAGS:
            set_paused(dag, True)
        print_header("DAG", "State", "Tasks", "Seconds", "Peak GB, with Airflow")
        _measure_run(server, partial(api.wait_for_run, _CURATE, 1))
        for dag in _DOWNSTREAM_DAGS:
            set_paused(dag, False)
            _measure_run(server, partial(api.trigger_dag, dag))
        for dag, form in _FORMS.items():
            _measure_run(server, partial(api.trigger_dag, dag, **form))


if __name__ == "__main__":
    main()
