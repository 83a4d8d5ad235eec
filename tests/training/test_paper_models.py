"""The models of the cnn-lstm and checkthat studies."""

import importlib.util
import random
import zlib

import numpy as np
import pytest
import torch
from torch import nn

from caribcheck.core.errors import CaribcheckError
from caribcheck.training.detector import Settings
from caribcheck.training.examples import Examples
from caribcheck.training.registry import THREE_LAYER_MODELS, build_detector, load_detector, save_detector

NETWORKS = ("cnn-lstm-1", "cnn-lstm-2", "word2vec-lstm", "glove-bilstm")
# Each class has its own bigrams, part-of-speech tags and Empath categories.
REAL = (["minister", "council"], ["school budget", "tax law"], ["in 2020.", "in 2021."])
FALSE = (["WOW evil", "OMG deadly"], ["poison kills", "monster attacks"], ["secretly!", "horribly!"])
EDGE_CASE_TEXTS = ["", "?!", "蒜", "poison " * 600]


class FakeResources:
    def __init__(self, directory):
        words = sorted(
            {word.strip(".!").lower() for phrases in REAL + FALSE for phrase in phrases for word in phrase.split()}
        )
        vectors = np.random.default_rng(0).normal(size=(len(words), 100))
        self.file = directory / "vectors.txt"
        self.file.write_text(
            "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, vectors, strict=True))
        )

    def get_word_vectors(self):
        return self.file

    def get_encoder(self, name):
        """Returns a fake encoder that hashes a text's first word. The real model is half a gigabyte."""

        def encode_texts(texts):
            seeds = [zlib.crc32(text.partition(" ")[0].encode()) for text in texts]
            return np.array([np.random.default_rng(seed).integers(-127, 127, 8, np.int8) for seed in seeds])

        return encode_texts


@pytest.fixture(scope="module")
def resources(tmp_path_factory):
    return FakeResources(tmp_path_factory.mktemp("vectors"))


@pytest.fixture(scope="module")
def examples():
    rng = random.Random(0)
    return Examples([" ".join(map(rng.choice, phrase_lists)) for phrase_lists in (REAL, FALSE) * 30], [0, 1] * 30)


def fit_detector(name, examples, resources, seed=0, epochs=4):
    if name in ("glove-bilstm", *THREE_LAYER_MODELS) and not importlib.util.find_spec("en_core_web_md"):
        pytest.skip("spaCy's English model is not installed")
    detector = build_detector(name, Settings(seed, epochs, batch_size=8, learning_rate=3e-3), resources)
    for module in detector.research_modules:
        pytest.importorskip(module)
    detector.fit(examples)
    return detector


def trace_layers(detector):
    """Returns the type and sizes of each layer in a forward pass, in call order."""
    layers = []

    def record_layer(layer, *_):
        sizes = ("embedding_dim", "p", "out_channels", "kernel_size", "hidden_size", "out_features")
        if not isinstance(layer, nn.ReLU) and not list(layer.children()):
            layers.append((type(layer).__name__, *(getattr(layer, size) for size in sizes if hasattr(layer, size))))

    for layer in detector.network.modules():
        layer.register_forward_hook(record_layer)
    detector.probabilities(["poison"])
    return layers


@pytest.mark.slow
@pytest.mark.parametrize("name", [*NETWORKS, "blend", *THREE_LAYER_MODELS])
def test_each_model_learns_two_classes_and_round_trips(name, examples, resources, tmp_path, monkeypatch):
    monkeypatch.setattr("caribcheck.training.models.three_layer._TREE_COUNT", 10)
    detector = fit_detector(name, examples, resources)
    texts = [*examples.texts[:4], *EDGE_CASE_TEXTS]
    risks = detector.predict_risks(texts)
    assert (risks[:4] >= 0.5).tolist() == [False, True, False, True] and ((risks >= 0) & (risks <= 1)).all()
    save_detector(detector, tmp_path)
    assert {file.suffix for file in tmp_path.iterdir()} <= {".json", ".skops", ".safetensors"}
    loaded_model = load_detector(tmp_path, resources)
    assert loaded_model.predict_risks(texts) == pytest.approx(risks) and loaded_model.predict_risks(
        texts[1:2]
    ) == pytest.approx(risks[1:2], abs=1e-5)


