"""Tests the detection of a full disk."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from caribcheck.core.error_messages import format_expected_error


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_full_disk_is_detected_from_os_and_sqlite_errors():
    with pytest.raises(RuntimeError) as os_error:
        try:
            Path("/dev/full").write_text("a")
        except OSError as error:
            raise RuntimeError("could not save") from error
    with closing(sqlite3.connect(":memory:")) as db, pytest.raises(sqlite3.Error) as sqlite_error:
        db.executescript("PRAGMA max_page_count = 1; CREATE TABLE items (key)")
    assert all(
        format_expected_error(error_info.value).startswith("the disk is full")
        for error_info in (os_error, sqlite_error)
    )
    assert format_expected_error(RuntimeError("could not save")) is None
