import typer

from caribcheck.cli.console import JsonOption, cli, print_result
from caribcheck.core.workspace import Workspace


@cli.command("status")
def show_status(context: typer.Context, as_json: JsonOption = False) -> None:
    """Show alerts, source health, corpus growth and model scores."""
    from caribcheck.reports.status.state import WorkspaceStatus
    from caribcheck.reports.status.text import format_status

    workspace_status = WorkspaceStatus.from_workspace(Workspace.open(context.obj))
    print_result(workspace_status.as_json(), format_status(workspace_status), as_json)
