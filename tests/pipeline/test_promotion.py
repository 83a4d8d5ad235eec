"""The default detector on the real encoder, its promotion, its card and its rollback, with real Git and DVC."""

import json
import shutil
import sys

import numpy as np
import pytest

from caribcheck.checking.model_resources import WorkspaceResources
from caribcheck.checking.prediction import load_current_detector, predict_risks
from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.params import load_params
from caribcheck.pipeline.promotion import promote_model, roll_back_model
from caribcheck.pipeline.stages import evaluate, train
from caribcheck.reports.summary import RunSummary
from caribcheck.storage.model_tags import get_current_model_tag
from caribcheck.training.detector import Settings
from caribcheck.training.examples import Examples
from caribcheck.training.registry import build_detector
from tests.support.candidates import release_rows
from tests.support.harness import WorkspaceHarness, run_command
from tests.support.synthetic_pool import generate_claims

pytestmark = pytest.mark.slow
FIRST_TAG, SECOND_TAG, THIRD_TAG = (f"model-v{index}-corpus-v1" for index in (1, 2, 3))
PRIVATE = {"origin": "import", "redistribute": False, "source": "Aunt Merle", "url": None}
ROWS = [row | PRIVATE if row["source"] == "cove" else row for row in generate_claims()]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    workspace = release_rows(WorkspaceHarness.create_workspace(tmp_path_factory.mktemp("promotion")).root, ROWS)
    with pytest.raises(CaribcheckError, match="no model has been promoted"):
        roll_back_model(workspace, None)
    for stage in (train, evaluate):
        stage.run_stage(workspace, load_params(workspace))
    assert promote_model(workspace) and not promote_model(workspace)
    return workspace


def promote_new_candidate(workspace, **changes):
    """Simulates a new training run that produced an equally good model."""
    metadata_path = workspace / "models/candidate/training.json"
    write_json(metadata_path, read_json(metadata_path) | changes)
    assert promote_model(workspace)


def test_default_detector_ignores_message_boilerplate(workspace):
    texts = [
        "Lemon juice cures malaria",
        "Lemon juice cures malaria. https://t.co/x",
        "Government builds a new airport",
    ]
    plain_result, result_with_url, news_result = predict_risks(load_current_detector(workspace), texts)
    assert plain_result == result_with_url and plain_result["flagged"] and not news_result["flagged"]


def test_default_detector_loads_encoder_once(workspace, monkeypatch):
    detector = load_current_detector(workspace)
    first_result = predict_risks(detector, ["Lemon juice cures malaria"])
    monkeypatch.delattr(WorkspaceResources, "get_claim_encoder")
    assert predict_risks(detector, ["Lemon juice cures malaria"]) == first_result


def test_prediction_imports_neither_torch_nor_sklearn(workspace):
    script = """import pathlib, sys
from caribcheck.checking.prediction import Workspace, load_current_detector
load_current_detector(Workspace(pathlib.Path())).predict_risks([sys.argv[1]])
print({"torch", "sklearn"} & set(sys.modules))"""
    assert run_command(sys.executable, "-c", script, ROWS[0]["text"], cwd=workspace.root).stdout == "set()\n"


def test_threshold_limits_false_positive_rate_when_classes_overlap(workspace):
    # A fifth of the real rows have the text of false ones, so a threshold of 0.5 would flag all of those.
    labels = [row["label"] if index % 4 else 0 for index, row in enumerate(ROWS)]
    detector = build_detector("default", Settings(), WorkspaceResources(workspace))
    detector.fit(Examples([row["text"] for row in ROWS], labels))
    risks = detector.predict_risks([row["text"] for row, label in zip(ROWS, labels, strict=True) if not label])
    assert np.mean(risks >= 0.5) > 0.15 and np.mean(risks >= detector.threshold) <= 0.1


def test_model_card_has_evaluation_results_and_no_private_data(workspace):
    harness = WorkspaceHarness(workspace.root)
    card = harness.run_git("show", f"{FIRST_TAG}:reports/model-card.md")
    assert card == (workspace / "models/current/README.md").read_text().strip()
    for expected_text in (
        f"# {FIRST_TAG}",
        "| Surface only |",
        "| Jamaica |",
        "| English |",
        "| private imports |",
        "| reef |",
    ):
        assert expected_text in card
    history = harness.run_git("log", "--patch")
    assert "Merle" not in history and not any(row["text"] in history for row in ROWS)


def test_rollback_is_committed_and_persists(workspace):
    """Last in the module, because it changes the workspace."""
    harness, card_path = WorkspaceHarness(workspace.root), workspace / "models/current/README.md"
    with pytest.raises(CaribcheckError, match="the first model"):
        roll_back_model(workspace, None)
    promote_new_candidate(workspace, seed=1)
    tags = harness.run_git("show-ref", "--tags")
    # Forces the rollback to fetch the model from the remote.
    shutil.rmtree(workspace / ".dvc/cache")
    assert harness.run_json("rollback") == [{"model": FIRST_TAG, "replaced": SECOND_TAG}]
    assert (
        not promote_model(workspace)
        and get_current_model_tag(workspace) == FIRST_TAG
        and FIRST_TAG in card_path.read_text()
    )
    assert harness.run_git("show-ref", "--tags") == tags and harness.run_git("status", "--porcelain") == ""
    assert harness.run_git("diff", FIRST_TAG, "--", "models/current.dvc", "reports/model-card.md") == ""
    assert ("Model", f"{FIRST_TAG} (rolled back from {SECOND_TAG})") in RunSummary.from_workspace(
        workspace, {"promote": None}
    ).iter_outcomes()

    promote_new_candidate(workspace, seed=2)
    assert roll_back_model(workspace, None) == (THIRD_TAG, FIRST_TAG)
    for version, expected_message in (("model-v1", "already"), ("model-v9", "no model called")):
        with pytest.raises(CaribcheckError, match=expected_message):
            roll_back_model(workspace, version)
    for directory in (".dvc/cache", "storage/private"):
        shutil.rmtree(workspace / directory)
    with pytest.raises(CaribcheckError, match="neither in DVC's cache nor in the private remote"):
        roll_back_model(workspace, "model-v2")
    assert get_current_model_tag(workspace) == FIRST_TAG and FIRST_TAG in card_path.read_text()

    metrics_path = workspace / "reports/metrics.json"
    metrics_path.write_text(json.dumps(read_json(metrics_path) | {"gate": {"skipped": "a test says so"}}))
    assert promote_model(workspace) and get_current_model_tag(workspace) == FIRST_TAG
    assert "not promoted, because" in harness.run_git("show", "HEAD:reports/candidate-card.md")
