"""Retrieves the fact-checks nearest to a message and to each of its sentences, and ranks them by cheap features."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from caribcheck.checking.alignment import Alignment, MessageAligner
from caribcheck.checking.feature_model import FeatureModel, Features
from caribcheck.checking.query import Query
from caribcheck.checking.retrieval.fact_check_index import FactCheck, FactCheckIndex
from caribcheck.checking.retrieval.hybrid_index import Scores, blend_scores, select_top_rows
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.claims.preprocessing import normalize_for_encoder
from caribcheck.nlp.inference.model_ids import ENCODER
from caribcheck.nlp.inference.shipped_weights import load_weights

RANKER_PATH = Path(__file__).with_name("ranker.safetensors")

# Citable rows have a separate top-k for each truth value, since duplicates could displace them.
_TOP_K, _TOP_K_SENTENCE, _TOP_K_CITABLE = 16, 3, 2
# A sentence's hit is kept only above this blended score, which bounds the candidates of a long message.
_MIN_SENTENCE_SCORE = 0.3
# Languages share few n-grams, so above this cosine the dense score substitutes for the lexical score.
_CROSS_LINGUAL_OFFSET = 0.45


class Candidate(NamedTuple):
    check: FactCheck
    claim: Claim
    alignment: Alignment
    # The ranker's input.
    features: Features
    # The ranker's log-odds that the message is about this claim.
    relevance: float = 0.0


class _Similarities(NamedTuple):
    """Scores of one text, by index entry."""

    cosines: Scores
    lexical: Scores
    blended: Scores


def retrieve_candidates(checks: FactCheckIndex, queries: Sequence[Query]) -> Iterator[list[Candidate]]:
    """Yields the unranked candidates of each query, which must have a sentence."""
    claim_lists = [[query.full_claim, *(query.sentences if query.sentences[1:] else ())] for query in queries]
    vectors = [
        vector
        for query, claims in zip(queries, claim_lists, strict=True)
        for vector in [query.full_vector, *query.sentence_vectors][: len(claims)]
    ]
    claims = [claim for group in claim_lists for claim in group]
    texts = [normalize_for_encoder(f"{claim.text} {claim.english}") for claim in claims]
    scores = zip(claims, checks.index.compute_similarities(texts, np.array(vectors)), strict=True)
    similarities = (_blend_similarities(checks, claim, *arrays) for claim, arrays in scores)
    for query, group in zip(queries, claim_lists, strict=True):
        yield _select_candidates(checks, query, islice(similarities, len(group)))


def rank_candidates(candidates: Sequence[Candidate]) -> list[Candidate]:
    logits = _load_ranker().compute_logits([candidate.features for candidate in candidates])[:, 0].round(6).tolist()
    ranked_candidates = (
        candidate._replace(relevance=logit) for candidate, logit in zip(candidates, logits, strict=True)
    )
    return sorted(ranked_candidates, key=lambda candidate: -candidate.relevance)


@cache
def _load_ranker() -> FeatureModel:
    return FeatureModel(load_weights(RANKER_PATH, ENCODER))


def _blend_similarities(checks: FactCheckIndex, claim: Claim, cosines: Scores, lexical: Scores) -> _Similarities:
    proxy_scores = (cosines - _CROSS_LINGUAL_OFFSET) * ~checks.get_language_mask(claim.language)
    return _Similarities(cosines, lexical, blend_scores(cosines, np.maximum(lexical, proxy_scores)))


def _select_candidates(checks: FactCheckIndex, query: Query, similarities: Iterator[_Similarities]) -> list[Candidate]:
    full = next(similarities)
    entries = [
        *_select_entries(checks, full.blended, _TOP_K, -np.inf),
        *select_top_rows(full.lexical, _TOP_K // 2, checks.active_mask),
    ]
    best, best_indices = full, np.zeros(len(full.blended), np.int32)
    for index, sentence in enumerate(similarities):
        entries += _select_entries(checks, sentence.blended, _TOP_K_SENTENCE, _MIN_SENTENCE_SCORE)
        if index:
            best_indices[sentence.blended > best.blended] = index
        best = _Similarities(*map(np.maximum, best, sentence)) if index else sentence
    # A translated row has two entries. The better one represents it.
    entries.sort(key=lambda entry: -(full.blended[entry] + best.blended[entry]))
    entry_by_row = {int(checks.entry_rows[entry]): entry for entry in reversed(entries)}
    aligner, candidates = MessageAligner(query.sentences), []
    for check, entry in zip(
        checks.get_rows(np.array(list(entry_by_row), np.int64)), entry_by_row.values(), strict=True
    ):
        claim = checks.parser.parse_claim(check.text, check.language, check.text_en)
        alignment = aligner.align_claim(claim, int(best_indices[entry]))
        features = {
            f"{scope}_{name}": float(values[entry])
            for scope, scores in (("message", full), ("sentence", best))
            for name, values in scores._asdict().items()
        }
        candidates.append(Candidate(check, claim, alignment, alignment.features | features))
    return candidates


def _select_entries(checks: FactCheckIndex, scores: Scores, hit_count: int, min_score: float) -> list[int]:
    """Returns the best entries, the best of each truth value, and the checks in the best entry's cluster."""
    mask = scores > min_score
    entries = select_top_rows(scores, hit_count, checks.active_mask & mask).tolist()
    for verdict_mask in checks.verdict_masks if entries else ():
        entries += select_top_rows(scores, _TOP_K_CITABLE, verdict_mask & mask).tolist()
    return entries and [*entries, *checks.find_cluster_rows(checks.entry_rows[entries[0]])]
