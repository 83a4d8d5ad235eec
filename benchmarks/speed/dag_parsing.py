"""Times the parse of each DAG file, as Airflow's DAG processor does it: `python -m benchmarks.speed.dag_parsing`.

The processor imports Airflow once, and forks a process that fills a DagBag from one file and serialises its DAGs.
"""

import os
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

DAGS_DIRECTORY = Path(__file__).parents[2] / "dags"
_ROUNDS = 5


def time_parsing(file: Path) -> tuple[float, float]:
    """Returns the wall and CPU seconds."""
    from airflow.dag_processing.dagbag import DagBag
    from airflow.serialization.serialized_objects import DagSerialization

    start_time, cpu_start_time = time.perf_counter(), time.process_time()
    bag = DagBag(file)
    if bag.import_errors or not [DagSerialization.to_dict(dag) for dag in bag.dags.values()]:
        sys.exit(f"{file.name} defines no DAG: {bag.import_errors}")
    return time.perf_counter() - start_time, time.process_time() - cpu_start_time


def main() -> None:
    with TemporaryDirectory() as airflow_home:
        os.environ |= {"AIRFLOW_HOME": airflow_home, "AIRFLOW__LOGGING__LOGGING_LEVEL": "ERROR"}
        import airflow.dag_processing.manager  # noqa: F401

        print(f"| File | Seconds, median of {_ROUNDS} | Of CPU time |\n|---|---|---|")
        for file in sorted(DAGS_DIRECTORY.glob("[!_]*.py")):
            timings = []
            for _ in range(_ROUNDS):
                with ProcessPoolExecutor(1, get_context("fork")) as executor:
                    timings.append(executor.submit(time_parsing, file).result())
            wall_seconds, cpu_seconds = map(statistics.median, zip(*timings, strict=True))
            print(f"| `{file.name}` | {wall_seconds:.2f} | {cpu_seconds:.2f} |")


if __name__ == "__main__":
    main()
