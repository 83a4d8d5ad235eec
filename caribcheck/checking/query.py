"""A message, parsed and encoded for matching."""

from collections.abc import Sequence
from typing import NamedTuple

from caribcheck.checking.claim_parser import ClaimParser
from caribcheck.checking.message import extract_bylines, extract_sentences
from caribcheck.checking.spans import join_sentences
from caribcheck.core.records.schema import MAX_CHARACTERS
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.inference.vectors import Vectors


class Query(NamedTuple):
    text: str
    # The distinct sentences, then the bylines of embedded posts. There are none if the message has no letters.
    sentence_texts: list[str]
    sentences: list[Claim]
    sentence_vectors: Vectors
    # All sentences as one text.
    full_claim: Claim
    full_vector: Vectors


def parse_message(parser: ClaimParser, message: str) -> tuple[list[str], Claim, list[Claim]]:
    """Returns the texts of the sentences, all of them as one claim, and each as a claim."""
    texts = [*dict.fromkeys([*extract_sentences(message, allow_empty=False), *extract_bylines(message)])]
    [full_claim] = parser.parse_claims([join_sentences(texts)[:MAX_CHARACTERS]])
    return texts, full_claim, parser.parse_claims(texts, [full_claim.language] * len(texts))


def build_queries(parser: ClaimParser, messages: Sequence[str]) -> list[Query]:
    parsed_messages = [parse_message(parser, message) for message in messages]
    vectors = parser.encode_claims(
        [claim for _, full_claim, claims in parsed_messages for claim in (full_claim, *claims)]
    )
    queries, start = [], 0
    for message, (texts, full_claim, claims) in zip(messages, parsed_messages, strict=True):
        end = start + 1 + len(claims)
        queries.append(Query(message, texts, claims, vectors[start + 1 : end], full_claim, vectors[start]))
        start = end
    return queries
