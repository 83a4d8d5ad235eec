"""Searches the latest release by text and by column filters."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pydantic import Field, field_validator, model_validator

from caribcheck.cache.file_cache import FileCache
from caribcheck.core.records.reviews import Reviews
from caribcheck.core.records.schema import LABEL_BASES, MAX_CHARACTERS, is_caribbean, read_records
from caribcheck.core.records.verdicts import VERDICTS
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.territories import get_territory_codes
from caribcheck.review.queue import load_cached_reviews
from caribcheck.review.rows import Page, Pagination, Row, parse_request, to_rows
from caribcheck.storage.released_pool import get_released_pool_path

# Maps each filter name to its column.
_FILTER_COLUMNS = {
    "language": "language",
    "territory": "territories",
    "verdict": "verdict",
    "basis": "label_basis",
    "source": "source",
    "topic": "topics",
}
_QUOTE_TRANSLATION = str.maketrans("“”«»", '""""')


class SearchQuery(Pagination):
    q: str = Field("", max_length=MAX_CHARACTERS, description='Words or word prefixes, "a phrase", or an id.')
    language: str | None = Field(None, description="Such as `en`, `ht` or `pap`.")
    territory: str | None = Field(None, description="An ISO 3166 code, such as `JM`.")
    verdict: Literal[*VERDICTS, "none"] | None = None  # type: ignore[valid-type]
    basis: Literal[*LABEL_BASES, "none"] | None = None  # type: ignore[valid-type]
    source: str | None = None
    topic: str | None = Field(None, description="Such as `covid`, `health` or `disaster`.")
    since: date | None = Field(None, description="The first day, in UTC. Either date excludes undated rows.")
    until: date | None = Field(None, description="The last day.")
    pool: bool = Field(False, description="Include rows that are not about the Caribbean.")

    @field_validator("territory")
    @classmethod
    def _validate_territory(cls, code: str) -> str:
        if code.upper() not in get_territory_codes():
            raise ValueError(f"expected one of {', '.join(sorted(get_territory_codes()))}")
        return code.upper()

    @model_validator(mode="after")
    def _validate_date_range(self) -> Self:
        if self.since and self.until and self.since > self.until:
            raise ValueError(f"the first day, {self.since}, is after the last, {self.until}")
        return self


class Found(Page):
    """A page of search results, newest first and undated rows last."""

    claims: list[Row]


class _SearchIndex:
    def __init__(self, path: Path) -> None:
        rows = read_records(path).sort_values("published", ascending=False, kind="stable", ignore_index=True)
        self._rows = rows
        self._is_caribbean = is_caribbean(rows).to_numpy(bool)
        self._dates = rows["published"].dt.tz_localize(None).to_numpy().astype("datetime64[D]")
        search_texts = map(_build_search_text, rows["text"].tolist(), rows["text_en"].fillna("").tolist())
        self._search_texts = pa.array(search_texts, pa.string())
        self._filter_indices = {name: _group_row_indices(rows[column]) for name, column in _FILTER_COLUMNS.items()}
        self._active_mask = Reviews(), np.ones(len(rows), bool)

    def search_rows(self, query: SearchQuery, reviews: Reviews) -> Found:
        mask = self._select_rows(query.pool, reviews)
        for name, indices_by_value in self._filter_indices.items():
            if value := getattr(query, name):
                value_mask = np.zeros_like(mask)
                value_mask[indices_by_value.get(value, [])] = True
                mask &= value_mask
        if query.since:
            mask &= self._dates >= np.datetime64(query.since)
        if query.until:
            mask &= self._dates <= np.datetime64(query.until)
        matches = self._filter_by_text(np.flatnonzero(mask), query.q)
        return Found(**query.get_page_fields(len(matches)), claims=to_rows(self._rows.iloc[matches[query.row_slice]]))

    def count_values(self, use_pool: bool, reviews: Reviews) -> dict[str, dict[str, int]]:
        mask = self._select_rows(use_pool, reviews)
        return {
            name: {value: count for value, indices in groups.items() if (count := int(mask[indices].sum()))}
            for name, groups in self._filter_indices.items()
        }

    def _select_rows(self, use_pool: bool, reviews: Reviews) -> np.ndarray:
        """Returns a mask without the rows that were withdrawn after the release."""
        masked_reviews, is_active = self._active_mask
        if masked_reviews is not reviews:
            is_active = ~reviews.is_withdrawn(self._rows).to_numpy(bool)
            self._active_mask = reviews, is_active
        return (self._is_caribbean | use_pool) & is_active

    def _filter_by_text(self, row_indices: np.ndarray, query_text: str) -> np.ndarray:
        if (is_id_match := (self._rows["id"] == query_text).to_numpy()[row_indices]).any():
            return row_indices[is_id_match]
        # Longest term first: it is probably the most selective.
        terms = sorted(set(_parse_terms(query_text)), key=len, reverse=True)
        if query_text and not terms:
            return row_indices[:0]
        for term in terms:
            # Several times faster than `match_substring`. Terms have only letters, digits and spaces: no escaping.
            is_match = pc.match_substring_regex(self._search_texts.take(row_indices), term)
            row_indices = row_indices[is_match.to_numpy(zero_copy_only=False)]
        return row_indices


_index_cache = FileCache(_SearchIndex)


def search_claims(workspace: Workspace, /, q: str = "", **filters: Any) -> Found:
    """Returns rows whose text or English text has all words of `q`, ignoring case and accents. See `SearchQuery`."""
    query = parse_request(SearchQuery, {"q": q, **filters})
    return _index_cache(get_released_pool_path(workspace)).search_rows(query, load_cached_reviews(workspace))


def count_filter_values(workspace: Workspace, use_pool: bool = False) -> dict[str, dict[str, int]]:
    return _index_cache(get_released_pool_path(workspace)).count_values(use_pool, load_cached_reviews(workspace))


def _build_search_text(text: str, english_text: str) -> str:
    """Returns both texts normalized, with spaces around each word. The bar stops a phrase from spanning both."""
    return f" {normalize_phrase(text)} | {normalize_phrase(english_text) if english_text != text else ''} "


def _parse_terms(query_text: str) -> Iterator[str]:
    for index, segment in enumerate(query_text.translate(_QUOTE_TRANSLATION).split('"')):
        words = normalize_phrase(segment)
        if words and index % 2:
            yield f" {words} "
        else:
            yield from (f" {word}" for word in words.split())


def _group_row_indices(column: pd.Series) -> dict[str, np.ndarray]:
    """Maps each value in `column`, including list elements, to the indices of its rows. A null becomes "none"."""
    values = column.explode().fillna("none")
    row_indices = values.index.to_numpy()
    return {value: row_indices[indices] for value, indices in values.groupby(values.to_numpy()).indices.items()}
