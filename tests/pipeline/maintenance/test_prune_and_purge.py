"""Tests that `prune` and `purge` delete only what no remaining tag needs."""

# ruff: noqa: F811
import os
import shutil
import time

import dvc.api
import pytest

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import CORPUS, CURRENT_MODEL, POOL, RAW
from caribcheck.pipeline.maintenance.prune import prune_workspace
from caribcheck.pipeline.maintenance.purge import purge_releases
from caribcheck.pipeline.promotion import roll_back_model
from caribcheck.storage.dvc_adapter import open_dvc
from caribcheck.storage.remote_setup import set_remotes
from tests.support.harness import WorkspaceHarness, run_command
from tests.support.releases import (
    list_tags,
    promote_model,
    read_contents,
    release_day,
    snapshot_tags,
    take_snapshot,
)
from tests.support.remote_fixtures import pushed_workspace, template_workspace, workspace  # noqa: F401

pytestmark = pytest.mark.slow

MODEL = "model-v1-corpus-v2"


def test_pruning_removes_only_what_a_remote_has_and_breaks_no_tag(pushed_workspace, tmp_path):
    tag_snapshot, cache_dir = (
        snapshot_tags(pushed_workspace, tmp_path / "before"),
        pushed_workspace / ".dvc/cache/files/md5",
    )
    unpushed_file = cache_dir / "ab" / ("0" * 30)
    unpushed_file.parent.mkdir(exist_ok=True)
    unpushed_file.write_text("only here")
    # One object on the remote is missing and another is corrupt.
    remote_files = {file.read_bytes(): file for file in tmp_path.glob("private/files/md5/*/*")}
    remote_files[tag_snapshot["corpus-v1/data/pool/claims.parquet"]].unlink()
    corrupt_file = remote_files[tag_snapshot["corpus-v1/data/raw/crawl/reef/1.warc"]]
    corrupt_file.unlink()
    corrupt_file.write_text("corrupt")
    corrupt_file.chmod(0o444)
    (tmp_path / "private/candidates").mkdir()
    for name, age_days in (("abandoned", 8), ("fresh", 1)):
        (tmp_path / "private/candidates" / name).write_text(name)
        os.utime(tmp_path / "private/candidates" / name, (time.time() - age_days * 86_400,) * 2)

    initial_snapshots = take_snapshot(cache_dir), take_snapshot(tmp_path / "private")
    (result,) = WorkspaceHarness(pushed_workspace.root).run_json("prune", "--dry-run")
    assert (result["kept"], result["candidates"]) == (3, 1)
    assert (take_snapshot(cache_dir), take_snapshot(tmp_path / "private")) == initial_snapshots
    prune_result = prune_workspace(pushed_workspace, dry_run=False)
    assert prune_result.copies == result["copies"] + 2
    assert (prune_result.kept, prune_result.mended, prune_result.lost) == (1, 2, [])
    assert unpushed_file.exists() and read_contents(tmp_path / "private/candidates") == [b"fresh"]
    release_day(pushed_workspace, 3)
    assert tag_snapshot["corpus-v1/data/raw/crawl/reef/1.warc"] not in read_contents(cache_dir)
    for directory in (cache_dir, pushed_workspace / "storage"):
        shutil.rmtree(directory)
    assert snapshot_tags(pushed_workspace, tmp_path / "after").items() > tag_snapshot.items()


def test_pruning_with_default_remotes_keeps_dvc_reads_working(workspace, tmp_path):
    tag_snapshot = snapshot_tags(workspace, tmp_path / "before")
    # A remote's files are read-only, but root bypasses file permissions.
    setpriv_prefix = ("setpriv", "--bounding-set=-dac_override") * (os.geteuid() == 0 and bool(shutil.which("setpriv")))
    assert " 0 local copies" not in run_command(*setpriv_prefix, "caribcheck", "-C", workspace.root, "prune").stdout
    assert not prune_workspace(workspace, False).copies
    for path in ("data/raw/crawl/reef/1.warc", "data/pool/claims.parquet", CORPUS):
        assert dvc.api.read(path, str(workspace.root), "corpus-v1", mode="rb") == tag_snapshot[f"corpus-v1/{path}"]
    assert snapshot_tags(workspace, tmp_path / "after") == tag_snapshot

    set_remotes(workspace, str(tmp_path / "public"), str(tmp_path / "private"))
    assert prune_workspace(workspace, False).copies
    path = "data/pool/claims.parquet"
    assert dvc.api.read(path, str(workspace.root), "corpus-v1", mode="rb") == tag_snapshot[f"corpus-v1/{path}"]


