"""Classifies checked claims: support vector machines on a sentence vector (RBF kernel) and lexical features (linear).

`python -m scripts.fit.claim_kinds` fits the weights, and docs/reference/models.md credits the training data.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.inference.model_ids import ENCODER
from caribcheck.nlp.inference.shipped_weights import load_weights
from caribcheck.nlp.inference.vectors import Vectors, compute_cosine_similarities
from caribcheck.nlp.languages import UNSUPPORTED_LANGUAGES
from caribcheck.nlp.lexical_features import build_lexical_matrix

WEIGHTS_PATH = Path(__file__).with_name("claim_kinds.safetensors")
# The columns of the weights. Two heads detect timeless claims. `general_fact` covers remedies, nature, geography and
# history, which are much easier to tell from news than the stories and quotes that `timeless` also covers.
HEADS = ("media", "timeless", "general_fact", "imminent")

_RBF_GAMMA = 2


class ClaimKind(NamedTuple):
    # The claim is about what a particular photo, video or recording shows.
    is_media: bool
    # The same words cannot describe a new event or a new state.
    is_timeless: bool
    # The claim is a warning or a single day's news. Meaningful only if it is not timeless.
    is_imminent: bool


def predict_claim_kinds(texts: Sequence[str], claims: Sequence[Claim], vectors: Vectors) -> list[ClaimKind]:
    """`texts` are `claims` with their lead-ins, such as "A video shows". `vectors` must come from `ENCODER`."""
    if not claims:
        return []
    weights = _load_weights()
    scores = compute_rbf_kernel(vectors, weights["support_vectors"]) @ weights["dual_coefficients"]
    # The bias includes the decision threshold.
    scores += compute_lexical_features(texts, claims) @ weights["lexical_coefficients"] + weights["bias"]
    return [
        # The vector of an untranslated creole is mostly noise, so only the stricter head may call it timeless.
        ClaimKind(is_media, is_timeless or (is_general_fact and claim.is_supported), is_imminent)
        for claim, (is_media, is_timeless, is_general_fact, is_imminent) in zip(
            claims, (scores > 0).tolist(), strict=True
        )
    ]


def compute_rbf_kernel(left: Vectors, right: Vectors) -> np.ndarray:
    return np.exp(_RBF_GAMMA * (compute_cosine_similarities(left, right) - 1))


def compute_lexical_features(texts: Sequence[str], claims: Sequence[Claim]) -> sparse.csr_array:
    """Adds the English words of a creole claim, since few of the training claims are in a creole."""
    translations = (claim.english if claim.language in UNSUPPORTED_LANGUAGES else "" for claim in claims)
    return build_lexical_matrix(list(map(" ".join, zip(texts, translations, strict=True))))


@cache
def _load_weights() -> dict[str, np.ndarray]:
    weights = load_weights(WEIGHTS_PATH, ENCODER)
    return {name: array if array.dtype == np.int8 else array.astype(np.float32) for name, array in weights.items()}
