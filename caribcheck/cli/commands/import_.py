from pathlib import Path
from typing import Annotated

import typer

from caribcheck.cli.console import DayFirstOption, JsonOption, cli, lock_workspace, print_result

_COLUMN_HELP = "The column of the claim, rating, url, date, source, country or language, as in claim=Rumour."
_VERDICT_HELP = "Map a rating to a verdict, as in 1=false: true, partly_false, false or other."


@cli.command("import")
def run_import(
    context: typer.Context,
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH", help="WARC, WACZ, CSV, TSV, XLSX, ODS, JSON or ClaimReview files.")
    ],
    columns: Annotated[list[str] | None, typer.Option("--column", metavar="ROLE=HEADER", help=_COLUMN_HELP)] = None,
    verdicts: Annotated[
        list[str] | None, typer.Option("--verdict", metavar="RATING=VERDICT", help=_VERDICT_HELP)
    ] = None,
    day_first: DayFirstOption = None,
    sheet: Annotated[str | None, typer.Option("--sheet", metavar="NAME", help="Read only this sheet.")] = None,
    redistribute: Annotated[
        bool, typer.Option("--redistribute/--no-redistribute", help="Publish the rows. By default nothing is public.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Add saved pages, tables of claims or ClaimReview files to the archive."""
    from caribcheck.cli.table_options import parse_table_options
    from caribcheck.core.params import load_params
    from caribcheck.core.records.reviews import load_reviews
    from caribcheck.crawlers.archive import Archive
    from caribcheck.pipeline.sources.imports import format_import_report, import_files
    from caribcheck.pipeline.withdrawal.tombstones import count_withdrawn_rows
    from caribcheck.storage.pointers import require_complete_data

    options = parse_table_options(columns, verdicts, day_first, sheet)
    with lock_workspace(context) as workspace:
        require_complete_data(workspace)
        reports = import_files(Archive(workspace), paths, options, load_params(workspace).sample, redistribute)
        withdrawn_ids = load_reviews(workspace).get_withdrawn_imports()
        withdrawn_rows = count_withdrawn_rows(workspace, [report["import_id"] for report in reports])
    for report in reports:
        row_count, hint = withdrawn_rows[report["import_id"]]
        report["withdrawn_rows"] = row_count
        report["withdrawn"] = report["import_id"] in withdrawn_ids
        print_result(report, format_import_report(report, hint), as_json)
