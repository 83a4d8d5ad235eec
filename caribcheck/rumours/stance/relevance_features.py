"""Features that distinguish a passage about the claim from one about a similar claim."""

from collections.abc import Iterable, Sequence

import numpy as np

from caribcheck.nlp.claims.conflicts import RELATED_COSINE, SYNONYM_COSINE
from caribcheck.nlp.claims.parser import Term
from caribcheck.nlp.languages import get_base_language
from caribcheck.nlp.lexicon.entities import NEGATION
from caribcheck.nlp.territories import get_territory_codes
from caribcheck.rumours.stance.alignment import RumourClaim, extract_locations
from caribcheck.rumours.stance.passage import AlignedClause, ClaimPostPair, compute_coverage, rescale_similarity

# A term below _MIN_SIMILARITY is absent. A post missing _MAX_MISSING_WEIGHT of the claim must reach _MIN_COSINE.
_MIN_SIMILARITY, _MAX_MISSING_WEIGHT, _MIN_COSINE = 0.45, 0.45, 0.65
# So must a post that lacks a short claim's highest-weighted term. Two different drugs have a cosine of about 0.5.
_SHORT_CLAIM_TERMS, _MIN_SUBJECT_SIMILARITY = 5, 0.65
# A clause above this overlap that replaces a term above this relative weight states a different claim.
_MIN_OVERLAP, _MIN_RELATIVE_WEIGHT = 0.55, 0.45


def has_location_conflict(rumour: RumourClaim, alignments: Sequence[AlignedClause]) -> bool:
    """Returns whether the claim names a territory and the post names only other locations."""
    post_codes = _to_territory_codes(
        extract_locations(term for alignment in alignments for term in alignment.clause.terms)
    )
    claim_codes = _to_territory_codes(rumour.locations)
    return bool(claim_codes & get_territory_codes() and post_codes and not claim_codes & post_codes)


def compute_min_cosine(pair: ClaimPostPair, passage: Sequence[AlignedClause], weights: np.ndarray) -> float:
    """Returns the cosine below which the post is a different claim. The network alone has too many false positives."""
    if _count_unsupported_languages(pair):
        return -np.inf
    coverage, main_clause = compute_coverage(passage), _select_main_clause(passage)
    is_absent = coverage < _MIN_SIMILARITY
    is_key_term = (weights > _MIN_RELATIVE_WEIGHT * weights.max()) & ~(pair.rumour.is_verb | pair.rumour.is_detail)
    # Across languages, an apparent replacement is as likely to be a translation that the encoder misses.
    is_monolingual = get_base_language(pair.language) == get_base_language(pair.rumour.language)
    is_similar_clause = is_monolingual and _compute_overlap(main_clause, weights) > _MIN_OVERLAP
    if is_similar_clause and _find_replaced_terms(main_clause, coverage)[is_absent & is_key_term].any():
        return np.inf
    lacks_subject = len(coverage) <= _SHORT_CLAIM_TERMS and coverage[weights.argmax()] < _MIN_SUBJECT_SIMILARITY
    return _MIN_COSINE if lacks_subject or is_absent @ weights >= _MAX_MISSING_WEIGHT else -np.inf


