import os
import shutil
from functools import partial

import pandas as pd

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import PermanentError
from caribcheck.core.params import Params
from caribcheck.core.records.diff import DIFF_COLUMNS, count_changes, diff_records, format_changes
from caribcheck.core.records.reviews import load_reviews
from caribcheck.core.records.schema import compute_content_digest, read_records, write_records
from caribcheck.core.records.visibility import build_public_corpus, count_composition
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import (
    ACCEPT_DRIFT_VARIABLE,
    CORPUS,
    DATA_DOCS,
    DRIFT,
    MANIFEST,
    POOL_CLAIMS,
    QUARANTINE,
    RELEASE,
    Workspace,
)
from caribcheck.tables.writer import write_spreadsheet
from caribcheck.transforms.validate.stage import validate_claims
from caribcheck.transforms.validate.upgrade import RULES_VERSION


def run_stage(workspace: Workspace, params: Params) -> StageStats:
    shutil.rmtree(workspace / DATA_DOCS, ignore_errors=True)
    claims = read_records(workspace.get_records_path("dedupe"))
    previous_pool = read_records(workspace / POOL_CLAIMS) if (workspace / POOL_CLAIMS).exists() else claims[:0]
    drift_reason = os.environ.get(ACCEPT_DRIFT_VARIABLE)
    previous_rules = read_json(workspace / RELEASE).get("rules", 1)
    rejections = (StageStats.load_json(workspace.get_stage_dir("extract")) or StageStats()).examples
    pool, quarantine, drift, has_drifted, rejection_reasons, stats = validate_claims(
        claims,
        previous_pool,
        load_reviews(workspace),
        params.sample,
        drift_reason,
        workspace / DATA_DOCS,
        previous_rules,
        rejections,
        partial(load_bodies, workspace),
    )
    _write_row_report(quarantine[["reason", "id", "text", "published", "source", "url"]], workspace, QUARANTINE)
    _write_row_report(format_changes(drift), workspace, DRIFT)
    if rejection_reasons:
        sentences = [f"validation blocked the release: {'; '.join(rejection_reasons)}"]
        if len(pool):
            details_path = DRIFT if len(drift) and not drift_reason else f"{DATA_DOCS}/index.html"
            sentences.append(f"See {workspace / details_path}")
        if has_drifted and not drift_reason:
            sentences.append("If the changes are intended, use `run --accept-drift REASON`")
        raise PermanentError(". ".join(sentences))

    corpus = build_public_corpus(pool)
    stats.add_note("in the public corpus", len(corpus))
    stats.add_note("of those with link and labels only", corpus["text"].isna().sum())
    write_records(pool, workspace.get_records_path("validate"))
    write_records(corpus, workspace.get_records_path("validate", "corpus"))
    # The released file, since the rules of what is public may have changed. A clone may have pulled only the pool.
    previous_corpus = (
        read_records(workspace / CORPUS) if (workspace / CORPUS).exists() else build_public_corpus(previous_pool)
    )
    changes = diff_records(previous_corpus[DIFF_COLUMNS], corpus[DIFF_COLUMNS])
    manifest = {
        # Excludes the content hash: a page refetched with only its adverts changed must not trigger a release.
        # Includes the rules version, because only a release ends the exemptions of an upgrade.
        "digest": compute_content_digest(pool.drop(columns="seen"), corpus, pd.DataFrame([RULES_VERSION])),
        "rules": RULES_VERSION,
        "sample": params.sample,
        "corpus_rows": len(corpus),
        "pool_rows": len(pool),
        "makeup": count_composition(corpus),
        "changes": count_changes(changes),
    }
    write_json(workspace / MANIFEST, manifest | ({"accepted_drift": drift_reason} if has_drifted else {}))
    return stats


def load_bodies(workspace: Workspace, urls: list[str]) -> dict[str, str]:
    if not urls:
        return {}
    path = workspace.get_records_path("extract", "articles")
    articles = pd.read_parquet(path, columns=["url", "body"], filters=[("url", "in", urls)])
    return dict(zip(articles["url"], articles["body"], strict=True))


def _write_row_report(rows: pd.DataFrame, workspace: Workspace, path: str) -> None:
    (workspace / path).unlink(missing_ok=True)
    if len(rows):
        write_spreadsheet(rows, workspace / path)
