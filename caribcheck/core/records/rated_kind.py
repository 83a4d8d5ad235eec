"""Detects a rated claim that is also the fact-check's headline."""

import re
from collections.abc import Iterable
from typing import Literal

from caribcheck.core.text.phrase_matcher import normalize_phrase

_TAG_SEPARATOR = re.compile(r"[-:|–—,.!?)\]]+")
_MAX_TAG_CHARACTERS = 60
_QUOTATION_MARKS = tuple("\"'“‘«")


def get_rated_kind(claim: str, headlines: Iterable[str]) -> Literal["rated", "rated_headline"]:
    """Returns "rated_headline" if one of the fact-check's `headlines` states `claim`, with or without a tag before it.

    A headline that quotes, questions or embeds the claim ("It is false that ...") shows that it is not the finding.
    """
    claim_key = f"{normalize_phrase(claim)} "
    for headline in headlines:
        tag_ends = (separator.end() for separator in _TAG_SEPARATOR.finditer(headline, 0, _MAX_TAG_CHARACTERS))
        for statement in (headline[start:].lstrip() for start in (0, *tag_ends)):
            is_quoted = statement.startswith(_QUOTATION_MARKS) and not claim.startswith(_QUOTATION_MARKS)
            question, question_mark, _ = statement.partition("?")
            is_questioned = question_mark and "?" not in claim and f"{normalize_phrase(question)} " == claim_key
            if not (is_quoted or is_questioned) and f"{normalize_phrase(statement)} ".startswith(claim_key):
                return "rated_headline"
    return "rated"
