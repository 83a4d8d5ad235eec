"""Attribution and licence terms for each source of the public corpus."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

import pandas as pd

from caribcheck.core.records.schema import ORIGINS
from caribcheck.core.text.urls import is_public_url, normalize_url
from caribcheck.crawlers.datasets.declarations import load_dataset_declarations
from caribcheck.crawlers.source import Source


class Credit(NamedTuple):
    source: str
    row_count: int
    false_count: int
    real_count: int
    link_only_count: int
    # Empty if unknown.
    title: str = ""
    link: str = ""
    licence: str = ""


def build_credits(corpus: pd.DataFrame, origins: pd.Series, sources: Mapping[str, Source]) -> dict[str, list[Credit]]:
    """Returns credits by origin, largest first. `origins` is indexed by row id, as origins may share a source name."""
    datasets = load_dataset_declarations()
    flags = {"rows": True, "false": corpus["label"] == 1, "real": corpus["label"] == 0}
    indicators = pd.DataFrame(flags | {"link_only": corpus["text"].isna()})
    sums = indicators.groupby([corpus["id"].map(origins), corpus["source"]]).sum()
    credits: dict[str, list[Credit]] = {origin: [] for origin in ORIGINS}
    for (origin, name), *counts in sums.sort_values("rows", ascending=False, kind="stable").itertuples():
        row_count, false_count, real_count, link_only_count = map(int, counts)
        credit = Credit(name, row_count, false_count, real_count, link_only_count)
        if origin == "dataset" and (dataset := datasets.get(name)):
            url = f"https://github.com/{dataset.repository}/tree/{dataset.commit}"
            credit = credit._replace(title=dataset.credit, link=url, licence=dataset.licence)
        elif origin == "crawl" and (source := sources.get(name)):
            credit = credit._replace(title=source.title, link=_get_home_url(source))
        credits[origin].append(credit)
    return credits


def _get_home_url(source: Source) -> str:
    """Returns only the scheme and host, because the rest of a configured URL may contain an API key."""
    url = normalize_url(source.url or "")
    return "{}://{}/".format(*urlsplit(url)[:2]) if url and is_public_url(url) else ""
