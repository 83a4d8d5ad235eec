"""Reads the pages and rows that tombstones are matched against."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property

import pandas as pd
import pyarrow as pa

from caribcheck.cache.row_cache import zip_columns
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.params import load_params
from caribcheck.core.records.reviews import Reviews
from caribcheck.core.records.schema import read_records
from caribcheck.core.workspace import POOL_CLAIMS, Workspace
from caribcheck.crawlers.archive import Archive, Capture, Import
from caribcheck.crawlers.registry import load_sources
from caribcheck.nlp.dates import parse_date
from caribcheck.transforms.extract.imports.claim_files import ImportedClaim, ImportOptions, read_claim_file
from caribcheck.transforms.extract.page_cache import PageCache
from caribcheck.transforms.withdrawal.fingerprints import RowContent
from caribcheck.transforms.withdrawal.matcher import PageContent, TombstoneMatcher
from caribcheck.transforms.withdrawal.pages import iter_page_contents, open_page_item_cache

_CLAIM_COLUMNS = ["id", "text", "url", "import_id", "rating", "text_en", "language"]


class WorkspaceContents:
    """Covers every version of every page and import, whether or not a run has read it."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self.archive = workspace, Archive(workspace)

    @cached_property
    def page_cache(self) -> PageCache:
        sources = load_sources(self._workspace, load_params(self._workspace).sample)
        return PageCache(open_page_item_cache(self._workspace), sources)

    @cached_property
    def claims(self) -> pd.DataFrame:
        """The rows of the last run and of the latest release, with their cleaned texts and translations."""
        tables = []
        for path in (self._workspace.get_records_path("dedupe"), self._workspace / POOL_CLAIMS):
            # A killed run leaves a partial file.
            with suppress(FileNotFoundError, pa.ArrowInvalid):
                tables.append(read_records(path)[_CLAIM_COLUMNS])
        return pd.concat(tables or [pd.DataFrame(columns=_CLAIM_COLUMNS)]).drop_duplicates(ignore_index=True)

    @cached_property
    def table_rows(self) -> list[RowContent]:
        """The rows of imported tables and of data sets."""
        entries = self.archive.list_claim_files()
        rows = [row for entry in entries for row in self._list_import_rows(entry)]
        # The extract stage gives a row the id that an earlier import gave it.
        rows += to_row_contents(self.claims[self.claims["import_id"].isin([entry.import_id for entry in entries])])
        datasets_path = self._workspace.get_records_path("datasets")
        return rows + to_row_contents(read_records(datasets_path)) if datasets_path.exists() else rows

    def iter_pages(self, import_id: str | None = None) -> Iterator[tuple[Capture, PageContent]]:
        captures = [capture for capture in self.archive.iter_captures() if import_id in (None, capture.import_id)]
        return iter_page_contents(captures, self.page_cache)

    def match_import(self, entry: Import, matcher: TombstoneMatcher) -> list[set[str]]:
        """Returns the matching tombstones of each withdrawn row of `entry`."""
        if entry.is_claim_file:
            return list(filter(None, map(matcher.find_row_targets, self._list_import_rows(entry))))
        pages = ((page, matcher.find_page_targets(page)) for _, page in self.iter_pages(entry.import_id))
        target_sets = (targets | matcher.find_row_targets(row) for page, targets in pages for row in page.rows)
        return list(filter(None, target_sets))

    def list_texts(self, reviews: Reviews) -> set[str]:
        """Returns the texts and translations of the rows that `reviews` withdraws, unless another row has them."""
        is_withdrawn = reviews.is_withdrawn(self.claims)
        withdrawn_texts, other_texts = (
            {*rows["text"].dropna(), *rows["text_en"].dropna()}
            for rows in (self.claims[is_withdrawn], self.claims[~is_withdrawn])
        )
        return withdrawn_texts - other_texts

    def _list_import_rows(self, entry: Import) -> list[RowContent]:
        return [to_row_content(claim, entry) for claim in parse_import(entry, entry.file.read_bytes())]


def parse_import(entry: Import, content: bytes) -> list[ImportedClaim]:
    """Returns no claims for an erased or unreadable file, like the extract stage."""
    imported_at = parse_date(entry.imported) or datetime.now(UTC)
    with suppress(CaribcheckError):
        return read_claim_file(
            content, entry.name, ImportOptions(**entry.options), imported_at, id_version=entry.id_version
        ).claims
    return []


def to_row_content(claim: ImportedClaim, entry: Import) -> RowContent:
    return RowContent(claim.id, claim.text, claim.url, entry.import_id, claim.rating)


def to_row_contents(rows: pd.DataFrame) -> list[RowContent]:
    return [RowContent(*fields) for fields in zip_columns(*(rows[name] for name in _CLAIM_COLUMNS[:5]))]
