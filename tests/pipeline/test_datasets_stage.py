"""The data sets are model-written."""

import hashlib

import pandas as pd
import pytest

from caribcheck.core.params import DatasetParams, Params
from caribcheck.core.records.schema import read_records, write_records
from caribcheck.core.workspace import POOL, POOL_CLAIMS, Workspace
from caribcheck.crawlers.datasets.claims import Dataset
from caribcheck.pipeline.stages import datasets
from caribcheck.transforms.label.stage import label_items
from caribcheck.transforms.language import assign_languages

FILES = {
    "checks": "text,rating,url,places\n"
    "FALSE: Garlic cures dengue in Jamaica,False,https://checks.test/1,Haiti\n"
    "The ferry fare will double in May,Three stars,https://checks.test/2,\n",
    "news": "text,url\n"
    "Barbados opens a new fish market,https://news.test/1\n"
    "It is false that the Nassau port has closed,https://news.test/2\n"
    "The Castries port stays open,https://news.test/fact-check/4\n"
    "Has the council lost its way?,https://news.test/opinion/3\n",
}
PARAMS = Params.model_construct(datasets=[DatasetParams(name=name) for name in FILES])


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    declarations = {}
    for name, content in FILES.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "rows.csv").write_text(content)
        declarations[name] = Dataset(
            **dict.fromkeys(("credit", "licence", "repository", "commit"), "none"),
            files=[{"name": "rows.csv", "sha256": hashlib.sha256(content.encode()).hexdigest()}],
            language="en",
            presume_real=name == "news",
            columns={column: column for column in content.split()[0].split(",")},
        )
    for module in ("crawlers.datasets.claims", "pipeline.stages.datasets"):
        monkeypatch.setattr(f"caribcheck.{module}.load_dataset_declarations", lambda: declarations)
    monkeypatch.setenv("CARIBCHECK_DATASETS", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return Workspace(tmp_path)


def run_and_label(workspace):
    stats = datasets.run_stage(workspace, PARAMS)
    items = read_records(workspace.get_records_path("datasets"))
    return label_items(assign_languages(items)[0])[0], stats.warnings


def test_unavailable_dataset_is_reported_and_retried(workspace):
    (workspace / "checks/rows.csv").unlink()
    claims, [warning] = run_and_label(workspace)
    assert set(claims["source"]) == {"news"} and "checks is unavailable" in warning and "OFFLINE" in warning
    assert (workspace.get_stage_dir("code") / "datasets").read_text() == "unfinished\n"


def test_unavailable_datasets_keep_their_released_rows(workspace):
    released_claims, warnings = run_and_label(workspace)
    assert not warnings and {"fact_checker", "outlet", "debunk"} <= set(released_claims["label_basis"])
    write_records(released_claims, workspace / POOL_CLAIMS)
    (workspace / f"{POOL}.dvc").touch()
    (workspace / "checks/rows.csv").unlink()
    (workspace / "news/rows.csv").write_text("text,url\n")
    claims, warnings = run_and_label(workspace)
    assert "its 2 released rows are kept" in warnings[0] and "checksum mismatch" in warnings[1]
    pd.testing.assert_frame_equal(claims.drop(columns="seen"), released_claims.drop(columns="seen"))
