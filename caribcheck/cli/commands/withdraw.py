from typing import Annotated

import typer

from caribcheck.cli.console import NEXT_RUN_HINT, JsonOption, cli, print_result
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace

_WITHDRAWN_HINT = (
    "Answers exclude it now, and the next `caribcheck run` releases without it. "
    "`caribcheck purge --withdrawn` erases it everywhere."
)


@cli.command("withdraw")
def withdraw_rows(
    context: typer.Context,
    targets: Annotated[
        list[str] | None,
        typer.Argument(metavar="TARGET", help="A claim's id, a page's URL, or an import's id or file name."),
    ] = None,
    reason: Annotated[str, typer.Option("--reason", metavar="TEXT", help="Stored privately with the tombstone.")] = "",
    undo: Annotated[bool, typer.Option("--undo", help="Restore the withdrawn targets.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Exclude rows and their copies from all answers and later releases. With no target, list what is withdrawn."""
    from caribcheck.pipeline.withdrawal.actions import update_tombstones

    if targets and not (reason.strip() or undo):
        raise CaribcheckError("a withdrawal requires --reason")
    tombstones = update_tombstones(Workspace.open(context.obj), targets or [], None if undo else reason.strip())
    for target, stored_reason in tombstones.items():
        state = f"withdrawn ({stored_reason})" if stored_reason else "not withdrawn"
        print_result({"target": target, "reason": stored_reason}, f"{target}: {state}", as_json)
    if not as_json and (targets or not tombstones):
        print("Nothing is withdrawn." if not targets else NEXT_RUN_HINT if undo else _WITHDRAWN_HINT)
