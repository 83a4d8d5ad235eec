"""The model interface. It needs no network, and uses the GPU where there is one."""

import json
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from safetensors.torch import save_file
from transformers import AutoTokenizer

from caribcheck.core.errors import CaribcheckError
from caribcheck.training.detector import Settings
from caribcheck.training.evaluation.metrics import compute_metrics
from caribcheck.training.examples import Examples
from caribcheck.training.models import network
from caribcheck.training.registry import build_detector, load_detector, save_detector
from tests.support.tiny_encoder import generate_examples, save_encoder, save_vectors

TRAIN, TEST = generate_examples(200), generate_examples(100, seed=1)
FAST_SETTINGS = Settings(epochs=6, batch_size=16, learning_rate=3e-3)
ON_GPU = torch.cuda.is_available()


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return save_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="module")
def resources(tmp_path_factory):
    path = save_vectors(tmp_path_factory.mktemp("vectors") / "tiny.txt")
    return SimpleNamespace(get_word_vectors=lambda: path)


def fit_detector(name, resources, train_set=TRAIN, settings=FAST_SETTINGS):
    detector = build_detector(name, settings, resources)
    detector.fit(train_set)
    return detector


@pytest.mark.parametrize("name", ["lstm", "bigru", "rnn", "cnn", "RF", "encoder"])
def test_model_learns_is_deterministic_and_round_trips(name, encoder, resources, tmp_path):
    name = encoder if name == "encoder" else name
    detector = fit_detector(name, resources)
    risks = detector.predict_risks(TEST.texts)
    assert compute_metrics(TEST.labels, risks)["kappa"] > 0.9
    assert ON_GPU or np.array_equal(risks, fit_detector(name, resources).predict_risks(TEST.texts))
    if name == "RF":
        pytest.importorskip("skops")
    save_detector(detector, tmp_path)
    assert {path.suffix for path in tmp_path.iterdir()} <= {".json", ".safetensors", ".skops"}
    # A saved model needs neither the word vectors nor the hub.
    loaded_model = load_detector(tmp_path, None)
    assert np.allclose(loaded_model.predict_risks(TEST.texts), risks, atol=0.02)
    assert np.allclose(
        [loaded_model.predict_risks([text])[0] for text in TEST.texts[:8]],
        loaded_model.predict_risks(TEST.texts)[:8],
        atol=2e-3,
    )
    assert (
        loaded_model.predict_risks([]).shape == (0,)
        and np.isfinite(loaded_model.predict_risks(["", "¿?", "unheard " * 2000])).all()
    )


def test_another_seed_gives_another_model(resources):
    first_model, second_model = (
        fit_detector("cnn", resources, settings=Settings(seed=seed, epochs=1)) for seed in (0, 1)
    )
    assert not np.allclose(first_model.predict_risks(TEST.texts), second_model.predict_risks(TEST.texts))


def test_the_small_networks_have_the_papers_settings(resources):
    detector = fit_detector("bigru", resources, TRAIN.select_rows(range(50)), Settings())
    assert (detector.settings.epochs, detector.settings.batch_size, detector.network.cell.hidden_size) == (30, 50, 100)
    assert isinstance(detector.optimizer(), torch.optim.RMSprop) and detector.metadata["word_vectors"] == "tiny"


@pytest.mark.parametrize("name", ["cnn", "rf"])
def test_class_absent_from_training_keeps_its_column(name, resources):
    train_set = Examples(TRAIN.texts, [2 * label for label in TRAIN.labels], ("a", "b", "c"))
    probabilities = fit_detector(name, resources, train_set).probabilities(TEST.texts)
    assert probabilities.shape == (100, 3) and np.mean(probabilities.argmax(1) == 2 * np.array(TEST.labels)) > 0.95


def test_vectors_without_training_words_are_rejected(tmp_path):
    (tmp_path / "other.txt").write_text("hola 1 2\n")
    with pytest.raises(CaribcheckError, match="no vector for any training word"):
        fit_detector("lstm", SimpleNamespace(get_word_vectors=lambda: tmp_path / "other.txt"))


def test_format_1_model_loads(encoder, tmp_path):
    detector = fit_detector(encoder, None)
    # Format 1: the encoder and tokenizer as saved by transformers, a one-logit head, and this metadata file.
    detector.network.encoder.save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(encoder).save_pretrained(tmp_path)
    save_file(
        {"weight": detector.network.head.weight, "bias": detector.network.head.bias}, tmp_path / "head.safetensors"
    )
    (tmp_path / "detector.json").write_text(json.dumps({"format": 1, "kind": "transformer", "max_tokens": 96}))
    assert np.allclose(
        load_detector(tmp_path, None).predict_risks(TEST.texts), detector.predict_risks(TEST.texts), atol=1e-3
    )


def test_corrupt_newer_and_untrusted_models_are_rejected(resources, tmp_path):
    skops_io = pytest.importorskip("skops.io")
    save_detector(fit_detector("rf", resources), tmp_path)
    skops_io.dump(json.dumps, tmp_path / "estimator.skops")
    with pytest.raises(CaribcheckError, match=r"untrusted types: json\.dumps"):
        load_detector(tmp_path, None)
    (tmp_path / "estimator.skops").write_bytes(b"cut")
    with pytest.raises(CaribcheckError, match="is corrupt"):
        load_detector(tmp_path, None)
    (tmp_path / "detector.json").write_text('{"format": 99}')
    with pytest.raises(CaribcheckError, match="written by a newer version"):
        load_detector(tmp_path, None)
    (tmp_path / "detector.json").write_text("{}")
    with pytest.raises(CaribcheckError, match="unsupported model format None"):
        load_detector(tmp_path, None)


def test_unknown_model_name_raises_error(tmp_path):
    with pytest.raises(CaribcheckError, match=r"could not load the model .*no built-in model has that name"):
        fit_detector(str(tmp_path), None)


@pytest.mark.skipif(not ON_GPU, reason="there is no CUDA device")
@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_cuda_trains_in_mixed_precision(encoder, dtype, monkeypatch):
    monkeypatch.setattr(network, "select_dtype", lambda _: dtype)
    detector, output_types = fit_detector(encoder, None), set()
    detector.network.encoder.encoder.layer[0].intermediate.dense.register_forward_hook(
        lambda _, __, output: output_types.add((output.dtype, output.is_cuda))
    )
    assert compute_metrics(TEST.labels, detector.predict_risks(TEST.texts))["kappa"] > 0.9
    assert output_types == {(dtype, True)} and detector.network.head.weight.dtype == torch.float32
