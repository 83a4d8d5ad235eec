"""Batched CTranslate2 inference for any translation model."""

from collections import deque
from collections.abc import Iterator, Sequence
from types import ModuleType

import ctranslate2
from joblib import cpu_count

from caribcheck.core.progress import track_progress
from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.inference.model_ids import split_model_id
from caribcheck.nlp.translation.model import TranslationModel, TranslatorRejectedError

# An opaque label. Change it when a segment's translation changes: conversion, prompt, tokenization or decoding options.
TRANSLATION_VERSION = "4c91df241faa995cb305c0c326c36ee7b02550f0e520e28cce36ae5050ff7d8d"

ARGOS = "argos"
# "The water is cold and the house is big." A model that loads may still produce invalid output on some CPUs.
TEST_SENTENCES = {
    "es": "El agua está fría y la casa es grande.",
    "fr": "L'eau est froide et la maison est grande.",
    "nl": "Het water is koud en het huis is groot.",
    "ht": "Dlo a frèt epi kay la gwo.",
    "pap": "E awa ta friu i e kas ta grandi.",
}
_EXPECTED_WORDS = {"water", "cold", "house", "big", "large"}
# Larger batches take more memory and are slower.
_TOKENS_PER_BATCH = 1800
# Marian models have 512 positions.
_MAX_TOKENS = 500


def get_translation_version(model: TranslationModel, language: str) -> str:
    """Returns the cache version key of the translations from `language` by `model`."""
    return f"{model.name} {model.revision} {language} {TRANSLATION_VERSION}"


def get_backend(name: str) -> ModuleType:
    """Returns the module with `get_revision` and `load_model`. Lazy: importing Argos creates directories in $HOME."""
    if split_model_id(name)[0] == ARGOS:
        from caribcheck.nlp.translation import argos

        return argos
    from caribcheck.nlp.translation import hub

    return hub


class Translator:
    """Downloads the model if needed. Raises `TranslatorUnavailableError` if it mistranslates the test sentence."""

    def __init__(self, model: TranslationModel, language: str) -> None:
        self.language = language
        self.components = get_backend(model.name).load_model(model, language)
        directory, compute_type = str(self.components.directory), self.components.compute_type
        try:
            thread_options = {"inter_threads": cpu_count(), "intra_threads": 1}
            self._engine = ctranslate2.Translator(directory, compute_type=compute_type, **thread_options)
            if test_sentence := TEST_SENTENCES.get(language):
                ((_, translation),) = self.translate_segments([test_sentence])
                if len(_EXPECTED_WORDS.intersection(split_words(translation))) < 2:
                    raise TranslatorRejectedError(
                        f"self-test failed: {test_sentence!r} translated as {translation[:80]!r}"
                    )
        except (RuntimeError, ValueError, OSError) as error:
            raise TranslatorRejectedError(f"could not load {directory}: {error}") from error

    def translate_segments(self, segments: Sequence[str]) -> Iterator[tuple[str, str]]:
        """Yields (segment, translation) in arbitrary order. The translation is empty if it would be truncated."""
        sources = {segment: self.components.encode(segment) for segment in segments}
        yield from ((segment, "") for segment, source in sources.items() if len(source) > _MAX_TOKENS)
        batches = _build_batches({segment: source for segment, source in sources.items() if len(source) <= _MAX_TOKENS})
        # Enough batches are queued to keep every core busy while the oldest result is read.
        pending_batches: deque[Iterator[tuple[str, str]]] = deque()
        for batch in track_progress(batches, f"translating {len(sources):,} sentences from {self.language}"):
            pending_batches.append(self._submit_batch(batch))
            if len(pending_batches) > self._engine.num_translators:
                yield from pending_batches.popleft()
        for translations in pending_batches:
            yield from translations

    def _submit_batch(self, sources: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
        """Queues a batch. Iterating over the result blocks until it is translated."""
        prefix = list(self.components.prefix)
        # An output of this length is a repetition loop. It delays its whole batch, so the limit is tight.
        limits = [min(_MAX_TOKENS, len(source) * 3 // 2 + 10) for source in sources.values()]
        results = self._engine.translate_batch(
            list(sources.values()),
            [prefix] * len(sources) if prefix else None,
            beam_size=_get_beam_size(next(iter(sources))),
            max_decoding_length=max(limits),
            asynchronous=True,
        )
        outputs = (result.result().hypotheses[0] for result in results)
        return (
            (segment, self._decode_tokens(output[len(prefix) :]) if len(output) < limit else "")
            for segment, output, limit in zip(sources, outputs, limits, strict=True)
        )

    def _decode_tokens(self, tokens: list[str]) -> str:
        return " ".join(self.components.decode([token for token in tokens if token != "<unk>"]).split())


def _get_beam_size(segment: str) -> int:
    """A wider beam improves only long sentences."""
    return 3 if len(segment) > 200 else 2


def _build_batches(sources: dict[str, list[str]]) -> list[dict[str, list[str]]]:
    """Groups segments of equal beam size and similar length, to minimize padding."""
    batches: list[dict[str, list[str]]] = []
    last_beam_size = None
    sort_keys = [(_get_beam_size(segment), len(source), segment) for segment, source in sources.items()]
    for beam_size, length, segment in sorted(sort_keys):
        if beam_size != last_beam_size or length * (len(batches[-1]) + 1) > _TOKENS_PER_BATCH:
            batches.append({})
        batches[-1][segment], last_beam_size = sources[segment], beam_size
    return batches
