"""Selects the rows and columns of the pool that may be published."""

import re

import pandas as pd

from caribcheck.core.records.schema import CORPUS_COLUMNS, LABEL_NAMES, is_caribbean, is_in_column
from caribcheck.core.text.urls import is_public_url

# Columns that hold the publisher's text. A rating can be a full sentence.
TEXT_COLUMNS = ["text", "text_en", "translator", "rating"]
# Share links and URLs with credentials, which grant access to anyone who has them.
_SHARE_LINK = re.compile(
    r"//([\w-]+\.)*((docs|drive|mail|photos)\.google\.com|forms\.gle|dropbox\.com|sharepoint\.com|onedrive\.live\.com"
    r"|1drv\.ms|notion\.so|airtable\.com|slack\.com|chat\.whatsapp\.com|wa\.me|wetransfer\.com)/"
    r"|[?&]([\w-]*(token|secret|password|signature)|key|sig|auth)=",
    re.I,
)


def get_label_names(rows: pd.DataFrame) -> pd.Series:
    return rows["label"].map(LABEL_NAMES)


def count_composition(corpus: pd.DataFrame) -> dict[str, dict[str, int]]:
    """Returns the row count for each value of the label, label_basis, language, source and territories columns."""
    columns = {name: corpus[name] for name in ("label_basis", "language", "source")}
    columns = {"label": get_label_names(corpus), **columns, "territories": corpus["territories"].explode()}
    return {name: values.fillna("none").value_counts().to_dict() for name, values in columns.items()}


def build_public_corpus(pool: pd.DataFrame) -> pd.DataFrame:
    """Returns the public rows and columns. The text columns of a row without `redistribute` are null."""
    rows = pool[is_public_row(pool)]
    rows = rows.assign(**{name: rows[name].where(rows["redistribute"].astype(bool)) for name in TEXT_COLUMNS})
    return rows[list(CORPUS_COLUMNS)].reset_index(drop=True)


def is_public_row(pool: pd.DataFrame) -> pd.Series:
    """The allowlist: Caribbean rows with `redistribute`, which every crawl has, and a data set's rows with a link."""
    caribbean_mask, is_redistributable = is_caribbean(pool), pool["redistribute"].astype(bool)
    urls = pool["url"].where(caribbean_mask & (pool["origin"] == "dataset") & ~is_redistributable)
    return (caribbean_mask & is_redistributable) | urls.map(_is_publishable_url, na_action="ignore").eq(True)


def is_private_import(rows: pd.DataFrame) -> pd.Series:
    """Marks the rows that must neither be published nor change a public row."""
    return (rows["origin"] == "import") & ~rows["redistribute"].astype(bool)


def is_shadowed_import(claims: pd.DataFrame) -> pd.Series:
    """Marks the private imports that share their id with a public row, which they must not replace."""
    is_private = is_private_import(claims)
    same_id_rows = claims[is_in_column(claims["id"], claims["id"][is_private])]
    return is_private & is_in_column(claims["id"], same_id_rows["id"][is_public_row(same_id_rows)])


def _is_publishable_url(url: str) -> bool:
    return is_public_url(url) and not _SHARE_LINK.search(url)
