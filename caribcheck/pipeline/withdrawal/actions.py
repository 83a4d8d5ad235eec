"""Withdraws and restores the targets of `withdraw`."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from filelock import Timeout

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log
from caribcheck.core.records.reviews import IMPORT_PREFIX, Coverage, Reviews, add_review_batch, load_reviews
from caribcheck.core.text.urls import get_page_key
from caribcheck.core.workspace import RAW, Workspace
from caribcheck.pipeline.withdrawal.contents import WorkspaceContents
from caribcheck.pipeline.withdrawal.coverage import compute_coverage, exclude_kept_rows
from caribcheck.pipeline.withdrawal.reports import remove_from_reports
from caribcheck.pipeline.withdrawal.tombstones import fingerprint_tombstones
from caribcheck.review.actions import load_verified_reviews
from caribcheck.review.pending import add_pending_tombstones, commit_reviews
from caribcheck.review.withdraw import resolve_tombstone
from caribcheck.storage.pointers import require_complete_data
from caribcheck.transforms.withdrawal.matcher import TombstoneMatcher


def update_tombstones(workspace: Workspace, targets: Sequence[str], reason: str | None) -> dict[str, str | None]:
    """Withdraws `targets`, or restores them if `reason` is None. Returns their tombstones; with no targets, all."""
    if targets and reason and _is_locked(workspace):
        # A run may hold the lock for hours. A row that only its crawl has is resolved after the wait.
        with suppress(CaribcheckError):
            keys = _resolve_targets(WorkspaceContents(workspace), load_reviews(workspace), targets)
            add_pending_tombstones(workspace, dict.fromkeys(keys, reason))
            log.info("Answers exclude it now. Its copies and reports follow when the lock is free")
    with workspace.acquire_lock():
        return _write_tombstones(workspace, targets, reason)


def _is_locked(workspace: Workspace) -> bool:
    with suppress(Timeout), workspace.acquire_lock(timeout=0):
        return False
    return True


def _resolve_targets(contents: WorkspaceContents, reviews: Reviews, targets: Sequence[str]) -> list[str]:
    imports = {entry.import_id: entry.name for entry in contents.archive.list_imports()}
    list_pages = cache(lambda: {get_page_key(capture.response.url) for capture in contents.archive.iter_captures()})
    return [resolve_tombstone(target, lambda: contents.claims, imports, reviews, list_pages) for target in targets]


def _write_tombstones(workspace: Workspace, targets: Sequence[str], reason: str | None) -> dict[str, str | None]:
    reviews = load_verified_reviews(workspace)
    if not targets:
        return dict(reviews.tombstones)
    # In a partial clone the fingerprints would be incomplete, so they are left to the next run.
    if has_archive := _has_complete_archive(workspace):
        fingerprint_tombstones(workspace)
    contents, reviews = WorkspaceContents(workspace), load_reviews(workspace)
    keys = _resolve_targets(contents, reviews, targets)
    changes = {key: reason for key in keys if reason != reviews.tombstones.get(key)}
    if reason:
        # Answers exclude the addresses from this point, while the archive is searched for copies.
        add_review_batch(workspace, tombstones=changes)
        if has_archive and (new_keys := [key for key in changes if key not in reviews.tombstones]):
            _cover_copies(workspace, contents, new_keys)
        remove_from_reports(workspace, contents.list_texts(load_reviews(workspace).select_tombstones(keys)))
    else:
        _require_restorable(contents, reviews, keys)
        add_review_batch(workspace, tombstones=changes, coverage=_exempt_imports(contents, reviews, keys))
    commit_reviews(workspace, "Record tombstones")
    return dict.fromkeys(keys, reason)


def _has_complete_archive(workspace: Workspace) -> bool:
    with suppress(CaribcheckError):
        require_complete_data(workspace, [RAW])
        return True
    return False


def _cover_copies(workspace: Workspace, contents: WorkspaceContents, targets: Sequence[str]) -> None:
    """Existing imports keep their copies of a withdrawn import's rows: one of them may be its corrected version."""
    imports = contents.archive.list_imports()
    import_ids = [entry.import_id for entry in imports]
    coverage = compute_coverage(contents, {key: import_ids * key.startswith(IMPORT_PREFIX) for key in targets})
    withdrawn_ids = load_reviews(workspace).get_withdrawn_imports()
    add_review_batch(workspace, coverage=exclude_kept_rows(contents, coverage, withdrawn_ids))
    import_coverage = {key: Coverage(coverage[key].fingerprints) for key in targets if key.startswith(IMPORT_PREFIX)}
    matcher = TombstoneMatcher(Reviews({}, dict.fromkeys(import_coverage, ""), import_coverage))
    for entry in imports if import_coverage else ():
        if entry.import_id not in withdrawn_ids and (row_count := len(contents.match_import(entry, matcher))):
            visibility = "public" if entry.redistribute else "private"
            log.warning(
                "Rows that remain, because the %s import %s has them too: %d. To remove them, withdraw %s",
                *(visibility, entry.name, row_count, entry.import_id),
            )


def _require_restorable(contents: WorkspaceContents, reviews: Reviews, keys: Sequence[str]) -> None:
    """Raises for a copy that another tombstone covers, which would otherwise be reported as restored."""
    other_reviews = reviews.select_tombstones(target for target in reviews.tombstones if target not in keys)
    copy_keys = [key for key in keys if key not in reviews.tombstones and not key.startswith(IMPORT_PREFIX)]
    requested, matcher = TombstoneMatcher(Reviews({}, dict.fromkeys(copy_keys, ""))), TombstoneMatcher(other_reviews)
    for _, page in contents.iter_pages() if copy_keys else ():
        if (copies := requested.find_page_targets(page)) and (targets := matcher.find_page_targets(page)):
            raise CaribcheckError(f"{min(copies)} is a copy of withdrawn content: undo {min(targets)!r} instead")
    for target in reviews.select_erased().tombstones.keys() & keys:
        log.warning("%s was erased, so it returns only if it is imported or crawled again", target)


def _exempt_imports(contents: WorkspaceContents, reviews: Reviews, keys: Sequence[str]) -> dict[str, Coverage]:
    """Returns the coverage that admits the rows which the imports among `keys` share with withdrawn imports."""
    import_ids = {key.removeprefix(IMPORT_PREFIX) for key in keys if key.startswith(IMPORT_PREFIX)}
    exempt_coverage = {
        target: coverage._replace(
            exempt_imports=sorted({*coverage.exempt_imports, *import_ids}),
            row_keys=[row_key for row_key in coverage.row_keys if row_key.partition("@")[2] not in import_ids],
        )
        for target, coverage in reviews.coverage.items()
        if target.startswith(IMPORT_PREFIX) and target not in keys and import_ids - {*coverage.exempt_imports}
    }
    return exclude_kept_rows(contents, exempt_coverage, reviews.get_withdrawn_imports() - import_ids)
