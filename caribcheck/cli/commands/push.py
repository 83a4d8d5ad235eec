import typer

from caribcheck.cli.console import JsonOption, cli, lock_workspace, print_result


@cli.command("push")
def push_to_git(context: typer.Context, as_json: JsonOption = False) -> None:
    """Push the releases and models that are missing from the Git remote `releases`."""
    from caribcheck.storage.git_push import get_push_status, push_releases
    from caribcheck.storage.transaction import recover_transaction

    with lock_workspace(context) as workspace:
        recover_transaction(workspace)
        pushed_tags = push_releases(workspace)
    message = f"Pushed {', '.join(pushed_tags)}" if pushed_tags else "Nothing to push"
    if not (pushed_tags or get_push_status(workspace).remote):
        message = "No Git remote is set: see `caribcheck remotes --git`"
    print_result({"pushed": pushed_tags}, message, as_json)
