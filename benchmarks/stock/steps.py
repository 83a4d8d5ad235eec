"""Compares each expensive step with its peer. No result is cached, and the models are already downloaded."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sacrebleu import corpus_chrf

from benchmarks.quality.extraction import compute_f1, load_cases
from benchmarks.stock import peers
from benchmarks.stock.timing import Comparison, Measurement, time_implementations
from caribcheck.experiments.datasets.claims import load_coaid, split_examples
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.nlp.language_id.detector import detect_languages
from caribcheck.nlp.translation.segmentation import segment_text
from caribcheck.training.detector import ENCODER
from caribcheck.training.evaluation.metrics import compute_metrics
from caribcheck.transforms.extract.html.boilerplate import classify_label
from caribcheck.transforms.extract.page import read_page
from caribcheck.transforms.translate.stage import translate_claims, translate_with_cache
from scripts.fit.datasets.common import load_flores_test, load_tico

_SEGMENT_COUNT, _TITLE_COUNT = 100, 1000


def compare_extraction() -> Iterator[Comparison]:
    pages = load_cases()

    def extract_bodies() -> list[str]:
        classify_label.cache_clear()
        return [read_page(page.content, page.url).body for page in pages]

    def score_quality(bodies: list[str]) -> str:
        return (
            f"{compute_f1([(body, page.body) for body, page in zip(bodies, pages, strict=True) if page.held_out]):.3f}"
        )

    measurements = time_implementations(
        extract_bodies, lambda: [peers.extract_article(page.content)[1] for page in pages], score_quality, round_count=5
    )
    yield Comparison(
        "Extraction", f"{len(pages)} news pages", "trafilatura with metadata", "F1, held out", *measurements
    )


def compare_language_detection() -> Iterator[Comparison]:
    """Uses only the languages that both detectors support."""
    expected = {text: code for code in ("en", "es", "fr", "nl") for text in load_flores_test(code)[:500]}
    texts = list(expected)

    def score_quality(results: list[str]) -> str:
        return f"{np.mean(np.array(results) == list(expected.values())):.3f}"

    measurements = time_implementations(
        lambda: [detection.language for detection in detect_languages(texts)],
        partial(peers.detect_languages, texts),
        score_quality,
        round_count=3,
    )
    yield Comparison("Language", f"{len(texts):,} FLORES sentences", "langdetect", "Accuracy", *measurements)


def load_held_out_segments(language: str) -> list[tuple[str, str]]:
    """Returns TICO-19's odd segments with their references. The translator was tuned on the even ones."""
    return load_tico(language)[1::2]


def compute_chrf(references: Sequence[str], hypotheses: Sequence[str]) -> str:
    return f"{corpus_chrf(hypotheses, [references]).score:.1f}"


def compare_translation() -> Iterator[Comparison]:
    for code in ("es", "fr"):
        texts, references = zip(*random.Random(1).sample(load_held_out_segments(code), _SEGMENT_COUNT), strict=True)
        peers.translate_texts(texts[:1], code)
        measurements = time_implementations(
            partial(_translate_texts_unfiltered, texts, code),
            partial(peers.translate_texts, texts, code),
            partial(compute_chrf, references),
        )
        yield Comparison(
            f"Translation, {code}", f"{_SEGMENT_COUNT} TICO-19 segments", "One by one, beam 4", "chrF", *measurements
        )


def _translate_texts_unfiltered(texts: Sequence[str], code: str) -> list[str]:
    """Returns all model output, including what the stage would reject, since the peer rejects nothing."""
    model, segment_lists = peers.get_translator_model(code), [segment_text(text, code) for text in texts]
    with TemporaryDirectory() as directory:
        translate_claims(
            pd.DataFrame({"text": texts, "language": code}), {code: model}, cache := Path(directory, "cache")
        )
        translations = translate_with_cache(
            [segment for segments in segment_lists for segment in segments], model, code, cache
        )
    return [" ".join(translations[segment] for segment in segments) for segments in segment_lists]


def compare_encoding() -> Iterator[Comparison]:
    texts = [text for code in ("en", "es", "pap") for text in load_flores_test(code)]

    def score_quality(vectors: np.ndarray) -> str:
        references, *query_sets = np.split(vectors / np.linalg.norm(vectors.astype(float), axis=1, keepdims=True), 3)
        return (
            f"{np.mean([(queries @ references.T).argmax(1) == np.arange(len(queries)) for queries in query_sets]):.3f}"
        )

    with TemporaryDirectory() as directory:
        encoder, peer_encoder = SentenceEncoder(ENCODER, Path(directory, "cache")), peers.load_encoder(ENCODER)
        for model in (encoder, peer_encoder):
            model.encode(["Both are loaded."])
        measurements = time_implementations(
            partial(encoder.encode, texts), partial(peer_encoder.encode, texts), score_quality
        )
    description = f"{len(texts):,} FLORES sentences"
    yield Comparison("Encoding", description, "sentence-transformers", "Top-1 translation retrieval", *measurements)


def compare_fine_tuning() -> Iterator[Comparison]:
    from benchmarks.speed.training import compare_trainers

    train, test = split_examples(load_coaid(), 0.25)
    train = train.select_rows(np.random.default_rng(0).permutation(len(train))[:_TITLE_COUNT])
    results = compare_trainers(ENCODER, train, test)
    measurements = [
        Measurement(seconds, f"{compute_metrics(test.labels, risks)['f1']:.3f}") for seconds, risks in results.values()
    ]
    yield Comparison("Fine-tuning", f"{_TITLE_COUNT:,} CoAID titles, 2 epochs", "The Trainer", "F1", *measurements)
