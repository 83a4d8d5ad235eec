"""Golden outputs for the caches that are keyed by a version constant. The sentences are model-written.

If a test fails because an output changed on purpose, change the constant and run this file with RECORD_GOLDEN=1.
That writes the new version's file under golden/; an existing file is never overwritten.
"""

import hashlib
import json
import os
import zlib
from pathlib import Path
from types import SimpleNamespace

import ctranslate2
import numpy as np
import pytest
import sentencepiece
import torch
import transformers
from safetensors.numpy import load
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors

from caribcheck.cache.artifact_cache import _write_manifest
from caribcheck.crawlers.datasets.parallel_corpora import SentencePair, read_pairs, select_corpora
from caribcheck.nlp.inference.deberta import WEIGHTS_VERSION, _convert_weights
from caribcheck.nlp.inference.encoder_engine import ENCODER_VERSION, EncoderEngine
from caribcheck.nlp.inference.hub import CONVERSION_VERSION, get_converted_dir, get_or_convert_model
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.nlp.inference.tokenizer import VOCABULARY_VERSION, _build_vocabulary_arrays
from caribcheck.nlp.translation.engine import TEST_SENTENCES, TRANSLATION_VERSION
from caribcheck.nlp.translation.model import TranslationModel
from caribcheck.pipeline.stages.creoles import _get_student_cache_dir
from caribcheck.transforms.creoles.distillation import STUDENT_VERSION, distill_students
from caribcheck.transforms.translate.stage import _open_cache, translate_with_cache

GOLDEN_DIR = Path(__file__).with_name("golden")
REVISION = "c" * 40
SENTENCES = ["¿Díaz cerró el puente </s>?", "Œuvre à l'école, ﬁn 2024", "agua " * 45, "casa " * 600]
PAIRS = [
    *[
        SentencePair("ht", "Yon chat dòmi", "A cat sleeps"),
        SentencePair("ht", "Yon chen kouri vit", "A dog runs quickly"),
    ]
    * 5,
    *[SentencePair("ht", "Chen an pa dòmi", "The dog doesn't sleep"), SentencePair("fr", "tuberculose", "tuberculosis")]
    * 3,
    *[
        SentencePair("pap", "E kachó ta drumi", "The dog sleeps"),
        SentencePair("es", "infección grave", "serious infection"),
    ]
    * 2,
    *[
        SentencePair("jam", "Di dawg a sleep", "The dog is sleeping"),
        SentencePair("gcf", "Chyen ka dòmi", "Le chien dort", "fr"),
    ]
    * 2,
]


def assert_matches_golden(name, version, exact_values=None, approximate_values=(), tolerance=0.0):
    """Compares `exact_values` for equality, and `approximate_values` within the absolute `tolerance`."""
    path = GOLDEN_DIR / f"{name}-v{str(version)[:8]}.json"
    actual = json.loads(
        json.dumps({"exact": exact_values, "approximate": np.ravel(approximate_values).round(5).tolist()})
    )
    if os.environ.get("RECORD_GOLDEN") and not path.exists():
        path.write_text(json.dumps(actual, sort_keys=True) + "\n")
    assert path.exists(), f"{path.name} is missing: run this test with RECORD_GOLDEN=1"
    expected = json.loads(path.read_text())
    message = f"the {name} output differs from {path.name}: change its version constant to invalidate caches"
    assert actual["exact"] == expected["exact"], message
    assert actual["approximate"] == pytest.approx(expected["approximate"], abs=tolerance), message


