"""The declarations of public data sets, and the download of their pinned files."""

import re
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from pydantic import Field

from caribcheck.core.config import ConfigModel, parse_config, read_yaml_mapping
from caribcheck.crawlers.datasets.downloads import fetch_dataset_file

Column = Literal["text", "rating", "url", "published", "year", "section", "places", "publisher", "explanation"]


class DatasetFile(ConfigModel):
    name: str
    # The path in the repository, if it differs from `name`.
    path: str | None = None
    sha256: str
    # These override the data set's values.
    repository: str | None = None
    commit: str | None = None
    territories: list[str] | None = None
    # The rating of every row, for a data set with one file per class.
    rating: str | None = None


class SkipRule(ConfigModel):
    """Rows whose `column` matches `pattern` are rejected with the reason `why`."""

    column: Column = "text"
    pattern: re.Pattern[str]
    why: str


class LinkTable(ConfigModel):
    """A resource's file with the columns `text`, `title` and `url`. Only its links to `domain` are used."""

    resource: str
    file: str
    domain: str


class PinnedDataset(ConfigModel):
    credit: str
    licence: str
    repository: str
    commit: str
    files: list[DatasetFile]


class Dataset(PinnedDataset):
    # None for a multilingual data set.
    language: str | None
    territories: list[str] = Field(default_factory=list)
    # Whether its unrated rows are the headlines of ordinary news outlets.
    presume_real: bool = False
    # Names the leading columns of a tab-separated file that has no header row and no quoting.
    header: list[str] | None = None
    columns: dict[Column, str]
    # Extracts a value from its cell. Multiple groups are joined with hyphens.
    patterns: dict[Column, re.Pattern[str]] = Field(default_factory=dict)
    skip: SkipRule | None = None
    # The fact-checker of every row.
    publisher: str | None = None
    # Supplies the links that the data set lacks.
    links: LinkTable | None = None


def load_dataset_declarations() -> dict[str, Dataset]:
    path = Path(__file__).with_name("datasets.yaml")
    return parse_config(dict[str, Dataset], read_yaml_mapping(path), path.name)


def fetch_pinned_file(name: str, dataset: PinnedDataset, file: DatasetFile) -> Path:
    url_path = (
        f"{file.repository or dataset.repository}/{file.commit or dataset.commit}/{quote(file.path or file.name)}"
    )
    return fetch_dataset_file(f"{name}/{file.name}", f"https://raw.githubusercontent.com/{url_path}", file.sha256)
