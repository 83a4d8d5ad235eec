"""Extracts the fact-checks of a page."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Any, NamedTuple

from caribcheck.core.text.urls import extract_url, get_page_key
from caribcheck.crawlers.source import Layout
from caribcheck.crawlers.wayback_urls import parse_wayback_url
from caribcheck.nlp.dates import parse_date
from caribcheck.nlp.partial_dates import find_year
from caribcheck.transforms.extract.html.markup import Element, clean_markup, select_text
from caribcheck.transforms.extract.html.schema import Node, get_types, to_list, to_string

# A longer value is an article body in the wrong field.
_MAX_CLAIM_LENGTH = 5000
_MAX_PUBLISHER_LENGTH = 80
_FIELD_LABEL = re.compile(r"^(?:explanation|fact-checked by) ?: ?", re.I)
_REVIEW_MARKUP = re.compile(r"claimReviewed|(?<![\w ])ClaimReview(?![\w ])|type\W+ClaimReview")


@dataclass(frozen=True)
class FactCheck:
    # The claim verbatim from the markup. Ids derive from it, so changes to text cleaning do not affect them.
    key: str
    claim: str
    rating: str
    published: str | None
    # Set only if the review is on a different page from the parsed one.
    url: str | None = None
    places: str = ""
    # The review's own titles.
    headlines: list[str] = field(default_factory=list)
    publisher: str = ""
    # The texts that may explain the rating, best first.
    explanations: list[str] = field(default_factory=list)
    # Set only if `published` is None.
    year: int | None = None


class ClaimReview(NamedTuple):
    claim: str
    rating: str
    date: str
    url: str
    # The review's own titles.
    headlines: list[str]
    publisher: str
    explanations: list[str]


def extract_fact_checks(
    nodes: Iterable[Node], page_urls: Iterable[str | None], timezone: tzinfo | None
) -> list[FactCheck]:
    page_keys = {get_page_key(url) for url in page_urls if url}
    checks: dict[tuple[str, str], FactCheck] = {}
    for key, rating, date, link, headlines, publisher, explanations in read_claim_reviews(nodes):
        if len(key) <= _MAX_CLAIM_LENGTH and (claim := clean_markup(key)) and (rating := clean_markup(rating)):
            url = extract_page_url(parse_wayback_url(link.strip()).original_url)
            url = url if url and get_page_key(url) not in page_keys else None
            timestamp = parse_date(date, timezone)
            iso_date, year = (timestamp.isoformat(), None) if timestamp else (None, find_year(date))
            check = FactCheck(key, claim, rating, iso_date, url, "", headlines, publisher, explanations, year)
            checks.setdefault((claim, get_page_key(url) if url else ""), check)
    return list(checks.values())


def extract_page_url(text: str) -> str | None:
    """Returns the first URL in `text`, or None if there is none or it is a home page."""
    url = extract_url(text[:2000])
    return url if url and get_page_key(url).partition("/")[2] else None


def read_claim_reviews(nodes: Iterable[Node]) -> Iterator[ClaimReview]:
    """Numeric ratings are ignored, since the scale varies by publisher."""
    for node in nodes:
        if "claimReviewed" in node or "ClaimReview" in get_types(node):
            claim = _read_text(node.get("claimReviewed"), "text", "name") or _read_reviewed_item(node)
            date, url = (to_string(node.get(name)) for name in ("datePublished", "url"))
            headlines, publisher = _read_texts(node, "name", "headline"), _read_publisher(node)
            yield ClaimReview(claim, _read_rating(node), date, url, headlines, publisher, _read_explanations(node))
        elif "claimReview" in node:
            # The response format of Google's Fact Check Tools.
            claim = to_string(node.get("text"))
            for review in to_list(node["claimReview"]):
                if isinstance(review, dict) and "ClaimReview" not in get_types(review):
                    rating, date, url = (to_string(review.get(name)) for name in ("textualRating", "reviewDate", "url"))
                    yield ClaimReview(
                        claim, rating, date, url, _read_texts(review, "title"), _read_publisher(review), []
                    )


def has_review_markup(scripts: list[str], nodes: list[Node]) -> bool:
    """Returns whether JSON-LD `scripts` or their `nodes` have a ClaimReview, other than a theme's blank template."""
    reviews = [node for node in nodes if "claimReviewed" in node or "ClaimReview" in get_types(node)]
    if not reviews:
        return any(_REVIEW_MARKUP.search(script) for script in scripts)
    return any(
        str(review.get("claimReviewed")).strip() or _read_reviewed_item(review) or _read_rating(review)
        for review in reviews
    )


