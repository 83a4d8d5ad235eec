"""A multilayer perceptron on named features."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from caribcheck.training.mlp import compute_mlp_logits

Features = Mapping[str, float]


class FeatureModel:
    """`weights` has a row of hidden weights per feature, under the key `feature.NAME`."""

    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self.weights = weights
        self._names = sorted(key.removeprefix("feature.") for key in self.weights if key.startswith("feature."))
        self._hidden = np.array([self.weights[f"feature.{name}"] for name in self._names])

    def compute_logits(self, rows: Sequence[Features]) -> NDArray[np.float64]:
        """Computes in double precision, so that a rounded result does not depend on the other rows."""
        inputs = np.array([[row[name] for name in self._names] for row in rows], np.float64).reshape(
            -1, len(self._names)
        )
        weights = self.weights
        return (
            compute_mlp_logits(inputs, self._hidden, weights["hidden_bias"], weights["output"]) + weights["output_bias"]
        )
