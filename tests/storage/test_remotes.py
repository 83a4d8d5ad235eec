"""Tests releases to DVC remotes and a Git remote, as seen by readers and by the operator."""

# ruff: noqa: F811
import io
import shutil
import socket

import dvc.api
import pandas as pd
import pytest

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import CORPUS, RAW, Workspace
from caribcheck.pipeline.maintenance.prune import prune_workspace
from caribcheck.pipeline.maintenance.purge import purge_releases
from caribcheck.pipeline.promotion import roll_back_model
from caribcheck.storage.dvc_adapter import Remote
from caribcheck.storage.git_push import get_push_status, push_releases
from caribcheck.storage.releases import read_release
from caribcheck.storage.remote_setup import set_remotes
from tests.support.fake_site import FakeResponse
from tests.support.harness import WorkspaceHarness, run_command
from tests.support.releases import (
    SECRETS,
    list_tags,
    promote_model,
    read_contents,
    release_day,
    snapshot_tags,
    take_snapshot,
)
from tests.support.remote_fixtures import pushed_workspace, template_workspace, workspace  # noqa: F401
from tests.support.s3_server import NO_CREDENTIALS_ENV, S3Server

pytestmark = pytest.mark.slow
MODEL = "model-v1-corpus-v2"


def test_a_reader_gets_every_version_and_nothing_private(workspace, tmp_path):
    harness, git_remote = WorkspaceHarness(workspace.root), tmp_path / "host.git"
    run_command("git", "init", "--bare", tmp_path / "origin.git")
    harness.run_git("remote", "add", "origin", tmp_path / "origin.git")
    harness.run_git("tag", "user-tag")
    initial_snapshot = snapshot_tags(workspace, tmp_path / "before")
    # The earlier versions must come from the previous remotes.
    shutil.rmtree(workspace / ".dvc/cache")
    (result,) = harness.run_json(
        "remotes", "--public", "public", "--private", "private", "--git", "host.git", cwd=tmp_path
    )
    assert (result["public"], result["git"], result["unpushed"]) == (str(tmp_path / "public"), str(git_remote), [])
    assert snapshot_tags(workspace, tmp_path / "after") == initial_snapshot
    release_day(workspace, 3)
    assert list_tags(git_remote) == ["corpus-v1", "corpus-v2", "corpus-v3", MODEL] and not list_tags(
        tmp_path / "origin.git"
    )
    assert harness.run_git("status", "--porcelain") == ""
    expected = {tag: initial_snapshot[f"{tag}/{CORPUS}"] for tag in ("corpus-v1", "corpus-v2")}
    expected["corpus-v3"] = (workspace / CORPUS).read_bytes()

    git_objects = run_command(
        "git", "-C", git_remote, "cat-file", "--batch-all-objects", "--batch-check"
    ).stdout.splitlines()
    history = run_command(
        "git", "-C", git_remote, "show", *(line[:40] for line in git_objects if " tree " not in line)
    ).stdout
    assert sorted(read_contents(tmp_path / "public")) == sorted(expected.values())
    cells = "".join(pd.read_parquet(io.BytesIO(table)).to_csv() for table in expected.values())
    private_text = (
        b"".join(read_contents(tmp_path / "private")).decode("latin-1") + read_release(workspace, None, True).to_csv()
    )
    for secret in SECRETS:
        assert secret in private_text and secret not in history + cells + str(list(expected.values()))

    for directory in ("workspace", "private"):
        shutil.rmtree(tmp_path / directory)
    run_command("dvc", "get", git_remote.as_uri(), "data/corpus", "--rev", "corpus-v1", cwd=tmp_path)
    assert (tmp_path / "corpus/claims.parquet").read_bytes() == expected["corpus-v1"]
    assert {tag: dvc.api.read(CORPUS, git_remote.as_uri(), tag, mode="rb") for tag in expected} == expected
    run_command("git", "clone", "--branch", "corpus-v2", git_remote, tmp_path / "clone")
    WorkspaceHarness(tmp_path / "clone").run_dvc("pull", CORPUS)
    assert (tmp_path / "clone" / CORPUS).read_bytes() == expected["corpus-v2"]


