"""Records an erasure in progress, so that any later `purge` completes it. The record holds no text."""

from dataclasses import asdict, dataclass, field
from typing import Self

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.workspace import STATE, Workspace

_JOURNAL_FILE = f"{STATE}/erasure.json"


@dataclass
class Journal:
    # The tombstones to erase, and the releases to delete.
    targets: list[str] = field(default_factory=list)
    releases: list[str] = field(default_factory=list)
    # The rewritten files of data/raw and data/reviews, each with its earlier MD5 hashes.
    old_hashes: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def load(cls, workspace: Workspace) -> Self:
        return cls(**read_json(workspace / _JOURNAL_FILE))

    def save(self, workspace: Workspace) -> None:
        write_json(workspace / _JOURNAL_FILE, asdict(self))

    def delete(self, workspace: Workspace) -> None:
        (workspace / _JOURNAL_FILE).unlink(missing_ok=True)
