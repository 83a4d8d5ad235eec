import json

import pytest
from typer.testing import CliRunner

from caribcheck.checking.model_resources import WorkspaceResources
from caribcheck.cli.app import app
from caribcheck.core.atomic_io import write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.training.detector import Settings
from caribcheck.training.registry import build_detector, save_detector
from tests.support.tiny_encoder import generate_examples, save_vectors


def run_predict(harness, *arguments):
    result = CliRunner().invoke(app, ["-C", str(harness.root), "predict", *map(str, arguments)], catch_exceptions=False)
    return result.stdout.splitlines()


def test_predictions_match_input_order(harness, tmp_path):
    save_vectors(harness.root / "custom.txt")
    harness.set_params(train={"word_vectors": "custom.txt"})
    detector = build_detector("cnn", Settings(epochs=20), WorkspaceResources(Workspace(harness.root)))
    detector.fit(generate_examples(200))
    save_detector(detector, harness.root / "models/current")
    (tmp_path / "claims.txt").write_text("Ferry market CURE\n\n123\nferry market open\nFerry market CURE\n")
    predictions = list(map(json.loads, run_predict(harness, "--file", tmp_path / "claims.txt", "--json")))
    assert [prediction["flagged"] for prediction in predictions] == [True, False, False, False, True]
    assert (
        predictions[1]["risk"] is predictions[2]["risk"] is None
        and predictions[3]["risk"] < 0.5 < predictions[0]["risk"]
    )
    assert json.loads(*run_predict(harness, "Ferry market CURE", "--json")) == predictions[0]
    assert run_predict(harness, "ferry\x1b[2J cure")[0].endswith("\tflagged\tferry[2J cure")
    formulas = ["=1+1", "\x01+1", " @A1", '"=1+1"', "-1"]
    (tmp_path / "formulas.txt").write_text("\n".join([*formulas, '"Ferry" = 1']))
    printed_texts = [line.split("\t")[2] for line in run_predict(harness, "--file", tmp_path / "formulas.txt")]
    assert printed_texts == ["'=1+1", "'+1", "'@A1", '\'"=1+1"', "'-1", '"Ferry" = 1']


def test_rejected_model_requires_candidate_flag(harness):
    with pytest.raises(CaribcheckError, match="no model has been trained"):
        run_predict(harness, "ferry cure", "--candidate")
    detector = build_detector("rf", Settings(), None)
    detector.fit(generate_examples(60))
    save_detector(detector, harness.root / "models/candidate")
    write_json(harness.root / "models/candidate/training.json", {"model": "rf"})
    write_json(harness.root / "reports/promotion.json", {"why_not": "its kappa may be chance"})
    with pytest.raises(CaribcheckError, match=r"because its kappa may be chance\. --candidate"):
        run_predict(harness, "ferry cure")
    assert json.loads(*run_predict(harness, "ferry cure", "--candidate", "--json"))["flagged"]


def test_errors_name_missing_input_or_model(harness):
    with pytest.raises(CaribcheckError, match="either a claim or --file"):
        run_predict(harness)
    with pytest.raises(CaribcheckError, match="no model has been promoted"):
        run_predict(harness, "A claim")
    (harness.root / "models").mkdir(exist_ok=True)
    (harness.root / "models/current.dvc").touch()
    with pytest.raises(CaribcheckError, match="dvc pull"):
        run_predict(harness, "A claim")
