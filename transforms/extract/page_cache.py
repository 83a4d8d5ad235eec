"""Parses archived pages in parallel and caches the results."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from pydantic_core import from_json

from caribcheck.cache.item_cache import ItemCache, prune_cache
from caribcheck.core.parallel import map_parallel, split_into_batches
from caribcheck.crawlers.archive import Capture
from caribcheck.crawlers.registry import find_source_for_url
from caribcheck.crawlers.source import Source
from caribcheck.transforms.extract.html.claims import FactCheck
from caribcheck.transforms.extract.page import Page, read_page

_PAGES_PER_JOB = 16


class PageRef(NamedTuple):
    capture: Capture
    url: str
    source: Source | None
    cache_key: str


class PageCache:
    def __init__(self, item_cache: ItemCache, sources: Mapping[str, Source]) -> None:
        self._cache, self._sources = item_cache, sources
        self._get_source = cache(lambda site: find_source_for_url(f"//{site}", sources.values()))
        # Cache keys include only the source settings that the parser uses, so other edits do not invalidate them.
        self._settings = {name: repr((source.timezone, source.layouts)) for name, source in sources.items()}

    def resolve_capture(self, capture: Capture, url: str) -> PageRef:
        """Returns the capture's source and cache key. `url` is its normalized URL."""
        source = self._sources.get(capture.crawled_by or "") or self._get_source(url.split("/", 3)[2])
        key_fields = url, capture.response.digest, capture.response.content_type, source and self._settings[source.name]
        return PageRef(capture, url, source, hashlib.blake2b(repr(key_fields).encode(), digest_size=16).hexdigest())

    def read_pages(self, refs: Iterable[PageRef]) -> dict[str, Page]:
        refs_by_key = {ref.cache_key: ref for ref in refs}
        pages = map(_deserialize_page, self.read_fields(list(refs_by_key), refs_by_key.__getitem__))
        return dict(zip(refs_by_key, pages, strict=True))

    def read_fields(self, keys: Sequence[str], get_ref: Callable[[str], PageRef]) -> list[dict[str, Any]]:
        """Returns the `Page` fields for each of `keys`. `get_ref` is called only on a cache miss."""

        def parse_pages(missing_keys: list[str]) -> Iterator[tuple[str, bytes]]:
            jobs = split_into_batches(list(map(get_ref, missing_keys)), _PAGES_PER_JOB)
            batches = map_parallel(lambda job: [(ref.cache_key, _parse_to_json(ref)) for ref in job], jobs)
            return chain.from_iterable(batches)

        page_json = self._cache.get_or_compute_bytes(keys, parse_pages)
        # Every run decodes every page, and `from_json` is twice as fast as `json`.
        return [from_json(page_json[key]) for key in keys]

    def retain_keys(self, keys: Iterable[str]) -> None:
        """Deletes all entries except `keys`, such as those of an older parser or of a withdrawn import."""
        prune_cache(self._cache.path, {self._cache: keys})


def _parse_to_json(ref: PageRef) -> bytes:
    page = read_page(ref.capture.read_body(), ref.url, ref.capture.response.content_type, ref.source)
    return json.dumps(asdict(page)).encode()


def _deserialize_page(fields: dict[str, Any]) -> Page:
    checks = [FactCheck(**check) for check in fields.pop("fact_checks")]
    return Page(**fields, fact_checks=checks)
