"""The `datasets` stage. An unavailable data set keeps its released rows, and the next run tries it again."""

import pandas as pd

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.params import DatasetParams, Params
from caribcheck.core.progress import log
from caribcheck.core.records.reviews import load_reviews
from caribcheck.core.records.schema import items_to_frame, read_records, write_records
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import POOL, Workspace
from caribcheck.crawlers.datasets.claims import read_datasets, validate_dataset_choices
from caribcheck.crawlers.datasets.declarations import load_dataset_declarations
from caribcheck.crawlers.datasets.retained import rebuild_items
from caribcheck.storage.released_pool import get_released_pool_path


def run_stage(workspace: Workspace, params: Params) -> StageStats:
    validate_dataset_choices(params.datasets)
    frames, stats = [items_to_frame([])], StageStats()
    for choice in params.datasets:
        try:
            items, dataset_stats = read_datasets([choice])
        except CaribcheckError as error:
            items = _rebuild_released_items(workspace, choice)
            dataset_stats = StageStats(kept=len(items))
            effect = f"its {len(items):,} released rows are kept" if len(items) else "its rows are omitted"
            stats.warnings.append(f"the data set {choice.name} is unavailable, so {effect}. Cause: {error}")
            log.warning("  %s", stats.warnings[-1])
            workspace.mark_stage_unfinished("datasets")
        frames.append(items)
        stats.merge_stats(dataset_stats)
    items = pd.concat(frames, ignore_index=True)
    is_erased = load_reviews(workspace).select_erased().is_withdrawn(items)
    write_records(items[~is_erased], workspace.get_records_path("datasets"))
    return stats


def _rebuild_released_items(workspace: Workspace, choice: DatasetParams) -> pd.DataFrame:
    if not (workspace / f"{POOL}.dvc").exists():
        return items_to_frame([])
    pool = read_records(get_released_pool_path(workspace))
    return rebuild_items(pool, load_dataset_declarations()[choice.name], choice)
