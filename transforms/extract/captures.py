"""Summarizes a parsed capture: its items, and what identifies its story among other captures."""

import hashlib
import json
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from caribcheck.core.records.rated_kind import get_rated_kind
from caribcheck.core.records.schema import MAX_FUTURE_OFFSET, Item, compute_claim_id
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.core.text.urls import format_section, get_host, get_page_key, get_slug_words
from caribcheck.crawlers.archive import Capture
from caribcheck.crawlers.warc import CLAIM_FRAGMENT
from caribcheck.nlp.dates import parse_date
from caribcheck.nlp.explanations import select_explanation
from caribcheck.transforms.extract.page import UNREADABLE_REVIEW, Page
from caribcheck.transforms.extract.page_cache import PageRef
from caribcheck.transforms.extract.similarity import mask_title, matches_slug

_MIN_SLUG_WORDS = 3


class CaptureSummary(NamedTuple):
    """The parse result of a capture, without the article body."""

    url: str
    problem: str | None
    # The key in the page cache. Empty if the capture was rejected before parsing.
    cache_key: str = ""
    # Captures with equal `page_key` and `claim_fragment` have the same address.
    page_key: str = ""
    claim_fragment: str = ""
    # The key of the requested page, if a redirect or a canonical link led to another.
    requested_key: str = ""
    source: str = ""
    # A timestamp. None if it is missing or impossible.
    captured_at: float | None = None
    published_at: float | None = None
    title: str = ""
    body_digest: str = ""
    body_length: int = 0
    # Hashes that select candidates for comparison: of the headline or the rated claims, of the headline without
    # identifiers, and of what survives an edit: a descriptive slug, or the claims without their ratings.
    story_key: str = ""
    placeholder_key: str = ""
    edit_key: str = ""
    has_checks: bool = False
    # A hash of its own claims without their ratings. Empty if all belong to other pages, as on a home page.
    claims_key: str = ""
    matches_url: bool = False
    has_declared_date: bool = False
    has_article_markup: bool = False
    is_gated: bool = False
    # A JSON list of (item fields, claim key, whether the item is a copy from another page).
    items_json: str = ""
    # The page's canonical URL, if it has a body.
    body_url: str | None = None


class Version(NamedTuple):
    """A readable capture."""

    # The index in archive order.
    position: int
    capture: Capture
    summary: CaptureSummary

    @property
    def address(self) -> tuple[str, str]:
        return self.summary.page_key, self.summary.claim_fragment


BodyReader = Callable[[Version], str]


def summarize_page(ref: PageRef, page: Page) -> CaptureSummary:
    if page.problem not in (None, UNREADABLE_REVIEW):
        return CaptureSummary(ref.url, page.problem, ref.cache_key)
    url, response = page.url or ref.url, ref.capture.response
    page_key, fragment = get_page_key(url), response.url.partition(CLAIM_FRAGMENT)[2]
    items = list(_iter_items(ref, page))
    entries = [(item.to_json(), key, bool(fragment) or get_page_key(item.url or "") != page_key) for item, key in items]
    requested_keys = (response.link if ref.capture.crawled_by and not fragment else "", get_page_key(ref.url))
    first_item, slug = items[0][0], get_slug_words(url)
    # An API's records come from many publishers, and one source's editions cover different territories.
    scope = first_item.source, first_item.home, fragment and get_host(url)
    ratings = [(normalize_phrase(check.claim), check.rating, check.places) for check in page.fact_checks]
    own_claims = [check.claim for check in page.fact_checks if not check.url]
    subject = [(claim, places) for claim, _, places in ratings] or (slug if len(slug) >= _MIN_SLUG_WORDS else None)
    requested_key = next((key for key in requested_keys if key and key != page_key), "")
    # The target of a redirect to /site-under-maintenance describes the page, but the requested URL does not.
    requested_url = f"//{requested_key}"
    is_diverted = not page.has_declared_date and len(get_slug_words(requested_url)) >= _MIN_SLUG_WORDS
    return CaptureSummary(
        url=ref.url,
        problem=None,
        cache_key=ref.cache_key,
        page_key=page_key,
        claim_fragment=fragment,
        requested_key=requested_key,
        source=first_item.source,
        captured_at=_get_capture_time(ref.capture),
        published_at=first_item.published.timestamp() if first_item.published else None,
        title=page.title,
        body_digest=_hash_values(page.body),
        body_length=len(page.body),
        story_key=_hash_values(scope, ratings or normalize_phrase(page.title)),
        placeholder_key=_hash_values(get_host(url), mask_title(page.title, page.has_declared_date)),
        edit_key=_hash_values(scope, subject) if subject and page.body else "",
        has_checks=bool(page.fact_checks),
        claims_key=_hash_values(own_claims) if own_claims else "",
        matches_url=matches_slug(requested_url if is_diverted else url, page.title, page.body),
        has_declared_date=page.has_declared_date,
        has_article_markup=page.has_article_markup,
        is_gated=page.is_gated,
        items_json=json.dumps(entries, separators=(",", ":")),
        body_url=url if page.body else None,
    )


