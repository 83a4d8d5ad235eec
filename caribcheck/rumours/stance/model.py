"""The relevance and stance classifiers, which predict from a post's features."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit, softmax

from caribcheck.nlp.inference.model_ids import ENCODER
from caribcheck.nlp.inference.shipped_weights import load_weights, save_weights
from caribcheck.rumours.stance.features import PostFeatures
from caribcheck.training.mlp import compute_mlp_logits

WEIGHTS_PATH = Path(__file__).with_name("engine.safetensors")


class StanceModel(NamedTuple):
    """The first row of each layer is its intercept."""

    # Relevance is a network with one hidden layer.
    hidden: np.ndarray
    relevance: np.ndarray
    # A column for each of STANCES.
    stance: np.ndarray

    @classmethod
    def load_pretrained(cls) -> "StanceModel":
        return cls(**load_weights(WEIGHTS_PATH, ENCODER))

    def save(self, path: Path) -> None:
        arrays = {name: np.ascontiguousarray(array, np.float32) for name, array in self._asdict().items()}
        save_weights(arrays, path, ENCODER)

    def predict_relevance(self, features: PostFeatures) -> np.ndarray:
        logits = compute_mlp_logits(features.relevance, self.hidden[1:], self.hidden[0], self.relevance[1:])
        return expit(self.relevance[0] + logits) * ~features.is_other_claim

    def predict_stances(self, features: PostFeatures) -> np.ndarray:
        return softmax(self.stance[0] + stack_stance_features(features) @ self.stance[1:], axis=1)


def stack_stance_features(features: PostFeatures) -> sparse.csr_array:
    dense_features = sparse.csr_array(np.hstack([features.stance, 2 * features.vector_difference]))
    return sparse.hstack([dense_features, 3 * features.hashed_ngrams], "csr")
