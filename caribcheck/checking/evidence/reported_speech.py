"""Distinguishes an article's own assertions from claims that it repeats, such as the hoax that a debunk describes."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from caribcheck.checking.evidence.article_index import Article
from caribcheck.core.text.phrase_matcher import PhraseMatcher, build_matcher, split_words
from caribcheck.nlp.claims.parser import Statement, parse_statement
from caribcheck.nlp.lexicon.entities import DENIAL, NEGATION, Entity
from caribcheck.nlp.lexicon.headline_cues import get_cues
from caribcheck.nlp.lexicon.reported_speech import get_reported_speech_cues

_QUOTATION = re.compile(r"[\"“«][^\"“”«»]{15,}")
# Matches up to the last clause separator. A separator within a number or a word is not followed by a space.
_LEADING_CLAUSES = re.compile(r".*(?:[,;:–]|\s-)\s|.*[—(]")
_CONDITION = Entity("conjunction", "condition")
# The entities that may precede the subject of a main clause.
_LEADING_KINDS = (NEGATION.kind, "place", "number", "month", "day")
# A short sentence may comment on the previous one: "That is not true.", "Nonsense, say doctors."
_MAX_COMMENT_WORDS, _MAX_INTERJECTION_WORDS = 8, 4
# Several filters read each sentence, and each compares it with all the claims that its page checks.
parse_cached = lru_cache(1024)(parse_statement)


def get_content_keys(statement: Statement) -> set[str]:
    """Returns the keys of all terms except negations and denials, so that a statement and its negation match."""
    return {term.key for term in statement.terms if term.entity not in (NEGATION, DENIAL)}


def is_reported_speech(sentence: str, next_sentence: str, article: Article) -> bool:
    """Returns whether `sentence` may only repeat what others say, and so must not be quoted."""
    if _has_denial(sentence, article.language):
        return False
    if _load_cues("article").has_match(split_words(sentence)):
        return True
    if len(next_sentence.split()) <= _MAX_COMMENT_WORDS and _has_denial(next_sentence, article.language):
        return True
    if not article.has_dispute:
        return False
    # A fact-check also quotes experts, but with an attribution outside the quotation marks.
    if sum(map(len, _QUOTATION.findall(sentence))) > 0.8 * len(sentence):
        return True
    # Paraphrases of a disputed claim cannot all be detected, so only sentences of the opposite polarity are quoted.
    statement = parse_cached(sentence, article.language)
    keys = get_content_keys(statement)
    disputed_claims = (parse_cached(claim, article.language) for claim in article.disputed_claims)
    nearest_claim = max(disputed_claims, key=lambda claim: len(keys.intersection(claim.keys)), default=None)
    return bool(statement.stance[0]) == bool(nearest_claim and nearest_claim.stance[0])


def is_main_assertion(claim_keys: set[str], sentence: str, language: str) -> bool:
    """Returns whether the terms `claim_keys` form the main clause of `sentence`, with no attribution or condition.

    Other terms before the first one ("Scammers insist that") or a clause after the last one (", some believe") may
    embed the claim, whatever their words.
    """
    terms = parse_cached(sentence, language).terms
    last_indices = {term.key: index for index, term in enumerate(terms)}
    if not claim_keys or not claim_keys <= last_indices.keys():
        return False
    leading_terms = (
        term for term in terms[: min(map(last_indices.__getitem__, claim_keys))] if term.key not in claim_keys
    )
    if not all(term.entity and term.entity.kind in _LEADING_KINDS for term in leading_terms):
        return False
    if any(_CONDITION in term.markers for term in terms):
        return False
    if (clauses := _LEADING_CLAUSES.match(sentence)) and claim_keys <= set(parse_cached(clauses[0], language).keys):
        return False
    return not (_QUOTATION.search(sentence) or _load_cues("speech", "hearsay", "talk").has_match(split_words(sentence)))


def is_disputed_in_context(context: Sequence[str], next_sentence: str, language: str) -> bool:
    """Returns whether `context`, the text around a sentence, mentions a rumour, or `next_sentence` may retract it."""
    if 0 < len(next_sentence.split()) <= _MAX_INTERJECTION_WORDS or parse_cached(next_sentence, language).stance[0]:
        return True
    cues = _load_cues("article", "talk")
    return any(_has_denial(text, language) or cues.has_match(split_words(text)) for text in context)


def is_disputed_by_article(statement: Statement, article: Article) -> bool:
    """Returns whether `article` disputes a claim with all the terms and the polarity of `statement`."""
    claims = (parse_cached(claim, article.language) for claim in article.disputed_claims)
    return any(claim.stance == statement.stance and set(statement.keys) <= set(claim.keys) for claim in claims)


def _has_denial(text: str, language: str) -> bool:
    """Returns whether `text` calls something untrue."""
    return parse_cached(text, language).stance[1] or get_cues().verdict_phrases.has_match(split_words(text))


@cache
def _load_cues(*kinds: str) -> PhraseMatcher[bool]:
    return build_matcher([cue for kind in kinds for cue in get_reported_speech_cues(kind)])