@pytest.mark.parametrize("name", NETWORKS)
@pytest.mark.slow
def test_network_is_deterministic_per_seed(name, examples, resources):
    first_risks, repeated_risks, other_seed_risks = (
        fit_detector(name, examples, resources, seed, 1).predict_risks(examples.texts[:2]) for seed in (1, 1, 2)
    )
    assert (first_risks == repeated_risks).all() and (first_risks != other_seed_risks).any()


def test_the_first_cnn_lstm_has_the_papers_layers(examples, resources):
    detector = fit_detector("cnn-lstm-1", examples, resources, epochs=1)
    assert trace_layers(detector) == [
        *[("Embedding", 100), ("Dropout", 0.2), ("Conv1d", 64, (5,)), ("MaxPool1d", 4)],
        *[("LSTM", 20), ("LSTM", 20), ("Dropout", 0.4)],
        *[("Dropout", 0.2), ("Linear", 512), ("Dropout", 0.3), ("Linear", 256), ("Linear", 1)],
    ]
    assert len(detector.encode_texts(EDGE_CASE_TEXTS)[-1]) == 512 and isinstance(detector.optimizer(), torch.optim.Adam)


def test_the_second_cnn_lstm_has_the_papers_layers_and_learns_its_embedding(examples, resources):
    detector = fit_detector("cnn-lstm-2", examples, resources, epochs=1)
    assert trace_layers(detector) == [
        ("Embedding", 64),
        *[("Conv1d", 128, (5,)), ("MaxPool1d", 2)] * 3,
        *[("LSTM", 128), ("Dropout", 0.1)] * 2,
        ("Linear", 1),
    ]
    assert detector.network.embedding.weight.requires_grad


@pytest.mark.parametrize("name", NETWORKS[:2])
def test_pooling_drops_no_last_word(name, examples, resources):
    detector = fit_detector(name, examples, resources, epochs=1)
    for length in range(1, 10):
        first_risk, second_risk = detector.predict_risks([f"{'law ' * length}{word}" for word in ("tax", "poison")])
        assert first_risk != second_risk


@pytest.mark.parametrize(
    ("name", "expected_count", "vocabulary_size"),
    [("word2vec-lstm", 2_648_304, 25_675), ("glove-bilstm", 2_866_156, 27_402)],
)
@pytest.mark.slow
def test_lstm_parameter_counts_match_paper(name, expected_count, vocabulary_size, examples, resources):
    four_class_examples = Examples(examples.texts, [0, 1, 2, 3] * 15, tuple("abcd"))
    detector = fit_detector(name, four_class_examples, resources, epochs=1)
    # torch has a second bias where Keras has one.
    weights = [weight for key, weight in detector.network.named_parameters() if "bias_hh" not in key][1:]
    assert sum(weight.numel() for weight in weights) + 100 * vocabulary_size == expected_count
    assert detector.probabilities(["tax law"]).shape == (1, 4)


def test_word2vec_lstm_stops_early(resources):
    pytest.importorskip("gensim")
    noise_examples = Examples([f"word{row} thing{row}" for row in range(40)], random.Random(0).choices((0, 1), k=40))
    losses = build_detector("word2vec-lstm", Settings(epochs=100, batch_size=32, learning_rate=0.05), resources).fit(
        noise_examples
    )
    assert 4 <= len(losses) < 100


@pytest.mark.slow
def test_three_layer_features_and_weights_match_paper(examples, resources):
    detector = fit_detector("3layer-weighted-knn", examples, resources)
    features = detector.extract_features(["The monsters were attacking, secretly!"])
    text, tags, categories = features[0]
    assert (text, tags) == ("monster attack secretly", "DET NOUN AUX VERB PUNCT ADV PUNCT")
    assert {"fight", "monster"} <= set(categories.split())
    layers = detector._fitted_estimator[0]
    row = np.ravel(layers.transform(features) @ np.eye(len(layers.get_feature_names_out())))
    norms = {name: np.linalg.norm(row[layers.output_indices_[name]]) for name in ("text", "pos", "empath")}
    assert norms == pytest.approx({"text": 0.5, "pos": 0.15, "empath": 0.35})


@pytest.mark.slow
def test_texts_without_features_raise_error(resources):
    with pytest.raises(CaribcheckError, match="found no features in the training texts"):
        fit_detector("3layer-empath-nb", Examples(["ajo milagroso", "presupuesto escolar"] * 5, [1, 0] * 5), resources)
