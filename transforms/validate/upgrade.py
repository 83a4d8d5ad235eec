"""Explains the changes that new rules make to a release that was derived under older rules.

The explanations apply to one run only: its release records RULES_VERSION. None covers a label that flips, or a rated
claim that is gone.
"""

from collections.abc import Iterable

import pandas as pd

from caribcheck.core.records.schema import is_in_column
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.core.text.urls import get_page_key
from caribcheck.transforms.validate.replacements import extract_stems, find_similar_texts

# The version of the rules that derive rows from the archive. A release.json without `rules` has version 1.
RULES_VERSION = 2
# A language that loses at least this many translations and keeps none has lost its translator.
_MIN_TRANSLATION_COUNT = 10
_NO_LABEL = -1


def explain_upgrade_changes(
    changes: pd.DataFrame, previous_pool: pd.DataFrame, pool: pd.DataFrame, rejected_urls: Iterable[str]
) -> pd.Series:
    """Returns the explanation of each of `changes`, or null. `rejected_urls` are those of captures that give no row."""
    change = changes["change"]
    had_no_label, has_no_label = (
        changes[f"{prefix}_label"].isna() & changes[f"{prefix}_verdict"].isna() for prefix in ("old", "new")
    )
    restored_index = find_similar_texts(extract_stems(changes["old_text"][change == "replaced"]))
    is_lost = (change == "removed") & ~is_in_column(changes["id"], pool["id"])
    is_lost_import = is_lost & changes["old_import_id"].isin(pool["import_id"].dropna().unique())
    lost_pages = changes["old_url"].where(is_lost & changes["old_rating"].isna()).map(get_page_key, na_action="ignore")
    new_rows = pool[~is_in_column(pool["id"], previous_pool["id"])]
    checked_urls = new_rows["url"][new_rows["rating"].notna()].dropna()
    rejected_pages = set(map(get_page_key, rejected_urls))
    has_rejected_capture = changes["old_url"].map(get_page_key, na_action="ignore").isin(rejected_pages)
    is_restored = changes.index.isin(restored_index) | ((change == "replaced") & has_rejected_capture)
    masks = {
        "moved to review": (change == "relabelled") & has_no_label & changes["new_why_review"].notna(),
        "with a text that is parsed differently": change == "edited",
        "restored from a placeholder page": is_restored,
        "merged into a copy": changes.index.isin(_find_copied_rows(changes[is_lost], pool)),
        "split into rows": changes.index.isin(_find_split_rows(changes[is_lost_import], new_rows)),
        "replaced by the page's fact-check": lost_pages.isin(set(map(get_page_key, checked_urls))),
        "dropped as no article": lost_pages.isin(rejected_pages),
        "dropped as a footnote": is_lost_import & had_no_label,
    }
    return pd.Series(None, changes.index, dtype=object).case_when([(mask, name) for name, mask in masks.items()])


def count_withheld_translations(translations: pd.DataFrame) -> int:
    """Counts the lost `translations` that a stricter quality check explains."""
    counts = translations.groupby("language")["is_lost"].agg(["sum", "size"])
    return int(counts["sum"][(counts["sum"] < counts["size"]) | (counts["size"] < _MIN_TRANSLATION_COUNT)].sum())


def _find_copied_rows(lost_rows: pd.DataFrame, pool: pd.DataFrame) -> list[int]:
    """Returns the index of the rows whose text remains in their source, without the opposite label.

    An import's copy may have any source, since a repaired link can name another host.
    """
    rows = pool[["source", "text", "label"]] if len(lost_rows) else pool[:0]
    keys, labels = rows["text"].map(normalize_phrase), rows["label"].fillna(_NO_LABEL)
    remaining = {
        *zip(rows["source"], keys, labels, strict=True),
        *((None, *pair) for pair in zip(keys, labels, strict=True)),
    }
    return [
        row.Index
        for row in lost_rows.itertuples()
        for label in (_NO_LABEL, *((0, 1) if pd.isna(row.old_label) else (row.old_label,)))
        if (None if row.old_origin == "import" else row.old_source, normalize_phrase(row.old_text), label) in remaining
    ]


def _find_split_rows(lost_rows: pd.DataFrame, new_rows: pd.DataFrame) -> list[int]:
    """Returns the index of the imported rows of which a part is now a row of the same import."""
    keys_by_import = new_rows["text"].map(normalize_phrase).groupby(new_rows["import_id"]).agg(list)
    lost_keys = lost_rows["old_text"].map(normalize_phrase)
    return [
        index
        for (index, key), import_id in zip(lost_keys.items(), lost_rows["old_import_id"], strict=True)
        if any(part in key and part != key for part in keys_by_import.get(import_id, ()))
    ]
