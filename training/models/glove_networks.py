"""The four networks on word vectors of Lucas et al. 2022: a hidden size of 100, trained by RMSProp."""

from typing import cast

import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence

from caribcheck.training.detector import Settings
from caribcheck.training.models.network import build_token_mask
from caribcheck.training.models.words import WordDetector

_HIDDEN_SIZE = 100
# The paper does not specify the kernel size.
_KERNEL_SIZE = 3


class _Recurrent(nn.Module):
    def __init__(self, embedding: nn.Embedding, cell: nn.RNNBase, output_count: int) -> None:
        super().__init__()
        self.embedding, self.cell = embedding, cell
        self.head = nn.Linear(_HIDDEN_SIZE * (1 + cell.bidirectional), output_count)

    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        inputs = pack_padded_sequence(self.embedding(ids), lengths.cpu(), batch_first=True, enforce_sorted=False)
        _, state = self.cell(inputs)
        hidden_state = state[0] if isinstance(state, tuple) else state
        return self.head(torch.cat(list(hidden_state[-2 if self.cell.bidirectional else -1 :]), dim=1))


class _Convolutional(nn.Module):
    def __init__(self, embedding: nn.Embedding, output_count: int) -> None:
        super().__init__()
        self.embedding = embedding
        self.filters = nn.Conv1d(embedding.embedding_dim, _HIDDEN_SIZE, _KERNEL_SIZE, padding="same")
        self.head = nn.Linear(_HIDDEN_SIZE, output_count)

    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        activations = self.filters(self.embedding(ids).transpose(1, 2)).relu()
        return self.head((activations * build_token_mask(ids, lengths)[:, None]).amax(2))


class _PaperNetwork(WordDetector):
    defaults = Settings(epochs=30, batch_size=50, learning_rate=1e-3, max_tokens=100, balanced=False)

    def optimizer(self) -> torch.optim.Optimizer:
        """Returns RMSProp with the defaults of Keras, which the paper used."""
        weights = [weight for weight in self.network.parameters() if weight.requires_grad]
        return torch.optim.RMSprop(weights, cast(float, self.settings.learning_rate), alpha=0.9, eps=1e-7, foreach=True)


class Lstm(_PaperNetwork):
    def layers(self, embedding: nn.Embedding) -> nn.Module:
        return _Recurrent(embedding, nn.LSTM(embedding.embedding_dim, _HIDDEN_SIZE), self.outputs)


class BiGru(_PaperNetwork):
    def layers(self, embedding: nn.Embedding) -> nn.Module:
        return _Recurrent(embedding, nn.GRU(embedding.embedding_dim, _HIDDEN_SIZE, bidirectional=True), self.outputs)


class Rnn(_PaperNetwork):
    def layers(self, embedding: nn.Embedding) -> nn.Module:
        return _Recurrent(embedding, nn.RNN(embedding.embedding_dim, _HIDDEN_SIZE), self.outputs)


class Cnn(_PaperNetwork):
    def layers(self, embedding: nn.Embedding) -> nn.Module:
        return _Convolutional(embedding, self.outputs)
