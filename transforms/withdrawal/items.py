"""Removes withdrawn claims from the output of the extract stage, so that no later stage stores them."""

from collections.abc import Iterable, Iterator

import pandas as pd

from caribcheck.cache.row_cache import zip_columns
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.text.urls import get_page_key
from caribcheck.transforms.withdrawal.fingerprints import RowContent
from caribcheck.transforms.withdrawal.matcher import TombstoneMatcher


def drop_withdrawn_claims(
    items: pd.DataFrame, articles: Iterable[pd.DataFrame], matcher: TombstoneMatcher, stats: StageStats
) -> tuple[pd.DataFrame, Iterator[pd.DataFrame]]:
    """Handles the pages of which only some claims are withdrawn. Their articles and explanations may quote them."""
    claims = items[items["edition"].notna() & items["rating"].notna()] if matcher.has_tombstones else items[:0]
    rows = zip_columns(*(claims[name] for name in ("id", "text", "url", "import_id", "rating")))
    is_withdrawn = pd.Series([bool(matcher.find_row_targets(RowContent(*row))) for row in rows], claims.index, bool)
    if not is_withdrawn.any():
        return items, iter(articles)
    stats.add_note("claims withdrawn from pages with other claims", is_withdrawn.sum())
    page_keys = set(claims.loc[is_withdrawn, "url"].map(get_page_key))
    kept_articles = (batch[~batch["url"].map(get_page_key).isin(page_keys)] for batch in articles)
    sibling_index = claims.index[claims["url"].map(get_page_key).isin(page_keys)]
    items = items.assign(explanation=items["explanation"].mask(items.index.isin(sibling_index)))
    return items.drop(claims.index[is_withdrawn]), kept_articles
