from caribcheck.cache.row_cache import RowCache
from caribcheck.core.params import Params
from caribcheck.core.records.reviews import load_reviews
from caribcheck.core.records.schema import write_batches, write_records
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.archive import Archive
from caribcheck.crawlers.registry import load_sources
from caribcheck.transforms.extract.page_cache import PageCache
from caribcheck.transforms.extract.stage import extract_items
from caribcheck.transforms.withdrawal.items import drop_withdrawn_claims
from caribcheck.transforms.withdrawal.matcher import TombstoneMatcher
from caribcheck.transforms.withdrawal.pages import drop_withdrawn_captures, open_page_item_cache


def run_stage(workspace: Workspace, params: Params) -> StageStats:
    cache, row_cache = open_page_item_cache(workspace), RowCache(workspace)
    sources = load_sources(workspace, params.sample)
    archive, reviews = Archive(workspace), load_reviews(workspace)
    # Filtered before versions and imports are merged, so that a withdrawn copy never overrides another.
    withdrawn_ids, matcher = reviews.get_withdrawn_imports(), TombstoneMatcher(reviews)
    all_captures, claim_files = list(archive.iter_captures(withdrawn_ids)), archive.list_claim_files(withdrawn_ids)
    captures = drop_withdrawn_captures(all_captures, reviews, PageCache(cache, sources), row_cache)
    items, articles, stats = extract_items(
        captures, claim_files, sources, params.sample, cache, row_cache, matcher.is_item_withdrawn, reviews
    )
    items, articles = drop_withdrawn_claims(items, articles, matcher, stats)
    stats.add_note("imports withdrawn", len(withdrawn_ids))
    stats.add_note("captures withdrawn", len(all_captures) - len(captures))
    write_records(items, workspace.get_records_path("extract"))
    write_batches(articles, workspace.get_records_path("extract", "articles"))
    return stats
