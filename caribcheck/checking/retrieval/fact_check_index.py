"""Search index of the fact-checks in the latest release."""

import hashlib
from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from caribcheck.cache.artifact_cache import get_or_build_index
from caribcheck.cache.code_hash import hash_module_code
from caribcheck.cache.row_cache import Row, RowCache
from caribcheck.checking.claim_parser import ClaimParser
from caribcheck.checking.retrieval.attribution import Attribution, load_publisher_sources
from caribcheck.checking.retrieval.hybrid_index import HybridIndex, build_corruption_error, write_index
from caribcheck.checking.retrieval.stored_translations import filter_translations
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log
from caribcheck.core.records.reviews import load_current_reviews
from caribcheck.core.records.schema import ReviewReason
from caribcheck.core.workspace import POOL_CLAIMS, Workspace
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.claims.preprocessing import normalize_for_encoder
from caribcheck.storage.released_pool import get_released_pool_path

CITABLE_LABEL_BASES = ("reviewer", "fact_checker")
_MAX_CLUSTER_ROWS = 5


class FactCheck(NamedTuple):
    """A row of the pool."""

    id: str
    text: str
    language: str
    text_en: str | None
    rating: str | None
    verdict: str | None
    label_basis: str | None
    source: str
    url: str | None
    published: date | None
    cluster: str
    import_id: str | None
    publisher: str | None = None
    # The year of the check, if its day is unknown.
    year: int | None = None
    explanation: str | None = None
    # The date of the reviewer's decision.
    reviewed: date | None = None

    @property
    def check_date(self) -> date | None:
        """The latest day that the check is known not to be older than."""
        return self.reviewed or self.published or (date(self.year, 1, 1) if self.year else None)


# The columns that the index stores. A pool of an earlier release lacks some, which are then null.
_INDEXED_COLUMNS = [*(name for name in FactCheck._fields if name != "reviewed"), "seen"]


def is_citable(verdict: str | None, label_basis: str | None) -> bool:
    return verdict is not None and label_basis in CITABLE_LABEL_BASES


def update_index(workspace: Workspace, parser: ClaimParser) -> Path:
    """Returns the index directory, rebuilding it if it is missing or stale. Only uncached texts are encoded."""
    # Hash and read through one handle, since a concurrent release may replace the file.
    with get_released_pool_path(workspace).open("rb") as pool_file:
        pool_hash = hashlib.file_digest(pool_file, "sha256").hexdigest()
        key = f"{pool_hash} {parser.get_cache_key()} {hash_module_code(__name__)}"
        build_index = partial(_build_index, pool_file=pool_file, parser=parser, workspace=workspace)
        try:
            return get_or_build_index(workspace, "checks", key, build_index)
        except pa.ArrowInvalid as error:
            raise CaribcheckError(f"{POOL_CLAIMS} is corrupt: run `caribcheck restore`") from error


def parse_claims_cached(rows: Sequence[Row], parser: ClaimParser, row_cache: RowCache, name: str) -> list[Claim]:
    """Applies `parser.parse_claim` to each (text, language, text_en) row, through `row_cache`."""
    return [Claim(*fields) for fields in row_cache.map_rows(name, parser.parse_claim, rows, parser.get_cache_key())]


def _build_index(directory: Path, pool_file: BinaryIO, parser: ClaimParser, workspace: Workspace) -> None:
    pool = pq.read_table(pool_file)
    rows = pool.select(["rating", "verdict", "label_basis", "origin", "why_review"]).to_pandas()
    # News rows are excluded: publication is not a fact-check.
    is_rated = rows["rating"].notna() | rows["verdict"].notna() | (rows["label_basis"] == "debunk")
    is_unrated_import = (rows["origin"] == "import") & rows["label_basis"].isna()
    mask = is_rated | is_unrated_import | (rows["why_review"] == ReviewReason.DEBUNK)
    table = _select_columns(pool.filter(pa.array(mask, pa.bool_())), workspace)
    log.info("  indexing %s fact-checks", f"{len(table):,}")
    columns = (table[name].to_pylist() for name in ("text", "language", "text_en"))
    claims = parse_claims_cached(list(zip(*columns, strict=True)), parser, RowCache(workspace), "indexing-checks")
    # A translated row has two entries, so that a query in either language retrieves it.
    translated_rows = [row for row, claim in enumerate(claims) if claim.english]
    entry_rows = np.array([*range(len(claims)), *translated_rows], np.int64)
    texts = [*table["text"].to_pylist(), *(claims[row].english for row in translated_rows)]
    write_index(directory, list(map(normalize_for_encoder, texts)), parser.encode_claims(claims)[entry_rows])
    np.save(directory / "entry_rows.npy", entry_rows, allow_pickle=False)
    with pa.ipc.new_file(str(directory / "rows.arrow"), table.schema) as file:
        file.write_table(table.combine_chunks())


