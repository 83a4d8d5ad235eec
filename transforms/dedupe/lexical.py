"""Feature-hashed term vectors, in which statements with the same terms are similar in any language."""

import zlib
from collections.abc import Sequence

import numpy as np

from caribcheck.nlp.claims.parser import Statement
from caribcheck.nlp.inference.vectors import Vectors, quantize_vectors

DIMENSIONS = 256
# Each term is hashed to several dimensions, to avoid complete collisions.
_HASHES_PER_TERM = 3
_PREFIX_LENGTH = 5


def build_lexical_vectors(statements: Sequence[Statement]) -> Vectors:
    stem_sets = [
        {term.key if term.entity else term.key[:_PREFIX_LENGTH] for term in statement.terms} for statement in statements
    ]
    checksums = np.array([zlib.crc32(stem.encode()) for stems in stem_sets for stem in stems], np.uint32)
    hashes = checksums * np.uint32(2654435761)
    bits = (hashes[:, None] >> (np.arange(_HASHES_PER_TERM) * 9 + 5)).ravel()
    rows = np.repeat(np.arange(len(stem_sets)), [_HASHES_PER_TERM * len(stems) for stems in stem_sets])
    signs = (bits & DIMENSIONS) / (DIMENSIONS / 2) - 1
    counts = np.bincount(rows * DIMENSIONS + bits % DIMENSIONS, signs, len(stem_sets) * DIMENSIONS)
    return quantize_vectors(counts.reshape(-1, DIMENSIONS).astype(np.float32))
