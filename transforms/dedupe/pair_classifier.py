"""Scores pairs of claims from their original text, their translations and their embeddings."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.claims.conflicts import SYNONYM_COSINE, StatementComparer, find_entity_conflict
from caribcheck.nlp.claims.parser import Statement, Term
from caribcheck.nlp.claims.preprocessing import get_text_key
from caribcheck.nlp.claims.word_vectors import compute_stop_word_direction, remove_direction
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.nlp.inference.vectors import Vectors, compute_cosine_similarities, quantize_vectors
from caribcheck.nlp.languages import UNSUPPORTED_LANGUAGES

# Similarity thresholds: to link two long claims in one language, in two languages, and for any pair in a cluster.
_PARAPHRASE_THRESHOLD, _TRANSLATION_THRESHOLD, _MIN_SIMILARITY = 0.97, 0.88, 0.88
# By how much, in cosine and in sum, an unmatched word of each claim is nearer to its own claim than to the other.
_MIN_SUBSTITUTION_SCORE = 0.3
_CLAIM_CACHE_SIZE, _WORDS_PER_BATCH = 1 << 15, 256


class PairFeatures(NamedTuple):
    cosine: float
    # The fraction of the longer claim's terms that match the shorter claim, and the reverse.
    min_overlap: float
    max_overlap: float
    min_term_count: int
    same_language: bool
    same_numbers: bool
    # One text is a prefix of the other.
    is_truncated: bool

    @property
    def similarity(self) -> float:
        return self.cosine + self.min_overlap / 3

    def is_copy(self) -> bool:
        """Returns whether one claim contains the other's terms. Longer matches allow more additional terms."""
        if self.min_overlap == 1:
            return self.min_term_count >= 2
        if self.is_truncated and self.min_term_count >= 4 and self.min_overlap >= 0.3:
            return True
        required_overlap = 0.4 if self.min_term_count >= 7 else 0.6
        return self.max_overlap >= 0.85 and self.min_term_count >= 3 and self.min_overlap >= required_overlap

    def is_dissimilar(self) -> bool:
        return self.max_overlap < 0.75 and self.similarity < _MIN_SIMILARITY

    def is_paraphrase(self) -> bool:
        threshold = _PARAPHRASE_THRESHOLD if self.same_language else _TRANSLATION_THRESHOLD
        # Short claims on the same subject score as similar regardless of what they assert.
        threshold += 0.6 / max(self.min_term_count, 1) + 0.1 * (not self.same_numbers)
        return self.similarity >= threshold


