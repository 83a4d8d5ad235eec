from typing import Annotated

import typer

from caribcheck.cli.console import JsonOption, cli, print_result
from caribcheck.core.workspace import Workspace


@cli.command("serve")
def start_web_server(
    context: typer.Context,
    host: Annotated[str, typer.Option("--host", metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option("--port", min=0, max=65535, help="0 selects a free port.")] = 8000,
    as_json: JsonOption = False,
) -> None:
    """Check, search and review in a browser or through a JSON API, until Ctrl-C."""
    workspace = Workspace.open(context.obj)

    from caribcheck.web.server import run_server

    run_server(workspace, host, port, lambda result, message: print_result(result, message, as_json))
