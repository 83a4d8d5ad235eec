"""Extracts the relevance and stance features of claim and post pairs."""

import zlib
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.claims.preprocessing import normalize_for_encoder
from caribcheck.nlp.inference.vectors import dequantize_vectors
from caribcheck.rumours.stance.alignment import RumourClaim, WordEmbeddings
from caribcheck.rumours.stance.passage import ClaimPostPair, align_clause, covers_claim, select_passage
from caribcheck.rumours.stance.relevance_features import (
    compute_min_cosine,
    extract_relevance_features,
    has_location_conflict,
)
from caribcheck.rumours.stance.stance_features import extract_stance_features

_BUCKET_COUNT = 1 << 14


class PostFeatures(NamedTuple):
    """A row for each pair that passes the coverage and location filters. `positions` are their input indices."""

    positions: np.ndarray
    relevance: np.ndarray
    # The post has the claim's subject but makes a different claim about it.
    is_other_claim: np.ndarray
    stance: np.ndarray
    # The post's vector minus the claim's.
    vector_difference: np.ndarray
    # The post's unigrams and bigrams, with the claim's words masked.
    hashed_ngrams: sparse.csr_array


def extract_features(pairs: Sequence[ClaimPostPair], embeddings: WordEmbeddings) -> PostFeatures | None:
    """Returns None if no pair passes the filters."""
    clause_lists = [pair.rumour.parse_clauses(pair.text, pair.language) for pair in pairs]
    terms = [[term for clause in clauses for term in clause.terms] for clauses in clause_lists]
    is_verbatim = [pair.rumour.is_repeated_in(post_terms) for pair, post_terms in zip(pairs, terms, strict=True)]
    rumours = list(dict.fromkeys(pair.rumour for pair in pairs))
    embeddings.encode_terms((term, rumour.language) for rumour in rumours for term in rumour.terms)
    embeddings.encode_terms(
        (term, pair.language) for index, pair in enumerate(pairs) if not is_verbatim[index] for term in terms[index]
    )
    claim_texts = [(rumour.text, rumour.language) for rumour in rumours]
    claim_vectors = dict(zip(rumours, _encode_texts(embeddings, claim_texts), strict=True))
    weights = {rumour: rumour.compute_term_weights(vector) for rumour, vector in claim_vectors.items()}
    indices, passages, relevance_rows, stance_rows, min_cosines = [], [], [], [], []
    for index, pair in enumerate(pairs):
        alignments = [align_clause(pair, clause, is_verbatim[index]) for clause in clause_lists[index]]
        passage = select_passage(alignments)
        if not covers_claim(passage, weights[pair.rumour]) or has_location_conflict(pair.rumour, alignments):
            continue
        indices.append(index)
        sentences = (alignment.clause.text + ".?"[alignment.clause.is_question] for alignment in passage)
        passages.append(pair if len(passage) == len(alignments) else pair._replace(text=" ".join(sentences)))
        relevance_rows.append(extract_relevance_features(pair, passage, weights[pair.rumour]))
        min_cosines.append(compute_min_cosine(pair, passage, weights[pair.rumour]))
        stance_rows.append(extract_stance_features(pair.rumour, passage, passages[-1].text))
    if not indices:
        return None
    claims = np.array([claim_vectors[pair.rumour] for pair in passages])
    posts = _encode_texts(embeddings, [(pair.text, pair.language) for pair in passages])
    cosine = (posts * claims).sum(axis=1, keepdims=True)
    ngrams = _hash_ngrams(_extract_masked_ngrams(pair.rumour, pair.text) for pair in passages)
    is_other_claim = cosine[:, 0] < min_cosines
    relevance_matrix, stance_matrix = np.hstack([relevance_rows, cosine]), np.hstack([stance_rows, cosine])
    return PostFeatures(np.array(indices), relevance_matrix, is_other_claim, stance_matrix, posts - claims, ngrams)


def _encode_texts(embeddings: WordEmbeddings, texts: list[tuple[str, str]]) -> np.ndarray:
    clean_texts = [normalize_for_encoder(" ".join(text.split())) for text, _ in texts]
    return dequantize_vectors(embeddings.encode(clean_texts, [language for _, language in texts]))


def _extract_masked_ngrams(rumour: RumourClaim, text: str) -> set[str]:
    """Returns the unigrams and bigrams of `text`. Masking the claim's words leaves those that express the stance."""
    tokens = ["^", *("_" if word in rumour.claim_words else word for word in split_words(text)), "$"]
    return {*tokens, *map(" ".join, pairwise(tokens))}


def _hash_ngrams(rows: Iterable[set[str]]) -> sparse.csr_array:
    buckets = [sorted({zlib.crc32(word.encode()) % _BUCKET_COUNT for word in row}) for row in rows]
    sizes = np.array([len(row) for row in buckets])
    values = np.repeat(1 / np.sqrt(sizes), sizes).astype(np.float32)
    return sparse.csr_array((values, np.concatenate(buckets), np.r_[0, sizes.cumsum()]), (len(buckets), _BUCKET_COUNT))
