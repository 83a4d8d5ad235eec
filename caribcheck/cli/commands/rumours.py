from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from caribcheck.cli.console import DayFirstOption, JsonOption, cli, print_result
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log
from caribcheck.core.workspace import PARAMS, Workspace
from caribcheck.rendering.terminal import strip_control_characters


@cli.command("rumours")
def track_rumours(
    context: typer.Context,
    claim: Annotated[
        str | None, typer.Argument(metavar="CLAIM", help="Default: every claim under `rumours:` in params.yaml.")
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option("--file", metavar="F", help="Search these posts, not the pool: a table, a chat, or one per line."),
    ] = None,
    labelled_file: Annotated[
        Path | None, typer.Option("--labelled", metavar="L", help="Train on this table of `text` and `stance`.")
    ] = None,
    day_first: DayFirstOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the posts about a rumour, and report its trend, its locations and whether people believe it."""
    from caribcheck.core.params import load_params

    workspace = Workspace.open(context.obj)
    params = load_params(workspace)
    if file and claim is None:
        raise CaribcheckError('--file requires a claim, as in: caribcheck rumours "CLAIM" --file posts.csv')
    if labelled_file and not file:
        raise CaribcheckError("--labelled requires the posts to label: add --file")
    if not (claims := params.rumours if claim is None else [claim]):
        log.info("%s lists no rumours: add some under `rumours:`, or pass a claim", PARAMS)
        return

    from caribcheck.rumours.posts.loader import load_pool_posts, read_labelled_posts, read_posts

    # Read before the slow imports, so that an invalid file is rejected immediately.
    posts = read_posts(file, day_first) if file else load_pool_posts(workspace)
    gold_labels = read_labelled_posts(labelled_file) if labelled_file else None
    for warning in posts.notices:
        log.info("%s", strip_control_characters(warning))

    from caribcheck.api import Checker
    from caribcheck.rumours.runner import write_rumour_reports
    from caribcheck.rumours.summary import format_summary
    from caribcheck.rumours.tracking import track_rumour

    source = "\n".join(str(path.resolve()) for path in (file, labelled_file) if path)
    track_claim = partial(track_rumour, posts=posts, checker=Checker(context.obj), source=source, labelled=gold_labels)
    for rumour in write_rumour_reports(claims, track_claim, params.sample):
        if file and as_json:
            for post in rumour.serialize_posts(rumour.scored):
                print_result(post, "", as_json)
            log.info("Report  %s", rumour.report_path)
        else:
            print_result(rumour.as_json() if as_json else {}, format_summary(rumour), as_json)
