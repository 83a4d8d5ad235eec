from caribcheck.cache.row_cache import RowCache
from caribcheck.core.params import Params
from caribcheck.core.records.reviews import load_reviews
from caribcheck.core.records.schema import read_records, write_records
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.inference.model_ids import ENCODER
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.transforms.label.stage import label_items


def run_stage(workspace: Workspace, params: Params) -> StageStats:
    items = read_records(workspace.get_records_path("language"))
    encoder = SentenceEncoder(ENCODER, workspace.get_cache_path("vectors"))
    claims, stats = label_items(items, load_reviews(workspace), RowCache(workspace), encoder)
    write_records(claims, workspace.get_records_path("label"))
    return stats
