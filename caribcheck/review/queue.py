"""Builds the table of rows that need review."""

from contextlib import suppress
from functools import lru_cache

import pandas as pd
import pyarrow as pa

from caribcheck.cache.file_cache import FileCache
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.content_hashes import is_corrected
from caribcheck.core.records.reviews import Reviews, load_current_reviews
from caribcheck.core.records.schema import ReviewReason, is_caribbean, read_records
from caribcheck.core.workspace import PENDING_TOMBSTONES, POOL_CLAIMS, REVIEWS, Workspace

ORPHANED = "its row is gone: the decision applies to nothing"
_LABEL_COLUMNS = ["text_en", "rating", "verdict", "label_basis"]
_CONTEXT_COLUMNS = [*_LABEL_COLUMNS, "source", "url", "published", "territories", "cluster"]
_records_cache = FileCache(read_records)


def load_latest_claims(workspace: Workspace) -> pd.DataFrame:
    """Returns the last run's claims, even if validation failed, or the released pool in a fresh clone."""
    # A run in progress deletes this file and then writes it non-atomically.
    with suppress(FileNotFoundError, pa.ArrowInvalid):
        return _records_cache(workspace.get_records_path("dedupe"))
    if (workspace / POOL_CLAIMS).exists():
        return _records_cache(workspace / POOL_CLAIMS)
    raise CaribcheckError("there are no claims yet: use `run --until release`")


def load_cached_reviews(workspace: Workspace) -> Reviews:
    """Returns the same object until a batch changes. The server writes one per decision, so there may be thousands."""
    return _get_reviews_cache(workspace)(workspace / REVIEWS, workspace / PENDING_TOMBSTONES)


@lru_cache(1)
def _get_reviews_cache(workspace: Workspace) -> FileCache[Reviews]:
    return FileCache(lambda *_: load_current_reviews(workspace))


def build_queue(claims: pd.DataFrame, reviews: Reviews, include_all: bool) -> pd.DataFrame:
    """Returns rows by priority: reopened decisions, Caribbean rows, then by review reason, cluster size and date."""
    orphans = reviews.find_orphans(claims["id"]).rename(columns={"claim": "text"}).assign(why_review=ORPHANED)
    if not include_all:
        claims = claims[claims["cluster"].isin(claims.loc[claims["why_review"].notna(), "cluster"])]
    claims = claims.assign(cluster_size=claims.groupby("cluster")["id"].transform("size"))
    claims = claims[~reviews.is_withdrawn(claims)]
    if not include_all:
        claims = claims[claims["why_review"].notna()]
        # Exclude rows decided since the last run.
        is_decided = [
            row_id in reviews.decisions and not is_corrected(reviews.decisions[row_id].seen, content_hash)
            for row_id, content_hash in zip(claims["id"], claims["seen"], strict=True)
        ]
        claims = claims[~pd.Series(is_decided, claims.index, dtype=bool)]
    sort_keys = pd.DataFrame(
        {
            "reopened": claims["why_review"] == ReviewReason.REOPENED,
            "caribbean": is_caribbean(claims),
            "reason": claims["why_review"].map({reason: -rank for rank, reason in enumerate(ReviewReason)}),
            "cluster_size": claims["cluster_size"],
            # The cluster's date, so that the rows of a dispute are adjacent.
            "date": claims.groupby("cluster")["published"].transform("max"),
            "cluster": claims["cluster"],
        }
    )
    claims = claims.loc[sort_keys.sort_values(list(sort_keys), ascending=False, kind="stable").index]
    rows = pd.concat([orphans.astype(object), claims.astype(object)], ignore_index=True)
    sheet = {"why": rows["why_review"], "text": rows["text"], **dict.fromkeys(("decision", "claim", "note"))}
    # The colon in `key` prevents spreadsheet programs from parsing an id as a number.
    return pd.DataFrame({**sheet, **rows[_CONTEXT_COLUMNS], "key": rows["id"] + ":" + rows["seen"]})
