"""Transfers content-addressed files between the workspace, DVC's cache and the remotes.

`dvc add` and `dvc push` are not used: they rewrite the pointer before the data is uploaded, copy the entire
archive back into a pruned cache, and report a failure without its cause.
"""

import json
import shutil
from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from caribcheck.core.atomic_io import write_atomically
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import CORPUS, RAW, STATE, Workspace
from caribcheck.storage import remote_config
from caribcheck.storage.dvc_adapter import DEFAULT_CACHE_DIR, DvcRepository, Remote, open_dvc
from caribcheck.storage.git import CORPUS_TAG_PREFIX, Git
from caribcheck.storage.pointers import Pointer, matches_md5, read_pointers
from caribcheck.storage.remote_config import PRIVATE, PUBLIC, RemotesByRole, RemoteSettings, read_remotes_at

# One empty file, named by its hash, for each upload to the public remote whose release is not yet committed.
PENDING_UPLOADS = f"{STATE}/pending-uploads"


def get_remote_role(path: str) -> str:
    return PUBLIC if path == CORPUS else PRIVATE


class ObjectStore(ExitStack):
    """A context manager. It opens the DVC repository lazily, because DVC is slow to import."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._remotes: dict[str, Remote] = {}
        self._overridden_roles: Collection[str] = ()

    @cached_property
    def dvc(self) -> DvcRepository:
        return self.enter_context(open_dvc(self._workspace))

    @cached_property
    def settings(self) -> dict[str, RemoteSettings]:
        return self.dvc.get_remote_settings()

    def override_remotes(self, overrides: RemotesByRole) -> None:
        """Uses `overrides` as the current remotes, before they are written to the configuration."""
        self.settings, self._overridden_roles = {**self.settings, **overrides}, overrides.keys()

    def get_writable_remote(self, role: str) -> Remote:
        if role not in self._remotes:
            remote_config.require_separate_remotes(self._workspace, self.settings)
            settings = self.settings[role]
            if settings["url"].startswith(("http://", "https://")) and not settings.get("auth"):
                url = remote_config.redact_credentials(settings["url"])
                raise CaribcheckError(f"{url} is read-only: set a writable URL with `caribcheck remotes --{role} URL`")
            remote = Remote(role, settings)
            if role not in self._overridden_roles:
                self._require_mounted_remote(remote)
            if role == PRIVATE:
                remote.restrict_access()
            self._remotes[role] = remote
        return self._remotes[role]

    def store_path(self, path: str, source: Path) -> dict[str, Any]:
        """Stores `source` as the next version of `path`, reading only new files. Returns its pointer's fields."""
        remote = self.get_writable_remote(get_remote_role(path))
        fields, files, manifest = self.dvc.hash_path(source, use_dvcignore=source == self._workspace / path)
        new_hashes = files.keys() - self._get_uploaded_hashes(remote, path)
        existing_hashes = remote.find_existing(new_hashes)
        existing_hashes -= remote.find_truncated({md5: files[md5] for md5 in existing_hashes})
        uploads = {md5: files[md5] for md5 in new_hashes - existing_hashes}
        self.dvc.add_to_cache(uploads if path == RAW else files)
        for md5 in uploads if remote.role == PUBLIC else ():
            with write_atomically(self._workspace / PENDING_UPLOADS / md5) as temp_path:
                temp_path.touch()
        remote.upload_files(uploads)
        if manifest is not None:
            with write_atomically(manifest_path := self._get_cache_path(fields["md5"])) as temp_path:
                temp_path.write_bytes(manifest)
            # Upload the manifest last, because DVC assumes that a remote with a manifest has all of its files.
            manifest_file = {fields["md5"]: str(manifest_path)}
            if not remote.find_existing(manifest_file) or remote.find_truncated(manifest_file):
                remote.upload_files(manifest_file)
        return fields

    def fetch_pointer(self, pointer: Pointer, target: Path) -> bool:
        """Copies the pointer's data to `target`. Returns whether the cache or the current remote had every file."""
        files = self.list_files(pointer)
        for relative_path, md5 in files or ():
            if not (cached_path := self.fetch_object(md5, get_remote_role(pointer.path))):
                return False
            (target / relative_path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(cached_path, target / relative_path)
        return files is not None

    def list_files(self, pointer: Pointer, old_remotes: Sequence[Remote] = ()) -> list[tuple[str, str]] | None:
        """Returns each file's path relative to `pointer.path` and its hash, or None if the manifest is missing."""
        if not pointer.is_directory:
            return [("", pointer.md5)]
        if not (cached_path := self.fetch_object(pointer.md5, get_remote_role(pointer.path), old_remotes)):
            return None
        files = [(entry["relpath"], entry["md5"]) for entry in json.loads(cached_path.read_bytes())]
        if any(path.startswith("/") or (".." in path and ".." in PurePosixPath(path).parts) for path, _ in files):
            raise CaribcheckError(f"the directory manifest of {pointer.path} lists a file outside that directory")
        return files

    def fetch_object(self, md5: str, role: str, old_remotes: Sequence[Remote] = ()) -> Path | None:
        """Returns a valid cached copy, downloading it from a previous or the current remote if necessary, or None."""
        if not md5.removesuffix(".dir").isalnum():
            return None
        if matches_md5(cached_path := self._workspace / DEFAULT_CACHE_DIR / md5[:2] / md5[2:], md5):
            return cached_path
        if matches_md5(cached_path := self._get_cache_path(md5), md5):
            return cached_path
        for remote in old_remotes:
            # A previous remote may no longer exist.
            with suppress(CaribcheckError):
                if remote.download_object(md5, cached_path):
                    return cached_path
        remote = self._remotes.get(role) or Remote(role, self.settings[role])
        return cached_path if remote.download_object(md5, cached_path) else None

    def delete_object(self, md5: str, role: str) -> None:
        """Deletes the object from the current remote and from the cache."""
        self.get_writable_remote(role).delete_object(md5)
        self._get_cache_path(md5).unlink(missing_ok=True)

    def sync_revisions(
        self, revisions: Sequence[str], check_files: bool = False, old_configs: Iterable[RemotesByRole] = ()
    ) -> tuple[int, list[str]]:
        """Uploads the objects that `revisions` need. Returns the upload count and the paths that are unavailable.

        Unless `check_files` is set, a manifest on the remote implies its files, as in DVC. That is always assumed
        for earlier versions of the archive, because the last version contains their files.
        """
        pointers, upload_count, missing_paths = read_pointers(self._workspace, revisions), 0, []
        configs = [*old_configs, *read_remotes_at(self._workspace, revisions)]
        last_archive = read_pointers(self._workspace, revisions[-1:], [RAW])
        for role in (PUBLIC, PRIVATE):
            role_pointers = [pointer for pointer in pointers if get_remote_role(pointer.path) == role]
            remote, sources = self.get_writable_remote(role), self._open_previous_remotes(role, configs)
            remote_hashes = remote.find_existing({pointer.md5 for pointer in role_pointers})
            for pointer in role_pointers:
                trust_manifest = not check_files or (pointer.path == RAW and pointer not in last_archive)
                if not (trust_manifest and pointer.md5 in remote_hashes):
                    file_count, is_complete = self._sync_pointer(pointer, remote, remote_hashes, sources)
                    upload_count += file_count
                    missing_paths += [f"{pointer.path} of {pointers[pointer]}"] * (not is_complete)
        return upload_count, missing_paths

    def _sync_pointer(
        self, pointer: Pointer, remote: Remote, remote_hashes: set[str], old_remotes: Sequence[Remote]
    ) -> tuple[int, bool]:
        if (files := self.list_files(pointer, old_remotes)) is None:
            return 0, False
        paths_by_hash = {md5: path for path, md5 in files if md5 not in remote_hashes}
        remote_hashes |= remote.find_existing(paths_by_hash)
        uploads = {}
        for md5 in paths_by_hash.keys() - remote_hashes:
            file = self._workspace / pointer.path / paths_by_hash[md5]
            if source := file if matches_md5(file, md5) else self.fetch_object(md5, remote.role, old_remotes):
                uploads[md5] = str(source)
        remote.upload_files(uploads)
        remote_hashes.update(uploads)
        is_complete = remote_hashes.issuperset(paths_by_hash)
        if is_complete and pointer.md5 not in remote_hashes:
            uploads[pointer.md5] = str(self.fetch_object(pointer.md5, remote.role))
            remote.upload_files({pointer.md5: uploads[pointer.md5]})
            remote_hashes.add(pointer.md5)
        return len(uploads), is_complete

    def _open_previous_remotes(self, role: str, configs: Iterable[RemotesByRole]) -> list[Remote]:
        settings_by_url: dict[str, RemoteSettings] = {}
        for remotes in configs:
            if role in remotes and remotes[role]["url"] != self.settings[role]["url"]:
                settings_by_url.setdefault(remotes[role]["url"], remotes[role])
        old_remotes = []
        for settings in settings_by_url.values():
            with suppress(CaribcheckError):
                old_remotes.append(Remote(role, settings))
        return sorted(old_remotes, key=lambda remote: not remote.local_path)

    def _get_uploaded_hashes(self, remote: Remote, path: str) -> set[str]:
        """Returns the last version's hashes if `remote` has its manifest. A local remote is cheap to query per file."""
        for pointer in () if remote.local_path else read_pointers(self._workspace, ["HEAD"], [path]):
            if pointer.is_directory and remote.find_existing([pointer.md5]):
                return {md5 for _, md5 in self.list_files(pointer) or ()}
        return set()

    def _require_mounted_remote(self, remote: Remote) -> None:
        """An unmounted share looks like an empty directory, and mounting it later hides the files written there."""
        path = remote.local_path
        if not path or remote_config.is_inside_workspace(self._workspace, remote.url) or (path / "files").is_dir():
            return
        tag = Git(self._workspace.root).get_latest_tag(CORPUS_TAG_PREFIX)
        last_settings = read_remotes_at(self._workspace, [tag])[0].get(remote.role) if tag else None
        if last_settings and remote_config.get_local_path(last_settings["url"]) == path:
            hint = f"mount it, or upload them again with `caribcheck remotes --{remote.role} {path}`"
            raise CaribcheckError(f"the {remote.role} remote, {path}, is missing previously pushed files: {hint}")

    def _get_cache_path(self, md5: str) -> Path:
        return self.dvc.cache_dir / md5[:2] / md5[2:]


def fetch_tagged_path(workspace: Workspace, tag: str, path: str, target: Path) -> None:
    """Copies `path` at `tag` to `target`, verifying every hash. Does not take the workspace lock."""
    with ObjectStore(workspace) as store:
        if not any(store.fetch_pointer(pointer, target) for pointer in read_pointers(workspace, [tag], [path])):
            remote_name = f"the {get_remote_role(path)} remote"
            raise CaribcheckError(
                f"{path} of {tag} is neither in DVC's cache nor in {remote_name}: check `dvc remote list`"
            )
