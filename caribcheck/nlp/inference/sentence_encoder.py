"""The sentence encoder: a hub model run with CTranslate2, with a per-text vector cache."""

import os
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from caribcheck.cache.item_cache import ItemCache
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import track_progress
from caribcheck.nlp.inference.encoder_engine import ENCODER_VERSION, EncoderEngine
from caribcheck.nlp.inference.hub import get_or_convert_model
from caribcheck.nlp.inference.model_ids import HubModel, resolve_model
from caribcheck.nlp.inference.vectors import Vectors

_TEXTS_PER_CHUNK = 4096


class SentenceEncoder:
    """Loads the model only on a cache miss."""

    def __init__(self, model_id: str, cache_file: Path) -> None:
        self._model_id, self._cache_file = model_id, cache_file

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Returns an int8 vector per text, from its first 128 tokens. Compare with `compute_cosine_similarities`."""
        if not texts:
            return np.zeros((0, 0), np.int8)
        item_cache = ItemCache(self._cache_file, self.get_cache_version(), kind=self.model.name)
        # The engine batches texts of equal length, so chunks of similar length produce full batches.
        order = np.argsort(np.fromiter(map(len, texts), np.int64), kind="stable")
        vectors = np.zeros((0, 0), np.int8)
        for start in track_progress(range(0, len(texts), _TEXTS_PER_CHUNK), f"encoding {len(texts):,} texts"):
            rows = order[start : start + _TEXTS_PER_CHUNK]
            chunk = [texts[row] for row in rows.tolist()]
            vector_bytes = item_cache.get_or_compute_bytes(chunk, self._compute_vectors)
            chunk_bytes = b"".join(map(vector_bytes.__getitem__, chunk))
            chunk_vectors = np.frombuffer(chunk_bytes, np.int8).reshape(len(chunk), -1)
            if not start:
                vectors = np.empty((len(texts), chunk_vectors.shape[1]), np.int8)
            vectors[rows] = chunk_vectors
        return vectors

    def get_cache_version(self) -> str:
        """Returns a key of the model name, revision and code version, which changes when the vectors do."""
        return f"{self.model.name} {self.model.revision} {ENCODER_VERSION}"

    def _compute_vectors(self, texts: list[str]) -> Iterator[tuple[str, bytes]]:
        return ((text, vector.tobytes()) for text, vector in get_engine(self.model).encode_texts(texts))

    @cached_property
    def model(self) -> HubModel:
        return resolve_model(self._model_id, f"could not get the encoder {self._model_id} from the model hub")


def get_engine(model: HubModel) -> EncoderEngine:
    return _get_engine(*model, os.getpid())


@cache
def _get_engine(name: str, revision: str, pid: int) -> EncoderEngine:
    """Caches one engine per process, since it is large. A forked process inherits no threads, so needs its own."""
    from caribcheck.nlp.inference.tokenizer import get_vocabulary_dir  # Slow to import, and cache hits do not need it.

    model_dir = get_or_convert_model(name, revision)
    try:
        return EncoderEngine(model_dir, get_vocabulary_dir(name, revision))
    except (RuntimeError, ValueError) as error:
        raise CaribcheckError(f"{name} is not a sentence encoder: {error}") from error
