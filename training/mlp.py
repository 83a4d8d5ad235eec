"""NumPy inference for a multilayer perceptron, so that prediction imports neither scikit-learn nor torch."""

import numpy as np


def compute_mlp_logits(
    inputs: np.ndarray, hidden_weights: np.ndarray, bias: np.ndarray, output_weights: np.ndarray
) -> np.ndarray:
    """Applies a ReLU layer with `hidden_weights` and `bias`, then `output_weights`, without an output bias."""
    return np.maximum(inputs @ hidden_weights + bias, 0) @ output_weights
