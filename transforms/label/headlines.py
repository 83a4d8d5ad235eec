"""Classifies a headline by its form, and extracts the claim of a debunk.

A claim is extracted only if grammar fixes its polarity. Any other possible debunk goes to review: the text after a tag
such as "FAKE NEWS:" may be the hoax or its correction. `debunk_classifier` finds the debunks that have no such form.
"""

import re
import unicodedata
from typing import NamedTuple

from caribcheck.core.text.phrase_matcher import normalize_phrase, split_words
from caribcheck.nlp.lexicon.headline_cues import get_cues, has_negation, strip_opening
from caribcheck.transforms.label import tags
from caribcheck.transforms.label.corrections import recover_refuted_claim
from caribcheck.transforms.label.tags import SEPARATOR, capitalize_claim

_ANSWER = re.compile(r"(\w{2,3}), (.+)")
_PART = re.compile(rf"{SEPARATOR}|[\[\]()]")
_CLAUSE = re.compile(rf"{SEPARATOR}|[\[\](),;!…]|\.\s(?=[A-Z])")
# Unlike _CLAUSE, this does not match in times, numbers and short abbreviations: "8:00", "1,000", "St. Lucia".
_BREAK = re.compile(r"[|–—;()\[\]…/]\D|\s-|-\s|[:,](?!\d)|!\s|(?:\w{4}|\d|\s[a-z]{2,3}|[A-Z]{3})\.\s")
_LIST_COMMA = re.compile(r",(?= \S{1,30} (\S{1,30} \S{1,30}))")
_PATH = re.compile(r"(?<!\S)(?:/|https?://)\S*")
_SEGMENT = re.compile(r"[/,;|>\n]")
_QUOTED = re.compile(r"[\"“«‘']([^\"“”«»]+)[\"”»’']")
# Between two capitalized words, a conjunction is part of a name: "Trinidad and Tobago".
_CONJUNCTION = re.compile(r"(?<!\S)(\S+) (?:and|y|et|epi) (?=(\S))", re.I)
# "OPINION Ports matter", "Dear Editor, …", "Sponsored by a bank: …".
_KICKER = re.compile(r"[A-ZÀ-Ý]{4,}(?= .*[a-z])|\w+(?: \w+)?(?=[.,] )|(?i:sponsored)(?= by )")
# A columnist's name.
_AUTHOR_PREFIX = re.compile(r"(?:[A-Z][\w'’.-]+ ){2,3}\| ")
_REJECTION_EMOJI = re.compile("[❌✖✘🚫⛔]")
_MIN_CLAIM_WORDS = 3


class ParsedHeadline(NamedTuple):
    """`kind` is "news", "debunk", "review" or "not_news". `claim` is the refuted claim, or else the headline."""

    kind: str
    claim: str


def parse_headline(headline: str, section: str = "", is_fact_checker: bool = False) -> ParsedHeadline:
    """Classifies `headline`, in any of the region's languages. `section` is its URL path, section name, or both."""
    text = " ".join(unicodedata.normalize("NFC", headline).split())
    sections = {normalize_phrase(name) for name in _SEGMENT.split(_PATH.sub(r"/\g<0>/", section))}
    segments = [key for segment in _PART.split(text) if (key := normalize_phrase(segment))]
    labels = {segments[0], segments[-1]} if len(segments) > 1 else set()
    if kicker := _KICKER.match(text):
        labels.add(normalize_phrase(kicker[0]))
    if not segments or not get_cues().not_news.isdisjoint(sections | labels):
        return ParsedHeadline("not_news", headline)
    if is_question(text):
        return ParsedHeadline("review", headline)
    if claim := _extract_refuted_claim(text, is_fact_checker):
        return ParsedHeadline("debunk", capitalize_claim(claim))
    if _needs_review(text) or not get_cues().checking_sections.isdisjoint(sections):
        return ParsedHeadline("review", headline)
    return ParsedHeadline("not_news" if _AUTHOR_PREFIX.match(text) else "news", headline)


def is_question(text: str) -> bool:
    return "?" in text or "¿" in text or strip_opening(text, get_cues().question_openings) is not None


def extract_opened_claim(text: str) -> str | None:
    """Returns the claim after an opening such as "it is false that", or None."""
    remainder = strip_opening(text, get_cues().openings) or ""
    if not (claim := _extract_statement(remainder)):
        return None
    speakers = get_cues().speakers_by_opening[normalize_phrase(text.removesuffix(remainder))]
    return None if speakers.has_match(split_words(claim)) or _may_have_second_clause(claim) else capitalize_claim(claim)


def _may_have_second_clause(claim: str) -> bool:
    """Returns whether a conjunction may start the correction: "schools will close and classes continue"."""
    later_words = "".join(claim.split(maxsplit=_MIN_CLAIM_WORDS - 1)[_MIN_CLAIM_WORDS - 1 :])
    matches = _CONJUNCTION.finditer(later_words)
    return any(not (match[1].istitle() and match[2].isupper()) or claim.istitle() for match in matches)


def _extract_refuted_claim(text: str, is_fact_checker: bool) -> str | None:
    prefix = tags.split_leading_tag(text)
    if prefix and normalize_phrase(prefix.tag) in get_cues().checking_sections - get_cues().verdict_tags:
        text = prefix.remainder
    # Elsewhere "No," also opens opinions and idioms: "No, cricket is not dead".
    return extract_opened_claim(text) or (_extract_negated_claim(text) if is_fact_checker else None)


def _extract_negated_claim(text: str) -> str | None:
    if not (match := _ANSWER.fullmatch(text)) or not (correction := _extract_statement(match[2])):
        return None
    answer = normalize_phrase(match[1])
    claim = recover_refuted_claim(answer, correction)
    return claim if claim and not has_negation(claim, {"no": "pap", "nee": "nl"}.get(answer, "fr")) else None


def _extract_statement(text: str) -> str | None:
    """Returns `text` without enclosing quotation marks, or None if it may also contain a correction or a speaker."""
    if quotation := _QUOTED.fullmatch(text):
        text = quotation[1].strip()
    text_words = split_words(text)
    stripped_text = _LIST_COMMA.sub(
        lambda comma: "," if get_cues().conjunctions.isdisjoint(split_words(comma[1])) else "", text
    )
    if len(text_words) < _MIN_CLAIM_WORDS or _BREAK.search(stripped_text):
        return None
    if get_cues().contrasts.has_match(text_words) or get_cues().verdict_phrases.has_match(text_words):
        return None
    return text


def _needs_review(text: str) -> bool:
    cues, clauses = get_cues(), [split_words(clause) for clause in _CLAUSE.split(text)]
    text_words = [word for clause in clauses for word in clause]
    return (
        any(" ".join(words) in cues.interjections or " ".join(words[:2]) in cues.answer_openings for words in clauses)
        or cues.review_cues.has_match(text_words)
        or any(tags.is_verdict_tag(tagged_text.tag) for tagged_text in tags.find_tags(text))
        or bool(_REJECTION_EMOJI.search(text))
    )
