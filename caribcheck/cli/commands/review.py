from pathlib import Path
from typing import Annotated, Any

import typer

from caribcheck.cli.console import NEXT_RUN_HINT, JsonOption, cli, lock_workspace, print_result
from caribcheck.core.errors import CaribcheckError


@cli.command("review")
def review_rows(
    context: typer.Context,
    export_path: Annotated[
        Path | None, typer.Option("--export", metavar="FILE", help="XLSX or CSV. Default: review.xlsx.")
    ] = None,
    import_path: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Import a completed sheet.")
    ] = None,
    include_labelled: Annotated[bool, typer.Option("--all", help="Export labelled rows too.")] = False,
    limit: Annotated[
        int | None, typer.Option("--limit", min=1, metavar="N", help="Export only the N highest-priority rows.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Export the rows pending review as a spreadsheet, or import a completed one."""
    from caribcheck.review.actions import export_queue, import_decisions

    if import_path and (export_path or include_labelled or limit):
        raise CaribcheckError("--import cannot be used with --export, --all or --limit")
    with lock_workspace(context) as workspace:
        if import_path:
            result = import_decisions(workspace, import_path)
        else:
            result = export_queue(workspace, export_path, include_labelled, limit)
    print_result(result, _format_import(result) if import_path else _format_export(result), as_json)


def _format_export(result: dict[str, Any]) -> str:
    path, row_count = result["path"], result["rows"]
    if not path:
        return "No rows are pending review."
    counts = "".join(f"{count:>8,}  {reason}\n" for reason, count in result["waiting"].items())
    rows_text = f"{row_count:,} {'row' if row_count == 1 else 'rows'}"
    return f"{counts}Wrote {rows_text} to {path}. Fill in `decision`, then: caribcheck review --import {path}"


def _format_import(result: dict[str, Any]) -> str:
    message = "Recorded {decisions:,} from {path}, {replaced:,} replacing earlier decisions.".format(**result)
    return f"{message} {NEXT_RUN_HINT}" if result["decisions"] else f"{result['path']} contains no new decision."
