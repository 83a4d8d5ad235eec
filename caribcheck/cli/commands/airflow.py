from typing import Annotated

import typer

from caribcheck.cli.console import JsonOption, cli
from caribcheck.core.workspace import Workspace


@cli.command("airflow")
def start_airflow(
    context: typer.Context,
    port: Annotated[int, typer.Option("--port", min=1, max=65535, help="The UI's port, on 127.0.0.1.")] = 8080,
    as_json: JsonOption = False,
) -> None:
    """Start Airflow for the workspace, until Ctrl-C."""
    from caribcheck.airflow.server import run_airflow

    run_airflow(Workspace.open(context.obj), port, as_json)
