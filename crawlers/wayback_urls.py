"""Parses the URLs at which web archives replay a page."""

import re
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import unquote

# A prefix, a timestamp with an optional modifier such as `id_`, and the original URL. A rewritten link has no host.
_WAYBACK_PREFIX = (
    r"(?:(?:https?:)?//)?(?:(?:(?:web|wayback|www)\.)?archive\.org(?::\d+)?(?:/web)?|wayback\.archive-it\.org/\w+)"
)
_WAYBACK_URL = re.compile(rf"{_WAYBACK_PREFIX}/(\d{{1,17}})(?:[a-z]{{2}}_|\*)?/([\w-]+[.:%].+)", re.I)
# Other archives use the same layout. Only a full timestamp before an absolute URL identifies them.
_REPLAY_URL = re.compile(r"[^?#]*?/(\d{14})(?:[a-z]{2}_)?/(https?(?::|%3A).+)", re.I)
_LATEST_CAPTURE_URL = re.compile(rf"{_WAYBACK_PREFIX}(?:/save|/\*)?/()(https?(?::|%3A).+)", re.I)
# The defaults for the digits that a partial timestamp omits.
_TIMESTAMP_PADDING = "19960101000000"
_MAX_URL_LENGTH = 8000


class Memento(NamedTuple):
    original_url: str
    captured: datetime | None


def parse_wayback_url(url: str) -> Memento:
    """Returns the original URL and the capture time. Any other `url` is returned unchanged, without a time."""
    patterns, captured_at = (_WAYBACK_URL, _REPLAY_URL, _LATEST_CAPTURE_URL), None
    # A replayed page can itself be archived. The innermost timestamp is that of the original page.
    while len(url) <= _MAX_URL_LENGTH and (match := next(filter(None, (p.fullmatch(url) for p in patterns)), None)):
        captured_at, url = _parse_timestamp(match[1]), match[2]
        url = unquote(url) if re.match("https?%3A", url, re.I) else url
        scheme = re.match("(https?):/+", url, re.I)
        url = f"{scheme[1].lower()}://{url[scheme.end() :]}" if scheme else f"http://{url}"
    return Memento(url, captured_at)


def _parse_timestamp(digits: str) -> datetime | None:
    try:
        timestamp = datetime.strptime(digits[:14] + _TIMESTAMP_PADDING[len(digits) :], "%Y%m%d%H%M%S")
    except ValueError:
        return None
    return timestamp.replace(tzinfo=UTC) if len(digits) >= 4 else None
