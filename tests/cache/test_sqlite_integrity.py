import sqlite3
from contextlib import closing

import pytest

from caribcheck.cache.sqlite_integrity import delete_database_if_corrupt, is_corruption_error


@pytest.fixture
def database_path(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "state.sqlite")) as db:
        db.execute("CREATE TABLE pages (url TEXT)")
    return path


@pytest.mark.parametrize("offset", [0, 47, 100, 4070, 4096])
def test_only_a_corrupt_database_is_deleted(database_path, offset):
    delete_database_if_corrupt(database_path)
    content = database_path.read_bytes()
    database_path.write_bytes(content[:offset] + b"\xfe" + content[offset + 1 :])
    delete_database_if_corrupt(database_path)
    assert not database_path.exists()


def test_locked_database_is_not_corrupt(database_path):
    with closing(sqlite3.connect(database_path)) as writer, closing(sqlite3.connect(database_path, timeout=0)) as db:
        writer.execute("BEGIN EXCLUSIVE")
        with pytest.raises(sqlite3.OperationalError) as error_info:
            db.execute("SELECT * FROM pages")
    assert not is_corruption_error(error_info.value)
