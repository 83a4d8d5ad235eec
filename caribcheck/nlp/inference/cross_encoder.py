"""Int8 CPU inference for cross-encoders, which score a pair of texts: rerankers and entailment models."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from joblib import cpu_count
from numpy.typing import NDArray
from safetensors import safe_open

from caribcheck.core.errors import CaribcheckError
from caribcheck.nlp.inference.batching import batch_by_length
from caribcheck.nlp.inference.encoder_engine import load_ctranslate2_encoder
from caribcheck.nlp.inference.hub import get_or_convert_model
from caribcheck.nlp.inference.hub_errors import load_hub_files
from caribcheck.nlp.inference.model_ids import resolve_model, split_model_id
from caribcheck.nlp.inference.shipped_weights import load_weights
from caribcheck.nlp.inference.tokenizer import TextPair, Texts, Tokenize, Tokens, get_vocabulary_dir, load_tokenizer

FloatArray = NDArray[np.float32]
T = TypeVar("T")

RELATIONS = ("entailment", "neutral", "contradiction")

_MAX_TOKENS = 256
# Far more than _MAX_TOKENS can cover. It bounds the tokenization time of a long text.
_MAX_CHARACTERS = 4000
_TOKENS_PER_BATCH = 1024
_PAIRS_PER_CHUNK = 1024
# By `model_type`: the two layers that map the first token's hidden state to logits.
_HEAD_LAYERS = {
    "bert": ("bert.pooler.dense", "classifier"),
    "roberta": ("classifier.dense", "classifier.out_proj"),
    "xlm-roberta": ("classifier.dense", "classifier.out_proj"),
    "deberta-v2": ("pooler.dense", "classifier"),
}


class CrossEncoder:
    """Loads the model lazily. The result for a pair does not depend on the other pairs in its batch."""

    def __init__(self, model_id: str, adapter_path: Path | None = None) -> None:
        """`adapter_path` has low-rank updates of the encoder, and a head that replaces the model's."""
        self._model_id, self.name, self._adapter_path = model_id, split_model_id(model_id)[0], adapter_path

    @property
    def labels(self) -> list[str]:
        return [label.lower() for _, label in sorted(self._config.get("id2label", {}).items())]

    def compute_logits(self, pairs: Sequence[TextPair]) -> FloatArray:
        """Returns a row per pair and a column per label. A reranker takes (query, passage) and has one label."""
        return self._apply_head(self.compute_features(pairs)[:, 0])

    def predict_entailment(self, pairs: Sequence[TextPair]) -> FloatArray:
        """Returns the probability of each of RELATIONS for each (premise, hypothesis)."""
        return compute_softmax(self.compute_relation_logits(self.compute_features(pairs)[:, 0]))

    def compute_features(self, pairs: Sequence[TextPair]) -> FloatArray:
        """Returns the head's input, the first token's state, with the shape (pairs, 1, hidden size)."""
        inputs = [(_sanitize_text(text_a), _sanitize_text(text_b)) for text_a, text_b in pairs]
        chunks = (inputs[start : start + _PAIRS_PER_CHUNK] for start in range(0, len(pairs), _PAIRS_PER_CHUNK))
        rows = [self._engine(self._tokenizer(chunk)) for chunk in chunks]
        return np.concatenate(rows) if rows else np.zeros((0, 1, 0), np.float32)

    def _apply_head(self, states: FloatArray) -> FloatArray:
        pooler, pooler_bias, classifier, classifier_bias = self._head
        activation = _apply_gelu if self._config["model_type"] == "deberta-v2" else np.tanh
        # Row by row, because BLAS rounds a row differently in matrices of different heights.
        rows = [classifier @ activation(pooler @ state + pooler_bias) + classifier_bias for state in states]
        return np.array(rows, np.float32).reshape(len(states), len(classifier))

    def compute_relation_logits(self, states: FloatArray) -> FloatArray:
        """Returns logits in the order of RELATIONS, regardless of the model's label order."""
        if set(self.labels) != set(RELATIONS):
            raise CaribcheckError(f"{self.name} is not an entailment model: labels {self.labels}, expected {RELATIONS}")
        return self._apply_head(states)[:, [self.labels.index(relation) for relation in RELATIONS]]

    @cached_property
    def revision(self) -> str:
        return resolve_model(self._model_id).revision

    def _load_file(self, file_name: str, load: Callable[[Path], T]) -> T:
        from huggingface_hub import hf_hub_download

        def download_and_load() -> T:
            return load(Path(hf_hub_download(self.name, file_name, revision=self.revision)))

        error_prefix = f"could not get the model {self.name} from the model hub"
        return load_hub_files(self.name, self.revision, error_prefix, download_and_load)

    @cached_property
    def _config(self) -> dict[str, Any]:
        config = self._load_file("config.json", lambda path: json.loads(path.read_bytes()))
        is_classifier = any(name.endswith("ForSequenceClassification") for name in config.get("architectures", []))
        if not is_classifier or config["model_type"] not in _HEAD_LAYERS:
            raise CaribcheckError(f"{self.name} is not a cross-encoder of a supported type: {', '.join(_HEAD_LAYERS)}")
        return config

    @cached_property
    def _tokenizer(self) -> Tokenize:
        vocabulary_dir, load_cached = get_vocabulary_dir(self.name, self.revision), cache(load_tokenizer)

        def tokenize_pairs(pairs: Texts) -> list[Tokens]:
            # The full vocabulary is read on first use, so any call can find a corrupt file.
            return self._load_file("tokenizer.json", lambda path: load_cached(path, vocabulary_dir, _MAX_TOKENS)(pairs))

        return tokenize_pairs

    @cached_property
    def _head(self) -> list[FloatArray]:
        names = [f"{layer}.{key}" for layer in _HEAD_LAYERS[self._config["model_type"]] for key in ("weight", "bias")]
        if self._adapter_path:
            adapter = load_weights(self._adapter_path, self._model_id)
            return [adapter[name].astype(np.float32) for name in names]

        def read_tensors(path: Path) -> list[FloatArray]:
            with safe_open(path, "numpy") as weights:
                return [weights.get_tensor(name).astype(np.float32) for name in names]

        return self._load_file("model.safetensors", read_tensors)

    @cached_property
    def _engine(self) -> Callable[[list[Tokens]], FloatArray]:
        if self._config["model_type"] != "deberta-v2":
            return _load_ctranslate2_engine(get_or_convert_model(self.name, self.revision, self._adapter_path))
        from caribcheck.nlp.inference.deberta import Deberta  # Slow to import: it imports torch.

        weights_path = self._load_file("model.safetensors", _validate_safetensors)
        return Deberta(self.name, self.revision, self._config, weights_path, _MAX_TOKENS).compute_features


