"""Finds what keeps a fact-check from giving a verdict: it rates a picture, or its answer may have changed since."""

from collections.abc import Sequence
from datetime import date

from caribcheck.checking.answer import OUT_OF_DATE
from caribcheck.checking.claim_kinds import ClaimKind, predict_claim_kinds
from caribcheck.checking.claim_parser import ClaimParser
from caribcheck.nlp.claims.claim import Claim

MEDIA_CHECK = "check of a photo or video"
# Validity periods in days: for a warning or a single day's news, and for any other claim that is not timeless.
WARNING_DAYS, EVENT_DAYS = 7, 30


def find_verdict_obstacles(
    parser: ClaimParser, texts: Sequence[str], claims: Sequence[Claim], check_dates: Sequence[date | None], today: date
) -> list[str | None]:
    """Returns `MEDIA_CHECK`, `OUT_OF_DATE` or None per checked claim. `texts` are `claims` with their lead-ins."""

    def find_obstacle(claim: Claim, kind: ClaimKind, check_date: date | None) -> str | None:
        if kind.is_media:
            return MEDIA_CHECK
        validity_days = WARNING_DAYS if kind.is_imminent or _has_relative_day(claim) else EVENT_DAYS
        return None if kind.is_timeless or _is_recent(check_date, today, validity_days) else OUT_OF_DATE

    return list(map(find_obstacle, claims, _classify_claims(parser, texts, claims), check_dates))


def has_expired_date(parser: ClaimParser, sentence: Claim, check_date: date | None, today: date) -> bool:
    """Returns whether a message's `sentence` is news of a day, such as "tomorrow", that the check cannot have meant."""
    if _is_recent(check_date, today, WARNING_DAYS) or not _has_relative_day(sentence):
        return False
    # "Start drinking it today" does not date a remedy.
    return not _classify_claims(parser, [sentence.text], [sentence])[0].is_timeless


def _classify_claims(parser: ClaimParser, texts: Sequence[str], claims: Sequence[Claim]) -> list[ClaimKind]:
    return predict_claim_kinds(texts, claims, parser.default_encoder.encode([claim.encoder_text for claim in claims]))


def _has_relative_day(claim: Claim) -> bool:
    """Returns whether `claim` has a weekday's name, "today", "tonight", "tomorrow" or "yesterday"."""
    return any("day" in statement.entities for statement in claim.parse_statements())


def _is_recent(check_date: date | None, today: date, validity_days: int) -> bool:
    return check_date is not None and abs((today - check_date).days) <= validity_days
