"""Tests the ignore rules, the checks of output paths, and independence from the user's Git configuration."""

import pytest

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.storage.allowlist import BUILTIN_PATHS, format_ignore_rules
from caribcheck.storage.dvc_adapter import open_dvc
from caribcheck.storage.git import Git
from caribcheck.storage.ignore_rules import install_ignore_rules
from caribcheck.storage.output_paths import require_safe_output_path
from tests.support.harness import REPO_ROOT, WorkspaceHarness

EXPORTS = ("review.csv", "pool", ".hidden", "out/pool.py", "data/x.csv", "reports/plots/x.csv", "pool.csv.dvc")


def write_files(root, paths):
    for path in paths:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).touch()


@pytest.fixture
def global_config(tmp_path, monkeypatch):
    """A global Git configuration in which every setting would break or alter a release."""
    (tmp_path / "ignore").write_text("*.lock\n*.dvc\ndata/\nmodels\n.dvc\n")
    (tmp_path / "attributes").write_text("* text filter=failing\n")
    (hook := tmp_path / "reference-transaction").write_text("#!/bin/sh\nexit 1\n")
    hook.chmod(0o755)
    (tmp_path / "gitconfig").write_text(
        f"[core]\nexcludesFile = {tmp_path}/ignore\nattributesFile = {tmp_path}/attributes\nhooksPath = {tmp_path}\n"
        'autocrlf = true\nsafecrlf = true\n[filter "failing"]\nclean = false\nrequired = true\n'
        "[commit]\ngpgSign = true\n[tag]\ngpgSign = true\n[gpg]\nprogram = false\n[user]\nuseConfigOnly = true\n"
    )
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))


def test_checkout_has_the_rules_of_a_workspace():
    assert (REPO_ROOT / ".gitignore").read_text().startswith(format_ignore_rules())


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_git_and_dvc_ignore_all_but_the_listed_paths(tmp_path, global_config, is_upgraded):
    workspace = Workspace(WorkspaceHarness.create_workspace(tmp_path / "workspace").root)
    gitignore = ("/data/raw\n" if is_upgraded else format_ignore_rules()) + "!/mine.py\n"
    (workspace / ".gitignore").write_text(gitignore)
    (workspace / ".git/info/exclude").write_text("# Mine\n")
    for _ in range(2):
        install_ignore_rules(workspace)
    with open_dvc(workspace) as dvc:
        paths = ("dvc.lock", "data/", "data/corpus/", "data/raw.dvc", "models/", "pool.csv.dvc")
        assert [path for path in paths if dvc.repo.scm.is_ignored(f"{workspace.root}/{path}")] == ["pool.csv.dvc"]
    write_files(workspace.root, (*BUILTIN_PATHS, *EXPORTS, "mine.py"))
    (git := Git(workspace.root)).run_command("add", "--all")
    assert set(git.run_command("ls-files").split()) == {*BUILTIN_PATHS, "mine.py"}
    exclude_text = (workspace / ".git/info/exclude").read_text()
    assert (workspace / ".gitignore").read_text() == gitignore
    assert exclude_text.count("BEGIN") == is_upgraded and exclude_text.endswith("# Mine\n")


def test_commit_and_tag_ignore_global_filters_hooks_and_failed_signing(tmp_path, global_config, monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "other.git"))
    (root := tmp_path / "repository").mkdir()
    (git := Git(root)).init_repository()
    (root / "table.csv").write_bytes(b"a\r\nb\n")
    git.commit_paths(["table.csv"], "Add")
    git.create_tag("corpus-v1", "Release", "HEAD")
    assert git.read_file("corpus-v1", "table.csv") == "a\r\nb\n" and not (tmp_path / "other.git").exists()


def test_export_cannot_reach_git_or_the_public_remote(harness, tmp_path):
    workspace = Workspace(harness.root)
    (workspace / ".dvc/config.local").write_text(f"['remote \"public\"']\nurl = {tmp_path}/public\n")
    with (workspace / ".gitignore").open("a") as gitignore:
        gitignore.write("!/docs/\n")
    write_files(workspace.root, ["tracked.csv"])
    harness.run_git("add", "--force", "tracked.csv")
    (workspace / "link.csv").symlink_to("params.yaml")
    for path, message in [
        ("README.md", "published with releases"),
        ("reports/plots/loss.csv", "published with releases"),
        ("link.csv", "published with releases"),
        ("storage/public/x.csv", "managed by caribcheck"),
        (".git/config", "managed by caribcheck"),
        ("../public/x.csv", "in the public remote"),
        ("tracked.csv", "Git tracks it"),
        ("docs/x.csv", "does not ignore it"),
    ]:
        with pytest.raises(CaribcheckError, match=message):
            require_safe_output_path(workspace, workspace / path, is_private=True)
    with pytest.raises(CaribcheckError, match="does not ignore it"):
        require_safe_output_path(Workspace(tmp_path / "other"), workspace / "docs/x.csv", is_private=True)
    require_safe_output_path(workspace, workspace / "docs/x.csv", is_private=False)
    for path in (*EXPORTS, ":(glob)*.csv", "../outside.csv"):
        require_safe_output_path(workspace, workspace / path, is_private=True)
