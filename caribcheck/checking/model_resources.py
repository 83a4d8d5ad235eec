"""Provides models with the workspace's word vectors and sentence encoders."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from caribcheck.core.params import load_params
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder


class WorkspaceResources:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._encoders: dict[str, SentenceEncoder] = {}

    def get_word_vectors(self) -> Path:
        return self._word_vectors

    def get_encoder(self, name: str) -> Callable[[Sequence[str]], np.ndarray]:
        return self._encoders.setdefault(name, SentenceEncoder(name, self._workspace.get_cache_path("vectors"))).encode

    def get_claim_encoder(self, name: str) -> Callable[[Sequence[str]], np.ndarray]:
        from caribcheck.nlp.claim_encoder import ClaimEncoder  # Slow to import, and most models do not need it.

        return ClaimEncoder(self._workspace, name).encode

    @cached_property
    def _word_vectors(self) -> Path:
        from caribcheck.crawlers.datasets.word_vectors import fetch_word_vectors  # Slow to import, and rarely needed.

        return fetch_word_vectors(load_params(self._workspace).train.word_vectors, self._workspace.root)
