import json
from typing import Annotated

import typer

from caribcheck.cli.console import JsonOption, SourceNamesArgument, cli, print_result
from caribcheck.core.workspace import Workspace
from caribcheck.rendering.terminal import strip_control_characters

sources_app = typer.Typer()
cli.add_typer(sources_app, name="sources")


@sources_app.callback(invoke_without_command=True)
def show_sources(context: typer.Context, as_json: JsonOption = False) -> None:
    """List or test the sources."""
    from caribcheck.reports.source_list import format_source_table, list_sources

    if not context.invoked_subcommand:
        rows = list_sources(Workspace(context.obj))
        for line in map(json.dumps, rows) if as_json else [strip_control_characters(format_source_table(rows))]:
            print(line)


@sources_app.command("probe")
def run_probe(
    context: typer.Context,
    target: Annotated[str, typer.Argument(metavar="NAME|URL")],
    limit: Annotated[int, typer.Option("--limit", min=1, max=25, metavar="N", help="Number of articles to fetch.")] = 3,
    as_json: JsonOption = False,
) -> None:
    """Fetch a few articles and show what would be extracted. For a new URL, propose a source declaration."""
    from caribcheck.pipeline.sources.probe import probe_source
    from caribcheck.pipeline.sources.saved_pages import format_page

    result = probe_source(Workspace.open(context.obj), target, limit)
    sections = [*result["problems"], *(format_page(page, include_full_body=False) for page in result["pages"])]
    if result["declaration"]:
        sections.append(f"# Add this to sources.yaml:\n{result['declaration']}")
    print_result(result, "\n".join(sections), as_json)


@sources_app.command("canary")
def run_canary(context: typer.Context, source_names: SourceNamesArgument = None, as_json: JsonOption = False) -> None:
    """Fetch each source's newest articles without archiving them, and fail if a source is broken or silent."""
    from caribcheck.pipeline.crawl_step import build_source_error
    from caribcheck.pipeline.sources.canary import check_sources
    from caribcheck.reports.source_list import FAILING_STATES, describe_state

    reports = check_sources(Workspace.open(context.obj), source_names or [])
    for report in reports:
        print_result(report, f"  {report['source']}: {report['pages']} read, {describe_state(report)}", as_json)
    if failures := [report for report in reports if report["state"] in FAILING_STATES]:
        raise build_source_error(failures, f"{len(failures)} sources failed the canary check")
