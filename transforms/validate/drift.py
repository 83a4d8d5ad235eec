"""Compares a release candidate with the previous release and finds unexplained changes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pandas as pd

from caribcheck.core.records.content_hashes import get_capture_hash, is_corrected
from caribcheck.core.records.diff import diff_records
from caribcheck.core.records.reviews import Reviews
from caribcheck.core.records.schema import ReviewReason, is_in_column
from caribcheck.core.records.visibility import is_private_import, is_public_row
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.core.text.urls import get_page_key
from caribcheck.transforms.validate.replacements import BodyLoader, find_replacements

_MAX_GROWTH, _MAX_SHIFT = 0.5, 0.1
# A crawl can show that a few earlier pages were junk or copies. More of one source suggest a fault in the rules.
_MAX_RETRACTED_COUNT = 5
_METRIC_NAMES = {
    "removed": "rows lost without explanation",
    "relabelled": "rows relabelled without explanation",
    "edited": "texts changed without explanation",
    "replaced": "texts replaced by unrelated text",
}


class DriftMetric(NamedTuple):
    name: str
    value: float
    max_value: float
    # If true, exceeding `max_value` blocks the release. Otherwise it is a warning.
    is_blocking: bool


def find_unexplained_changes(
    previous_pool: pd.DataFrame,
    pool: pd.DataFrame,
    claims: pd.DataFrame,
    reviews: Reviews,
    load_bodies: BodyLoader = lambda urls: {},
) -> pd.DataFrame:
    """Returns the changes not due to a tombstone, reviewer, publisher or import. `claims` includes quarantine.

    `change` is `replaced` if a new capture has text that is no plausible edit of the released text.
    """
    previous_pool = previous_pool[~reviews.is_withdrawn(previous_pool)]
    # A row that stays in the pool but leaves the public corpus counts as removed, unless an import made it private.
    is_listed_or_private = is_public_row(pool) | is_private_import(pool)
    is_unlisted = is_public_row(previous_pool) & ~is_in_column(previous_pool["id"], pool["id"][is_listed_or_private])
    changes = diff_records(previous_pool, pool[is_in_column(pool["id"], previous_pool["id"][~is_unlisted])])
    if changes.empty:
        return changes
    changed_claims = claims[is_in_column(claims["id"], changes["id"])]
    new_rows = changed_claims.set_index("id").reindex(changes["id"]).set_axis(changes.index)
    is_present, hashes = new_rows["seen"].notna(), new_rows["seen"].fillna(changes["old_seen"])
    is_amended = changes["old_seen"].combine(hashes, is_corrected).astype(bool)
    # An article that a new capture moves to the Opinion section has unchanged text.
    has_new_capture = changes["old_seen"].map(get_capture_hash) != hashes.map(get_capture_hash)
    is_recategorized = (changes["old_label_basis"] == "outlet") & has_new_capture
    is_reviewed = is_present & ((changes["old_label_basis"] == "reviewer") | (new_rows["label_basis"] == "reviewer"))
    is_contested = new_rows["why_review"].isin([ReviewReason.CONTRADICTED, ReviewReason.DISPUTED])
    is_in_review = is_contested & new_rows["label_basis"].isna()
    is_first_label = (changes["change"] == "relabelled") & changes["old_verdict"].isna() & changes["old_label"].isna()
    # A correction can give a page's claims new ids, so find the pages that are parsed from a new capture.
    has_known_capture = is_in_column(claims["seen"].map(get_capture_hash), previous_pool["seen"].map(get_capture_hash))
    recaptured_rows = claims[~has_known_capture].dropna(subset="url")
    page_texts = dict(zip(recaptured_rows["url"].map(get_page_key), recaptured_rows["text"], strict=True))
    page_text = changes["old_url"].map(lambda url: page_texts.get(get_page_key(url)), na_action="ignore")
    is_superseded = ~is_present & page_text.notna()
    new_text = new_rows["text"].astype(object).where(is_present, page_text)
    old_keys, new_keys = (texts.fillna("").map(normalize_phrase) for texts in (changes["old_text"], new_text))
    is_cosmetic = (changes["change"] == "edited") & (old_keys == new_keys)
    is_explained = is_amended | is_recategorized | is_reviewed | is_in_review | is_first_label
    is_explained |= is_superseded | is_cosmetic

    is_recaptured = (has_new_capture | is_superseded) & (new_rows["label_basis"] != "reviewer")
    # A page and an import, or a data set, may word one claim differently.
    is_recaptured &= new_rows["origin"].fillna(changes["old_origin"]) == changes["old_origin"]
    edits = changes[["old_source", "old_text"]].assign(new_text=new_text, url=new_rows["url"])[is_recaptured]
    recaptured_sources = recaptured_rows["source"][is_in_column(recaptured_rows["id"], previous_pool["id"])]
    is_replaced = changes.index.isin(find_replacements(edits, recaptured_sources.value_counts(), load_bodies))
    changes = changes.assign(change=changes["change"].mask(is_replaced, "replaced"), new_text=new_text)
    return changes[~is_explained | is_replaced]


def is_retracted(changes: pd.DataFrame, pool: pd.DataFrame, retracted_urls: Iterable[str]) -> pd.Series:
    """Marks the lost, unrated rows at `retracted_urls`, in each source with at most _MAX_RETRACTED_COUNT of them."""
    is_lost = (changes["change"] == "removed") & ~is_in_column(changes["id"], pool["id"]) & changes["old_rating"].isna()
    if not is_lost.any():
        return is_lost
    is_lost &= changes["old_url"].map(get_page_key, na_action="ignore").isin(set(map(get_page_key, retracted_urls)))
    return is_lost & (is_lost.groupby(changes["old_source"]).transform("sum") <= _MAX_RETRACTED_COUNT)


def compare_translations(previous_pool: pd.DataFrame, pool: pd.DataFrame) -> pd.DataFrame:
    """Returns `language` and `is_lost` for each released translation whose original text is unchanged."""
    released_rows = previous_pool.loc[previous_pool["translator"].notna(), ["id", "text"]]
    rows = released_rows.merge(pool[["id", "text", "language", "text_en"]])
    return rows[["language"]].assign(is_lost=rows["text_en"].isna())


def compute_drift_metrics(
    previous_pool: pd.DataFrame, pool: pd.DataFrame, changes: pd.DataFrame, lost_translation_count: int
) -> Iterator[DriftMetric]:
    """Yields the drift metrics of `pool` against `previous_pool`. Its other arguments are the unexplained part."""
    for change, name in _METRIC_NAMES.items():
        yield DriftMetric(name, int((changes["change"] == change).sum()), 0, is_blocking=True)
    # Translator changes add or remove a few translations. Losing many indicates a missing model.
    max_lost_count = _MAX_SHIFT * previous_pool["translator"].count()
    yield DriftMetric("translations lost", lost_translation_count, max_lost_count, is_blocking=True)
    yield DriftMetric("growth in size", len(pool) / len(previous_pool) - 1, _MAX_GROWTH, is_blocking=False)
    for column in ("source", "language", "label"):
        columns = (rows[column].astype(object).fillna("none") for rows in (previous_pool, pool))
        old_shares, new_shares = (values.value_counts(normalize=True) for values in columns)
        shift = new_shares.sub(old_shares, fill_value=0).abs().max()
        yield DriftMetric(f"largest shift in the share of a {column}", shift, _MAX_SHIFT, is_blocking=False)
