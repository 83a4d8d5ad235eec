from typing import Annotated

import typer

from caribcheck.cli.console import cli


@cli.command("init")
def init_workspace(
    context: typer.Context,
    sample: Annotated[bool, typer.Option("--sample", help="Use the bundled fictional sample sites.")] = False,
) -> None:
    """Create a workspace, or upgrade one from an earlier version."""
    from caribcheck.pipeline.workspace_init import initialise_workspace

    print("\n".join(initialise_workspace(context.obj, sample)))
