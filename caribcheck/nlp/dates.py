"""Parses dates in publishers' formats. Missing fields are never filled in from the current date."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from caribcheck.core.text.normalize import fold_text

# Excludes 1970, which sites print for a timestamp of zero.
MIN_YEAR = 1971
_YEARS = range(MIN_YEAR, 2100)
_MAX_LENGTH = 200

# English, Spanish, French, Dutch, Portuguese, Haitian Creole and Papiamento, without accents.
_MONTH_NAMES = (
    "january enero janvier januari janeiro janvye yanuari",
    "february febrero fevrier februari fevereiro fevriye februeri",
    "march marzo mars maart mrt marco mas mart",
    "april abril avril aprel",
    "may mayo mai mei maio me",
    "june junio juin juni junho jen yuni",
    "july julio juillet juli julho jiye yuli",
    "august agosto aout augustus out dawout ougustus",
    "september septiembre setiembre septembre setembro septanm sektanm",
    "october octubre octobre oktober outubro oktob",
    "november noviembre novembre novembro novanm",
    "december diciembre decembre dezembro desanm desember",
)
_NAMES = [(name, month) for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()]
# A full name takes precedence over an abbreviation: "out" is August in Haitian. "jui" is ambiguous (June or July).
_MONTHS = {name[:n]: month for name, month in _NAMES for n in (3, 4, 5) if name[:n] != "jui"} | dict(_NAMES)

_OFFSETS = {"ast": -4, "adt": -3, "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8}
_OFFSETS |= {"pdt": -7, "cet": 1, "cest": 2, "gmt": 0, "utc": 0, "ut": 0, "z": 0}
_ZONES: dict[str, tzinfo] = {name: timezone(timedelta(hours=hours)) for name, hours in _OFFSETS.items()}
_ZONES["et"] = ZoneInfo("America/New_York")

_ISO = re.compile(r"\d{4}-?\d\d-?\d\d[T ]\d\d")
_TIME = re.compile(
    r"(?<![\d:])t?(?P<hour>\d\d?)[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)? ?(?:(?P<half>[ap])\.? ?m\b\.?)? ?"
    rf"(?:(?P<zone>{'|'.join(_ZONES)})\b)? ?(?:(?P<sign>[+-])(?P<hours>[01]\d):?(?P<minutes>\d\d)?\b)?"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|ro|o)?"
_SEPARATOR = r"[ ,./-]+(?:(?:de|del|di|of) )?"
_DATES = [
    re.compile(rf"(?<![^\W_]){pattern}(?!\d)")
    for pattern in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?|[a-z]{3})[-/.](?P<day>\d\d?)",
        rf"{_DAY}{_SEPARATOR}(?P<month>[a-z]+){_SEPARATOR}(?P<year>\d{{4}})",
        rf"(?P<month>[a-z]+){_SEPARATOR}{_DAY}{_SEPARATOR}(?P<year>\d{{4}})",
        r"(?P<day>\d\d?)[-/.](?P<either>\d\d?)[-/.](?P<year>\d{4})",
        r"^(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)$",
        # RFC 822 allows a year of two digits.
        r"^[a-z]{3}, (?P<day>\d\d?) (?P<month>[a-z]{3}) (?P<year>[0-6]\d) ",
    )
]

_DAY_AND_MONTH = re.compile(r"(?<![\d./:-])(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?!\d)")
# Two-digit years in spreadsheet formats: 5/3/21, 5-Mar-21, Mar 5, 21.
_SHORT_YEAR = re.compile(r"^((?:\d\d?[-/. ](?:\d\d?|[^\W\d]+\.?)|[^\W\d]+\.? \d\d?,)[-/. ])(\d\d)(?=$|,? \d\d?[:h])")
_EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)


class AmbiguousDateError(ValueError):
    """The date in `cell` is valid both day-first and month-first."""

    def __init__(self, cell: str) -> None:
        super().__init__(cell)
        self.cell = cell


def parse_date_column(cells: Iterable[str], day_first: bool | None = None) -> dict[str, datetime | None]:
    """Maps each cell to its datetime. If `day_first` is None, the order is inferred from the unambiguous cells."""
    texts = {cell: _SHORT_YEAR.sub(_expand_year, cell) for cell in dict.fromkeys(cells)}
    matches = {cell: match for cell, text in texts.items() if (match := _DAY_AND_MONTH.search(text))}
    ambiguous_cells = [cell for cell, match in matches.items() if 12 >= int(match[1]) != int(match[2]) <= 12]
    if ambiguous_cells and day_first is None:
        exceeds_twelve = ((int(match[1]) > 12, int(match[2]) > 12) for match in matches.values())
        observed_orders = {
            is_day_first for is_day_first, is_month_first in exceeds_twelve if is_day_first != is_month_first
        }
        if len(observed_orders) != 1:
            raise AmbiguousDateError(ambiguous_cells[0])
        day_first = observed_orders.pop()
    for cell in ambiguous_cells:
        texts[cell] = _DAY_AND_MONTH.sub(r"\3-\2-\1" if day_first else r"\3-\1-\2", texts[cell], count=1)
    return {cell: _parse_numeric_date(text) or parse_date(text) for cell, text in texts.items()}


def _expand_year(match: re.Match[str]) -> str:
    return f"{match[1]}{19 if 1900 + int(match[2]) in _YEARS else 20}{match[2]}"


def _parse_numeric_date(text: str) -> datetime | None:
    """Parses an Excel serial date, Unix seconds, or Unix milliseconds (as pandas writes them)."""
    if re.fullmatch(r"[3-5]\d{4}([.,]\d+)?", text):
        return _EXCEL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    if re.fullmatch(r"1\d{9}(\d{3}|\.\d+)?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    return None


def parse_date(text: str, zone: tzinfo | None = None) -> datetime | None:
    """Returns a UTC datetime, or None unless `text` has an unambiguous day, month and year.

    A time without a zone is interpreted in `zone`. A date without a time is midnight UTC, which preserves the day.
    """
    if len(text := " ".join(text.split())) > _MAX_LENGTH:
        return None
    try:
        timestamp = _parse_iso(text) or _parse_free_form(fold_text(text))
        if timestamp is None or timestamp.year not in _YEARS:
            return None
        return (timestamp if timestamp.tzinfo else timestamp.replace(tzinfo=zone or UTC)).astimezone(UTC)
    except ValueError:
        return None


def _parse_iso(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text) if _ISO.match(text) else None
    except ValueError:
        return None


def _parse_free_form(text: str) -> datetime | None:
    time_match = _TIME.search(text := re.sub(r"(?<=\d)t(?=\d\d:)", " ", text))
    date_text = f"{text[: time_match.start()]} {text[time_match.end() :]}" if time_match else text
    matches = (match for pattern in _DATES for match in pattern.finditer(date_text))
    days = [(match.start(), day) for match in matches if (day := _parse_day(match))]
    if not days:
        return None
    # In "published ..., updated ...", use the first date.
    return datetime.combine(min(days)[1], _parse_time(time_match) if time_match else time(tzinfo=UTC))


def _parse_day(match: re.Match[str]) -> datetime | None:
    day, year = int(match["day"]), int(match["year"])
    if day_or_month := match.groupdict().get("either"):
        month, day = sorted((day, int(day_or_month)))
        if month != day <= 12:
            return None
    else:
        month = int(match["month"]) if match["month"].isdigit() else _MONTHS.get(match["month"], 0)
    return datetime(year + 2000 if len(match["year"]) == 2 else year, month, day) if month else None


def _parse_time(time_match: re.Match[str]) -> time:
    hour = int(time_match["hour"])
    if time_match["half"] and hour <= 12:
        hour = hour % 12 + (12 if time_match["half"] == "p" else 0)
    zone = _ZONES.get(time_match["zone"])
    if time_match["sign"]:
        offset = timedelta(hours=int(time_match["hours"]), minutes=int(time_match["minutes"] or 0))
        zone = timezone(offset if time_match["sign"] == "+" else -offset)
    return time(hour, int(time_match["minute"]), int(time_match["second"] or 0), tzinfo=zone)
