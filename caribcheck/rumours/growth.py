"""Finds the fastest-growing claim clusters. Avoids importing pandas, since every run's report calls it."""

from collections import defaultdict
from collections.abc import Collection
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from caribcheck.rumours.posts.anonymization import anonymize_text

WINDOW_DAYS = 28
_MAX_CLUSTERS = 10
_MICROSECONDS_PER_DAY = 86_400 * 10**6


class GrowingCluster(NamedTuple):
    claim: str
    # Page counts: in the last `WINDOW_DAYS`, in the previous window, and in total.
    recent: int
    earlier: int
    pages: int
    sources: int
    territories: list[str]
    verdicts: list[str]


class Growth(NamedTuple):
    end: date
    clusters: list[GrowingCluster]


def find_growing_clusters(pool_path: Path, withdrawn_indices: Collection[int] = ()) -> Growth | None:
    """The window ends on the last date of any multi-page cluster, so that one late article cannot shift it."""
    parquet_file = pq.ParquetFile(pool_path)
    date_table = parquet_file.read(["cluster", "url", "id", "published"])
    columns = [date_table[column].to_pylist() for column in ("cluster", "url", "id")]
    for index in withdrawn_indices:
        columns[0][index] = None
    # A page that is in two data sets counts once.
    page_days: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for cluster, url, id_, timestamp in zip(
        *columns, date_table["published"].cast(pa.int64()).to_pylist(), strict=True
    ):
        if timestamp is not None and cluster is not None:
            page_days[cluster].setdefault(url or id_, timestamp // _MICROSECONDS_PER_DAY)
    cluster_days = {cluster: list(days.values()) for cluster, days in page_days.items() if len(days) > 1}
    if not cluster_days:
        return None
    end_day = max(map(max, cluster_days.values()))
    ages = {cluster: [(end_day - day) // WINDOW_DAYS for day in days] for cluster, days in cluster_days.items()}
    gains = {
        cluster: (page_ages.count(0) - page_ages.count(1), page_ages.count(0), len(page_ages))
        for cluster, page_ages in ages.items()
    }
    growing_ids = sorted(cluster for cluster in gains if gains[cluster][0] > 0)
    ranked_ids = sorted(growing_ids, key=gains.__getitem__, reverse=True)

    details = parquet_file.read(["text", "text_en", "source", "territories", "verdict"])
    clusters = []
    for cluster in ranked_ids[:_MAX_CLUSTERS]:
        indices = [index for index, row_cluster in enumerate(columns[0]) if row_cluster == cluster]
        rows = [details.slice(index, 1).to_pylist()[0] for index in indices]
        best_row = min(rows, key=lambda row: (row["text_en"] != row["text"], not row["text_en"], len(row["text"])))
        counts = ages[cluster].count(0), ages[cluster].count(1), len(ages[cluster])
        sources, verdicts = ({row[column] for row in rows} - {None} for column in ("source", "verdict"))
        territories = sorted({code for row in rows for code in row["territories"]})
        claim = anonymize_text(best_row["text_en"] or best_row["text"])
        clusters.append(GrowingCluster(claim, *counts, len(sources), territories, sorted(verdicts)))
    return Growth(datetime.fromtimestamp(end_day * 86_400, UTC).date(), clusters)