def hash_json(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def generate_array(seed_text, shape):
    """Uses RandomState, whose stream is the same on every NumPy version and CPU."""
    return np.random.RandomState(zlib.crc32(seed_text.encode())).uniform(-1, 1, shape).astype(np.float32)


def project_array(array):
    """Reduces `array` to one number that depends on its values and their order, relative to its magnitude."""
    values = np.asarray(array, np.float64).ravel()
    norm = np.linalg.norm(values)
    return values @ generate_array("projection", len(values)) / (norm or 1) + np.log1p(norm)


def initialize_weights(model):
    weights = {
        name: torch.from_numpy(0.3 * generate_array(name, tuple(tensor.shape)) + name.endswith("Norm.weight"))
        for name, tensor in model.named_parameters()
    }
    model.load_state_dict(weights, strict=False)
    return weights


def build_tokenizer():
    tokens = ["<s>", "</s>", "<unk>", "▁agua", "▁casa", "▁el", "en", *"▁abcdefghilmnoprstuvzDEOSé024:?"]
    vocabulary = [(token, -1 - index / 8) for index, token in enumerate(tokens)]
    tokenizer = Tokenizer(models.Unigram(vocabulary, 2, False))
    tokenizer.add_special_tokens(tokens[:3])
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.NFKC(), pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.BertProcessing(("</s>", 1), ("<s>", 0))
    tokenizer.decoder = decoders.Metaspace()
    return tokenizer


@pytest.fixture(autouse=True)
def empty_user_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def converted_encoder(tmp_path, monkeypatch):
    """The converted directory of a tiny BERT with fixed weights."""
    monkeypatch.chdir(tmp_path)
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=build_tokenizer(), unk_token="<unk>")
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    model = transformers.BertModel(transformers.BertConfig(vocab_size=len(tokenizer), **sizes))
    initialize_weights(model)
    model.save_pretrained("bert")
    tokenizer.save_pretrained("bert")
    return get_or_convert_model("bert", REVISION)


def test_conversion_matches_golden(converted_encoder):
    model = ctranslate2.Encoder(str(converted_encoder))
    states = np.array(model.forward_batch([[0, 3, 4, 1]]).last_hidden_state)
    layout = [model.compute_type.startswith("int8"), (converted_encoder / "tokenizer/tokenizer.json").is_file()]
    assert_matches_golden("conversion", CONVERSION_VERSION, layout, states.astype(float), tolerance=0.15)


def test_sentence_vectors_match_golden(converted_encoder, tmp_path):
    engine, texts = EncoderEngine(converted_encoder, tmp_path / "vocabulary"), [*SENTENCES, ""]
    vectors = dict(engine.encode_texts(texts))
    token_ids = [tokens.ids for tokens in engine._tokenizer(texts)]
    assert_matches_golden("encoder", ENCODER_VERSION, token_ids, [vectors[text] for text in texts], tolerance=3)


def test_vocabulary_arrays_match_golden():
    arrays = _build_vocabulary_arrays(json.loads(build_tokenizer().to_str()))
    # The template's bytes depend on the version of tokenizers.
    template = json.loads(arrays.pop("template").tobytes())
    exact_values = {name: array.tolist() for name, array in arrays.items()} | {"template": template["model"]}
    assert_matches_golden("vocabulary", VOCABULARY_VERSION, exact_values)


def test_deberta_weights_match_golden():
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    position_options = {"position_buckets": 8, "max_position_embeddings": 30, "norm_rel_ebd": "layer_norm"}
    config = transformers.DebertaV2Config(vocab_size=8, relative_attention=True, **sizes, **position_options)
    original_weights = initialize_weights(transformers.DebertaV2ForSequenceClassification(config))
    weights = sorted(_convert_weights(original_weights, config.to_dict(), 20).items())
    layout = {name: [str(tensor.dtype), *tensor.shape] for name, tensor in weights}
    projections = [project_array(tensor.numpy()) for _, tensor in weights]
    assert_matches_golden("deberta", WEIGHTS_VERSION, layout, projections, tolerance=0.01)


def install_tokenizer(backend, tmp_path, monkeypatch):
    """Installs the files of a translation model, without weights, and returns the model."""
    model = TranslationModel(backend, "1.9" if backend == "argos" else REVISION)
    directory = tmp_path / "packages/es_en" if backend == "argos" else get_converted_dir(*model[:2]) / "tokenizer"
    directory.mkdir(parents=True)
    if backend == "t5":
        build_tokenizer().save(str(directory / "tokenizer.json"))
    for file_name in {"marian": ["source.spm", "target.spm"], "argos": ["sentencepiece.model"]}.get(backend, []):
        with (directory / file_name).open("wb") as file:
            options = {"model_type": "char", "character_coverage": 1, "minloglevel": 2}
            sentencepiece.SentencePieceTrainer.train(sentence_iterator=iter(SENTENCES), model_writer=file, **options)
    if backend == "argos":
        metadata = {"package_version": "1.9", "from_code": "es", "to_code": "en", "target_prefix": "__en__"}
        (directory / "metadata.json").write_text(json.dumps(metadata))
        monkeypatch.setattr("argostranslate.settings.package_dirs", [directory.parent])
    else:
        _write_manifest(directory.parent)
    return model


