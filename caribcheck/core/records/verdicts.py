"""The verdict scale and the mapping from publishers' ratings to it."""

import re
from functools import cache, lru_cache
from pathlib import Path

from caribcheck.core.text.data_files import load_yaml
from caribcheck.core.text.phrase_matcher import (
    PhraseMatcher,
    build_matcher,
    flatten_groups,
    normalize_phrase,
    split_words,
)

VERDICTS = ("true", "partly_false", "false", "other")

_TABLE_PATH = Path(__file__).with_name("verdicts.yaml")
# A hyphen needs an adjacent space, or "false-positive" would have a verdict.
_SEPARATOR = re.compile(r"[.:;!,(–—\n]|\s-|-\s")
_MAX_VERDICT_CHARACTERS = 60
# Shorter text after a verdict is a qualifier or a second rating rather than an explanation.
_MIN_EXPLANATION_WORDS = 3


# A million rows have only a few hundred distinct ratings.
@lru_cache(maxsize=10_000)
def get_verdict(rating: str) -> str | None:
    """Returns the verdict of `rating`, which may be followed by an explanation: "False. The port is open"."""
    if "?" in rating:
        return None
    if verdict := get_exact_verdict(rating):
        return verdict
    # The longest prefix takes precedence: "True, but: ..." is not "True".
    for separator in reversed(list(_SEPARATOR.finditer(rating, 0, _MAX_VERDICT_CHARACTERS))):
        if verdict := get_exact_verdict(rating[: separator.start()]):
            return verdict if _is_explanation(rating[separator.start() :], verdict) else None
    return None


def get_exact_verdict(text: str) -> str | None:
    """Returns the verdict, or None unless the entire `text` is a rating in the table."""
    # The question mark is the only punctuation that changes a rating's meaning.
    return None if "?" in text else _load_verdict_table().get(normalize_phrase(text))


def _is_explanation(suffix: str, verdict: str) -> bool:
    """Returns whether `suffix`, the rating after its `verdict`, neither qualifies nor contradicts that verdict."""
    words = split_words(suffix)
    if len(words) < _MIN_EXPLANATION_WORDS:
        return False
    qualifier_starts = [start for start, _, _ in _load_word_matcher("qualifiers").find_spans(words)]
    if 0 in qualifier_starts:
        return False
    # These separators also continue the verdict's own sentence: "False, for most islands".
    if suffix.lstrip(". ")[0] in ",(" and (
        verdict == "other" or not _load_word_matcher("subjects").has_match(words[:1])
    ):
        return False
    if verdict == "true":
        return not qualifier_starts and set(_load_verdict_matcher().find_values(words)) <= {"true"}
    # A refutation may mention "the real photo" or "no evidence". Only a predicate contradicts it: "it is true".
    compatible_verdicts = {verdict, "other"}
    return all(
        compatible_verdicts.issuperset(verdicts)
        for clause in map(split_words, _SEPARATOR.split(suffix))
        for _, end, verdicts in _load_verdict_matcher().find_spans(clause)
        if end == len(clause) or _load_word_matcher("qualifiers").has_match(clause[end : end + 2])
    )


@cache
def _load_verdict_table() -> dict[str, str]:
    table = load_yaml(_TABLE_PATH)
    return {normalize_phrase(rating): verdict for verdict in VERDICTS for rating in flatten_groups(table[verdict])}


@cache
def _load_verdict_matcher() -> PhraseMatcher[str]:
    return PhraseMatcher(_load_verdict_table().items())


@cache
def _load_word_matcher(name: str) -> PhraseMatcher[bool]:
    return build_matcher(flatten_groups(load_yaml(_TABLE_PATH)[name]))
