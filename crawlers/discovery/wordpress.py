"""Discovery through the WordPress REST API. Pages are still fetched, because they contain the ClaimReview markup."""

from collections.abc import AsyncIterator
from itertools import count

from w3lib.url import add_or_replace_parameters

from caribcheck.crawlers.discovery.context import DiscoveryContext
from caribcheck.crawlers.discovery.link import Link, compute_change_token, sort_newest_first
from caribcheck.crawlers.discovery.parsing import list_json_objects, parse_json_response, parse_optional_date
from caribcheck.crawlers.fetch.fetcher import FetchError
from caribcheck.crawlers.source import WordPress

# Sorted by `modified`, so that a corrected post comes first regardless of its age.
_QUERY = {"per_page": "100", "orderby": "modified", "_fields": "link,title,date_gmt,modified_gmt"}


async def discover_links(method: WordPress, context: DiscoveryContext) -> AsyncIterator[list[Link]]:
    posts_url = f"{method.wordpress.rstrip('/').removesuffix('/wp/v2/posts')}/wp/v2/posts"
    seen_hashes: set[int] = set()
    for page_number in count(1):
        page_url = add_or_replace_parameters(posts_url, _QUERY | {"page": str(page_number)})
        try:
            response = await context.fetcher.fetch_url(page_url)
        except FetchError as error:
            if page_number > 1 and error.status == 400:  # WordPress returns 400 past the last page.
                return
            raise
        links = []
        for post in list_json_objects(parse_json_response(response)):
            if isinstance(post.get("link"), str):
                title = "".join(str(field.get("rendered", "")) for field in list_json_objects(post.get("title")))
                published_at, modified_gmt = parse_optional_date(post.get("date_gmt")), post.get("modified_gmt")
                updated_at = parse_optional_date(modified_gmt) or published_at
                links.append(Link(post["link"], title, updated_at, published_at, compute_change_token(modified_gmt)))
        url_hashes = {hash(link.url) for link in links}
        if url_hashes <= seen_hashes:  # A cache in front of the site may ignore the page number.
            return
        seen_hashes |= url_hashes
        yield sort_newest_first(links)
        if response.headers.get("X-WP-TotalPages") == str(page_number).encode():
            return