def extract_relevance_features(
    pair: ClaimPostPair, passage: Sequence[AlignedClause], weights: np.ndarray
) -> list[float]:
    rumour, coverage = pair.rumour, compute_coverage(passage)
    term_scores, is_core = rescale_similarity(coverage), ~rumour.is_detail
    content_scores = np.sort(coverage[rumour.is_content]).tolist() or [1.0]
    main_clause = _select_main_clause(passage)
    terms = [term for alignment in passage for term in alignment.clause.terms]
    unmatched_terms = _find_unmatched_terms(main_clause)
    cue_kinds = {kind for alignment in passage for kind in alignment.clause.cues}
    lacks_location = bool(rumour.locations) and not coverage[rumour.is_location].any()
    lacks_name = bool(rumour.is_name.any()) and not coverage[rumour.is_name].any()
    has_other_name = any(term.is_name for alignment in passage for term in _find_unmatched_terms(alignment))
    entity_scores = [(term.entity.kind, coverage[index]) for index, term in enumerate(rumour.terms) if term.entity]
    missing_kinds = {kind for kind, score in entity_scores if not score} - {"place"}
    unsupported_count = _count_unsupported_languages(pair)
    is_replaced = _find_replaced_terms(main_clause, coverage) * is_core
    overlap = _compute_overlap(main_clause, weights)
    missing_weights = (1 - term_scores) * weights / weights.max()
    # The model's weights depend on this order.
    features = {
        "weighted_coverage": float(term_scores @ weights),
        "max_missing": float(missing_weights.max()),
        "max_missing_content": float((missing_weights * rumour.is_content).max()),
        "top_term_coverage": float(term_scores[weights.argmax()]),
        "has_replacement": float(is_replaced.max()),
        "weighted_noun_replacement": float((is_replaced * missing_weights * ~rumour.is_verb).max()),
        "max_missing_noun": float((missing_weights * (rumour.is_content & ~rumour.is_verb)).max()),
        "weighted_replacement": float((is_replaced * missing_weights).max()),
        "replacement_times_overlap": float(is_replaced.max()) * overlap,
        "overlap": overlap,
        "has_same_number": ("number", 1) in entity_scores,
        "mean_core_coverage": _compute_mean(term_scores[is_core], 0),
        "mean_content_coverage": _compute_mean(term_scores[rumour.is_content], 1),
        "matched_core_fraction": _compute_mean(coverage[is_core] >= SYNONYM_COSINE, 0),
        "main_clause_core_coverage": _compute_mean(rescale_similarity(main_clause.coverage[is_core]), 0),
        "min_content_coverage": content_scores[0],
        "second_min_content_coverage": content_scores[min(1, len(content_scores) - 1)],
        "max_content_coverage": content_scores[-1],
        "missing_content_count": min(sum(value < RELATED_COSINE for value in content_scores), 4) / 2,
        "matched_core_count": min(int((coverage[is_core] >= SYNONYM_COSINE).sum()), 6) / 3,
        "log_claim_length": float(np.log(len(rumour.terms))),
        "log_passage_length": float(np.log1p(len(terms))),
        "unmatched_term_count": min(sum(term.entity != NEGATION for term in unmatched_terms), 6) / 3,
        "mean_missing_name": 1 - _compute_mean(term_scores[rumour.is_name], 1),
        "lacks_all_names": lacks_name,
        "has_other_name": lacks_name and has_other_name,
        "has_location": bool(rumour.locations) and not lacks_location,
        "lacks_location": lacks_location,
        "has_other_location": lacks_location and (bool(extract_locations(terms)) or has_other_name),
        "mean_missing_detail": 1 - _compute_mean(term_scores[rumour.is_detail], 1),
        "has_other_detail": any(term.entity and term.entity.kind in missing_kinds for term in unmatched_terms),
        "has_cue": bool(cue_kinds - {"urge"}),
        "has_unsupported_language": unsupported_count > 0,
        "has_only_unsupported_languages": unsupported_count > 1,
    }
    return list(features.values())


def _find_unmatched_terms(alignment: AlignedClause) -> list[Term]:
    rows = zip(alignment.clause.terms, alignment.similarity.tolist(), strict=True)
    return [term for term, row in rows if max(map(abs, row)) < SYNONYM_COSINE]


def _to_territory_codes(locations: Iterable[str]) -> set[str]:
    return {location.partition("/")[0] for location in locations}


def _compute_mean(values: np.ndarray, default_value: float) -> float:
    return float(values.sum()) / len(values) if len(values) else default_value


def _find_replaced_terms(alignment: AlignedClause, coverage: np.ndarray) -> np.ndarray:
    """Returns a mask of the claim terms that the clause replaces, as "ginger cures it" replaces "garlic"."""
    term_count = len(coverage)
    rows = [
        row
        for index, row in enumerate(np.abs(alignment.similarity))
        if alignment.clause.terms[index].entity != NEGATION
    ]
    # The index of the claim term that each word is aligned with.
    term_indices = [int(row.argmax()) if row.max() >= SYNONYM_COSINE else None for row in rows]
    replaced_mask = np.zeros(term_count)
    for index, term_index in enumerate(term_indices):
        for step in (-1, 1):
            if term_index is None or not (0 <= term_index + step < term_count and 0 <= index + step < len(rows)):
                continue
            if term_indices[index + step] is None and coverage[term_index + step] < SYNONYM_COSINE:
                replaced_mask[term_index + step] = 1
    return replaced_mask


def _select_main_clause(passage: Sequence[AlignedClause]) -> AlignedClause:
    return max(passage, key=lambda alignment: rescale_similarity(alignment.coverage).sum())


def _compute_overlap(alignment: AlignedClause, weights: np.ndarray) -> float:
    """Returns a score in [0, 1]; 1 if the clause has exactly the claim's terms."""
    return min(
        float(rescale_similarity(alignment.coverage) @ weights) / max(len(alignment.clause.terms), 1) * len(weights), 1
    )


def _count_unsupported_languages(pair: ClaimPostPair) -> int:
    languages = map(get_base_language, (pair.language, pair.rumour.language))
    return sum(language in pair.rumour.embeddings.unsupported_languages for language in languages)
