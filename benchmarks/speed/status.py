"""Times `caribcheck status` in a workspace with a synthetic history: a release and a model decision on each day.

python -m benchmarks.speed.status [DAYS...]
"""

import resource
import statistics
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from caribcheck.core.workspace import Workspace
from caribcheck.pipeline.processes import build_cli_command
from caribcheck.pipeline.workspace_init import initialise_workspace
from tests.support.history import add_history

_RUNS = 5


def _measure_cpu_seconds(command: list[str]) -> float:
    start_usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    end_usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return end_usage.ru_utime + end_usage.ru_stime - start_usage.ru_utime - start_usage.ru_stime


def main(day_counts: list[int]) -> None:
    print("| Releases | CPU time |\n|---|---|")
    for day_count in day_counts:
        with tempfile.TemporaryDirectory() as directory:
            initialise_workspace(Path(directory), False)
            add_history(Path(directory), day_count, datetime.now(UTC))
            command = build_cli_command(Workspace(Path(directory)), "status")
            print(f"| {day_count:,} | {statistics.median(_measure_cpu_seconds(command) for _ in range(_RUNS)):.2f} s |")


if __name__ == "__main__":
    main([int(days) for days in sys.argv[1:]] or [1, 365, 1825])
