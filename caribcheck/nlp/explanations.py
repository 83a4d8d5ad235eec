"""Selects the publisher's text that explains a rating."""

from collections.abc import Iterable
from itertools import chain

from caribcheck.core.records.rated_kind import get_rated_kind
from caribcheck.core.text.phrase_matcher import normalize_phrase, split_words
from caribcheck.nlp.lexicon.headline_cues import get_cues, has_negation

# Some publishers put the whole article in `reviewBody`.
MAX_EXPLANATION_CHARACTERS = 600
_MIN_EXPLANATION_WORDS, _MAX_TAG_WORDS = 2, 2
# A headline that takes this fraction of its stems from the claim paraphrases it. Shorter words have no stem.
_MIN_PARAPHRASE_OVERLAP, _MIN_WORD_LENGTH, _STEM_LENGTH = 0.4, 4, 5
_MAX_WORD_LENGTH = 40


def select_explanation(
    claim: str, rating: str | None, texts: Iterable[str] = (), headlines: Iterable[str] = ()
) -> str | None:
    """Returns the first statement in `texts`, then in `headlines`, that repeats neither `claim` nor `rating`."""
    findings = (headline for headline in headlines if headline and not _paraphrases_claim(headline, claim))
    for text in map(truncate_text, chain(filter(None, texts), findings)):
        key = normalize_phrase(text)
        is_repetition = key == normalize_phrase(rating or "") or key in normalize_phrase(claim)
        is_statement = len(text.split()) >= _MIN_EXPLANATION_WORDS and not text.endswith("?")
        if is_statement and not is_repetition and not _restates_claim(text, claim):
            return text
    return None


def truncate_text(text: str, max_characters: int = MAX_EXPLANATION_CHARACTERS) -> str:
    """Cuts `text` at a space, if one is near the limit. `textwrap.shorten` would drop a script without spaces."""
    if len(text) <= max_characters:
        return text
    space_index = text.rfind(" ", max(max_characters - _MAX_WORD_LENGTH, 0), max_characters)
    return f"{text[: space_index if space_index > 0 else max_characters - 1]}…"


def _restates_claim(text: str, claim: str) -> bool:
    """Returns whether `text` is `claim` with a tag or a site name, which would read as a confirmation."""
    prefix, claim_key, suffix = normalize_phrase(text).partition(normalize_phrase(claim) or " ")
    if claim_key and len(f"{prefix} {suffix}".split()) <= _MAX_TAG_WORDS:
        return True
    return len(text) < 2 * len(claim) and get_rated_kind(claim, [text]) == "rated_headline"


def _paraphrases_claim(headline: str, claim: str) -> bool:
    """Returns whether `headline` rewords `claim` with no sign of a correction: "A senator says that taxes rose"."""
    words, claim_words, cues = split_words(headline), split_words(claim), get_cues()
    stems = _stem_words(words)
    if len(stems & _stem_words(claim_words)) < _MIN_PARAPHRASE_OVERLAP * len(stems):
        return False
    is_refusal = normalize_phrase(headline.partition(",")[0]) in cues.refusals
    has_new_cue = any(word not in claim_words and word in cues.verdict_tags for word in words) or (
        cues.verdict_phrases.has_match(words) and not cues.verdict_phrases.has_match(claim_words)
    )
    return not (is_refusal or has_new_cue) and has_negation(headline) == has_negation(claim)


def _stem_words(words: Iterable[str]) -> set[str]:
    return {word[:_STEM_LENGTH] for word in words if len(word) >= _MIN_WORD_LENGTH or word.isdigit()}
