"""Runs the Git commands that contact the remote `releases`."""

import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.storage.git import Git, build_git_environment
from caribcheck.storage.remote_config import redact_credentials

GIT_REMOTE = "releases"
TIMEOUT_SECONDS = 300
_NO_PROMPT_ENV = {"GIT_TERMINAL_PROMPT": "0", "GCM_INTERACTIVE": "never"}
_NO_SSH_PROMPT_ENV = {"SSH_ASKPASS_REQUIRE": "never", "SSH_ASKPASS": ""}


class RemoteRefs(NamedTuple):
    # Object hashes by full ref name.
    targets: dict[str, str]
    # None if the remote's HEAD names no existing branch.
    default_branch: str | None


def get_push_url(git: Git) -> str | None:
    return git.try_command("remote", "get-url", "--push", GIT_REMOTE)


def list_remote_refs(workspace: Workspace, url: str) -> RemoteRefs:
    rows = [line.split("\t") for line in run_remote_command(workspace, "ls-remote", "--symref", url).splitlines()]
    targets = {name: target for target, name in rows if name.startswith("refs/") and not target.startswith("ref: ")}
    prefix = "ref: refs/heads/"
    branches = (target.removeprefix(prefix) for target, name in rows if name == "HEAD" and target.startswith(prefix))
    return RemoteRefs(targets, next(branches, None))


def fetch_remote_objects(workspace: Workspace) -> set[str]:
    """Fetches the remote's tags and branches without changing a local ref, and returns their hashes."""
    if not (url := get_push_url(Git(workspace.root))):
        return set()
    with wrap_git_errors(redact_credentials(url)):
        refs = list_remote_refs(workspace, url).targets
        names = [name for name in refs if name.startswith(("refs/heads/", "refs/tags/")) and not name.endswith("^{}")]
        if names:
            options = ("--no-tags", "--no-prune", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc")
            run_remote_command(workspace, "fetch", *options, url, *names)
    return {refs[name] for name in names}


def run_remote_command(workspace: Workspace, *arguments: str) -> str:
    """Runs a Git command that uses the network, with a timeout and without interactive prompts."""
    with subprocess.Popen(
        ["git", *arguments],
        cwd=workspace.root,
        env=build_git_environment() | _NO_PROMPT_ENV | _NO_SSH_PROMPT_ENV | {"LC_ALL": "C"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            stdout, stderr = process.communicate(timeout=TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise CaribcheckError(f"timed out after {TIMEOUT_SECONDS} seconds") from error
        finally:
            if process.returncode is None:
                # The process group includes SSH or the HTTP helper. On SIGTERM Git removes its lock files.
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGTERM)
    if process.returncode:
        lines = [line for line in stderr.splitlines() if not line.startswith("hint:") and "atomic push" not in line]
        raise CaribcheckError(redact_credentials(" ".join(lines))[:600])
    return stdout


@contextmanager
def wrap_git_errors(url: str) -> Iterator[None]:
    try:
        yield
    except CaribcheckError as error:
        raise CaribcheckError(f"the Git remote, {url}, failed: {error}") from error
