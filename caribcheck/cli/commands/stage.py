from typing import Annotated

import typer

from caribcheck.cli.console import cli


@cli.command("stage", hidden=True)
def run_single_stage(context: typer.Context, name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Run one stage. This is the command that dvc.yaml defines for each stage."""
    from caribcheck.pipeline.stage_runner import execute_stage

    execute_stage(context.obj, name)
