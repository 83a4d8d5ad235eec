"""Dispatches each discovery method to its module, and detects the methods that a site advertises."""

from collections.abc import AsyncIterator, Callable
from typing import Any
from urllib.parse import urlsplit

from scrapy.http import TextResponse

from caribcheck.core.text.urls import normalize_url
from caribcheck.crawlers.discovery import claimreview, feed, listing, sitemap, wayback, wordpress
from caribcheck.crawlers.discovery.context import DiscoveryContext
from caribcheck.crawlers.discovery.link import Link
from caribcheck.crawlers.discovery.parsing import resolve_url
from caribcheck.crawlers.fetch.fetcher import Fetcher
from caribcheck.crawlers.source import DiscoveryMethod, Feed, Listing, Sitemap, WordPress, get_method_kind

_HANDLERS: dict[str | None, Callable[[Any, DiscoveryContext], AsyncIterator[list[Link]]]] = {
    "feed": feed.discover_links,
    "sitemap": sitemap.discover_links,
    "wordpress": wordpress.discover_links,
    "listing": listing.discover_links,
    "wayback": wayback.discover_links,
    "claimreview": claimreview.discover_feed_links,
    "google": claimreview.discover_google_links,
}


def discover_links(method: DiscoveryMethod, context: DiscoveryContext) -> AsyncIterator[list[Link]]:
    return _HANDLERS[get_method_kind(method)](method, context)


async def detect_discovery_methods(url: str, fetcher: Fetcher) -> list[DiscoveryMethod]:
    """Returns methods in order of preference. APIs and sitemaps reach further back, but sitemaps list non-articles."""
    page = await fetcher.fetch_url(url)
    if not isinstance(page, TextResponse) or page.selector.type != "html":
        return [Feed(feed=url), Sitemap(sitemap=url)]

    def find_advertised_urls(selector: str) -> list[str]:
        links = (resolve_url(page.url, href) for href in page.css(f"{selector}::attr(href)").getall())
        return [link for link in dict.fromkeys(links) if normalize_url(link) and fetcher.source.owns_url(link)]

    api_roots = find_advertised_urls('link[rel="https://api.w.org/"]')
    feeds = [link for kind in ("rss", "atom") for link in find_advertised_urls(f'link[rel~=alternate][type*="{kind}"]')]
    methods: list[DiscoveryMethod] = [WordPress(wordpress=root) for root in api_roots[:1]]
    methods += [Feed(feed=feed_url) for feed_url in feeds if "comments" not in feed_url][:1]
    if (await fetcher.fetch_robots(page.url)).sitemaps:
        methods.append(Sitemap(sitemap="{0.scheme}://{0.netloc}/robots.txt".format(urlsplit(page.url))))
    return [*methods, Listing(listing=page.url)]
