"""Runs a study's models together with the majority and surface-only baselines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, takewhile

from caribcheck.core.workspace import Workspace
from caribcheck.experiments.study import Arm, Entry, Result, Study, Task
from caribcheck.experiments.trial_cache import Trial, TrialCache, hash_examples
from caribcheck.storage.releases import read_latest_release
from caribcheck.training.evaluation.metrics import bootstrap_intervals, compute_metrics

BASELINES = ("majority", "surface-only")


class StudyRunner:
    def __init__(self, study: Study, workspace: Workspace, models: Sequence[str] = ()) -> None:
        """If `models` is not empty, only those are trained. It may name any model in the model registry."""
        self._study, self._trial_cache = study, TrialCache(workspace)
        self._release = read_latest_release(workspace).get("tag")
        arms = list(_add_baselines(study))
        listed_names = {entry.name.lower(): entry.name for arm in arms for entry in arm.entries}
        requested_names = [listed_names.get(model.lower(), model) for model in models]
        study_models = [name for name in listed_names.values() if name not in BASELINES]
        # In the order given, or in the study's order.
        self.models = list(dict.fromkeys(requested_names or study_models))
        self._selected = set(requested_names or listed_names.values())
        extra_entries = [Entry(name) for name in self.models if name.lower() not in listed_names]
        arms = [replace(arm, entries=[*arm.entries, *extra_entries]) if arm.is_extensible else arm for arm in arms]
        self._entries = [(arm, entry) for arm in arms for entry in arm.entries]

    def run_models(self, run_count: int | None) -> Iterator[Result]:
        """Yields the results of the selected models and the baselines as they finish."""
        selected_entries = [(arm, entry) for arm, entry in self._entries if entry.name in self._selected]
        for _, entry in selected_entries:
            self._trial_cache.build_detector(entry, 0).require_dependencies()
        task_names = {task.name for arm, _ in selected_entries for task in arm.tasks}
        for arm, entry in self._entries:
            if entry.name in BASELINES or entry.name in self._selected:
                seeds = range(1 if entry.name in BASELINES else run_count or entry.run_count)
                trials = [trial for seed in seeds if (trial := self._get_trial(arm, entry, seed, should_train=True))]
                results = self._iter_results(arm, entry, trials)
                yield from (result for result in results if result.task.name in task_names)

    def iter_cached_results(self) -> Iterator[Result]:
        """Yields the cached results of all models. Trains only baselines that are not cached."""
        for arm, entry in self._entries:
            if entry.name in BASELINES:
                self._get_trial(arm, entry, 0, should_train=True)
            if (trials := self._get_cached_trials(arm, entry)) or entry.name in BASELINES:
                yield from self._iter_results(arm, entry, trials)

    def _get_cached_trials(self, arm: Arm, entry: Entry) -> list[Trial]:
        """Returns the cached trials that used the same word vectors as the first trial."""
        cache_hits = takewhile(bool, (self._get_trial(arm, entry, seed, should_train=False) for seed in count()))
        trials = [trial for trial in cache_hits if trial]
        word_vectors = trials[0].metadata.get("word_vectors") if trials else None
        return [trial for trial in trials if trial.metadata.get("word_vectors") == word_vectors]

    def _get_trial(self, arm: Arm, entry: Entry, seed: int, should_train: bool) -> Trial | None:
        test_sets = [task.examples for task in _get_scorable_tasks(arm)]
        return self._trial_cache.get_trial(entry, seed, arm.train, test_sets, should_train) if test_sets else None

    def _iter_results(self, arm: Arm, entry: Entry, trials: list[Trial]) -> Iterator[Result]:
        metadata = trials[0].metadata if trials else {}
        parameters = {name: value for name, value in metadata.items() if name not in ("seed", "device")}
        devices = "; ".join(dict.fromkeys(trial.metadata["device"] for trial in trials)) or None
        scorable_names = [task.name for task in _get_scorable_tasks(arm)]
        for task in arm.tasks:
            corpus = {"release": self._release, "train": hash_examples(arm.train), "test": hash_examples(task.examples)}
            record = {"n_train": len(arm.train), "corpus": corpus, "parameters": parameters, "device": devices}
            if task.name not in scorable_names:
                yield Result(task, entry.name, [], [], {}, record, _get_skip_reason(arm, task))
                continue
            labels, metrics = task.examples.labels, list(self._study.get_metric_titles(task))
            runs = [trial.runs[scorable_names.index(task.name)] for trial in trials]
            scores = [compute_metrics(labels, run.probabilities, metrics, run.threshold) for run in runs]
            yield Result(task, entry.name, runs, scores, bootstrap_intervals(labels, runs, metrics), record)


def _add_baselines(study: Study) -> Iterator[Arm]:
    seen_names: set[str] = set()
    for arm in study.arms:
        if new_tasks := [task for task in arm.tasks if task.name not in seen_names]:
            yield Arm(arm.train, new_tasks, [Entry(name) for name in BASELINES], is_extensible=False)
        seen_names |= {task.name for task in new_tasks}
        yield replace(arm, entries=[entry for entry in arm.entries if entry.name not in BASELINES])


def _get_scorable_tasks(arm: Arm) -> list[Task]:
    return [task for task in arm.tasks if not _get_skip_reason(arm, task)]


def _get_skip_reason(arm: Arm, task: Task) -> str | None:
    for split_name, examples in (("training", arm.train), ("test", task.examples)):
        if reason := examples.get_skip_reason():
            return f"the {split_name} set {reason}"
    return None
