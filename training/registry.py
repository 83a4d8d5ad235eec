"""Builds models by name, and saves and loads model directories."""

from dataclasses import asdict
from importlib import import_module
from pathlib import Path

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.format_versions import MODEL_FORMAT, MODEL_METADATA
from caribcheck.training.detector import Detector, ModelResources, Settings
from caribcheck.training.migrations import migrate_metadata

# Model modules are imported on demand, so that a model without torch does not import it. `with_name` adds their
# directory to this module's code hash, so that a stage that uses this module reruns when a model changes.
_PACKAGE = f"{__package__}.{Path(__file__).with_name('models').name}"
_FINE_TUNED = "transformer.Transformer"
_LAYERS, _CLASSIFIERS = ("text", "pos", "empath", "weighted"), ("nb", "knn", "forest", "boosting")
THREE_LAYER_MODELS = [f"3layer-{layer}-{classifier}" for layer in _LAYERS for classifier in _CLASSIFIERS]
MODELS = {
    "default": "default.DefaultDetector",
    "majority": "baselines.Majority",
    "surface-only": "baselines.SurfaceOnly",
    "lstm": "glove_networks.Lstm",
    "bigru": "glove_networks.BiGru",
    "rnn": "glove_networks.Rnn",
    "cnn": "glove_networks.Cnn",
    "rf": "forest.Forest",
    "cnn-lstm-1": "cnn_lstm.CnnLstm1",
    "cnn-lstm-2": "cnn_lstm.CnnLstm2",
    **dict.fromkeys(THREE_LAYER_MODELS, "three_layer.ThreeLayer"),
    "word2vec-lstm": "article_lstms.Word2VecLstm",
    "glove-bilstm": "article_lstms.GloveBiLstm",
    "blend": "blend.Blend",
    "tlv": "svm.LatentSvm",
    "unigrams": "svm.Svm",
    "content-features": "svm.ContentSvm",
    "encoder-svm": "svm.EncoderSvm",
    **dict.fromkeys(("bert", "mbert", "roberta", "minilm"), _FINE_TUNED),
}


def build_detector(name: str, settings: Settings, resources: ModelResources) -> Detector:
    """Returns an untrained model. A `name` not in MODELS is an encoder to fine-tune: a model hub id or a directory."""
    name = name.lower() if name.lower() in MODELS else name
    module, _, class_name = MODELS.get(name, _FINE_TUNED).rpartition(".")
    return getattr(import_module(f"{_PACKAGE}.{module}"), class_name)(name, settings, resources)


def save_detector(detector: Detector, directory: Path) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    detector.write(directory)
    metadata = {
        "format": MODEL_FORMAT.version,
        "model": detector.name,
        "settings": asdict(detector.settings),
        "classes": detector.classes,
        "threshold": detector.threshold,
        "facts": detector.metadata,
    }
    write_json(directory / MODEL_METADATA, metadata)


def load_detector(directory: Path, resources: ModelResources) -> Detector:
    try:
        metadata = migrate_metadata(read_json(directory / MODEL_METADATA), directory)
        MODEL_FORMAT.require_supported_format(metadata, directory)
        if metadata.get("format") != MODEL_FORMAT.version:
            raise CaribcheckError(f"{directory} has unsupported model format {metadata.get('format')!r}: retrain it")
        detector = build_detector(metadata["model"], Settings(**metadata["settings"]), resources)
        detector.require_dependencies()
        detector.classes, detector.threshold = tuple(metadata["classes"]), metadata["threshold"]
        detector.metadata = metadata["facts"]
        detector.read(directory)
    except CaribcheckError:
        raise
    # Each library raises its own exception types for a corrupt file.
    except Exception as error:
        message = f"the model in {directory} is corrupt ({error}): run `caribcheck restore`, or train it again"
        raise CaribcheckError(message) from error
    return detector
