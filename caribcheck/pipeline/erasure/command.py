"""The `purge` command: deletes releases, and erases the withdrawn content that no remaining release holds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.format_versions import require_supported_formats
from caribcheck.core.progress import log
from caribcheck.core.records.reviews import Reviews, add_review_batch, load_reviews
from caribcheck.core.workspace import Workspace
from caribcheck.pipeline.erasure import history, local_stores
from caribcheck.pipeline.erasure.archive_edits import ArchiveEdits, plan_archive_edits
from caribcheck.pipeline.erasure.journal import Journal
from caribcheck.pipeline.erasure.replacements import (
    delete_stale_models,
    find_released_targets,
    replace_release_and_model,
)
from caribcheck.pipeline.erasure.rewriting import apply_edits, pause_crawls, plan_review_edits
from caribcheck.pipeline.maintenance.purge import list_release_tags, purge_releases
from caribcheck.pipeline.maintenance.repair import repair_workspace
from caribcheck.pipeline.runner import run_steps, select_steps
from caribcheck.pipeline.withdrawal.contents import WorkspaceContents
from caribcheck.pipeline.withdrawal.reports import remove_from_reports
from caribcheck.pipeline.withdrawal.tombstones import compute_missing_coverage
from caribcheck.reports.run_report import write_report
from caribcheck.review.pending import flush_pending_decisions, flush_pending_tombstones
from caribcheck.storage.git import CORPUS_TAG_PREFIX, Git
from caribcheck.storage.git_push import delete_remote_tags, push_releases
from caribcheck.storage.object_store import ObjectStore
from caribcheck.storage.releases import resolve_release_tag
from caribcheck.storage.remote_config import PRIVATE, PUBLIC


@dataclass
class PurgeReport:
    # The deleted tags, the number of deleted objects, and the paths that other tags still pin.
    tags: list[str] = field(default_factory=list)
    files: int = 0
    kept: list[str] = field(default_factory=list)
    # The tombstones whose content is erased, and those whose content is still stored.
    erased: list[str] = field(default_factory=list)
    not_erased: list[str] = field(default_factory=list)
    # The edited files of the archive and the reviews, and the tags that were moved to pin them.
    rewritten: list[str] = field(default_factory=list)
    moved_tags: list[str] = field(default_factory=list)
    # Messages about the copies that the user must delete.
    unreachable: list[str] = field(default_factory=list)


def purge_workspace(workspace: Workspace, versions: Sequence[str], erase_all: bool, dry_run: bool) -> PurgeReport:
    """Deletes `versions`, and with `erase_all` every release with a withdrawn row. Needs the workspace lock."""
    require_supported_formats(workspace)
    journal, git = Journal.load(workspace), Git(workspace.root)
    # An interrupted purge may have deleted its tags already.
    numbers = [tag.removeprefix(CORPUS_TAG_PREFIX) for tag in journal.releases]
    deleted_names = {prefix + number for number in numbers for prefix in ("", "v", CORPUS_TAG_PREFIX)}
    releases = {resolve_release_tag(workspace, version) for version in versions if version not in deleted_names}
    if releases:
        purge_releases(workspace, sorted(releases), dry_run=True)
    releases.update(journal.releases)
    flush_pending_tombstones(workspace)
    reviews = load_reviews(workspace)
    if erase_all and not dry_run and reviews.tombstones:
        _repair_workspace(workspace)
    if erase_all:
        reviews = _load_covered_reviews(workspace, dry_run)
    targets_by_release = find_released_targets(workspace, reviews)
    if erase_all:
        releases.update(tag for tag, targets in targets_by_release.items() if targets)
        targets = set(reviews.tombstones)
    else:
        purged_targets, kept_targets = (
            {
                target
                for tag, targets in targets_by_release.items()
                if (tag in releases) == is_purged
                for target in targets
            }
            for is_purged in (True, False)
        )
        targets = (purged_targets - kept_targets) | (reviews.tombstones.keys() & journal.targets)
    journal.targets = sorted(targets)
    journal.releases = [
        tag for tag in dict.fromkeys([*journal.releases, *git.list_tags(CORPUS_TAG_PREFIX)]) if tag in releases
    ]
    if targets:
        report = _erase_targets(workspace, journal, erase_all, dry_run)
    else:
        report = PurgeReport(*purge_releases(workspace, sorted(releases), dry_run)) if releases else PurgeReport()
    report.not_erased = sorted(reviews.tombstones.keys() - targets - reviews.select_erased().tombstones.keys())
    return report


def _erase_targets(workspace: Workspace, journal: Journal, retrain: bool, dry_run: bool) -> PurgeReport:
    git = Git(workspace.root)
    report = PurgeReport(tags=list_release_tags(workspace, journal.releases), erased=journal.targets)
    if dry_run:
        reviews = _load_covered_reviews(workspace, dry_run).select_tombstones(journal.targets)
        _plan_edits(workspace, reviews, report)
        return report
    _repair_workspace(workspace)
    reviews = _load_covered_reviews(workspace, dry_run).select_tombstones(journal.targets)
    # These are read before the new release replaces them.
    old_contents = WorkspaceContents(workspace)
    texts, rows = old_contents.list_texts(reviews), old_contents.claims[reviews.is_withdrawn(old_contents.claims)]
    # No model can be trained if every row is withdrawn.
    replace_release_and_model(workspace, journal.releases, retrain and len(rows) < len(old_contents.claims))
    # Nothing is deleted before this point, nor unless every remote is reachable.
    with ObjectStore(workspace) as store:
        for role in (PUBLIC, PRIVATE):
            store.get_writable_remote(role).find_existing(["0" * 32])
    report.tags = list_release_tags(workspace, journal.releases)
    if report.tags:
        delete_remote_tags(workspace, report.tags)
    journal.save(workspace)
    coverage = {key: entry._replace(is_erased=True) for key, entry in reviews.coverage.items() if not entry.is_erased}
    add_review_batch(workspace, coverage=coverage)
    with pause_crawls(workspace):
        edits = _plan_edits(workspace, reviews, report, texts)
        remove_from_reports(workspace, texts | edits.texts)
        local_stores.erase_cache_entries(workspace, texts | edits.texts | edits.sentences, rows)
        apply_edits(workspace, edits, journal)

    kept_tags = [tag for tag in git.list_published_tags() if tag not in report.tags]
    with ObjectStore(workspace) as store:
        report.moved_tags = history.move_tags(workspace, store, kept_tags, journal)
        report.files = history.delete_superseded_objects(workspace, store, kept_tags, journal)
    if releases := [tag for tag in journal.releases if tag in report.tags]:
        report.kept = purge_releases(workspace, releases, dry_run=False).kept
    push_releases(workspace, force_check=True)

    report.unreachable += delete_stale_models(workspace)
    local_stores.delete_unreachable_git_objects(workspace)
    local_stores.delete_derived_files(workspace, reviews)
    _rebuild_stages(workspace)
    local_stores.erase_cache_entries(workspace, (), rows[:0])
    journal.delete(workspace)
    return report


def _repair_workspace(workspace: Workspace) -> None:
    for line in repair_workspace(workspace):
        log.warning("Repaired: %s", line)
    flush_pending_decisions(workspace)


def _load_covered_reviews(workspace: Workspace, dry_run: bool) -> Reviews:
    """Returns the reviews with a coverage for every tombstone."""
    reviews, coverage = load_reviews(workspace), compute_missing_coverage(workspace)
    if not dry_run:
        add_review_batch(workspace, coverage=coverage)
    return replace(reviews, coverage=reviews.coverage | coverage)


def _plan_edits(
    workspace: Workspace, reviews: Reviews, report: PurgeReport, texts: Collection[str] = ()
) -> ArchiveEdits:
    """Also adds the edited files and the unreachable copies to `report`."""
    contents = WorkspaceContents(workspace)
    edits = plan_archive_edits(contents, reviews)
    kept_rows = contents.claims[~load_reviews(workspace).is_withdrawn(contents.claims)]
    edits.files |= plan_review_edits(workspace, reviews, set(kept_rows["id"]))
    edits.texts = (edits.texts | {*texts, *contents.list_texts(reviews)}) - set(kept_rows["text"])
    report.rewritten = sorted(file.relative_to(workspace.root).as_posix() for file in (*edits.files, *edits.records))
    report.unreachable += edits.failures
    report.unreachable += [f"{path} is your own file" for path in local_stores.find_user_copies(workspace, edits.texts)]
    with ObjectStore(workspace) as store:
        report.unreachable += [
            f"{url} is a former remote" for url in history.list_unreachable_remotes(workspace, store)
        ]
    return edits


def _rebuild_stages(workspace: Workspace) -> None:
    """Rebuilds data/work, which prunes the caches of pages and translations. Releases nothing."""
    run_steps(workspace, select_steps(workspace, False, "dedupe", None))
    try:
        run_steps(workspace, select_steps(workspace, False, None, "validate"))
    except CaribcheckError as error:  # Unreleased changes may fail the gate, which only the next release needs.
        log.warning("%s", error)
    write_report(workspace)
