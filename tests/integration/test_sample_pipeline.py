"""Runs the full pipeline on the sample, without mocks."""

import json
import re
import shutil
from types import SimpleNamespace

import pandas as pd
import pytest
import yaml

from caribcheck.crawlers.sample.pages import load_sites
from tests.support.harness import WorkspaceHarness, run_command

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    harness = WorkspaceHarness(tmp_path_factory.mktemp("main job") / "sample")
    harness.run_cli("init", "--sample")
    (harness.root / "staged.txt").write_text("the user's own")
    harness.run_git("add", "--force", "staged.txt")
    first_run = harness.run_cli("run")
    yield SimpleNamespace(harness=harness, first_run=first_run, pool=harness.read_table("data/pool/claims.parquet"))
    shutil.rmtree(harness.root)


def test_the_run_shows_progress_and_ends_with_a_summary(sample):
    text = sample.first_run.stdout
    assert "[7/14] translate" in sample.first_run.stderr and "Warning" not in sample.first_run.stderr
    assert re.search(r"^crawl +275 +271 +4 ", text, re.M) and re.search(r"^extract +271 +270 +1 ", text, re.M)
    for expected_text in (
        "HTTP 404",
        "HTTP 500",
        "robots.txt",
        "empty page",
        "google/flan-t5-base@",
        "corpus-v1 (new)",
    ):
        assert expected_text in " ".join(text.split())
    assert re.search(r"model +F1 .* kappa .* PR-AUC .*\n +surface only +F1", text)
    report = (sample.harness.root / "reports/index.html").read_text()
    assert text.endswith("reports/index.html\n") and "data_docs/index.html" in report
    assert "release-gate" in (sample.harness.root / "reports/data_docs/index.html").read_text()


def test_every_article_has_its_expected_label(sample):
    rows = sample.pool.set_index(["source", "text"])
    correct_language_count = 0
    for site in load_sites():
        for article in site["stories"]:
            row = rows.loc[site["name"], article.get("claim") or article.get("refutes") or article["headline"]]
            if "claim" in article:
                expected = ({"false": 1, "true": 0}.get(article["verdict"]), article["verdict"] and "fact_checker")
            else:
                expected = (
                    (1, "debunk")
                    if "refutes" in article
                    else (None, None)
                    if "unlabelled" in article
                    else (0, "outlet")
                )
            assert tuple(None if pd.isna(value) else value for value in row[["label", "label_basis"]]) == expected, (
                article
            )
            correct_language_count += row["language"] == article.get("language", site["language"])
    assert len(rows) >= 200 and correct_language_count >= 0.95 * len(rows)
    assert {"en", "es", "fr", "nl", "ht", "pap"} <= set(rows["language"])


def test_translations_are_real_and_join_claims_across_languages(sample):
    pool = sample.pool
    translated_rows = pool[pool["translator"].notna()]
    assert set(translated_rows["language"]) == {"es", "fr"} and 25 < len(translated_rows) < 50
    assert not translated_rows["text_en"].str.contains("apple cures").any()
    assert pool.loc[pool["language"].isin(["nl", "ht", "pap"]), "text_en"].isna().all()
    assert pool.groupby("cluster")["language"].nunique().max() > 1
    assert len(json.loads(sample.harness.run_git("show", "corpus-v1:translators.json"))["es"]["revision"]) == 40


def test_second_run_and_dvc_repro_rerun_no_stage(sample):
    harness = sample.harness
    head_commit = harness.run_git("rev-parse", "HEAD")
    (summary,) = harness.run_json("run")
    assert [step for step, step_result in summary["steps"].items() if step_result["ran"]] == ["crawl"]
    assert (summary["steps"]["crawl"]["kept"], summary["released"], summary["version"]) == (0, False, "corpus-v1")
    assert re.findall("Running stage '(.*)'", harness.run_dvc("repro")) == ["fingerprint"]
    assert harness.run_git("rev-parse", "HEAD") == head_commit
    assert harness.run_git("status", "--porcelain") == "A  staged.txt"


def test_the_model_is_tagged_with_its_corpus_and_shown_by_dvc(sample):
    harness = sample.harness
    assert harness.run_git("tag").split() == ["corpus-v1", "model-v1-corpus-v1"]
    metrics = json.loads(harness.run_dvc("metrics", "show", "--json"))[""]["data"]["reports/metrics.json"]["data"]
    assert set(metrics["test"]["model"]) == set(metrics["test"]["surface_only"]) == {"f1", "kappa", "pr_auc"}
    plots = json.loads(harness.run_dvc("plots", "show", "--json"))
    assert "errors" not in plots and len(plots["data"]) == 2
    assert metrics["gate"]["trial"] == "unseen_sources" and metrics["caribbean_news"]["unseen_outlets"]["n"] > 10
    suffixes = {file.suffix for file in (harness.root / "models/current").iterdir()}
    assert suffixes == {".json", ".safetensors", ".parquet", ".md"}
    assert "model-written fiction" in harness.run_git("show", "model-v1-corpus-v1:reports/model-card.md")


