from caribcheck.core.params import Params
from caribcheck.core.records.schema import read_records, write_records
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import Workspace
from caribcheck.transforms.translate.pinned import translate_with_pinned_models


def run_stage(workspace: Workspace, params: Params) -> StageStats:
    claims = read_records(workspace.get_records_path("label"))
    claims, stats = translate_with_pinned_models(claims, workspace, params, is_full_pool=True)
    write_records(claims, workspace.get_records_path("translate"))
    if stats.needs_rerun:
        workspace.mark_stage_unfinished("translate")
    return stats
