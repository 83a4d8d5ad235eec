"""The extract stage: parses the archive into items and articles."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import pandas as pd

from caribcheck.cache.code_hash import hash_module_code
from caribcheck.cache.item_cache import ItemCache
from caribcheck.cache.row_cache import NO_ROW_CACHE, Row, RowCache, hash_rows
from caribcheck.core.parallel import split_into_batches
from caribcheck.core.progress import track_progress
from caribcheck.core.records.reviews import Reviews
from caribcheck.core.records.schema import Item, items_to_frame
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.text.urls import is_sample_url, normalize_url
from caribcheck.crawlers.archive import Capture, Import
from caribcheck.crawlers.source import Source
from caribcheck.crawlers.warc import MAX_PAGE_BYTES, Response
from caribcheck.transforms.extract.captures import CaptureSummary, Version, summarize_page
from caribcheck.transforms.extract.imports.items import merge_imported_items
from caribcheck.transforms.extract.page import UNREADABLE_REVIEW
from caribcheck.transforms.extract.page_cache import PageCache, PageRef
from caribcheck.transforms.extract.reasons import MOVED_REASON, SUPERSEDED_REASON
from caribcheck.transforms.extract.stories import resolve_stories
from caribcheck.transforms.extract.story_items import build_story_items

_ARTICLE_COLUMNS = ["url", "source", "title", "author", "published", "body"]
# The maximum number of pages in memory at once.
_PAGES_PER_BATCH = 4096


class _Article(NamedTuple):
    capture: Capture
    parsed: CaptureSummary
    first_item: Item


def extract_items(
    captures: Iterable[Capture],
    claim_files: Sequence[Import],
    sources: Mapping[str, Source],
    sample_mode: bool,
    cache: ItemCache,
    row_cache: RowCache = NO_ROW_CACHE,
    is_withdrawn: Callable[[Item], bool] = lambda item: False,
    reviews: Reviews | None = None,
) -> tuple[pd.DataFrame, Iterator[pd.DataFrame], StageStats]:
    """Returns items, batches of articles, and statistics. `captures` are in archive order."""
    stats, captures, page_cache = StageStats(), list(captures), PageCache(cache, sources)
    config_key = " ".join([str(sample_mode), *(source.model_dump_json() for source in sources.values())])
    parsed_captures = _parse_captures(captures, page_cache, sample_mode, row_cache, config_key)
    page_cache.retain_keys(summary.cache_key for summary in parsed_captures if summary.cache_key)

    @lru_cache(maxsize=256)
    def read_cached_body(cache_key: str, position: int) -> str:
        ref = page_cache.resolve_capture(captures[position], parsed_captures[position].url)
        return str(page_cache.read_fields([cache_key], lambda _: ref)[0]["body"])

    versions = [
        Version(position, capture, summary)
        for position, (capture, summary) in enumerate(zip(captures, parsed_captures, strict=True))
        if not summary.problem
    ]
    stories, problems = resolve_stories(versions, lambda page: read_cached_body(page.summary.cache_key, page.position))
    for position, summary in enumerate(parsed_captures):
        if problem := summary.problem or problems.get(position):
            stats.reject_items(problem, summary.url, keep_all=position in problems)

    items: list[Item] = []
    copies: list[Item] = []
    articles = []
    for story in stories:
        current = story.current
        for version in story.versions:
            if version is not current:
                reason = SUPERSEDED_REASON if version.address == current.address else MOVED_REASON
                stats.reject_items(reason, version.summary.url)
        page_items = build_story_items(story, reviews.decisions if reviews else (), is_withdrawn)
        if not page_items:
            stats.reject_items("withdrawn", current.summary.url)
            continue
        stats.kept += 1
        for item, _, is_copy in page_items:
            (copies if is_copy else items).append(item)
        if current.summary.body_url:
            articles.append(_Article(current.capture, current.summary, page_items[0].item))
    # An API, or another page that quotes a fact-check, may predate a correction on the fact-check's own page.
    primary_keys = {(item.id, item.origin) for item in items}
    items += [copy for copy in copies if (copy.id, copy.origin) not in primary_keys]
    stats.add_note("fact-checks read", sum(bool(item.rating) for item in items))
    stats.add_note(UNREADABLE_REVIEW, sum(item.kind != "headline" and not item.rating for item in items))
    warc_times = {capture.import_id: capture.imported for capture in captures if capture.imported}
    items = merge_imported_items(
        claim_files, items, warc_times, sources, sample_mode, stats, row_cache, config_key, is_withdrawn
    )
    return items_to_frame(items), _iter_article_batches(articles, page_cache), stats


def _parse_captures(
    captures: Sequence[Capture], page_cache: PageCache, sample_mode: bool, row_cache: RowCache, config_key: str
) -> list[CaptureSummary]:
    def parse_pages(missing_indices: list[int]) -> Iterator[list[Row]]:
        for batch in track_progress(split_into_batches(missing_indices, _PAGES_PER_BATCH), "parsing pages"):
            yield list(_parse_batch([captures[index] for index in batch], page_cache, sample_mode))

    keys = hash_rows(
        (*capture.response, capture.crawled_by, capture.import_id, capture.redistribute, capture.imported)
        for capture in captures
    )
    version = f"{hash_module_code(__name__)} {config_key}"
    rows = row_cache.get_or_compute_rows("reading-pages", keys, parse_pages, version)
    return [CaptureSummary(*row) for row in rows]


def _parse_batch(captures: Sequence[Capture], page_cache: PageCache, sample_mode: bool) -> Iterator[CaptureSummary]:
    refs, rejections = {}, {}
    for index, capture in enumerate(captures):
        url = normalize_url(capture.response.url)
        if url and not (reason := _get_rejection_reason(capture.response, url, sample_mode)):
            refs[index] = page_cache.resolve_capture(capture, url)
        else:
            rejections[index] = CaptureSummary(url or capture.response.url, reason if url else "not a web address")
    pages_by_key = page_cache.read_pages(refs.values())
    for index in range(len(captures)):
        yield rejections.get(index) or summarize_page(refs[index], pages_by_key[refs[index].cache_key])


def _iter_article_batches(articles: Sequence[_Article], page_cache: PageCache) -> Iterator[pd.DataFrame]:
    articles_by_key = {article.parsed.cache_key: article for article in articles}

    def get_ref(key: str) -> PageRef:
        return page_cache.resolve_capture(articles_by_key[key].capture, articles_by_key[key].parsed.url)

    for batch in split_into_batches(articles, _PAGES_PER_BATCH) or [[]]:
        page_fields = page_cache.read_fields([article.parsed.cache_key for article in batch], get_ref)
        rows = [
            (summary.body_url, item.source, page["title"], page["author"], item.published, page["body"])
            for (_, summary, item), page in zip(batch, page_fields, strict=True)
        ]
        yield pd.DataFrame(rows, columns=_ARTICLE_COLUMNS, dtype=object)


def _get_rejection_reason(response: Response, url: str, sample_mode: bool) -> str | None:
    if is_sample_url(url) != sample_mode:
        return "real page in a sample workspace" if sample_mode else "sample page"
    if response.status not in ("200", None):
        return f"HTTP {response.status}"
    if response.size > MAX_PAGE_BYTES:
        return "too large"
    if response.content_type and not any(subtype in response.content_type.lower() for subtype in ("html", "json")):
        return "not a web page"
    return None
