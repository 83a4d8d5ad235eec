"""Moves the DVC remotes and sets the Git remote. Nothing changes until the new URLs have passed validation."""

import hashlib
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from configobj import ConfigObj

from caribcheck.core.atomic_io import write_atomically
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.format_versions import require_supported_formats
from caribcheck.core.workspace import Workspace
from caribcheck.storage import remote_config
from caribcheck.storage.dvc_adapter import Remote
from caribcheck.storage.git import Git
from caribcheck.storage.git_push import format_names, get_push_status, push_releases, rewrite_remote_urls
from caribcheck.storage.git_remote import GIT_REMOTE, run_remote_command, wrap_git_errors
from caribcheck.storage.object_store import ObjectStore, get_remote_role
from caribcheck.storage.pointers import read_pointers
from caribcheck.storage.remote_config import DVC_CONFIG, LOCAL_CONFIG, PRIVATE, PUBLIC, RemotesByRole, RemoteSettings
from caribcheck.storage.transaction import open_transaction, recover_transaction, require_no_secret

_UNSTORABLE_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def set_remotes(
    workspace: Workspace,
    public: str | None = None,
    private: str | None = None,
    git: str | None = None,
    endpoint: str | None = None,
    read_url: str | None = None,
) -> list[str]:
    """Returns user messages. A repeated call only uploads missing objects. The caller must hold the workspace lock."""
    require_supported_formats(workspace)
    _validate_urls(public=public, private=private, git=git, endpoint=endpoint, read_at=read_url)
    urls = {role: _resolve_url(workspace, url) for role, url in ((PUBLIC, public), (PRIVATE, private)) if url}
    for url in filter(None, (*urls.values(), endpoint, read_url)):
        remote_config.require_storable_url(url)
    # `host:path` is also a Git URL.
    git = _resolve_url(workspace, git) if git and not re.match(r"[^/]+:", git) else git
    if read_url and not public:
        raise CaribcheckError("--read-at needs --public, the writable URL of the same remote")
    if endpoint and not any(url.startswith("s3://") for url in urls.values()):
        raise CaribcheckError("--endpoint needs a remote that begins with s3://")
    require_no_secret(workspace / DVC_CONFIG)
    recover_transaction(workspace)
    repository = Git(workspace.root)
    tags = repository.list_published_tags()
    revisions = [*tags, "HEAD"]
    with ObjectStore(workspace) as store:
        old_remotes = store.settings
        new_remotes = {role: _build_remote_settings(old_remotes[role], url, endpoint) for role, url in urls.items()}
        _require_safe_remotes(workspace, old_remotes, old_remotes | new_remotes)
        if git and remote_config.is_inside_workspace(workspace, (old_remotes | new_remotes)[PUBLIC]["url"]):
            raise CaribcheckError("--git needs --public too: readers cannot access a directory in the workspace")
        if git:
            _check_git_remote(workspace, git)
        store.override_remotes(new_remotes)
        _require_no_private_data(store.get_writable_remote(PUBLIC), workspace, revisions)
        anonymous_urls = {role: _probe_remote(store.get_writable_remote(role)) for role in new_remotes}
        if anonymous_urls.get(PRIVATE):
            raise CaribcheckError(f"{private} allows anonymous reads, so it cannot be the private remote")
        upload_count, lost_paths = store.sync_revisions(revisions, check_files=True, old_configs=[old_remotes])
        names = store.dvc.remote_names
    read_url = read_url or anonymous_urls.get(PUBLIC)
    remotes = {names[role]: (new_remotes[role], read_url if role == PUBLIC else None) for role in new_remotes}
    _save_remote_config(workspace, remotes)
    if git:
        repository.try_command("config", "--unset-all", f"remote.{GIT_REMOTE}.pushurl")
        repository.run_command("remote", "set-url" if get_push_status(workspace).remote else "add", GIT_REMOTE, git)
    if lost_paths:
        hint = "make the previous remote available and rerun the command, or delete the tag"
        raise CaribcheckError(f"the remotes are set, but no remote or cache has {format_names(lost_paths)}: {hint}")
    # With a Git remote, the push rewrites the URLs, because it knows which tags the remote has.
    if not get_push_status(workspace).remote:
        rewrite_remote_urls(workspace, tags)
    messages = [f"Copied {upload_count:,} files that earlier versions need"] * bool(upload_count)
    if public and public.startswith("s3://") and not read_url:
        messages.append(f"Readers need credentials: {public} rejects anonymous reads. Allow them and rerun the command")
    return [*messages, *_push_initial_refs(workspace), *_report_outdated_tags(workspace, tags)]


