import os
import signal
import time

import pytest

from caribcheck.core import parallel
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.parallel import map_parallel


@pytest.mark.skipif(parallel._count_usable_cores() < 2, reason="workers need Linux and two cores")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_slow_jobs_use_workers_and_errors_propagate(monkeypatch):
    def run_job(job):
        if job == "fail":
            raise CaribcheckError("it failed")
        if job == "die":
            os.kill(os.getpid(), signal.SIGKILL)
        time.sleep(0.01)
        return job, os.getpid()

    assert {pid for _, pid in map_parallel(run_job, range(5))} == {os.getpid()}
    monkeypatch.setattr(parallel, "_MIN_PARALLEL_SECONDS", -1)
    jobs, pids = zip(*map_parallel(run_job, range(9), "working"), strict=True)
    assert jobs == tuple(range(9)) and os.getpid() not in pids[1:]
    for job, message in (("fail", "it failed"), ("die", "a worker process was killed")):
        with pytest.raises(CaribcheckError, match=message):
            list(map_parallel(run_job, [0, 1, job, 3]))
