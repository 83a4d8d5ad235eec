"""The two recurrent convolutional networks of Levy, Faara and Rodriguez."""

from collections import Counter

import numpy as np
import torch
from torch import nn

from caribcheck.training.detector import Settings
from caribcheck.training.models.words import KerasLike, left_pad_ids

_KERNEL_SIZE = 5
# Three convolutions, each pooled by 2, give one time step per 8 words after the first 28. Texts are padded to such a
# length, which also suits the first network. Padding to 512 words would make a title cost as much as an article.
_STRIDE, _RECEPTIVE_FIELD = 8, 28
_MAX_VOCABULARY_SIZE, _DIMENSIONS = 20_000, 64


class _CnnLstmNetwork(nn.Module):
    def __init__(self, embedding: nn.Embedding, conv_layers: list[nn.Module], head_layers: list[nn.Module]) -> None:
        super().__init__()
        self.embedding, self.convolutional, self.rest = (
            embedding,
            nn.Sequential(*conv_layers),
            nn.ModuleList(head_layers),
        )

    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        width = _RECEPTIVE_FIELD + ids.shape[1] + -ids.shape[1] % _STRIDE
        embeddings = self.embedding(left_pad_ids(ids, lengths, width))
        activations = self.convolutional(embeddings.transpose(1, 2)).permute(2, 0, 1)
        for layer in self.rest:
            if isinstance(layer, nn.Linear) and activations.ndim == 3:
                activations = activations[-1]
            activations = layer(activations)[0] if isinstance(layer, nn.LSTM) else layer(activations)
        return activations


class _CnnLstm(KerasLike):
    # The paper specifies neither epochs nor batch size. It balanced its classes by adding rows.
    defaults = Settings(epochs=5, batch_size=32, learning_rate=1e-3, max_tokens=512, balanced=True)


class CnnLstm1(_CnnLstm):
    def build_network(self, embedding: nn.Embedding) -> nn.Module:
        convolution = nn.Conv1d(embedding.embedding_dim, 64, _KERNEL_SIZE)
        head_layers = [nn.LSTM(64, 20), nn.LSTM(20, 20), nn.Dropout(0.4)]
        head_layers += [nn.Dropout(0.2), nn.Linear(20, 512), nn.ReLU()]
        head_layers += [nn.Dropout(0.3), nn.Linear(512, 256), nn.ReLU(), nn.Linear(256, self.outputs)]
        return _CnnLstmNetwork(embedding, [nn.Dropout(0.2), convolution, nn.ReLU(), nn.MaxPool1d(4)], head_layers)


class CnnLstm2(_CnnLstm):
    """Trains its embedding from a random initialization, as in the paper."""

    def build_word_vectors(self, sentences: list[list[str]]) -> dict[str, np.ndarray]:
        self.metadata["word_vectors"] = "none: it learns its embedding"
        counts = Counter(word for words in sentences for word in words[: self.settings.max_tokens])
        rng = np.random.default_rng(self.settings.seed)
        words = [word for word, _ in counts.most_common(_MAX_VOCABULARY_SIZE)]
        return dict(zip(words, rng.uniform(-0.05, 0.05, (len(words), _DIMENSIONS)).astype(np.float32), strict=True))

    def build_network(self, embedding: nn.Embedding) -> nn.Module:
        conv_layers: list[nn.Module] = []
        for channel_count in (_DIMENSIONS, 128, 128):
            conv_layers += [nn.Conv1d(channel_count, 128, _KERNEL_SIZE), nn.ReLU(), nn.MaxPool1d(2)]
        head_layers = [
            nn.LSTM(128, 128),
            nn.Dropout(0.1),
            nn.LSTM(128, 128),
            nn.Dropout(0.1),
            nn.Linear(128, self.outputs),
        ]
        return _CnnLstmNetwork(embedding.requires_grad_(), conv_layers, head_layers)
