"""Models that a user wrote for version 0.4.0, with only their import paths changed."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from caribcheck.training.detector import Settings
from caribcheck.training.evaluation.metrics import compute_metrics
from caribcheck.training.models.estimator import EstimatorDetector
from caribcheck.training.models.words import WordDetector
from tests.support.tiny_encoder import generate_examples, save_vectors

LOAD_SCRIPT = """
import pathlib, sys
import training
from caribcheck.training.registry import load_detector
for name in ("tlv", "content-features", "blend"):
    load_detector(pathlib.Path("saved-models", name), None)
assert training.IS_USER_MODULE and "training.models" not in sys.modules
"""


class TfidfLogistic(EstimatorDetector):
    def estimator(self):
        return make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LogisticRegression(class_weight="balanced"))


class MeanEmbedding(torch.nn.Module):
    def __init__(self, embedding, output_count):
        super().__init__()
        self.embedding, self.head = embedding, torch.nn.Linear(embedding.embedding_dim, output_count)

    def forward(self, ids, lengths):
        return self.head(self.embedding(ids).sum(1) / lengths[:, None])


class BagOfVectors(WordDetector):
    defaults = Settings(epochs=30, batch_size=16)

    def layers(self, embedding):
        return MeanEmbedding(embedding, self.outputs)

    def optimizer(self):
        return torch.optim.Adam(self.network.head.parameters(), 0.1)


@pytest.mark.parametrize("model_class", [TfidfLogistic, BagOfVectors])
def test_documented_hooks_train_save_and_load(model_class, tmp_path):
    resources = SimpleNamespace(get_word_vectors=lambda: save_vectors(tmp_path / "vectors.txt"))
    trained_model, loaded_model = (model_class("custom", Settings(), resources) for _ in range(2))
    trained_model.fit(generate_examples(100))
    trained_model.write(tmp_path)
    loaded_model.read(tmp_path)
    test_set = generate_examples(50, seed=1)
    assert compute_metrics(test_set.labels, loaded_model.predict_risks(test_set.texts))["kappa"] > 0.9


@pytest.mark.slow
def test_saved_models_load_beside_a_user_module_named_training(tmp_path):
    archive_path = Path(__file__).parents[1] / "integration/workspace-0.4.0.tar.xz"
    subprocess.run(["tar", "--no-same-owner", "-xf", archive_path, "-C", tmp_path], check=True)
    (tmp_path / "training.py").write_text("IS_USER_MODULE = True\n")
    subprocess.run([sys.executable, "-c", LOAD_SCRIPT], cwd=tmp_path, check=True)
