"""Tests the history that reaches the Git remote. The repositories have no DVC data, so each push is fast."""

import pytest

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.storage import git_push
from caribcheck.storage.git import Git
from caribcheck.storage.git_push import get_push_status, push_releases

PRIVATE_TEXT = "a private claim"
CONFIG = "['remote \"public\"']\nurl = s3://public\n"


class Repository(Git):
    def __init__(self, root):
        super().__init__(root)
        self.root, self.workspace = root, Workspace(root)

    def run_git(self, *arguments):
        return self.run_command("-c", "user.name=A", "-c", "user.email=a@example.org", *arguments).strip()

    def commit_files(self, files, message="Change"):
        for path, text in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_text(text)
        self.run_git("add", "--all", "--force", "--", ".", ":!.caribcheck")
        self.run_git("commit", "--message", message)

    def release_version(self, number):
        self.commit_files({"data/corpus/release.json": f'{{"tag": {number}}}'}, f"Release {number}")
        self.create_tag(f"corpus-v{number}", "Release", "HEAD")

    def push_refs(self):
        pushed_refs = push_releases(self.workspace, force_check=True)
        assert get_push_status(self.workspace)[1:] == ([], None)
        return pushed_refs

    def read_all_objects(self):
        return self.run_git("cat-file", "--batch-all-objects", "--batch")


@pytest.fixture
def remote(tmp_path):
    Git(tmp_path).run_command("init", "--bare", "--initial-branch=main", "host.git")
    return Repository(tmp_path / "host.git")


@pytest.fixture
def local(tmp_path, remote, monkeypatch):
    monkeypatch.setattr(git_push.ObjectStore, "sync_revisions", lambda *_: (0, []))
    (tmp_path / "workspace").mkdir()
    repository = Repository(tmp_path / "workspace")
    repository.init_repository()
    (repository.root / ".git/info/exclude").write_text(".caribcheck\n")
    repository.run_git("remote", "add", "releases", str(remote.root))
    repository.commit_files({".dvc/config": CONFIG})
    return repository


def test_unlisted_files_are_omitted_from_every_commit_and_kept_locally(local, remote):
    names = ("review.csv", "reports/plots/pool.csv", "data/corpus/charts/x.svg", 'é "\r\n.md', "LICENSE/pool")
    local.commit_files(dict.fromkeys(names, PRIVATE_TEXT), f"Save {PRIVATE_TEXT}")
    local.release_version(1)
    local.run_git("switch", "--create", "side")
    secret_config = f"{CONFIG}['remote \"other\"']\npassword = {PRIVATE_TEXT}\n"
    local.commit_files({"deleted-later": PRIVATE_TEXT, ".dvc/config": secret_config})
    local.run_git("tag", "model-v1-corpus-v1")
    local.run_git("revert", "--no-edit", "HEAD")
    local.commit_files({"params.yaml": "seed: 1"})
    local.run_git("switch", "main")
    local.release_version(2)
    local.run_git("merge", "--no-edit", "side")
    local_tags, head = local.run_git("show-ref", "--tags"), local.resolve_revision("HEAD")

    assert local.push_refs() == ["corpus-v1", "corpus-v2", "model-v1-corpus-v1"]
    assert PRIVATE_TEXT not in remote.read_all_objects()
    assert set(remote.list_tree("main")) == {".dvc/config", "data/corpus/release.json", "params.yaml"}
    assert [remote.read_json(f"corpus-v{number}", "data/corpus/release.json")["tag"] for number in (1, 2)] == [1, 2]
    assert local.run_git("show-ref", "--tags") == local_tags and local.contains_commit(head)
    assert local.list_tree("HEAD") == local.list_tree(head) and not local.run_git("status", "--porcelain")
    remote.run_git("fsck", "--strict")

    merge = local.resolve_revision("HEAD")
    assert local.push_refs() == [] and local.resolve_revision("HEAD") == merge
    local.release_version(3)
    assert local.push_refs() == ["corpus-v3"] and remote.contains_commit("corpus-v2", "corpus-v3")
    assert PRIVATE_TEXT not in remote.read_all_objects()


def test_filtered_history_merges_remote_commits_and_detects_conflicting_tags(local, remote, tmp_path):
    local.commit_files({"pool.csv": PRIVATE_TEXT})
    local.release_version(1)
    local.push_refs()
    Git(tmp_path).run_command("clone", str(remote.root), "clone")
    clone = Repository(tmp_path / "clone")
    clone.commit_files({"CONTRIBUTING.md": "Theirs"})
    clone.run_git("push")
    local.release_version(2)
    with pytest.raises(CaribcheckError, match="git pull --no-rebase releases main"):
        local.push_refs()
    local.run_git("pull", "--no-rebase", "--no-edit", "releases", "main")
    assert local.push_refs() == ["corpus-v2"] and (local.root / "pool.csv").read_text() == PRIVATE_TEXT
    assert remote.read_file("main", "CONTRIBUTING.md") == "Theirs" and PRIVATE_TEXT not in remote.read_all_objects()
    remote.run_git("tag", "--force", "corpus-v1", "main")
    with pytest.raises(CaribcheckError, match="conflicting tags corpus-v1"):
        local.push_refs()


def test_clone_of_a_filtered_workspace_continues_its_releases(local, remote, tmp_path):
    local.commit_files({"pool.csv": PRIVATE_TEXT})
    for number in (1, 2):
        local.release_version(number)
        local.push_refs()
    Git(tmp_path).run_command("clone", str(local.root), "clone")
    clone = Repository(tmp_path / "clone")
    clone.run_git("remote", "add", "releases", str(remote.root))
    clone.release_version(3)
    assert clone.push_refs() == ["corpus-v3"] and remote.contains_commit("corpus-v2", "corpus-v3")
    assert PRIVATE_TEXT not in remote.read_all_objects()


def test_file_already_on_the_remote_stays_until_it_is_listed_or_deleted(local, remote, caplog):
    local.commit_files({"notes.md": "Harmless", "old.csv": "Published by mistake"})
    local.run_git("push", "releases", "main")
    local.release_version(1)
    local.push_refs()
    assert remote.run_git("show-ref") == local.run_git("show-ref", "--heads", "--tags")
    assert "on the Git remote, but not on the allowlist: notes.md, old.csv" in caplog.text
    (local.root / "old.csv").unlink()
    local.commit_files({"notes.md": PRIVATE_TEXT})
    local.release_version(2)
    local.push_refs()
    assert remote.read_files([("main", "notes.md"), ("main", "old.csv")]) == ["Harmless", ""]
    local.run_git("config", "--add", "caribcheck.publish", "./notes.md")
    local.commit_files({"notes.md": "Edited"})
    local.release_version(3)
    local.push_refs()
    assert remote.read_file("main", "notes.md") == "Edited" and PRIVATE_TEXT not in remote.read_all_objects()


def test_detached_head_advances_the_default_branch_but_never_rewinds_it(local, remote):
    local.release_version(1)
    local.push_refs()
    local.run_git("switch", "--detach")
    local.release_version(2)
    local.push_refs()
    assert remote.resolve_revision("main") == (head := local.resolve_revision("HEAD"))
    local.run_git("switch", "--detach", "corpus-v1")
    assert not get_push_status(local.workspace).unpushed
    assert local.push_refs() == [] and remote.resolve_revision("main") == head
