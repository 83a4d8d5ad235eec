"""Finds a date in a URL's path, and the year of a date whose day is missing or ambiguous."""

import re
from datetime import UTC, datetime, tzinfo
from urllib.parse import urlsplit

from caribcheck.nlp.dates import MIN_YEAR, parse_date

_DAY_IN_PATH = re.compile(r"/(\d{4}[/-](?:\d\d?|[a-z]{3})[/-]\d\d?)(?:/|$)")
# Without a month, four digits may be an article's number.
_MONTH_IN_PATH = re.compile(r"/(\d{4})[/-](?:0[1-9]|1[0-2])/")
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")


def find_url_date(url: str, timezone: tzinfo | None = None) -> datetime | None:
    dates = (parse_date(text, timezone) for text in _DAY_IN_PATH.findall(urlsplit(url).path))
    return next(filter(None, dates), None)


def find_url_year(url: str) -> int | None:
    return find_year(" ".join(_MONTH_IN_PATH.findall(urlsplit(url).path)))


def find_year(date_text: str) -> int | None:
    """Returns the earliest year in `date_text` from MIN_YEAR to the current year, or None."""
    years = map(int, _YEAR.findall(date_text))
    return min((year for year in years if MIN_YEAR <= year <= datetime.now(UTC).year), default=None)