def test_clone_with_private_access_restores_the_workspace(pushed_workspace, tmp_path):
    run_command("git", "clone", tmp_path / "host.git", tmp_path / "clone")
    clone = Workspace(tmp_path / "clone")
    WorkspaceHarness(clone.root).run_dvc("pull")
    for directory in ("data/raw", "data/reviews", "data/pool", "data/corpus", "models/current"):
        assert take_snapshot(clone / directory) == take_snapshot(pushed_workspace / directory) != {}
    set_remotes(clone, git=str(tmp_path / "host.git"))
    release_day(clone, 3)
    assert "corpus-v3" in list_tags(tmp_path / "host.git")
    # The first workspace must not overwrite it.
    remote_refs = run_command("git", "-C", tmp_path / "host.git", "show-ref").stdout
    release_day(pushed_workspace, 4)
    assert "conflicting tags corpus-v3" in get_push_status(pushed_workspace).error
    assert run_command("git", "-C", tmp_path / "host.git", "show-ref").stdout == remote_refs


def test_s3_allows_anonymous_reads_and_recovers_from_an_outage(workspace, tmp_path, monkeypatch):
    with S3Server(tmp_path / "s3") as s3:
        for name, value in (s3.env | {"AWS_MAX_ATTEMPTS": "1"}).items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr("s3fs.S3FileSystem.retries", 1)
        public_url, private_url, git_remote = f"s3://{s3.PUBLIC}/corpus", f"s3://{s3.PRIVATE}", tmp_path / "host.git"
        with pytest.raises(CaribcheckError, match="allows anonymous reads"):
            set_remotes(workspace, public_url, f"s3://{s3.PUBLIC}/private", endpoint=s3.endpoint)
        assert not s3.list_keys(s3.PUBLIC)
        messages = set_remotes(workspace, f"{private_url}/corpus", endpoint=s3.endpoint)
        assert "Readers need credentials" in messages[-1]
        initial_snapshot = snapshot_tags(workspace, tmp_path / "before")
        set_remotes(workspace, public_url, f"{private_url}/data", str(git_remote), s3.endpoint)

        s3.stop_server()
        with pytest.raises(CaribcheckError, match=f"the private remote, {private_url}/data, failed: Could not connect"):
            release_day(workspace, 3)
        s3.start_server()
        queried_hashes, find_existing = [], Remote.find_existing
        monkeypatch.setattr(
            Remote,
            "find_existing",
            lambda remote, hashes: queried_hashes.extend(hashes) or find_existing(remote, hashes),
        )
        release_day(workspace, 3)
        first_md5 = run_command("md5sum", workspace / RAW / "crawl/reef/1.warc").stdout[:32]
        assert queried_hashes and first_md5 not in queried_hashes
        assert len(s3.list_keys(s3.PUBLIC)) == 3 and prune_workspace(workspace, False).copies
        shutil.rmtree(workspace / "storage")
        assert snapshot_tags(workspace, tmp_path / "after").items() > initial_snapshot.items()
        release_day(workspace, 4)
        release_day(workspace, 5)
        assert purge_releases(workspace, ["4"], False).files == 4 and len(s3.list_keys(s3.PUBLIC)) == 4
        history = run_command("git", "-C", git_remote, "log", "--all", "--patch").stdout
        assert not any(s3.env[name] in history for name in s3.env.keys() - NO_CREDENTIALS_ENV.keys())

        for name in s3.env.keys() - NO_CREDENTIALS_ENV.keys():
            monkeypatch.delenv(name)
        run_command("dvc", "get", git_remote.as_uri(), CORPUS, "--rev", "corpus-v1", cwd=tmp_path)
        assert (tmp_path / "claims.parquet").read_bytes() == initial_snapshot[f"corpus-v1/{CORPUS}"]
        assert dvc.api.read(CORPUS, git_remote.as_uri(), "corpus-v5", mode="rb") == (workspace / CORPUS).read_bytes()
        run_command("git", "clone", "--branch", "corpus-v2", git_remote, tmp_path / "clone")
        run_command("dvc", "pull", f"{CORPUS}.dvc", cwd=tmp_path / "clone")
        assert (tmp_path / "clone" / CORPUS).read_bytes() == initial_snapshot[f"corpus-v2/{CORPUS}"]
        with pytest.raises(CaribcheckError, match="is read-only"):
            prune_workspace(Workspace(tmp_path / "clone"), False)
        with pytest.raises(CaribcheckError, match=r"the private remote, .* failed"):
            read_release(Workspace(tmp_path / "clone"), "1", use_pool=True)


