"""Computes sentence vectors with a converted CTranslate2 encoder."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from joblib import cpu_count

from caribcheck.nlp.inference.batching import batch_by_length
from caribcheck.nlp.inference.vectors import Vectors, quantize_vectors

# An opaque label. Change it when a text's vector changes: conversion, tokenization, pooling or quantization.
ENCODER_VERSION = "5a9532914ca25e14ebc14e8ed04ab8167fcd46c1c8a0d378c07d3a4d1a8909c4"

_MAX_TOKENS = 128
# Enough for the longest segment that is translated.
_MAX_ALIGNED_TOKENS = 256
_TOKENS_PER_BATCH = 1024


def load_ctranslate2_encoder(model_dir: Path) -> Any:
    import ctranslate2  # Slow to import, and cache hits do not need it.

    return ctranslate2.Encoder(str(model_dir), compute_type="int8", inter_threads=cpu_count(), intra_threads=1)


class TokenStates(NamedTuple):
    """A row per token: its start and end index in the text, and its last hidden state."""

    offsets: np.ndarray
    states: np.ndarray


class EncoderEngine:
    def __init__(self, model_dir: Path, vocabulary_dir: Path) -> None:
        from caribcheck.nlp.inference.tokenizer import load_tokenizer

        self._model = load_ctranslate2_encoder(model_dir)
        self._tokenizer_file = model_dir / "tokenizer" / "tokenizer.json"
        self._tokenizer = load_tokenizer(self._tokenizer_file, vocabulary_dir, _MAX_TOKENS)

    def encode_texts(self, texts: list[str]) -> Iterator[tuple[str, Vectors]]:
        """Yields (text, vector) pairs in arbitrary order."""
        token_ids = [tokens.ids for tokens in self._tokenizer(texts)]
        for index, vector in self._run_batches(token_ids, lambda states: quantize_vectors(states.mean(axis=1))):
            yield texts[index], vector

    def encode_tokens(self, texts: list[str]) -> Iterator[tuple[str, TokenStates]]:
        """Yields (text, token states) pairs in arbitrary order."""
        encodings = self._offset_tokenizer.encode_batch(texts)
        for index, states in self._run_batches([encoding.ids for encoding in encodings], lambda states: states):
            yield texts[index], TokenStates(np.array(encodings[index].offsets), states)

    @cached_property
    def _offset_tokenizer(self) -> Any:
        """The full tokenizer. `_tokenizer` loads faster, but computes no offsets."""
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self._tokenizer_file))
        tokenizer.no_padding()
        tokenizer.enable_truncation(_MAX_ALIGNED_TOKENS)
        tokenizer.encode_special_tokens = True
        return tokenizer

    def _run_batches(
        self, token_ids: list[list[int]], pool_states: Callable[[np.ndarray], np.ndarray]
    ) -> Iterator[tuple[int, np.ndarray]]:
        """Yields each sequence's index and its row of `pool_states`, which takes a batch's hidden states."""
        batches = batch_by_length(map(len, token_ids), _TOKENS_PER_BATCH)

        def encode_batch(batch: list[int]) -> np.ndarray:
            states = self._model.forward_batch([token_ids[index] for index in batch]).last_hidden_state
            return pool_states(np.array(states))

        with ThreadPoolExecutor(cpu_count()) as executor:
            for batch, rows in zip(batches, executor.map(encode_batch, batches), strict=True):
                yield from zip(batch, rows, strict=True)
