"""Caches the predictions of each training run, so that an interrupted experiment can resume."""

import hashlib
import json
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from caribcheck.cache.code_hash import hash_module_code
from caribcheck.checking.model_resources import WorkspaceResources
from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.params import load_params
from caribcheck.core.progress import log
from caribcheck.core.workspace import STATE, Workspace
from caribcheck.experiments.study import Entry, Run
from caribcheck.nlp.creoles.encoder import WorkspaceEncoder
from caribcheck.nlp.inference.encoder_engine import ENCODER_VERSION
from caribcheck.training.detector import ENCODER, Detector
from caribcheck.training.examples import Examples
from caribcheck.training.registry import build_detector

_hash_code_cached = cache(hash_module_code)


class TrackedResources(WorkspaceResources):
    """Records which resources a model uses, so that its cached predictions are invalidated when one changes."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        # The version of each resource requested since this dict was last cleared.
        self.used_versions: dict[str, str] = {}

    def get_word_vectors(self) -> Path:
        self._record_use("word_vectors")
        return super().get_word_vectors()

    def get_encoder(self, name: str) -> Callable[[Sequence[str]], np.ndarray]:
        self._record_use("encoder")
        return super().get_encoder(name)

    def get_claim_encoder(self, name: str) -> Callable[[Sequence[str]], np.ndarray]:
        self._record_use("claim_encoder")
        return super().get_claim_encoder(name)

    @cached_property
    def versions(self) -> dict[str, str]:
        choices = load_params(self._workspace).train.word_vectors
        local_files = filter(Path.is_file, (self._workspace.root / Path(choice).expanduser() for choice in choices))
        student_version = WorkspaceEncoder(self._workspace, ENCODER).student_version
        return {
            "word_vectors": f"{choices} {[(stat.st_size, stat.st_mtime_ns) for stat in map(Path.stat, local_files)]}",
            "encoder": ENCODER_VERSION,
            "claim_encoder": f"{hash_module_code('caribcheck.nlp.claim_encoder')} {student_version}",
        }

    def _record_use(self, resource: str) -> None:
        self.used_versions[resource] = self.versions[resource]


class Trial(NamedTuple):
    # One per test set.
    runs: list[Run]
    metadata: dict[str, Any]


class TrialCache:
    def __init__(self, workspace: Workspace) -> None:
        self._directory, self._resources = workspace / STATE / "experiments", TrackedResources(workspace)
        self._word_vectors = load_params(workspace).train.word_vectors

    def get_trial(
        self, entry: Entry, seed: int, train_set: Examples, test_sets: Sequence[Examples], should_train: bool
    ) -> Trial | None:
        """Returns the trial for these rows, settings, code and resources; None if uncached and not `should_train`."""
        detector = self.build_detector(entry, seed)
        model_key = [detector.name, asdict(detector.settings), _hash_code_cached(type(detector).__module__)]
        key = json.dumps([model_key, [hash_examples(examples) for examples in (train_set, *test_sets)]])
        path = self._directory / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.json"
        if should_train and self._needs_training(self._read_record(path)):
            log.info("%s, run %d: training on %s texts", entry.name, seed + 1, f"{len(train_set):,}")
            start_time = time.monotonic()
            self._resources.used_versions.clear()
            detector.fit(train_set)
            predictions = [detector.predict_examples(test_set).round(7).tolist() for test_set in test_sets]
            settings = {name: value for name, value in asdict(detector.settings).items() if value is not None}
            inputs = {"metadata": settings | detector.metadata, "resources": self._resources.used_versions}
            write_json(path, {"predictions": predictions, "threshold": detector.threshold, **inputs})
            log.info("  %.0f s", time.monotonic() - start_time)
        if not (record := self._read_record(path)):
            return None
        runs = [Run(np.array(predictions), record["threshold"]) for predictions in record["predictions"]]
        return Trial(runs, record["metadata"])

    def _read_record(self, path: Path) -> dict[str, Any]:
        record = read_json(path)
        return record if record and record["resources"].items() <= self._resources.versions.items() else {}

    def _needs_training(self, record: dict[str, Any]) -> bool:
        """Returns True if nothing is cached, or if it used fallback word vectors and others are now selected."""
        if not record:
            return True
        used_vectors = record["metadata"].get("word_vectors")
        used_fallback = any(used_vectors in (choice, Path(choice).stem) for choice in self._word_vectors[1:])
        return used_fallback and used_vectors != self._resources.get_word_vectors().stem

    def build_detector(self, entry: Entry, seed: int) -> Detector:
        settings = replace(entry.settings, seed=seed)
        if isinstance(entry.model, type):
            return entry.model(entry.name, settings, self._resources)
        return build_detector(entry.model or entry.name, settings, self._resources)


def hash_examples(examples: Examples) -> str:
    return hashlib.sha256(json.dumps([examples.texts, examples.labels, examples.classes]).encode()).hexdigest()[:12]
