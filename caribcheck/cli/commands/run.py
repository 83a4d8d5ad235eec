import os
from typing import Annotated

import typer

from caribcheck.cli.console import JsonOption, cli, print_result
from caribcheck.core.error_messages import detect_disk_full
from caribcheck.core.errors import CaribcheckError, CorruptFileError
from caribcheck.core.progress import log
from caribcheck.core.workspace import ACCEPT_DRIFT_VARIABLE, Workspace

_NO_CRAWL_OPTION = typer.Option("--no-crawl", help="Skip the crawl and use the existing archive.")
_UNTIL_OPTION = typer.Option("--until", metavar="STAGE", help="Stop after this step, such as `release`.")
_ONLY_OPTION = typer.Option("--only", metavar="STAGE", help="Run only this step, as an Airflow task does.")
_DRIFT_HELP = "Release despite removed, relabelled or edited rows, and record why."


@cli.command("run")
def run_pipeline(
    context: typer.Context,
    skip_crawl: Annotated[bool, _NO_CRAWL_OPTION] = False,
    last_step: Annotated[str | None, _UNTIL_OPTION] = None,
    only_step: Annotated[str | None, _ONLY_OPTION] = None,
    drift_reason: Annotated[str | None, typer.Option("--accept-drift", metavar="REASON", help=_DRIFT_HELP)] = None,
    as_json: JsonOption = False,
) -> None:
    """Crawl, curate, release, train, evaluate and promote."""
    from caribcheck.pipeline.runner import run_steps, select_steps
    from caribcheck.reports.run_report import write_report
    from caribcheck.reports.summary import RunSummary
    from caribcheck.storage.git_push import require_no_push_error

    workspace = Workspace.open(context.obj)
    if drift_reason is not None and not drift_reason.strip():
        raise CaribcheckError("--accept-drift requires a non-empty reason, which is recorded with the release")
    os.environ[ACCEPT_DRIFT_VARIABLE] = " ".join((drift_reason or "").split())
    steps = select_steps(workspace, not skip_crawl, last_step, only_step)
    with detect_disk_full(workspace), workspace.acquire_lock():
        summary = RunSummary.from_workspace(workspace, run_steps(workspace, steps))
        try:
            write_report(workspace)
        except CorruptFileError as error:  # The report reads every stage's files, which only that stage can repair.
            log.warning("The report was not written: %s", error)
    print_result(summary.as_json(), f"\n{summary.to_text()}", as_json)
    # With --only, Airflow pushes in a separate task, so that a Git remote outage does not block training.
    if not only_step:
        require_no_push_error(workspace)
