"""Times `caribcheck run --no-crawl --until release`: a first build, a day that adds 1%, and a run with nothing new.

Up to 100,000 rows it starts from archived pages, with the real models. Above, it starts from extracted claims, with
fake models. It resumes after an interruption; delete its directory to measure again.
"""

import argparse
import re
import shutil
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import psutil
import yaml

from benchmarks.markdown import print_header, print_row
from benchmarks.speed.fake_models import ITEMS
from benchmarks.speed.synthetic_claims import Claim, generate_claims
from benchmarks.speed.synthetic_pages import assign_publication, render_page
from caribcheck.cache.item_cache import get_user_cache_dir
from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.records.schema import Item, compute_claim_id, items_to_frame, write_records
from caribcheck.core.text.urls import format_section
from caribcheck.core.workspace import PARAMS, Workspace
from caribcheck.crawlers.archive import Archive
from caribcheck.crawlers.warc import Download, serialize_record
from caribcheck.pipeline.processes import build_cli_command

_MAX_PAGES = 100_000
# Translating a claim costs as much as the rest of the pipeline on twenty. With few claims to translate, the first
# build is cheap, which overestimates the relative cost of a daily run.
_LANGUAGES_OF_PAGES = {"en": 93.5, "es": 1, "fr": 0.5, "ht": 3, "pap": 1.5, "nl": 0.5}
_LANGUAGES_OF_CLAIMS = {"en": 65, "es": 22, "fr": 8, "ht": 3, "pap": 1.5, "nl": 0.5}
_PAGES_PER_FILE = 100
_RUNS = ("first build", "a day", "nothing new")
_STEP = re.compile(r"\[\d+/\d+\] (\w+)")


def _archive_pages(workspace: Workspace, numbered_claims: Iterable[tuple[int, Claim]]) -> None:
    archive, buffers = Archive(workspace), defaultdict(list)

    def flush_source(name: str) -> None:
        (file := workspace.root.with_name("pages.warc.gz")).write_bytes(b"".join(buffers.pop(name)))
        archive.add_crawled_file(name, file)

    for index, claim in numbered_claims:
        source, url, published_at = assign_publication(claim, index)
        page = Download(
            url, {"Content-Type": "text/html; charset=utf-8"}, render_page(claim, source, url, published_at)
        )
        buffers[source.name].append(serialize_record(page, url, ""))
        if len(buffers[source.name]) == _PAGES_PER_FILE:
            flush_source(source.name)
    for name in list(buffers):
        flush_source(name)


def _build_item(index: int, claim: Claim) -> Item:
    source, url, published_at = assign_publication(claim, index)
    return Item(
        id=(claim_id := compute_claim_id(url, "")),
        text=claim.text,
        kind="rated" if claim.rating else "headline",
        source=source.name,
        origin="crawl",
        redistribute=True,
        edition=claim_id * 2,
        url=url,
        published=published_at,
        rating=claim.rating,
        presume_real=source.presume_real,
        trusted=True,
        section=format_section(url, ""),
        expected_language=claim.language,
        home=source.get_home_territories(url),
    )


def _add_rows(workspace: Workspace, start: int, end: int, from_pages: bool) -> None:
    numbered_claims = islice(
        enumerate(generate_claims(_LANGUAGES_OF_PAGES if from_pages else _LANGUAGES_OF_CLAIMS)), start, end
    )
    if from_pages:
        _archive_pages(workspace, numbered_claims)
    else:
        write_records(
            items_to_frame(_build_item(*entry) for entry in numbered_claims), workspace / ITEMS / f"{start:09}.parquet"
        )


def _reset_workspace(workspace: Workspace, from_pages: bool) -> None:
    shutil.rmtree(workspace.root, ignore_errors=True)
    subprocess.run(build_cli_command(workspace, "init"), check=True, stdout=sys.stderr)
    params = (
        yaml.safe_load((workspace / PARAMS).read_bytes()) | {"datasets": []} | ({} if from_pages else {"creoles": []})
    )
    (workspace / PARAMS).write_text(yaml.safe_dump(params))
    # The creole students are trained once per machine, so this is not timed.
    subprocess.run(build_cli_command(workspace, "run", "--only", "creoles"), check=True, stdout=sys.stderr)


