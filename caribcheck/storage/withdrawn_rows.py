"""Reads a release with the tombstones applied, including those recorded after it."""

import pandas as pd

from caribcheck.core.records.reviews import load_current_reviews
from caribcheck.core.text.urls import get_page_key
from caribcheck.core.workspace import Workspace
from caribcheck.storage.releases import read_release

_TEXT_COLUMNS = ["text", "text_en", "rating", "explanation"]


def read_release_with_mask(workspace: Workspace, tag: str | None, use_pool: bool) -> tuple[pd.DataFrame, pd.Series]:
    """Returns the rows of `read_release`, and a mask of the withdrawn ones."""
    rows, reviews = read_release(workspace, tag, use_pool), load_current_reviews(workspace)
    if not reviews.tombstones:
        return rows, pd.Series(False, rows.index)
    # Only the pool records a row's import. Whoever has the reviews has access to it.
    pool = rows if use_pool else read_release(workspace, tag, use_pool=True)
    is_withdrawn = rows["id"].isin(pool["id"][reviews.is_withdrawn(pool)])
    if "explanation" in rows and is_withdrawn.any():
        # The explanation of another claim of the page may quote the withdrawn one.
        page_keys = rows["url"].map(get_page_key, na_action="ignore")
        rows["explanation"] = rows["explanation"].mask(page_keys.isin(page_keys[is_withdrawn].dropna()))
    return rows, is_withdrawn


def read_redacted_release(workspace: Workspace, tag: str | None, use_pool: bool) -> pd.DataFrame:
    """Returns the rows of `read_release`. A withdrawn row keeps its id, link and labels, and has no text."""
    rows, is_withdrawn = read_release_with_mask(workspace, tag, use_pool)
    rows.loc[is_withdrawn, rows.columns.intersection(_TEXT_COLUMNS)] = None
    return rows
