import pandas as pd

from caribcheck.cache.row_cache import RowCache
from caribcheck.core.params import Params
from caribcheck.core.records.schema import read_records, write_records
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import SPLIT_ASSIGNMENTS, Workspace
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.transforms.dedupe.disputes import mark_disputes
from caribcheck.transforms.dedupe.stage import dedupe_claims


def run_stage(workspace: Workspace, params: Params) -> StageStats:
    splits_path = workspace / SPLIT_ASSIGNMENTS
    splits = read_records(splits_path) if splits_path.exists() else pd.DataFrame(columns=["id", "split"])
    encoder = SentenceEncoder(params.duplicates.encoder, workspace.get_cache_path("vectors"))
    # The input rows are not bound to a variable, so that they are freed once the duplicates are dropped.
    input_path, row_cache = workspace.get_records_path("translate"), RowCache(workspace)
    claims, splits, stats = dedupe_claims(read_records(input_path), splits, params.split, encoder, row_cache)
    write_records(mark_disputes(claims, stats), workspace.get_records_path("dedupe"))
    write_records(splits, workspace.get_records_path("dedupe", "splits"))
    return stats
