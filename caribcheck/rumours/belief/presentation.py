"""The table and the chart of belief scores over time, as in Figure 1 of Hamidian and Diab 2016."""

from collections.abc import Mapping

from caribcheck.rendering.charts import render_ratio_chart
from caribcheck.rumours.belief.scores import ALL_POSTS, BeliefScores, Score
from caribcheck.rumours.belief.tagger import TAGS

_TAG_NAMES = dict(zip(TAGS, ("Sure (CB)", "Unsure (NCB)", "Asks or wishes (NA)", "Quotes others (ROB)"), strict=True))


def build_belief_table(scores_by_period: Mapping[str, BeliefScores]) -> list[list[str]]:
    table = [["Period", "Posts per side", *_TAG_NAMES.values()]]
    for name, (post_count, scores) in scores_by_period.items():
        table.append([name, f"{post_count:,}", *(_format_score(scores.get(tag)) for tag in TAGS)])
    return table


def render_belief_chart(scores_by_period: Mapping[str, BeliefScores]) -> str | None:
    """Returns the chart's data URI, or None if fewer than two periods have a score."""
    periods = {name: scores for name, (_, scores) in scores_by_period.items() if scores and name != ALL_POSTS}
    if len(periods) < 2:
        return None
    series = {
        _TAG_NAMES[tag]: [scores[tag][:3] if tag in scores else None for scores in periods.values()]
        for tag in ("CB", "NCB")
    }
    dates = [" ".join(name.split()[-3:]).removeprefix("from ") for name in periods]
    return render_ratio_chart(dates, series, "Believers over deniers")


def _format_score(score: Score | None) -> str:
    return f"{score.ratio:.2f} ({score.low:.2f} to {score.high:.2f})" if score else "too few"
