"""Stores decisions and tombstones until the workspace lock is free: data/reviews must not change while a stage runs."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.workspace import PENDING_TOMBSTONES, REVIEWS, STATE, Workspace

PENDING_DECISIONS = f"{STATE}/review-inbox.json"


def read_pending_decisions(workspace: Workspace) -> dict[str, Any]:
    """Returns the fields of each pending decision, by claim id. A value of None is an undo."""
    # No lock, which a read-only workspace could not create: the file is replaced atomically, or deleted.
    with suppress(FileNotFoundError):
        return read_json(workspace / PENDING_DECISIONS)
    return {}


@contextmanager
def edit_pending_decisions(workspace: Workspace) -> Iterator[dict[str, Any]]:
    """Yields the pending decisions under an exclusive lock, and saves them on exit."""
    with _lock_pending_file(workspace, PENDING_DECISIONS) as entries:
        yield entries
        write_json(workspace / PENDING_DECISIONS, entries)


def flush_pending_decisions(workspace: Workspace) -> None:
    """Moves the pending decisions to data/reviews. The caller must hold the workspace lock."""
    if not (workspace / PENDING_DECISIONS).exists():
        return
    # Imported lazily: the import is slow, and most runs have no pending decisions.
    from caribcheck.core.records.reviews import Decision, add_review_batch
    from caribcheck.storage.pointers import require_complete_data

    require_complete_data(workspace, [REVIEWS])
    with _lock_pending_file(workspace, PENDING_DECISIONS) as entries:
        add_review_batch(workspace, {row_id: fields and Decision(**fields) for row_id, fields in entries.items()})
        (workspace / PENDING_DECISIONS).unlink()


def add_pending_tombstones(workspace: Workspace, tombstones: Mapping[str, str]) -> None:
    with _lock_pending_file(workspace, PENDING_TOMBSTONES) as entries:
        write_json(workspace / PENDING_TOMBSTONES, {**entries, **tombstones})


def flush_pending_tombstones(workspace: Workspace) -> None:
    """Moves the pending tombstones to data/reviews. The caller must hold the workspace lock."""
    if not (workspace / PENDING_TOMBSTONES).exists():
        return
    from caribcheck.core.records.reviews import add_review_batch
    from caribcheck.storage.pointers import require_complete_data

    require_complete_data(workspace, [REVIEWS])
    with _lock_pending_file(workspace, PENDING_TOMBSTONES) as entries:
        add_review_batch(workspace, tombstones=entries)
        (workspace / PENDING_TOMBSTONES).unlink()


def commit_reviews(workspace: Workspace, message: str = "Record reviewers' decisions") -> None:
    """Pushes and commits even without a new batch, to retry a failed push. The caller must hold the workspace lock."""
    from caribcheck.storage.transaction import open_transaction

    if any((workspace / REVIEWS).glob("*.json")):
        with open_transaction(workspace, message, [REVIEWS]):
            pass


@contextmanager
def _lock_pending_file(workspace: Workspace, path: str) -> Iterator[dict[str, Any]]:
    from filelock import FileLock

    # Not `workspace.lock`, which logs when it blocks: this lock is held only briefly.
    with FileLock(workspace / f"{path}.lock"):
        yield read_json(workspace / path)
