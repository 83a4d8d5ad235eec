"""Resolves a `withdraw` target to a tombstone."""

import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

import pandas as pd

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.reviews import IMPORT_PREFIX, PAGE_PREFIX, ROW_PREFIX, TARGET_SEPARATOR, Reviews
from caribcheck.core.text.urls import extract_url, get_page_key


def resolve_tombstone(
    target: str,
    load_claims: Callable[[], pd.DataFrame],
    imports: Mapping[str, str],
    reviews: Reviews,
    list_archived_pages: Callable[[], Collection[str]] = set,
) -> str:
    """Returns the tombstone for `target`: a claim id, URL, import id or file name. `imports` maps ids to file names."""
    import_ids = [import_id for import_id, name in imports.items() if target == import_id or Path(target).name == name]
    if len(import_ids) > 1:
        choices = ", ".join(import_ids)
        raise CaribcheckError(
            f"{len(import_ids)} imports are named {target}: give one of the ids, oldest first: {choices}"
        )
    if import_ids:
        return IMPORT_PREFIX + import_ids[0]
    key_match, url = re.fullmatch(r"([0-9a-f]{16})(:.*)?", target.strip().lower()), extract_url(target)
    tombstone = ROW_PREFIX + key_match[1] if key_match else PAGE_PREFIX + get_page_key(url) if url else target
    for existing_tombstone in reviews.tombstones:
        if tombstone in (existing_tombstone, *existing_tombstone.split(TARGET_SEPARATOR, 1)):
            return existing_tombstone
    rows = load_claims()[Reviews(tombstones={tombstone: ""}).is_withdrawn(load_claims())]
    # Otherwise a mistyped target would silently leave the row published.
    if rows.empty and not (url and get_page_key(url) in list_archived_pages()):
        raise CaribcheckError(f"{target!r} is not a claim's id or URL, nor an import's id or file name")
    if key_match and len(rows) and pd.notna(row_url := rows["url"].iloc[0]):
        page_tombstone = PAGE_PREFIX + get_page_key(row_url)
        if load_claims()["id"][Reviews(tombstones={page_tombstone: ""}).is_withdrawn(load_claims())].nunique() == 1:
            return tombstone + TARGET_SEPARATOR + page_tombstone
    return tombstone
