"""Data classes for the definition of a study and for its results."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from caribcheck.training.detector import Detector, Settings
from caribcheck.training.evaluation.metrics import DETECTION_METRICS, METRICS
from caribcheck.training.examples import Examples


@dataclass(frozen=True)
class Task:
    """A test set, shown as one report table. Arms that use the same task name must use the same rows."""

    name: str
    examples: Examples
    description: str = ""
    # Overrides the study's metrics.
    metrics: Sequence[str] | None = None


@dataclass(frozen=True)
class Entry:
    """A model configuration, shown as one table row. `name` is unique within a task."""

    name: str
    # A name in the model registry, or a class. None means `name`.
    model: str | type[Detector] | None = None
    settings: Settings = field(default_factory=Settings)
    # Each run uses a different seed. `--runs` overrides it.
    run_count: int = 1


@dataclass(frozen=True)
class Arm:
    """Each entry is trained once per run and scored on every task. A task's first arm trains its baselines."""

    train: Examples
    tasks: Sequence[Task]
    entries: Sequence[Entry]
    # Whether `--model` may add a model that the study does not list.
    is_extensible: bool = True


class Run(NamedTuple):
    probabilities: np.ndarray
    threshold: float


@dataclass(frozen=True)
class Result:
    task: Task
    model: str
    # Each run's predictions and scores on the task. Empty if `skipped` is set.
    runs: list[Run]
    scores: list[dict[str, float]]
    intervals: dict[str, list[float]]
    # The corpus version, the parameters and the device.
    metadata: dict[str, Any]
    skipped: str | None = None

    def compute_mean(self, metric: str) -> float:
        return round(float(np.mean([scores[metric] for scores in self.scores])), 4)

    def compute_std(self, metric: str) -> float | None:
        values = [scores[metric] for scores in self.scores]
        return round(float(np.std(values, ddof=1)), 4) if len(values) > 1 else None

    def format_score(self, metric: str) -> str:
        std_text = "" if (std := self.compute_std(metric)) is None else f" ± {std:.3f}"
        return f"{self.compute_mean(metric):.3f}{std_text}"

    def to_json(self, metrics: Sequence[str]) -> dict[str, Any]:
        """Returns the result as a JSON object. The scores of a skipped result are null."""
        record: dict[str, Any] = {"task": self.task.name, "model": self.model, "n": len(self.task.examples)}
        for metric in metrics:
            record[metric] = None if self.skipped else self.compute_mean(metric)
            record |= {f"{metric}_std": self.compute_std(metric), f"{metric}_interval": self.intervals.get(metric)}
        return record | {"runs": len(self.runs), "skipped": self.skipped, **self.metadata}


@dataclass(frozen=True)
class View:
    """An additional report section, with any of a description, a chart and a table."""

    title: str
    description: str = ""
    chart: str | None = None
    # The first row is the header.
    table: Sequence[Sequence[Any]] = ()


@dataclass(frozen=True)
class Study:
    title: str
    # Paragraphs that describe what the study reproduces, and each deviation.
    description: Sequence[str]
    arms: Sequence[Arm]
    metrics: Sequence[str] = DETECTION_METRICS
    # The paper's reported scores, by task name and entry name.
    paper_scores: Mapping[tuple[str, str], Mapping[str, float]] = field(default_factory=dict)
    # Receives the results that were not skipped, which may be those of a single model.
    build_views: Callable[[list[Result]], Sequence[View]] = lambda _: ()

    def get_metric_titles(self, task: Task) -> dict[str, str]:
        return {metric: METRICS[metric][0] for metric in task.metrics or self.metrics}
