"""Checks messages: parses them, ranks fact-checks, classifies relations and applies the verdict rules."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from threadpoolctl import ThreadpoolController

from caribcheck.checking.answer import RELATED, UNVERIFIED, Answer, Finding, Match
from caribcheck.checking.check_worthiness import select_check_worthy_indices
from caribcheck.checking.claim_parser import ClaimParser
from caribcheck.checking.evidence.retriever import EvidenceRetriever
from caribcheck.checking.pair_model import ADAPTER_PATH
from caribcheck.checking.query import Query, build_queries
from caribcheck.checking.relation import Assessment, RelationClassifier
from caribcheck.checking.retrieval.fact_check_index import FactCheckIndex
from caribcheck.checking.retrieval.ranking import rank_candidates, retrieve_candidates
from caribcheck.checking.verdict import decide_claim_verdict, decide_message_verdict, rank_matches
from caribcheck.core.params import Params
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.inference.cross_encoder import get_cross_encoder
from caribcheck.nlp.inference.model_ids import ENCODER, PAIR_MODEL, is_same_model
from caribcheck.nlp.lexicon.word_translations import TABLE_LANGUAGES, get_word_weight

# Beyond this limit, the best match with each verdict and relation is still shown, so that no dispute is hidden.
MAX_SHOWN_MATCHES = 5
# Evidence is retrieved for this many claims per message.
_MAX_EVIDENCE_CLAIMS = 5


class CheckEngine:
    """Checks messages against one release. Not thread-safe."""

    def __init__(self, workspace: Workspace, params: Params) -> None:
        self._parser = ClaimParser(workspace, params)
        self._check_index = FactCheckIndex(workspace, self._parser)
        self._classifier = RelationClassifier(self._parser)
        self._evidence_retriever = EvidenceRetriever(workspace, params, self._parser)
        self._thread_pools = ThreadpoolController()
        self._entailment_model = params.check.entailment
        self._has_default_encoder = is_same_model(params.duplicates.encoder, ENCODER)

    def load_models(self) -> None:
        self.add_evidence(self.check_messages(["The wind blew. It rained for a week."]))
        for language in (*TABLE_LANGUAGES, *CREOLES):
            get_word_weight("a", language)
        # A unique text, since a cache hit would not load the encoder.
        self._parser.encoder.encode([datetime.now(UTC).isoformat()])
        for model in (get_cross_encoder(PAIR_MODEL, ADAPTER_PATH), get_cross_encoder(self._entailment_model)):
            model.compute_logits([("Rain fell", "It rained")])

    def check_messages(self, messages: Sequence[str]) -> list[Answer]:
        """Returns an answer per message, without `risk` and `evidence`."""
        # BLAS threads spin after each product, and would take a core from the models.
        with self._thread_pools.limit(limits=1, user_api="blas"):
            return self._answer_messages(messages)

    def _answer_messages(self, messages: Sequence[str]) -> list[Answer]:
        all_queries = build_queries(self._parser, messages)
        queries = [query for query in all_queries if query.sentences]
        candidate_lists = list(map(rank_candidates, retrieve_candidates(self._check_index, queries)))
        assessment_lists = iter(self._classifier.assess_candidates(queries, candidate_lists, datetime.now(UTC).date()))
        return [
            self._build_answer(query, next(assessment_lists))
            if query.sentences
            else Answer(text=query.text, language="und", verdict=UNVERIFIED, reason="The message makes no claim.")
            for query in all_queries
        ]

    def add_evidence(self, answers: Sequence[Answer]) -> list[Answer]:
        findings = (finding for answer in answers for finding in answer.claims[:_MAX_EVIDENCE_CLAIMS])
        keys = list(dict.fromkeys((finding.text, finding.language) for finding in findings))
        claims = [self._parser.parse_claim(*key) for key in keys]
        evidence_lists = self._evidence_retriever.find_evidence(claims, self._parser.encode_claims(claims))
        evidence_by_key = dict(zip(keys, evidence_lists, strict=True))
        results = []
        for answer in answers:
            searched_claims, skipped_claims = answer.claims[:_MAX_EVIDENCE_CLAIMS], answer.claims[_MAX_EVIDENCE_CLAIMS:]
            new_claims = [
                replace(claim, evidence=evidence_by_key[claim.text, claim.language]) for claim in searched_claims
            ]
            evidence = tuple(dict.fromkeys(quote for claim in new_claims for quote in claim.evidence))
            results.append(replace(answer, claims=(*new_claims, *skipped_claims), evidence=evidence))
        return results

    def _build_answer(self, query: Query, assessments: list[Assessment]) -> Answer:
        assessments = sorted(assessments, key=lambda assessment: (-assessment.match.score, assessment.match.id))
        vectors = query.sentence_vectors if self._has_default_encoder else None
        spans = _group_sentences(assessments, select_check_worthy_indices(query.sentence_texts, vectors))
        findings = [_build_finding(query, span, assessments) for span in spans]
        has_other_sentences = sum(map(len, spans)) < len(query.sentences)
        verdict, reason = decide_message_verdict(findings, has_other_sentences)
        matches = {assessment.match.id: assessment.match for assessment in assessments}
        # A false message must not cite the check of a true claim that it contains.
        matches |= {match.id: match for finding in findings if finding.verdict == verdict for match in finding.matches}
        return Answer(
            text=query.text,
            language=query.full_claim.language,
            verdict=verdict,
            reason=reason,
            matches=_select_shown_matches(rank_matches([*matches.values()])),
            claims=tuple(replace(finding, matches=_select_shown_matches(finding.matches)) for finding in findings),
        )


def _group_sentences(assessments: Sequence[Assessment], check_worthy_indices: Sequence[int]) -> list[list[int]]:
    """Returns the message's claims, as disjoint lists of sentence indices: those of a check, or a check-worthy one."""
    known_spans = [assessment.sentence_indices for assessment in assessments if assessment.match.is_of_the_claim]
    main_indices = {span[0] for span in known_spans}
    # The best check also claims its sentences if it is only related, so that the reason can mention it.
    close_spans = [assessment.sentence_indices[:1] for assessment in assessments[:1] if assessment.match.why]
    spans, used_indices = [], set[int]()
    for main_index, *other_indices in (*known_spans, *close_spans, *([index] for index in check_worthy_indices)):
        if main_index not in used_indices:
            spans.append(sorted({main_index, *set(other_indices) - main_indices - used_indices}))
            used_indices.update(spans[-1])
    return sorted(spans)


def _build_finding(query: Query, span: list[int], assessments: Sequence[Assessment]) -> Finding:
    matches = [assessment.match for assessment in assessments if assessment.sentence_indices[0] in span]
    text = " ".join(query.sentence_texts[index] for index in span)
    return decide_claim_verdict(text, query.sentences[span[0]].language, matches)


def _select_shown_matches(matches: Sequence[Match]) -> tuple[Match, ...]:
    best_ids = {(match.relation, match.verdict): match.id for match in reversed(matches) if match.relation != RELATED}
    extra_matches = (match for match in matches[MAX_SHOWN_MATCHES:] if match.cited or match.id in best_ids.values())
    return (*matches[:MAX_SHOWN_MATCHES], *extra_matches)
