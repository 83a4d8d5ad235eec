"""The `translate` stage: adds each claim's English text, or null if there is no reliable translation."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

from caribcheck.cache.item_cache import ItemCache, prune_cache
from caribcheck.cache.row_cache import NO_ROW_CACHE, Row, RowCache, zip_columns
from caribcheck.core.progress import log
from caribcheck.core.stage_stats import StageStats
from caribcheck.nlp.translation.engine import Translator, get_translation_version
from caribcheck.nlp.translation.meaning import TranslationPair, find_changed_pairs, open_score_cache
from caribcheck.nlp.translation.model import TranslationModel, TranslatorUnavailableError
from caribcheck.nlp.translation.quality_checks import find_defect_in_segments
from caribcheck.nlp.translation.segmentation import segment_text


def translate_claims(
    claims: pd.DataFrame,
    models: Mapping[str, TranslationModel | None],
    cache_file: Path,
    row_cache: RowCache = NO_ROW_CACHE,
) -> tuple[pd.DataFrame, StageStats]:
    """`models` maps a language to None if all of its configured models are unavailable.

    With a `row_cache`, `claims` must be the full pool: cached translations of other texts are deleted.
    """
    stats = StageStats(kept=len(claims))
    available_models = {language: model for language, model in sorted(models.items()) if model}
    foreign_rows = claims.loc[claims["language"] != "en", ["text", "language"]]
    for language, count in foreign_rows["language"].value_counts().sort_index().items():
        if language not in available_models:
            reason = f"{language} is available" if language in models else "the language"
            stats.add_note(f"not translated: no translator for {reason}", count)
    foreign_rows = foreign_rows[foreign_rows["language"].isin(list(available_models))]
    rows = zip_columns(foreign_rows["text"], foreign_rows["language"])
    segment_rows = row_cache.map_rows("parting-texts", _segment_row, rows)
    segmented_rows = [(language, segments) for (_, language), (segments,) in zip(rows, segment_rows, strict=True)]
    translations, retained_segments = {}, {}
    for language, model in available_models.items():
        language_segments = [segment for code, segments in segmented_rows if code == language for segment in segments]
        translations[language] = translate_with_cache(language_segments, model, language, cache_file)
        retained_segments[_open_cache(model, language, cache_file)] = language_segments
    candidates: list[Row] = [
        (segments, list(map(translations[language].get, segments)), language) for language, segments in segmented_rows
    ]
    results = row_cache.map_rows("checking-translations", _check_translation, candidates)
    # The encoder is slow, so it scores only the translations that pass the other checks.
    pair_lists = [
        [TranslationPair(language, *pair) for pair in zip(segments, outputs, strict=True)] if text else []
        for (segments, outputs, language), (text, _) in zip(candidates, results, strict=True)
    ]
    pairs = list(chain.from_iterable(pair_lists))
    changed_pairs = find_changed_pairs(pairs, cache_file)
    if row_cache is not NO_ROW_CACHE:
        score_keys = [pair.cache_key for pair in pairs]
        prune_cache(cache_file, retained_segments | {open_score_cache(cache_file): score_keys})
    outputs = {}
    for (row, language), (english_text, defect), row_pairs in zip(
        foreign_rows["language"].items(), results, pair_lists, strict=True
    ):
        model = available_models[language]
        if defect:
            stats.add_note(f"not translated: the output {defect}")
        elif not changed_pairs.isdisjoint(row_pairs):
            stats.add_note("not translated: the output may have changed the meaning")
        elif english_text is None:
            stats.needs_rerun = True
            stats.add_note(f"not translated: {model}, which is pinned for {language}, is unavailable")
        else:
            outputs[row] = english_text, str(model)
            stats.add_note(f"translated by {model}")
    text_en = claims["text"].where(claims["language"] == "en").astype(object)
    translator = pd.Series(None, claims.index, dtype=object)
    if outputs:
        text_en.loc[list(outputs)], translator.loc[list(outputs)] = map(list, zip(*outputs.values(), strict=True))
    return claims.assign(text_en=text_en, translator=translator), stats


def _segment_row(text: str, language: str) -> Row:
    return (segment_text(text, language),)


def _check_translation(segments: list[str], translations: list[Any], language: str) -> Row:
    """Returns the joined translation or its defect. Both are None if a segment has no translation."""
    if None in translations:
        return None, None
    defect = find_defect_in_segments(segments, translations, language)
    return None if defect else " ".join(translations), defect


def translate_with_cache(
    segments: Sequence[str], model: TranslationModel, language: str, cache_file: Path
) -> dict[str, str]:
    """Maps each segment to its translation. If `model` is unavailable, returns only cached translations."""

    def translate_segments(missing_segments: list[str]) -> Iterator[tuple[str, str]]:
        try:
            yield from Translator(model, language).translate_segments(missing_segments)
        except TranslatorUnavailableError as error:
            log.info("  not translating %s with %s: %s", language, model, error)

    # A model hallucinates words for a segment without letters.
    passthrough = {segment: segment for segment in segments if not any(map(str.isalpha, segment))}
    word_segments = [segment for segment in segments if segment not in passthrough]
    return passthrough | _open_cache(model, language, cache_file).get_or_compute(word_segments, translate_segments)


def _open_cache(model: TranslationModel, language: str, cache_file: Path) -> ItemCache:
    return ItemCache(cache_file, get_translation_version(model, language), kind=language)
