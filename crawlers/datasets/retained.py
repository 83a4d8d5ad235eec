"""Rebuilds an unavailable data set's items from its released rows, so that the next release keeps them."""

from typing import Any

import pandas as pd

from caribcheck.core.params import DatasetParams
from caribcheck.core.records.schema import POOL_COLUMNS, Item, ReviewReason, items_to_frame
from caribcheck.crawlers.datasets.declarations import Dataset
from caribcheck.rendering.glossary import get_code_name

# By an unlabelled row's `why_review`: a section that gives the same result. The original section is not in the pool.
_SECTIONS_BY_REASON = {ReviewReason.DEBUNK: "fact check", None: "opinion"}


def rebuild_items(pool: pd.DataFrame, dataset: Dataset, choice: DatasetParams) -> pd.DataFrame:
    """Returns items to which the label stage gives the labels that they have in `pool`."""
    rows = pool[(pool["origin"] == "dataset") & (pool["source"] == choice.name)]
    # A pool of an earlier release lacks some columns.
    rows = rows.reindex(columns=list(POOL_COLUMNS)).astype(object)
    return items_to_frame(_build_item(row, dataset, choice) for row in rows.where(rows.notna(), None).itertuples())


def _build_item(row: Any, dataset: Dataset, choice: DatasetParams) -> Item:
    is_rated = "rating" in dataset.columns or any(file.rating for file in dataset.files)
    # The pool has only one of two copies with conflicting ratings, and its rating alone must not give a label.
    has_conflicting_copy = row.why_review == ReviewReason.DISPUTED and row.label_basis is None
    return Item(
        id=row.id,
        text=row.text,
        kind="rated" if is_rated else "debunk" if row.label_basis == "debunk" else "headline",
        source=choice.name,
        origin="dataset",
        redistribute=choice.redistribute,
        url=row.url,
        published=row.published,
        rating=None if has_conflicting_copy else row.rating,
        presume_real=row.label_basis == "outlet" or row.why_review == ReviewReason.CONTRADICTED,
        section="" if row.label_basis else _SECTIONS_BY_REASON.get(row.why_review, ""),
        expected_language=row.language,
        home=tuple(row.territories),
        places=", ".join(get_code_name("territories", code) for code in row.territories),
        publisher=row.publisher or dataset.publisher,
        year=row.year,
        explanation=row.explanation,
    )