def _select_columns(rows: pa.Table, workspace: Workspace) -> pa.Table:
    columns = {name: rows[name] if name in rows.column_names else pa.nulls(len(rows)) for name in _INDEXED_COLUMNS}
    columns["published"] = rows["published"].cast(pa.date32())
    # The translation filter and this column were introduced together.
    if "split_group" not in rows.column_names:
        texts = zip(*(rows[name].to_pylist() for name in ("text", "language", "text_en")), strict=True)
        translations = filter_translations(list(texts), workspace.get_cache_path("translations"))
        columns["text_en"] = pa.array(translations, pa.string())
    return pa.table(columns)


class FactCheckIndex:
    """A snapshot of the index. It masks out the rows withdrawn since the release, and applies later decisions."""

    def __init__(self, workspace: Workspace, parser: ClaimParser) -> None:
        directory = update_index(workspace, parser)
        self.parser = parser
        try:
            self.index = HybridIndex(directory)
            # Maps index entries to rows. A row's index equals that of its first entry.
            self.entry_rows: NDArray[np.int64] = np.load(directory / "entry_rows.npy", allow_pickle=False)
            self._rows = pa.ipc.open_file(pa.memory_map(str(directory / "rows.arrow"))).read_all()
        except (OSError, ValueError, EOFError) as error:
            raise build_corruption_error(directory, error) from error
        rows = self._rows.drop_columns(["text_en", "rating", "source", "published", "explanation"]).to_pandas()
        self._attribution = Attribution(rows, load_current_reviews(workspace), load_publisher_sources(workspace))
        self.active_mask = ~self._attribution.is_withdrawn.to_numpy(bool)[self.entry_rows]
        reviewed_verdicts = self._attribution.reviewed_verdicts
        is_reviewed = rows["id"].isin(list(reviewed_verdicts))
        verdicts = rows["verdict"].where(rows["label_basis"].isin(CITABLE_LABEL_BASES)).astype(object)
        verdicts = verdicts.mask(is_reviewed, rows["id"].map(reviewed_verdicts))
        citable_mask = self.active_mask & verdicts.notna().to_numpy(bool)[self.entry_rows]
        is_true = verdicts.eq("true").to_numpy(bool)[self.entry_rows]
        # The citable entries that are rated true, and the other citable entries.
        self.verdict_masks = citable_mask & is_true, citable_mask & ~is_true
        dates = self._rows["published"].cast(pa.int32()).fill_null(0).to_numpy()
        # A reviewer's decision sorts after every date.
        self._recency = np.where(is_reviewed | rows["label_basis"].eq("reviewer").fillna(False), np.inf, dates)
        codes, names = rows["language"].factorize()
        self._language_codes = {name: code for code, name in enumerate(names)}
        english_code = self._language_codes.setdefault("en", len(names))
        self._languages = np.concatenate([codes, np.full(len(self.entry_rows) - len(codes), english_code)])
        self._clusters = rows["cluster"].factorize()[0]

    def get_rows(self, row_indices: NDArray[np.int64]) -> list[FactCheck]:
        rows = self._rows.drop_columns("seen").take(row_indices).to_pylist()
        return [FactCheck(**self._attribution.complete_row(row)) for row in rows]

    def get_language_mask(self, language: str) -> NDArray[np.bool_]:
        return self._languages == self._language_codes.get(language, -1)

    def find_cluster_rows(self, row: int) -> list[int]:
        """Returns the most recent citable rows of each truth value in the cluster of `row`."""
        members = np.flatnonzero(self._clusters == self._clusters[row])
        members = members[np.argsort(-self._recency[members], kind="stable")]
        return [row for mask in self.verdict_masks for row in members[mask[members]][:_MAX_CLUSTER_ROWS].tolist()]
