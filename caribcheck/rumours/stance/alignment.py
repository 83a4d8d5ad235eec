"""Aligns the terms of a post with the terms of a claim, across languages."""

from collections.abc import Callable, Container, Iterable, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import repeat

import numpy as np

from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.claims.conflicts import SAME_NAME_COSINE
from caribcheck.nlp.claims.parser import Term, parse_statement
from caribcheck.nlp.claims.preprocessing import strip_boilerplate
from caribcheck.nlp.claims.word_vectors import compute_stop_word_direction, remove_direction
from caribcheck.nlp.cleaning import strip_post_markup
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.inference.vectors import Vectors
from caribcheck.nlp.lexicon.entities import DENIAL, NEGATION, get_word_set, load_vocabulary
from caribcheck.nlp.lexicon.headline_cues import get_cues
from caribcheck.nlp.lexicon.negation import get_negations
from caribcheck.rumours.stance.clauses import Clause, split_clauses

# Takes texts and their languages.
Encode = Callable[[Sequence[str], Sequence[str]], Vectors]

# A paraphrase of the same rumour often changes or omits these.
_DETAIL_KINDS = frozenset({"number", "day", "month", "period", "magnitude", "unit", "hour", "share", "extent"})
_NON_POLAR_KINDS = _DETAIL_KINDS | {"sex", "bearing", "order"}
_SPELLING_SIMILARITY, _ANTONYM_SIMILARITY = 0.9, 0.85


class WordEmbeddings:
    """An encoder with a cache of single-word vectors. They are unreliable in `unsupported_languages`."""

    def __init__(self, encode: Encode, unsupported_languages: Container[str] = CREOLES) -> None:
        self.encode, self.unsupported_languages = encode, unsupported_languages
        self._vectors: dict[tuple[str, str], Vectors] = {}

    def encode_terms(self, terms: Iterable[tuple[Term, str]]) -> None:
        keys = {_get_embedding_key(term, language) for term, language in terms if _needs_embedding(term)}
        if new_keys := sorted(keys - self._vectors.keys()):
            self._vectors.update(zip(new_keys, self.encode(*zip(*new_keys, strict=True)), strict=True))

    def get_unit_vector(self, term: Term, language: str) -> np.ndarray:
        """Returns the unit vector of `term`, or a zero vector if `encode_terms` has not encoded it."""
        vector = self._vectors.get(_get_embedding_key(term, language)) if _needs_embedding(term) else None
        if vector is None:
            return np.zeros_like(self._stop_word_direction)
        residual = remove_direction(vector, self._stop_word_direction)
        return residual / max(float(np.linalg.norm(residual)), 1e-9)

    @cached_property
    def _stop_word_direction(self) -> np.ndarray:
        return compute_stop_word_direction(lambda words: self.encode(words, ["en"] * len(words)), np.float32)


