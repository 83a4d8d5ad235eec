from pathlib import Path
from typing import Annotated

import typer

from caribcheck.cli.console import JsonOption, cli, print_result
from caribcheck.core.workspace import Workspace


@cli.command("extract")
def extract_saved_pages(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="FILE", help="Saved pages.")],
    url: Annotated[str | None, typer.Option("--url", metavar="URL", help="The pages' original URL.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Show what is extracted from saved pages."""
    from caribcheck.pipeline.sources.saved_pages import format_page, read_saved_pages

    for page in read_saved_pages(paths, url, Workspace(context.obj)):
        print_result(page, format_page(page, include_full_body=True), as_json)
