"""Tests how a step's child process exits."""

import os
import signal
import sys

import psutil
import pytest
from joblib import Parallel, delayed

from caribcheck.core.errors import CaribcheckError
from caribcheck.pipeline.child_process import run_in_child


def write_worker_pids(output_path):
    output_path.write_text(" ".join(map(str, Parallel(2)(delayed(os.getpid)() for _ in range(2)))))


def test_idle_workers_neither_block_nor_outlive_a_step(tmp_path):
    run_in_child("step", write_worker_pids, tmp_path / "workers")
    assert not any(map(psutil.pid_exists, map(int, (tmp_path / "workers").read_text().split())))


@pytest.mark.parametrize(
    ("function", "argument", "message"),
    [
        (int, "x", "step failed with ValueError: invalid literal"),
        (signal.raise_signal, signal.SIGUSR1, "step received a signal: User defined signal 1"),
        (sys.exit, 5, "step exited with 5"),
    ],
)
def test_child_crash_is_reported_in_one_line(function, argument, message):
    with pytest.raises(CaribcheckError, match=message):
        run_in_child("step", function, argument)