def measure_memory(process: psutil.Process) -> int:
    """Returns the proportional set size of `process` and its descendants, in bytes."""
    total_bytes = 0
    with suppress(psutil.Error):
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                total_bytes += member.memory_full_info().pss
    return total_bytes


def _time_run(workspace: Workspace, from_pages: bool) -> dict[str, list[float]]:
    """Returns each step's wall time, CPU time and peak memory. The last step includes the report."""
    module = "caribcheck" if from_pages else "benchmarks.speed.fake_models"
    command = [sys.executable, "-m", module, "-C", str(workspace.root), "run", "--no-crawl", "--until", "release"]
    run = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    checkpoints, peaks, stop_event = [("start", time.monotonic(), 0.0)], defaultdict(int), threading.Event()

    def sample_memory() -> None:
        interval = 0.0
        while not stop_event.wait(max(interval, 0.25)):
            step_name, start_time = checkpoints[-1][0], time.thread_time()
            peaks[step_name] = max(measure_memory(run), peaks[step_name])
            # Sampling a large process is slow, so it is limited to about 5% of a core.
            interval = 20 * (time.thread_time() - start_time)

    threading.Thread(target=sample_memory, daemon=True).start()
    for line in run.stdout:
        if step := _STEP.match(line):
            checkpoints.append((step[1], time.monotonic(), sum(run.cpu_times()[:4])))
        sys.stderr.write(line)
    checkpoints.append(("", time.monotonic(), sum(run.cpu_times()[:4])))
    stop_event.set()
    if run.wait():
        raise SystemExit(f"`{' '.join(command)}` exited with status {run.returncode}")
    return {
        name: [end[1] - wall_time, end[2] - cpu_time, peaks[name] / 1e9]
        for (name, wall_time, cpu_time), end in pairwise(checkpoints)
    }


def _print_results(results: dict[str, Any]) -> None:
    print_header("Step", *(f"{run}: {value}" for run in _RUNS for value in ("s", "CPU s", "GB")))
    for run in _RUNS:
        wall_times, cpu_times, peaks = zip(*results[run].values(), strict=True)
        results[run]["all"] = [sum(wall_times), sum(cpu_times), max(peaks)]
    for step in results[_RUNS[0]]:
        print_row(step, *(f"{value:.1f}" for run in _RUNS for value in results[run][step]))
    build_totals, day_totals = (results[run]["all"] for run in _RUNS[:2])
    print(
        f"\nA day costs {day_totals[1] / build_totals[1]:.1%} of the first build's CPU time, "
        f"and {day_totals[0] / build_totals[0]:.1%} of its wall time."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int)
    parser.add_argument("--directory", type=Path, help="by default in the user's cache; it needs 45 KB a page")
    options = parser.parse_args()
    row_count, from_pages = options.rows, options.rows <= _MAX_PAGES
    directory = (options.directory or get_user_cache_dir() / "benchmarks" / f"scale-{row_count}").resolve()
    workspace, results = Workspace(directory / "workspace"), read_json(file := directory / "results.json")
    if _RUNS[0] not in results:
        _reset_workspace(workspace, from_pages)
        _add_rows(workspace, 0, row_count, from_pages)
        write_json(file, results := {_RUNS[0]: _time_run(workspace, from_pages), "rows": row_count})
    elif _RUNS[-1] not in results:
        # Completes the interrupted run without recording its time.
        _time_run(workspace, from_pages)
    if _RUNS[1] not in results:
        start = results["rows"]
        write_json(file, results := results | {"rows": start + row_count // 100})
        _add_rows(workspace, start, results["rows"], from_pages)
    for run in _RUNS[1:]:
        if run not in results:
            write_json(file, results := results | {run: _time_run(workspace, from_pages)})
    _print_results(results)


if __name__ == "__main__":
    main()
