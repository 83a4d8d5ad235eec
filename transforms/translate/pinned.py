"""Translates claims with the models that a workspace has pinned."""

import pandas as pd

from caribcheck.cache.row_cache import NO_ROW_CACHE, RowCache
from caribcheck.core.params import Params
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import TRANSLATORS, Workspace
from caribcheck.nlp.translation.pins import pin_translators
from caribcheck.transforms.translate.stage import translate_claims


def translate_with_pinned_models(
    claims: pd.DataFrame, workspace: Workspace, params: Params, is_full_pool: bool = False
) -> tuple[pd.DataFrame, StageStats]:
    """Adds `text_en` and `translator`. Pins a translator only for the languages that occur in `claims`."""
    languages = set(claims["language"].unique()) - {"en"}
    candidates = {language: names for language, names in params.translators.items() if language in languages}
    with workspace.acquire_lock("translators"):
        models = pin_translators(candidates, workspace / TRANSLATORS)
    row_cache = RowCache(workspace) if is_full_pool else NO_ROW_CACHE
    return translate_claims(claims, models, workspace.get_cache_path("translations"), row_cache)
