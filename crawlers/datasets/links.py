"""Gives the rows of a data set without links the link, date and headline of their fact-checks."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from caribcheck.core.records.schema import Item
from caribcheck.core.text.normalize import clean_text
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.core.text.urls import extract_url, get_host, is_in_domain
from caribcheck.crawlers.datasets.declarations import LinkTable
from caribcheck.crawlers.datasets.resources import read_resource_table
from caribcheck.nlp.explanations import select_explanation
from caribcheck.nlp.partial_dates import find_url_date

# A claim's date may be a few days late. A check that is older than this rated an earlier use of the same words.
_DATE_TOLERANCE = timedelta(days=3)


class Link(NamedTuple):
    published: datetime
    url: str
    headline: str


def add_links(items: Sequence[Item], table: LinkTable) -> list[Item]:
    """Keeps each item's id. An item's `published` is the date of its claim, and becomes that of its check."""
    rows = read_resource_table(table.resource, table.file, text="text", title="title", url="url")
    links_by_text: defaultdict[str, list[Link]] = defaultdict(list)
    for text, title, cell in zip(*(rows[name].tolist() for name in ("text", "title", "url")), strict=True):
        url = extract_url(cell)
        if url and is_in_domain(get_host(url), table.domain) and (published_at := find_url_date(url)):
            links_by_text[normalize_phrase(clean_text(text))].append(Link(published_at, url, title))
    return [_add_link(item, links_by_text.get(normalize_phrase(item.text), ())) for item in items]


def _add_link(item: Item, links: Iterable[Link]) -> Item:
    """One text can have several checks, with different ratings. The item's is the first after its claim."""
    if not (claim_date := item.published):
        return item
    if not (link := min((link for link in links if link.published >= claim_date - _DATE_TOLERANCE), default=None)):
        return item
    explanation = select_explanation(item.text, item.rating, headlines=[clean_text(link.headline)])
    return replace(item, url=link.url, published=link.published, explanation=explanation)
