"""A wrapper for the Git commands that a workspace needs."""

import json
import os
import re
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from caribcheck.core.atomic_io import flush_paths
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log

# The tag prefixes of releases and promoted models.
CORPUS_TAG_PREFIX, MODEL_TAG_PREFIX = "corpus-v", "model-v"
_Result = subprocess.CompletedProcess[str]
# Overrides of the user's settings that would change a commit's content, block it, or leave it unflushed.
_SETTINGS = {
    "core.attributesFile": os.devnull,
    "core.autocrlf": "false",
    "core.fsync": "all",
    "core.fsyncMethod": "fsync",
    "core.hooksPath": os.devnull,
    "core.safecrlf": "false",
    "core.splitIndex": "false",
    "core.useReplaceRefs": "false",
    "i18n.commitEncoding": "UTF-8",
    "i18n.logOutputEncoding": "UTF-8",
    # DVC reads neither SHA-256 repositories nor reftables.
    "init.defaultObjectFormat": "sha1",
    "init.defaultRefFormat": "files",
}
_SETTING_OPTIONS = [argument for key, value in _SETTINGS.items() for argument in ("-c", f"{key}={value}")]
# These select another repository or format. Git exports some of them to hooks, from which a command may be run.
_IGNORED_VARIABLES = re.compile(r"GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|DEFAULT_\w+|\w+_PATHSPECS)")


def build_git_environment() -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if not _IGNORED_VARIABLES.fullmatch(name)}
    return environment | {"GIT_ATTR_NOSYSTEM": "1"}


