"""Removes superseded files from the remaining tags, DVC's cache and the remotes."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from caribcheck.core.workspace import CURRENT_MODEL, RAW, REVIEWS, Workspace
from caribcheck.pipeline.erasure.journal import Journal
from caribcheck.storage.dvc_adapter import Remote
from caribcheck.storage.git import MODEL_TAG_PREFIX, Git
from caribcheck.storage.git_push import delete_remote_tags
from caribcheck.storage.object_store import ObjectStore, get_remote_role
from caribcheck.storage.orphans import has_columns, list_cached_objects, list_referenced_hashes
from caribcheck.storage.pointers import TRACKED_PATHS, Pointer, read_pointers
from caribcheck.storage.remote_config import PRIVATE, PUBLIC, is_inside_workspace, read_remotes_at, redact_credentials

_EDITED_PATHS = (RAW, REVIEWS)


def move_tags(workspace: Workspace, store: ObjectStore, tags: Sequence[str], journal: Journal) -> list[str]:
    """Moves each of `tags` that pins a superseded file to a child commit that pins its replacement. Returns those."""
    git, moved_tags = Git(workspace.root), []
    current_hashes = {
        path: md5
        for pointer in read_pointers(workspace, ["HEAD"], _EDITED_PATHS)
        for path, md5 in _list_files(store, pointer)
    }
    replacements = {path: current_hashes[path] for path in journal.old_hashes if path in current_hashes}
    model_tags = [tag for tag in tags if tag.startswith(MODEL_TAG_PREFIX)]
    kept_models = read_pointers(workspace, [*model_tags, "HEAD"], [CURRENT_MODEL])
    for tag in tags:
        pointer_texts = {}
        for pointer in read_pointers(workspace, [tag], _EDITED_PATHS):
            old_hashes = dict(_list_files(store, pointer))
            if (new_hashes := {path: replacements.get(path, md5) for path, md5 in old_hashes.items()}) != old_hashes:
                pointer_texts[pointer.path] = _store_manifest(workspace, store, tag, pointer, new_hashes)
        # A release pins the model that was current at the time, which may have been trained on a purged one.
        if read_pointers(workspace, [tag], [CURRENT_MODEL]).keys() - kept_models.keys():
            pointer_texts[CURRENT_MODEL] = git.read_file("HEAD", f"{CURRENT_MODEL}.dvc") or ""
        if pointer_texts:
            # First, because a push rejects a tag that differs from the remote's, but adds a missing one.
            delete_remote_tags(workspace, [tag])
            _commit_pointers(git, tag, pointer_texts)
            moved_tags.append(tag)
    return moved_tags


def delete_superseded_objects(workspace: Workspace, store: ObjectStore, tags: Sequence[str], journal: Journal) -> int:
    """Deletes old versions of rewritten files, and the releases and models that no tag pins. Returns their count."""
    commits, git = _list_data_commits(workspace), Git(workspace.root)
    user_tags = set(git.run_command("tag", "--list", "--no-column").split()) - {*git.list_published_tags()}
    kept_pointers = read_pointers(workspace, [*tags, "HEAD"])
    kept_pointers |= read_pointers(workspace, sorted(user_tags), sorted({*TRACKED_PATHS} - {*_EDITED_PATHS}))
    kept_hashes = {
        md5 for pointer in kept_pointers for md5 in (pointer.md5, *dict(_list_files(store, pointer)).values())
    }
    former_remotes = [remote for remote in _open_former_remotes(workspace, store, commits) if remote.local_path]
    roles = {md5: [PRIVATE] for hashes in journal.old_hashes.values() for md5 in hashes}
    roles |= {md5: [PRIVATE, PUBLIC] for md5 in _list_unreferenced_tables(workspace, store)}
    for pointer in read_pointers(workspace, commits).keys() - kept_pointers.keys():
        files = _list_files(store, pointer, former_remotes)
        hashes = [md5 for path, md5 in files if pointer.path not in _EDITED_PATHS or path in journal.old_hashes]
        if set(hashes) - kept_hashes:
            roles |= {md5: [get_remote_role(pointer.path)] for md5 in (*hashes, pointer.md5)}
    # Manifests come last, because a retry needs them to find their files.
    deleted_hashes = sorted(roles.keys() - kept_hashes, key=lambda md5: md5.endswith(".dir"))
    for md5 in deleted_hashes:
        for remote in former_remotes:
            remote.delete_object(md5)
        for role in roles[md5]:
            store.delete_object(md5, role)
    # The inputs and outputs of remote training jobs.
    store.get_writable_remote(PRIVATE).prune_job_files(datetime.now(UTC), dry_run=False)
    return len(deleted_hashes)


def list_unreachable_remotes(workspace: Workspace, store: ObjectStore) -> list[str]:
    """Returns the URLs of former remotes that are not directories on this machine."""
    remotes = _open_former_remotes(workspace, store, _list_data_commits(workspace))
    return sorted({redact_credentials(remote.url) for remote in remotes if not remote.local_path})


def _list_data_commits(workspace: Workspace) -> list[str]:
    pointer_files = (f"{path}.dvc" for path in TRACKED_PATHS)
    return Git(workspace.root).run_command("rev-list", "--all", "--full-history", "--", *pointer_files).split()


def _open_former_remotes(workspace: Workspace, store: ObjectStore, commits: Sequence[str]) -> list[Remote]:
    configs = read_remotes_at(workspace, commits)
    # A public bucket's committed URL is its HTTP address.
    current_urls = {
        entry["url"] for config in (store.settings, *read_remotes_at(workspace, ["HEAD"])) for entry in config.values()
    }
    settings_by_url = {entry["url"]: (role, entry) for config in configs for role, entry in config.items()}
    return [Remote(role, entry) for url, (role, entry) in settings_by_url.items() if url not in current_urls]


def _list_files(store: ObjectStore, pointer: Pointer, former_remotes: Sequence[Remote] = ()) -> list[tuple[str, str]]:
    """Returns each file's path in the workspace and its hash. A lost or deleted manifest lists none."""
    return [(f"{pointer.path}/{name}", md5) for name, md5 in store.list_files(pointer, former_remotes) or ()]


