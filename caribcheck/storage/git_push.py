"""Pushes releases to the Git remote `releases`, and to no other remote."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import CaribcheckError, CorruptFileError
from caribcheck.core.progress import log
from caribcheck.core.workspace import PROMOTION, SCRATCH, STATE, Workspace
from caribcheck.storage import remote_config
from caribcheck.storage.allowlist import PUBLISH_KEY
from caribcheck.storage.git import CORPUS_TAG_PREFIX, MODEL_TAG_PREFIX, Git
from caribcheck.storage.git_remote import (
    GIT_REMOTE,
    RemoteRefs,
    get_push_url,
    list_remote_refs,
    run_remote_command,
    wrap_git_errors,
)
from caribcheck.storage.history_filter import HistoryFilter, read_tag_copies
from caribcheck.storage.object_store import ObjectStore
from caribcheck.storage.pointers import TRACKED_PATHS
from caribcheck.storage.remote_config import DVC_CONFIG, PRIVATE, PUBLIC, get_local_path, redact_credentials

# The remote's refs after the last push, and the error of the last failed attempt.
_PUSH_STATE_FILE = f"{STATE}/pushed.json"
# An untagged commit is pushed if it changes one of these paths: a rollback, reviews, or a promotion decision.
_WATCHED_PATHS = (*(f"{path}.dvc" for path in TRACKED_PATHS), PROMOTION, DVC_CONFIG)
_PUSH_OPTIONS = ("--atomic", "--no-follow-tags", "--no-recurse-submodules", "--no-signed")


class PushStatus(NamedTuple):
    # The URL of the Git remote, without credentials. None if it is not configured.
    remote: str | None
    # The unpushed tags, or the branch name if only commits are unpushed.
    unpushed: list[str]
    error: str | None


def get_push_status(workspace: Workspace) -> PushStatus:
    """Returns the push status, without using the network or the workspace lock."""
    git = Git(workspace.root)
    if not (url := get_push_url(git)):
        return PushStatus(None, [], None)
    state = _read_push_state(workspace, redact_credentials(url))
    unpushed_refs = [tag for tag, target in _get_tag_hashes(git).items() if state.get("tags", {}).get(tag) != target]
    pushed_head = state.get("head")
    # A detached HEAD that lacks the last pushed commit is an earlier version, which has nothing to push.
    branch = git.get_branch() or ("HEAD" if not pushed_head or git.contains_commit(pushed_head) else None)
    if branch and not unpushed_refs:
        is_pushed = pushed_head and git.try_command("diff", "--quiet", pushed_head, "HEAD", "--", *_WATCHED_PATHS) == ""
        unpushed_refs = [] if is_pushed else [branch]
    return PushStatus(redact_credentials(url), unpushed_refs, state.get("error") if unpushed_refs else None)


def push_releases(workspace: Workspace, force_check: bool = False) -> list[str]:
    """Returns the pushed refs. `force_check` queries the remote even if none is pending. Needs the workspace lock."""
    url, unpushed_refs, _ = get_push_status(workspace)
    if not url or not (unpushed_refs or force_check):
        return []
    try:
        pushed_refs = _push_refs(workspace)
    except CaribcheckError as error:
        cause = " ".join(str(error).split())
        write_json(workspace / _PUSH_STATE_FILE, _read_push_state(workspace, url) | {"remote": url, "error": cause})
        raise CaribcheckError(_format_push_error(PushStatus(url, unpushed_refs, cause))) from error
    git = Git(workspace.root)
    state = {"remote": url, "tags": _get_tag_hashes(git), "head": git.resolve_revision("HEAD")}
    write_json(workspace / _PUSH_STATE_FILE, state)
    return pushed_refs


def try_push_releases(workspace: Workspace) -> None:
    """Logs a failed push instead of raising, so that the release and training succeed while the Git remote is down."""
    try:
        if pushed_refs := push_releases(workspace):
            log.info("  pushed %s", format_names(pushed_refs))
    except CaribcheckError as error:
        log.warning("  %s", error)


def delete_remote_tags(workspace: Workspace, tags: Sequence[str]) -> None:
    """Deletes `tags` from the Git remote, if it has them."""
    if url := get_push_status(workspace).remote:
        with wrap_git_errors(url):
            run_remote_command(workspace, "push", *_PUSH_OPTIONS, GIT_REMOTE, *(f":refs/tags/{tag}" for tag in tags))


def require_no_push_error(workspace: Workspace) -> None:
    if (status := get_push_status(workspace)).error:
        raise CaribcheckError(_format_push_error(status))


def _push_refs(workspace: Workspace) -> list[str]:
    git = Git(workspace.root)
    url = remote_config.parse_remotes(git.read_file("HEAD", DVC_CONFIG) or "").get(PUBLIC, {}).get("url", "")
    if get_local_path(url) and (not Path(url).is_absolute() or remote_config.is_inside_workspace(workspace, url)):
        raise CaribcheckError(
            f"the public remote, {url}, is a relative path or inside the workspace, so readers cannot access it: "
            "move it with `caribcheck remotes --public URL`"
        )
    remote_refs = list_remote_refs(workspace, get_push_url(git) or GIT_REMOTE)
    new_tags, branch = _list_new_tags(git, remote_refs.targets), _select_branch(git, remote_refs)
    if not new_tags and not branch:
        return []
    with ObjectStore(workspace) as store:
        if lost_paths := store.sync_revisions([*new_tags, "HEAD"])[1]:
            raise CaribcheckError(f"no remote or cache has {format_names(lost_paths)}: restore that, or delete the tag")
    rewrite_remote_urls(workspace, new_tags)
    history = HistoryFilter(git, [*(f"refs/tags/{tag}" for tag in new_tags), "HEAD"], remote_refs.targets.values())
    targets = {f"refs/tags/{tag}": history.filter_tag(tag) for tag in new_tags}
    if branch:
        targets[f"refs/heads/{branch}"] = history.filter_head(remote_refs.targets.get(f"refs/heads/{branch}"))
    if history.omitted_paths:
        hint = f"to publish a file, run `git config --add {PUBLISH_KEY} PATH`"
        log.warning("  not published: %s (%s)", format_names(sorted(history.omitted_paths)), hint)
    if refspecs := [f"{target}:{name}" for name, target in targets.items() if remote_refs.targets.get(name) != target]:
        run_remote_command(workspace, "push", *_PUSH_OPTIONS, GIT_REMOTE, *refspecs)
    if branch and (exposed_paths := history.list_unlisted_paths(targets[f"refs/heads/{branch}"])):
        hint = f"if a file is private, `git rm --cached` it and replace the remote; otherwise add it to {PUBLISH_KEY}"
        log.warning("  on the Git remote, but not on the allowlist: %s (%s)", format_names(exposed_paths), hint)
    return new_tags or ([branch] if branch and refspecs else [])


def _list_new_tags(git: Git, remote_targets: Mapping[str, str]) -> list[str]:
    tags, copies = _get_tag_hashes(git), read_tag_copies(git)
    pushed_tags = {tag: remote_targets[f"refs/tags/{tag}"] for tag in tags if f"refs/tags/{tag}" in remote_targets}
    if unmatched := [tag for tag, target in pushed_tags.items() if target not in (tags[tag], copies.get(tags[tag]))]:
        # A clone of the workspace has its tags but not their filtered copies, which have reproducible hashes.
        history = HistoryFilter(git, [f"refs/tags/{tag}" for tag in unmatched], remote_targets.values())
        if conflicts := [tag for tag in unmatched if history.filter_tag(tag) != pushed_tags[tag]]:
            raise CaribcheckError(f"conflicting tags {format_names(conflicts)}: only one workspace may push releases")
    return [tag for tag in tags if tag not in pushed_tags]


def _select_branch(git: Git, remote_refs: RemoteRefs) -> str | None:
    """Returns the remote branch that HEAD advances, or None. For a detached HEAD, that is the default branch."""
    local_branch = git.get_branch()
    branch = local_branch or remote_refs.default_branch or "main"
    remote_head = remote_refs.targets.get(f"refs/heads/{branch}")
    if not remote_head or git.contains_commit(remote_head):
        return None if remote_head == git.resolve_revision("HEAD") else branch
    if local_branch:
        command = f"git pull --no-rebase {GIT_REMOTE} {branch}"
        raise CaribcheckError(f"the remote branch {branch} has unmerged commits: merge them with `{command}`")
    return None


def rewrite_remote_urls(workspace: Workspace, tags: Sequence[str]) -> None:
    """Rewrites each tag that was never pushed to use the current remotes, because readers use the tag's remote URLs."""
    git = Git(workspace.root)
    current_remotes, *tag_remotes = remote_config.read_remotes_at(workspace, ["HEAD", *tags])
    for tag, remotes in zip(tags, tag_remotes, strict=True):
        has_moved = any(remotes.get(role) != current_remotes.get(role) for role in (PUBLIC, PRIVATE))
        if not has_moved or _is_on_remote(git, tag):
            continue
        config_path = workspace / SCRATCH / "dvc-config"
        config_path.parent.mkdir(parents=True, exist_ok=True)
        config_path.write_text(git.read_file("HEAD", DVC_CONFIG) or "", encoding="utf-8")
        if commit := git.create_commit(
            {DVC_CONFIG: config_path}, f"Name the remotes that hold {tag}", f"refs/tags/{tag}"
        ):
            git.move_tag(tag, commit)


