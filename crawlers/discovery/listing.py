"""Discovery through HTML pages that list articles, newest first."""

from collections.abc import AsyncIterator
from itertools import count

from scrapy.http import Response, TextResponse

from caribcheck.crawlers.discovery.article_paths import has_article_path
from caribcheck.crawlers.discovery.context import DiscoveryContext
from caribcheck.crawlers.discovery.link import Link, compute_change_token
from caribcheck.crawlers.discovery.parsing import parse_url_date, resolve_url
from caribcheck.crawlers.failure import ErrorCode
from caribcheck.crawlers.fetch.fetcher import FetchError
from caribcheck.crawlers.source import Listing

_NEXT_PAGE_SELECTOR = "a[rel~=next]::attr(href), link[rel~=next]::attr(href), a.next::attr(href)"


async def discover_links(method: Listing, context: DiscoveryContext) -> AsyncIterator[list[Link]]:
    url, fetcher = method.listing, context.fetcher
    seen_hashes: set[int] = set()
    for page_number in count(method.first_page):
        try:
            response = await fetcher.fetch_url(url.replace("{page}", str(page_number)))
        except FetchError as error:
            if page_number > method.first_page and error.status in (404, 410):  # Past the last page.
                return
            raise
        links = parse_listing(response, method.links, filter_by_path=not (method.links or fetcher.source.articles))
        # Past the last page, a site may repeat that page or return only its menus.
        links = [link for link in links if hash(link.url) not in seen_hashes]
        seen_hashes.update(hash(link.url) for link in links)
        yield links
        if links and "{page}" in url:
            continue
        if not links or not (next_href := response.css(_NEXT_PAGE_SELECTOR).get()):
            return
        url = resolve_url(response.url, next_href)


def parse_listing(response: Response, selector: str | None, filter_by_path: bool) -> list[Link]:
    """Returns the links that match `selector`. With `filter_by_path`, keeps only paths that resemble an article's."""
    if not isinstance(response, TextResponse) or response.selector.type != "html":
        raise FetchError("not a web page", ErrorCode.INVALID_RESPONSE)
    links = []
    for anchor in response.css(selector or "a"):
        if href := anchor.xpath("descendant-or-self::a/@href").get():
            url, title = resolve_url(response.url, href), " ".join(anchor.xpath("string()").get("").split())
            if not filter_by_path or has_article_path(url):
                # Only a declared selector reliably matches the headline, whose change indicates a correction.
                change_token = compute_change_token(title) if selector else ""
                links.append(Link(url, title, published=parse_url_date(url), change_token=change_token))
    return links
