"""Counts posts by period and tests whether their volume has changed."""

from datetime import date, timedelta
from typing import Literal, NamedTuple

import pandas as pd
from scipy.special import bdtr

# Maps pandas frequency codes, shortest first, to a unit name and a date format.
_UNITS = {
    "D": ("day", "%d %b %Y"),
    "W": ("week", "Week of %d %b %Y"),
    "M": ("month", "%b %Y"),
    "Q": ("quarter", "Quarter from %b %Y"),
    "Y": ("year", "%Y"),
}
# Maps the minimum span of the data to the window length, in days. Full weeks cancel out day-of-week effects.
_WINDOWS = {120: 28, 14: 7}


class Periods(NamedTuple):
    unit: str
    # The period of each timestamp, and all periods from the first to the last.
    assignments: pd.Series
    full_range: pd.PeriodIndex
    date_format: str

    def format_period(self, period: pd.Period) -> str:
        return period.start_time.strftime(self.date_format)


class Trend(NamedTuple):
    direction: Literal["growing", "fading", "unclear", "quiet"]
    # The `days` up to `end` are compared with the previous window of the same length.
    end: date
    days: int
    recent: int
    earlier: int
    # Counts over all searched posts.
    all_recent: int
    all_earlier: int

    def get_window_masks(self, timestamps: pd.Series) -> tuple[pd.Series, pd.Series]:
        """Returns masks of the `timestamps` in the recent window and in the earlier window."""
        return _compute_window_masks(timestamps, self.end, self.days)


def build_period_options(timestamps: pd.Series, end_time: pd.Timestamp | None = None) -> list[Periods]:
    """Returns the UTC periods from the first timestamp to the last, or to `until`, for each unit."""
    naive_times = timestamps.dt.tz_localize(None)
    max_time = naive_times.max() if end_time is None else end_time.tz_localize(None)
    return [
        Periods(
            unit, naive_times.dt.to_period(code), pd.period_range(naive_times.min(), max_time, freq=code), date_format
        )
        for code, (unit, date_format) in _UNITS.items()
    ]


def choose_periods(timestamps: pd.Series, max_periods: int, end_time: pd.Timestamp | None = None) -> Periods:
    """Returns the periods of the shortest unit that needs at most `max_periods`, or else years."""
    choices = build_period_options(timestamps, end_time)
    return next((periods for periods in choices if len(periods.full_range) <= max_periods), choices[-1])


def compute_trend(match_times: pd.Series, all_times: pd.Series) -> Trend | None:
    """The window ends at the last searched post, so that a decline is visible. Returns None for under two days."""
    if match_times.isna().all():
        return None
    end = all_times.max().date()
    span_days = (end - all_times.min().date()).days + 1
    if not (days := next((days for min_days, days in _WINDOWS.items() if span_days >= min_days), span_days // 2)):
        return None
    masks = (mask for series in (match_times, all_times) for mask in _compute_window_masks(series, end, days))
    recent_count, earlier_count, *totals = (int(mask.sum()) for mask in masks)
    if is_significant_difference(recent_count, earlier_count):
        return Trend(
            "growing" if recent_count > earlier_count else "fading", end, days, recent_count, earlier_count, *totals
        )
    return Trend("unclear" if recent_count else "quiet", end, days, recent_count, earlier_count, *totals)


def is_significant_difference(first_count: int, second_count: int) -> bool:
    """Returns whether the counts differ in a two-sided binomial test at the 5% level."""
    return bool(2 * bdtr(min(first_count, second_count), first_count + second_count, 0.5) < 0.05)


def _compute_window_masks(timestamps: pd.Series, end: date, days: int) -> tuple[pd.Series, pd.Series]:
    windows_ago = (pd.Timestamp(end, tz="UTC") - timestamps.dt.floor("D")) // timedelta(days=days)
    return windows_ago == 0, windows_ago == 1
