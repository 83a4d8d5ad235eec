"""Writes a study's HTML report."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from caribcheck.experiments.runner import BASELINES
from caribcheck.experiments.study import Result, Study
from caribcheck.rendering.templating import write_page
from caribcheck.training.evaluation.metrics import compute_class_metrics, compute_confusion


def group_by_task(results: Iterable[Result]) -> list[list[Result]]:
    tables = defaultdict(list)
    for result in results:
        tables[result.task.name].append(result)
    return list(tables.values())


def write_report(study: Study, results: list[Result], path: Path) -> None:
    write_page(
        path,
        Path(__file__).with_name("report.html"),
        study=study,
        tables=group_by_task(results),
        views=study.build_views([result for result in results if not result.skipped]),
        baselines=BASELINES,
        compute_breakdown=_compute_breakdown,
    )


def _compute_breakdown(result: Result) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Returns the confusion matrix and the per-class scores, averaged over the runs."""
    labels = result.task.examples.labels
    matrix = np.mean([compute_confusion(labels, *run) for run in result.runs], axis=0).round(1)
    scores = [compute_class_metrics(labels, *run) for run in result.runs]
    return matrix, {name: np.mean([run_scores[name] for run_scores in scores], axis=0) for name in scores[0]}
