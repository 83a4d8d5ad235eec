"""Reads the public data sets declared in datasets.yaml into items."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from caribcheck.core.errors import PermanentError
from caribcheck.core.parallel import map_parallel, split_into_batches
from caribcheck.core.params import DatasetParams
from caribcheck.core.records.schema import Item, compute_claim_id, items_to_frame
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.text.normalize import clean_text
from caribcheck.core.text.urls import extract_url, format_section
from caribcheck.crawlers.datasets.declarations import Dataset, DatasetFile, fetch_pinned_file, load_dataset_declarations
from caribcheck.crawlers.datasets.links import add_links
from caribcheck.nlp.dates import parse_date_column
from caribcheck.nlp.explanations import select_explanation
from caribcheck.nlp.partial_dates import find_year
from caribcheck.tables.formats import split_lines
from caribcheck.tables.reader import read_table

_ROWS_PER_JOB = 1024


class _Row(NamedTuple):
    location: str
    cells: dict[str, str]
    published: datetime | None
    file: DatasetFile


def validate_dataset_choices(choices: Sequence[DatasetParams]) -> None:
    names = list(load_dataset_declarations())
    for choice in choices:
        if choice.name not in names:
            raise PermanentError(f"params.yaml: unknown data set {choice.name!r}; use {', '.join(names)}")


def read_datasets(choices: Sequence[DatasetParams]) -> tuple[pd.DataFrame, StageStats]:
    validate_dataset_choices(choices)
    declarations = load_dataset_declarations()
    items, stats = list[Item](), StageStats()
    for choice in choices:
        dataset = declarations[choice.name]
        rows = [row for file in dataset.files for row in _read_rows(choice.name, dataset, file)]
        if choice.rows and choice.rows < len(rows):
            rows = [rows[index] for index in np.random.RandomState(0).permutation(len(rows))[: choice.rows]]
        batches, dataset_items = split_into_batches(rows, _ROWS_PER_JOB), []
        for batch, results in zip(batches, map_parallel(partial(_build_items, dataset, choice), batches), strict=True):
            for row, item in zip(batch, results, strict=True):
                if isinstance(item, str):
                    stats.reject_items(item, row.location)
                else:
                    dataset_items.append(item)
        items += add_links(dataset_items, dataset.links) if dataset.links else dataset_items
    stats.kept = len(items)
    return items_to_frame(items), stats


def _read_rows(name: str, dataset: Dataset, file: DatasetFile) -> Iterator[_Row]:
    rows = _read_cells(fetch_pinned_file(name, dataset, file), dataset)
    for cells in rows.values():
        for column, pattern in dataset.patterns.items():
            match = pattern.search(cells[column])
            cells[column] = "-".join(match.groups()) if match else ""
    dates = parse_date_column(cells.get("published", "") for cells in rows.values())
    for location, cells in rows.items():
        yield _Row(f"{name}/{file.name}, {location}", cells, dates[cells.get("published", "")], file)


def _read_cells(path: Path, dataset: Dataset) -> dict[str, dict[str, str]]:
    if dataset.header:
        lines = split_lines(path.read_text(encoding="utf-8"))
        column_indices = {str(column): dataset.header.index(header) for column, header in dataset.columns.items()}
        return {
            f"line {line_number}": {column: line.split("\t")[index].strip() for column, index in column_indices.items()}
            for line_number, line in enumerate(lines, 1)
        }
    columns = {str(column): [header] for column, header in dataset.columns.items()}
    table = read_table(path, columns, required_columns=list(columns))
    table.require_valid_rows(str(path))
    return {row.location: row.cells for row in table.rows}


def _build_items(dataset: Dataset, choice: DatasetParams, rows: Sequence[_Row]) -> list[Item | str]:
    return [_build_item(row, dataset, choice) for row in rows]


def _build_item(row: _Row, dataset: Dataset, choice: DatasetParams) -> Item | str:
    """Returns the item, or the rejection reason."""
    cells = row.cells
    if (skip := dataset.skip) and skip.pattern.search(cells[skip.column]):
        return skip.why
    if not (text := clean_text(cells["text"])):
        return "no text"
    url = extract_url(cells.get("url", ""))
    rating = row.file.rating or cells.get("rating")
    is_rated = rating is not None
    return Item(
        id=compute_claim_id(url, (cells["text"] if is_rated else "") if url else f"{choice.name}\n{cells['text']}"),
        text=text,
        kind="rated" if is_rated else "headline",
        source=choice.name,
        origin="dataset",
        redistribute=choice.redistribute,
        url=url,
        published=row.published,
        rating=clean_text(rating or "") or None,
        presume_real=dataset.presume_real,
        trusted=is_rated or dataset.presume_real,
        section=format_section(url, cells.get("section", "")),
        expected_language=dataset.language,
        home=tuple(row.file.territories or dataset.territories),
        places=cells.get("places", ""),
        publisher=clean_text(cells.get("publisher", "")) or dataset.publisher,
        year=find_year(cells.get("year", "")),
        explanation=select_explanation(text, rating, [clean_text(cells.get("explanation", ""))]),
    )