class PairClassifier:
    """Classifies pairs of claims, given by index. A pair's result is independent of all other claims."""

    def __init__(
        self, claims: Sequence[Claim], texts: Sequence[str], words: Sequence[str], encoder: SentenceEncoder | None
    ) -> None:
        """`texts` and `words` contain each claim's `encoder_text` and its result of `join_encodable_words`."""
        self._claims, self._words, self._encoder = claims, words, encoder
        self._get_statements = lru_cache(_CLAIM_CACHE_SIZE)(lambda index: claims[index].parse_statements())
        self._get_text_key = lru_cache(_CLAIM_CACHE_SIZE)(lambda index: get_text_key(claims[index].text))
        self._word_vectors: dict[str, Vectors] = {}
        self.vectors: Vectors = encoder.encode(texts) if encoder else np.zeros((len(claims), 1), np.int8)

    def encode_words(self, indices: Iterable[int]) -> None:
        """Encodes the words of the claims at `indices`, for synonym detection."""
        words = {word for index in indices for word in self._words[index].splitlines()}
        if self._encoder and (new_words := sorted(words - self._word_vectors.keys())):
            direction = compute_stop_word_direction(self._encoder.encode)
            batches = np.array_split(self._encoder.encode(new_words), len(new_words) // _WORDS_PER_BATCH + 1)
            vectors = (vector for batch in batches for vector in quantize_vectors(remove_direction(batch, direction)))
            self._word_vectors.update(zip(new_words, vectors, strict=True))

    def find_conflict(self, left_index: int, right_index: int) -> str | None:
        """Returns the kind of conflict, or None. Translations are lossy, so only unsupported languages use them."""
        left, right = self._get_statements(left_index), self._get_statements(right_index)
        comparer = self._build_comparer(left_index, right_index)
        if left[0].language == right[0].language:
            return comparer.find_conflict(left[0], right[0])
        conflict = find_entity_conflict(left[0], right[0]) or comparer.find_conflict(
            *map(_get_supported, (left, right))
        )
        return conflict or ("word" if self._has_substitution(left_index, right_index, comparer) else None)

    def is_incompatible(self, left_index: int, right_index: int) -> bool:
        """Returns whether the claims conflict, or are so dissimilar that only transitive edges could join them."""
        has_conflict = bool(self.find_conflict(left_index, right_index))
        return has_conflict or self.compute_features(left_index, right_index).is_dissimilar()

    def score_pair(self, left_index: int, right_index: int) -> float:
        """Returns the edge weight of the pair, or 0 if the claims are not duplicates."""
        features = self.compute_features(left_index, right_index)
        return features.cosine + features.min_overlap if features.is_copy() or features.is_paraphrase() else 0

    def compute_features(self, left_index: int, right_index: int) -> PairFeatures:
        left, right = self._get_statements(left_index), self._get_statements(right_index)
        comparer = self._build_comparer(left_index, right_index)
        is_same_language = left[0].language == right[0].language
        pairs = [(left[0], right[0])] + [(left[-1], right[-1])] * (not is_same_language and len(left + right) > 2)
        scores = ((comparer.compute_overlap(*pair), min(len(statement.keys) for statement in pair)) for pair in pairs)
        overlaps, term_count = max(scores)
        cosine = 0.0
        if self._claims[left_index].is_supported or self._claims[right_index].is_supported:
            left_vector, right_vector = self.vectors[left_index, None], self.vectors[right_index, None]
            cosine = float(compute_cosine_similarities(left_vector, right_vector)[0, 0])
        numbers = [{*statements[0].entities.get("number", ())} - {"1"} for statements in (left, right)]
        short_key, long_key = sorted(map(self._get_text_key, (left_index, right_index)), key=len)
        has_same_numbers, is_truncated = numbers[0] == numbers[1], long_key.startswith(short_key)
        return PairFeatures(cosine, *overlaps, term_count, is_same_language, has_same_numbers, is_truncated)

    def _has_substitution(self, left_index: int, right_index: int, comparer: StatementComparer) -> bool:
        """Returns whether claims in two languages each have a word that the other does not translate.

        Most true translations have unmatched words too. So either the English texts must differ in just such a word,
        or the words must be what separates the two embeddings.
        """
        left, right = self._get_statements(left_index), self._get_statements(right_index)
        unmatched_terms = _find_unmatched_terms(_get_supported(left), _get_supported(right), comparer)
        if all(unmatched_terms) and left[-1].language == right[-1].language:
            if comparer.find_conflict(left[-1], right[-1]) == "word":
                return True
            unmatched_terms = _find_unmatched_terms(left[-1], right[-1], comparer)
        if not all(unmatched_words := list(map(comparer.get_vectors, unmatched_terms))):
            # Without vectors, as in an untranslated creole, a single difference in spelling is all the evidence.
            return min(map(len, unmatched_terms)) == 1
        cosines = (
            compute_cosine_similarities(np.array(words), self.vectors[[left_index, right_index]])
            for words in unmatched_words
        )
        left_gains, right_gains = (matrix[:, 0] - matrix[:, 1] for matrix in cosines)
        return bool(left_gains.max() - right_gains.min() >= _MIN_SUBSTITUTION_SCORE)

    def _build_comparer(self, left_index: int, right_index: int) -> StatementComparer:
        words = self._words[left_index].splitlines() + self._words[right_index].splitlines() if self._encoder else []
        return StatementComparer({word: self._word_vectors[word] for word in words})


def join_encodable_words(statements: Iterable[Statement]) -> str:
    """Returns the distinct words that the encoder supports, one per line."""
    supported_statements = (statement for statement in statements if statement.language not in UNSUPPORTED_LANGUAGES)
    return "\n".join(
        sorted({term.surface for statement in supported_statements for term in statement.terms if _is_word(term)})
    )


def _find_unmatched_terms(left: Statement, right: Statement, comparer: StatementComparer) -> list[list[Term]]:
    """Returns, for each statement, its terms that have no synonym in the other."""
    return [comparer.find_unmatched_terms(*pair, SYNONYM_COSINE) for pair in ((left, right), (right, left))]


def _get_supported(statements: Sequence[Statement]) -> Statement:
    """Returns the original statement, or its translation if the encoder does not support its language."""
    return statements[-1 if statements[0].language in UNSUPPORTED_LANGUAGES else 0]


def _is_word(term: Term) -> bool:
    """Excludes numbers, listed synonyms and negations: the encoder maps digits and neologisms near many words."""
    return not term.entity or term.entity.kind not in ("number", "synonym", "negation")
