"""Measures the CPU time to publish a day's files, by archive size, compared with `dvc add` and `dvc push`.

python -m benchmarks.speed.publishing [FILES...]
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from caribcheck.core.workspace import RAW, Workspace
from caribcheck.pipeline.maintenance.prune import prune_workspace
from caribcheck.pipeline.processes import prepare_environment
from caribcheck.pipeline.workspace_init import initialise_workspace
from caribcheck.storage.dvc_adapter import open_dvc
from caribcheck.storage.remote_setup import set_remotes
from caribcheck.storage.transaction import open_transaction

SOURCE_COUNT = 50


def write_crawl_files(workspace: Workspace, days: range) -> None:
    for source_index in range(SOURCE_COUNT):
        (directory := workspace / RAW / "crawl" / f"source-{source_index}").mkdir(parents=True, exist_ok=True)
        for day in days:
            (directory / f"{day:06}.warc.gz").write_bytes(os.urandom(1024))


def publish_archive(workspace: Workspace) -> None:
    with open_transaction(workspace, "A day", [RAW]):
        pass


def publish_with_dvc(workspace: Workspace) -> None:
    with open_dvc(workspace) as dvc:
        dvc.repo.add(RAW)
        dvc.repo.push([f"{RAW}.dvc"])


def time_job(job: Callable[[Workspace], object], workspace: Workspace) -> str:
    cpu_start_time = sum(os.times()[:4])
    job(workspace)
    return f"{sum(os.times()[:4]) - cpu_start_time:.1f} s"


def measure_publishing(directory: Path, file_count: int) -> list[str]:
    initialise_workspace(directory / "workspace", sample=True)
    workspace, day_count = Workspace(directory / "workspace"), file_count // SOURCE_COUNT
    set_remotes(workspace, str(directory / "public"), str(directory / "private"))
    write_crawl_files(workspace, range(day_count))
    row = [f"{file_count:,}", time_job(publish_archive, workspace)]
    for day, job in enumerate((publish_archive, publish_with_dvc), day_count):
        write_crawl_files(workspace, range(day, day + 1))
        row.append(time_job(job, workspace))
    return [*row, time_job(lambda workspace: prune_workspace(workspace, dry_run=False), workspace)]


if __name__ == "__main__":
    prepare_environment()
    print("| Files in the archive | First push | A day | A day, with `dvc add` and `dvc push` | `prune` of all |")
    print("|---" * 5 + "|")
    for size in map(int, sys.argv[1:] or (100, 2_000, 20_000)):
        with TemporaryDirectory() as temporary_dir:
            print("|", " | ".join(measure_publishing(Path(temporary_dir).resolve(), size)), "|", flush=True)