def test_status_reports_the_run(sample):
    (status,) = sample.harness.run_json("status")
    (release,), (decision,) = status["releases"], status["decisions"]
    scores = json.loads((sample.harness.root / "reports/metrics.json").read_text())["unseen_sources"]
    assert (release["pool_rows"], release["added"]) == (len(sample.pool), release["corpus_rows"])
    assert (decision["tag"], decision["model"]) == (status["model"], scores["model"])
    assert status["attention"] == [] and status["steps"]["promote"]["state"] == "ok"
    assert all(source["last_new"] and source["last_success"] for source in status["sources"])


def test_nothing_private_reaches_the_default_remote_or_git(sample, tmp_path):
    harness = sample.harness
    harness.run_dvc("remote", "add", "--local", "--default", "elsewhere", tmp_path / "remote")
    harness.run_dvc("push")
    harness.run_dvc("remote", "remove", "--local", "elsewhere")
    for remote in (tmp_path / "remote", harness.root / "storage/public"):
        pushed_contents = [file.read_bytes() for file in remote.rglob("*") if file.is_file()]
        assert pushed_contents == [(harness.root / "data/corpus/claims.parquet").read_bytes()]
    history = harness.run_git("log", "--all", "--patch")
    assert not any(text in history for text in sample.pool["text"])
    assert str(harness.root.parent) not in history and "site-packages" not in history and "staged.txt" not in history
    assert 0 < len(harness.read_table("data/corpus/claims.parquet")) < len(sample.pool)


def test_the_sample_cannot_enter_a_real_corpus(sample, harness):
    warc = next(sample.harness.root.glob("data/raw/crawl/*/*"))
    assert "a real corpus accepts no sample pages" in harness.expect_error("import", warc)
    shutil.copytree(sample.harness.root / "data/raw/crawl", harness.root / "data/raw/crawl")
    (summary,) = harness.run_json("run", "--no-crawl", "--until", "extract")
    assert summary["steps"]["extract"]["rejected"] == {"sample page": 271}
    harness.set_sources(**yaml.safe_load((sample.harness.root / "sources.yaml").read_text()))
    assert "only a sample workspace accepts" in harness.expect_error("crawl")


def test_each_version_can_be_fetched_from_another_directory(sample, tmp_path):
    """Must be last in the module, because it modifies the workspace."""
    harness = sample.harness
    first_corpus = (harness.root / "data/corpus/claims.parquet").read_bytes()
    harness.set_sources(
        **yaml.safe_load(
            (harness.root / "sources.yaml").read_text().replace("presume_real: true", "presume_real: false", 1)
        )
    )
    (summary,) = harness.run_json("run", "--no-crawl", "--until", "release", "--accept-drift", "no longer presumed")
    assert (summary["version"], summary["released"]) == ("corpus-v2", True)
    for tag in ("corpus-v1", "corpus-v2"):
        run_command("dvc", "get", harness.root, "data/corpus/claims.parquet", "--rev", tag, "-o", tag, cwd=tmp_path)
    assert (tmp_path / "corpus-v1").read_bytes() == first_corpus != (tmp_path / "corpus-v2").read_bytes()
    old_table, new_table = (pd.read_parquet(tmp_path / tag) for tag in ("corpus-v1", "corpus-v2"))
    assert old_table["id"].equals(new_table["id"]) and new_table["label"].count() < old_table["label"].count()
    # Follows the documented procedure for a moved remote.
    shutil.copytree(harness.root / "storage/public", tmp_path / "moved")
    harness.run_dvc("remote", "modify", "public", "url", tmp_path / "moved")
    run_command("git", "clone", "--bare", harness.root, tmp_path / "host.git")
    remote_options = ["--remote", "public", "--remote-config", f"url={tmp_path / 'moved'}"]
    run_command(
        "dvc",
        "get",
        (tmp_path / "host.git").as_uri(),
        "data/corpus/claims.parquet",
        "--rev",
        "corpus-v1",
        *remote_options,
        cwd=tmp_path,
    )
    assert (tmp_path / "claims.parquet").read_bytes() == first_corpus
    assert "not trained on the latest release" in harness.expect_error("run", "--only", "promote")
