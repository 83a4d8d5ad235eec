"""Loads the cue lists that headlines.yaml defines and documents."""

from collections.abc import Collection
from functools import cache
from itertools import islice
from pathlib import Path

from caribcheck.core.text.data_files import load_yaml
from caribcheck.core.text.patterns import WORD
from caribcheck.core.text.phrase_matcher import build_matcher, normalize_phrase, split_words
from caribcheck.nlp.lexicon.negation import get_negations

_NEGATION_KINDS = ("adverb", "indefinite", "fused", "contraction", "emphatic", "colloquial")
_MAX_OPENING_WORDS = 8


def get_headline_phrases(name: str, *groups: str) -> list[str]:
    """Returns the phrases of the list `name`: those of `groups`, or all of them."""
    table = load_yaml(Path(__file__).with_name("headlines.yaml"))[name]
    return [phrase for group in groups or table for phrase in table[group]]


def _collect_keys(*names: str) -> set[str]:
    return {normalize_phrase(phrase) for name in names for phrase in get_headline_phrases(name)}


class HeadlineCues:
    def __init__(self) -> None:
        table = load_yaml(Path(__file__).with_name("headlines.yaml"))
        self.verdict_tags = _collect_keys("verdict_tags")
        self.openings = _collect_keys("openings")
        self.rating_openings = _collect_keys("rating_openings")
        self.question_openings = _collect_keys("question_openings")
        self.findings = _collect_keys("findings")
        negations, exceptions = get_negations(*_NEGATION_KINDS), table["not_negations"]
        self.negations = {
            code: build_matcher(negations.difference(exceptions.get(code, ()))) for code in ("en", *exceptions)
        }
        self.speakers_by_opening = {
            normalize_phrase(opening): build_matcher(table["speakers"][language])
            for language, openings in table["openings"].items()
            for opening in openings
        }
        self.contrasts = build_matcher(get_headline_phrases("contrasts"))
        self.conjunctions = _collect_keys("conjunctions")
        self.verbs = build_matcher(get_headline_phrases("verbs"))
        self.review_cues = build_matcher(get_headline_phrases("review") + get_headline_phrases("openings"))
        self.denials = build_matcher(table["review"]["denial"])
        self.verdict_phrases = build_matcher(get_headline_phrases("review"))
        self.interjections = _collect_keys("interjections", "checking_sections", "verdict_tags")
        self.refusals = _collect_keys("refusals")
        self.answer_openings = _collect_keys("answer_openings")
        self.checking_sections = _collect_keys("checking_sections")
        self.not_verdict_tags = _collect_keys("not_verdict_tags")
        self.not_news = _collect_keys("not_news")


get_cues = cache(HeadlineCues)


def has_negation(text: str, language: str = "en") -> bool:
    """Matches the negations of all languages, except those that are ordinary words in `language`."""
    negations = get_cues().negations
    return negations.get(language, negations["en"]).has_match(split_words(text))


def strip_opening(text: str, openings: Collection[str]) -> str | None:
    """Returns `text` after its longest prefix in `openings`, or None if there is none."""
    matches = list(islice(WORD.finditer(text), _MAX_OPENING_WORDS))
    # An opening in quotation marks is reported speech.
    if not matches or any(mark in text[: matches[0].start()] for mark in "\"'“‘«"):
        return None
    first_words = [normalize_phrase(word[0]) for word in matches]
    for word_count in range(len(matches), 0, -1):
        if " ".join(first_words[:word_count]) in openings:
            end = matches[word_count - 1].end()
            # Skip one separator character: a space, or the apostrophe of "qu'".
            return text[end + 1 :] if text[end : end + 1] in " '’" else None
    return None
