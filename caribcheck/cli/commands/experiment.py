import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from caribcheck.cli.console import JsonOption, cli, print_result
from caribcheck.core.progress import log
from caribcheck.core.workspace import EXPERIMENT_REPORTS, Workspace
from caribcheck.experiments.registry import MAX_RUNS, STUDIES, load_study
from caribcheck.rendering.terminal import strip_control_characters

if TYPE_CHECKING:
    from caribcheck.experiments.study import Result, Study


@cli.command("experiment")
def run_experiment(
    context: typer.Context,
    study_name: Annotated[str, typer.Argument(metavar="NAME", help=f"One of {', '.join(STUDIES)}.")],
    model_names: Annotated[
        list[str] | None, typer.Option("--model", metavar="M", help="Run this model and the baselines. Repeatable.")
    ] = None,
    run_count: Annotated[
        int | None,
        typer.Option("--runs", metavar="N", min=1, max=MAX_RUNS, help="Runs per model, each with a different seed."),
    ] = None,
    phase: Annotated[
        Literal["list", "train", "report"] | None,
        typer.Option("--only", help="Run only one phase, as an Airflow task does."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Run a study and write its report. An interrupted study resumes from its saved results."""
    workspace, study_name = Workspace.open(context.obj), study_name.lower()
    study = load_study(study_name, workspace)

    from caribcheck.experiments.report import write_report
    from caribcheck.experiments.runner import StudyRunner

    runner = StudyRunner(study, workspace, model_names or ())
    if phase == "list":
        for model_name in runner.models:
            print_result({"model": model_name}, model_name, as_json)
    if phase in (None, "train"):
        _print_results(study, runner.run_models(run_count), as_json)
    if phase in (None, "report"):
        report_path = workspace.create_ignored_dir(EXPERIMENT_REPORTS) / f"{study_name}.html"
        write_report(study, list(runner.iter_cached_results()), report_path)
        log.info("Report: %s", report_path)


def _print_results(study: "Study", result_stream: Iterator["Result"], as_json: bool) -> None:
    from caribcheck.experiments.report import group_by_task

    results = []
    for result in result_stream:
        results.append(result)
        if as_json:
            print(json.dumps(result.to_json(list(study.get_metric_titles(result.task)))), flush=True)
    if not as_json:
        lines = (line for task_results in group_by_task(results) for line in _format_table(study, task_results))
        print(strip_control_characters("\n".join(lines)))


def _format_table(study: "Study", results: list["Result"]) -> Iterator[str]:
    task, width = results[0].task, max(len(result.model) for result in results) + 2
    metrics = study.get_metric_titles(task)
    yield f"{task.name} (n = {len(task.examples):,})"
    yield f"  {'':<{width}}runs  " + "".join(f"{title:<32}" for title in metrics.values()).rstrip()
    for result in results:
        cells = f"no score: {result.skipped}"
        if not result.skipped:
            intervals = {name: "[{:.2f}, {:.2f}]".format(*result.intervals[name]) for name in metrics}
            scores = (f"{result.format_score(name)} {intervals[name]}" for name in metrics)
            cells = f"{len(result.runs):<6}" + "".join(f"{cell:<32}" for cell in scores)
        vectors = result.metadata["parameters"].get("word_vectors")
        yield f"  {result.model:<{width}}{cells}{f'word vectors: {vectors}' if vectors else ''}".rstrip()
    yield ""
