from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from caribcheck.cli.console import JsonOption, OptionalFileOption, cli, format_tsv_row, print_result, read_input_texts
from caribcheck.rendering.terminal import to_printable_line

if TYPE_CHECKING:
    from caribcheck.checking.answer import Answer, Finding

_GROUP_HEADINGS = {
    "cited": "The verdict rests on",
    "likely": "Likely match",
    "other": "Also found",
    "related": "Checks of other claims",
}


@cli.command("check")
def check_claims(
    context: typer.Context,
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help="A claim, or a forwarded message.")] = None,
    file: OptionalFileOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find earlier fact-checks of a claim or a message, with evidence and the detector's risk score."""
    from caribcheck.api import Checker

    for answer in Checker(context.obj).check_many(read_input_texts(text, file)):
        print_result(answer.as_json(), _format_row(answer) if file else "\n".join(_format_answer(answer)), as_json)


def _format_row(answer: "Answer") -> str:
    from caribcheck.checking.reply import format_reply, select_reply_matches

    risk = "-" if answer.risk is None else f"{answer.risk:.2f}"
    link = next((match.url for match in select_reply_matches(answer) if match.cited and match.url), "-")
    return format_tsv_row(
        answer.verdict, risk, answer.text, link, " | ".join(filter(None, format_reply(answer).split("\n")))
    )


def _format_answer(answer: "Answer") -> Iterator[str]:
    yield f"Verdict  {answer.verdict}: {to_printable_line(answer.reason)}"
    if answer.risk is not None:
        yield f"Risk     {answer.risk:.2f}{', flagged' if answer.flagged else ''}: a model's estimate, not a verdict"
    for finding in answer.claims:
        yield f"\nClaim    {to_printable_line(finding.text)}"
        if answer.claims[1:]:
            yield f"         {finding.verdict}: {to_printable_line(finding.reason)}"
        yield from _format_matches(finding)
        yield from _format_evidence(finding)


def _format_matches(finding: "Finding") -> Iterator[str]:
    from caribcheck.checking.reply import format_citation, group_matches

    for name, matches in group_matches(finding.matches).items():
        yield f"\n{_GROUP_HEADINGS[name]}"
        yield from ("- " + "\n  ".join(format_citation(match)) for match in matches)


def _format_evidence(finding: "Finding") -> Iterator[str]:
    if finding.evidence:
        yield "\nEvidence from the archive, as classified by a model"
    for quote in finding.evidence:
        yield f"- {quote.stance.replace('_', ' ')}: “{to_printable_line(quote.sentence)}”"
        yield f"  {quote.source}, {quote.published or 'undated'}; {quote.url}"
