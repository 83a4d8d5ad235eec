"""Finds the clusters whose rows contradict each other."""

import pandas as pd

from caribcheck.core.records.schema import ReviewReason, is_in_column
from caribcheck.core.records.visibility import is_private_import, is_public_row
from caribcheck.core.stage_stats import StageStats

# `false` and `partly_false` differ only in degree, so they do not conflict.
TRUTH_VALUES = {"true": True, "partly_false": False, "false": False}


def mark_disputes(claims: pd.DataFrame, stats: StageStats) -> pd.DataFrame:
    """Sends contradicted rows to review. Fact-checkers' verdicts are kept; labels inferred from headlines are not."""
    basis = claims["label_basis"]
    is_inferred = basis.isin(["outlet", "debunk"])
    truth_value = claims["verdict"].map(TRUTH_VALUES).astype(object).mask(is_inferred, basis == "outlet")
    is_checked = basis.isin(["reviewer", "fact_checker"])
    is_public, is_private = is_public_row(claims), is_private_import(claims)

    def find_contradictions(reference_mask: pd.Series) -> pd.Series:
        """A private import contradicts no public row, whose label would reveal its verdict."""
        return compare_rows(reference_mask & ~is_private) | (compare_rows(reference_mask & is_private) & ~is_public)

    def compare_rows(reference_mask: pd.Series) -> pd.Series:
        in_true_cluster = is_in_column(claims["cluster"], claims.loc[reference_mask & (truth_value == 1), "cluster"])
        in_false_cluster = is_in_column(claims["cluster"], claims.loc[reference_mask & (truth_value == 0), "cluster"])
        return ((truth_value == 0) & in_true_cluster) | ((truth_value == 1) & in_false_cluster)

    is_disputed = (basis == "fact_checker") & find_contradictions(is_checked)
    is_overturned = is_inferred & find_contradictions(is_checked | is_inferred)
    stats.add_note("claims on which fact-checkers disagree", claims.loc[is_disputed, "cluster"].nunique())
    stats.add_note(f"to review: {ReviewReason.CONTRADICTED}", is_overturned.sum())
    claims = claims.astype({"why_review": object, "label_basis": object})
    claims.loc[is_overturned, ["label", "label_basis"]] = None
    claims.loc[is_disputed & claims["why_review"].isna(), "why_review"] = ReviewReason.DISPUTED
    claims.loc[is_overturned, "why_review"] = ReviewReason.CONTRADICTED
    return claims.assign(needs_review=claims["why_review"].notna())
