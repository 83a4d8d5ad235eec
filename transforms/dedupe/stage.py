"""The dedupe stage: keeps one row per claim id, clusters near-duplicates and assigns splits by split group."""

import hashlib

import pandas as pd

from caribcheck.cache.row_cache import NO_ROW_CACHE, RowCache
from caribcheck.core.params import SplitParams
from caribcheck.core.records.schema import ORIGINS, SPLITS, ReviewReason
from caribcheck.core.records.visibility import is_private_import, is_shadowed_import
from caribcheck.core.stage_stats import StageStats
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.transforms.dedupe.clustering import group_rows

# A larger new group is not held out, since the variants of one text would dominate the scores.
_MAX_HELD_OUT_GROUP_ROWS = 200


def dedupe_claims(
    claims: pd.DataFrame,
    assignments: pd.DataFrame,
    split_params: SplitParams,
    encoder: SentenceEncoder | None = None,
    row_cache: RowCache = NO_ROW_CACHE,
) -> tuple[pd.DataFrame, pd.DataFrame, StageStats]:
    """Returns the rows, `assignments` (the split of every id ever released) extended with them, and statistics."""
    stats = StageStats()
    claims = _drop_repeated_ids(claims, stats)
    # A group is named after its lowest claim id, skipping private imports, which must not change a public row.
    order = is_private_import(claims).argsort(kind="stable").to_numpy()
    for column, group_ids in zip(("cluster", "split_group"), group_rows(claims, encoder, row_cache), strict=True):
        claims[column] = claims["id"].iloc[order].groupby(group_ids[order]).transform("first")
    claims["split"] = _assign_splits(claims, assignments, split_params)
    stats.kept = len(claims)
    stats.add_note("in a cluster with another row", claims["cluster"].duplicated(keep=False).sum())
    is_varied = claims.groupby("split_group")["cluster"].transform("nunique") > 1
    stats.add_note("in a split group with another cluster", is_varied.sum())
    assignments = pd.concat([claims[["id", "split"]], assignments]).drop_duplicates("id").sort_values("id")
    return claims, assignments, stats


def _assign_splits(claims: pd.DataFrame, assignments: pd.DataFrame, split_params: SplitParams) -> pd.Series:
    """Gives each group the most held-out split that any of its rows has had, so test rows never enter training."""
    released_rank = claims["id"].map(assignments.set_index("id")["split"].map(SPLITS.index)).astype(float)
    # Rehashed, because the lowest id of a large group is not uniformly distributed.
    groups = claims["split_group"]
    draws = groups.map(lambda group: int.from_bytes(hashlib.sha256(group.encode()).digest()[:4]) / 2**32)
    is_test, is_held_out = draws < split_params.test, draws < split_params.test + split_params.validation
    is_small = groups.groupby(groups).transform("size") <= _MAX_HELD_OUT_GROUP_ROWS
    hashed_rank = (is_test.astype(int) + is_held_out.astype(int)) * is_small
    rank = released_rank.groupby(groups).transform("max").fillna(hashed_rank)
    return rank.map(lambda index: SPLITS[int(index)])


def _drop_repeated_ids(claims: pd.DataFrame, stats: StageStats) -> pd.DataFrame:
    """Prefers a reviewer's row, then the publisher's page to a data set's copy, which may predate a correction."""
    rank = claims["origin"].map(ORIGINS.index).astype(int) - len(ORIGINS) * claims["label_basis"].isin(["reviewer"])
    rank += 2 * len(ORIGINS) * is_shadowed_import(claims)
    is_outranked = rank > rank.groupby(claims["id"]).transform("min")
    is_disputed = claims["verdict"].mask(is_outranked).groupby(claims["id"]).transform("nunique") > 1
    candidates = claims[~is_outranked].sort_values(["id", "verdict", "source", "text"], kind="stable")
    best_rows = candidates.drop_duplicates("id")
    stats.reject_items("repeated", *claims.drop(best_rows.index)["id"])
    # If copies of equal rank disagree, the row goes to review.
    best_rows = best_rows.astype(dict.fromkeys(("verdict", "label_basis", "why_review"), object))
    best_rows.loc[is_disputed, ["verdict", "label", "label_basis"]] = None
    best_rows.loc[is_disputed, ["why_review", "needs_review"]] = [ReviewReason.DISPUTED, True]
    return best_rows.reset_index(drop=True)
