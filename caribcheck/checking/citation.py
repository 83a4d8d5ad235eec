"""Builds the match that cites a fact-check, and states who gave which rating, and when."""

from collections.abc import Sequence
from datetime import date

from caribcheck.checking.answer import MACHINE_TRANSLATION, NO_TRANSLATION, VERDICT_PHRASES, Match
from caribcheck.checking.retrieval.fact_check_index import FactCheck
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.nlp.explanations import select_explanation

# A longer rating is a sentence, so the verdict is stated instead.
_MAX_RATING_CHARACTERS = 40


def build_match(
    check: FactCheck,
    *,
    relation: str,
    score: float,
    why: str | None,
    probability: float | None = None,
    differences: Sequence[str] = (),
) -> Match:
    return Match(
        claim=check.text,
        url=check.url,
        verdict=check.verdict,
        relation=relation,
        score=score,
        why=why,
        id=check.id,
        language=check.language,
        claim_en=check.text_en,
        rating=check.rating,
        label_basis=check.label_basis,
        source=check.source,
        published=check.published,
        probability=probability,
        differences=tuple(differences),
        publisher=check.publisher,
        year=check.published.year if check.published else check.year,
        reviewed=check.reviewed,
        explanation=check.explanation or _get_rating_explanation(check),
        translation=None if check.language == "en" else MACHINE_TRANSLATION if check.text_en else NO_TRANSLATION,
    )


def describe_rating(match: Match) -> str:
    """Returns a clause that completes "a claim that", such as "AFP rated Faux (false) on 3 May 2020"."""
    if match.label_basis == "reviewer":
        action = f"rated {VERDICT_PHRASES[match.verdict]}" if match.verdict else "left without a verdict"
        return f"a reviewer {action} {_format_date(match.reviewed, None)}"
    subject = match.publisher or ("an imported file" if match.source == "import" else f"the source {match.source}")
    if rating := _format_rating(match):
        action = f"{'rated' if match.publisher else 'labelled'} {rating}"
    else:
        action = "debunked" if match.label_basis == "debunk" else "covered without a rating"
    # The date of a row without a link may be that of the claim, which precedes its check.
    return f"{subject} {action} {_format_date(match.published if match.url else None, match.year)}"


def _get_rating_explanation(check: FactCheck) -> str | None:
    is_sentence = len(check.rating or "") > _MAX_RATING_CHARACTERS and check.label_basis != "reviewer"
    return select_explanation(check.text, None, [check.rating or ""]) if is_sentence else None


def _format_rating(match: Match) -> str:
    """Returns the publisher's words, followed by the verdict if they differ from it."""
    verdict = VERDICT_PHRASES.get(match.verdict or "", "")
    if not match.rating or len(match.rating) > _MAX_RATING_CHARACTERS:
        return verdict
    is_redundant = not verdict or normalize_phrase(match.rating) == normalize_phrase(verdict)
    return match.rating if is_redundant else f"{match.rating} ({verdict})"


def _format_date(day: date | None, year: int | None) -> str:
    if day:
        return f"on {day.day} {day:%B %Y}"
    return f"in {year}" if year else "(date unknown)"
