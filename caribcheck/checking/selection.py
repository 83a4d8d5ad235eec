"""Selects the candidates that the pair model scores, which bounds the time of a check."""

from collections.abc import Sequence
from datetime import date

from caribcheck.checking.retrieval.fact_check_index import is_citable
from caribcheck.checking.retrieval.ranking import Candidate
from caribcheck.transforms.dedupe.disputes import TRUTH_VALUES

# The best few distinct claims are scored if the ranker's log-odds are this high, and this near to the best.
_TOP_COUNT, _MIN_RELEVANCE, _MAX_RELEVANCE_GAP = 3, -4.0, 4.5
# Above these log-odds, each sentence's best check with each truth value is scored too, and so is its latest.
_MIN_GROUP_RELEVANCE, _MIN_LATEST_RELEVANCE = -1.5, 0.0
# The ranker is fitted on posts with one claim, so a sentence that has most of a claim's words qualifies regardless.
_MIN_GROUP_COVERAGE = 0.85
_MAX_CLAIMS = 64


def select_scored_indices(candidates: Sequence[Candidate]) -> list[int]:
    """Returns indices into the ranked `candidates`. Checks of an identical claim cost one pair, so all are included."""
    min_relevance = max(_MIN_RELEVANCE, candidates[0].relevance - _MAX_RELEVANCE_GAP) if candidates else 0
    claims = list(dict.fromkeys(hit.claim for hit in candidates if hit.relevance >= min_relevance))[:_TOP_COUNT]
    groups: dict[tuple[int, bool | None, bool], list[Candidate]] = {}
    for hit in candidates:
        if hit.relevance >= _MIN_GROUP_RELEVANCE or hit.features["anchor_coverage"] >= _MIN_GROUP_COVERAGE:
            key = (
                hit.alignment.anchor_index,
                TRUTH_VALUES.get(hit.check.verdict or ""),
                is_citable(hit.check.verdict, hit.check.label_basis),
            )
            groups.setdefault(key, []).append(hit)
    claims += (group[0].claim for group in groups.values())
    for group in groups.values():
        if strong_hits := [hit for hit in group if hit.relevance >= _MIN_LATEST_RELEVANCE]:
            claims.append(max(strong_hits, key=_get_precedence).claim)
    selected_claims = set(list(dict.fromkeys(claims))[:_MAX_CLAIMS])
    return [index for index, hit in enumerate(candidates) if hit.claim in selected_claims]


def _get_precedence(candidate: Candidate) -> tuple[bool, date]:
    return candidate.check.label_basis == "reviewer", candidate.check.check_date or date.min
