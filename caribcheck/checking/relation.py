"""Classifies a fact-check's relation to a message: same, likely, opposite or related."""

import math
import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from caribcheck.checking.alignment import Alignment, MessageAligner
from caribcheck.checking.answer import LIKELY, OPPOSITE, OUT_OF_DATE, RELATED, SAME, Match
from caribcheck.checking.citation import build_match
from caribcheck.checking.claim_parser import ClaimParser
from caribcheck.checking.message import extract_sentences, has_rejection_mark
from caribcheck.checking.pair_model import PairInput, PairModel, Probabilities
from caribcheck.checking.query import Query
from caribcheck.checking.retrieval.ranking import Candidate
from caribcheck.checking.selection import select_scored_indices
from caribcheck.checking.spans import join_sentences
from caribcheck.checking.staleness import find_verdict_obstacles, has_expired_date
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.claims.preprocessing import get_text_key

# Values of `Match.why`, besides the entity kinds and those of `staleness`.
WORDING, OTHER_MEANING, SAYS_MORE = "wording", "meaning", "the message says more"
REJECTED, MAY_REJECT = "the message seems to reject it", "the message may reject it"

# The thresholds are chosen on the dev split. `is_match` sets the precision on real posts, and `asserts` the share of
# rejections and one-word swaps that pass.
_MIN_VERDICT_MATCH, _MIN_VERDICT_ASSERTS = 0.85, 0.72
_MIN_LIKELY_MATCH, _MAX_LIKELY_OTHER = 0.45, 0.8
_MIN_OPPOSITE_REJECTS, _MIN_OPPOSITE_COVERAGE = 0.6, 0.6
# A related check is close if it has this `is_match`, or if a sentence has this share of its words.
_MIN_CLOSE_MATCH, _MIN_CLOSE_COVERAGE = 0.1, 0.5
# A sentence with this share of the claim's words, and no others, is a likely match whatever the model says.
_MIN_EXCERPT_COVERAGE = 0.75
# If this share of a sentence's words are the claim's, a conflicting value is the point of the sentence.
_MIN_EDIT_SHARE = 0.5
# The share of a sentence's words, and of the claim's adjacent words, that a near copy has in common.
_MIN_COPY_SHARE = 0.55
# The weight of the pair model's log-odds in the rank, beside the ranker's.
_PAIR_RANK_WEIGHT = 0.35
# The base of each relation's range of scores, and its width. A cited match adds the width again.
SCORE_RANGES = {SAME: (0.75, 0.125), LIKELY: (0.5, 0.25), OPPOSITE: (0.5, 0.25), RELATED: (0.0, 0.5)}
# A single word can be a claim only in a script without spaces.
_MIN_COPY_LENGTH = 16
# Symbols that `get_text_key` drops, although they change a number's meaning.
_NUMBER_SYMBOL = re.compile(r"[%$€£<>+]|[-−.,]\d")
_CERTAIN = Probabilities(1.0, 0.0, 0.0, 1.0)


class Assessment(NamedTuple):
    match: Match
    # The indices of the sentences that the check is about, starting with the main one.
    sentence_indices: tuple[int, ...]


class RelationClassifier:
    def __init__(self, parser: ClaimParser) -> None:
        self._parser, self._model = parser, PairModel(parser.default_encoder)

    def assess_candidates(
        self, queries: Sequence[Query], candidate_lists: Sequence[list[Candidate]], today: date
    ) -> list[list[Assessment]]:
        """Returns an assessment of each of the ranked candidates of each query."""
        prediction_maps: list[dict[int, Probabilities]] = [{} for _ in queries]
        pairs = {}
        for query_index, (query, candidates) in enumerate(zip(queries, candidate_lists, strict=True)):
            for index in select_scored_indices(candidates):
                if _is_copy(query, candidate := candidates[index]):
                    prediction_maps[query_index][index] = _CERTAIN
                else:
                    pairs[query_index, index] = PairInput(
                        candidate.claim, query.sentences, candidate.alignment, candidate.relevance
                    )
        for (query_index, index), prediction in zip(pairs, self._model.predict_pairs([*pairs.values()]), strict=True):
            prediction_maps[query_index][index] = prediction
        return [
            [self._assess_candidate(query, hit, predictions.get(index), today) for index, hit in enumerate(candidates)]
            for query, candidates, predictions in zip(queries, candidate_lists, prediction_maps, strict=True)
        ]

    def _assess_candidate(
        self, query: Query, candidate: Candidate, prediction: Probabilities | None, today: date
    ) -> Assessment:
        alignment = candidate.alignment
        indices = range(len(query.sentences)) if prediction is _CERTAIN else alignment.sentence_indices
        relation, why = (SAME, None) if prediction is _CERTAIN else classify_relation(prediction, alignment)
        if relation in (SAME, LIKELY):
            sentences = [query.sentences[index] for index in indices]
            if obstacle := self._find_obstacle(query, candidate, today):
                relation, why = LIKELY, obstacle
            elif relation == SAME and prediction is not _CERTAIN and self._says_more(candidate, sentences):
                relation, why = LIKELY, SAYS_MORE
        base, width = SCORE_RANGES[relation]
        match = build_match(
            candidate.check,
            relation=relation,
            score=round(base + width * _compute_rank(candidate.relevance, prediction), 4),
            why=why,
            probability=round(min(prediction.asserts, prediction.is_match), 4) if prediction else None,
            differences=alignment.differences if prediction else (),
        )
        return Assessment(match, tuple(dict.fromkeys([alignment.anchor_index, *indices])))

    def _find_obstacle(self, query: Query, candidate: Candidate, today: date) -> str | None:
        if has_rejection_mark(query.text) and not has_rejection_mark(candidate.check.text):
            return MAY_REJECT
        check_date = candidate.check.check_date
        [obstacle] = find_verdict_obstacles(
            self._parser, [candidate.check.text], [candidate.claim], [check_date], today
        )
        anchor = query.sentences[candidate.alignment.anchor_index]
        return obstacle or (OUT_OF_DATE if has_expired_date(self._parser, anchor, check_date, today) else None)

    def _says_more(self, candidate: Candidate, sentences: list[Claim]) -> bool:
        """A message is false if it contains a false claim, but true only if the true claim also asserts all of it."""
        if candidate.check.verdict != "true":
            return False
        texts = [claim.text for claim in sentences if claim.text]
        english_texts = [claim.english for claim in sentences if claim.english]
        statement = Claim(join_sentences(texts), sentences[0].language, join_sentences(english_texts))
        alignment = MessageAligner([candidate.claim]).align_claim(statement, 0)
        [prediction] = self._model.predict_pairs([PairInput(statement, [candidate.claim], alignment)])
        return bool(alignment.conflict) or prediction.asserts < _MIN_VERDICT_ASSERTS


