"""Tests which files a repair and `restore` replace and which they keep. The claims are model-written."""

import gzip
import json
import shutil
import time
from pathlib import Path

import pandas as pd
import pytest

from caribcheck.core.atomic_io import write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.reviews import ROW_PREFIX, add_review_batch
from caribcheck.core.records.schema import write_records
from caribcheck.core.workspace import BACKUPS, MANIFEST, POOL, POOL_CLAIMS, RAW, Workspace
from caribcheck.crawlers.archive import Archive
from caribcheck.crawlers.warc import Download, serialize_record
from caribcheck.pipeline.maintenance.repair import repair_workspace, restore_workspace
from caribcheck.pipeline.sources.imports import import_files
from caribcheck.storage.dvc_adapter import open_dvc
from caribcheck.storage.git import Git
from caribcheck.storage.releases import release_corpus
from caribcheck.storage.transaction import open_transaction
from caribcheck.transforms.extract.imports.claim_files import ImportOptions
from tests.support.faults import corrupt_file
from tests.support.harness import WorkspaceHarness


@pytest.fixture
def workspace(tmp_path):
    return Workspace(WorkspaceHarness.create_workspace(tmp_path / "workspace").root)


def import_claim(workspace, file_name, claim):
    """Imports a file with one claim and returns the path of its copy in the archive."""
    row = {"claim": claim, "rating": "False", "url": f"https://checks.org/{file_name}"}
    (file := workspace.root.with_name(file_name)).write_text(
        json.dumps([row]) if file_name.endswith(".json") else pd.DataFrame([row]).to_csv(index=False)
    )
    import_files(archive := Archive(workspace), [file], ImportOptions(), False, True)
    return archive.list_claim_files()[-1].file


def publish_release(workspace, version):
    with open_transaction(workspace, "Release", [RAW, POOL], [], f"corpus-v{version}") as staging_dir:
        (staging_dir / POOL).mkdir(parents=True)
        (staging_dir / POOL_CLAIMS).write_text(f"version {version}")


def run_repairs(workspace):
    # Longer than the file system's timestamp resolution, or the next integrity check would read every file again.
    time.sleep(0.05)
    return list(repair_workspace(workspace))


def test_corrupt_json_import_is_restored_and_unknown_file_is_kept(workspace):
    archived_file = import_claim(workspace, "checks.json", "The ministry will close 40 schools")
    publish_release(workspace, 1)
    archived_file.write_text(archived_file.read_text().replace("40", "48"))
    (backup := archived_file.with_name(archived_file.name.replace(".claims.json", ".json~"))).write_text("{}")
    assert len(run_repairs(workspace)) == 1
    assert "40 schools" in archived_file.read_text() and backup.exists()


def test_pool_is_restored_to_its_pointer_and_replaced_files_are_backed_up(workspace):
    import_claim(workspace, "checks.csv", "The port will close for 40 days")
    for version in (1, 2):
        publish_release(workspace, version)
    assert not run_repairs(workspace)
    for revision, version in (("corpus-v1", 1), ("-", 2)):
        WorkspaceHarness(workspace.root).run_git("checkout", revision)
        assert run_repairs(workspace) and not run_repairs(workspace)
        assert (workspace / POOL_CLAIMS).read_text() == f"version {version}"
    assert sorted(file.read_text() for file in (workspace / BACKUPS / POOL).iterdir()) == ["version 1", "version 2"]


def test_restore_recovers_deleted_files_and_keeps_unreleased_files(workspace):
    for day in ("Monday", "Friday"):
        import_claim(workspace, f"{day}.csv", f"The port will close on {day}")
    publish_release(workspace, 1)
    released_files = list((workspace / RAW / "imports").iterdir())
    import_claim(workspace, "new.csv", "The bridge will close for a year")
    initial_contents = {file: file.read_bytes() for file in (workspace / RAW / "imports").iterdir()}
    for file in released_files:
        file.unlink()
    with pytest.raises(CaribcheckError, match="caribcheck restore"):
        run_repairs(workspace)
    assert len(WorkspaceHarness(workspace.root).run_json("restore")[0]["repaired"]) == len(released_files)
    assert {file: file.read_bytes() for file in (workspace / RAW / "imports").iterdir()} == initial_contents
    assert not run_repairs(workspace)


def test_restore_repairs_corrupt_metadata_and_reports_a_missing_manifest(workspace):
    import_claim(workspace, "checks.csv", "The port will close for 40 days")
    publish_release(workspace, 1)
    (metadata_file,) = (workspace / RAW / "imports").glob("*.json")
    metadata_file.write_text(metadata_file.read_text().replace('"name"', '"nbme"'))
    assert len(list(restore_workspace(workspace))) == 1 and Archive(workspace).list_imports()[0].name == "checks.csv"
    for directory in (".dvc/cache", "storage"):
        shutil.rmtree(workspace / directory)
    with pytest.raises(CaribcheckError, match="nor in the private remote"):
        list(restore_workspace(workspace))


@pytest.mark.parametrize("is_committed", [False, True])
def test_corrupt_lockfile_and_hash_databases_are_reset(workspace, is_committed):
    import_claim(workspace, "checks.csv", "The port will close for 40 days")
    publish_release(workspace, 1)
    lockfile, content = workspace / "dvc.lock", "schema: '2.0'\nstages:\n  label:\n    cmd: caribcheck stage label\n"
    lockfile.write_text(content)
    if is_committed:
        Git(workspace.root).commit_paths(["dvc.lock"], "Add dvc.lock")
    with open_dvc(workspace) as dvc:
        databases = list(Path(dvc.repo.site_cache_dir).rglob("*.db"))
    for file in (lockfile, *databases):
        corrupt_file(file)
    database_message, lockfile_message = run_repairs(workspace)
    assert database_message.startswith("DVC's database") and lockfile_message.startswith("dvc.lock was corrupt")
    assert lockfile.read_text() == content if is_committed else not lockfile.exists()
    assert not run_repairs(workspace)


def test_modified_warc_of_the_same_size_is_reread(workspace):
    def read_digests():
        return [capture.response.digest for capture in Archive(workspace).iter_captures()]

    page = Download("https://news.org/1", {"Content-Type": "text/html"}, b"The port opens at 40")
    (file := workspace / RAW / "saved.warc").parent.mkdir(exist_ok=True)
    file.write_bytes(gzip.decompress(serialize_record(page, page.url, "")))
    original_digests = read_digests()
    time.sleep(0.05)
    file.write_bytes(file.read_bytes().replace(b"at 40", b"at 48"))
    assert read_digests() != original_digests


def test_candidate_with_a_withdrawn_row_is_not_released(workspace):
    write_records(
        pd.DataFrame([{"id": "a" * 16, "url": None, "import_id": None}]), workspace.get_records_path("validate")
    )
    write_json(workspace / MANIFEST, {"digest": "new"})
    add_review_batch(workspace, tombstones={ROW_PREFIX + "a" * 16: "asked"})
    with pytest.raises(CaribcheckError, match="withdrawn since"):
        release_corpus(workspace, lambda _: {})
    assert not WorkspaceHarness(workspace.root).run_git("tag")
