from pathlib import Path
from typing import Annotated

import typer

from caribcheck.cli.console import JsonOption, cli, print_result
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.research_extra import require_research_extra


@cli.command("topics")
def run_topic_modelling(
    context: typer.Context,
    file: Annotated[
        Path | None,
        typer.Option("--file", metavar="F", help="A table of rated claims, or one text per line. - is standard input."),
    ] = None,
    use_pool: Annotated[bool, typer.Option("--pool", help="Use all pool rows, not only Caribbean ones.")] = False,
    topic_count: Annotated[
        int | None, typer.Option("--topics", metavar="N", min=2, max=100, help="Default: 10, or fewer for few texts.")
    ] = None,
    columns: Annotated[list[str] | None, typer.Option("--column", metavar="ROLE=HEADER", help="As for import.")] = None,
    verdicts: Annotated[
        list[str] | None, typer.Option("--verdict", metavar="RATING=VERDICT", help="As for import.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Fit topics to the false and to the real claims, and write an interactive page for each."""
    if use_pool if file else columns or verdicts:
        raise CaribcheckError("--pool cannot be used with --file, and --column and --verdict require --file")
    # --file needs no workspace: the pages are written to the same relative path in any directory.
    workspace = Workspace(context.obj.resolve()) if file else Workspace.open(context.obj)
    require_research_extra("the topics command", "gensim", "pyLDAvis", "spacy")

    from caribcheck.cli.table_options import parse_table_options
    from caribcheck.topics.classes import group_claim_rows, group_file_claims
    from caribcheck.topics.report import format_summary, write_topics

    if file:
        # Dates are unused, so any day order will do.
        classes = group_file_claims(file, parse_table_options(columns, verdicts, day_first=True))
    else:
        from caribcheck.review.queue import load_cached_reviews, load_latest_claims

        claims = load_latest_claims(workspace)
        classes = group_claim_rows(claims[~load_cached_reviews(workspace).is_withdrawn(claims)], use_pool)
    input_description = f"file {file.name}" if file else "pool" if use_pool else "corpus"
    for summary in write_topics(workspace, classes, topic_count, input_description):
        print_result(summary, format_summary(summary), as_json)