get_cross_encoder = cache(CrossEncoder)


def compute_softmax(logits: FloatArray) -> FloatArray:
    exponentials = np.exp(logits - logits.max(axis=1, keepdims=True))
    return exponentials / exponentials.sum(axis=1, keepdims=True)


def _validate_safetensors(path: Path) -> Path:
    """Raises if the file is truncated or its header is corrupt."""
    with safe_open(path, "numpy"):
        return path


def _sanitize_text(text: str) -> str:
    # The tokenizer rejects lone surrogates, which a truncated emoji produces.
    return text[:_MAX_CHARACTERS].encode(errors="replace").decode()


def _apply_gelu(values: FloatArray) -> FloatArray:
    import torch

    return torch.nn.functional.gelu(torch.from_numpy(values)).numpy()


def _load_ctranslate2_engine(model_dir: Path) -> Callable[[list[Tokens]], FloatArray]:
    engine = load_ctranslate2_encoder(model_dir)

    def compute_first_states(pairs: list[Tokens]) -> FloatArray:
        def run_batch(indices: list[int]) -> FloatArray:
            ids, type_ids = [pairs[index].ids for index in indices], [pairs[index].type_ids for index in indices]
            return np.array(engine.forward_batch(ids, token_type_ids=type_ids).last_hidden_state)[:, :1].copy()

        batches = batch_by_length((len(pair.ids) for pair in pairs), _TOKENS_PER_BATCH)
        with ThreadPoolExecutor(cpu_count()) as executor:
            states = list(executor.map(run_batch, batches))
        return np.concatenate(states)[np.argsort(np.concatenate(batches))]

    return compute_first_states
