"""Parses the URLs, dates and JSON in listings, any of which may be malformed."""

import re
from datetime import datetime
from typing import Any
from urllib.parse import urljoin

from scrapy.http import Response

from caribcheck.crawlers.discovery.malformed import extract_json
from caribcheck.crawlers.failure import ErrorCode
from caribcheck.crawlers.fetch.fetcher import FetchError
from caribcheck.nlp.dates import parse_date


def resolve_url(base_url: str, href: str) -> str:
    """Resolves `href` against `base`. Returns a malformed `href` unchanged, so that it is counted as invalid."""
    try:
        return urljoin(base_url, href.strip())
    except ValueError:
        return href


def parse_optional_date(value: Any) -> datetime | None:
    return parse_date(value) if value and isinstance(value, str) else None


def parse_url_date(url: str) -> datetime | None:
    """Returns the end of the day in a URL path such as /2022/04/21/, or None."""
    match = re.search(r"/(\d{4})[/-](\d\d?)[/-](\d\d?)/", url)
    return parse_date(f"{match[1]}-{match[2]:0>2}-{match[3]:0>2}T23:59:59") if match else None


def parse_json_response(response: Response) -> Any:
    try:
        return extract_json(response.body)
    except (ValueError, RecursionError) as error:
        raise FetchError("not JSON", ErrorCode.INVALID_RESPONSE) from error


def list_json_objects(value: Any) -> list[dict[str, Any]]:
    """Returns the JSON objects in `value`, which APIs may set to an object, a list or null."""
    return [member for member in (value if isinstance(value, list) else [value]) if isinstance(member, dict)]
