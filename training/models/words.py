"""The base classes of models on word vectors: vocabulary, embedding and serialization."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import nn

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.text.patterns import WORD
from caribcheck.training.examples import Examples
from caribcheck.training.features.word_vectors import read_vectors
from caribcheck.training.models.network import NetworkDetector

# Saved in addition to the training vocabulary, so that a saved model has vectors for unseen words.
_COMMON_VECTOR_COUNT = 30_000


class WordDetector(NetworkDetector):
    """Row 0 of the embedding is all zeros, and represents padding and out-of-vocabulary words."""

    @abstractmethod
    def layers(self, embedding: nn.Embedding) -> nn.Module:
        """Returns the network, which must keep `embedding` (passed frozen) as its attribute `embedding`."""

    def tokenize_text(self, text: str) -> list[str]:
        return WORD.findall(text.lower())

    def build_word_vectors(self, sentences: list[list[str]]) -> dict[str, np.ndarray]:
        path, training_words = self.resources.get_word_vectors(), {word for words in sentences for word in words}
        vectors = read_vectors(path, training_words, _COMMON_VECTOR_COUNT)
        if training_words.isdisjoint(vectors):
            raise CaribcheckError(f"{path} has no vector for any training word: check train.word_vectors")
        self.metadata["word_vectors"] = path.stem
        return vectors

    def init_network(self, examples: Examples) -> None:
        vectors = self.build_word_vectors([self.tokenize_text(text) for text in examples.texts])
        distinct_vectors = {id(vector): vector for vector in vectors.values()}
        row_by_id = {key: row for row, key in enumerate(distinct_vectors, 1)}
        matrix = torch.from_numpy(np.stack(list(distinct_vectors.values())))
        vocabulary = {word: row_by_id[id(vector)] for word, vector in vectors.items()}
        self._set_vocabulary(vocabulary, nn.functional.pad(matrix, (0, 0, 1, 0)))

    def encode_texts(self, texts: Sequence[str]) -> list[list[int]]:
        sentences = (self.tokenize_text(text)[: self.settings.max_tokens] for text in texts)
        return [[self._vocabulary.get(word, 0) for word in words] or [0] for words in sentences]

    def write(self, directory: Path) -> None:
        write_json(directory / "vocabulary.json", self._vocabulary)
        weights = {name: tensor.cpu().clone() for name, tensor in self.network.state_dict().items()}
        save_file(weights, directory / "network.safetensors")

    def read(self, directory: Path) -> None:
        weights = load_file(directory / "network.safetensors")
        self._set_vocabulary(read_json(directory / "vocabulary.json"), weights["embedding.weight"])
        self.network.load_state_dict(weights)

    def _set_vocabulary(self, vocabulary: dict[str, int], matrix: torch.Tensor) -> None:
        self._vocabulary = vocabulary
        self.network = self.layers(nn.Embedding.from_pretrained(matrix, padding_idx=0))


class KerasLike(WordDetector):
    """The base class of networks whose papers used Keras: its Adam defaults and its weight initialization."""

    @abstractmethod
    def build_network(self, embedding: nn.Embedding) -> nn.Module: ...

    def layers(self, embedding: nn.Embedding) -> nn.Module:
        """Returns the network with Keras's initialization. With torch's smaller weights, deep activations vanish."""
        network = self.build_network(embedding)
        for name, weight in network.named_parameters():
            if "bias" in name:
                nn.init.zeros_(weight)
            elif "weight_hh" in name:
                nn.init.orthogonal_(weight)
            elif weight is not embedding.weight:
                nn.init.xavier_uniform_(weight)
            if "bias_ih" in name:
                # The second LSTM gate is the forget gate.
                nn.init.ones_(weight.data.chunk(4)[1])
        return network

    def optimizer(self) -> torch.optim.Optimizer:
        weights = [weight for weight in self.network.parameters() if weight.requires_grad]
        return torch.optim.Adam(weights, cast(float, self.settings.learning_rate), eps=1e-7, fused=True)


def left_pad_ids(ids: torch.Tensor, lengths: torch.Tensor, width: int) -> torch.Tensor:
    """Returns `ids` left-padded to `width`, as in Keras, so that the last time step is each text's last word."""
    indices = torch.arange(width, device=ids.device) - (width - lengths[:, None])
    return ids.gather(1, indices.clamp(min=0)) * (indices >= 0)