def get_remote_urls(workspace: Workspace) -> dict[str, str | None]:
    with ObjectStore(workspace) as store:
        return {role: remote_config.redact_credentials(remote["url"]) for role, remote in store.settings.items()}


def _validate_urls(**urls: str | None) -> None:
    for name, url in urls.items():
        option = f"--{name.replace('_', '-')}"
        if url is not None and (not url.strip() or url.startswith("-")):
            raise CaribcheckError(f"{option} needs a directory or a URL")
        if url and _UNSTORABLE_CHARACTER.search(url):
            raise CaribcheckError(f"{option} contains a control character or is not UTF-8: {url!a}")
        if url and remote_config.find_secret(url):
            hint = "an SSH key or a credential helper" if name == "git" else f"the environment or {LOCAL_CONFIG}"
            raise CaribcheckError(f"{option} must not contain a password or a token: use {hint}")
        if url and name in ("endpoint", "read_at") and not re.match(r"https?://\w", url):
            raise CaribcheckError(f"{option} needs a URL that begins with http:// or https://")


def _resolve_url(workspace: Workspace, url: str) -> str:
    """Returns `url` in absolute form, because readers of a tag cannot resolve a relative path."""
    if remote_config.is_inside_workspace(workspace, url):
        raise CaribcheckError(f"{url} is inside the workspace, where other users cannot access it")
    return str(remote_config.get_local_path(url) or url.rstrip("/"))


def _build_remote_settings(old_settings: RemoteSettings, url: str, endpoint: str | None) -> RemoteSettings:
    """Returns the settings for `url`. If the scheme is unchanged, settings such as the region and keys are kept."""
    is_same_scheme = urlsplit(old_settings["url"]).scheme == urlsplit(url).scheme
    base_settings = old_settings if is_same_scheme else {}
    return base_settings | {"url": url} | ({"endpointurl": endpoint} if endpoint and url.startswith("s3://") else {})


def _require_safe_remotes(workspace: Workspace, old_remotes: RemotesByRole, new_remotes: RemotesByRole) -> None:
    remote_config.require_separate_remotes(workspace, new_remotes)
    # The previous remotes keep their data and their readers.
    for role, other_role in ((PUBLIC, PRIVATE), (PRIVATE, PUBLIC)):
        if new_remotes[role]["url"] != old_remotes[role]["url"]:
            remote_config.require_separate_remotes(
                workspace, {role: new_remotes[role], other_role: old_remotes[other_role]}
            )


def _require_no_private_data(remote: Remote, workspace: Workspace, revisions: list[str]) -> None:
    pointers = read_pointers(workspace, revisions)
    private_paths = {pointer.md5: pointer.path for pointer in pointers if get_remote_role(pointer.path) == PRIVATE}
    if matches := remote.find_existing(private_paths):
        raise CaribcheckError(f"{remote.url} contains a copy of {private_paths[min(matches)]}, so it cannot be public")


