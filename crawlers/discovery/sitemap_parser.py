"""Parses the formats of the sitemap protocol: XML sitemaps and indexes, feeds and plain text, each maybe gzipped."""

import re
import zlib
from collections.abc import Iterable, Iterator

from lxml import etree
from w3lib.encoding import html_to_unicode

from caribcheck.crawlers.discovery.feed import parse_feed
from caribcheck.crawlers.discovery.link import Link, compute_change_token
from caribcheck.crawlers.discovery.malformed import repair_xml
from caribcheck.crawlers.discovery.parsing import parse_optional_date, parse_url_date, resolve_url
from caribcheck.crawlers.failure import ErrorCode
from caribcheck.crawlers.fetch.fetcher import FetchError

MAX_SITEMAP_BYTES = 50 * 2**20  # The limit in the sitemap protocol.
_ROOT_TAG = re.compile(r"<(?:\w+:)?(?:urlset|sitemapindex)(?:\s[^<>]{0,5000})?/?>")
_ROOT_END = re.compile(r"</(?:\w+:)?(?:urlset|sitemapindex)\s*>")
_ENTRY_START = re.compile(r"(?=<(?:\w+:)?(?:url|sitemap)[\s>])")
_LOCATION_END = re.compile(r"</(?:\w+:)?loc\s*>")
_FEED_ROOT = re.compile(r"<(rss|feed)[\s>]")
_URL_LINE = re.compile(r"https?://[^<>]+", re.I)


class TruncatedSitemapError(FetchError):
    def __init__(self, children: list[Link], articles: list[Link]) -> None:
        super().__init__("truncated", ErrorCode.INVALID_RESPONSE)
        # The entries before the truncation.
        self.children, self.articles = children, articles


def parse_sitemap(body: bytes, url: str) -> tuple[list[Link], list[Link]]:
    """Returns the child sitemaps and the article links in `body`."""
    body = _decompress_body(body)
    try:
        root = etree.fromstring(body.lstrip(), etree.XMLParser(resolve_entities=False))
        if str(root.tag).endswith(("sitemapindex", "urlset")):
            return _parse_entries(root, url)
    except etree.XMLSyntaxError:
        pass
    text = html_to_unicode(None, repair_xml(body))[1]
    if root_tag := _ROOT_TAG.search(text):
        children, articles = _parse_entries(_recover_entries(root_tag[0], text[root_tag.end() :]), url)
        if not (root_tag[0].endswith("/>") or _ROOT_END.search(text)):
            raise TruncatedSitemapError(children, articles)
        return children, articles
    if _FEED_ROOT.search(text):
        return [], parse_feed(body, url)
    urls = [line for line in map(str.strip, text.splitlines()) if _URL_LINE.fullmatch(line)]
    if urls and "<html" not in text.lower():
        return [], [_build_link(location, url) for location in reversed(urls)]
    raise FetchError("not a sitemap", ErrorCode.INVALID_RESPONSE, is_final=True)


def _decompress_body(body: bytes) -> bytes:
    if body.startswith(b"\x1f\x8b"):
        try:
            body = zlib.decompressobj(wbits=31).decompress(body, MAX_SITEMAP_BYTES + 1)
        except zlib.error as error:
            raise FetchError("corrupt compressed body", ErrorCode.INVALID_RESPONSE) from error
    if len(body) > MAX_SITEMAP_BYTES:
        raise FetchError("too large", ErrorCode.INVALID_RESPONSE, is_final=True)
    return body


def _recover_entries(root_tag: str, content: str) -> Iterator[etree._Element]:
    """Parses each entry separately, so that a syntax error affects no other. `root_tag` declares the namespaces."""
    parser = etree.XMLParser(recover=True, resolve_entities=False)
    for entry in _ENTRY_START.split(content)[1:]:
        # Without its end tag, the location may be truncated.
        if _LOCATION_END.search(entry):
            root = etree.fromstring((root_tag + entry).encode(), parser)
            yield from () if root is None else root


def _parse_entries(entries: Iterable[etree._Element], base_url: str) -> tuple[list[Link], list[Link]]:
    links: dict[str, list[Link]] = {"sitemap": [], "url": []}
    for entry in entries:
        tag = str(entry.tag).rpartition("}")[2]
        if tag in links and (location := (entry.findtext("{*}loc") or "").strip()):
            fields = map(entry.findtext, ("{*}lastmod", "{*}news/{*}publication_date", "{*}news/{*}title"))
            # Some sites write their index as a `urlset`.
            links["sitemap" if location.endswith((".xml", ".xml.gz")) else tag].append(
                _build_link(location, base_url, *fields)
            )
    # Sites append entries, so without dates the last entry is assumed to be the newest.
    return links["sitemap"], links["url"][::-1]


def _build_link(
    location: str, base_url: str, lastmod: str | None = None, raw_date: str | None = None, title: str | None = None
) -> Link:
    published_at = parse_optional_date(raw_date) or parse_url_date(location)
    updated_at = parse_optional_date(lastmod) or published_at
    return Link(resolve_url(base_url, location), title or "", updated_at, published_at, compute_change_token(lastmod))
