from typing import Annotated

import typer

from caribcheck.cli.console import JsonOption, cli, lock_workspace, print_result


@cli.command("rollback")
def run_rollback(
    context: typer.Context,
    tag: Annotated[
        str | None, typer.Argument(metavar="TAG", help="Such as model-v2. Default: the previous current model.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Restore an earlier model as the current model."""
    from caribcheck.pipeline.promotion import roll_back_model
    from caribcheck.reports.run_report import write_report

    with lock_workspace(context) as workspace:
        replaced_tag, current_tag = roll_back_model(workspace, tag)
        write_report(workspace)
    message = f"Rolled back from {replaced_tag} to {current_tag}"
    print_result({"model": current_tag, "replaced": replaced_tag}, message, as_json)
