from dataclasses import asdict

import typer

from caribcheck.cli.console import DryRunOption, JsonOption, cli, lock_workspace, print_result
from caribcheck.core.errors import CaribcheckError


@cli.command("prune")
def run_prune(context: typer.Context, dry_run: DryRunOption = False, as_json: JsonOption = False) -> None:
    """Remove local copies of files that the remotes store, and abandoned candidate models."""
    from caribcheck.pipeline.maintenance import prune
    from caribcheck.storage.git_push import format_names

    with lock_workspace(context) as workspace:
        result = prune.prune_workspace(workspace, dry_run)
    lines = [
        f"{'Would free' if dry_run else 'Freed'} {result.bytes / 1e6:,.1f} MB: {result.copies:,} local copies, "
        f"{result.candidates:,} files of abandoned candidates",
        *[f"{'Would remove' if dry_run else 'Removed'} {result.orphans:,} untagged corpora from the public remote"]
        * bool(result.orphans),
        *[f"Kept {result.kept:,} files that have no valid copy on any remote"] * bool(result.kept),
        *[f"Uploaded {result.mended:,} files that were missing from a remote"] * bool(result.mended),
    ]
    print_result({"dry_run": dry_run, **asdict(result)}, "\n".join(lines), as_json)
    if result.lost:
        raise CaribcheckError(f"no remote or cache has {format_names(result.lost)}: restore the data from a backup")
