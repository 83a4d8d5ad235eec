"""The interface that every model implements."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Protocol

import numpy as np

from caribcheck.nlp.inference.model_ids import ENCODER as ENCODER
from caribcheck.nlp.inference.model_ids import resolve_model
from caribcheck.nlp.research_extra import require_research_extra
from caribcheck.training.examples import REAL_AND_FALSE, Examples


class ModelResources(Protocol):
    """Resources that the caller injects into a model, because this package cannot import their providers."""

    def get_word_vectors(self) -> Path:
        """Returns the path of a file in GloVe format."""

    def get_encoder(self, name: str) -> Callable[[Sequence[str]], np.ndarray]:
        """Returns a sentence encoder that maps each text to an int8 vector with norm 127."""

    def get_claim_encoder(self, name: str) -> Callable[[Sequence[str]], np.ndarray]:
        """Returns a sentence encoder for claims: it strips links, lead-ins and full stops, and supports creoles."""


@dataclass(frozen=True)
class Settings:
    """Hyperparameters. None selects the value in the model's `defaults`. A model ignores fields it does not use."""

    seed: int = 0
    epochs: int | None = None
    batch_size: int | None = None
    learning_rate: float | None = None
    max_tokens: int | None = None
    # Whether to give each class the same total weight.
    balanced: bool | None = None

    def apply_defaults(self, defaults: "Settings") -> "Settings":
        return replace(defaults, **{name: value for name, value in vars(self).items() if value is not None})


class Detector(ABC):
    """Base class of all models. The `registry` module builds, saves and loads them."""

    defaults: ClassVar[Settings] = Settings()
    # The modules of the `research` extra that the model imports.
    research_modules: ClassVar[tuple[str, ...]] = ()

    def __init__(self, name: str, settings: Settings, resources: ModelResources) -> None:
        self.name, self.settings, self.resources = name, settings.apply_defaults(self.defaults), resources
        self.classes: tuple[str, ...] = REAL_AND_FALSE
        # The minimum risk at which a claim is flagged.
        self.threshold = 0.5
        # Other inputs that affect results, such as the word vectors used. Saved with the model.
        self.metadata: dict[str, Any] = {"device": "CPU"}
        # The file in which an iteratively trained model saves its state, and from which it resumes.
        self.checkpoint_path: Path | None = None

    def require_dependencies(self) -> None:
        require_research_extra(f"the model {self.name}", *self.research_modules)

    def pin_encoder(self, default_id: str = ENCODER) -> str:
        """Returns the id of the encoder, at the commit that the model was fitted on. The first call records it."""
        if "encoder_revision" not in self.metadata:
            name, revision = resolve_model(self.metadata.get("encoder", default_id))
            self.metadata |= {"encoder": name, "encoder_revision": revision}
        return f"{self.metadata['encoder']}@{self.metadata['encoder_revision']}"

    def fit(self, examples: Examples) -> list[float]:
        """Trains and returns the per-step losses, if any. Deterministic for a given seed on the CPU."""
        self.require_dependencies()
        self.classes = examples.classes
        return self._fit(examples)

    def predict_risks(self, texts: Sequence[str]) -> np.ndarray:
        """Returns the probability that each claim is false."""
        return self.probabilities(texts)[:, 1] if len(texts) else np.zeros(0)

    def predict_examples(self, examples: Examples) -> np.ndarray:
        """Returns class probabilities. Override it to use other columns than the text, such as the parent post."""
        return self.probabilities(examples.texts)

    @abstractmethod
    def _fit(self, examples: Examples) -> list[float]: ...

    @abstractmethod
    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        """Returns an array with one row per text and one column per class."""

    @abstractmethod
    def write(self, directory: Path) -> None:
        """Saves the fitted parameters in `directory`, never as a pickle."""

    @abstractmethod
    def read(self, directory: Path) -> None:
        """Loads the parameters that `write` saved in `directory`."""
