"""Training, evaluation and promotion, on a tiny randomly initialized encoder. Uses the GPU if available."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch

from caribcheck.core.atomic_io import write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.training.detector import Settings
from caribcheck.training.evaluation import protocol
from caribcheck.training.evaluation.evaluate import evaluate_model
from caribcheck.training.evaluation.files import PREDICTIONS_FILE
from caribcheck.training.evaluation.metrics import compute_metrics
from caribcheck.training.evaluation.promote import compute_gate_metrics, get_rejection_reason
from caribcheck.training.features.weighting import compute_sample_weights
from caribcheck.training.registry import load_detector
from caribcheck.training.train import train_model
from tests.support.synthetic_pool import WORDS, generate_pool
from tests.support.tiny_encoder import save_encoder

SETTINGS = Settings(max_tokens=16, epochs=6, batch_size=16, learning_rate=3e-3)
POOL = generate_pool()


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return save_encoder(tmp_path_factory.mktemp("encoder"), WORDS)


@pytest.fixture(scope="module")
def trained_model(encoder, tmp_path_factory):
    model_dir = tmp_path_factory.mktemp("model")
    return model_dir, train_model(POOL, model_dir, encoder, SETTINGS, None)


@pytest.fixture(scope="module")
def evaluation(trained_model):
    return evaluate_model(POOL, trained_model[0], None)


def test_metrics_match_their_definitions():
    assert compute_metrics([1, 1, 0, 0], [0.9, 0.4, 0.6, 0.1]) == {
        "f1": 0.5,
        "kappa": 0.0,
        "pr_auc": round((1 + 2 / 3) / 2, 4),
    }
    # The single false claim has the same total weight as the three real claims.
    assert compute_metrics([1, 0, 0, 0], [0.5] * 4, ["calibration_error"]) == {"calibration_error": 0}
    assert compute_metrics([1, 0, 0, 0], [0.9] * 4, ["calibration_error"]) == {"calibration_error": 0.4}


@pytest.mark.slow
def test_model_outperforms_surface_baseline(trained_model, evaluation):
    _, losses, stats = trained_model[1]
    for holdout in ("test", "unseen_sources", "later_dates"):
        assert (
            evaluation.metrics[holdout]["model"]["kappa"] > 0.9
            and evaluation.metrics[holdout]["surface_only"]["kappa"] < 0.6
        )
    assert losses["loss"].iloc[-1] < losses["loss"].iloc[0]
    assert (stats.kept, stats.items_in) == ((POOL["split"] == "train").sum(), len(POOL))
    assert evaluation.curves["model"]["recall"].agg(["min", "max"]).tolist() == [0, 1]


@pytest.mark.slow
def test_gate_rows_and_test_rows_are_disjoint(evaluation):
    test_rows = POOL[POOL["split"] == "test"]
    assert evaluation.metrics["unseen_sources"]["n"] == len(test_rows) == len(POOL) - evaluation.metrics["gate"]["n"]
    news = evaluation.details["caribbean_news"]["unseen_outlets"]
    assert news["language"]["en"] == news["territories"]["JM"] == evaluation.metrics["caribbean_news"]["unseen_outlets"]
    assert news["all"]["n"] == (test_rows["label"] == 0).sum()


@pytest.mark.slow
def test_held_out_labels_do_not_affect_model(encoder, trained_model, tmp_path):
    flipped_pool = POOL.assign(label=POOL["label"].where(POOL["split"] == "train", 1 - POOL["label"]))
    train_model(flipped_pool, tmp_path, encoder, SETTINGS, None)
    original_risks, flipped_risks = (
        load_detector(model_dir, None).predict_risks(POOL["text"].tolist())
        for model_dir in (trained_model[0], tmp_path)
    )
    assert np.allclose(original_risks, flipped_risks, rtol=0, atol=0.02 if torch.cuda.is_available() else 0)


def test_single_class_is_skipped_and_missing_model_raises_error(encoder, tmp_path):
    assert "has 0 false" in train_model(POOL.assign(label=0), tmp_path, encoder, SETTINGS, None)[0]["skipped"]
    with pytest.raises(CaribcheckError, match="could not load the model"):
        train_model(POOL, tmp_path, str(tmp_path), SETTINGS, None)


def test_a_model_that_diverged_is_not_saved(encoder, tmp_path):
    with pytest.raises(CaribcheckError, match="diverged"):
        train_model(POOL, tmp_path, encoder, replace(SETTINGS, epochs=1, learning_rate=1e30), None)
    assert not any(tmp_path.iterdir())


@pytest.mark.slow
def test_single_source_is_evaluated_on_propensity_matched_sample(encoder, trained_model):
    # Nearly every false claim has a full stop, as in CoAID.
    has_full_stop = (POOL["label"] == 1) ^ (POOL.index % 12 == 0)
    rows = POOL.assign(source="one", published=pd.NaT, text=POOL["text"] + np.where(has_full_stop, ".", ""))
    metrics = evaluate_model(rows, trained_model[0], None).metrics
    assert "can be held out" in metrics["unseen_sources"]["skipped"] and "dated" in metrics["later_dates"]["skipped"]
    assert metrics["validation"]["surface_only"]["kappa"] > 0.7 > metrics["gate"]["surface_only_pr_auc"]
    assert get_rejection_reason(metrics, rows, None, (trained_model[0], trained_model[0] / "none"), None) is None


def run_gate(predictions, evaluation, model_dirs):
    metrics = evaluation.metrics | {"gate": compute_gate_metrics(predictions.merge(POOL, on="id"), protocol.SOURCES)}
    return get_rejection_reason(metrics, POOL, predictions, model_dirs, None)


def flip_predictions(predictions, period):
    risks = predictions["risk"].where(predictions.index % period > 0, 1 - predictions["risk"])
    return predictions.assign(risk=risks, flagged=risks >= 0.5)


@pytest.mark.slow
def test_promotion_requires_beating_baseline_and_chance(trained_model, evaluation):
    predictions, model_dirs = evaluation.predictions, (trained_model[0], trained_model[0] / "none")
    assert run_gate(predictions, evaluation, model_dirs) is None
    assert "surface-only" in run_gate(predictions.assign(risk=predictions["surface_risk"]), evaluation, model_dirs)
    false_id = POOL.query("label == 1 and split == 'train'")["id"].iloc[0]
    single_flag_rows = predictions.assign(flagged=predictions["id"] == false_id)
    assert "its kappa" in run_gate(single_flag_rows, evaluation, model_dirs)
    # The baseline's risks, except for one false claim that is ranked first.
    near_baseline_rows = predictions.assign(risk=predictions["surface_risk"].mask(predictions["id"] == false_id, 1))
    assert "its lead over the surface-only baseline" in run_gate(near_baseline_rows, evaluation, model_dirs)


@pytest.mark.slow
def test_current_model_is_compared_by_its_holdout_predictions(trained_model, evaluation, tmp_path):
    current_dir = tmp_path / "current"
    current_dir.mkdir()
    for file in trained_model[0].iterdir():
        (current_dir / file.name).symlink_to(file)
    # The saved model fits every row, but a fifth of its holdout predictions are wrong.
    flip_predictions(evaluation.predictions, 5).to_parquet(current_dir / PREDICTIONS_FILE)
    assert run_gate(flip_predictions(evaluation.predictions, 10), evaluation, (trained_model[0], current_dir)) is None
    assert "below the current model's" in run_gate(
        flip_predictions(evaluation.predictions, 4), evaluation, (trained_model[0], current_dir)
    )
    evaluation.predictions.to_parquet(current_dir / PREDICTIONS_FILE)
    overflagged_rows = evaluation.predictions.assign(
        flagged=evaluation.predictions["flagged"].eq(True) | (evaluation.predictions.index % 3 == 0)
    )
    assert "more false positives" in run_gate(overflagged_rows, evaluation, (trained_model[0], current_dir))
    # Without stored predictions, the current model predicts the rows of unseen sources directly.
    evaluation.predictions[:0].to_parquet(current_dir / PREDICTIONS_FILE)
    assert "below the current model's" in run_gate(
        flip_predictions(evaluation.predictions, 10), evaluation, (trained_model[0], current_dir)
    )


@pytest.mark.slow
def test_format_1_model_is_compared_by_retraining_its_config(encoder, trained_model, evaluation, tmp_path):
    for file in trained_model[0].iterdir():
        (tmp_path / file.name).write_bytes(file.read_bytes())
    (tmp_path / "detector.json").write_text(json.dumps({"format": 1, "kind": "transformer", "max_tokens": 16}))

    def compare_with_settings(settings):
        write_json(tmp_path / "training.json", {"model": encoder, **vars(settings)})
        return run_gate(flip_predictions(evaluation.predictions, 10), evaluation, (trained_model[0], tmp_path))

    assert compare_with_settings(replace(SETTINGS, epochs=1, learning_rate=1e-9)) is None
    assert "claims of unseen sources" in compare_with_settings(replace(SETTINGS, seed=1))


def test_weights_decorrelate_length_from_label():
    is_long = (POOL["label"] == 1) ^ (POOL.index % 5 == 0)
    rows = POOL.assign(text=POOL["text"] + np.where(is_long, " and so on" * 9, ""))
    weights = compute_sample_weights(rows)
    assert rows["label"][is_long].mean() > 0.75
    assert np.average(rows["label"][is_long], weights=weights[is_long]) == pytest.approx(0.5, abs=0.06)
    assert np.average(rows["label"], weights=weights) == pytest.approx(0.5)