def _read_text(value: Any, *names: str) -> str:
    """Returns `value` if it is text, or else the first of its properties `names`."""
    nodes = [entry for entry in to_list(value) if isinstance(entry, dict)]
    return to_string(value) or to_string([to_string(node.get(name)) for name in names for node in nodes])


def _read_reviewed_item(node: Node) -> str:
    # The name of an item is often its author or its site, so only a Claim's name is read.
    items = [item for item in to_list(node.get("itemReviewed")) if isinstance(item, dict)]
    return _read_text(items, "text") or _read_text([item for item in items if "Claim" in get_types(item)], "name")


def _read_rating(node: Node) -> str:
    ratings = to_list(node.get("reviewRating"))
    # Some publishers put the words where the number belongs.
    texts = [_read_text(ratings, "ratingValue"), to_string(ratings)]
    named_rating = _read_text([rating for rating in ratings if isinstance(rating, dict)], "alternateName", "name")
    return named_rating or next((text for text in texts if any(map(str.isalpha, text))), "")


def _read_publisher(node: Node) -> str:
    """Returns the name of the review's organization. Its `author` may be a journalist, or only a URL."""
    entries = (entry for name in ("author", "publisher") for entry in to_list(node.get(name)))
    organizations = (entry for entry in entries if not (isinstance(entry, dict) and "Person" in get_types(entry)))
    return next(filter(None, (clean_publisher(_read_text(entry, "name")) for entry in organizations)), "")


def clean_publisher(text: str) -> str:
    """Returns an empty string if `text` is no name."""
    name = clean_markup(text[: 10 * _MAX_PUBLISHER_LENGTH])
    return "" if len(name) > _MAX_PUBLISHER_LENGTH or "//" in name or name.startswith("/") else name


def _read_explanations(node: Node) -> list[str]:
    ratings = [rating for rating in to_list(node.get("reviewRating")) if isinstance(rating, dict)]
    texts = [text for rating in ratings for text in _read_texts(rating, "ratingExplanation")]
    return [*texts, *_read_texts(node, "description", "reviewBody")]


def _read_texts(node: Node, *names: str) -> list[str]:
    return [clean_markup(text[:_MAX_CLAIM_LENGTH]) for name in names if (text := to_string(node.get(name)))]


def extract_layout_checks(root: Element, layout: Layout, timezone: tzinfo | None) -> list[FactCheck]:
    """Extracts a fact-check with `layout`'s selectors, such as Poynter's "FALSE: claim" and "date | places"."""
    if not layout.claim:
        return []
    key, label, dateline = (select_text(root, css) for css in (layout.claim, layout.rating, layout.date))
    if layout.rating in (None, layout.claim):
        label, _, key = key.partition(":")
    elif ":" in key and clean_markup(key.partition(":")[0]) == clean_markup(label).rstrip(": "):
        key = key.partition(":")[2]
    else:
        key = key.strip().removeprefix(label.strip())
    claim, rating = clean_markup(key), clean_markup(label).rstrip(": ")
    date, _, place_names = dateline.partition("|")
    timestamp = parse_date(date, timezone)
    iso_date = timestamp.isoformat() if timestamp else None
    publisher, explanation = (
        _FIELD_LABEL.sub("", clean_markup(select_text(root, css)[:_MAX_CLAIM_LENGTH]))
        for css in (layout.publisher, layout.explanation)
    )
    check = FactCheck(
        key.strip(),
        claim,
        rating,
        iso_date,
        places=clean_markup(place_names),
        publisher=clean_publisher(publisher),
        explanations=[explanation] if explanation else [],
        year=None if timestamp else find_year(date),
    )
    return [check] if claim and rating else []
