"""Splits off the leading and trailing tags that publishers add to a claim."""

import re
from typing import NamedTuple

from caribcheck.core.records.verdicts import get_exact_verdict
from caribcheck.core.text.patterns import WORD
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.nlp.lexicon.headline_cues import get_cues

# A hyphen needs an adjacent space, or "False-positive tests" would have a tag.
SEPARATOR = r"[:|–—]|\s-|-\s"
_LEADING = re.compile(
    r"[^\w\"'“‘«\[(]{0,8}"  # Emoji and the like, but no quotation mark: a quoted tag is someone's denial.
    rf"(?:[\[(]([^\])]{{1,40}})[\])]\s?(?:{SEPARATOR})?|([\w\s'’-]{{1,40}}?)(?:{SEPARATOR}|!+|\.\s))\s*"
)
_TRAILING = re.compile(rf"(?:(?:{SEPARATOR})\s?([\w\s'’]{{1,40}})[.!]?|\s[\[(]([\w\s'’]{{1,40}})[\])])$")


class TaggedText(NamedTuple):
    tag: str
    remainder: str


def split_leading_tag(text: str) -> TaggedText | None:
    match = _LEADING.match(text)
    return TaggedText((match[1] or match[2]).strip(), text[match.end() :]) if match else None


def split_trailing_tag(text: str) -> TaggedText | None:
    match = _TRAILING.search(text, max(0, len(text) - 50))
    return TaggedText((match[1] or match[2]).strip(), text[: match.start()].rstrip()) if match else None


def is_verdict_tag(tag: str) -> bool:
    key = normalize_phrase(tag)
    return key in get_cues().verdict_tags or (
        get_exact_verdict(tag) is not None and key not in get_cues().not_verdict_tags
    )


def find_tags(text: str) -> list[TaggedText]:
    return list(filter(None, (split_leading_tag(text), split_trailing_tag(text))))


def capitalize_claim(claim: str) -> str:
    match = WORD.search(claim)
    start = match.start() if match else 0
    return claim[:start] + claim[start : start + 1].upper() + claim[start + 1 :]
