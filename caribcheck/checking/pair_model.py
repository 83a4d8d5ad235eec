"""Predicts whether a message asserts a fact-checked claim, rejects it, or is about something else.

A cross-encoder with a low-rank adapter reads the claim with a span of the message. A calibrated head combines its
logits with the word alignment.
`scripts.fit.pair_adapter` and `scripts.fit.pair_head` fit the weights; docs/reference/models.md credits the data.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from caribcheck.checking.alignment import Alignment
from caribcheck.checking.feature_model import FeatureModel, Features
from caribcheck.checking.spans import select_span
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.claims.preprocessing import normalize_for_encoder
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.inference.cross_encoder import compute_softmax, get_cross_encoder
from caribcheck.nlp.inference.model_ids import ENCODER, PAIR_MODEL
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.nlp.inference.shipped_weights import load_weights
from caribcheck.nlp.inference.vectors import dequantize_vectors

ASSERTS, REJECTS, OTHER = range(3)
ADAPTER_PATH = Path(__file__).with_name("pair_adapter.safetensors")
HEAD_PATH = Path(__file__).with_name("pair_head.safetensors")
_MAX_DIFFERENCES, _MAX_ADDITIONS = 5, 8


class PairInput(NamedTuple):
    claim: Claim
    sentences: Sequence[Claim]
    alignment: Alignment
    # The ranker's log-odds, which know how rare the shared words are in the pool.
    relevance: float = 0.0


class Probabilities(NamedTuple):
    # From the two texts alone. They sum to 1.
    asserts: float
    rejects: float
    other: float
    # That the check is the message's own, from `other` and the relevance. It is calibrated on real posts.
    is_match: float


class PairModel:
    def __init__(self, sentence_encoder: SentenceEncoder) -> None:
        self._cross_encoder, self._sentence_encoder = get_cross_encoder(PAIR_MODEL, ADAPTER_PATH), sentence_encoder

    def predict_pairs(self, pairs: Sequence[PairInput]) -> list[Probabilities]:
        if not pairs:
            return []
        logits = self._head.compute_logits(self.compute_features(pairs))
        inputs = compute_calibration_inputs(logits, [pair.relevance for pair in pairs])
        match_probabilities = 1 / (1 + np.exp(-inputs @ self._head.weights["calibration"]))
        rows = np.column_stack([compute_softmax(logits.astype(np.float32)), match_probabilities])
        return [Probabilities(*row) for row in rows.round(6).tolist()]

    def compute_features(self, pairs: Sequence[PairInput]) -> list[Features]:
        # One message has too few pairs to keep every core busy, so the two models run together.
        with ThreadPoolExecutor(1) as executor:
            logit_rows = executor.submit(lambda: list(self._compute_logits(pairs)))
            cosine_rows = list(self._compute_cosines(pairs))
        return [
            pair.alignment.features | _describe_completeness(pair.alignment) | logits | cosines
            for pair, logits, cosines in zip(pairs, logit_rows.result(), cosine_rows, strict=True)
        ]

    def _compute_logits(self, pairs: Sequence[PairInput]) -> Iterator[dict[str, float]]:
        inputs = [(_select_claim_text(pair), _select_span(pair)) for pair in pairs]
        batch = list(dict.fromkeys(inputs))
        logits = dict(zip(batch, self._cross_encoder.compute_logits(batch).tolist(), strict=True))
        for row in map(logits.__getitem__, inputs):
            yield {"asserts_logit": row[ASSERTS] - row[OTHER], "rejects_logit": row[REJECTS] - row[OTHER]}

    def _compute_cosines(self, pairs: Sequence[PairInput]) -> Iterator[dict[str, float]]:
        """Compares the claim with its sentences, and the unmatched words with each other, which finds synonyms."""
        text_groups = [
            (
                [pair.claim.encoder_text],
                [pair.sentences[index].encoder_text for index in pair.alignment.sentence_indices],
                *_select_unmatched_words(pair.alignment),
            )
            for pair in pairs
        ]
        texts = list(dict.fromkeys(text for groups in text_groups for group in groups for text in group))
        vectors = dict(zip(texts, dequantize_vectors(self._sentence_encoder.encode(texts), np.float64), strict=True))
        for groups in text_groups:
            claim, sentences, differences, additions = (np.array([vectors[text] for text in group]) for group in groups)
            word_cosines = (differences @ additions.T).max(axis=1) if len(differences) else np.zeros(1)
            yield {
                "sentence_cosine": (sentences @ claim[0]).max(),
                "span_cosine": sentences.sum(axis=0) @ claim[0] / np.linalg.norm(sentences.sum(axis=0)),
                "has_word_cosines": len(differences) > 0,
                "min_word_cosine": word_cosines.min(),
                "mean_word_cosine": word_cosines.mean(),
            }

    @cached_property
    def _head(self) -> FeatureModel:
        return FeatureModel(load_weights(HEAD_PATH, PAIR_MODEL, ENCODER))


def compute_calibration_inputs(logits: np.ndarray, relevances: Sequence[float]) -> np.ndarray:
    """Returns, per pair, the log-odds that the message asserts or rejects the claim, the relevance, and 1."""
    log_odds = np.logaddexp(logits[:, ASSERTS], logits[:, REJECTS]) - logits[:, OTHER]
    return np.column_stack([log_odds, relevances, np.ones(len(logits))])


def _describe_completeness(alignment: Alignment) -> dict[str, float]:
    """One unmatched word matters far more than its share suggests, and a small network would smooth that step."""
    features = alignment.features
    has_same_polarity = not (
        features["adds_negation"] or features["drops_negation"] or features["has_unmatched_denial"]
    )
    is_word_for_word = not (alignment.differences or alignment.additions) and has_same_polarity
    is_same_order = is_word_for_word and features["backward_share"] < 0.3 and features["message_coverage"] > 0.7
    return {
        "has_all_words": not alignment.differences,
        "is_word_for_word": is_word_for_word,
        "is_literal_translation": is_same_order and features["is_cross_lingual"],
        "has_substitution": bool(alignment.differences and alignment.additions) and features["substitution_max"] > 0,
    }


def _select_unmatched_words(alignment: Alignment) -> tuple[Sequence[str], Sequence[str]]:
    """Returns the differences and the additions, or neither unless each side has a few."""
    if 0 < len(alignment.differences) <= _MAX_DIFFERENCES and 0 < len(alignment.additions) <= _MAX_ADDITIONS:
        return alignment.differences, alignment.additions
    return (), ()


def _select_claim_text(pair: PairInput) -> str:
    """The cross-encoder is more accurate within a language, and reads a creole through its English gloss."""
    is_english = pair.sentences[pair.alignment.anchor_index].language in ("en", *CREOLES)
    # If the original aligns better than its translation, the translation is probably wrong.
    is_english = is_english and not pair.alignment.features["is_cross_lingual"]
    return normalize_for_encoder(pair.claim.english) if is_english and pair.claim.english else pair.claim.encoder_text


def _select_span(pair: PairInput) -> str:
    scores = [pair.alignment.coverage_by_sentence.get(index, 0.0) for index in range(len(pair.sentences))]
    scores[pair.alignment.anchor_index] += 1
    return select_span([sentence.encoder_text or sentence.text for sentence in pair.sentences], scores)
