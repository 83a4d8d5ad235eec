"""Finds the releases and models that were made from withdrawn rows, and makes new ones."""

import shutil
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from caribcheck.core.atomic_io import read_json
from caribcheck.core.format_versions import MODEL_METADATA
from caribcheck.core.progress import log
from caribcheck.core.records.reviews import Reviews
from caribcheck.core.records.schema import read_records
from caribcheck.core.workspace import (
    CANDIDATE_MODEL,
    CURRENT_MODEL,
    POOL,
    POOL_CLAIMS,
    RELEASE,
    TRAINING_METADATA,
    Workspace,
)
from caribcheck.pipeline.maintenance.purge import list_release_tags
from caribcheck.pipeline.promotion import promote_model, roll_back_model
from caribcheck.pipeline.runner import run_steps, select_steps
from caribcheck.pipeline.withdrawal.contents import to_row_contents
from caribcheck.storage.git import CORPUS_TAG_PREFIX, MODEL_TAG_PREFIX, Git
from caribcheck.storage.model_tags import get_current_model_tag
from caribcheck.storage.object_store import ObjectStore
from caribcheck.storage.pointers import read_pointers
from caribcheck.transforms.withdrawal.matcher import TombstoneMatcher


def find_released_targets(workspace: Workspace, reviews: Reviews) -> dict[str, set[str]]:
    """Returns the tombstones that cover a row of each release. Reads every pool, so it may download them."""
    address_coverage = {target: entry._replace(fingerprints=()) for target, entry in reviews.coverage.items()}
    matcher, targets_by_release = TombstoneMatcher(replace(reviews, coverage=address_coverage)), {}
    with ObjectStore(workspace) as store:
        for tag in Git(workspace.root).list_tags(CORPUS_TAG_PREFIX) if reviews.tombstones else ():
            with TemporaryDirectory() as temp_dir:
                if any(
                    store.fetch_pointer(entry, Path(temp_dir, POOL))
                    for entry in read_pointers(workspace, [tag], [POOL])
                ):
                    pool = read_records(Path(temp_dir, POOL_CLAIMS))
                    rows = to_row_contents(pool[reviews.is_withdrawn(pool)])
                    targets_by_release[tag] = {target for row in rows for target in matcher.find_row_targets(row)}
    return targets_by_release


def replace_release_and_model(workspace: Workspace, releases: Collection[str], retrain: bool) -> None:
    """Makes a release and a model without the withdrawn rows, if the current ones come from `releases`."""
    git = Git(workspace.root)
    needs_model = retrain and _is_model_stale(workspace, CURRENT_MODEL, releases)
    if needs_model or git.get_latest_tag(CORPUS_TAG_PREFIX) in releases:
        run_steps(workspace, select_steps(workspace, False, "evaluate" if needs_model else "release", None))
    if needs_model:
        promote_model(workspace, force=True)
    purged_tags = list_release_tags(workspace, releases)
    other_models = [tag for tag in git.list_tags(MODEL_TAG_PREFIX) if tag not in purged_tags]
    if get_current_model_tag(workspace) in purged_tags and other_models:
        log.warning(
            "No new model was promoted, so rolling back from %s to %s", *roll_back_model(workspace, other_models[-1])
        )


def _is_model_stale(workspace: Workspace, directory: str, purged_releases: Collection[str]) -> bool:
    """Returns whether the model in `directory` was trained on rows other than those of a remaining release."""
    git, digest = Git(workspace.root), read_json(workspace / directory / TRAINING_METADATA).get("corpus_digest")
    files = [(tag, RELEASE) for tag in git.list_tags(CORPUS_TAG_PREFIX) if tag not in purged_releases]
    return bool(digest) and digest not in {release.get("digest") for release in git.read_json_files(files)}


def delete_stale_models(workspace: Workspace) -> list[str]:
    """Deletes the candidate if it was trained on a purged release. Returns a message if the current model was."""
    if _is_model_stale(workspace, CANDIDATE_MODEL, ()):
        shutil.rmtree(workspace / CANDIDATE_MODEL)
    # The default model stores only weights, indexed by hash.
    name = read_json(workspace / CURRENT_MODEL / MODEL_METADATA).get("model")
    if name != "default" and _is_model_stale(workspace, CURRENT_MODEL, ()):
        return [f"{CURRENT_MODEL} ({name}) may store words of the erased rows: `purge --withdrawn` retrains it"]
    return []
