"""Writes the self-contained HTML report for one rumour."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pandas as pd

from caribcheck.checking.reply import describe_caveat
from caribcheck.core.text.urls import normalize_url
from caribcheck.rendering.charts import BLUE, GREY, ORANGE, VERMILION, render_stacked_bars
from caribcheck.rendering.glossary import get_code_name
from caribcheck.rendering.templating import write_page
from caribcheck.rumours.belief.presentation import build_belief_table, render_belief_chart
from caribcheck.rumours.belief.scores import ALL_POSTS, MIN_SAMPLE_SIZE
from caribcheck.rumours.labels import STANCES
from caribcheck.rumours.posts.anonymization import is_personal_url
from caribcheck.rumours.summary import build_summary_items, describe_scope
from caribcheck.rumours.tracking import RumourAnalysis
from caribcheck.rumours.trend import choose_periods

_COLOURS = dict(zip(STANCES, (VERMILION, BLUE, ORANGE, GREY), strict=True))
_MAX_BARS, _POSTS_PER_STANCE = 70, 100
_MIN_POSTS_FOR_SHARES = 5


def write_rumour_report(rumour: RumourAnalysis, is_sample: bool) -> None:
    # `differences` are single words of the claim, in which `redact_text` would not find a name.
    matches = [replace(match, differences=()) for match in rumour.answer.matches] if rumour.answer else []
    write_page(
        rumour.report_path,
        Path(__file__).with_name("rumour_report.html"),
        rumour=rumour,
        sample=is_sample,
        created=datetime.now(UTC),
        scope=describe_scope(rumour),
        summary_items=build_summary_items(rumour),
        colours=_COLOURS,
        timeline=_build_timeline(rumour),
        territories=list(_iter_territory_rows(rumour)),
        belief_table=build_belief_table(rumour.belief),
        belief_chart=render_belief_chart(rumour.belief),
        min_sample_size=MIN_SAMPLE_SIZE,
        overall=rumour.belief[ALL_POSTS].scores,
        describe_caveat=describe_caveat,
        checks=[(match, _get_public_link(match.url)) for match in matches if match.relation != "related"],
        related=[(match, _get_public_link(match.url)) for match in matches if match.relation == "related"],
        posts={stance: list(_iter_post_rows(rumour, stance)) for stance in STANCES},
    )


def _build_timeline(rumour: RumourAnalysis) -> dict[str, Any] | None:
    dated_posts = rumour.matching[rumour.matching["published"].notna()]
    if dated_posts.empty:
        return None
    min_time, max_time = dated_posts["published"].min(), dated_posts["published"].max()
    # Extend the axis past the last match, by at most the rumour's own duration.
    end_time = min(rumour.scored["published"].max(), max_time + (max_time - min_time))
    periods = choose_periods(dated_posts["published"], _MAX_BARS, end_time)
    # Empty periods on both sides keep a single bar from filling the chart.
    axis = pd.period_range(periods.full_range[0] - 2, periods.full_range[-1] + 2)
    counts = pd.crosstab(periods.assignments, dated_posts["stance"]).reindex(axis, columns=STANCES, fill_value=0)
    totals = counts.sum(axis=1)
    shares = 100 * counts.div(totals.where(totals >= _MIN_POSTS_FOR_SHARES), axis=0).fillna(0)
    panels = {f"Count per {periods.unit}": counts.to_dict("list")}
    if shares.any(axis=None):
        panels[f"Shares in %, of {periods.unit}s with {_MIN_POSTS_FOR_SHARES} or more"] = shares.to_dict("list")
    chart = render_stacked_bars(list(axis.start_time.strftime("%d %b %Y")), panels, list(_COLOURS.values()))
    rows = [(periods.format_period(period), row.tolist()) for period, row in counts.iterrows() if row.any()]
    return {"chart": chart, "rows": rows}


def _iter_territory_rows(rumour: RumourAnalysis) -> Iterator[dict[str, Any]]:
    if not rumour.territories:
        return
    rows = rumour.matching[["territories", "stance", "published"]].explode("territories")
    groups = dict(list(rows.groupby(rows["territories"].fillna("").to_numpy())))
    for code in filter(groups.__contains__, [*rumour.territories, ""]):
        group = groups[code]
        window_masks = rumour.trend.get_window_masks(group["published"]) if rumour.trend else ()
        yield {
            "name": get_code_name("territories", code) or "Elsewhere or unknown",
            "posts": len(group),
            "stances": [int((group["stance"] == stance).sum()) for stance in STANCES],
            "windows": [int(mask.sum()) for mask in window_masks],
        }


def _iter_post_rows(rumour: RumourAnalysis, stance: str) -> Iterator[dict[str, Any]]:
    for row in rumour.distinct_posts[rumour.distinct_posts["stance"] == stance].head(_POSTS_PER_STANCE).itertuples():
        yield {
            "text": rumour.redact_text(row.text),
            "copies": row.copies,
            "day": "" if pd.isna(row.published) else row.published.date(),
            # An imported row's URL may identify a post's author.
            "link": _get_public_link(row.url) if rumour.posts.is_pool and row.origin != "import" else None,
        }


def _get_public_link(url: object) -> str | None:
    link = normalize_url(url) if isinstance(url, str) else None
    return link if link and not is_personal_url(link) else None