class Git:
    def __init__(self, root: Path) -> None:
        self._root = root

    def init_repository(self) -> None:
        if not (self._root / ".git").exists():
            self.run_command("-c", "init.defaultBranch=main", "init")

    def commit_paths(self, paths: Iterable[str], message: str) -> None:
        """Commits the changes to `paths`, leaving other staged and unstaged changes untouched."""
        files = {path: self._root / path for path in paths}
        if commit := self.create_commit(files, message):
            self.update_head(commit, message)
            self.reset_index(files)

    def create_commit(self, files: Mapping[str, Path], message: str, parent: str = "HEAD") -> str | None:
        """Creates a commit of `files` on top of `parent` without moving a ref. Returns None if the tree is the same."""
        base_commit = self.resolve_revision(f"{parent}^{{commit}}")
        path_list = "".join(f"{os.path.relpath(file, self._root)}\n" for file in files.values())
        blobs = self.run_command("hash-object", "-w", "--stdin-paths", stdin=path_list).split()
        entries = {path: f"100644 blob {blob}" for path, blob in zip(files, blobs, strict=True)}
        tree = self.write_tree(entries, base_commit)
        if base_commit and tree == self.resolve_revision(f"{base_commit}^{{tree}}"):
            return None
        return self.commit_tree(tree, [base_commit] if base_commit else [], message)

    def list_tree(self, commit: str) -> dict[str, str]:
        """Returns each file's mode, type and hash, by path."""
        records = self.run_command("ls-tree", "-r", "-z", "--full-tree", commit).split("\0")[:-1]
        return {path: entry for entry, _, path in (record.partition("\t") for record in records)}

    def write_tree(self, entries: Mapping[str, str], base_commit: str | None = None) -> str:
        """Returns the tree of `base_commit` plus `entries`, which are in the format of `list_tree`."""
        records = "".join(f"{entry}\t{path}\0" for path, entry in entries.items())
        with TemporaryDirectory() as temp_dir:
            index_env = {"GIT_INDEX_FILE": f"{temp_dir}/index"}
            self.run_command("read-tree", base_commit or "--empty", env=index_env)
            self.run_command("update-index", "-z", "--index-info", stdin=records, env=index_env)
            return self.run_command("write-tree", env=index_env).strip()

    def commit_tree(self, tree: str, parents: Sequence[str], message: str) -> str:
        options = [argument for parent in parents for argument in ("-p", parent)]
        return self._run_signing_command("commit", "commit-tree", *options, "-m", message, tree).strip()

    def update_head(self, commit: str, message: str) -> None:
        """Atomically moves HEAD to `commit`. Fails if HEAD is not the parent of `commit`."""
        self.require_no_merge()
        parent = self.resolve_revision(f"{commit}^") or ""
        self.flush_directories("objects")
        self.run_command(*self._identity_options, "update-ref", "-m", message, "HEAD", commit, parent)
        self.flush_directories("refs")

    def flush_directories(self, *names: str) -> None:
        """Flushes the named trees of the Git directory. Git flushes its files, but not their directory entries."""
        trees = (os.walk(self.git_dirs[1] / name) for name in names)
        flush_paths([*self.git_dirs, *(Path(directory) for tree in trees for directory, _, _ in tree)])

    def require_no_merge(self) -> None:
        if any((self.git_dirs[0] / name).exists() for name in ("MERGE_HEAD", "rebase-merge", "rebase-apply")):
            raise CaribcheckError(f"a Git merge or rebase is in progress in {self._root}: finish or abort it first")

    def reset_index(self, paths: Iterable[str]) -> None:
        """Resets the index entries of `paths` to HEAD, after a commit that bypassed the index."""
        self.run_command("reset", "--quiet", "--", *paths)

    def create_tag(self, name: str, message: str, commit: str) -> None:
        self._run_signing_command("tag", "tag", "--annotate", "--message", message, name, commit)
        self.flush_directories("objects", "refs")

    def move_tag(self, name: str, commit: str) -> None:
        """Moves the tag `name` to `commit`, keeping its message and date."""
        fields = "--format=%(creatordate:raw)%0a%(contents:subject)%0a%0a%(contents:body)"
        date, _, message = self.run_command("for-each-ref", fields, f"refs/tags/{name}").partition("\n")
        options = ("--annotate", "--force", "--message", message)
        self._run_signing_command("tag", "tag", *options, name, commit, env={"GIT_COMMITTER_DATE": date})
        self.flush_directories("objects", "refs")

    def resolve_revision(self, revision: str) -> str | None:
        return self.try_command("rev-parse", "--verify", "--quiet", revision)

    def contains_commit(self, commit: str, descendant: str = "HEAD") -> bool:
        return self.try_command("merge-base", "--is-ancestor", commit, descendant) is not None

    def get_branch(self) -> str | None:
        return self.try_command("symbolic-ref", "--quiet", "--short", "HEAD")

    @cached_property
    def git_dirs(self) -> list[Path]:
        """The worktree's Git directory and the common Git directory. Usually both are .git."""
        if (git_dir := self._root / ".git").is_dir():
            return [git_dir, git_dir]
        lines = self.run_command("rev-parse", "--git-dir", "--git-common-dir").splitlines()
        return [self._root / line for line in lines]

    def list_versions(self, prefix: str) -> dict[int, str]:
        """Returns the tags that start with `prefix` and a version number, keyed by that number."""
        tags = self.run_command("tag", "--list", "--no-column", f"{prefix}[0-9]*").split()
        return {int(re.split(r"\D", tag.removeprefix(prefix))[0]): tag for tag in reversed(tags)}

    def list_tags(self, prefix: str) -> list[str]:
        """Returns the version tags that start with `prefix`, oldest first."""
        return [tag for _, tag in sorted(self.list_versions(prefix).items())]

    def list_published_tags(self) -> list[str]:
        return self.list_tags(CORPUS_TAG_PREFIX) + self.list_tags(MODEL_TAG_PREFIX)

    def get_latest_tag(self, prefix: str) -> str | None:
        return next(reversed(self.list_tags(prefix)), None)

    def get_next_tag(self, prefix: str) -> str:
        return f"{prefix}{max(self.list_versions(prefix), default=0) + 1}"

    def find_tag(self, prefix: str, version: str) -> str | None:
        """Returns the tag that matches `version` (`3`, `v3`, `model-v3` or the full name), or None."""
        for number, tag in self.list_versions(prefix).items():
            if version in (tag, f"{number}", f"v{number}", f"{prefix}{number}"):
                return tag
        return None

    def read_file(self, revision: str, path: str) -> str | None:
        return self.read_files([(revision, path)])[0] or None

    def read_files(self, files: Iterable[tuple[str, str]]) -> list[str]:
        """Reads each (revision, path) pair in a single Git process. A missing file gives an empty string."""
        object_names = "".join(f"{revision}:{path}\n" for revision, path in files)
        # Each file is preceded by a delimiter line that cannot occur in these files, and followed by a newline.
        output = self.run_command("cat-file", "--batch=\x01", stdin=object_names)
        return [content.removesuffix("\n") for content in re.split(r"(?m)^(?:\x01|\S+ missing)\n", output)[1:]]

    def read_json(self, revision: str, path: str) -> dict[str, Any]:
        """Returns the JSON object at `path` in `revision`, or an empty dict if the file is missing."""
        return self.read_json_files([(revision, path)])[0]

    def read_json_files(self, files: Iterable[tuple[str, str]]) -> list[dict[str, Any]]:
        return [json.loads(content or "{}") for content in self.read_files(files)]

    def get_tag_times(self) -> dict[str, datetime]:
        fields = "--format=%(refname:strip=2) %(creatordate:unix)"
        return _parse_timestamps(self.run_command("for-each-ref", fields, "refs/tags"))

    def get_commit_times(self, path: str) -> dict[str, datetime]:
        """Returns the times of the commits that changed `path`, by hash, oldest first."""
        options = ("--ignore-missing", "--reverse", "--no-show-signature", "--format=%H %ct")
        return _parse_timestamps(self.run_command("log", *options, "HEAD", "--", path))

    @cached_property
    def _identity_options(self) -> list[str]:
        """Options that supply a default for an unset user name or email. Git's environment variables override them."""
        defaults = {"user.name": "caribcheck", "user.email": "caribcheck@localhost"}
        missing_keys = [key for key in defaults if not self.try_command("config", key)]
        return [argument for key in missing_keys for argument in ("-c", f"{key}={defaults[key]}")]

    def _run_signing_command(self, section: str, command: str, *arguments: str, env: Mapping[str, str] = {}) -> str:
        """Signs if `section`.gpgSign is set. A scheduled run often has no key, which must not block a release."""
        if self.try_command("config", "--type=bool", f"{section}.gpgSign") == "true":
            sign_option = "--sign" if command == "tag" else "--gpg-sign"
            try:
                return self.run_command(*self._identity_options, command, sign_option, *arguments, env=env)
            except CaribcheckError as error:
                log.warning("  the %s is unsigned, because signing failed: %s", section, " ".join(str(error).split()))
        return self.run_command(*self._identity_options, "-c", "tag.gpgSign=false", command, *arguments, env=env)

    def run_command(self, *arguments: str, stdin: str | None = None, env: Mapping[str, str] = {}) -> str:
        result = self._run_process(arguments, stdin, env)
        if result.returncode:
            raise CaribcheckError(f"Git exited with status {result.returncode} in {self._root}: {result.stderr}")
        return result.stdout

    def try_command(self, *arguments: str) -> str | None:
        """Returns the command's stripped output, or None if its exit status is nonzero."""
        result = self._run_process(arguments)
        return None if result.returncode else result.stdout.strip()

    def _run_process(self, arguments: Iterable[str], stdin: str | None = None, env: Mapping[str, str] = {}) -> _Result:
        # Binary mode, because text mode would translate the line endings of objects and paths.
        input_bytes = (stdin or "").encode(errors="surrogateescape")
        command, environment = ["git", *_SETTING_OPTIONS, *arguments], {**build_git_environment(), **env}
        try:
            result = subprocess.run(command, cwd=self._root, input=input_bytes, capture_output=True, env=environment)
        except FileNotFoundError as error:
            raise CaribcheckError("Git is not installed, or not on the PATH") from error
        stdout, stderr = result.stdout.decode(errors="surrogateescape"), result.stderr.decode(errors="replace")
        return subprocess.CompletedProcess(command, result.returncode, stdout, stderr)


def _parse_timestamps(output: str) -> dict[str, datetime]:
    lines = (line.partition(" ") for line in output.splitlines())
    return {name: datetime.fromtimestamp(int(seconds or 0), UTC) for name, _, seconds in lines}
