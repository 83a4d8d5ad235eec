"""Features that indicate whether a passage believes, denies or questions the claim."""

from collections.abc import Sequence

import numpy as np

from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.claims.conflicts import RELATED_COSINE
from caribcheck.nlp.lexicon.entities import NEGATION
from caribcheck.nlp.lexicon.headline_cues import get_cues, strip_opening
from caribcheck.rumours.labels import BELIEVE, DENY, NEUTRAL, QUESTION, STANCES
from caribcheck.rumours.stance.alignment import RumourClaim, is_negation, is_privative
from caribcheck.rumours.stance.clauses import CUE_KINDS, get_cue_words
from caribcheck.rumours.stance.passage import AlignedClause, rescale_similarity


def extract_stance_features(rumour: RumourClaim, passage: Sequence[AlignedClause], text: str) -> list[float]:
    weights = np.where(rumour.is_content, 1, 0.3)
    coverages = [float(rescale_similarity(alignment.coverage) @ weights / weights.sum()) for alignment in passage]
    # The clauses that state the rumour. The last of them is the most likely to be the author's own view.
    indices = [index for index, coverage in enumerate(coverages) if coverage >= 0.7 * max(coverages)]
    # A prohibition is a consequence of the rumour, not a denial: "do not drink the water, it is poisoned".
    indices = [index for index in indices if not passage[index].clause.is_prohibition] or indices
    main_clause = passage[indices[-1]].clause
    oppositions = [_score_opposition(rumour, passage[index]) for index in indices]
    opposition = oppositions[-1]
    stated_cues = [kind for alignment in passage if not alignment.clause.is_question for kind in alignment.clause.cues]
    question_cues = {kind for alignment in passage if alignment.clause.is_question for kind in alignment.clause.cues}
    verdicts = [kind for kind in stated_cues if kind in ("debunk", "denial", "opening", "affirm")]
    contrast_index = next(
        (index for index, alignment in enumerate(passage) if alignment.clause.is_contrast), len(passage)
    )
    contrast_cues = {kind for alignment in passage[contrast_index:] for kind in alignment.clause.cues}
    has_contrast_denial = bool(contrast_cues & {"debunk", "denial", "opening"})
    is_reasserted = indices[-1] >= contrast_index and opposition < 0.5 and not has_contrast_denial
    # "No." or "They do not", as a separate clause.
    unrelated_clauses = (alignment.clause for index, alignment in enumerate(passage) if not coverages[index])
    short_statements = (clause for clause in unrelated_clauses if not clause.is_question and len(clause.terms) <= 2)
    has_bare_denial = any(is_negation(term) for clause in short_statements for term in clause.terms)
    ends_in_question = passage[-1].clause.is_question
    starts_as_question = strip_opening(text, get_cues().question_openings) is not None and not main_clause.cues
    asks_about_claim = ends_in_question and (main_clause.is_question or bool(question_cues))
    is_question = "ask" in {*stated_cues, *question_cues} or asks_about_claim or starts_as_question
    is_double_negative = opposition >= 0.5 and "opening" in main_clause.cues
    is_rejected = bool(verdicts) and verdicts[-1] != "affirm"
    if is_question and (ends_in_question or not is_rejected):
        rule_stance = QUESTION
    elif is_reasserted or is_double_negative:
        rule_stance = BELIEVE
    elif is_rejected:
        rule_stance = DENY
    elif "neutral" in stated_cues:
        rule_stance = NEUTRAL
    elif opposition >= 0.5 or (has_bare_denial and main_clause.is_question):
        rule_stance = DENY
    else:
        rule_stance = BELIEVE
    # The model's weights depend on this order.
    return [
        *(rule_stance == stance for stance in STANCES),
        *(kind in stated_cues for kind in CUE_KINDS),
        *(kind in question_cues for kind in ("debunk", "affirm", "ask", "rumour")),
        *(kind in contrast_cues for kind in ("debunk", "affirm")),
        verdicts[-1:] == ["affirm"],
        opposition,
        opposition > 0.9,
        max(oppositions),
        min(oppositions),
        opposition * rumour.is_negative,
        opposition * ("affirm" in stated_cues),
        is_double_negative,
        is_reasserted,
        has_bare_denial,
        has_bare_denial and main_clause.is_question,
        rumour.is_negative,
        not rumour.is_negative and any(is_negation(term) for alignment in passage for term in alignment.clause.terms),
        main_clause.is_question,
        main_clause.is_question and not ends_in_question,
        ends_in_question,
        any(alignment.clause.is_question for alignment in passage),
        starts_as_question,
        "!" in text,
        max(coverages),
        not (stated_cues or question_cues),
    ]


def _score_opposition(rumour: RumourClaim, alignment: AlignedClause) -> float:
    """Returns a score from 0 (the clause agrees with the claim) to 1 (it states the opposite)."""
    negation = _score_negation(rumour, alignment)
    minima, maxima = alignment.similarity.min(axis=0, initial=0), alignment.similarity.max(axis=0, initial=0)
    has_opposite = bool(((minima < 0) & (maxima < 1)).any())
    if (
        rumour.is_negative
        and not negation
        and get_cue_words("implicit_negations") & {*split_words(alignment.clause.text)}
    ):
        negation = 0.75
    return 1 - negation if rumour.is_negative != has_opposite else negation


def _score_negation(rumour: RumourClaim, alignment: AlignedClause) -> float:
    """Returns 1 if the clause negates a claim term, less if the negation's scope is uncertain, and 0 without one."""
    terms, strength = alignment.clause.terms, 0.0
    for index, term in enumerate(terms):
        if term.entity != NEGATION or (is_privative(term) and not rumour.is_negative):
            continue
        matches_after = np.abs(alignment.similarity[index + 1 : index + 4]) >= RELATED_COSINE
        if len(matches_after) and matches_after[0, rumour.follows_privative].any():
            continue
        matches_before = np.abs(alignment.similarity[max(index - 1, 0) : index]) >= RELATED_COSINE
        # Dutch and spoken French put the negation after the verb.
        is_adjacent = matches_after[:1].any() or (matches_before.any() and not len(matches_after))
        if alignment.clause.is_prohibition and not index:
            strength = max(strength, 0.25)
        else:
            strength = max(strength, 1 if is_adjacent else 0.75 if matches_after.any() or matches_before.any() else 0.4)
    return strength
