"""Tests what a release leaves on disk and on the remotes: flushed files, no orphans, and no world-readable data."""

# ruff: noqa: F811
import hashlib
import json
import os
import shutil
from pathlib import Path

import dvc.api
import pandas as pd
import pytest

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import CORPUS, RAW, Workspace
from caribcheck.pipeline.maintenance.prune import prune_workspace
from caribcheck.pipeline.maintenance.repair import restore_workspace
from caribcheck.storage import transaction
from caribcheck.storage.git import Git
from caribcheck.storage.object_store import PENDING_UPLOADS
from caribcheck.storage.pointers import read_pointers
from caribcheck.storage.remote_setup import set_remotes
from tests.support.releases import list_tags, publish_release, read_contents, release_day
from tests.support.remote_fixtures import pushed_workspace, template_workspace, workspace  # noqa: F401

pytestmark = pytest.mark.slow


def interrupt_release(workspace, day):
    """Leaves the state of a release that is killed just before its commit, without running any handler."""

    def raise_interrupt(*_):
        patch.setattr(transaction, "_is_committed", lambda _: True)
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Git, "update_head", raise_interrupt)
        release_day(workspace, day)


def test_untagged_corpus_is_removed_by_the_next_run_or_by_prune(workspace):
    public_dir = workspace / "storage/public"
    (foreign_path := public_dir / "files/md5/00" / ("0" * 30)).parent.mkdir(exist_ok=True)
    foreign_path.write_text("another project's object")
    expected = sorted(read_contents(public_dir))
    interrupt_release(workspace, 3)
    assert len(read_contents(public_dir)) == len(expected) + 1
    transaction.recover_workspace(workspace)
    assert sorted(read_contents(public_dir)) == expected

    # Earlier versions did not record the upload.
    interrupt_release(workspace, 4)
    shutil.rmtree(workspace / PENDING_UPLOADS)
    assert prune_workspace(workspace, dry_run=True).orphans == 1 and sorted(read_contents(public_dir)) != expected
    assert prune_workspace(workspace, dry_run=False).orphans == 1 and sorted(read_contents(public_dir)) == expected


def test_prune_keeps_the_exports_that_the_user_tracks_with_dvc(workspace):
    corpus, hashes = pd.read_parquet(workspace / CORPUS), []
    for name in ("in directory", "uncommitted pointer", "stage output"):
        content = corpus.assign(text=name).to_parquet()
        hashes.append(md5 := hashlib.md5(content).hexdigest())
        for directory in (".dvc/cache", "storage/public"):
            (object_path := workspace / f"{directory}/files/md5/{md5[:2]}/{md5[2:]}").parent.mkdir(exist_ok=True)
            object_path.write_bytes(content)
    assert prune_workspace(workspace, dry_run=True).orphans == 3
    (manifest_path := workspace / f".dvc/cache/files/md5/00/{'0' * 30}.dir").parent.mkdir(exist_ok=True)
    manifest_path.write_text(json.dumps([{"md5": hashes[0], "relpath": "train.parquet"}]))
    (workspace / ".gitignore").write_text("!/subset.parquet.dvc\n")
    (workspace / "subset.parquet.dvc").write_text(f"outs:\n- md5: {hashes[1]}\n  path: subset.parquet\n")
    (workspace / "dvc.lock").write_text(f"md5: {hashes[2]}\n")
    Git(workspace.root).commit_paths(["dvc.lock"], "Run a stage")
    (workspace / "dvc.lock").unlink()
    assert prune_workspace(workspace, dry_run=True).orphans == 0


def test_corpus_that_only_a_remote_tag_references_is_kept(pushed_workspace, tmp_path):
    interrupt_release(pushed_workspace, 3)
    other_workspace = Workspace(shutil.copytree(pushed_workspace.root, tmp_path / "other"))
    assert publish_release(other_workspace)
    (tmp_path / "host.git").rename(tmp_path / "unmounted")
    transaction.recover_workspace(pushed_workspace)
    with pytest.raises(CaribcheckError, match="the Git remote"):
        prune_workspace(pushed_workspace, dry_run=False)
    (tmp_path / "unmounted").rename(tmp_path / "host.git")
    assert prune_workspace(pushed_workspace, dry_run=False).orphans == 0
    assert len(read_contents(tmp_path / "public")) == 3 and "corpus-v3" not in list_tags(pushed_workspace.root)


def test_release_flushes_its_data_before_the_commit_and_replaces_truncated_objects(workspace, monkeypatch):
    interrupt_release(workspace, 3)
    private_files = [file for file in (workspace / "storage/private").rglob("*") if file.is_file()]
    (page_path,) = (file for file in private_files if file.read_bytes().endswith(b"of day 3"))
    page_path.chmod(0o644)
    page_path.write_bytes(b"")
    page_path.chmod(0o444)
    flushed_paths, head = {}, Git(workspace.root).resolve_revision("HEAD")

    def record_flush(descriptor):
        is_committed = (workspace / ".git/refs/heads/main").read_text().strip() != head
        flushed_paths.setdefault(is_committed, set()).add(Path(f"/proc/self/fd/{descriptor}").readlink())

    monkeypatch.setattr(os, "fsync", record_flush)
    assert publish_release(workspace) and page_path.read_bytes().endswith(b"of day 3")
    (pointer,) = read_pointers(workspace, ["HEAD"], [CORPUS])
    corpus_path = workspace / f"storage/public/files/md5/{pointer.md5[:2]}/{pointer.md5[2:]}"
    staged_path = workspace / ".caribcheck/publishing/new/data/pool/claims.parquet"
    assert flushed_paths[False] >= {corpus_path, corpus_path.parent, page_path, staged_path, workspace / ".git/objects"}
    assert flushed_paths[True] >= {workspace / name for name in (".git/refs/heads", ".git/refs/tags", "data/pool")}


def test_archive_is_pushed_when_no_row_changes(workspace):
    (workspace / RAW / "crawl/reef/unparsed.warc").write_text("a page without a claim")
    (workspace / "dvc.lock").write_text("schema: '2.0'\n")
    assert not publish_release(workspace)
    assert b"a page without a claim" in read_contents(workspace / "storage/private")
    assert read_pointers(workspace, ["HEAD"], [RAW]).keys() != read_pointers(workspace, ["corpus-v2"], [RAW]).keys()


def test_special_characters_in_paths_and_an_existing_private_directory(workspace, tmp_path):
    name = "año\N{NO-BREAK SPACE}#1, [x]* 'y' 100% ${z} 語"
    workspace = Workspace(workspace.root.rename(tmp_path / f"{name} %(x)s"))
    public_dir, private_dir, git_dir = (tmp_path / name / role for role in ("public", "private", "host.git"))
    private_dir.mkdir(parents=True)
    private_dir.chmod(0o755)
    set_remotes(workspace, str(public_dir), str(private_dir), str(git_dir))
    (workspace / ".dvc/config").write_text("")  # As after `dvc config`, which cannot write these paths.
    assert list(restore_workspace(workspace)) == [".dvc/config was empty, and was restored from the last commit"]
    assert release_day(workspace, 3) and private_dir.stat().st_mode & 0o777 == 0o700
    assert dvc.api.read(CORPUS, str(git_dir), "corpus-v3", mode="rb") == (workspace / CORPUS).read_bytes()