def _hash_values(*values: object) -> str:
    return hashlib.blake2b(repr(values).encode(), digest_size=8).hexdigest()


def _parse_times(*texts: str) -> list[float]:
    return [timestamp.timestamp() for text in texts if text and (timestamp := parse_date(text))]


def _get_capture_time(capture: Capture) -> float | None:
    response = capture.response
    if capture.crawled_by:
        # The server's clock is independent of the crawler's, which may have been wrong for one crawl.
        return next(iter(_parse_times(response.memento_time, response.served, response.fetched)), None)
    # A page cannot be captured after its import.
    max_time = min(_parse_times(capture.imported), default=float("inf")) + MAX_FUTURE_OFFSET.total_seconds()
    times = _parse_times(response.memento_time, response.fetched, response.served)
    return next((time for time in times if time <= max_time), None)


def _iter_items(ref: PageRef, page: Page) -> Iterator[tuple[Item, str]]:
    """Yields each item with the claim key of its id."""
    capture, source = ref.capture, ref.source
    url = page.url or ref.url
    fetched_at = max(_parse_times(capture.response.fetched, capture.response.served), default=0.0)

    def parse_page_date(text: str | None) -> datetime | None:
        """Parses `text`. Returns None for a date after the fetch time, which is an error on the site."""
        timestamp = parse_date(text) if text else None
        return timestamp if timestamp and (timestamp - MAX_FUTURE_OFFSET).timestamp() <= fetched_at else None

    common_fields: dict[str, Any] = {
        "source": source.name if source else get_page_key(url).partition("/")[0],
        "origin": "crawl" if capture.crawled_by else "import",
        "redistribute": capture.redistribute,
        "import_id": capture.import_id,
        "edition": capture.response.digest,
        "expected_language": source.languages[0] if source and source.languages else None,
        "home": source.get_home_territories(url) if source else (),
    }
    for check in page.fact_checks:
        # The title of a page with several claims, or with another page's claim, is not about this one.
        own_titles = [page.title] if len(page.fact_checks) == 1 and not check.url else []
        item = Item(
            id=compute_claim_id(check.url or url, check.key),
            text=check.claim,
            kind=get_rated_kind(check.claim, filter(None, [*check.headlines, page.title])),
            rating=check.rating,
            url=check.url or url,
            published=parse_page_date(check.published or page.published),
            places=check.places,
            publisher=check.publisher or None,
            year=check.year,
            explanation=select_explanation(
                check.claim, check.rating, check.explanations, [*check.headlines, *own_titles]
            ),
            **common_fields,
        )
        yield item, check.key
    if not page.fact_checks:
        # The headline of a fact-check whose markup is unreadable may be the claim or its correction, but is not news.
        is_news = not page.problem
        item = Item(
            id=compute_claim_id(url, ""),
            text=page.title,
            kind="headline" if is_news else "rated_headline",
            url=url,
            published=parse_page_date(page.published),
            section=format_section(url, page.section),
            presume_real=bool(is_news and source and source.presume_real),
            trusted=bool(source and (source.presume_real or source.kind == "fact_checker")),
            **common_fields,
        )
        yield item, ""
