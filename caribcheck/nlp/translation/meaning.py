"""Scores whether a translation keeps the meaning of its source, with the multilingual encoder.

One wrong noun barely moves a sentence's vector, so the score also aligns the words. Where the encoder does not know a
word it cannot confirm its translation, and the score is low. benchmarks/quality/translation.py measures the filter.
"""

import json
import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from caribcheck.cache.code_hash import hash_module_code
from caribcheck.cache.item_cache import ItemCache
from caribcheck.core.parallel import split_into_batches
from caribcheck.core.progress import track_progress
from caribcheck.core.text.normalize import fold_text
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.inference.encoder_engine import TokenStates
from caribcheck.nlp.inference.model_ids import ENCODER, resolve_model
from caribcheck.nlp.inference.sentence_encoder import get_engine
from caribcheck.nlp.lexicon.entities import get_stop_words

# These constants were chosen on the development data, and are valid only for ENCODER.
MIN_SCORE = 1.65
# A free translation aligns all its words loosely, whereas a substitution is an outlier among well-aligned words.
# The worst alignment is therefore measured relative to this share of the mean alignment.
_MEAN_ALIGNMENT_SHARE = 0.75
# The encoder spreads a sentence's meaning over all its tokens. Subtracting this share leaves each word's own.
_SENTENCE_SHARE = 0.7
# The similarity of a word that is copied, such as a name.
_COPY_SIMILARITY = 0.9
# The worst of more words is worse by chance, so the score gains this much per unit of log length.
_LENGTH_SLOPE, _MIN_WORD_COUNT, _MAX_WORD_COUNT = 0.4, 11, 30
_PAIRS_PER_CHUNK = 256

_get_stop_words = cache(get_stop_words)


class TranslationPair(NamedTuple):
    language: str
    text: str
    translation: str

    @property
    def cache_key(self) -> str:
        return json.dumps(self)


class Similarity(NamedTuple):
    sentence_cosine: float
    # The mean, over both directions, of the cosine of the worst-aligned content word with its best match.
    worst_alignment: float
    # The mean of that cosine over the translation's content words.
    mean_alignment: float
    word_count: int

    @property
    def score(self) -> float:
        margin = self.worst_alignment - _MEAN_ALIGNMENT_SHARE * self.mean_alignment
        length_term = _LENGTH_SLOPE * math.log(min(max(self.word_count, _MIN_WORD_COUNT), _MAX_WORD_COUNT))
        return self.sentence_cosine + margin + length_term


class _EncodedSentence(NamedTuple):
    vector: np.ndarray
    words: np.ndarray
    word_vectors: np.ndarray
    is_content_word: np.ndarray


def open_score_cache(cache_file: Path) -> ItemCache:
    return ItemCache(cache_file, hash_module_code(__name__), kind="meaning")


def find_changed_pairs(pairs: Sequence[TranslationPair], cache_file: Path) -> set[TranslationPair]:
    """Returns the pairs that score below MIN_SCORE. Skips creoles, which the encoder does not know."""
    pairs_by_key = {
        pair.cache_key: pair for pair in pairs if pair.language not in CREOLES and pair.text != pair.translation
    }
    if not pairs_by_key:
        return set()

    def compute_scores(keys: list[str]) -> Iterator[tuple[str, float]]:
        # The engine batches texts of equal length, so chunks of similar length produce full batches.
        chunks = split_into_batches(sorted(keys, key=len), _PAIRS_PER_CHUNK)
        for chunk in track_progress(chunks, f"verifying {len(keys):,} translations"):
            similarities = compute_similarities([pairs_by_key[key] for key in chunk])
            yield from zip(chunk, (similarity.score for similarity in similarities), strict=True)

    scores = open_score_cache(cache_file).get_or_compute(list(pairs_by_key), compute_scores)
    return {pairs_by_key[key] for key, score in scores.items() if score < MIN_SCORE}


def compute_similarities(pairs: Sequence[TranslationPair], model_id: str = ENCODER) -> list[Similarity]:
    texts = list(dict.fromkeys(text for pair in pairs for text in (pair.text, pair.translation)))
    states = dict(get_engine(resolve_model(model_id)).encode_tokens(texts))
    return [
        _compare_sentences(_pool_words(text, language, states[text]), _pool_words(english, "en", states[english]))
        for language, text, english in pairs
    ]


def _compare_sentences(source: _EncodedSentence, target: _EncodedSentence) -> Similarity:
    cosine = float(source.vector @ target.vector)
    if not (len(source.words) and len(target.words)):
        return Similarity(cosine, 0.0, 1.0, len(source.words))
    cosines = source.word_vectors @ target.word_vectors.T
    cosines = np.where(source.words[:, None] == target.words, np.maximum(cosines, _COPY_SIMILARITY), cosines)
    worst_source = cosines.max(axis=1)[source.is_content_word].min()
    target_cosines = cosines.max(axis=0)[target.is_content_word]
    worst_alignment = float(worst_source + target_cosines.min()) / 2
    return Similarity(cosine, worst_alignment, float(target_cosines.mean()), len(source.words))


def _pool_words(text: str, language: str, tokens: TokenStates) -> _EncodedSentence:
    mean_state, (starts, ends) = tokens.states.mean(axis=0), tokens.offsets.T
    words, vectors = [], []
    for match in re.finditer(r"[^\W_]+", text):
        if (is_in_word := (starts < match.end()) & (ends > match.start())).any():
            words.append(fold_text(match[0]))
            vectors.append(_normalize_vector(tokens.states[is_in_word].mean(axis=0) - _SENTENCE_SHARE * mean_state))
    is_content = np.array([len(word) > 2 and word not in _get_stop_words(language) for word in words], bool)
    is_content = is_content if is_content.any() else ~is_content
    return _EncodedSentence(_normalize_vector(mean_state), np.array(words), np.array(vectors), is_content)


def _normalize_vector(vector: np.ndarray) -> np.ndarray:
    return vector / np.linalg.norm(vector)