def classify_relation(prediction: Probabilities | None, alignment: Alignment) -> tuple[str, str | None]:
    """Returns the relation and the reason why it is not SAME. The reason is None for a check that is not close."""
    is_close = alignment.features["anchor_coverage"] >= _MIN_CLOSE_COVERAGE
    if prediction is None or (prediction.is_match < _MIN_CLOSE_MATCH and not is_close):
        return RELATED, None
    is_edit = alignment.conflict and alignment.features["anchor_share"] >= _MIN_EDIT_SHARE
    is_probable = prediction.is_match >= _MIN_LIKELY_MATCH and prediction.other <= _MAX_LIKELY_OTHER
    is_excerpt = not alignment.additions and alignment.features["anchor_coverage"] >= _MIN_EXCERPT_COVERAGE
    if is_edit or not (is_probable or is_excerpt):
        return RELATED, alignment.conflict or OTHER_MEANING
    if prediction.rejects >= _MIN_OPPOSITE_REJECTS:
        has_claim = alignment.features["coverage"] >= _MIN_OPPOSITE_COVERAGE
        return (OPPOSITE, REJECTED) if has_claim else (RELATED, OTHER_MEANING)
    if alignment.conflict or prediction.is_match < _MIN_VERDICT_MATCH or prediction.asserts < _MIN_VERDICT_ASSERTS:
        return LIKELY, alignment.conflict or (
            MAY_REJECT if prediction.rejects > max(prediction.other, 0.1) else WORDING
        )
    return (LIKELY, WORDING) if _is_minimal_edit(alignment) else (SAME, None)


def _is_minimal_edit(alignment: Alignment) -> bool:
    """Returns whether a sentence is the claim, word for word, but for a replaced word or a negation.

    The model can overlook that in a long claim. A synonym is withheld too, and shown as the difference.
    """
    features = alignment.features
    is_near_copy = min(features["adjacent_share"], features["anchor_share"]) >= _MIN_COPY_SHARE
    if features["is_cross_lingual"] or features["backward_share"] or not is_near_copy:
        return False
    if alignment.differences or alignment.additions:
        return bool(features["substitution_max"] and alignment.differences)
    return bool(features["adds_negation"] or features["drops_negation"])


def _compute_rank(relevance: float, prediction: Probabilities | None) -> float:
    """Returns a value in (0, 1) that orders the matches of one relation."""
    other = min(max(prediction.other, 1e-5), 1 - 1e-5) if prediction else 0.98
    return 1 / (1 + math.exp(-(relevance + _PAIR_RANK_WEIGHT * math.log((1 - other) / other)) / 6))


def _is_copy(query: Query, candidate: Candidate) -> bool:
    """Strips the check's boilerplate too, since a fact-checker may quote a message in full."""
    if candidate.alignment.differences[2:]:
        return False
    text = " ".join(query.sentence_texts)
    key = get_text_key(text)
    return (" " in key or len(key) >= _MIN_COPY_LENGTH) and any(
        get_text_key(claim) == key and _NUMBER_SYMBOL.findall(claim) == _NUMBER_SYMBOL.findall(text)
        for claim in (" ".join(extract_sentences(candidate.check.text)), candidate.claim.text)
    )
