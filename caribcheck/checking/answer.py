"""Result types of `check`. docs/reference/check.md describes each field."""

from dataclasses import dataclass
from datetime import date
from typing import Any

SAME, LIKELY, OPPOSITE, RELATED = "same", "likely", "opposite", "related"
UNVERIFIED, DISPUTED = "unverified", "disputed"
VERDICT_PHRASES = {"true": "true", "false": "false", "partly_false": "partly false", "other": "neither true nor false"}
# Values of `Match.translation`.
MACHINE_TRANSLATION, NO_TRANSLATION = "machine", "unavailable"
OUT_OF_DATE = "old or undated check of something that can change"


class _Result:
    def as_json(self) -> dict[str, Any]:
        return {name: _to_json_value(value) for name, value in vars(self).items()}


def _to_json_value(value: Any) -> Any:
    if isinstance(value, _Result):
        return value.as_json()
    if isinstance(value, tuple):
        return list(map(_to_json_value, value))
    return value.isoformat() if isinstance(value, date) else value


@dataclass(frozen=True, kw_only=True)
class Match(_Result):
    """An earlier fact-check, or a labelled claim of a data set."""

    claim: str
    url: str | None
    verdict: str | None
    relation: str
    score: float
    # How it differs from the query claim.
    why: str | None
    # Whether the answer's verdict is based on this match.
    cited: bool = False
    id: str
    language: str
    claim_en: str | None
    rating: str | None
    label_basis: str | None
    source: str
    published: date | None
    # The probability that the message asserts the claim. None if the pair was not scored.
    probability: float | None = None
    # The words of `claim` that the message lacks.
    differences: tuple[str, ...] = ()
    publisher: str | None = None
    # The year of `published`, which may be known when the day is not.
    year: int | None = None
    # The date of the reviewer's decision, if `label_basis` is "reviewer".
    reviewed: date | None = None
    # The publisher's own summary of its finding.
    explanation: str | None = None
    # The status of `claim_en`. None if `claim` is in English.
    translation: str | None = None

    @property
    def is_of_the_claim(self) -> bool:
        """Whether it is, or is likely to be, a check of the query claim or of its opposite."""
        return self.relation != RELATED


@dataclass(frozen=True, kw_only=True)
class Evidence(_Result):
    """A sentence of an archived article."""

    sentence: str
    stance: str
    # The probability of `stance`. None for `not_enough`.
    confidence: float | None
    title: str
    source: str
    url: str
    published: date | None
    language: str


@dataclass(frozen=True, kw_only=True)
class Finding(_Result):
    """The answer for one claim."""

    text: str
    language: str
    verdict: str
    reason: str
    matches: tuple[Match, ...]
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Answer(_Result):
    """The answer for a whole message."""

    text: str
    language: str
    verdict: str
    reason: str
    risk: float | None = None
    flagged: bool | None = None
    release: str | None = None
    matches: tuple[Match, ...] = ()
    claims: tuple[Finding, ...] = ()
    evidence: tuple[Evidence, ...] = ()
