from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from caribcheck.cli.console import DryRunOption, JsonOption, cli, lock_workspace, print_result
from caribcheck.core.errors import CaribcheckError

if TYPE_CHECKING:
    from caribcheck.pipeline.erasure.command import PurgeReport

_WITHDRAWN_HELP = "Erase all withdrawn content from every store, and delete the releases that hold it."


@cli.command("purge")
def run_purge(
    context: typer.Context,
    versions: Annotated[list[str] | None, typer.Argument(metavar="VERSION", help="Such as corpus-v1, or 1.")] = None,
    erase_all: Annotated[bool, typer.Option("--withdrawn", help=_WITHDRAWN_HELP)] = False,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Permanently delete earlier releases and their models, and erase the withdrawn content that only they hold."""
    if not (versions or erase_all):
        raise CaribcheckError("expected a VERSION, or --withdrawn to erase all withdrawn content")
    from caribcheck.pipeline.erasure.command import purge_workspace

    with lock_workspace(context) as workspace:
        report = purge_workspace(workspace, versions or [], erase_all, dry_run)
    print_result({"dry_run": dry_run, **asdict(report)}, "\n".join(_format_report(report, dry_run)), as_json)


def _format_report(report: "PurgeReport", dry_run: bool) -> Iterator[str]:
    if not (report.tags or report.erased):
        yield "Nothing is withdrawn."
    if report.tags:
        file_count = f": {report.files:,} files" if report.files else ""
        yield f"{'Would delete' if dry_run else 'Deleted'} {', '.join(report.tags)}{file_count}"
    if report.kept:
        yield f"Kept for other tags: {', '.join(report.kept)}"
    if report.erased:
        yield f"{'Would erase' if dry_run else 'Erased'} {', '.join(report.erased)}"
        yield from (f"  {'would rewrite' if dry_run else 'rewrote'} {path}" for path in report.rewritten)
        if report.moved_tags:
            yield f"  moved {', '.join(report.moved_tags)} to the rewritten files; their rows are unchanged"
        yield from (f"Not erased: {message}" for message in report.unreachable)
        yield "Out of reach: clones, downloads and backups, your original files, and public data sets' own files."
    if report.not_erased:
        yield f"Withdrawn but still stored: {', '.join(report.not_erased)}. To erase: `caribcheck purge --withdrawn`"
