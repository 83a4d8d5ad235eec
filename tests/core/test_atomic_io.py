"""Tests atomic file writes."""

import os

from caribcheck.core.atomic_io import write_json


def test_write_deletes_stale_temporary_files(tmp_path):
    stale_file, recent_file, unrelated_file = (
        tmp_path / f".{name}.partial" for name in ("a[1].json.7", "a[1].json.8", "b.json.7")
    )
    for file in (stale_file, recent_file, unrelated_file):
        file.touch()
    for file in (stale_file, unrelated_file):
        os.utime(file, (0, 0))
    write_json(tmp_path / "a[1].json", {})
    assert [file.exists() for file in (stale_file, recent_file, unrelated_file)] == [False, True, True]
