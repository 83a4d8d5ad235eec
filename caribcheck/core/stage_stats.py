"""The item counts of a stage: input = kept + rejected, and each rejection has a reason."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from caribcheck.core.atomic_io import read_json, write_json

_MAX_EXAMPLES_PER_REASON = 1000


@dataclass
class StageStats:
    kept: int = 0
    rejected: dict[str, int] = field(default_factory=dict)
    # The URLs or ids of the first rejected items, by reason.
    examples: dict[str, list[str]] = field(default_factory=dict)
    # Informational messages about the kept items, with the item count of each.
    notes: dict[str, int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    # True if a temporary failure left items unprocessed. Not annotated, so it is not a field and is never saved.
    needs_rerun = False

    def reject_items(self, reason: str, *items: str, keep_all: bool = False) -> None:
        """With `keep_all`, `examples` gets every item, for a later stage that reads them."""
        if items:
            self._record_rejections(reason, len(items), items, keep_all)

    def add_note(self, message: str, count: int = 1) -> None:
        if count:
            self.notes[message] = self.notes.get(message, 0) + int(count)

    def merge_stats(self, other_stats: "StageStats") -> None:
        self.kept += other_stats.kept
        for reason, count in other_stats.rejected.items():
            self._record_rejections(reason, count, other_stats.examples[reason])
        for message, count in other_stats.notes.items():
            self.add_note(message, count)

    @property
    def reasons(self) -> dict[str, int]:
        return dict(Counter(self.rejected).most_common())

    @property
    def items_in(self) -> int:
        return self.kept + sum(self.rejected.values())

    def to_json(self) -> dict[str, Any]:
        counts = {"in": self.items_in, "kept": self.kept, "rejected": self.reasons}
        return counts | {"notes": self.notes, "warnings": self.warnings}

    def save_json(self, directory: Path) -> None:
        write_json(directory / "tally.json", asdict(self))

    @classmethod
    def load_json(cls, directory: Path) -> "StageStats | None":
        record = read_json(directory / "tally.json")
        return cls(**record) if record else None

    def _record_rejections(self, reason: str, count: int, items: Sequence[str], keep_all: bool = False) -> None:
        self.rejected[reason] = self.rejected.get(reason, 0) + count
        examples = self.examples.setdefault(reason, [])
        examples += items if keep_all else items[: _MAX_EXAMPLES_PER_REASON - len(examples)]
