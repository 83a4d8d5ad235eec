"""Checks the destination of an export, so that it replaces no workspace file and reaches no public location."""

from pathlib import Path, PurePosixPath

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import CANDIDATE_MODEL, CORPUS, STATE, WORK, Workspace
from caribcheck.storage.allowlist import read_allowlist
from caribcheck.storage.git import Git
from caribcheck.storage.ignore_rules import install_ignore_rules
from caribcheck.storage.pointers import TRACKED_PATHS
from caribcheck.storage.remote_config import PUBLIC, get_local_path, read_current_remotes

_CORPUS_DIR = str(PurePosixPath(CORPUS).parent)
_MANAGED_DIRECTORIES = (_CORPUS_DIR, *TRACKED_PATHS, WORK, CANDIDATE_MODEL, STATE, ".git", ".dvc", "storage")
_HINT = "choose another output path"


def require_safe_output_path(workspace: Workspace, path: Path, is_private: bool) -> None:
    """Raises if `path` is managed or published, or if `is_private` is set and Git could commit `path`."""
    if path.exists() and not path.is_file():
        raise CaribcheckError(f"{path} is not a file: give the path of the output file")
    # An atomic write replaces a symbolic link, and a direct write follows it.
    for target in {path.resolve(), path.parent.resolve() / path.name}:
        # The path may be in another workspace, such as the source checkout that contains the sample.
        enclosing_workspace = next(filter(Workspace.exists, map(Workspace, target.parents)), None)
        for owner in {workspace, enclosing_workspace or workspace}:
            _require_unmanaged_path(owner, target)
        if enclosing_workspace:
            _require_unpublished_path(enclosing_workspace, target, is_private)


def _require_unmanaged_path(workspace: Workspace, path: Path) -> None:
    for directory in _MANAGED_DIRECTORIES:
        if path.is_relative_to((workspace / directory).resolve()):
            raise CaribcheckError(f"{path}: {directory} is managed by caribcheck; {_HINT}")
    public_url = read_current_remotes(workspace).get(PUBLIC, {}).get("url")
    if public_url and (public_dir := get_local_path(public_url)) and path.is_relative_to(public_dir):
        raise CaribcheckError(f"{path} is in the public remote, {public_dir}: {_HINT}")


def _require_unpublished_path(workspace: Workspace, path: Path, is_private: bool) -> None:
    git, relative_path = Git(workspace.root), path.relative_to(workspace.root).as_posix()
    if relative_path in read_allowlist(git):
        raise CaribcheckError(f"{path} is published with releases: {_HINT}")
    install_ignore_rules(workspace)
    # `check-ignore` also fails for a tracked file.
    if is_private and git.try_command("check-ignore", "--quiet", f"./{relative_path}") is None:
        raise CaribcheckError(f"{path} would contain private rows, and Git tracks it or does not ignore it: {_HINT}")
