"""Tokenizes texts or text pairs.

A Unigram tokenizer takes a second and 250 MB to load its 250,000 pieces. Only the pieces that occur in a text affect
its segmentation, so a tokenizer restricted to those gives the same tokens and is built in a millisecond or two.
"""

import json
import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors.numpy import load_file, save_file
from tokenizers import Encoding, Tokenizer, models

from caribcheck.cache.artifact_cache import get_model_artifact_dir, get_or_build_artifact

TextPair = tuple[str, str]
Texts = Sequence[str] | Sequence[TextPair]
Tokenize = Callable[[Texts], list["Tokens"]]

# Increment when the arrays that `_build_vocabulary_arrays` returns change.
VOCABULARY_VERSION = 2
_VOCABULARY_FILE = "vocabulary.safetensors"
# Above this many texts per call, loading the full vocabulary is faster.
_MAX_SUBSET_TEXTS = 1024


class Tokens(NamedTuple):
    ids: list[int]
    type_ids: list[int]


def get_vocabulary_dir(name: str, revision: str) -> Path:
    return get_model_artifact_dir(name, revision, "vocabulary", VOCABULARY_VERSION)


def load_tokenizer(file: Path, vocabulary_dir: Path, max_tokens: int) -> Tokenize:
    """Loads the tokenizer.json `file`. If it is a plain Unigram, caches its vocabulary in `vocabulary_dir`."""
    load_full_tokenizer = cache(lambda: Tokenizer.from_file(str(file)))

    def tokenize_with_full_vocabulary(texts: Texts) -> list[Tokens]:
        encodings = _encode_texts(load_full_tokenizer(), texts, max_tokens)
        return [Tokens(encoding.ids, encoding.type_ids) for encoding in encodings]

    def write_vocabulary(output_dir: Path) -> None:
        save_file(_build_vocabulary_arrays(json.loads(file.read_bytes())), output_dir / _VOCABULARY_FILE)

    def tokenize_texts(texts: Texts) -> list[Tokens]:
        use_full_vocabulary = len(texts) > _MAX_SUBSET_TEXTS or load_full_tokenizer.cache_info().currsize
        return tokenize_with_full_vocabulary(texts) if use_full_vocabulary else subset_tokenizer.tokenize_texts(texts)

    if not os.access(vocabulary_dir, os.R_OK) and not _is_plain_unigram(json.loads(file.read_bytes())):
        return tokenize_with_full_vocabulary
    arrays = load_file(get_or_build_artifact(vocabulary_dir, write_vocabulary) / _VOCABULARY_FILE)
    subset_tokenizer = _SubsetTokenizer(arrays, max_tokens)
    return tokenize_texts


class _SubsetTokenizer:
    def __init__(self, arrays: dict[str, np.ndarray], max_tokens: int) -> None:
        self._max_piece_length, self._max_tokens = arrays["pieces"].shape[1], max_tokens
        self._pieces = arrays["pieces"].view(f"U{self._max_piece_length}")[:, 0]
        self._scores, self._ids, self._required_rows = arrays["scores"], arrays["ids"], arrays["required_rows"]
        self._template = Tokenizer.from_buffer(arrays["template"].tobytes())

    def tokenize_texts(self, texts: Texts) -> list[Tokens]:
        occurring_rows = np.setdiff1d(self._find_occurring_pieces(texts), self._required_rows)
        rows = np.concatenate([self._required_rows, occurring_rows])
        vocabulary = zip(self._pieces[rows].tolist(), self._scores[rows].tolist(), strict=True)
        subset_tokenizer = Tokenizer(models.Unigram(list(vocabulary), unk_id=0, byte_fallback=False))
        for component in ("normalizer", "pre_tokenizer", "post_processor"):
            setattr(subset_tokenizer, component, getattr(self._template, component))
        ids = self._ids[rows].tolist()

        def restore_ids(encoding: Encoding) -> Tokens:
            tokens = zip(encoding.ids, encoding.special_tokens_mask, strict=True)
            return Tokens([index if is_special else ids[index] for index, is_special in tokens], encoding.type_ids)

        return list(map(restore_ids, _encode_texts(subset_tokenizer, texts, self._max_tokens)))

    def _find_occurring_pieces(self, texts: Texts) -> np.ndarray:
        unique_texts = {text for sequence in texts for text in ([sequence] if isinstance(sequence, str) else sequence)}
        normalized_texts = map(self._template.normalizer.normalize_str, unique_texts)
        words = {word for text in normalized_texts for word, _ in self._template.pre_tokenizer.pre_tokenize_str(text)}
        substrings = {
            word[start:end]
            for word in words
            for start in range(len(word))
            for end in range(start + 1, min(start + self._max_piece_length, len(word)) + 1)
        }
        candidates = np.array(list(substrings), self._pieces.dtype)
        rows = np.searchsorted(self._pieces, candidates) % len(self._pieces)
        return rows[self._pieces[rows] == candidates]


def _is_plain_unigram(config: dict[str, Any]) -> bool:
    model, components = config["model"], (config["normalizer"], config["pre_tokenizer"])
    has_added_words = not all(token["special"] for token in config["added_tokens"])
    return model.get("type") == "Unigram" and all(components) and not (model.get("byte_fallback") or has_added_words)


def _build_vocabulary_arrays(config: dict[str, Any]) -> dict[str, np.ndarray]:
    pieces, scores = map(np.array, zip(*config["model"]["vocab"], strict=True))
    ids = np.argsort(pieces)
    # The score of an unknown token is derived from the lowest-scoring piece.
    required_rows = np.argsort(ids)[[config["model"]["unk_id"], scores.argmin()]]
    template = config | {"added_tokens": [], "model": {"type": "Unigram", "vocab": [["", 0.0]]}}
    return {
        "pieces": pieces[ids].view(np.uint32).reshape(len(ids), -1),
        "scores": scores[ids],
        "ids": ids,
        "required_rows": required_rows,
        "template": np.frombuffer(json.dumps(template).encode(), np.uint8),
    }


def _encode_texts(tokenizer: Tokenizer, texts: Texts, max_tokens: int) -> list[Encoding]:
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    # A literal "[SEP]" in a message is tokenized as ordinary text.
    tokenizer.encode_special_tokens = True
    return tokenizer.encode_batch_fast(texts)
