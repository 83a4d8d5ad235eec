"""Extracts the claim from a fact-checker's claim field, which sometimes contains the fact-check's headline."""

from caribcheck.core.text.patterns import WORD
from caribcheck.core.text.phrase_matcher import normalize_phrase, split_words
from caribcheck.nlp.lexicon.headline_cues import get_cues, has_negation, strip_opening
from caribcheck.transforms.label.headlines import extract_opened_claim
from caribcheck.transforms.label.tags import capitalize_claim, find_tags, is_verdict_tag

_MAX_TAGS = 4


def extract_rated_claim(text: str, verdict: str) -> str | None:
    """Returns the claim that `verdict` applies to, or None if `text` may be the correction."""
    claim = strip_verdict(text)
    if verdict != "true" and (refuted_claim := extract_opened_claim(claim)):
        return refuted_claim
    # "No, …" may be either the fact-checker's answer or the rated statement.
    if is_refutation(claim):
        return None
    if verdict == "true":
        return claim
    if claim != text and has_negation(claim):
        return None
    return None if get_cues().denials.has_match(split_words(claim)) else claim


def has_correction_form(headline: str, language: str) -> bool:
    """Returns whether a fact-check's `headline` has a tag, a negation or a term such as "hoax".

    A hoax can be negative too, but nothing distinguishes "Masks do not work" from "Garlic does not cure dengue".
    """
    has_tag = strip_verdict(headline) != headline
    return has_tag or has_negation(headline, language) or get_cues().verdict_phrases.has_match(split_words(headline))


def strip_verdict(claim: str) -> str:
    """Strips the tags and openings ("FALSE: ", "Fact check: ", "It is true that") that leak the label."""
    text = claim
    for _ in range(_MAX_TAGS):
        verdict_tags = (tagged_text for tagged_text in find_tags(text) if _is_label_tag(tagged_text.tag))
        remainders = (tagged_text.remainder for tagged_text in verdict_tags if WORD.search(tagged_text.remainder))
        if not (remainder := next(remainders, None) or strip_opening(text, get_cues().rating_openings)):
            break
        text = capitalize_claim(remainder)
    return text


def is_refutation(claim: str) -> bool:
    """Returns whether `claim` is a rebuttal: "No, X does not…", "It is false that…", "No evidence that…"."""
    first_clause, comma, _ = claim.partition(",")
    opening = f"{normalize_phrase(claim[:80])} "
    is_refusal = bool(comma) and normalize_phrase(first_clause) in get_cues().refusals
    return is_refusal or any(opening.startswith(f"{cue} ") for cue in get_cues().openings | get_cues().findings)


def _is_label_tag(tag: str) -> bool:
    return is_verdict_tag(tag) or normalize_phrase(tag) in get_cues().checking_sections - get_cues().not_verdict_tags
