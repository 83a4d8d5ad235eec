"""Exports the review queue and imports decisions. The caller must hold the workspace lock."""

from itertools import count
from pathlib import Path
from typing import Any

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.reviews import Reviews, add_review_batch, load_reviews
from caribcheck.core.workspace import REVIEWS, Workspace
from caribcheck.review.pending import commit_reviews, flush_pending_decisions, flush_pending_tombstones
from caribcheck.review.queue import build_queue, load_latest_claims
from caribcheck.storage.output_paths import require_safe_output_path
from caribcheck.storage.pointers import require_complete_data


def export_queue(workspace: Workspace, path: Path | None, include_labelled: bool, limit: int | None) -> dict[str, Any]:
    """Writes the first `limit` rows of the queue to `path`, by default an unused name, unless it is empty."""
    from caribcheck.review.sheet import DECISION_CHOICES
    from caribcheck.tables.writer import write_spreadsheet

    default_paths = (Path(f"review{f'-{number}' if number > 1 else ''}.xlsx") for number in count(1))
    path = path or next(default_path for default_path in default_paths if not default_path.exists())
    if path.exists():
        raise CaribcheckError(f"{path} already exists, and may contain decisions: choose another name")
    require_safe_output_path(workspace, path, is_private=True)
    rows = build_queue(load_latest_claims(workspace), load_verified_reviews(workspace), include_labelled)
    if rows.empty:
        return {"path": None, "rows": 0, "waiting": {}}
    write_spreadsheet(rows[:limit], path, {"decision": DECISION_CHOICES})
    return {"path": str(path), "rows": len(rows[:limit]), "waiting": rows["why"].value_counts(sort=False).to_dict()}


def import_decisions(workspace: Workspace, path: Path) -> dict[str, Any]:
    """Commits the new decisions in the sheet at `path`, and counts them and the decisions that they replace."""
    from caribcheck.review.sheet import read_decisions

    reviews = load_verified_reviews(workspace)
    decisions = read_decisions(path, load_latest_claims(workspace), reviews)
    add_review_batch(workspace, decisions)
    commit_reviews(workspace)
    return {"path": str(path), "decisions": len(decisions), "replaced": len(decisions.keys() & reviews.decisions)}


def load_verified_reviews(workspace: Workspace) -> Reviews:
    require_complete_data(workspace, [REVIEWS])
    flush_pending_decisions(workspace)
    flush_pending_tombstones(workspace)
    return load_reviews(workspace)
