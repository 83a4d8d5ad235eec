"""Completes tombstones with their coverage, and reports the imported rows that they cover.

The caller must hold the workspace lock. Every run imports this module, so pandas is imported lazily.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from caribcheck.core.progress import log
from caribcheck.core.records.tombstone_probe import has_tombstones
from caribcheck.core.workspace import Workspace

if TYPE_CHECKING:
    from caribcheck.core.records.reviews import Coverage


class WithdrawnRows(NamedTuple):
    row_count: int
    hint: str


def fingerprint_tombstones(workspace: Workspace) -> None:
    """Stores the coverage of the tombstones that have none: those in format 1, or of an interrupted `withdraw`."""
    if has_tombstones(workspace):
        from caribcheck.core.records.reviews import add_review_batch

        if coverage := compute_missing_coverage(workspace):
            add_review_batch(workspace, coverage=coverage)
            log.info("  tombstones that now also cover copies of their content: %d", len(coverage))


def compute_missing_coverage(workspace: Workspace) -> dict[str, "Coverage"]:
    from caribcheck.core.records.reviews import IMPORT_PREFIX, load_reviews

    reviews = load_reviews(workspace)
    if not (targets := [target for target in reviews.tombstones if target not in reviews.coverage]):
        return {}
    from caribcheck.pipeline.withdrawal.contents import WorkspaceContents
    from caribcheck.pipeline.withdrawal.coverage import compute_coverage, exclude_kept_rows

    contents, times = WorkspaceContents(workspace), _read_withdrawal_times(workspace)
    imports = contents.archive.list_imports()
    # Batch times are in whole seconds.
    exempt_imports = {
        target: [entry.import_id for entry in imports if entry.imported[:19] <= times[target]]
        for target in targets
        if target.startswith(IMPORT_PREFIX)
    }
    coverage = compute_coverage(contents, {target: exempt_imports.get(target, []) for target in targets})
    return exclude_kept_rows(contents, coverage, reviews.get_withdrawn_imports())


def count_withdrawn_rows(workspace: Workspace, import_ids: Sequence[str]) -> dict[str, WithdrawnRows]:
    """Returns, for each import, how many of its rows tombstones keep out of the pool, and how to admit them."""
    from caribcheck.core.records.reviews import load_reviews
    from caribcheck.pipeline.withdrawal.contents import WorkspaceContents
    from caribcheck.transforms.withdrawal.matcher import TombstoneMatcher

    fingerprint_tombstones(workspace)
    reviews, results = load_reviews(workspace), dict.fromkeys(import_ids, WithdrawnRows(0, ""))
    contents, matcher = WorkspaceContents(workspace), TombstoneMatcher(reviews)
    for entry in contents.archive.list_imports() if reviews.tombstones else ():
        if entry.import_id in results and (target_sets := contents.match_import(entry, matcher)):
            targets = set().union(*target_sets)
            hint = _format_hint(entry.import_id, len(target_sets), targets, reviews.coverage)
            results[entry.import_id] = WithdrawnRows(len(target_sets), hint)
    return results


def _format_hint(import_id: str, row_count: int, targets: set[str], coverage: Mapping[str, "Coverage"]) -> str:
    from caribcheck.core.records.reviews import IMPORT_PREFIX, ROW_PREFIX, split_target

    arguments = {
        import_id
        if target.startswith(IMPORT_PREFIX)
        else split_target(target)[0].removeprefix(ROW_PREFIX)
        if target.startswith(ROW_PREFIX)
        else repr(target)
        for target in targets
    }
    subject = "1 row was withdrawn and stays" if row_count == 1 else f"{row_count:,} rows were withdrawn and stay"
    hint = f"{subject} out; to bring them back: `caribcheck withdraw --undo {' '.join(sorted(arguments))}`"
    is_erased = any(coverage[target].is_erased for target in targets)
    return f"{hint}; to erase them again: `caribcheck purge --withdrawn`" if is_erased else hint


def _read_withdrawal_times(workspace: Workspace) -> dict[str, str]:
    """Returns the ISO time of the last batch that names each target."""
    from caribcheck.core.records.reviews import iter_review_batches, parse_batch_time

    times: dict[str, str] = {}
    for file, batch in iter_review_batches(workspace):
        if batch["tombstones"] and (batch_time := parse_batch_time(file)):
            times |= dict.fromkeys(batch["tombstones"], batch_time.isoformat()[:19])
    return times
