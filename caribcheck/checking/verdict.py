"""Derives verdicts from matches. Evidence and risk never affect a verdict."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from caribcheck.checking.answer import DISPUTED, LIKELY, OPPOSITE, SAME, UNVERIFIED, VERDICT_PHRASES, Finding, Match
from caribcheck.checking.citation import describe_rating
from caribcheck.checking.relation import SCORE_RANGES, WORDING
from caribcheck.checking.retrieval.fact_check_index import is_citable
from caribcheck.transforms.dedupe.disputes import TRUTH_VALUES

NOTHING_CLOSE = "No fact-check of this claim was found."
_UNVERIFIED_REASONS = {
    SAME: "This is a claim that {}, but with no verdict that is linked to a fact-check.",
    LIKELY: "This looks like a claim that {}.",
    OPPOSITE: "The message seems to reject a claim that {}.",
}
# A message takes these verdicts from any one of its claims. The most severe is first.
_SEVERITY_ORDER = ("false", "partly_false", DISPUTED)


def decide_claim_verdict(text: str, language: str, matches: Sequence[Match]) -> Finding:
    """`matches` are in descending order of score."""
    checks = [match for match in matches if match.relation == SAME and is_citable(match.verdict, match.label_basis)]
    # A conclusive verdict overrides "unproven".
    citations = [match for match in checks if match.verdict in TRUTH_VALUES] or checks
    if not citations:
        return Finding(
            text=text,
            language=language,
            verdict=UNVERIFIED,
            reason=_explain_unverified_verdict(matches),
            matches=tuple(matches),
        )
    # False and partly false do not conflict. A reviewer's verdict takes precedence, then the most recent.
    top_match = max(
        citations, key=lambda match: (match.label_basis == "reviewer", match.reviewed or match.published or date.min)
    )
    rivals = _find_rivals(top_match, matches)
    # A rewording that the model is unsure of still disputes the verdict. An old check only qualifies it.
    if disputing_rivals := [rival for rival in rivals if rival.relation == SAME or rival.why == WORDING]:
        verdict, citations = DISPUTED, [*citations, *disputing_rivals]
        ratings = f"{describe_rating(top_match)}, and {describe_rating(disputing_rivals[0])}"
        reason = f"Fact-checkers disagree about this claim: {ratings}."
    else:
        verdict, rater = str(top_match.verdict), "reviewer" if top_match.label_basis == "reviewer" else "fact-checker"
        reason = f"A {rater} rated this claim {VERDICT_PHRASES[verdict]}.{_describe_dispute(matches)}"
    marked_matches = (_cite_match(match) if match in citations else match for match in matches)
    return Finding(
        text=text, language=language, verdict=verdict, reason=reason, matches=rank_matches(list(marked_matches))
    )


def _explain_unverified_verdict(matches: Sequence[Match]) -> str:
    """Describes the best match, unless it cannot be cited and another match of the claim can."""
    known_matches = [match for match in matches if match.is_of_the_claim]
    if not known_matches:
        is_close = any(match.why for match in matches)
        return "A similar claim has been checked, but it seems to be a different one." if is_close else NOTHING_CLOSE
    match = next((match for match in known_matches if is_citable(match.verdict, match.label_basis)), known_matches[0])
    return _UNVERIFIED_REASONS[match.relation].format(describe_rating(match)) + _describe_dispute(matches)


def decide_message_verdict(findings: Sequence[Finding], has_other_sentences: bool) -> tuple[str, str]:
    """Returns (verdict, reason). One false claim makes a message false; it is true only if all its sentences are."""
    verdicts = [finding.verdict for finding in findings]
    if set(verdicts) == {UNVERIFIED}:
        return UNVERIFIED, max(
            findings, key=lambda finding: max((match.score for match in finding.matches), default=0)
        ).reason
    disputes = "".join(_describe_dispute(finding.matches) for finding in findings)
    verdict = next((value for value in _SEVERITY_ORDER if value in verdicts), verdicts[0])
    if verdict not in _SEVERITY_ORDER and (has_other_sentences or len(set(verdicts)) > 1):
        return UNVERIFIED, "Only a part of the message has a verdict." + disputes
    if len(findings) == 1:
        return verdict, findings[0].reason
    outcome = "disputed" if verdict == DISPUTED else f"rated {VERDICT_PHRASES[verdict]}"
    count = verdicts.count(verdict)
    reason = f"Of the message's {len(findings)} claims, {count} {'was' if count == 1 else 'were'} {outcome}."
    return verdict, reason + disputes


def rank_matches(matches: Sequence[Match]) -> tuple[Match, ...]:
    return tuple(sorted(matches, key=lambda match: (-match.score, match.id)))


def _cite_match(match: Match) -> Match:
    return replace(match, cited=True, score=round(match.score + SCORE_RANGES[SAME][1] * (match.relation == SAME), 4))


def _find_rivals(check: Match, matches: Sequence[Match]) -> list[Match]:
    """Returns the citable checks of the claim whose truth value is the opposite of that of `check`."""
    truth_value = TRUTH_VALUES.get(check.verdict or "")
    return [
        match
        for match in matches
        if match.relation in (SAME, LIKELY) and is_citable(match.verdict, match.label_basis)
        if truth_value is not None and TRUTH_VALUES.get(match.verdict or "") == (not truth_value)
    ]


def _describe_dispute(matches: Sequence[Match]) -> str:
    """Returns a sentence on the best check of each side, or "" unless the claim is rated both true and false."""
    for match in matches:
        if (
            match.relation in (SAME, LIKELY)
            and is_citable(match.verdict, match.label_basis)
            and (rivals := _find_rivals(match, matches))
        ):
            return f" Fact-checks disagree: {describe_rating(match)}, and {describe_rating(rivals[0])}."
    return ""