def _is_on_remote(git: Git, tag: str) -> bool:
    """Returns whether the tag's commit, or its original commit, is on a Git remote, where others may have the tag."""
    revision = read_tag_copies(git).get(git.resolve_revision(f"refs/tags/{tag}") or "", f"refs/tags/{tag}")
    commit = git.try_command("merge-base", revision, "HEAD") or revision
    return bool(git.run_command("for-each-ref", "--count=1", "--contains", commit, "refs/remotes"))


def _get_tag_hashes(git: Git) -> dict[str, str]:
    patterns = (f"refs/tags/{prefix}[0-9]*" for prefix in (CORPUS_TAG_PREFIX, MODEL_TAG_PREFIX))
    options = ("--sort=version:refname", "--format=%(refname:strip=2) %(objectname)")
    return dict(map(str.split, git.run_command("for-each-ref", *options, *patterns).splitlines()))


def _read_push_state(workspace: Workspace, url: str) -> dict[str, Any]:
    """Returns an empty dict if the state is missing or corrupt. The next push then queries the remote again."""
    with suppress(CorruptFileError):
        return state if (state := read_json(workspace / _PUSH_STATE_FILE)).get("remote") == url else {}
    return {}


def _format_push_error(status: PushStatus) -> str:
    refs = format_names(status.unpushed) or "the releases"
    return f"{refs} could not be pushed to the Git remote {status.remote}: {status.error}"


def format_names(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + f" and {len(names) - 3} more" * (len(names) > 3)
