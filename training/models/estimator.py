"""The base class of scikit-learn models: fitting, prediction and serialization with skops."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from zipfile import ZIP_DEFLATED

import numpy as np

from caribcheck.core.errors import CaribcheckError
from caribcheck.training.detector import Detector
from caribcheck.training.examples import Examples
from caribcheck.training.migrations import MODELS_PACKAGE, migrate_skops_archive

_FILE = "estimator.skops"
# Models are downloaded from a DVC remote, so loading one must not execute arbitrary code.
_TRUSTED = ("sklearn.", "scipy.sparse.", "numpy.dtype", "numpy.random.", f"{MODELS_PACKAGE}.")
# A model calls its stored functions on the input texts, and some scikit-learn functions read files or run programs.
_TRUSTED_FUNCTIONS = ("sklearn.feature_selection.", "sklearn.metrics.", "numpy.random.", f"{MODELS_PACKAGE}.")


class EstimatorDetector(Detector):
    @abstractmethod
    def estimator(self) -> Any:
        """Returns an unfitted estimator that accepts the output of `extract_features` and has `predict_proba`."""

    def extract_features(self, texts: Sequence[str]) -> Any:
        return list(texts)

    @property
    def class_weight(self) -> str | None:
        return "balanced" if self.settings.balanced else None

    def _fit(self, examples: Examples) -> list[float]:
        self._fitted_estimator = self.estimator().fit(self.extract_features(examples.texts), examples.labels)
        return []

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        # `predict_proba` has no column for a class that was absent from the training data.
        probabilities = np.zeros((len(texts), len(self.classes)))
        probabilities[:, self._fitted_estimator.classes_] = self._fitted_estimator.predict_proba(
            self.extract_features(texts)
        )
        return probabilities

    def write(self, directory: Path) -> None:
        import skops.io

        skops.io.dump(self._fitted_estimator, directory / _FILE, compression=ZIP_DEFLATED)

    def read(self, directory: Path) -> None:
        import skops.io

        content = migrate_skops_archive((path := directory / _FILE).read_bytes())
        types = skops.io.get_untrusted_types(data=content)
        if untrusted_types := [name for name in types if not _is_trusted_type(name)]:
            raise CaribcheckError(f"{path} contains untrusted types: {', '.join(untrusted_types)}; retrain the model")
        self._fitted_estimator = skops.io.loads(content, trusted=types)


def _is_trusted_type(name: str) -> bool:
    """Returns whether `name` is defined in a trusted module. Being imported by a trusted module is not sufficient."""
    if not name.startswith(_TRUSTED):
        return False
    definition = resolve_name(name)
    defining_name = f"{getattr(definition, '__module__', '')}.{getattr(definition, '__name__', '')}"
    return defining_name.startswith(_TRUSTED if isinstance(definition, type) else _TRUSTED_FUNCTIONS)
