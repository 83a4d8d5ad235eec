import pandas as pd

from caribcheck.cache.row_cache import RowCache
from caribcheck.core.params import Params
from caribcheck.core.records.schema import read_records, write_records
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import Workspace
from caribcheck.transforms.language import assign_languages


def run_stage(workspace: Workspace, params: Params) -> StageStats:
    input_tables = [read_records(workspace.get_records_path(stage)) for stage in ("extract", "datasets")]
    items, stats = assign_languages(pd.concat(input_tables, ignore_index=True), RowCache(workspace))
    write_records(items, workspace.get_records_path("language"))
    return stats
