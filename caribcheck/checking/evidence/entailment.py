"""Classifies whether a passage supports or refutes a claim, where that has a measured precision of 0.9.

An entailment model alone is far below that on real text: it overlooks a replaced word, and accepts a reported claim.
It therefore only confirms the stance of an English sentence that asserts or negates all of the claim's terms.
`python -m benchmarks.quality.evidence_stance` measures the result.
"""

from collections.abc import Sequence
from typing import NamedTuple

from caribcheck.checking.evidence.passages import Passage
from caribcheck.checking.evidence.reported_speech import (
    get_content_keys,
    is_disputed_by_article,
    is_disputed_in_context,
    is_main_assertion,
    parse_cached,
)
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.inference.cross_encoder import CrossEncoder

# In the order of the cross-encoder's RELATIONS.
STANCES = SUPPORTS, NOT_ENOUGH, REFUTES = "supports", "not_enough", "refutes"
# No other language has enough labelled pairs to measure the precision.
_LANGUAGE = "en"
_MIN_PROBABILITY = 0.97
# A claim with fewer terms depends on its context: "They closed it on Monday".
_MIN_CLAIM_TERMS = 3
# Bounds the time of one inference.
_MAX_PASSAGE_WORDS = 50
# Values of `Statement.stance`.
_AFFIRMATIVE, _NEGATIVE = (0, False, False), (1, False, False)


class Prediction(NamedTuple):
    passage: Passage
    stance: str
    confidence: float


def predict_stances(
    model: CrossEncoder, claims: Sequence[Claim], passage_lists: Sequence[Sequence[Passage]]
) -> list[Prediction | None]:
    """Returns a stance for at most one passage per claim. `model` is not loaded unless a passage is a candidate."""
    candidates = {
        index: candidate
        for index, (claim, passages) in enumerate(zip(claims, passage_lists, strict=True))
        if (candidate := _select_candidate(claim, passages))
    }
    pairs = [(passage.text, claims[index].text) for index, (passage, _) in candidates.items()]
    rows = model.predict_entailment(pairs).tolist() if pairs else []
    predictions: list[Prediction | None] = [None] * len(claims)
    for (index, (passage, stance)), probabilities in zip(candidates.items(), rows, strict=True):
        if (probability := probabilities[STANCES.index(stance)]) >= _MIN_PROBABILITY:
            predictions[index] = Prediction(passage, stance, probability)
    return predictions


def _select_candidate(claim: Claim, passages: Sequence[Passage]) -> tuple[Passage, str] | None:
    """Returns the first passage with a proposed stance, or None if there is none or the proposals disagree."""
    candidates = [(passage, stance) for passage in passages if (stance := propose_stance(claim, passage))]
    return candidates[0] if len({stance for _, stance in candidates}) == 1 else None


def propose_stance(claim: Claim, passage: Passage) -> str | None:
    """Returns the only stance that `passage` may get, if any."""
    article = passage.article
    if {claim.language, article.language} != {_LANGUAGE} or len(passage.text.split()) > _MAX_PASSAGE_WORDS:
        return None
    hypothesis, premise = parse_cached(claim.text, _LANGUAGE), parse_cached(passage.text, _LANGUAGE)
    keys = get_content_keys(hypothesis)
    if len(keys) < _MIN_CLAIM_TERMS or not is_main_assertion(keys, passage.text, _LANGUAGE):
        return None
    # The scope of a denial, a question or a second negation is ambiguous.
    if not {hypothesis.stance, premise.stance} <= {_AFFIRMATIVE, _NEGATIVE}:
        return None
    stance = SUPPORTS if hypothesis.stance == premise.stance else REFUTES
    has_extra_terms = keys != get_content_keys(premise)
    # The negation of a narrower statement implies nothing: "Schools will not reopen on Monday" may mean Tuesday.
    if has_extra_terms and premise.stance == _NEGATIVE:
        return None
    # A copy of the claim, with no detail of its own, only repeats it.
    if stance == SUPPORTS and not has_extra_terms:
        return None
    # A page with a dispute restates false claims, so only a refutation that agrees with its rating counts.
    if article.has_dispute:
        return stance if stance == REFUTES and is_disputed_by_article(hypothesis, article) else None
    return None if is_disputed_in_context(passage.context, passage.next_sentence, _LANGUAGE) else stance
