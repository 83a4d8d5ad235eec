"""Tests that a Git lock is removed only if no process, even an invisible one, can hold it."""

import os

import pytest

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.storage import locks
from caribcheck.storage.pointers import TRANSACTION_LOG


@pytest.fixture
def lock_path(tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "_TIMEOUT_SECONDS", 0)
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git/index.lock").touch()
    return tmp_path / ".git/index.lock"


def clear_locks(lock_path):
    locks.clear_stale_locks(Workspace(lock_path.parents[1]))


def test_open_lock_is_kept_until_it_is_closed(lock_path):
    with lock_path.open("ab"), pytest.raises(CaribcheckError, match="a process that has it open"):
        clear_locks(lock_path)
    clear_locks(lock_path)
    assert not lock_path.exists()


def test_lock_of_another_user_is_kept_unless_it_predates_the_boot(lock_path, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: lock_path.stat().st_uid + 1)
    with pytest.raises(CaribcheckError, match="a Git process of user"):
        clear_locks(lock_path)
    os.utime(lock_path, (0, 0))
    clear_locks(lock_path)
    assert not lock_path.exists()


def test_written_index_lock_is_kept_unless_a_killed_release_wrote_it(lock_path, tmp_path):
    lock_path.write_text("DIRC")
    with pytest.raises(CaribcheckError, match="git commit"):
        clear_locks(lock_path)
    (log_path := tmp_path / TRANSACTION_LOG).parent.mkdir(parents=True)
    log_path.touch()
    os.utime(log_path, ns=(0, lock_path.stat().st_mtime_ns))
    clear_locks(lock_path)
    assert not lock_path.exists()
