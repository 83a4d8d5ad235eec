"""Tests releases under failures, and the conditions that make a stage rerun."""

import json
import shutil
import sys

import pytest

from tests.support.fake_site import FakeResponse, render_article
from tests.support.harness import REPO_ROOT, WorkspaceHarness, run_command

pytestmark = pytest.mark.slow


def test_failures_leave_the_last_release_intact(harness, site_factory, tmp_path):
    site = site_factory(article_count=12)
    harness.set_sources(site=site.build_source("feed", presume_real=True, languages="en"))
    first_output = harness.run_cli("run").stdout
    assert "corpus-v1 (new)" in first_output and "training was skipped: the train split has 0 false" in first_output
    released_pool = harness.read_table("data/pool/claims.parquet")

    # The remote is down: no tag may reference data that the remote lacks.
    site.article_count, site.corrected[1] = 13, "False"
    site.faults[site.get_path(2)], site.corrected[2] = FakeResponse("<html></html>"), None
    (tmp_path / "file").touch()
    harness.run_dvc("remote", "add", "--local", "public", tmp_path / "file/remote")
    harness.expect_error("run", "--until", "release")
    assert harness.run_git("tag") == "corpus-v1"
    harness.run_dvc("remote", "remove", "--local", "public")
    assert harness.run_json("run", "--no-crawl", "--until", "release")[0]["version"] == "corpus-v2"
    pool = harness.read_table("data/pool/claims.parquet")
    assert len(pool) == 13 and pool["label"].sum() == 1 and len(set(released_pool["id"]) & set(pool["id"])) == 11

    # A clone without the data must not release an incomplete corpus.
    run_command("git", "clone", harness.root, tmp_path / "clone")
    clone = WorkspaceHarness(tmp_path / "clone")
    assert "dvc pull" in clone.expect_error("run") and "dvc pull" in clone.expect_error("crawl")
    shutil.copytree(harness.root / "storage", clone.root / "storage")
    clone.run_dvc("pull")
    (summary,) = clone.run_json("run", "--until", "release")
    assert (summary["version"], summary["released"]) == ("corpus-v2", False)

    # Validation fails.
    site.faults.clear()
    (harness.root / "sources.yaml").write_text("")
    harness.set_params(sample=True)
    assert "no claims to release" in harness.expect_error("run", "--no-crawl")
    assert harness.run_git("tag").split() == ["corpus-v1", "corpus-v2"]
    assert harness.read_table("data/pool/claims.parquet").equals(pool)


def test_dvc_repro_runs_in_a_checkout_and_reruns_on_code_changes(tmp_path, site_factory):
    checkout = WorkspaceHarness(tmp_path / "checkout")
    for path in run_command(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=REPO_ROOT
    ).stdout.splitlines():
        (checkout.root / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(REPO_ROOT / path, checkout.root / path, follow_symlinks=False)
    checkout.run_git("init")
    site = site_factory(
        article_count=3, faults={"/news/*": lambda request: FakeResponse(render_article(f"A story at {request.path}"))}
    )
    checkout.set_params(datasets=[], creoles=[], crawl={"delay": 0}).set_sources(
        site=site.build_source("feed")
    ).run_crawl()
    checkout_env = {"PYTHONPATH": f"{REPO_ROOT}/tests/guard:{checkout.root}"}

    def run_repro(*targets):
        output = run_command(sys.executable, "-m", "dvc", "repro", *targets, cwd=checkout.root, env=checkout_env).stdout
        return [line.split("'")[1] for line in output.splitlines() if line.startswith("Running stage")]

    assert run_repro()[-3:] == ["validate", "train", "evaluate"]
    assert json.loads((checkout.root / "data/work/validate/manifest.json").read_text())["pool_rows"] == 3
    with (checkout.root / "caribcheck/core/records/verdicts.yaml").open("a") as verdicts_file:
        verdicts_file.write("# changed\n")
    assert run_repro("label")[-1] == "label" and run_repro("label") == ["fingerprint"]
    assert checkout.run_git("tag") == "" and not (checkout.root / "storage").exists()
