"""The listing entry for an article."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from caribcheck.crawlers.warc import CLAIM_FRAGMENT, get_record_key, hash_body

MIN_DATETIME = datetime.min.replace(tzinfo=UTC)


class Link(NamedTuple):
    url: str
    title: str = ""
    # The last modification time, according to the listing.
    updated: datetime | None = None
    published: datetime | None = None
    # Changes when the listing entry changes, as after a correction.
    change_token: str = ""
    # The URL of a Wayback Machine capture, which is fetched instead of `url`.
    memento: str | None = None
    # A complete fact-check record from an API, which needs no further request.
    record: bytes | None = None

    @property
    def record_url(self) -> str:
        """The URL of the archive record. For an API record, `title` is the claim."""
        return f"{self.url}{CLAIM_FRAGMENT}{compute_change_token(self.title)}" if self.record else self.url

    @property
    def key(self) -> str:
        return get_record_key(self.record_url)


def compute_change_token(*values: Any) -> str:
    return hash_body(repr(values).encode())[:16]


def sort_newest_first(links: Iterable[Link]) -> list[Link]:
    """Sorts by `updated`, descending. Undated links come last, in their original order."""
    return sorted(links, key=lambda link: link.updated or MIN_DATETIME, reverse=True)
