"""Applies tombstones to archived and downloaded pages."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from caribcheck.cache.code_hash import hash_module_code
from caribcheck.cache.item_cache import ItemCache
from caribcheck.cache.row_cache import Row, RowCache, hash_rows
from caribcheck.core.parallel import split_into_batches
from caribcheck.core.records.reviews import Reviews
from caribcheck.core.text.urls import normalize_url
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.archive import Capture
from caribcheck.crawlers.source import Source
from caribcheck.crawlers.warc import Download
from caribcheck.transforms.extract.page import read_page
from caribcheck.transforms.extract.page_cache import PageCache
from caribcheck.transforms.withdrawal.matcher import PageContent, TombstoneMatcher

_PAGES_PER_BATCH = 4096
# A shorter phrase is also ordinary prose, so it is not cut from another article's body.
_MIN_QUOTATION_WORDS = 6
_ASCII_WORD = re.compile(rb"[A-Za-z0-9]+")
# Punctuation and non-ASCII letters, in any encoding, as HTML entities or as JSON escapes.
_ESCAPE = rb"&#?\w{1,8};|\\u[0-9a-fA-F]{4}"
_SEPARATOR = rb"(?>(?:%b|[^A-Za-z0-9<>]){1,40})" % _ESCAPE
_EDGE = rb"(?:%b|\\\"|[\x80-\xff.!?()%%]){0,6}" % _ESCAPE


def open_page_item_cache(workspace: Workspace) -> ItemCache:
    return ItemCache(workspace.get_cache_path("pages"), hash_module_code("caribcheck.transforms.extract.page"))


def iter_page_contents(captures: Sequence[Capture], page_cache: PageCache) -> Iterator[tuple[Capture, PageContent]]:
    """Omits the captures that have no web address."""
    for batch in split_into_batches(captures, _PAGES_PER_BATCH):
        urls = (normalize_url(capture.response.url) for capture in batch)
        refs = [page_cache.resolve_capture(capture, url) for capture, url in zip(batch, urls, strict=True) if url]
        pages = page_cache.read_pages(refs)
        for ref in refs:
            yield ref.capture, PageContent.from_page(pages[ref.cache_key], ref.url, ref.capture.import_id)


def drop_withdrawn_captures(
    captures: Sequence[Capture], reviews: Reviews, page_cache: PageCache, row_cache: RowCache
) -> list[Capture]:
    """Returns the other captures. Only new ones are matched, until the tombstones change."""
    if not reviews.tombstones:
        return list(captures)

    def match_captures(indices: list[int]) -> Iterator[list[Row]]:
        matcher, new_captures = TombstoneMatcher(reviews), [captures[index] for index in indices]
        contents = iter_page_contents(new_captures, page_cache)
        withdrawn_captures = {capture for capture, content in contents if matcher.is_page_withdrawn(content)}
        yield [(capture in withdrawn_captures,) for capture in new_captures]

    keys = hash_rows((capture.response.url, capture.response.digest, capture.import_id) for capture in captures)
    version = f"{hash_module_code(__name__)} {list(reviews.tombstones)} {reviews.coverage}"
    results = row_cache.get_or_compute_rows("matching-tombstones", keys, match_captures, version)
    return [capture for capture, (is_withdrawn,) in zip(captures, results, strict=True) if not is_withdrawn]


def redact_body(
    body: bytes, phrases: Iterable[str], parse_body: Callable[[bytes], PageContent], matcher: TombstoneMatcher
) -> bytes:
    """Cuts each of `phrases` from a page's `body`, unless that would change a row that is not withdrawn."""
    for phrase in phrases:
        keyword, pattern = _compile_phrase(phrase)
        if keyword in body and (new_body := pattern.sub(b"", body)) != body:
            old, new = parse_body(body), parse_body(new_body)
            old_rows, new_rows = (
                [row for row in page.rows if not matcher.find_row_targets(row)] for page in (old, new)
            )
            is_quotation = len(phrase.split()) >= _MIN_QUOTATION_WORDS or old.rows != old_rows
            if old_rows == new_rows and (is_quotation or old.article == new.article):
                body = new_body
    return body


def build_page_redactor(reviews: Reviews) -> Callable[[Download, Source], Download | None]:
    """Returns a function that removes erased claims from a download, or returns None if it must not be archived."""
    if not (erased := reviews.select_erased()).tombstones:
        return lambda page, source: page
    matcher = TombstoneMatcher(erased)

    def redact_page(page: Download, source: Source) -> Download | None:
        content_type = next((value for name, value in page.headers.items() if name.lower() == "content-type"), "")

        def parse_body(body: bytes) -> PageContent:
            return PageContent.from_page(read_page(body, page.url, content_type, source), page.url, None)

        if matcher.is_page_withdrawn(content := parse_body(page.body)):
            return None
        if not (rows := list(filter(matcher.find_row_targets, content.rows))):
            return page
        # Explanations are cut first, since they may contain the claim.
        texts = [*content.list_explanations(rows), *(row.text for row in rows)]
        body = redact_body(page.body, texts, parse_body, matcher)
        return None if any(map(matcher.find_row_targets, parse_body(body).rows)) else page._replace(body=body)

    return redact_page


@lru_cache(maxsize=4096)
def _compile_phrase(phrase: str) -> tuple[bytes, re.Pattern[bytes]]:
    """Returns a substring of every match, for a fast rejection, and a pattern for `phrase` in markup."""
    encoded = phrase.encode(errors="replace")
    words = _ASCII_WORD.findall(encoded)
    if 2 * sum(map(len, words)) < len(phrase):
        return encoded, re.compile(re.escape(encoded))
    prefix = b"" if encoded[:1].isalnum() else _EDGE
    suffix = rb"(?![A-Za-z0-9])" if encoded[-1:].isalnum() else _EDGE
    return max(words, key=len), re.compile(prefix + _SEPARATOR.join(words) + suffix, re.IGNORECASE)
