"""Completes a pool row with what an answer cites: the publisher, the date and a reviewer's decision."""

from datetime import UTC, datetime
from functools import cache
from typing import Any

import pandas as pd

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log
from caribcheck.core.records.content_hashes import is_corrected
from caribcheck.core.records.reviews import Reviews
from caribcheck.core.records.verdicts import get_verdict
from caribcheck.core.text.urls import get_host, get_page_key
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.registry import find_source_for_url, load_sources_or_builtin
from caribcheck.crawlers.source import Source
from caribcheck.nlp.partial_dates import find_url_date, find_url_year


def load_publisher_sources(workspace: Workspace) -> list[Source]:
    """An invalid sources.yaml must not stop answers, which use only the sources' titles."""
    try:
        return list(load_sources_or_builtin(workspace).values())
    except CaribcheckError as error:
        log.warning("Publishers are named by host: %s", error)
        return []


class Attribution:
    """`rows` has the indexed rows' `id`, `text`, `seen`, `url` and `import_id`."""

    def __init__(self, rows: pd.DataFrame, reviews: Reviews, sources: list[Source]) -> None:
        self.is_withdrawn = reviews.is_withdrawn(rows)
        # The explanation of another claim of the page may quote the withdrawn one.
        self._redacted_pages = set(map(get_page_key, rows["url"][self.is_withdrawn].dropna()))
        # By row id. A decision on the indexed text needs no new index entry, so it applies before the next release.
        self.reviewed_verdicts = {
            row.id: decision.verdict
            for row in rows[rows["id"].isin(list(reviews.decisions))].itertuples()
            if (decision := reviews.decisions[row.id]).claim == row.text and not is_corrected(decision.seen, row.seen)
        }
        self._decision_dates = reviews.decision_dates
        self._get_source = cache(lambda host: find_source_for_url(f"//{host}", sources))

    def complete_row(self, row: dict[str, Any]) -> dict[str, Any]:
        row = dict(row)
        if url := row["url"]:
            source = self._get_source(host := get_host(url))
            row["publisher"] = row["publisher"] or (source.title if source else host.removeprefix("www."))
            if not row["published"]:
                url_date = find_url_date(url)
                row["published"] = url_date.date() if url_date and url_date <= datetime.now(UTC) else None
                row["year"] = find_url_year(url) or row["year"]
            if self._redacted_pages and get_page_key(url) in self._redacted_pages:
                row["explanation"] = None
        if row["id"] in self.reviewed_verdicts:
            verdict, decision_date = self.reviewed_verdicts[row["id"]], self._decision_dates.get(row["id"])
            row.update(verdict=verdict, label_basis="reviewer", reviewed=decision_date)
        # The publisher's explanation would contradict a reviewer who overrode its rating.
        if row["label_basis"] == "reviewer" and get_verdict(row["rating"] or "") != row["verdict"]:
            row["explanation"] = None
        return row
