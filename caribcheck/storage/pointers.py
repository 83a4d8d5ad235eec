"""DVC pointers: the `.dvc` files in Git that track the persistent data by MD5 hash."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path
from typing import NamedTuple

import yaml

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.format_versions import require_supported_formats
from caribcheck.core.workspace import CORPUS, CURRENT_MODEL, POOL, RAW, REVIEWS, STATE, Workspace
from caribcheck.storage.git import Git

TRACKED_PATHS = (RAW, REVIEWS, POOL, CURRENT_MODEL, CORPUS)
# This file exists from just before a release's commit until the workspace has the release's files.
TRANSACTION_LOG = f"{STATE}/publishing/journal.json"


class Pointer(NamedTuple):
    path: str
    # For a directory, the hash of its manifest, with the suffix .dir.
    md5: str
    file_count: int

    @classmethod
    def from_yaml(cls, path: str, text: str | bytes) -> "Pointer":
        try:
            (output,) = yaml.load(text, yaml.CSafeLoader)["outs"]
            return cls(path, output.get("md5", ""), output.get("nfiles", 0))
        except (yaml.YAMLError, LookupError, TypeError, ValueError, AttributeError) as error:
            raise CaribcheckError(f"{path}.dvc is corrupt: restore it with `git checkout -- {path}.dvc`") from error

    @property
    def is_directory(self) -> bool:
        return self.md5.endswith(".dir")


def read_pointers(
    workspace: Workspace, revisions: Sequence[str], paths: Sequence[str] = TRACKED_PATHS
) -> dict[Pointer, str]:
    """Returns the pointers in `revisions`, each mapped to the first revision that contains it."""
    locations = [(revision, path) for revision in revisions for path in paths]
    texts = Git(workspace.root).read_files((revision, f"{path}.dvc") for revision, path in locations)
    pointers: dict[Pointer, str] = {}
    for (revision, path), text in zip(locations, texts, strict=True):
        if text and (pointer := Pointer.from_yaml(path, text)).md5:
            pointers.setdefault(pointer, revision)
    return pointers


def compute_md5(stream: BufferedIOBase) -> str:
    return hashlib.file_digest(stream, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()


def matches_md5(file: Path, md5: str) -> bool:
    with suppress(FileNotFoundError, NotADirectoryError, IsADirectoryError), file.open("rb") as stream:
        return compute_md5(stream) == md5.removesuffix(".dir")
    return False


def require_complete_data(workspace: Workspace, paths: Sequence[str] = (RAW, REVIEWS, POOL, CURRENT_MODEL)) -> None:
    """Raises if tracked files are missing, as in a fresh clone, because the next release would lose their data."""
    require_supported_formats(workspace)
    for path in paths:
        pointer_path = workspace / f"{path}.dvc"
        if not pointer_path.exists() or (path in (POOL, CURRENT_MODEL) and (workspace / TRANSACTION_LOG).exists()):
            continue
        expected_count = Pointer.from_yaml(path, pointer_path.read_bytes()).file_count
        file_count = sum(len(names) for _, _, names in os.walk(workspace / path))
        if file_count < expected_count:
            # `dvc pull` would delete the unreleased files.
            restore_command = "caribcheck restore" if file_count else f"dvc pull {path}.dvc"
            hint = f"restore them with `{restore_command}`, or accept their loss with `dvc commit {path}.dvc`"
            raise CaribcheckError(f"{path} has {file_count} of its {expected_count} files: {hint}")
