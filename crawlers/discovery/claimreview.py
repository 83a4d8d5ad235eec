"""Discovery of complete fact-check records: schema.org ClaimReview feeds and the Google Fact Check Tools API."""

import asyncio
import json
import os
import re
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime
from io import BytesIO
from typing import Any
from urllib.parse import urlencode

import ijson
from scrapy.http import Response

from caribcheck.crawlers.discovery.context import DiscoveryContext
from caribcheck.crawlers.discovery.link import Link, compute_change_token, sort_newest_first
from caribcheck.crawlers.discovery.parsing import list_json_objects, parse_json_response, parse_optional_date
from caribcheck.crawlers.discovery.round_robin import Query, interleave_queries
from caribcheck.crawlers.failure import ErrorCode
from caribcheck.crawlers.fetch.fetcher import Fetcher, FetchError
from caribcheck.crawlers.source import GOOGLE_KEY_VARIABLE, ClaimReviewFeed, GoogleFactCheck

MAX_FEED_BYTES = 500 * 2**20
# Downloads the 200 MB of Data Commons at 1 Mbit/s. The source's time budget still applies.
_FEED_TIMEOUT = 1800
# A larger feed is parsed one entry at a time: as Python objects, it takes several times its size.
_MAX_UNSTREAMED_BYTES = 16 * 2**20
# Google may index a fact-check some time after its date.
_GOOGLE_OVERLAP_DAYS = 30
# Without a start date, these values of `maxAgeDays` approximate newest first. None is unlimited.
_GOOGLE_MAX_AGES = (30, 365, None)


async def discover_feed_links(method: ClaimReviewFeed, context: DiscoveryContext) -> AsyncIterator[list[Link]]:
    """Yields the reviews of a DataFeed, as published by Data Commons, or of a plain list."""
    response = await context.fetcher.fetch_url(method.claimreview, max_bytes=MAX_FEED_BYTES, min_timeout=_FEED_TIMEOUT)
    # In a thread, because the other sources' requests would time out while the event loop is blocked.
    yield await asyncio.to_thread(parse_claimreview_feed, response)


def parse_claimreview_feed(response: Response) -> list[Link]:
    return sort_newest_first(
        _build_link(review.get("url") or entry.get("url"), review["claimReviewed"], review.get("datePublished"), review)
        for root in _iter_feed_objects(response)
        for entry in list_json_objects(root.get("dataFeedElement", root))
        for review in list_json_objects(entry.get("item", entry))
        if review.get("claimReviewed")
    )


def _iter_feed_objects(response: Response) -> Iterator[dict[str, Any]]:
    if len(response.body) <= _MAX_UNSTREAMED_BYTES:
        yield from list_json_objects(parse_json_response(response))
        return
    stream = BytesIO(response.body)
    start = re.search(rb"[\[{]", response.body)  # Skips a byte order mark or a notice.
    stream.seek(start.start() if start else 0)
    prefix = "item" if start and start[0] == b"[" else "dataFeedElement.item"
    try:
        for entry in ijson.items(stream, prefix, use_float=True):
            yield from list_json_objects(entry)
    except (ijson.JSONError, UnicodeDecodeError) as error:
        raise FetchError("not JSON", ErrorCode.INVALID_RESPONSE) from error


async def discover_google_links(method: GoogleFactCheck, context: DiscoveryContext) -> AsyncIterator[list[Link]]:
    """Results are sorted by relevance, so the age of the results is limited, and all their pages are read."""
    if not os.environ.get(GOOGLE_KEY_VARIABLE):
        raise FetchError(f"{GOOGLE_KEY_VARIABLE} is not set", ErrorCode.MISSING_API_KEY)
    max_ages: tuple[int | None, ...] = _GOOGLE_MAX_AGES
    if start_time := context.since or context.watermark:
        age_days = max((datetime.now(UTC) - start_time).days, 0) + 1
        max_ages = (age_days if context.since else age_days + _GOOGLE_OVERLAP_DAYS,)
    queries = [_search_claims(method.api, query, max_ages, context.fetcher) for query in method.google]
    async for batch in interleave_queries(queries, context):
        yield batch


async def _search_claims(api_url: str, query: str, max_ages: tuple[int | None, ...], fetcher: Fetcher) -> Query:
    """Yields results for `query`. The request URL contains the API key, so records use the fact-check's URL."""
    for max_age in max_ages:
        parameters = {"query": query, "pageSize": "100", "key": os.environ[GOOGLE_KEY_VARIABLE].strip()}
        parameters |= {"maxAgeDays": str(max_age)} if max_age else {}
        while True:
            response = await fetcher.fetch_url(f"{api_url}?{urlencode(parameters)}", obey_robots=False)
            document = next(iter(list_json_objects(parse_json_response(response))), {})
            yield list(_iter_google_links(document))
            if document.get("nextPageToken") in (None, "", parameters.get("pageToken")):
                break
            parameters["pageToken"] = document["nextPageToken"]
        yield None


def _iter_google_links(document: dict[str, Any]) -> Iterator[Link]:
    for claim in list_json_objects(document.get("claims")):
        for review in list_json_objects(claim.get("claimReview")) if claim.get("text") else ():
            record = claim | {"claimReview": [review]}
            yield _build_link(review.get("url"), claim["text"], review.get("reviewDate"), record)


def _build_link(url: Any, claim: Any, raw_date: Any, record: dict[str, Any]) -> Link:
    url_text = str(url or "")
    full_url = url_text if "://" in url_text else f"https://{url_text}"
    published_at, body = parse_optional_date(raw_date), json.dumps(record, sort_keys=True).encode()
    return Link(full_url, str(claim), published_at, published_at, compute_change_token(body), record=body)
