"""The two recurrent networks of Cusmuliuc et al. 2021."""

import numpy as np
import torch
from torch import nn

from caribcheck.training.detector import Settings
from caribcheck.training.examples import Examples
from caribcheck.training.features.stemming import stem_word
from caribcheck.training.features.tagging import tag_text
from caribcheck.training.models.words import KerasLike, left_pad_ids

# Inferred from the paper's parameter counts.
_DIMENSIONS = _UNITS = 100
_VALIDATION_DIVISOR = 5  # One text in this many is held out.
# Epochs without a lower validation loss before the learning rate is halved, and before training stops.
_DECAY_PATIENCE, _STOP_PATIENCE = 2, 3


class _RecurrentDropoutLstm(nn.Module):
    """An LSTM with input and recurrent dropout, which torch's lacks. As in Keras, masks are fixed across time steps."""

    def __init__(self, embedding: nn.Embedding, output_count: int) -> None:
        super().__init__()
        self.embedding, self.dropout = embedding, nn.Dropout(0.3)
        self.input_dropout, self.recurrent_dropout = nn.Dropout(0.2), nn.Dropout(0.2)
        self.cell, self.head = nn.LSTMCell(_DIMENSIONS, _UNITS), nn.Linear(_UNITS, output_count)

    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        embeddings = self.dropout(self.embedding(left_pad_ids(ids, lengths, ids.shape[1]).T))
        embeddings = embeddings * self.input_dropout(torch.ones_like(embeddings[0]))
        hidden_state = cell_state = embeddings.new_zeros(len(ids), _UNITS)
        dropout_mask = self.recurrent_dropout(torch.ones_like(hidden_state))
        for embedding in embeddings:
            hidden_state, cell_state = self.cell(embedding, (hidden_state * dropout_mask, cell_state))
        return self.head(hidden_state)


class Word2VecLstm(KerasLike):
    """Fits Word2Vec to the stemmed training texts. A fifth of the texts controls rate decay and early stopping."""

    defaults = Settings(epochs=8, batch_size=16, learning_rate=1e-3, max_tokens=256, balanced=False)
    research_modules = ("gensim",)

    def tokenize_text(self, text: str) -> list[str]:
        return list(map(stem_word, super().tokenize_text(text)))

    def build_word_vectors(self, sentences: list[list[str]]) -> dict[str, np.ndarray]:
        from gensim.models import Word2Vec

        self.metadata["word_vectors"] = "Word2Vec, fitted to the training texts"
        # More than one worker would make the result nondeterministic.
        keyed_vectors = Word2Vec(sentences, vector_size=_DIMENSIONS, min_count=1, workers=1, seed=self.settings.seed).wv
        return dict(zip(keyed_vectors.index_to_key, keyed_vectors.vectors, strict=True))

    def build_network(self, embedding: nn.Embedding) -> nn.Module:
        return _RecurrentDropoutLstm(embedding.requires_grad_(), self.outputs)

    def _fit(self, examples: Examples) -> list[float]:
        order = np.random.default_rng(self.settings.seed).permutation(len(examples))
        validation_indices, train_indices = np.split(order, [len(order) // _VALIDATION_DIVISOR])
        self._validation = examples.select_rows(validation_indices)
        return super()._fit(examples.select_rows(train_indices))

    def on_epoch_end(self, scores: list[float]) -> float:
        probabilities = self.probabilities(self._validation.texts)
        scores.append(-np.log(probabilities[np.arange(len(probabilities)), self._validation.labels] + 1e-7).sum())
        stale_epoch_count = len(scores) - 1 - int(np.argmin(scores))
        return {_DECAY_PATIENCE: 0.5, _STOP_PATIENCE: 0.0}.get(stale_epoch_count, 1.0)


class _StackedBiLstm(nn.Module):
    def __init__(self, embedding: nn.Embedding, output_count: int) -> None:
        super().__init__()
        self.embedding = embedding
        self.lower = nn.LSTM(embedding.embedding_dim, 64, bidirectional=True)
        self.upper = nn.LSTM(2 * 64, 32, bidirectional=True)
        self.dropout, self.head = nn.Dropout(0.25), nn.Linear(2 * 32, output_count)

    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        states, _ = self.lower(self.embedding(left_pad_ids(ids, lengths, ids.shape[1]).T))
        _, (final_states, _) = self.upper(states)
        return self.head(self.dropout(torch.cat(list(final_states), dim=1)))


class GloveBiLstm(KerasLike):
    defaults = Settings(epochs=5, batch_size=32, learning_rate=1e-3, max_tokens=512, balanced=False)
    research_modules = ("spacy",)

    def tokenize_text(self, text: str) -> list[str]:
        return list(tag_text(text).lemmas)

    def build_network(self, embedding: nn.Embedding) -> nn.Module:
        return _StackedBiLstm(embedding, self.outputs)
