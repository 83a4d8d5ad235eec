"""Discovery through RSS and Atom feeds."""

from collections.abc import AsyncIterator
from io import BytesIO

import feedparser

from caribcheck.crawlers.discovery.context import DiscoveryContext
from caribcheck.crawlers.discovery.link import Link, compute_change_token, sort_newest_first
from caribcheck.crawlers.discovery.malformed import repair_xml
from caribcheck.crawlers.discovery.parsing import parse_optional_date, resolve_url
from caribcheck.crawlers.source import Feed


async def discover_links(method: Feed, context: DiscoveryContext) -> AsyncIterator[list[Link]]:
    response = await context.fetcher.fetch_url(method.feed)
    yield parse_feed(response.body, response.url)


def parse_feed(body: bytes, url: str) -> list[Link]:
    # Pass a stream, because feedparser treats bytes that resemble a path as a file name.
    feed = feedparser.parse(BytesIO(repair_xml(body)), sanitize_html=False, resolve_relative_uris=False)
    links = []
    for entry in map(dict, feed.entries):
        if href := entry.get("feedburner_origlink") or entry.get("link"):
            # feedparser's date parser does not support Spanish or French month names.
            published_at, updated_at = (
                parse_optional_date(entry.get("published")),
                parse_optional_date(entry.get("updated")),
            )
            content = [block.get("value") for block in entry.get("content", [])]
            token = compute_change_token(entry.get("title"), entry.get("summary"), content, entry.get("updated"))
            links.append(
                Link(resolve_url(url, href), entry.get("title", ""), updated_at or published_at, published_at, token)
            )
    return sort_newest_first(links)