def _list_unreferenced_tables(workspace: Workspace, store: ObjectStore) -> Iterator[str]:
    """Yields the cached pools and corpora of interrupted releases. No pointer references them, unlike a user's own."""
    if not is_inside_workspace(workspace, str(store.dvc.cache_dir)):
        return  # A shared cache also holds other workspaces' tables.
    files = list_cached_objects(store)
    referenced_hashes = list_referenced_hashes(Git(workspace.root), ())
    for manifest in filter(None, [files.get(f"{md5}.dir") for md5 in referenced_hashes]):
        referenced_hashes.update(entry["md5"] for entry in json.loads(manifest.read_bytes()))
    for md5, file in files.items():
        if md5 not in referenced_hashes and has_columns(file, {"text", "label_basis", "cluster"}):
            yield md5


def _store_manifest(
    workspace: Workspace, store: ObjectStore, tag: str, pointer: Pointer, hashes: dict[str, str]
) -> str:
    """Uploads a directory manifest in DVC's format, and returns the text of its pointer file."""
    entries = [{"md5": md5, "relpath": path.removeprefix(f"{pointer.path}/")} for path, md5 in hashes.items()]
    manifest = json.dumps(entries, sort_keys=True).encode()
    md5 = f"{hashlib.md5(manifest, usedforsecurity=False).hexdigest()}.dir"
    with TemporaryDirectory() as temp_dir:
        Path(temp_dir, md5).write_bytes(manifest)
        store.dvc.add_to_cache(files := {md5: f"{temp_dir}/{md5}"})
        if not (remote := store.get_writable_remote(PRIVATE)).find_existing(files):
            remote.upload_files(files)
    document = yaml.safe_load(Git(workspace.root).read_file(tag, f"{pointer.path}.dvc") or "")
    # The size is optional, and would need every file of that version.
    document["outs"][0].pop("size", None)
    document["outs"][0]["md5"] = md5
    return yaml.safe_dump(document, sort_keys=False)


def _commit_pointers(git: Git, tag: str, pointer_texts: dict[str, str]) -> None:
    with TemporaryDirectory() as temp_dir:
        files = {f"{path}.dvc": Path(temp_dir, Path(path).name) for path in pointer_texts}
        for file, text in zip(files.values(), pointer_texts.values(), strict=True):
            file.write_text(text, encoding="utf-8")
        if commit := git.create_commit(files, f"Erase withdrawn content from {tag}", f"refs/tags/{tag}"):
            git.move_tag(tag, commit)