def test_unsafe_remote_urls_are_rejected_without_changes(workspace, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "link").symlink_to(tmp_path / "all")
    (tmp_path / "file").touch()
    shutil.copytree(workspace / "storage/private", tmp_path / "copy")
    initial_state = take_snapshot(workspace.root), WorkspaceHarness(workspace.root).run_git("show-ref")
    for options, message in [
        ({"public": "all", "private": "all/"}, "is or contains the private remote"),
        ({"public": "link", "private": "all/x/../private"}, "is or contains the private remote"),
        ({"public": "s3://b", "private": "s3://b//private"}, "is or contains the private remote"),
        ({"public": "."}, "is or contains"),
        ({"public": "copy"}, "contains a copy of"),
        ({"private": "workspace/mine"}, "inside the workspace"),
        ({"public": "file/remote"}, "the public remote, .* failed: .*Not a directory"),
        ({"public": "nope://x"}, "the public remote, nope://x, failed"),
        ({"public": ""}, "needs a directory"),
        ({"private": "100%(x)s"}, "cannot be a DVC remote"),
        ({"private": "%(url)s"}, "cannot be a DVC remote"),
        ({"private": "two\nlines"}, "contains a control character"),
        ({"git": "host.git"}, "--git needs --public"),
        ({"public": "all", "git": "copy"}, "the Git remote, .* does not appear to be a git repository"),
        ({"git": "https://token@127.0.0.1/x.git"}, "must not contain a password"),
        ({"private": "s3://key:secret@b"}, "must not contain a password"),
        ({"public": "all", "endpoint": "http://127.0.0.1"}, "--endpoint needs a remote"),
    ]:
        with pytest.raises(CaribcheckError, match=message):
            set_remotes(workspace, **options)
    assert (take_snapshot(workspace.root), WorkspaceHarness(workspace.root).run_git("show-ref")) == initial_state


