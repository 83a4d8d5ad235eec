"""Formats an answer as plain text that can be forwarded. Each value is on one line, so crawled text forges no line."""

from collections.abc import Iterable, Iterator

from caribcheck.checking.answer import LIKELY, MACHINE_TRANSLATION, OPPOSITE, RELATED, Answer, Match
from caribcheck.checking.citation import describe_rating
from caribcheck.checking.retrieval.fact_check_index import is_citable
from caribcheck.nlp.explanations import truncate_text
from caribcheck.rendering.glossary import get_code_name
from caribcheck.rendering.terminal import to_printable_line
from caribcheck.transforms.dedupe.disputes import TRUTH_VALUES

_MAX_CLAIM_CHARACTERS = 300
_MAX_REPLY_MATCHES = 3
_CAVEATS = {
    LIKELY: "Likely match, not a verdict",
    OPPOSITE: "This is about the opposite claim",
    RELATED: "Not the same claim",
}


def group_matches(matches: Iterable[Match]) -> dict[str, list[Match]]:
    """Returns `matches` as `cited`, `likely`, `other` and `related`, in display order. Omits empty groups."""
    groups: dict[str, list[Match]] = {name: [] for name in ("cited", LIKELY, "other", RELATED)}
    for match in matches:
        groups["cited" if match.cited else match.relation if match.relation in groups else "other"].append(match)
    return {name: group for name, group in groups.items() if group}


def select_reply_matches(answer: Answer) -> list[Match]:
    """Returns the checks that `answer.reason` mentions: the cited ones or else the best, and one that disagrees."""
    known_matches = [match for match in answer.matches if match.is_of_the_claim]
    checks = [match for match in known_matches if is_citable(match.verdict, match.label_basis)]
    cited_matches = sorted(
        (match for match in checks if match.cited), key=lambda match: match.verdict != answer.verdict
    )
    if not (matches := cited_matches or (checks or known_matches)[:1]):
        return []
    if not any(_is_rival(matches[0], match) for match in matches):
        id_sets = ({match.id for match in finding.matches} for finding in answer.claims)
        claim_match_ids = next((ids for ids in id_sets if matches[0].id in ids), set())
        matches += [match for match in checks if match.id in claim_match_ids and _is_rival(matches[0], match)][:1]
    # One match of each verdict comes first, so that the limit cannot hide one side of a dispute.
    first_matches = {match.verdict: match for match in reversed(matches)}
    return sorted(matches, key=lambda match: match is not first_matches[match.verdict])[:_MAX_REPLY_MATCHES]


def _is_rival(match: Match, other: Match) -> bool:
    """Returns whether two checks of one claim have opposite verdicts."""
    truth_values = {TRUTH_VALUES.get(check.verdict or "") for check in (match, other)}
    return truth_values == {True, False} and (match.relation == OPPOSITE) == (other.relation == OPPOSITE)


def format_reply(answer: Answer) -> str:
    citations = ("\n".join(format_citation(match)) for match in select_reply_matches(answer))
    return "\n\n".join([to_printable_line(answer.reason), *citations])


def format_citation(match: Match) -> list[str]:
    return list(map(to_printable_line, _iter_citation_lines(match)))


def _iter_citation_lines(match: Match) -> Iterator[str]:
    yield f"{format_rating_sentence(match)}: {_quote_claim(match.claim)}"
    if label := describe_translation(match):
        yield f"{label}: {_quote_claim(match.claim_en or '')}" if match.translation == MACHINE_TRANSLATION else label
    if match.explanation and match.relation != RELATED:
        yield f"Explanation: “{match.explanation}”"
    if caveat := describe_caveat(match):
        yield caveat
    yield match.url or "No link to a fact-check."


def format_rating_sentence(match: Match) -> str:
    clause = describe_rating(match)
    return clause if match.publisher and clause.startswith(match.publisher) else clause[0].upper() + clause[1:]


def describe_translation(match: Match) -> str:
    """Returns the label of `claim_en`, or the notice that replaces it. Empty for a claim in English."""
    language = "an unknown language" if match.language == "und" else get_code_name("language", match.language)
    if match.translation == MACHINE_TRANSLATION:
        return f"Machine translation from {language}"
    return f"In {language}; no reliable translation is available." if match.translation else ""


def describe_caveat(match: Match) -> str:
    """Returns why `match` gives the message no verdict, or an empty string if it is a check of the same claim."""
    if not (caveat := _CAVEATS.get(match.relation)):
        return ""
    # A single word names what differs, such as "number".
    reason = f": {match.why if ' ' in match.why else f'the {match.why} differs'}" if match.why else ""
    has_differences = match.differences and match.relation == LIKELY
    differences = f" Not in the message: {', '.join(match.differences)}." if has_differences else ""
    return f"{caveat}{reason}.{differences}"


def _quote_claim(claim: str) -> str:
    text = truncate_text(claim, _MAX_CLAIM_CHARACTERS)
    return text if text[:1] in '"“«' and text[-1:] in '"”»' else f"“{text}”"
