"""Training that is killed or runs out of memory. Needs no network, and uses the GPU if available."""

import logging
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from transformers import BertConfig, BertModel

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log
from caribcheck.training.detector import Settings
from caribcheck.training.examples import Examples
from caribcheck.training.models.network import NetworkDetector
from caribcheck.training.neural import checkpoint
from caribcheck.training.registry import build_detector
from tests.support.tiny_encoder import WORDS, generate_examples, save_encoder, save_vectors

TRAIN, TEST = generate_examples(96), generate_examples(40, seed=1)
FAST_SETTINGS = Settings(epochs=4, batch_size=16, learning_rate=3e-3)
STEP_COUNT = 24
ON_GPU = torch.cuda.is_available()
KILL_AT_STEP_10_SCRIPT = """
import os, pathlib, sys
from tests.training.test_training_faults import checkpoint, fit_detector, record_batches
checkpoint._MIN_INTERVAL_SECONDS, checkpoint._MAX_TIME_FRACTION = 0, float("inf")
record_batches(setattr, lambda calls: len(calls) == 10 and os.kill(os.getpid(), 9))
fit_detector(sys.argv[1], pathlib.Path(sys.argv[2]))
"""


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return save_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture
def captured_log(caplog, monkeypatch):
    monkeypatch.setattr(log, "propagate", True)
    caplog.set_level(logging.INFO, log.name)
    return caplog


@pytest.fixture
def checkpoint_every_step(monkeypatch):
    monkeypatch.setattr(checkpoint, "_MIN_INTERVAL_SECONDS", 0)
    monkeypatch.setattr(checkpoint, "_MAX_TIME_FRACTION", float("inf"))


def fit_detector(name, checkpoint_path=None, resources=None, train=TRAIN, settings=FAST_SETTINGS):
    detector = build_detector(name, settings, resources)
    detector.checkpoint_path = checkpoint_path
    return detector, detector.fit(train)


def record_batches(patch, before_batch=lambda calls: None):
    """Returns a list that records each training batch's size. `before_batch` may raise to interrupt a batch."""
    calls, compute_logits = [], NetworkDetector._compute_logits

    def record_logits(self, batch):
        if torch.is_grad_enabled():
            calls.append(len(batch))
            before_batch(calls)
        return compute_logits(self, batch)

    patch(NetworkDetector, "_compute_logits", record_logits)
    return calls


def interrupt_training(name, checkpoint_path, step, **options):
    def raise_at_step(calls):
        if len(calls) == step:
            raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        record_batches(patch.setattr, raise_at_step)
        fit_detector(name, checkpoint_path, **options)


def assert_same_results(actual, expected, tolerance=0):
    # The order of floating-point additions on a GPU is nondeterministic.
    tolerance = 0.02 if ON_GPU else tolerance
    assert np.allclose(
        actual[0].predict_risks(TEST.texts), expected[0].predict_risks(TEST.texts), rtol=0, atol=tolerance
    )
    assert np.allclose(actual[1], expected[1], rtol=0, atol=tolerance)


@pytest.mark.slow
def test_killed_training_resumes_and_matches_uninterrupted_run(encoder, tmp_path, monkeypatch, captured_log):
    checkpoint_path = tmp_path / "checkpoint"
    command = [sys.executable, "-c", KILL_AT_STEP_10_SCRIPT, encoder, checkpoint_path]
    assert subprocess.run(command, cwd=Path(__file__).parents[2]).returncode == -signal.SIGKILL
    expected, batch_sizes = fit_detector(encoder), record_batches(monkeypatch.setattr)
    # Two processes may use different thread counts, which changes rounding.
    assert_same_results(fit_detector(encoder, checkpoint_path), expected, tolerance=1e-3)
    assert len(batch_sizes) == STEP_COUNT - 9 and "resuming from the checkpoint after step 9" in captured_log.text


@pytest.mark.usefixtures("checkpoint_every_step")
def test_encoder_resumes_exactly(encoder, tmp_path):
    interrupt_training(encoder, tmp_path / "checkpoint", 10)
    assert_same_results(fit_detector(encoder, tmp_path / "checkpoint"), fit_detector(encoder))


