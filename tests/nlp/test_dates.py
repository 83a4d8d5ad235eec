from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.nlp.dates import parse_date

JAMAICA = ZoneInfo("America/Jamaica")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2022-04-22T00:01:00-04:00", "2022-04-22 04:01"),
        (" 2022-04-22T00:01:00.000Z\n", "2022-04-22 00:01"),
        ("2022-05-11T18:29:00+0200", "2022-05-11 16:29"),
        ("2022-05-11T18:29:00 +05:30", "2022-05-11 12:59"),
        ("2025-03-18 12:16:00", "2025-03-18 17:16"),
        ("2025-03-18 12:16:00 UTC", "2025-03-18 12:16"),
        ("Tue, 25 Aug 2026 10:39:00 -0400", "2026-08-25 14:39"),
        ("Tue, 25 Aug 26 10:39 EST", "2026-08-25 15:39"),
        ("Tue, 25 Ago 2026 10:39:00 GMT", "2026-08-25 10:39"),
        ("mar, 25 ago 2026 10:39:00 +0000", "2026-08-25 10:39"),
        ("20 Nov 2019 08:02 GMT", "2019-11-20 08:02"),
        ("Tue Nov 19 2019 05:44:00 GMT+0100", "2019-11-19 04:44"),
        ("Tue Nov 19 05:44:00 2019", "2019-11-19 10:44"),
        ("March 18, 2025 12:16 PM ET", "2025-03-18 16:16"),
        ("April 21, 2022 | 12:39 a.m.", "2022-04-21 05:39"),
        ("Publié le 1er février 2022 à 18h35", "2022-02-01 23:35"),
        # A date without a time keeps its day in any zone.
        ("2022-04-22", "2022-04-22"),
        ("20220422", "2022-04-22"),
        ("2020/06/01", "2020-06-01"),
        ("1 / junio / 2021", "2021-06-01"),
        ("martes, 26 de abril del 2022", "2022-04-26"),
        ("20th July 2024", "2024-07-20"),
        ("Sept. 3, 2020", "2020-09-03"),
        ("3 juil. 2020", "2020-07-03"),
        ("3 mrt 2021", "2021-03-03"),
        ("12 janvye 2010", "2010-01-12"),
        ("14 out 2021", "2021-08-14"),
        ("2 di yüli 2021", "2021-07-02"),
        ("25/02/2024", "2024-02-25"),
        ("02/25/2024", "2024-02-25"),
        ("02/02/2024", "2024-02-02"),
        ("Published May 3, 2021, updated 9 June 2021", "2021-05-03"),
    ],
)
def test_parse_date_accepts_supported_formats(text, expected):
    assert parse_date(text, JAMAICA) == datetime.fromisoformat(expected).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    "text",
    [
        *("", "6 hours ago", "hace 2 días", "yesterday", "10:39", "April 2022", "2022-04", "2022", "Wednesday Mar 19"),
        *("01/02/2024", "3 jui 2020", "2022-W16", "1650000000", "31 February 2022", "2022-13-01", "2022-04-22T25:00"),
        *("0001-01-01T00:00:00+05:00", "1970-01-01T00:00:00Z", "9999-12-31T23:59:59-05:00", "0000-00-00 00:00:00"),
    ],
)
def test_parse_date_rejects_incomplete_or_ambiguous_input(text):
    assert parse_date(text, JAMAICA) is None


def test_time_without_zone_is_utc():
    assert parse_date("2022-01-28 18:35") == datetime(2022, 1, 28, 18, 35, tzinfo=UTC)


@given(st.datetimes(datetime(1990, 1, 1), datetime(2090, 1, 1)), st.integers(-48, 56))
def test_standard_formats_round_trip(naive_datetime, quarter_hours):
    timestamp = naive_datetime.replace(microsecond=0, tzinfo=timezone(timedelta(minutes=15 * quarter_hours)))
    assert parse_date(timestamp.isoformat(), JAMAICA) == parse_date(format_datetime(timestamp), JAMAICA) == timestamp


@given(st.text() | st.from_regex(r"\d{1,4}[-/ ](\d\d?|may)[-/ ]\d{1,4}[T ]\d\d:\d\d ?(pm|[+-]\d{4})?", fullmatch=True))
def test_any_text_returns_utc_or_none(text):
    timestamp = parse_date(text, JAMAICA)
    assert timestamp is None or timestamp.tzinfo is UTC
