"""Writes a pool of given fact-checks, for the fit scripts and the benchmarks of `check`."""

from collections.abc import Iterable

import pandas as pd

from caribcheck.core.records.schema import POOL_COLUMNS, write_records
from caribcheck.core.text.normalize import clean_text
from caribcheck.core.workspace import POOL_CLAIMS, Workspace
from caribcheck.nlp.language_id.detector import detect_languages
from scripts.fit.datasets.common import WORKSPACE


def build_fact_checks(ids: Iterable[object], texts: Iterable[str], **columns: object) -> pd.DataFrame:
    """Returns undated rows rated false, unless `columns` overrides that."""
    rows = pd.DataFrame({"id": list(map(str, ids)), "text": list(map(clean_text, texts))})
    defaults = {"verdict": "false", "label_basis": "fact_checker", "source": "benchmark", "origin": "import"}
    languages = [detection.language for detection in detect_languages(rows["text"].tolist())]
    return rows.assign(
        language=languages, cluster=rows["id"], url="https://example.org/" + rows["id"], **defaults | columns
    )


def write_pool(*tables: pd.DataFrame, workspace: Workspace = WORKSPACE) -> None:
    rows = pd.concat(tables, ignore_index=True).reindex(columns=list(POOL_COLUMNS))
    write_records(rows.astype(object).where(rows.notna(), None), workspace / POOL_CLAIMS)
