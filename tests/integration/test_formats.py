"""Data stored by a released version must open in every later one, and data in a newer format must be rejected.

Each workspace-VERSION.tar.xz was created by that version from model-written, model-labelled fiction: a crawl of two
sources, an import, a review, a tombstone, two releases and a promoted model (a skops model in 0.4.0). The 0.4.0 archive
also has saved-models/, whose skops files reference the project's Margins, LatentVectors, stems, marks and EvenTrees by
their 0.4.0 module paths. Never regenerate an archive: add another for a new format.
"""

import hashlib
import subprocess
from pathlib import Path

import numpy as np
import pytest

from caribcheck.checking.model_resources import WorkspaceResources
from caribcheck.checking.prediction import load_current_detector, predict_risks
from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.reviews import load_reviews
from caribcheck.core.records.schema import SPLITS
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.archive import Archive
from caribcheck.pipeline.maintenance.prune import prune_workspace
from caribcheck.pipeline.promotion import roll_back_model
from caribcheck.pipeline.runner import run_steps
from caribcheck.pipeline.workspace_init import initialise_workspace
from caribcheck.storage.model_tags import get_current_model_tag
from caribcheck.storage.pointers import require_complete_data
from caribcheck.storage.releases import read_latest_release, read_release
from caribcheck.storage.remote_setup import set_remotes
from caribcheck.training.registry import load_detector
from caribcheck.transforms.validate.upgrade import RULES_VERSION
from tests.support.harness import WorkspaceHarness
from tests.support.releases import take_snapshot

SHA256_PREFIXES = {"0.3.0": "b2f72a968a0bef5b2e4f3104acb0a66b", "0.4.0": "d7882ffb7bf4bd50aa3e4480dc86f603"}
REVIEWED_ID, WITHDRAWN_ID = "28df51e67d51dc20", "2f45d297fd3c45b9"
TEXTS = ["In Negril the garlic cures dengue", "In Negril the council opens roads"]
# The risks that version 0.4.0 predicts for TEXTS with each workspace's promoted model.
EXPECTED_RISKS = {"0.3.0": [1.0, 0.0], "0.4.0": [0.8684, 0.1465]}


def extract_workspace(version, output_dir):
    path = Path(__file__).with_name(f"workspace-{version}.tar.xz")
    assert hashlib.sha256(path.read_bytes()).hexdigest().startswith(SHA256_PREFIXES[version])
    output_dir.mkdir(exist_ok=True)
    # Python 3.11.2's tarfile cannot skip the archived owners.
    subprocess.run(["tar", "--no-same-owner", "-xf", path, "-C", output_dir], check=True)
    return Workspace.open(output_dir / "workspace")


def count_vowels(texts):
    """The fake encoder that the saved `blend` model was trained with."""
    return np.array([[text.count(vowel) for vowel in "aeiou"] for text in texts], np.int8)


@pytest.fixture(params=SHA256_PREFIXES)
def version(request):
    return request.param


@pytest.fixture
def workspace(version, tmp_path):
    return extract_workspace(version, tmp_path)


@pytest.mark.parametrize("model_name", [pytest.param("tlv", marks=pytest.mark.slow), "content-features", "blend"])
def test_saved_skops_model_predicts_the_recorded_risks(tmp_path, monkeypatch, model_name):
    if model_name == "tlv":
        pytest.importorskip("gensim")
    resources = WorkspaceResources(extract_workspace("0.4.0", tmp_path))
    monkeypatch.setattr(WorkspaceResources, WorkspaceResources.get_encoder.__name__, lambda *_: count_vowels)
    expected = read_json(tmp_path / f"saved-models/{model_name}.expected.json")
    detector = load_detector(tmp_path / "saved-models" / model_name, resources)
    assert len(expected) == 4
    assert detector.predict_risks(list(expected)).tolist() == pytest.approx(list(expected.values()), abs=1e-5)


