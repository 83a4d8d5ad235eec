"""Derives the history to publish, in which only allowlisted files are added or changed.

A commit that needs no change keeps its hash. Any other is copied, so the workspace's own history is never rewritten.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from graphlib import TopologicalSorter

from caribcheck.storage.allowlist import read_allowlist
from caribcheck.storage.git import Git
from caribcheck.storage.remote_config import DVC_CONFIG, find_secret

# The message of a local merge whose second parent is the filtered copy of its first.
_MERGE_MESSAGE = "Merge the published history"
# Each ref is named after a local tag object, and points to its filtered copy.
_TAG_COPIES = "refs/caribcheck/published"
# Mode, type and hash by path.
_Entries = dict[str, str]


class HistoryFilter:
    """Filters the commits that `remote_objects`, the targets of the remote's refs, do not already contain."""

    def __init__(self, git: Git, revisions: Sequence[str], remote_objects: Collection[str]) -> None:
        self._git, self._allowlist = git, read_allowlist(git)
        revision_range = "".join(f"{line}\n" for line in (*revisions, *(f"^{target}" for target in remote_objects)))
        options = ("--ignore-missing", "--stdin", "--no-show-signature", "--format=%H %P%x00%s")
        self._parents: dict[str, list[str]] = {}
        self._merges: set[str] = set()
        for line in filter(None, git.run_command("log", *options, stdin=revision_range).split("\n")):
            hashes, _, subject = line.partition("\0")
            commit, *parents = hashes.split()
            if subject == _MERGE_MESSAGE and len(parents) == 2:
                self._merges.add(commit)
            self._parents[commit] = parents[1:] if commit in self._merges else parents
        self._copies: dict[str, str] = {}
        self._secret_checks: dict[str, bool] = {}
        self.omitted_paths: set[str] = set()

    def filter_tag(self, tag: str) -> str:
        """Returns the hash of the object to push as `tag`."""
        tag_hash, commit = self._git.run_command("rev-parse", f"refs/tags/{tag}", f"refs/tags/{tag}^{{commit}}").split()
        if (copy := self._filter_commit(commit)) == commit:
            return tag_hash
        if tag_hash != commit:
            _, _, content = self._git.run_command("cat-file", "tag", tag_hash).split("\n", 2)
            unsigned_content = re.split(r"(?m)^-----BEGIN .*-----$", content)[0]
            copy = self._write_object("tag", f"object {copy}\ntype commit\n{unsigned_content}")
        self._git.run_command("update-ref", f"{_TAG_COPIES}/{tag_hash}", copy)
        return copy

    def filter_head(self, remote_head: str | None) -> str:
        """Returns the commit to push as the branch, whose current commit on the remote is `remote_head`.

        A copy is merged into HEAD without changing any file. The merge gives `git pull` its base, and the next push
        the commit to continue from.
        """
        head = self._git.run_command("rev-parse", "HEAD").strip()
        copy = self._filter_commit(head)
        # The remote has an unfiltered commit if the user pushed it manually.
        if remote_head and not self._git.contains_commit(remote_head, copy):
            copy = self._git.commit_tree(f"{copy}^{{tree}}", [copy, remote_head], "Merge the remote branch")
        if not self._git.contains_commit(copy):
            merge = self._git.commit_tree(f"{head}^{{tree}}", [head, copy], _MERGE_MESSAGE)
            self._git.update_head(merge, _MERGE_MESSAGE)
        return copy

    def list_unlisted_paths(self, commit: str) -> list[str]:
        return [path for path, entry in self._git.list_tree(commit).items() if not self._is_allowed(path, entry)]

    def _filter_commit(self, tip: str) -> str:
        # Iterative, because a history can be deeper than Python's recursion limit.
        graph, pending_commits = {}, [tip]
        while pending_commits:
            if (commit := pending_commits.pop()) in self._parents and not (commit in graph or commit in self._copies):
                graph[commit] = self._parents[commit]
                pending_commits += graph[commit]
        for commit in filter(graph.__contains__, TopologicalSorter(graph).static_order()):
            parents = list(dict.fromkeys(self._copies.get(parent, parent) for parent in graph[commit]))
            self._copies[commit] = parents[0] if commit in self._merges else self._copy_commit(commit, parents)
        return self._copies.get(tip, tip)

    def _copy_commit(self, commit: str, parents: list[str]) -> str:
        entries = self._git.list_tree(commit)
        unlisted_paths = [path for path, entry in entries.items() if not self._is_allowed(path, entry)]
        if not unlisted_paths and parents == self._parents[commit]:
            return commit
        parent_trees = [self._git.list_tree(parent) for parent in parents]
        kept_entries = dict(entries)
        # An unlisted file that is already on the remote stays as it is there, unless the commit deletes it.
        for path in unlisted_paths:
            published_versions = [tree[path] for tree in parent_trees if path in tree]
            if entries[path] not in published_versions:
                self.omitted_paths.add(path)
                del kept_entries[path]
                kept_entries |= dict.fromkeys([path], published_versions[0]) if published_versions else {}
        if kept_entries == entries and parents == self._parents[commit]:
            return commit
        # The message of a commit that changes only omitted files may describe them.
        if parent_trees == [kept_entries]:
            return parents[0]
        return self._write_commit(commit, self._git.write_tree(kept_entries), parents)

    def _is_allowed(self, path: str, entry: str) -> bool:
        if path != DVC_CONFIG:
            return path in self._allowlist
        if entry not in self._secret_checks:
            self._secret_checks[entry] = not find_secret(self._git.run_command("cat-file", "-p", entry.split()[-1]))
        return self._secret_checks[entry]

    def _write_commit(self, original: str, tree: str, parents: Iterable[str]) -> str:
        """Keeps the authors, dates and message of `original`, so that a repeated copy has the same hash."""
        header, _, message = self._git.run_command("cat-file", "commit", original).partition("\n\n")
        fields = [line for line in header.split("\n") if line.startswith(("author ", "committer ", "encoding "))]
        lines = (f"tree {tree}", *(f"parent {parent}" for parent in parents), *fields, "", message)
        return self._write_object("commit", "\n".join(lines))

    def _write_object(self, object_type: str, content: str) -> str:
        return self._git.run_command("hash-object", "-w", "-t", object_type, "--stdin", stdin=content).strip()


def read_tag_copies(git: Git) -> dict[str, str]:
    """Returns the hash of each filtered tag by the hash of the local tag."""
    output = git.run_command("for-each-ref", "--format=%(refname:lstrip=-1) %(objectname)", _TAG_COPIES)
    return dict(map(str.split, output.splitlines()))
