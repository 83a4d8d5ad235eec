"""The `language` stage: detects the language of each item."""

from collections.abc import Sequence

import pandas as pd

from caribcheck.cache.code_hash import hash_module_code
from caribcheck.cache.row_cache import NO_ROW_CACHE, Row, RowCache, zip_columns
from caribcheck.core.stage_stats import StageStats
from caribcheck.nlp.language_id.detector import detect_languages


def assign_languages(items: pd.DataFrame, row_cache: RowCache = NO_ROW_CACHE) -> tuple[pd.DataFrame, StageStats]:
    rows = zip_columns(items["text"], items["expected_language"])
    results = row_cache.map_batches("detecting-languages", _detect_rows, rows, hash_module_code(__name__))
    languages = [code for (code,) in results]
    stats = StageStats(kept=len(items))
    stats.add_note("undetermined", languages.count("und"))
    return items.assign(language=languages).drop(columns="expected_language"), stats


def _detect_rows(rows: Sequence[Row]) -> list[Row]:
    detections = detect_languages([text for text, _ in rows], [code or None for _, code in rows])
    return [(detection.language,) for detection in detections]
