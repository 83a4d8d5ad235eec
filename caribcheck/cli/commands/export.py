from pathlib import Path
from typing import Annotated, Literal

import typer

from caribcheck.cli.console import JsonOption, cli, print_result
from caribcheck.core.workspace import Workspace

ExportFormat = Literal["csv", "xlsx", "jsonl", "claimreview"]


@cli.command("export")
def run_export(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(metavar="PATH", help="The file to write or replace.")],
    export_format: Annotated[
        ExportFormat | None,
        typer.Option("--format", case_sensitive=False, help="Default: from the suffix, where .json is ClaimReview."),
    ] = None,
    version: Annotated[
        str | None, typer.Option("--version", metavar="TAG", help="Such as corpus-v3, v3 or 3. Default: the latest.")
    ] = None,
    use_pool: Annotated[bool, typer.Option("--pool", help="Export all rows, including unpublishable content.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Write the public corpus as CSV, XLSX, JSON Lines or ClaimReview."""
    from caribcheck.reports.export import export_release

    export = export_release(Workspace.open(context.obj), path, export_format, version, use_pool)
    omitted_counts = export.omitted_counts
    origin = f"the private pool of {export.version}" if use_pool else export.version
    message = f"{path}: {export.row_count:,} rows of {origin}, as {export.format}"
    if omitted_counts:
        message += "\nLeft out: " + "; ".join(f"{count:,} {reason}" for reason, count in omitted_counts.items())
    result = {"path": str(path), "format": export.format, "version": export.version, "pool": use_pool}
    counts = {"rows": export.row_count, "left_out": sum(omitted_counts.values()), "reasons": omitted_counts}
    print_result(result | counts, message, as_json)
