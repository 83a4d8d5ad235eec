"""Detects tombstones without importing pandas, which a run without changes does not otherwise need."""

from caribcheck.core.atomic_io import read_json
from caribcheck.core.workspace import REVIEWS, Workspace


def has_tombstones(workspace: Workspace) -> bool:
    """Also returns True if every tombstone was undone."""
    return any(read_json(file).get("tombstones") for file in (workspace / REVIEWS).glob("*.json"))