def test_pruning_keeps_symlink_targets_of_the_archive(pushed_workspace):
    with open_dvc(pushed_workspace) as repository, repository.repo.config.edit("local") as config:
        config["cache"]["type"] = "symlink"
    with open_dvc(pushed_workspace) as repository:
        repository.repo.checkout([f"{RAW}.dvc"], relink=True)
    initial_snapshot = take_snapshot(pushed_workspace / RAW)
    assert (pushed_workspace / RAW / "crawl/reef/1.warc").is_symlink()
    assert prune_workspace(pushed_workspace, False).copies
    assert take_snapshot(pushed_workspace / RAW) == initial_snapshot


def test_a_purge_deletes_a_release_everywhere_and_breaks_no_other_tag(pushed_workspace, tmp_path):
    harness, git_remote = WorkspaceHarness(pushed_workspace.root), tmp_path / "host.git"
    promote_model(pushed_workspace, "better")
    release_day(pushed_workspace, 3)
    promote_model(pushed_workspace, "corpus-v3")
    # The tags reference the first remotes, and only the second remotes remain.
    set_remotes(pushed_workspace, str(tmp_path / "public-2"), str(tmp_path / "private-2"))
    for directory in (tmp_path / "public", tmp_path / "private", pushed_workspace / "storage"):
        shutil.rmtree(directory)
    tag_snapshot = snapshot_tags(pushed_workspace, tmp_path / "before")
    with pytest.raises(CaribcheckError, match="corpus-v3 is the latest"):
        purge_releases(pushed_workspace, ["2", "3"], False)
    roll_back_model(pushed_workspace, None)
    with pytest.raises(CaribcheckError, match="model-v2-corpus-v2 is the current model"):
        purge_releases(pushed_workspace, ["2"], False)
    roll_back_model(pushed_workspace, "3")
    harness.run_git("tag", "user-tag", "corpus-v2")
    assert purge_releases(pushed_workspace, ["2"], True).kept[:2] == [f"{CORPUS} of user-tag", f"{POOL} of user-tag"]
    harness.run_git("tag", "--delete", "user-tag")
    git_remote.rename(tmp_path / "unmounted")
    with pytest.raises(CaribcheckError, match=r"the Git remote, .* failed"):
        purge_releases(pushed_workspace, ["2"], False)
    (tmp_path / "unmounted").rename(git_remote)
    assert snapshot_tags(pushed_workspace, tmp_path / "unchanged") == tag_snapshot

    run_command("git", "-C", git_remote, "tag", "--delete", MODEL)
    (result,) = harness.run_json("purge", "corpus-v2")
    assert result["tags"] == ["corpus-v2", MODEL, "model-v2-corpus-v2"]
    assert result["kept"] == [f"{CURRENT_MODEL} of corpus-v3"]
    assert list_tags(git_remote) == list_tags(pushed_workspace.root) == ["corpus-v1", "corpus-v3", "model-v3-corpus-v3"]
    remaining_contents = [
        content
        for location in ("public-2", "private-2", "workspace/.dvc/cache")
        for content in read_contents(tmp_path / location)
    ]
    for path in (CORPUS, f"{POOL}/claims.parquet", f"{CURRENT_MODEL}/weights"):
        assert tag_snapshot[f"{MODEL}/{path}"] not in remaining_contents
    shutil.rmtree(pushed_workspace / ".dvc/cache")
    assert snapshot_tags(pushed_workspace, tmp_path / "after") == {
        path: content for path, content in tag_snapshot.items() if "corpus-v2" not in path
    }
    assert release_day(pushed_workspace, 4) and "corpus-v4" in list_tags(git_remote)
