from typing import Annotated

import typer

from caribcheck.cli.console import JsonOption, SourceNamesArgument, cli, print_result
from caribcheck.core.workspace import Workspace

_CRAWL_LIMIT_OPTION = typer.Option("--limit", min=1, metavar="N", help="Fetch N more pages per source.")
_TIME_BUDGET_OPTION = typer.Option("--time-budget", min=1, metavar="SECONDS", help="Stop each source after this time.")


@cli.command("crawl")
def run_crawl(
    context: typer.Context,
    source_names: SourceNamesArgument = None,
    start_date: Annotated[str | None, typer.Option("--since", metavar="DATE", help="Backfill to this date.")] = None,
    end_date: Annotated[
        str | None, typer.Option("--until", metavar="DATE", help="Skip articles after this date.")
    ] = None,
    limit: Annotated[int | None, _CRAWL_LIMIT_OPTION] = None,
    time_budget: Annotated[int | None, _TIME_BUDGET_OPTION] = None,
    as_json: JsonOption = False,
) -> None:
    """Fetch new and changed articles into the archive."""
    from caribcheck.pipeline.crawl_step import format_crawl_report, require_working_source
    from caribcheck.pipeline.sources.crawl import crawl_sources

    reports = crawl_sources(Workspace.open(context.obj), source_names or [], start_date, end_date, limit, time_budget)
    for report in reports:
        print_result(report, format_crawl_report(report), as_json)
    require_working_source(reports)
