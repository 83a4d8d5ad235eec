import typer

from caribcheck.cli.console import JsonOption, cli, lock_workspace, print_result


@cli.command("restore")
def restore_files(context: typer.Context, as_json: JsonOption = False) -> None:
    """Restore released files that are missing or corrupt. Unreleased data is kept."""
    from caribcheck.pipeline.maintenance import repair

    with lock_workspace(context) as workspace:
        repair_messages = list(repair.restore_workspace(workspace))
    print_result({"repaired": repair_messages}, "\n".join(repair_messages) or "All released files are intact", as_json)
