"""The rules that turn probabilities into relations, and matches into verdicts."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.checking.alignment import MessageAligner
from caribcheck.checking.answer import OUT_OF_DATE, Match
from caribcheck.checking.pair_model import Probabilities
from caribcheck.checking.relation import WORDING, classify_relation
from caribcheck.checking.verdict import NOTHING_CLOSE, decide_claim_verdict
from caribcheck.nlp.claims.claim import Claim


def make_match(verdict, relation, why=None, **overrides):
    fields = {
        "claim": "Rum cures flu",
        "url": "https://reef-checks.test/1",
        "score": 0.8,
        "id": f"{verdict} {relation}",
        "language": "en",
        "claim_en": None,
        "rating": None,
        "label_basis": "fact_checker",
        "source": "reef",
        "publisher": "Reef Checks",
        "published": date(2020, 5, 3),
    }
    return Match(verdict=verdict, relation=relation, why=why, **fields | overrides)


@pytest.mark.parametrize(
    ("probabilities", "sentence", "expected"),
    [
        ((0.97, 0.01, 0.02, 0.98), "Rum cures flu in 2 days", ("same", None)),
        ((0.97, 0.01, 0.02, 0.98), "Rum cures flu in 5 days", ("related", "number")),
        (
            (0.97, 0.01, 0.02, 0.98),
            "Rum cures flu in days, say 5 nurses at the island's only maternity clinic",
            ("likely", "number"),
        ),
        ((0.97, 0.01, 0.02, 0.98), "Gin cures flu in 2 days", ("likely", "wording")),
        ((0.97, 0.01, 0.02, 0.98), "Rum never cures flu in 2 days", ("likely", "wording")),
        ((0.97, 0.01, 0.02, 0.7), "Rum cures flu", ("likely", "wording")),
        ((0.6, 0.0, 0.4, 0.98), "Rum cures flu", ("likely", "wording")),
        ((0.6, 0.4, 0.0, 0.98), "Rum cures flu", ("likely", "the message may reject it")),
        ((0.1, 0.85, 0.05, 0.98), "Rum cures flu in 2 days? No", ("opposite", "the message seems to reject it")),
        ((0.1, 0.0, 0.9, 0.7), "Gin cures flu", ("related", "meaning")),
        ((0.1, 0.0, 0.9, 0.02), "Rum is cheap", ("related", None)),
    ],
)
def test_relation_follows_the_probabilities_unless_an_exact_value_conflicts(probabilities, sentence, expected):
    alignment = MessageAligner([Claim(sentence, "en", "")]).align_claim(Claim("Rum cures flu in 2 days", "en", ""), 0)
    assert classify_relation(Probabilities(*probabilities), alignment) == expected


def test_a_likely_match_is_described_and_gives_no_verdict():
    finding = decide_claim_verdict("", "en", [make_match("false", "likely", WORDING)])
    assert (finding.verdict, finding.matches[0].cited) == ("unverified", False)
    assert finding.reason == "This looks like a claim that Reef Checks rated false on 3 May 2020."


def test_nothing_close_is_said_only_without_a_close_match():
    assert decide_claim_verdict("", "en", [make_match("false", "related")]).reason == NOTHING_CLOSE
    assert "similar claim" in decide_claim_verdict("", "en", [make_match("false", "related", "place")]).reason


MATCHES = st.builds(
    lambda verdict, outcome: make_match(verdict, *outcome),
    st.sampled_from(["true", "false", "partly_false", "other"]),
    st.sampled_from([("same",), ("likely", WORDING), ("likely", OUT_OF_DATE), ("related", "place")]),
)


@given(st.lists(MATCHES, unique=True, max_size=6))
def test_a_dispute_is_never_hidden_and_a_verdict_needs_the_same_claim(matches):
    finding = decide_claim_verdict("", "en", matches)
    verdicts = {match.verdict for match in matches if match.relation != "related"}
    assert ("disagree" in finding.reason) == ("true" in verdicts and bool(verdicts & {"false", "partly_false"}))
    assert (finding.verdict != "unverified") == any(match.relation == "same" for match in matches)
