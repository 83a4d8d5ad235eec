"""Exports a release as CSV, XLSX, JSON Lines or ClaimReview."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import pandas as pd
import pyarrow as pa

from caribcheck.core.atomic_io import write_atomically
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.text.urls import get_host
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.registry import find_source_for_url, load_sources_or_builtin
from caribcheck.crawlers.source import Source
from caribcheck.storage.output_paths import require_safe_output_path
from caribcheck.storage.releases import resolve_release_tag
from caribcheck.storage.withdrawn_rows import read_release_with_mask
from caribcheck.tables.writer import PRIVATE_FILE_MODE, write_csv, write_xlsx

_FORMAT_BY_SUFFIX = {".csv": "csv", ".xlsx": "xlsx", ".jsonl": "jsonl", ".json": "claimreview"}
_BATCH_SIZE = 10_000


class ExportResult(NamedTuple):
    format: str
    version: str
    row_count: int
    # The number of omitted rows, by reason.
    omitted_counts: dict[str, int]


def export_release(
    workspace: Workspace, path: Path, output_format: str | None, version: str | None, use_pool: bool
) -> ExportResult:
    """Writes a release to `path`. `output_format` overrides the format that the suffix of `path` implies."""
    require_safe_output_path(workspace, path, is_private=use_pool)
    output_format = output_format or _FORMAT_BY_SUFFIX.get(path.suffix.lower())
    if not output_format:
        raise CaribcheckError(f"{path}: unknown format; give --format or use a suffix: {', '.join(_FORMAT_BY_SUFFIX)}")
    tag = resolve_release_tag(workspace, version)
    rows, is_withdrawn = read_release_with_mask(workspace, tag, use_pool)
    rows, omitted_counts = rows[~is_withdrawn], {"withdrawn": int(is_withdrawn.sum())} if is_withdrawn.any() else {}
    with write_atomically(path.resolve()) as temporary_path:
        if use_pool:
            temporary_path.touch(PRIVATE_FILE_MODE)
        if output_format == "claimreview":
            rows, unchecked_counts = _select_fact_checks(rows)
            omitted_counts |= unchecked_counts
            sources = list(load_sources_or_builtin(workspace).values())
            _write_text(temporary_path, _iter_json_array(_iter_claim_reviews(rows, sources)))
        elif output_format == "jsonl":
            _write_text(temporary_path, (_to_json(record) + "\n" for record in _iter_records(rows)))
        else:
            {"csv": write_csv, "xlsx": write_xlsx}[output_format](rows, temporary_path)
    return ExportResult(output_format, tag, len(rows), omitted_counts)


def _select_fact_checks(rows: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, int]]:
    """Keeps fact-checkers' rows. With any other label basis, even `reviewer`, the verdict is not the linked page's."""
    is_fact_check = (rows["label_basis"] == "fact_checker") & rows["url"].notna()
    is_complete = is_fact_check & rows["text"].notna() & rows["rating"].notna()
    omitted_masks = {
        "with no fact-checker's verdict": ~is_fact_check,
        "with link and labels only": is_fact_check & ~is_complete,
    }
    return rows[is_complete], {reason: int(mask.sum()) for reason, mask in omitted_masks.items() if mask.any()}


def _iter_claim_reviews(rows: pd.DataFrame, sources: list[Source]) -> Iterator[dict[str, Any]]:
    @cache
    def get_author(site_url: str) -> dict[str, str]:
        """Returns the fact-check's publisher. The row's source may be a data set that only collected it."""
        source, host = find_source_for_url(site_url, sources), get_host(site_url).removeprefix("www.")
        return {"@type": "Organization", "name": source.title if source else host, "url": site_url}

    for row in _iter_records(rows):
        language_field = {} if row["language"] == "und" else {"inLanguage": row["language"]}
        yield {
            "@context": "https://schema.org",
            "@type": "ClaimReview",
            "identifier": row["id"],
            "url": row["url"],
            "author": get_author("{}://{}/".format(*urlsplit(row["url"])[:2])),
            **({"datePublished": row["published"]} if row["published"] else {}),
            "claimReviewed": row["text"],
            "itemReviewed": {"@type": "Claim", "text": row["text"], **language_field},
            # No `ratingValue`: a number on the corpus's scale would be mistaken for the publisher's.
            "reviewRating": {"@type": "Rating", "alternateName": row["rating"]},
        }


def _iter_records(rows: pd.DataFrame) -> Iterator[dict[str, Any]]:
    for start in range(0, len(rows), _BATCH_SIZE):
        yield from pa.Table.from_pandas(rows[start : start + _BATCH_SIZE], preserve_index=False).to_pylist()


def _iter_json_array(values: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield "["
    for index, value in enumerate(values):
        # JSON-LD is embedded in a script element, so escape "<" to keep a claim from closing it.
        yield (",\n" if index else "\n") + _to_json(value).replace("<", "\\u003c")
    yield "\n]\n"


def _to_json(value: dict[str, Any]) -> str:
    return json.dumps(value, ensure_ascii=False, default=datetime.isoformat)


def _write_text(path: Path, chunks: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(chunks)
