"""Summarizes a rumour analysis as questions and answers for a health communicator."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from caribcheck.rendering.glossary import get_code_name
from caribcheck.rumours.labels import BELIEVE, DENY, QUESTION
from caribcheck.rumours.tracking import RumourAnalysis
from caribcheck.rumours.trend import is_significant_difference

_DIRECTIONS = {"growing": "Growing", "fading": "Fading", "unclear": "No clear change", "quiet": "Quiet"}
_MAX_TERRITORIES, _MIN_POSTS, _MAX_SUMMARY_POSTS = 3, 10, 15


class SummaryItem(NamedTuple):
    question: str
    answer: str
    detail: str


def build_summary_items(rumour: RumourAnalysis) -> Iterator[SummaryItem]:
    if len(rumour.matching):
        yield SummaryItem("Is it growing?", *_describe_trend(rumour))
        yield SummaryItem("Where?", *_describe_territories(rumour))
        yield SummaryItem("Do people believe it?", *_describe_belief(rumour))
    yield SummaryItem("Has it been checked?", *_describe_verdict(rumour))


def format_summary(rumour: RumourAnalysis) -> str:
    lines = [rumour.claim, f"{describe_scope(rumour)} Matches and stances are model-labelled.", ""]
    for question, answer, detail in build_summary_items(rumour):
        lines += textwrap.wrap(f"{question:<23}{answer}. {detail}", 116, subsequent_indent=" " * 23)
    if len(top_posts := rumour.distinct_posts.head(_MAX_SUMMARY_POSTS)):
        lines += ["", f"{'stance':<9}{'copies':>6}  text"]
        lines += (
            f"{row.stance:<9}{row.copies:>6,}  {textwrap.shorten(rumour.redact_text(row.text), 200, placeholder=' …')}"
            for row in top_posts.itertuples()
        )
        if omitted_count := len(rumour.matching) - top_posts["copies"].sum():
            lines.append(f"And {omitted_count:,} more: see the report, or --json.")
    return "\n".join([*lines, "", f"Report  {rumour.report_path}"])


def describe_scope(rumour: RumourAnalysis) -> str:
    source = "the pool" if rumour.posts.is_pool else "your file"
    subject = f"{len(rumour.matching):,} of the {_format_count(rumour, len(rumour.scored))} in {source}"
    return f"{subject} {'is' if len(rumour.matching) == 1 else 'are'} about this rumour."


def _format_count(rumour: RumourAnalysis, count: int) -> str:
    return f"{count:,} {'item' if rumour.posts.is_pool else 'post'}{'s' * (count != 1)}"


def _describe_trend(rumour: RumourAnalysis) -> tuple[str, str]:
    dates = rumour.matching["published"].dropna()
    if not (trend := rumour.trend):
        return "Unknown", "All are of one day." if len(dates) else "None of them has a date."
    span = "day" if trend.days == 1 else f"{trend.days} days"
    detail = f"{_format_count(rumour, trend.recent)} in the {span} to {trend.end:%d %b %Y}"
    detail += f", and {trend.earlier:,} in the {span} before."
    if not trend.recent:
        detail += f" The last was on {dates.max():%d %b %Y}."
    elif trend.recent + trend.earlier < trend.all_recent + trend.all_earlier:
        detail += f" On all subjects: {trend.all_recent:,} and {trend.all_earlier:,}."
    daily_counts = dates.dt.date.value_counts().sort_index()
    if len(daily_counts) > 1 and daily_counts.max() >= _MIN_POSTS:
        detail += f" The busiest day was {daily_counts.idxmax():%d %b %Y}, with {daily_counts.max():,}."
    if undated_count := len(rumour.matching) - len(dates):
        detail += f" With no date: {undated_count:,}."
    return _DIRECTIONS[trend.direction], detail


def _describe_territories(rumour: RumourAnalysis) -> tuple[str, str]:
    basis = "come from" if rumour.posts.has_locations else "concern" if rumour.posts.is_pool else "name"
    if not rumour.territories:
        return "Unknown", f"None is seen to {basis} a Caribbean territory."
    counts = [(get_code_name("territories", code), count) for code, count in rumour.territories.items()]
    listing = ", ".join(f"{name} {count:,}" for name, count in counts[:_MAX_TERRITORIES])
    suffix = f", and {len(counts) - _MAX_TERRITORIES} more" if counts[_MAX_TERRITORIES:] else ""
    located_count = sum(map(bool, rumour.matching["territories"]))
    detail = f"By the territories that they {basis}: {listing}{suffix}."
    if unlocated_count := len(rumour.matching) - located_count:
        detail += f" Elsewhere or unknown: {unlocated_count:,}."
    if unlocated_count > 4 * located_count:
        return "Mostly elsewhere or unknown", detail
    top_names = [name for name, count in counts if count == counts[0][1]]
    return " and ".join(top_names) if len(top_names) < 3 else "Several territories", detail


def _describe_belief(rumour: RumourAnalysis) -> tuple[str, str]:
    post_count, believe_count, deny_count = len(rumour.matching), rumour.stances[BELIEVE], rumour.stances[DENY]
    detail = f"Stated as true in {believe_count:,} ({believe_count / post_count:.0%}), "
    detail += (
        f"denied in {deny_count:,} ({deny_count / post_count:.0%}), and questioned in {rumour.stances[QUESTION]:,}."
    )
    if rumour.posts.is_pool:
        return "Only posts can tell", f"{detail} But these are headlines and checked claims, not people's own words."
    if trend := rumour.trend:
        masks = trend.get_window_masks(rumour.matching["published"])
        recent_stances, earlier_stances = (rumour.matching["stance"][mask] for mask in masks)
        if min(len(recent_stances), len(earlier_stances)) >= _MIN_POSTS:
            recent_share, earlier_share = ((window == BELIEVE).mean() for window in (recent_stances, earlier_stances))
            detail += f" Of the recent posts {recent_share:.0%} state it, against {earlier_share:.0%} before."
    if post_count < _MIN_POSTS:
        return "Too few posts to say", detail
    if not is_significant_difference(believe_count, deny_count):
        return "No side leads", detail
    return "More believe it than deny it" if believe_count > deny_count else "More deny it than believe it", detail


def _describe_verdict(rumour: RumourAnalysis) -> tuple[str, str]:
    if not rumour.answer:
        return "Unverified", "The workspace has no release yet, and so no fact-checks to search."
    return rumour.answer.verdict.replace("_", " ").capitalize(), rumour.answer.reason
