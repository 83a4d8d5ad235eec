"""Rumour trends and the fastest-growing clusters of a release. The claims are model-written."""

from datetime import UTC, date, datetime, timedelta

import lxml.html
import pandas as pd
import pytest

from caribcheck.reports.run_report import write_report
from caribcheck.rumours.trend import choose_periods, compute_trend
from tests.support.candidates import release_rows
from tests.support.synthetic_pool import make_claim

END = datetime(2021, 6, 30, 12, tzinfo=UTC)


def make_timestamps(*days):
    return pd.Series(pd.to_datetime([None if day is None else END - timedelta(day) for day in days], utc=True))


@pytest.mark.parametrize(
    ("ages", "expected"),
    [
        ([0] * 10 + [6] * 10 + [7] * 5 + [14, None], ("growing", 20, 5)),
        ([13] * 20 + [3], ("fading", 1, 20)),
        ([1, 2, 3, 8], ("unclear", 3, 1)),
        ([20] * 50, ("quiet", 0, 0)),
    ],
)
def test_last_week_is_compared_with_the_previous_week(ages, expected):
    trend = compute_trend(make_timestamps(*ages), make_timestamps(0, 30, *ages))
    assert (trend.direction, trend.recent, trend.earlier, trend.days, trend.end) == (*expected, 7, date(2021, 6, 30))


def test_window_length_depends_on_the_date_range():
    assert [compute_trend(make_timestamps(0), make_timestamps(0, span_days)).days for span_days in (1, 6, 13, 400)] == [
        1,
        3,
        7,
        28,
    ]
    assert (
        compute_trend(make_timestamps(0, 0), make_timestamps(0, 0))
        is compute_trend(make_timestamps(None), make_timestamps(0, 30))
        is None
    )


def test_shortest_period_unit_within_the_limit_is_chosen():
    units = [choose_periods(make_timestamps(0, span_days), 12).unit for span_days in (0, 11, 12, 200, 800, 9000)]
    assert units == ["day", "day", "week", "month", "quarter", "year"]


@pytest.mark.slow
def test_the_releases_report_shows_the_clusters_that_grow_fastest(harness):
    ages = {"Tea <b>cures</b> dengue, says @ann": [0, 1, 2, 40], "Ports close": [3, 4], "Old news": [5, 30, 31]}
    rows = [
        make_claim(f"{index}-{age}", text, cluster=f"c{index}", published=END - timedelta(age))
        for index, (text, cluster_ages) in enumerate(ages.items())
        for age in cluster_ages
    ]
    rows.append(make_claim("late", "One late story", published=END + timedelta(300)))
    rows.append(make_claim("undated", "Ports close", cluster="c1", published=None))
    rows.append(rows[-3] | {"id": "0" * 16, "source": "a-data-set", "published": END})
    write_report(release_rows(harness.root, rows))
    page = lxml.html.parse(harness.root / "reports/index.html")
    table = [[cell.text_content() for cell in row] for row in page.xpath("//table[@id='growing']/tr[td]")]
    assert table == [
        ["Tea <b>cures</b> dengue, says [name]", "3", "1", "4", "1", "JM", "false"],
        ["Ports close", "2", "0", "2", "1", "JM", "false"],
    ]
