"""Aligns a post's clauses with the claim's terms, and selects the passage to classify."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from caribcheck.rumours.stance.alignment import RumourClaim
from caribcheck.rumours.stance.clauses import Clause

# In a longer post, only the passage that is most similar to the claim is classified.
MAX_PASSAGE_WORDS = 60
# A post with lower coverage of the claim is not encoded.
_MIN_COVERAGE = 0.15


class ClaimPostPair(NamedTuple):
    rumour: RumourClaim
    # After `strip_post_markup`.
    text: str
    language: str


class AlignedClause(NamedTuple):
    clause: Clause
    # Shape: (clause terms, claim terms).
    similarity: np.ndarray
    # The maximum absolute similarity for each claim term.
    coverage: np.ndarray


def align_clause(pair: ClaimPostPair, clause: Clause, is_verbatim: bool) -> AlignedClause:
    rumour = pair.rumour
    rows = [
        rumour.compute_lexical_similarity(term) if is_verbatim else rumour.compute_similarity(term, pair.language)
        for term in clause.terms
    ]
    similarity = np.array(rows, np.float32).reshape(len(rows), len(rumour.terms))
    return AlignedClause(clause, similarity, np.abs(similarity).max(axis=0, initial=0))


def rescale_similarity(similarity: np.ndarray) -> np.ndarray:
    """Subtracts the baseline similarity of unrelated words, and rescales to [0, 1]."""
    return np.maximum(similarity - 0.35, 0) / 0.65


def compute_coverage(passage: Sequence[AlignedClause]) -> np.ndarray:
    return reduce(np.maximum, (alignment.coverage for alignment in passage))


def covers_claim(passage: Sequence[AlignedClause], weights: np.ndarray) -> bool:
    return bool(passage and rescale_similarity(compute_coverage(passage)) @ weights >= _MIN_COVERAGE)


def select_passage(alignments: list[AlignedClause]) -> list[AlignedClause]:
    word_counts = [alignment.clause.text.count(" ") + 1 for alignment in alignments]
    if sum(word_counts) <= MAX_PASSAGE_WORDS:
        return alignments
    start = int(np.argmax([rescale_similarity(alignment.coverage).sum() for alignment in alignments]))
    end = start + 1
    for iteration in range(2 * MAX_PASSAGE_WORDS):
        next_span = (max(start - 1, 0), end) if iteration % 2 else (start, min(end + 1, len(alignments)))
        if sum(word_counts[slice(*next_span)]) <= MAX_PASSAGE_WORDS:
            start, end = next_span
    return alignments[start:end]
