"""Tests of the artifact cache: atomic builds, concurrent builders, verification and index eviction."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from caribcheck.cache import artifact_cache
from caribcheck.cache.artifact_cache import (
    MANIFEST_FILE,
    copy_previous_file,
    get_or_build_artifact,
    get_or_build_index,
    is_valid_artifact,
)
from caribcheck.core.workspace import Workspace

CONTENT = b"weights" * 100


def write_model(directory):
    (directory / "tokenizer").mkdir()
    for name in ("model.bin", "tokenizer/vocabulary"):
        (directory / name).write_bytes(CONTENT)


def overwrite_file_in_place(file):
    """Changes the content, but neither the size nor the modification time."""
    status = file.stat()
    file.write_bytes(file.read_bytes()[::-1])
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.fixture
def directory(tmp_path):
    return tmp_path / "models/model"


@pytest.fixture
def checksum_calls(monkeypatch):
    files, compute_checksum = [], artifact_cache._compute_checksum
    monkeypatch.setattr(artifact_cache, "_compute_checksum", lambda file: files.append(file) or compute_checksum(file))
    return files


def test_concurrent_requests_build_once(directory):
    builds = []

    def build_slowly(output_dir):
        builds.append(output_dir)
        time.sleep(0.05)
        assert not directory.exists()
        write_model(output_dir)

    with ThreadPoolExecutor(4) as executor:
        assert set(executor.map(lambda _: get_or_build_artifact(directory, build_slowly), range(4))) == {directory}
    assert len(builds) == 1 and is_valid_artifact(directory)


def test_failed_or_killed_build_leaves_nothing(directory):
    def fail_build(output_dir):
        write_model(output_dir)
        raise OSError("the disk is full")

    with pytest.raises(OSError, match="the disk is full"):
        get_or_build_artifact(directory, fail_build)
    assert not list(directory.parent.iterdir())
    (directory.parent / "partial/abandoned").mkdir(parents=True)
    get_or_build_artifact(directory, write_model)
    assert list(directory.parent.iterdir()) == [directory] and not (directory / "abandoned").exists()


@pytest.mark.parametrize("trust_timestamps", [False, True])
@pytest.mark.parametrize("name", ["model.bin", "tokenizer/vocabulary", MANIFEST_FILE])
@pytest.mark.parametrize("corrupt_file", [overwrite_file_in_place, os.remove, lambda file: file.write_text("{}")])
def test_corrupt_artifact_is_rebuilt(directory, caplog, corrupt_file, name, trust_timestamps):
    corrupt_file(get_or_build_artifact(directory, write_model, trust_timestamps) / name)
    get_or_build_artifact(directory, write_model, trust_timestamps)
    assert (directory / "model.bin").read_bytes() == (directory / "tokenizer/vocabulary").read_bytes() == CONTENT
    assert is_valid_artifact(directory) and caplog.text.count("is corrupt") == 1


def test_trusted_copy_is_verified_once(directory, tmp_path, checksum_calls):
    copy_dir = shutil.copytree(get_or_build_artifact(directory, write_model), tmp_path / "copy")
    time.sleep(0.02)  # Longer than the resolution of file timestamps.
    for trust_timestamps, expected_count in ((True, 2), (True, 0), (False, 2)):
        checksum_calls.clear()
        assert is_valid_artifact(copy_dir, trust_timestamps) and len(checksum_calls) == expected_count


def test_only_the_previous_index_is_retained(tmp_path):
    directories = []
    for key in ("one", "two", "three"):
        directories.append(get_or_build_index(Workspace(tmp_path), "test", key, write_model))
        time.sleep(0.02)
    assert sorted(directories[0].parent.iterdir()) == sorted(directories[1:])


@pytest.mark.parametrize(
    ("version", "is_corrupt", "expected"), [("1", False, "oldnew"), ("2", False, "new"), ("1", True, "new")]
)
def test_previous_file_is_reused_only_if_valid_and_current(tmp_path, version, is_corrupt, expected):
    def append_text(text, cache_version):
        def build_index(output_dir):
            copy_previous_file(output_dir / "rows", cache_version)
            with (output_dir / "rows").open("a") as file:
                file.write(text)

        return get_or_build_index(Workspace(tmp_path), "test", text, build_index) / "rows"

    previous_path = append_text("old", "1")
    if is_corrupt:
        overwrite_file_in_place(previous_path)
    assert append_text("new", version).read_text() == expected
