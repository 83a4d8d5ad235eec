"""The two record schemas: an extracted item and a released claim."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from caribcheck.core.text.urls import get_page_key

# The other verdicts map to no label.
LABEL_BY_VERDICT = {"false": 1, "true": 0}
LABEL_NAMES = {1: "false", 0: "real"}
# In order of precedence.
LABEL_BASES = ("reviewer", "fact_checker", "dataset", "debunk", "outlet")
ORIGINS = ("crawl", "import", "dataset")
MIN_CHARACTERS, MAX_CHARACTERS = 8, 2000
# No time zone is this far ahead, so a later date is a typo.
MAX_FUTURE_OFFSET = timedelta(days=2)
# From least to most strictly held out.
SPLITS = ("train", "validation", "test")


class ReviewReason(StrEnum):
    """The reasons why a row needs review, in order of priority. The values are stored in Parquet files."""

    REOPENED = "corrected by its publisher since it was reviewed"
    DISPUTED = "fact-checkers disagree"
    CONTRADICTED = "a duplicate contradicts its presumed label"
    DEBUNK = "may be a debunk or a denial"
    RATING = "unknown rating"
    QUESTION = "asks a question"


@dataclass(frozen=True, kw_only=True)
class Item:
    """A headline or a rated claim, before it is labelled."""

    id: str
    text: str
    # "rated_headline" is a rated text that may be the fact-check's headline, and so either the claim or its correction.
    # "debunk" is a claim that an earlier run recovered from a headline.
    kind: Literal["headline", "rated", "rated_headline", "debunk"]
    source: str
    origin: str
    redistribute: bool
    # The archive name of the imported file that contains the item.
    import_id: str | None = None
    # The digest of the capture that the item was extracted from.
    edition: str | None = None
    url: str | None = None
    published: datetime | None = None
    rating: str | None = None
    presume_real: bool = False
    # Whether a false label from this source is trusted.
    trusted: bool = False
    section: str = ""
    # Source defaults: a hint for the language stage, and the territories of an article that mentions none.
    expected_language: str | None = None
    home: tuple[str, ...] = ()
    # The publisher's location tags for the item.
    places: str = ""
    # The organization that gave the rating, if the item names one.
    publisher: str | None = None
    # The year of publication, if `published` is unknown.
    year: int | None = None
    # The publisher's text, which stays out of the public corpus.
    explanation: str | None = None

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"published": self.published and self.published.isoformat()}

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "Item":
        timestamp = record["published"] and datetime.fromisoformat(record["published"])
        values: dict[str, Any] = record | {"published": timestamp, "home": tuple(record["home"])}
        return cls(**values)


_TEXT, _TEXT_LIST = pa.string(), pa.list_(pa.string())
CORPUS_COLUMNS = {
    "id": _TEXT,
    "text": _TEXT,
    "language": _TEXT,
    "text_en": _TEXT,
    "translator": _TEXT,
    "rating": _TEXT,
    "verdict": _TEXT,
    "label": pa.int8(),
    "label_basis": _TEXT,
    "needs_review": pa.bool_(),
    "source": _TEXT,
    "url": _TEXT,
    "published": pa.timestamp("us", tz="UTC"),
    "territories": _TEXT_LIST,
    "topics": _TEXT_LIST,
    "cluster": _TEXT,
    "split": _TEXT,
}
POOL_COLUMNS = CORPUS_COLUMNS | {
    "origin": _TEXT,
    "redistribute": pa.bool_(),
    "import_id": _TEXT,
    "why_review": _TEXT,
    "seen": _TEXT,
    "split_group": _TEXT,
    "publisher": _TEXT,
    "year": pa.int16(),
    "explanation": _TEXT,
}
_COLUMN_TYPES = POOL_COLUMNS | {"presume_real": pa.bool_(), "trusted": pa.bool_(), "home": _TEXT_LIST}


def compute_claim_id(url: str | None, key: str) -> str:
    """`key` distinguishes the claims of one page. It is never cleaned text, so that a parser fix keeps the id."""
    identity = f"{get_page_key(url) if url else ''}\n{key}"
    return hashlib.sha256(identity.encode(errors="surrogatepass")).hexdigest()[:16]


def items_to_frame(items: Iterable[Item]) -> pd.DataFrame:
    rows = [vars(item) for item in items]
    return pd.DataFrame(rows, columns=[field.name for field in fields(Item)], dtype=object)


def write_records(records: pd.DataFrame, path: Path) -> None:
    write_batches([records], path)


def write_batches(batches: Iterable[pd.DataFrame], path: Path) -> None:
    """`batches` must not be empty. Column types come from the schema, so an empty or all-null column keeps its type."""
    path.parent.mkdir(parents=True, exist_ok=True)
    tables = (
        pa.table({name: _to_arrow_array(values, _COLUMN_TYPES.get(name, _TEXT)) for name, values in batch.items()})
        for batch in batches
    )
    first_table = next(tables)
    with pq.ParquetWriter(path, first_table.schema, compression="zstd") as writer:
        for table in chain([first_table], tables):
            # The file's bytes must not depend on how the table is chunked.
            writer.write_table(table.combine_chunks())


def _to_arrow_array(values: pd.Series, data_type: pa.DataType) -> pa.Array:
    if data_type == _TEXT and values.dtype == "str":
        return pa.array(values, pa.large_string()).cast(data_type)
    is_timestamp = data_type == _COLUMN_TYPES["published"] and values.dtype.kind == "M"
    return pa.array(values if is_timestamp else values.astype(object), data_type, from_pandas=True)


def read_records(path: Path) -> pd.DataFrame:
    return pq.read_table(path).to_pandas(types_mapper={pa.int8(): pd.Int8Dtype(), pa.int16(): pd.Int16Dtype()}.get)


def is_in_column(values: pd.Series, candidates: pd.Series) -> pd.Series:
    """A faster `isin` for text columns. The pandas version creates a Python object for each of `candidates`."""
    value_array = pa.array(values, pa.large_string(), from_pandas=True)
    candidate_array = pa.array(candidates, pa.large_string(), from_pandas=True)
    return pd.Series(pc.is_in(value_array, candidate_array).to_numpy(zero_copy_only=False), values.index, dtype=bool)


def is_caribbean(rows: pd.DataFrame) -> pd.Series:
    return rows["territories"].map(len) > 0


def compute_content_digest(*tables: pd.DataFrame) -> str:
    """Returns a SHA-256 digest of the rows that does not depend on the version of the Parquet writer."""
    digest = hashlib.sha256()
    for table in tables:
        for start in range(0, len(table), 50_000):
            rows = table[start : start + 50_000]
            dates = {name: _format_timestamps(rows[name]) for name in rows.select_dtypes("datetimetz")}
            digest.update(rows.assign(**dates).to_json(orient="records", date_format="iso").encode())
    return digest.hexdigest()


def _format_timestamps(timestamps: pd.Series) -> pd.Series:
    """Formats `timestamps` as `to_json` does, without creating a Python object for each."""
    iso_strings = np.datetime_as_string(timestamps.dt.tz_convert(None).to_numpy(), "ms", "UTC")
    return pd.Series(iso_strings, timestamps.index, dtype=object).where(timestamps.notna())
