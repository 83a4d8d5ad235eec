"""Reviewers' decisions and tombstones, stored in data/reviews as one file per batch. Only `purge` edits a batch."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.format_versions import REVIEWS_FORMAT
from caribcheck.core.text.urls import get_page_key, trim_url
from caribcheck.core.workspace import PENDING_TOMBSTONES, REVIEWS, SCRATCH, Workspace

# A tombstone's target is one of these prefixes followed by a claim id, a page key or an import id.
# The only claim of a page is identified by both its id and its page, because a small edit would change the id.
ROW_PREFIX, PAGE_PREFIX, IMPORT_PREFIX, TARGET_SEPARATOR = "row ", "page ", "import ", " and "
BATCH_TIME_FORMAT = "%Y%m%dT%H%M%SZ"


class Decision(NamedTuple):
    # None removes the row's label.
    verdict: str | None
    # The exact text that was reviewed. A later parse of the page might have the opposite polarity.
    claim: str
    # The content hash of the row at the time of the review: see caribcheck.core.records.content_hashes.
    seen: str
    url: str | None = None
    import_id: str | None = None
    note: str = ""


class Coverage(NamedTuple):
    """What a tombstone covers besides its target. It holds no text, so it outlives an erasure. Stored by field name."""

    # Hashes of the withdrawn claims and articles: see caribcheck.transforms.withdrawal.fingerprints.
    fingerprints: Sequence[str] = ()
    # The rows that matched when the tombstone was last updated, as `format_row_key` names them.
    row_keys: Sequence[str] = ()
    # For an import's tombstone: the imports whose copies of its rows stay in the pool.
    exempt_imports: Sequence[str] = ()
    is_erased: bool = False


@dataclass(frozen=True)
class Reviews:
    # By claim id.
    decisions: dict[str, Decision] = field(default_factory=dict)
    # The reason, by target.
    tombstones: dict[str, str] = field(default_factory=dict)
    # By target. A tombstone in format 1 has none until the next run.
    coverage: dict[str, Coverage] = field(default_factory=dict)
    # By claim id: the UTC date of the batch that has the decision.
    decision_dates: dict[str, date] = field(default_factory=dict, compare=False)

    def select_tombstones(self, targets: Iterable[str]) -> "Reviews":
        tombstones = {target: self.tombstones[target] for target in targets}
        coverage = {target: self.coverage[target] for target in tombstones if target in self.coverage}
        return Reviews({}, tombstones, coverage)

    def select_erased(self) -> "Reviews":
        return self.select_tombstones(target for target, coverage in self.coverage.items() if coverage.is_erased)

    def get_withdrawn_imports(self) -> set[str]:
        return self._get_withdrawn_keys(IMPORT_PREFIX)

    def is_page_withdrawn(self, urls: pd.Series) -> pd.Series:
        pages = self._get_withdrawn_keys(PAGE_PREFIX)
        return urls.map(get_page_key, na_action="ignore").isin(pages) if pages else pd.Series(False, urls.index)

    def is_withdrawn(self, rows: pd.DataFrame) -> pd.Series:
        """Reads the columns `id`, `url` and `import_id`. Copies that arrive later are dropped by `extract`."""
        mask = rows["id"].isin(self._get_withdrawn_keys(ROW_PREFIX)) | self.is_page_withdrawn(rows["url"])
        mask |= rows["import_id"].isin(self.get_withdrawn_imports())
        if row_keys := {key for coverage in self.coverage.values() for key in coverage.row_keys}:
            pairs = zip(rows["id"].tolist(), rows["import_id"].to_numpy(object, na_value=None), strict=True)
            mask |= np.fromiter((pair[0] in row_keys or format_row_key(*pair) in row_keys for pair in pairs), bool)
        return mask

    def find_orphans(self, ids: pd.Series) -> pd.DataFrame:
        """Returns the decisions whose rows are neither in `ids` nor withdrawn."""
        decisions = tabulate_decisions(self.decisions)
        return decisions[~decisions["id"].isin(ids) & ~self.is_withdrawn(decisions)]

    def _get_withdrawn_keys(self, prefix: str) -> set[str]:
        keys = (key for target in self.tombstones for key in split_target(target))
        return {key.removeprefix(prefix) for key in keys if key.startswith(prefix)}


def tabulate_decisions(decisions: Mapping[str, Decision]) -> pd.DataFrame:
    table = pd.DataFrame(decisions.values(), columns=Decision._fields, dtype=object)
    return table.assign(id=pd.Series(list(decisions), dtype=object))


def split_target(target: str) -> list[str]:
    """Returns the prefixed keys of a tombstone's `target`: one, or a row's and its page's."""
    keys = target.split(TARGET_SEPARATOR, int(target.startswith(ROW_PREFIX)))
    # Version 0.4.0 kept the punctuation that followed an imported link.
    return list(dict.fromkeys([*keys, *(trim_url(key) for key in keys if key.startswith(PAGE_PREFIX))]))


