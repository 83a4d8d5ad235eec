"""Auxiliary public data sets, such as test sets and parallel corpora, each pinned by a YAML file."""

from pathlib import Path

import pandas as pd

from caribcheck.core.config import parse_config, read_yaml_mapping
from caribcheck.crawlers.datasets.declarations import PinnedDataset, fetch_pinned_file, load_dataset_declarations
from caribcheck.tables.reader import read_table


def load_resource_declaration(name: str) -> PinnedDataset:
    """Returns the declaration of `name` from this directory, or else from datasets.yaml."""
    path = Path(__file__).with_name(f"{name}.yaml")
    if not path.exists():
        return load_dataset_declarations()[name]
    return parse_config(PinnedDataset, read_yaml_mapping(path), path.name)


def fetch_resource_file(name: str, file_name: str) -> Path:
    resource = load_resource_declaration(name)
    return fetch_pinned_file(name, resource, {file.name: file for file in resource.files}[file_name])


def read_resource_table(name: str, file_name: str, **headers: str) -> pd.DataFrame:
    """Returns the columns that `headers` names, as text. Raises `CaribcheckError` on a malformed row."""
    path = fetch_resource_file(name, file_name)
    table = read_table(path, {column: [header] for column, header in headers.items()}, required_columns=list(headers))
    table.require_valid_rows(str(path))
    return pd.DataFrame([row.cells for row in table.rows], columns=list(headers))
