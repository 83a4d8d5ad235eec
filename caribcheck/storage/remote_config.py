"""Reads the DVC remote configuration, and detects credentials and unsafe remote URLs."""

import os
import posixpath
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from configobj import ConfigObj, ConfigObjError

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.storage.git import Git

DVC_CONFIG = ".dvc/config"
LOCAL_CONFIG = f"{DVC_CONFIG}.local"
PUBLIC, PRIVATE = "public", "private"
# One remote's section of DVC's configuration.
RemoteSettings = dict[str, Any]
RemotesByRole = Mapping[str, RemoteSettings]

_SECRET_SETTING = re.compile(
    r"^\+?\s*((?!ask_)\w*(?:password|passphrase|secret|token)|access_key_id|secret_access_key|account_key"
    r"|connection_string|sse_customer_key)\s*=",
    re.I | re.M,
)
# In an SSH URL the user name is not a secret. In an HTTP URL it is often a token.
_SECRET_IN_URL = re.compile(r"(?<=://)[^/\s]*:[^/\s]*@|(?:(?<=http://)|(?<=https://))[^/\s]+@|(?<=\S)\?\w+=[^\s']*")


def redact_credentials(text: str) -> str:
    return _SECRET_IN_URL.sub("", text)


def find_secret(text: str) -> str | None:
    """Describes the first credential in `text` (a DVC configuration, a diff of one, or a URL), or returns None."""
    if setting := _SECRET_SETTING.search(text):
        return f"`{setting[1]}`"
    return "a URL with a password or token" if _SECRET_IN_URL.search(text) else None


def get_local_path(url: str) -> Path | None:
    return None if re.match(r"\w+://", url) else Path(url).expanduser().resolve()


def is_inside_workspace(workspace: Workspace, url: str) -> bool:
    return bool((directory := get_local_path(url)) and directory.is_relative_to(workspace.root.resolve()))


def read_remotes_at(workspace: Workspace, revisions: Sequence[str]) -> list[dict[str, RemoteSettings]]:
    """Returns each revision's remote settings by role. DVC itself would resolve `../storage` to `/storage`."""
    texts = Git(workspace.root).read_files((revision, DVC_CONFIG) for revision in revisions)
    return [_resolve_urls(workspace, parse_remotes(text)) for text in texts]


def read_current_remotes(workspace: Workspace) -> dict[str, RemoteSettings]:
    """Returns the working tree's remote settings by role, without the cost of importing DVC."""
    paths = (workspace / DVC_CONFIG, workspace / LOCAL_CONFIG)
    texts = (path.read_text(encoding="utf-8") for path in paths if os.access(path, os.R_OK))
    return _resolve_urls(workspace, parse_remotes(*texts))


def _resolve_urls(workspace: Workspace, remotes: dict[str, RemoteSettings]) -> dict[str, RemoteSettings]:
    for settings in remotes.values():
        if get_local_path(settings["url"]):
            settings["url"] = str((workspace / ".dvc" / Path(settings["url"]).expanduser()).resolve())
    return remotes


def parse_remotes(*texts: str) -> dict[str, RemoteSettings]:
    """Returns the remote settings by role, without resolving URLs. Later `texts` override earlier ones."""
    config = ConfigObj(interpolation=False)
    try:
        for text in texts:
            config.merge(ConfigObj(text.splitlines(), interpolation=False))
    except ConfigObjError as error:
        raise CaribcheckError(f"{DVC_CONFIG} is corrupt at line {getattr(error, 'line_number', '?')}") from error
    remotes = {role: dict(config.get(f'remote "{name}"', {})) for role, name in get_remote_names(config).items()}
    return {role: settings for role, settings in remotes.items() if "url" in settings}


def require_storable_url(url: str) -> None:
    """Raises if DVC would not read `url` back from its configuration, where `%(name)s` has no escape sequence."""
    with suppress(ConfigObjError):
        if ConfigObj(ConfigObj({"url": url}, interpolation=False).write())["url"] == url:
            return
    cause = "DVC expands `%(name)s` in its configuration, and cannot store some combinations of quotes"
    raise CaribcheckError(f"{url} cannot be a DVC remote: {cause}. Choose another name")


def get_remote_names(config: Mapping[str, Any]) -> dict[str, str]:
    """Returns the remote names by role. The public remote is DVC's default remote, whatever its name."""
    return {PUBLIC: config.get("core", {}).get("remote", PUBLIC), PRIVATE: PRIVATE}


def require_separate_remotes(workspace: Workspace, remotes: RemotesByRole) -> None:
    """Raises if the public remote contains the private remote or the workspace, which would expose them."""
    public_url = remotes[PUBLIC]["url"]
    public_parts = _split_location(public_url)
    for description, url in (("the private remote", remotes[PRIVATE]["url"]), ("the workspace", str(workspace.root))):
        if _split_location(url)[: len(public_parts)] == public_parts:
            message = f"the public remote, {redact_credentials(public_url)}, is or contains {description}"
            raise CaribcheckError(f"{message}: set a separate location with `caribcheck remotes --public URL`")


def _split_location(url: str) -> tuple[str, ...]:
    if directory := get_local_path(url):
        return directory.parts
    url_parts = urlsplit(url)
    # A server can have several host names, so buckets with the same name are treated as the same bucket.
    return (
        url_parts.scheme,
        url_parts.hostname or "",
        *filter(None, posixpath.normpath(f"/{url_parts.path}").split("/")),
    )
