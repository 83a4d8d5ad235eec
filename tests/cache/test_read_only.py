import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import filelock  # noqa: F401  # The caches import it lazily, and the unprivileged user may be unable to.
import pytest

from caribcheck.cache import read_only
from caribcheck.cache.artifact_cache import get_or_build_index
from caribcheck.cache.item_cache import ItemCache
from caribcheck.cache.row_cache import RowCache
from caribcheck.core.workspace import Workspace

NOBODY_UID = 65534


@pytest.fixture
def workspace(monkeypatch):
    """Not under `tmp_path`, which only its owner can reach."""
    with tempfile.TemporaryDirectory() as directory:
        Path(directory).chmod(0o777)
        monkeypatch.setattr(tempfile, "tempdir", directory)
        read_only._create_temporary_dir.cache_clear()
        (root := Path(directory, "workspace")).mkdir()
        yield Workspace(root)
    read_only._create_temporary_dir.cache_clear()


@contextmanager
def make_read_only(root):
    """Root ignores permissions, so it becomes another user for the block."""
    for path in [root, *root.rglob("*")]:
        path.chmod(0o555)
    is_root = os.getuid() == 0
    if is_root:
        os.setresuid(NOBODY_UID, NOBODY_UID, 0)
    try:
        yield
    finally:
        if is_root:
            os.setresuid(0, 0, 0)


@pytest.mark.parametrize("state", ["filled", "missing", "corrupt"])
def test_read_only_item_cache_returns_stored_values_and_computes_the_others(workspace, state):
    cache = ItemCache(workspace.get_cache_path("vectors"), "1")
    if state != "missing":
        cache.get_or_compute(["a"], lambda keys: [("a", "stored")])
    if state == "corrupt":
        cache.path.write_bytes(b"not a database" * 100)
    with make_read_only(workspace.root):
        values = cache.get_or_compute(["a", "b"], lambda keys: [(key, "computed") for key in keys])
    assert values == {"a": "stored" if state == "filled" else "computed", "b": "computed"}


def test_read_only_row_cache_returns_stored_rows_and_computes_the_others(workspace):
    def map_rows(value, rows):
        return RowCache(workspace).map_batches("rows", lambda batch: [(value,)] * len(batch), rows, "1")

    map_rows("stored", [("a",)])
    with make_read_only(workspace.root):
        assert map_rows("computed", [("a",), ("b",)]) == [("stored",), ("computed",)]
        assert map_rows("computed", []) == []


def test_missing_index_is_built_once_in_a_private_directory(workspace):
    def get_index(key, content):
        return get_or_build_index(workspace, "checks", key, lambda directory: (directory / "rows").write_text(content))

    stored_dir = get_index("old", "stored")
    with make_read_only(workspace.root):
        assert get_index("old", "rebuilt") == stored_dir
        built_dir = get_index("new", "built")
        assert get_index("new", "rebuilt") == built_dir and (built_dir / "rows").read_text() == "built"
    (temporary_dir,) = workspace.root.parent.glob("caribcheck-cache-*")
    assert built_dir.is_relative_to(temporary_dir) and temporary_dir.stat().st_mode & 0o777 == 0o700


def test_temporary_directory_is_deleted_at_exit_or_after_a_kill(tmp_path):
    def run_process(last_statement):
        script = f"import os, caribcheck.cache.read_only as module; module._create_temporary_dir(); {last_statement}"
        subprocess.run([sys.executable, "-c", script], env=os.environ | {"TMPDIR": str(tmp_path)}, check=True)
        return len(list(tmp_path.iterdir()))

    assert (run_process("os._exit(0)"), run_process("pass")) == (1, 0)
