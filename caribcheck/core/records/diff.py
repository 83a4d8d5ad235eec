"""Computes the differences between two versions of the records."""

import pandas as pd

from caribcheck.core.records.schema import is_in_column

CHANGE_TYPES = ("added", "removed", "relabelled", "edited")
_LABEL_COLUMNS = ("verdict", "label")
# The columns that `diff_records` requires.
DIFF_COLUMNS = ["id", "text", *_LABEL_COLUMNS]


def diff_records(old_rows: pd.DataFrame, new_rows: pd.DataFrame) -> pd.DataFrame:
    """Returns a row per changed id, with `change` and each column as `old_…` and `new_…`.

    An `edited` row has a new text. The text of a `relabelled` row may have changed too.
    """
    changes = _classify_changes(old_rows, new_rows)
    frames = [
        rows[is_in_column(rows["id"], changes.index.to_series())].set_index("id").add_prefix(prefix)
        for prefix, rows in (("old_", old_rows), ("new_", new_rows))
    ]
    return frames[0].join(frames[1], how="outer").sort_index().assign(change=changes).reset_index()


def _classify_changes(old_rows: pd.DataFrame, new_rows: pd.DataFrame) -> pd.Series:
    """Returns the change type by id. Few rows change, so they are selected before the other columns are joined."""
    rows = old_rows[DIFF_COLUMNS].merge(
        new_rows[DIFF_COLUMNS], how="outer", on="id", suffixes=("_old", "_new"), indicator=True
    )
    rows = rows.set_index("id")
    changes = pd.Series(None, rows.index, dtype=object)
    changes[rows["text_old"].fillna("") != rows["text_new"].fillna("")] = "edited"
    for column in _LABEL_COLUMNS:
        old_values, new_values = (rows[f"{column}_{suffix}"].astype(object).fillna("") for suffix in ("old", "new"))
        changes[old_values != new_values] = "relabelled"
    changes[rows["_merge"] == "right_only"] = "added"
    changes[rows["_merge"] == "left_only"] = "removed"
    return changes.dropna()


def count_changes(changes: pd.DataFrame) -> dict[str, int]:
    return {change_type: int((changes["change"] == change_type).sum()) for change_type in CHANGE_TYPES}


def format_changes(changes: pd.DataFrame) -> pd.DataFrame:
    """Returns each row's old and new label columns, its latest text, source and URL, and any earlier text."""
    details = {name: changes[f"new_{name}"].fillna(changes[f"old_{name}"]) for name in ("source", "url")}
    label_columns = [f"{prefix}_{name}" for prefix in ("old", "new") for name in (*_LABEL_COLUMNS, "label_basis")]
    text = changes["new_text"].where(changes["change"] != "removed", changes["old_text"])
    old_text = changes["old_text"].where(changes["old_text"] != text)
    return changes[["change", "id"]].assign(text=text, **details).join(changes[label_columns]).assign(old_text=old_text)