@pytest.mark.parametrize("backend", ["argos", "marian", "t5"])
def test_translation_matches_golden(backend, tmp_path, monkeypatch):
    """Covers prompts, tokenization and decoding options. Segments are cache keys, so segmentation needs no version."""
    calls = []

    class EchoTranslator:
        num_translators = 1

        def __init__(self, path, inter_threads, intra_threads, **options):
            calls.append(options)

        def translate_batch(self, sources, prefixes, asynchronous, **options):
            calls.append([sources, prefixes, options])
            outputs = [[*(prefixes[0] if prefixes else []), *source, "<unk>"] for source in sources]
            return [SimpleNamespace(result=lambda ids=output: SimpleNamespace(hypotheses=[ids])) for output in outputs]

    monkeypatch.setattr(ctranslate2, "Translator", EchoTranslator)
    monkeypatch.delitem(TEST_SENTENCES, "es")
    model = install_tokenizer(backend, tmp_path, monkeypatch)
    translations = translate_with_cache(SENTENCES, model, "es", tmp_path / "translations.sqlite")
    assert_matches_golden(
        f"translation-{backend}", TRANSLATION_VERSION, [calls, list(map(translations.get, SENTENCES))]
    )


def test_students_match_golden():
    teacher = SimpleNamespace(encode=lambda texts: np.array([generate_array(text, 8) for text in texts]))
    students = {language: load(content) for language, content in sorted(distill_students(PAIRS, teacher).items())}
    table_digests = {
        language: hash_json(json.loads(arrays.pop("json").tobytes())) for language, arrays in students.items()
    }
    projections = [project_array(arrays[name]) for arrays in students.values() for name in sorted(arrays)]
    assert_matches_golden("students", STUDENT_VERSION, table_digests, projections, tolerance=0.01)


@pytest.mark.slow
def test_student_training_pairs_match_golden(real_data):
    digests = {name: hash_json(read_pairs(name)) for name in select_corpora(None)}
    assert_matches_golden("student-pairs", STUDENT_VERSION, digests)


@pytest.mark.parametrize(("name", "version"), [("encoder", ENCODER_VERSION), ("translation", TRANSLATION_VERSION)])
def test_new_conversion_version_requires_new_output_versions(name, version):
    assert_matches_golden(f"{name}-conversion", version, CONVERSION_VERSION)


def test_cache_keys_depend_on_model_and_version_but_not_on_source_text(tmp_path, monkeypatch):
    """Each key is spelled out in full, so it has no room for a hash of the source."""
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: f"/{REVISION}/config.json")
    encoder_key = f"org/encoder {REVISION} {ENCODER_VERSION}"
    assert SentenceEncoder("org/encoder", tmp_path).get_cache_version() == encoder_key
    student_key = f"{encoder_key} v{STUDENT_VERSION} flores200"
    student_dir = _get_student_cache_dir("org/encoder", ["flores200"])
    assert student_dir.name == hashlib.sha256(student_key.encode()).hexdigest()[:16]
    assert (
        _open_cache(TranslationModel("argos", "1.9"), "nl", tmp_path)._cache_version
        == f"argos 1.9 nl {TRANSLATION_VERSION}"
    )
    translation_key = f"org/marian {REVISION} nl {TRANSLATION_VERSION}"
    assert _open_cache(TranslationModel("org/marian", REVISION), "nl", tmp_path)._cache_version == translation_key
    assert (
        get_converted_dir("org/marian", REVISION).name == f"org--marian--{REVISION}--ctranslate2-v{CONVERSION_VERSION}"
    )
