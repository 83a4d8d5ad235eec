"""Decides which of several imports supplies a row, and whether the row is public: the later import wins."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from caribcheck.core.records.schema import Item
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.core.text.urls import get_page_key
from caribcheck.crawlers.archive import Capture
from caribcheck.transforms.extract.imports.ratings import lookup_verdict


class ImportedRow(NamedTuple):
    item: Item
    # The time of the import, in ISO 8601.
    imported: str
    # The position in a claim file. Empty for an item from a WARC.
    location: str = ""


def select_eligible_captures(captures: Sequence[Capture]) -> list[bool]:
    """Marks the captures of one page that may supply its items. Imports are in `captures` oldest first.

    A private import never replaces a crawled page, and the last import decides whether an imported page is public.
    """
    is_public = next((capture.redistribute for capture in reversed(captures) if not capture.crawled_by), True)
    if not is_public and any(capture.crawled_by for capture in captures):
        return [bool(capture.crawled_by) for capture in captures]
    return [capture.redistribute == is_public for capture in captures]


def resolve_imported_rows(rows: Sequence[ImportedRow], stats: StageStats) -> list[ImportedRow]:
    """Returns one row per id. `rows` are oldest first."""
    rows_by_id: dict[str, ImportedRow] = {}
    for row in rows:
        if (old_row := rows_by_id.setdefault(row.item.id, row)) is row:
            continue
        is_replaced = _is_replacement(row, old_row)
        winner, loser = (row, old_row) if is_replaced else (old_row, row)
        if loser.location:
            is_corrected = is_replaced and row.location
            stats.reject_items("corrected by a later import" if is_corrected else "imported before", loser.location)
        # An unrated public row does not publish a private rating.
        item = winner.item if row.item.redistribute else replace(winner.item, redistribute=False)
        rows_by_id[item.id] = winner._replace(item=item, imported=row.imported)
    return list(_apply_private_copies(list(rows_by_id.values())))


def _is_replacement(new_row: ImportedRow, old_row: ImportedRow) -> bool:
    """Returns whether `new_row` supplies the values. A row that only repeats or omits values does not."""
    new_item, old_item = new_row.item, old_row.item
    if old_item.rating and not new_item.rating:
        return False
    # A public row takes no value from a private one.
    if new_item.redistribute and not old_item.redistribute:
        return True
    # A publisher's page takes precedence over a copy. Across origins, the dedupe stage applies this rule.
    if not (new_row.location and old_row.location):
        return not new_row.location
    ratings = [item.rating and (lookup_verdict(item.rating) or item.rating) for item in (new_item, old_item)]
    # Only a claim column confirms that a text from a title column is the claim.
    new_values, old_values = ((item.published, item.places, item.kind == "rated") for item in (new_item, old_item))
    if ratings[0] != ratings[1] or _has_new_value(new_values, old_values):
        return True
    # A publisher or an explanation must not cost the row its date or its places.
    new_details, old_details = ((item.publisher, item.year, item.explanation) for item in (new_item, old_item))
    return new_values == old_values and _has_new_value(new_details, old_details)


def _has_new_value(new_values: Sequence[object], old_values: Sequence[object]) -> bool:
    return any(new and new != old for new, old in zip(new_values, old_values, strict=True))


def _apply_private_copies(rows: Sequence[ImportedRow]) -> Iterator[ImportedRow]:
    """Makes a row private if a later private row has its words under another id, unless their links differ."""
    first_public_time = min((row.imported for row in rows if row.item.redistribute), default=None)
    # The latest import time by text key and page key. The page key is "" for no link, and None for any.
    private_times: dict[tuple[str, str | None], str] = {}
    for item, imported, _ in rows:
        if not item.redistribute and first_public_time is not None and imported > first_public_time:
            text_key = normalize_phrase(item.text)
            for page_key in (get_page_key(item.url) if item.url else "", None):
                private_times[text_key, page_key] = max(imported, private_times.get((text_key, page_key), ""))
    for row in rows:
        item = row.item
        if private_times and item.redistribute and (text_key := normalize_phrase(item.text), None) in private_times:
            page_keys = (get_page_key(item.url), "") if item.url else (None,)
            if any(private_times.get((text_key, page_key), "") > row.imported for page_key in page_keys):
                item = replace(item, redistribute=False)
        yield row._replace(item=item)
