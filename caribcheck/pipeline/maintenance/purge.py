"""Permanently deletes releases and the models trained on them.

`dvc gc --all-tags --cloud` is unsafe here: it looks up each tag's data in the remotes configured at that tag, so it
deletes objects from the current private remote that tags with a different or relative remote URL still need.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.format_versions import require_supported_formats
from caribcheck.core.workspace import CORPUS, CURRENT_MODEL, POOL, RAW, REVIEWS, Workspace
from caribcheck.storage.git import MODEL_TAG_PREFIX, Git
from caribcheck.storage.git_push import delete_remote_tags
from caribcheck.storage.model_tags import get_current_model_tag
from caribcheck.storage.object_store import ObjectStore, get_remote_role
from caribcheck.storage.pointers import Pointer, read_pointers
from caribcheck.storage.releases import resolve_release_tag
from caribcheck.storage.transaction import recover_transaction

# The next release references every file of the archive and the reviews. caribcheck.pipeline.erasure edits those.
_PURGEABLE_PATHS = (CORPUS, POOL, CURRENT_MODEL)


class PurgeResult(NamedTuple):
    tags: list[str]
    files: int
    # Paths that another tag also references, such as a model that was still current at a later release.
    kept: list[str]


def purge_releases(workspace: Workspace, versions: Sequence[str], dry_run: bool) -> PurgeResult:
    """Deletes `versions`. Rerunning it completes an interrupted purge. The caller must hold the workspace lock."""
    require_supported_formats(workspace)
    if not dry_run:
        recover_transaction(workspace)
    git, releases = Git(workspace.root), {resolve_release_tag(workspace, version) for version in versions}
    if (latest_tag := resolve_release_tag(workspace, None)) in releases:
        raise CaribcheckError(f"{latest_tag} is the latest release: first create a release without the purged rows")
    tags = list_release_tags(workspace, releases)
    if (model_tag := get_current_model_tag(workspace)) in tags and set(git.list_tags(MODEL_TAG_PREFIX)) - set(tags):
        raise CaribcheckError(f"{model_tag} is the current model: first switch models with `caribcheck rollback`")
    other_tags = [tag for tag in git.run_command("tag", "--list", "--no-column").split() if tag not in tags]
    purged_pointers = read_pointers(workspace, tags, _PURGEABLE_PATHS)
    kept_pointers = read_pointers(workspace, [*other_tags, "HEAD"], _PURGEABLE_PATHS)
    kept_pointers |= read_pointers(workspace, ["HEAD"], (RAW, REVIEWS))
    with ObjectStore(workspace) as store:
        kept_objects = set(_list_objects(store, kept_pointers))
        purged_objects = dict.fromkeys(_list_objects(store, purged_pointers))
        orphan_objects = [entry for entry in purged_objects if entry not in kept_objects]
        if not dry_run:
            # Fail before changing anything if a remote is unreachable.
            for role, md5 in dict(orphan_objects).items():
                store.get_writable_remote(role).find_existing([md5])
            delete_remote_tags(workspace, tags)
            for role, md5 in orphan_objects:
                store.delete_object(md5, role)
            git.run_command("tag", "--delete", *tags)
    kept_paths = [f"{entry.path} of {kept_pointers[entry]}" for entry in purged_pointers if entry in kept_pointers]
    return PurgeResult(tags, len(orphan_objects), kept_paths)


def list_release_tags(workspace: Workspace, releases: Collection[str]) -> list[str]:
    """Returns the existing tags of `releases` and of the models trained on them."""
    return [tag for tag in Git(workspace.root).list_published_tags() if tag.endswith(tuple(releases))]


def _list_objects(store: ObjectStore, pointers: Iterable[Pointer]) -> Iterator[tuple[str, str]]:
    """Yields each object's remote role and hash. A manifest comes after its files, because only it lists them."""
    for pointer in pointers:
        for md5 in (*(md5 for _, md5 in store.list_files(pointer) or ()), pointer.md5):
            yield get_remote_role(pointer.path), md5