@pytest.mark.slow
def test_frozen_workspace_opens_and_accepts_a_new_release(workspace, version, tmp_path):
    archive, reviews = Archive(workspace), load_reviews(workspace)
    assert [b"</html>" in capture.read_body() for capture in archive.iter_captures()] == [True] * 8
    assert [entry.name for entry in archive.list_imports()] == ["checks.csv"]
    assert reviews.decisions[REVIEWED_ID].verdict == "other" and len(reviews.tombstones) == 1
    tables = {(tag, use_pool): read_release(workspace, tag, use_pool) for tag in "12" for use_pool in (False, True)}
    assert list(map(len, tables.values())) == [124, 188, 123, 187]
    assert get_current_model_tag(workspace) == "model-v1-corpus-v2"
    predictions = predict_risks(load_current_detector(workspace), TEXTS)
    assert [prediction["flagged"] for prediction in predictions] == [True, False]
    assert [prediction["risk"] for prediction in predictions] == pytest.approx(EXPECTED_RISKS[version], abs=1e-3)

    initialise_workspace(workspace.root, sample=True)
    (tmp_path / "more.csv").write_text(
        "claim,rating,url\nKingston's harbour will be paved,False,http://new.example/1\n"
    )
    harness = WorkspaceHarness(workspace.root)
    harness.run_cli("import", tmp_path / "more.csv")
    (summary,) = harness.run_json("run", "--no-crawl", "--until", "release")
    assert (summary["version"], summary["released"]) == ("corpus-v3", True)
    old_pool, new_pool = tables["2", True].set_index("id"), read_release(workspace, "3", use_pool=True).set_index("id")
    assert len(new_pool) == len(old_pool) + 1 and WITHDRAWN_ID not in new_pool.index
    stable_columns = ["text", "verdict", "label_basis"]
    assert new_pool.loc[old_pool.index, stable_columns].equals(old_pool[stable_columns])
    assert (new_pool.loc[old_pool.index, "split"].map(SPLITS.index) >= old_pool["split"].map(SPLITS.index)).all()
    assert new_pool.loc[REVIEWED_ID, "label_basis"] == "reviewer"


@pytest.mark.slow
def test_0_4_0_workspace_runs_without_init_and_without_drift(tmp_path):
    workspace = extract_workspace("0.4.0", tmp_path)
    pipeline, lockfile = (workspace / "dvc.yaml").read_bytes(), (workspace / "dvc.lock").read_bytes()
    (summary,) = WorkspaceHarness(workspace.root).run_json("run", "--no-crawl", "--until", "release")
    assert summary["steps"]["extract"]["ran"] and summary["steps"]["validate"]["ran"]
    assert (workspace / "dvc.yaml").read_bytes() == pipeline and (workspace / "dvc.lock").read_bytes() != lockfile
    assert not (workspace / "reports/drift.csv").exists()
    # The release records the new rules, which ends the upgrade's exemptions. The private import leaves the corpus.
    assert (summary["version"], summary["released"]) == ("corpus-v3", True)
    release = read_latest_release(workspace)
    assert release["rules"] == RULES_VERSION and release["changes"]["removed"] == 123 - release["corpus_rows"] > 100


@pytest.mark.parametrize(
    "pattern",
    ["data/raw/format.json", "data/reviews/000002-*", "data/corpus/release.json", "models/current/detector.json"],
)
def test_newer_format_is_rejected_before_any_change(workspace, tmp_path, pattern):
    (file,) = workspace.root.glob(pattern)
    newer_version = 99
    write_json(file, read_json(file) | {"format": newer_version})
    initial_snapshot = take_snapshot(workspace.root)
    for operation in (
        lambda: run_steps(workspace, ["fingerprint"]),
        # The first check of `crawl`, `import` and `review`.
        lambda: require_complete_data(workspace),
        lambda: initialise_workspace(workspace.root, sample=True),
        lambda: roll_back_model(workspace, None),
        lambda: prune_workspace(workspace, dry_run=False),
        lambda: set_remotes(workspace, private=str(tmp_path / "private")),
    ):
        with pytest.raises(
            CaribcheckError, match=f"{file.name} was written by a newer version .* format {newer_version},"
        ):
            operation()
    assert take_snapshot(workspace.root) == initial_snapshot


def test_newer_release_or_model_is_rejected(workspace):
    harness = WorkspaceHarness(workspace.root)
    write_json(workspace / "data/corpus/release.json", read_latest_release(workspace) | {"format": 2})
    harness.run_git("-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "--all", "--message", "Later")
    harness.run_git("tag", "corpus-v3")
    write_json(workspace / "models/current/detector.json", {"format": 3})
    for operation in (lambda: read_release(workspace, "3", use_pool=False), lambda: load_current_detector(workspace)):
        with pytest.raises(CaribcheckError, match="newer version"):
            operation()
    assert len(read_release(workspace, "2", use_pool=False)) == 123


def test_archive_without_format_metadata_gets_it_once(workspace):
    metadata_file = workspace / "data/raw/format.json"
    for file in (metadata_file, workspace / "data/raw.dvc"):
        file.unlink()
    run_steps(workspace, [])
    mtime_ns = metadata_file.stat().st_mtime_ns
    run_steps(workspace, [])
    assert read_json(metadata_file) == {"format": 2} and metadata_file.stat().st_mtime_ns == mtime_ns