def format_row_key(row_id: str, import_id: str | None) -> str:
    """Names one import's copy of a row, or every copy if `import_id` is None."""
    return f"{row_id}@{import_id}" if import_id else row_id


def iter_review_batches(workspace: Workspace) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Yields each batch's file and content, oldest first."""
    for file in sorted((workspace / REVIEWS).glob("*.json")):
        with _report_corruption(file):
            REVIEWS_FORMAT.require_supported_format(batch := read_json(file), file)
        yield file, batch


def load_reviews(workspace: Workspace) -> Reviews:
    """Merges all batches. A later batch overrides an earlier one, and a null value deletes the entry."""
    decisions: dict[str, Any] = {}
    tombstones: dict[str, Any] = {}
    coverage: dict[str, Coverage] = {}
    batch_files: dict[str, Path] = {}
    for file, batch in iter_review_batches(workspace):
        with _report_corruption(file):
            decisions |= {claim_id: fields and Decision(**fields) for claim_id, fields in batch["decisions"].items()}
            batch_files |= dict.fromkeys(batch["decisions"], file)
            tombstones |= batch["tombstones"]
            coverage |= {target: Coverage(**fields) for target, fields in batch.get("coverage", {}).items()}
            for target, reason in batch["tombstones"].items():
                if not reason:
                    coverage.pop(target, None)
    decisions = {claim_id: decision for claim_id, decision in decisions.items() if decision}
    tombstones = {target: reason for target, reason in tombstones.items() if reason}
    coverage = {target: coverage[target] for target in tombstones if target in coverage}
    decision_dates = {
        claim_id: time.date() for claim_id in decisions if (time := parse_batch_time(batch_files[claim_id]))
    }
    return Reviews(decisions, tombstones, coverage, decision_dates)


@lru_cache(maxsize=1024)
def parse_batch_time(file: Path) -> datetime | None:
    """Returns None if the file was renamed."""
    with suppress(ValueError):
        return datetime.strptime(file.stem.partition("-")[2], BATCH_TIME_FORMAT).replace(tzinfo=UTC)
    return None


def load_current_reviews(workspace: Workspace) -> Reviews:
    """Also has the tombstones of a `withdraw` that waits for the workspace lock. For answers, not for stages."""
    # Read first, because a flush writes the batch and then deletes this file.
    pending_tombstones = {}
    with suppress(FileNotFoundError):
        pending_tombstones = read_json(workspace / PENDING_TOMBSTONES)
    reviews = load_reviews(workspace)
    return replace(reviews, tombstones=reviews.tombstones | pending_tombstones)


def add_review_batch(
    workspace: Workspace,
    decisions: Mapping[str, Decision | None] = {},
    tombstones: Mapping[str, str | None] = {},
    coverage: Mapping[str, Coverage] = {},
) -> None:
    """Writes a new batch file. The caller must hold the workspace lock."""
    if not (decisions or tombstones or coverage):
        return
    # The number orders the batches independently of the clock. The timestamp avoids name collisions between clones.
    batch_number = max((int(file.name[:6]) for file in (workspace / REVIEWS).glob("[0-9]" * 6 + "*")), default=0) + 1
    batch = {
        "format": REVIEWS_FORMAT.version,
        "decisions": {claim_id: decision and decision._asdict() for claim_id, decision in decisions.items()},
        "tombstones": dict(tombstones),
        "coverage": {target: entry._asdict() for target, entry in coverage.items()},
    }
    file_name = f"{batch_number:06}-{datetime.now(UTC):{BATCH_TIME_FORMAT}}.json"
    write_json(workspace / REVIEWS / file_name, batch, workspace / SCRATCH)


@contextmanager
def _report_corruption(file: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        hint = "use `caribcheck restore`; if it was never pushed, repair or delete it"
        raise CaribcheckError(f"{file} is corrupt: {hint}") from error