def _probe_remote(remote: Remote) -> str | None:
    """Uploads a probe file and reads it back. Returns the remote's HTTP URL if S3 allows anonymous reads."""
    if remote.local_path:
        with remote.wrap_errors():
            remote.local_path.parent.mkdir(parents=True, exist_ok=True)
            remote.local_path.mkdir(0o700 if remote.role == PRIVATE else 0o777, exist_ok=True)
    content = f"caribcheck probe file: {secrets.token_hex()}\n".encode()
    md5 = hashlib.md5(content, usedforsecurity=False).hexdigest()
    with TemporaryDirectory() as directory:
        Path(directory, "probe").write_bytes(content)
        remote.upload_files({md5: str(Path(directory, "probe"))})
        try:
            if not remote.download_object(md5, Path(directory, "signed")):
                raise CaribcheckError(f"the {remote.role} remote did not return the probe file that was written to it")
            if remote.url.startswith("s3://"):
                # Unlike s3://, HTTP needs no DVC plugin and no permission to list the bucket.
                http_url = remote.get_http_url(md5)
                with suppress(CaribcheckError):
                    if Remote(remote.role, {"url": http_url}).download_object(md5, Path(directory, "anonymous")):
                        return http_url
            return None
        finally:
            with suppress(CaribcheckError):  # The key may legitimately lack delete permission.
                remote.delete_object(md5)


def _save_remote_config(workspace: Workspace, remotes: Mapping[str, tuple[RemoteSettings, str | None]]) -> None:
    """`remotes` maps a remote's name to its settings and its read URL. A read URL, if set, is the one committed."""
    if not remotes:
        return
    shared_config, local_config = (
        ConfigObj(str(workspace / path), indent_type="    ", encoding="utf-8", interpolation=False)
        for path in (DVC_CONFIG, LOCAL_CONFIG)
    )
    for name, (settings, read_url) in remotes.items():
        section = f'remote "{name}"'
        location = {key: settings[key] for key in ("url", "endpointurl") if key in settings}
        option_keys = [key for key in settings if key not in location]
        shared_options = {key: value for key, value in shared_config.get(section, {}).items() if key in option_keys}
        local_options = {key: value for key, value in local_config.get(section, {}).items() if key in option_keys}
        if read_url:
            shared_config[section], local_config[section] = {"url": read_url}, location | shared_options | local_options
        else:
            shared_config[section], local_config[section] = location | shared_options, local_options
        if not local_config[section]:
            del local_config[section]
    with open_transaction(workspace, "Move the DVC remotes") as staging_dir:
        with write_atomically(workspace / LOCAL_CONFIG, workspace / ".dvc/tmp") as temp_path:
            temp_path.touch(0o600)
            with temp_path.open("wb") as stream:
                local_config.write(stream)
        (staging_dir / DVC_CONFIG).parent.mkdir()
        with (staging_dir / DVC_CONFIG).open("wb") as stream:
            shared_config.write(stream)


def _check_git_remote(workspace: Workspace, url: str) -> None:
    """Checks that the Git remote responds. Creates a bare repository if `url` is a path that does not exist."""
    if Path(url).is_absolute() and not Path(url).exists():
        git = Git(workspace.root)
        git.run_command("init", "--bare", f"--initial-branch={git.get_branch() or 'main'}", url)
        Git(Path(url)).run_command("config", "--file", "config", "core.fsync", "all")
    with wrap_git_errors(url):
        run_remote_command(workspace, "ls-remote", url, "HEAD")


def _push_initial_refs(workspace: Workspace) -> Iterator[str]:
    if pushed_refs := push_releases(workspace, force_check=True):
        yield f"Pushed {format_names(pushed_refs)}"
        branch = Git(workspace.root).get_branch()
        if branch and not run_remote_command(workspace, "ls-remote", GIT_REMOTE, "HEAD"):
            yield f"Make {branch} the Git remote's default branch, or `git clone` will check out no files"


def _report_outdated_tags(workspace: Workspace, tags: list[str]) -> Iterator[str]:
    configs = remote_config.read_remotes_at(workspace, ["HEAD", *tags])
    current_url, *tag_urls = (remotes.get(PUBLIC, {}).get("url") for remotes in configs)
    if old_tags := [tag for tag, url in zip(tags, tag_urls, strict=True) if url != current_url]:
        yield (
            f"Pushed before the move, and still configured with a previous public remote: {format_names(old_tags)}. "
            "Readers who cannot access that remote must clone the repository and pass the clone's path to `dvc get`"
        )
