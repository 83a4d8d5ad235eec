"""Fits the pair model's head on the dev split, which the adapter has not seen: `python -m scripts.fit.pair_head`.

Fit the ranker and the adapter first. The real posts are paired with the candidates that `check` would score, and have
most of the weight, so the head is calibrated for them.
"""

import zlib
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from caribcheck.checking.alignment import MessageAligner
from caribcheck.checking.feature_model import FeatureModel, Features
from caribcheck.checking.pair_model import ASSERTS, HEAD_PATH, OTHER, PairInput, PairModel, compute_calibration_inputs
from caribcheck.checking.query import parse_message
from caribcheck.checking.retrieval.ranking import rank_candidates
from caribcheck.checking.selection import select_scored_indices
from caribcheck.nlp.inference.model_ids import ENCODER, PAIR_MODEL
from caribcheck.nlp.inference.shipped_weights import save_weights
from scripts.fit.datasets.claim_pairs import PairSampler
from scripts.fit.datasets.common import create_claim_parser
from scripts.fit.datasets.posts import DEV, load_posts
from scripts.fit.datasets.written_pairs import Pair
from scripts.fit.feature_training import fit_feature_model
from scripts.fit.ranker import get_group, retrieve_for_messages

PAIR_COUNTS = {
    "post, edited claim": 200,
    "framed post": 200,
    "debunk": 1100,
    "debunk, other claim": 100,
    "correction": 150,
    "restatement": 250,
    "framed claim": 500,
    "edited claim": 400,
    "shortened claim": 100,
    "translation": 250,
    "edited translation": 250,
    "partial claim": 250,
    "question": 150,
    "among sentences": 600,
    "written": 3200,
}
_FOLD_COUNT = 4
# A sampled assertion has the weight 1. A wrong verdict costs more than a missing one.
_POST_WEIGHT, _NEGATIVE_WEIGHT = 3.0, 2.0


class LabelledPair(NamedTuple):
    pair: PairInput
    label: int
    weight: float


def build_post_pairs() -> Iterator[LabelledPair]:
    posts = load_posts(DEV)
    for groups, (query, hits) in zip(posts["groups"], retrieve_for_messages(posts["message"].tolist()), strict=True):
        ranked_hits = rank_candidates(hits)
        # The second list is that of a pool without the post's check.
        hit_lists = ranked_hits, [hit for hit in ranked_hits if get_group(hit) not in groups]
        selected_hits = {
            hits[index].check.id: hits[index] for hits in hit_lists for index in select_scored_indices(hits)
        }
        for hit in selected_hits.values():
            label = ASSERTS if get_group(hit) in groups else OTHER
            yield LabelledPair(PairInput(hit.claim, query.sentences, hit.alignment, hit.relevance), label, _POST_WEIGHT)


def build_sampled_pairs(pairs: Sequence[Pair]) -> Iterator[LabelledPair]:
    parser = create_claim_parser()
    claims = parser.parse_claims([pair.claim.text for pair in pairs])
    for pair, claim in zip(pairs, claims, strict=True):
        *_, sentences = parse_message(parser, pair.message.text)
        alignment = MessageAligner(sentences).align_claim(claim, 0)
        yield LabelledPair(
            PairInput(claim, sentences, alignment), pair.label, 1.0 if pair.label == ASSERTS else _NEGATIVE_WEIGHT
        )


def fit_head(examples: Sequence[LabelledPair], rows: Sequence[Features]) -> None:
    """The calibration is fitted on out-of-fold predictions, since the head is overconfident on its training pairs."""

    def fit_weights(mask: np.ndarray) -> dict[str, np.ndarray]:
        _, labels, weights = zip(*compress(examples, mask), strict=True)
        return fit_feature_model([*compress(rows, mask)], labels, weights, decay=1.4e-3)

    folds = np.array([zlib.crc32(repr(example.pair.sentences).encode()) % _FOLD_COUNT for example in examples])
    logits = np.zeros((len(examples), 3))
    for mask in (folds == fold for fold in range(_FOLD_COUNT)):
        logits[mask] = FeatureModel(fit_weights(~mask)).compute_logits([*compress(rows, mask)])
    inputs = compute_calibration_inputs(logits, [example.pair.relevance for example in examples])
    is_post = np.array([example.weight == _POST_WEIGHT for example in examples])
    is_match = np.array([example.label == ASSERTS for example in examples])
    calibration = LogisticRegression(fit_intercept=False).fit(inputs[is_post], is_match[is_post]).coef_[0]
    save_weights(
        fit_weights(np.ones(len(examples), bool)) | {"calibration": calibration}, HEAD_PATH, PAIR_MODEL, ENCODER
    )


def main() -> None:
    pairs = PairSampler(DEV, max_words=100, seed=2).sample_pairs(PAIR_COUNTS)
    examples = [*build_post_pairs(), *build_sampled_pairs(pairs)]
    fit_head(
        examples,
        PairModel(create_claim_parser().default_encoder).compute_features([example.pair for example in examples]),
    )


if __name__ == "__main__":
    main()
