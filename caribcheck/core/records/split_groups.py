"""Reads the groups that must not span splits or folds. It imports only pandas, because training needs it."""

import pandas as pd


def get_split_groups(rows: pd.DataFrame) -> pd.Series:
    """Returns each row's group of near-duplicates. A pool without `split_group` has only clusters."""
    return rows.reindex(columns=["split_group"])["split_group"].astype(object).fillna(rows["cluster"].astype(object))


def shares_split_group(rows: pd.DataFrame, other_rows: pd.DataFrame) -> pd.Series:
    return get_split_groups(rows).isin(get_split_groups(other_rows))
