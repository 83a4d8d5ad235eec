"""Builds releases from given rows, skipping the stages up to validation. The rows are model-written."""

import pandas as pd

from caribcheck.core.atomic_io import write_json
from caribcheck.core.records.schema import POOL_COLUMNS, compute_content_digest, read_records, write_records
from caribcheck.core.records.visibility import build_public_corpus, count_composition
from caribcheck.core.workspace import MANIFEST, Workspace
from caribcheck.pipeline.runner import run_steps


def stage_candidate(root, claims, **manifest):
    workspace = Workspace(root)
    rows = [{column: row.get(column) for column in POOL_COLUMNS} for row in claims]
    write_records(pd.DataFrame(rows, dtype=object), workspace.get_records_path("validate"))
    pool = read_records(workspace.get_records_path("validate"))
    corpus = build_public_corpus(pool)
    write_records(corpus, workspace.get_records_path("validate", "corpus"))
    write_records(pool[["id", "cluster", "split"]], workspace.get_records_path("dedupe", "splits"))
    sizes = {"corpus_rows": len(corpus), "pool_rows": len(pool), "makeup": count_composition(corpus)}
    write_json(
        workspace / MANIFEST, {"digest": compute_content_digest(pool, corpus), "sample": False, **sizes, **manifest}
    )
    return workspace


def release_rows(root, claims, **manifest):
    workspace = stage_candidate(root, claims, **manifest)
    run_steps(workspace, ["release"])
    return workspace
