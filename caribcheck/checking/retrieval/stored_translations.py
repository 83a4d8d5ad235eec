"""Finds the stored translations that the `translate` stage would withhold. Releases of 0.4.0 contain some."""

from collections.abc import Sequence
from pathlib import Path

from caribcheck.cache.row_cache import Row
from caribcheck.nlp.translation.meaning import TranslationPair, find_changed_pairs
from caribcheck.nlp.translation.quality_checks import find_defect
from caribcheck.nlp.translation.segmentation import segment_text


def filter_translations(rows: Sequence[Row], cache_file: Path) -> list[str | None]:
    """Returns the `text_en` of each (text, language, text_en) row, or None if it is withheld."""
    pair_lists = [_align_segments(*row) if row[2] not in (None, row[0]) else [] for row in rows]
    changed_pairs = find_changed_pairs([pair for pairs in pair_lists for pair in pairs], cache_file)
    return [
        None if pairs and (changed_pairs.intersection(pairs) or _has_defect(pairs)) else english_text
        for (_, _, english_text), pairs in zip(rows, pair_lists, strict=True)
    ]


def _has_defect(pairs: Sequence[TranslationPair]) -> bool:
    languages, texts, translations = zip(*pairs, strict=True)
    return bool(find_defect(" ".join(texts), " ".join(translations), languages[0]))


def _align_segments(text: str, language: str, english_text: str) -> list[TranslationPair]:
    segments = segment_text(text, language)
    translations = segment_text(english_text, "en") if segments[1:] else [english_text]
    if len(segments) != len(translations):
        segments, translations = [text], [english_text]
    return [TranslationPair(language, *pair) for pair in zip(segments, translations, strict=True)]