@pytest.mark.usefixtures("checkpoint_every_step")
@pytest.mark.parametrize("name", ["lstm", "word2vec-lstm"])
@pytest.mark.slow
def test_a_recurrent_model_resumes_with_its_scores(name, tmp_path, captured_log):
    if name == "word2vec-lstm":
        pytest.importorskip("gensim")
    vectors_path = save_vectors(tmp_path / "vectors.txt")
    # Random labels and a high learning rate, so that the validation loss rises and training stops early.
    noise = Examples(TRAIN.texts, np.random.default_rng(0).integers(2, size=len(TRAIN)).tolist())
    settings = replace(FAST_SETTINGS, epochs=8, learning_rate=0.03 if name == "word2vec-lstm" else 1e-3)
    options = {
        "resources": SimpleNamespace(get_word_vectors=lambda: vectors_path),
        "train": noise,
        "settings": settings,
    }
    expected = fit_detector(name, **options)
    interrupt_training(name, tmp_path / "checkpoint", len(expected[1]) - 2, **options)
    assert_same_results(fit_detector(name, tmp_path / "checkpoint", **options), expected)
    assert "resuming" in captured_log.text and (len(expected[1]) < 8 * 5) == (name == "word2vec-lstm")


@pytest.mark.usefixtures("checkpoint_every_step")
@pytest.mark.parametrize("change", ["rows", "settings", "corrupt"])
@pytest.mark.slow
def test_mismatched_or_corrupt_checkpoint_is_ignored(change, encoder, tmp_path, monkeypatch, captured_log):
    interrupt_training(encoder, checkpoint_path := tmp_path / "checkpoint", 5)
    if change == "corrupt":
        checkpoint_path.write_bytes(checkpoint_path.read_bytes()[:-100])
    options = {
        "rows": {"train": generate_examples(96, seed=2)},
        "settings": {"settings": replace(FAST_SETTINGS, learning_rate=1e-3)},
    }
    batch_sizes = record_batches(monkeypatch.setattr)
    fit_detector(encoder, checkpoint_path, **options.get(change, {}))
    assert len(batch_sizes) == STEP_COUNT and ("is corrupt" in captured_log.text) == (change == "corrupt")


def limit_batch_size(max_size):
    def raise_if_too_large(calls):
        if calls[-1] > max_size:
            raise torch.OutOfMemoryError

    return raise_if_too_large


def test_out_of_memory_halves_micro_batch_and_keeps_losses(tmp_path, monkeypatch, captured_log):
    # Disable dropout, whose random masks depend on the batch size.
    encoder = save_encoder(tmp_path)
    BertConfig.from_pretrained(encoder, hidden_dropout_prob=0, attention_probs_dropout_prob=0).save_pretrained(encoder)
    expected_losses, sizes = fit_detector(encoder)[1], record_batches(monkeypatch.setattr, limit_batch_size(5))
    assert np.allclose(fit_detector(encoder)[1], expected_losses, atol=0.02)
    assert sizes == [16, 8] + [4] * 4 * STEP_COUNT and "continuing with 4 texts per micro-batch" in captured_log.text


def test_out_of_memory_for_one_text_raises_error(encoder, monkeypatch):
    record_batches(monkeypatch.setattr, limit_batch_size(0))
    with pytest.raises(CaribcheckError, match="GPU is out of memory"):
        fit_detector(encoder)


@pytest.mark.skipif(not ON_GPU, reason="there is no CUDA device")
def test_training_recovers_from_real_gpu_out_of_memory(tmp_path, monkeypatch, captured_log):
    encoder = save_encoder(tmp_path)
    BertModel(BertConfig(vocab_size=20, num_hidden_layers=2)).save_pretrained(encoder)
    long_examples = Examples(
        [f"{text} {' '.join(WORDS[:6] * 90)}" for text in generate_examples(512).texts], generate_examples(512).labels
    )
    sizes = record_batches(monkeypatch.setattr)
    torch.cuda.empty_cache()
    torch.cuda.set_per_process_memory_fraction(2**31 / torch.cuda.get_device_properties(0).total_memory)
    try:
        _, losses = fit_detector(
            encoder, train=long_examples, settings=Settings(epochs=1, batch_size=256, max_tokens=512)
        )
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert sizes[0] == 256 and 8 <= sizes[-1] <= 64 and "ran out of memory" in captured_log.text
    assert len(losses) == 2 and np.isfinite(losses).all()