def test_manually_configured_remotes_are_validated(workspace, tmp_path):
    harness, config_path, git_remote = (
        WorkspaceHarness(workspace.root),
        workspace / ".dvc/config",
        tmp_path / "host.git",
    )
    default_config = config_path.read_text()
    for text, message in [
        (default_config.replace("../storage/public", "../storage"), "is or contains the private remote"),
        (f"{default_config}['remote \"x\"']\nurl = s3://x\nsecret_access_key = word\n", "contains `secret_access_key`"),
    ]:
        config_path.write_text(text)
        with pytest.raises(CaribcheckError, match=message):
            release_day(workspace, 3)
    config_path.write_text(default_config)
    run_command("git", "init", "--bare", git_remote)
    harness.run_git("remote", "add", "releases", git_remote)
    with pytest.raises(CaribcheckError, match="so readers cannot access it"):
        push_releases(workspace)
    # The remotes are moved without copying the data of the first tags.
    config_path.write_text(default_config.replace("../storage", str(tmp_path)))
    release_day(workspace, 3)
    assert len(list_tags(git_remote)) == 4 and len(read_contents(tmp_path / "public")) == 3

    harness.run_git("add", "--force", "data/raw/crawl/reef/1.warc")
    harness.run_git("-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "--message", "Oops")
    release_day(workspace, 4)
    assert get_push_status(workspace) == (str(git_remote), [], None) and "corpus-v4" in list_tags(git_remote)
    assert SECRETS[0] not in run_command("git", "-C", git_remote, "log", "--all", "--patch").stdout
    assert dvc.api.read(CORPUS, git_remote.as_uri(), "corpus-v4", mode="rb") == (workspace / CORPUS).read_bytes()


def test_tag_with_missing_data_is_not_pushed_and_pushed_tag_is_not_moved(workspace, tmp_path):
    harness = WorkspaceHarness(workspace.root)
    urls = [str(tmp_path / name) for name in ("public", "private", "host.git")]
    harness.run_git("update-ref", "refs/remotes/origin/main", "corpus-v1^{commit}")
    initial_refs = [harness.run_git("rev-parse", tag) for tag in ("corpus-v1", "corpus-v2")]
    shutil.rmtree(workspace / ".dvc/cache")
    (workspace / "storage").rename(tmp_path / "unmounted")
    with pytest.raises(CaribcheckError, match=r"no remote or cache has data/corpus/claims\.parquet of corpus-v1"):
        set_remotes(workspace, *urls)
    with pytest.raises(CaribcheckError, match="no remote or cache has"):
        push_releases(workspace)
    assert not list_tags(tmp_path / "host.git")
    (tmp_path / "unmounted").rename(workspace / "storage")
    assert "configured with a previous public remote: corpus-v1. " in set_remotes(workspace, *urls)[-1]
    v1_ref, v2_ref = (harness.run_git("rev-parse", tag) for tag in ("corpus-v1", "corpus-v2"))
    assert (
        v1_ref == initial_refs[0] and harness.run_git("diff", "--name-only", initial_refs[1], v2_ref) == ".dvc/config"
    )
    run_command("git", "clone", tmp_path / "host.git", tmp_path / "clone")
    table = dvc.api.read(CORPUS, str(tmp_path / "clone"), "corpus-v1", mode="rb")
    assert list(pd.read_parquet(io.BytesIO(table))["text"]) == list(read_release(workspace, "1", False)["text"])


def test_a_git_remote_that_is_down_gets_the_release_later(pushed_workspace, tmp_path):
    harness, git_remote = WorkspaceHarness(pushed_workspace.root), tmp_path / "host.git"
    git_remote.rename(tmp_path / "unmounted")
    assert release_day(pushed_workspace, 3)
    promote_model(pushed_workspace, "corpus-v3")
    assert get_push_status(pushed_workspace).unpushed == ["corpus-v3", "model-v2-corpus-v3"]
    assert "does not appear to be a git repository" in harness.expect_error("push")
    (tmp_path / "unmounted").rename(git_remote)
    assert not release_day(pushed_workspace, 3)
    assert list_tags(git_remote) == list_tags(pushed_workspace.root)
    assert get_push_status(pushed_workspace) == (str(git_remote), [], None)
    roll_back_model(pushed_workspace, None)
    assert "Roll back" in run_command("git", "-C", git_remote, "log", "-1").stdout

    # Another user commits to the remote. No tag is pushed without its branch, and there is no force push.
    run_command("git", "clone", git_remote, tmp_path / "clone")
    identity_options = ("-c", "user.name=A", "-c", "user.email=a@example.org")
    WorkspaceHarness(tmp_path / "clone").run_git(*identity_options, "commit", "--allow-empty", "--message", "Theirs")
    WorkspaceHarness(tmp_path / "clone").run_git("push")
    release_day(pushed_workspace, 4)
    assert "git pull --no-rebase releases" in get_push_status(pushed_workspace).error
    assert "corpus-v4" not in list_tags(git_remote)
    harness.run_git(*identity_options, "pull", "--no-rebase", "releases", "main")
    assert (
        push_releases(pushed_workspace) == ["corpus-v4"]
        and "Theirs" in run_command("git", "-C", git_remote, "log").stdout
    )


def test_unresponsive_or_password_protected_git_remote_does_not_block(pushed_workspace, monkeypatch, site_factory):
    harness = WorkspaceHarness(pushed_workspace.root)
    site = site_factory(
        faults={"/x.git/info/refs": FakeResponse("", status=401, headers={"WWW-Authenticate": 'Basic realm="x"'})}
    )
    harness.run_git("remote", "set-url", "releases", f"{site.url}/x.git")
    with pytest.raises(CaribcheckError, match="terminal prompts disabled"):
        push_releases(pushed_workspace)
    monkeypatch.setattr("caribcheck.storage.git_remote.TIMEOUT_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as server:
        harness.run_git("remote", "set-url", "releases", f"http://me:word@127.0.0.1:{server.getsockname()[1]}/x.git")
        with pytest.raises(CaribcheckError, match="timed out after") as error:
            push_releases(pushed_workspace)
    assert "word" not in f"{error.value} {get_push_status(pushed_workspace)}"


def test_unmounted_remote_directory_fails_the_release(pushed_workspace, tmp_path):
    initial_state = take_snapshot(pushed_workspace / "data/pool"), list_tags(pushed_workspace.root)
    (tmp_path / "public").rename(tmp_path / "unmounted")
    with pytest.raises(CaribcheckError, match=r"the public remote, .* mount it"):
        release_day(pushed_workspace, 3)
    assert (take_snapshot(pushed_workspace / "data/pool"), list_tags(pushed_workspace.root)) == initial_state
    set_remotes(pushed_workspace, public=str(tmp_path / "public"))
    assert release_day(pushed_workspace, 3) and len(read_contents(tmp_path / "public")) == 3


def test_release_from_an_earlier_tag_is_rejected(workspace):
    harness = WorkspaceHarness(workspace.root)
    harness.run_git("checkout", "corpus-v1")
    with pytest.raises(CaribcheckError, match="does not contain the latest release, corpus-v2"):
        release_day(workspace, 3)
    assert len(read_contents(workspace / "storage/public")) == 2
    # After a rebase the tags are not on the branch, but the branch still contains the release.
    harness.run_git("checkout", "main")
    harness.run_git("-c", "user.name=A", "-c", "user.email=a@example.org", "rebase", "--force-rebase", "corpus-v1")
    assert release_day(workspace, 3)