class RumourClaim:
    """A claim, parsed once for comparison with all posts."""

    def __init__(self, claim: str, language: str, embeddings: WordEmbeddings) -> None:
        self.text = strip_boilerplate(strip_post_markup(claim), language)
        self.language, self.embeddings = language, embeddings
        claim_terms = parse_statement(self.text, language).terms
        # "Fake" in "fake pills are on sale" is part of the claim, not a denial cue, in any language.
        surfaces = " ".join(term.surface for term in claim_terms if term.entity != NEGATION)
        self.claim_words = frozenset(split_words(surfaces))
        # The weights were fitted with a claim's Patois negations masked, like its content words.
        self.claim_words |= get_negations("colloquial", "patois").intersection(split_words(self.text))
        if any(term.entity == DENIAL for term in claim_terms):
            self.claim_words |= get_word_set("denials")
        clauses = self.parse_clauses(self.text, language)
        terms = [term for clause in clauses for term in clause.terms]
        self.terms = list({term.key: term for term in terms if term.entity != NEGATION}.values())
        self.is_negative = any(map(is_negation, terms)) != any("opening" in clause.cues for clause in clauses)
        privative_keys = {terms[index + 1].key for index, term in enumerate(terms[:-1]) if is_privative(term)}
        self.follows_privative = np.array([term.key in privative_keys for term in self.terms], bool)
        self.is_location = np.array([_get_entity_kind(term) == "place" for term in self.terms], bool)
        self.is_detail = np.array([_get_entity_kind(term) in _DETAIL_KINDS for term in self.terms], bool)
        self.is_name = np.array([self._is_name(index) for index in range(len(self.terms))], bool)
        # Terms other than locations, details and names.
        self.is_content = ~(self.is_location | self.is_detail | self.is_name)
        # A paraphrase changes the verb more often than the subject.
        self.is_verb = np.array(list(map(_may_be_verb, self.terms)))
        self.locations = extract_locations(self.terms)
        self._similarity_cache: dict[tuple[str, str, str], np.ndarray] = {}

    def parse_clauses(self, text: str, language: str) -> list[Clause]:
        return split_clauses(text, language, self.claim_words)

    def compute_term_weights(self, vector: np.ndarray) -> np.ndarray:
        """Returns each term's contribution to the claim's `vector` ("tsunami" outweighs "hit"). They sum to 1."""
        weights = np.maximum(self._term_vectors @ vector, 0.1) ** 2
        weights[self.is_location | self.is_name] = weights.mean()
        weights[self.is_detail] *= 0.3
        return weights / weights.sum()

    def is_repeated_in(self, terms: Iterable[Term]) -> bool:
        return {term.key for term in self.terms} <= {term.key for term in terms}

    def compute_similarity(self, term: Term, language: str) -> np.ndarray:
        """Returns the similarity to each claim term, at most 1; negative for antonyms such as "open" and "closed"."""
        key = (term.key, *_get_embedding_key(term, language))
        if key not in self._similarity_cache:
            vector = self.embeddings.get_unit_vector(term, language)
            cosines = (self._term_vectors @ vector).clip(0, _SPELLING_SIMILARITY)
            # The encoder gives similar vectors to different names.
            cosines[self.is_name & (cosines < SAME_NAME_COSINE)] = 0
            scores = list(map(_compare_forms, self.terms, repeat(term), cosines.tolist()))
            self._similarity_cache[key] = np.array(scores, np.float32)
        return self._similarity_cache[key]

    def compute_lexical_similarity(self, term: Term) -> np.ndarray:
        """Like `compute_similarity`, but uses only spelling and the lexicon."""
        return np.array([_compare_forms(claim_term, term, 0) for claim_term in self.terms], np.float32)

    @cached_property
    def _term_vectors(self) -> np.ndarray:
        return np.array([self.embeddings.get_unit_vector(term, self.language) for term in self.terms])

    def _is_name(self, index: int) -> bool:
        term, next_terms = self.terms[index], self.terms[index + 1 : index + 2]
        return not term.entity and (
            term.is_name or (term.is_first and any(next_term.is_name for next_term in next_terms))
        )


def is_privative(term: Term) -> bool:
    return term.entity == NEGATION and term.surface.lower() in get_negations("privative")


def is_negation(term: Term) -> bool:
    return term.entity == NEGATION and not is_privative(term)


def extract_locations(terms: Iterable[Term]) -> set[str]:
    return {term.entity.value for term in terms if term.entity and term.entity.kind == "place"}


def _compare_forms(claim_term: Term, term: Term, default_score: float) -> float:
    if claim_term.key == term.key:
        return 1
    if claim_term.entity and term.entity and claim_term.entity.kind == term.entity.kind:
        if claim_term.entity.kind == "place":
            # A town matches its territory, but not another town.
            values = (claim_term.entity.value, term.entity.value)
            return _SPELLING_SIMILARITY * (min(values) == max(values).partition("/")[0])
        is_polar = claim_term.entity.kind in load_vocabulary()["kinds"].keys() - _NON_POLAR_KINDS
        return -_ANTONYM_SIMILARITY if is_polar else 0
    short_key, long_key = sorted((claim_term.phonetic, term.phonetic), key=len)
    # The encoder interprets "cólera" as anger.
    if len(short_key) >= 6 and (short_key[0], long_key) == ("k", "ch" + short_key[1:]):
        return _SPELLING_SIMILARITY
    if len(short_key) >= 4 and short_key[0] == long_key[0]:
        shares_stem = len(short_key) >= 5 and long_key.startswith(short_key[:-1]) and len(long_key) - len(short_key) < 5
        if shares_stem or SequenceMatcher(None, short_key, long_key).ratio() >= 0.78:
            return _SPELLING_SIMILARITY
    return default_score


def _may_be_verb(term: Term) -> bool:
    return bool(term.entity) or get_cues().verbs.has_match(split_words(term.surface))


def _get_entity_kind(term: Term) -> str:
    return term.entity.kind if term.entity else ""


def _needs_embedding(term: Term) -> bool:
    return _get_entity_kind(term) not in ("number", "negation", "place")


def _get_embedding_key(term: Term, language: str) -> tuple[str, str]:
    """Returns (word, language). All languages except the creoles share one encoder, and so the key "en"."""
    return "covid" if term.key == "synonym:covid" else term.surface.lower(), language if language in CREOLES else "en"
