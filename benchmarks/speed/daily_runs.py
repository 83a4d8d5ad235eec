"""Daily runs on a changing web, with random faults: `python -m benchmarks.speed.daily_runs [--days N] [--seed N]`.

Each day is a `caribcheck run`. On a day with a fault, another run follows. The second day and the last have no fault
and no site down, and add equally many articles. They train a model, as do the first day and any whose fault is in
training. The others stop after the release, which halves the benchmark's time.
"""

import argparse
import io
import random
import resource
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import dvc.api
import pandas as pd

from benchmarks.markdown import print_header, print_row
from caribcheck.core.pipeline_steps import CRAWL, PROMOTE, RELEASE, read_steps
from caribcheck.core.workspace import CORPUS, CURRENT_MODEL, Workspace
from caribcheck.pipeline.processes import prepare_environment
from caribcheck.storage.releases import read_latest_release
from tests.support import faults
from tests.support.changing_web import ChangingWeb
from tests.support.faults import FaultHarness, corrupt_file, truncate_file

_FAULT_RATE = 0.75
_OUTAGE_DAYS = 3
_TARGET_RATIO = 1.5
UNTIL_RELEASE = ("--until", RELEASE)
_KILL_TARGETS = {"parent": "the parent alone", "group": "the process group", "stage": "the step alone", "all": "all"}
# A released row keeps its split, so splits depend on the release history.
_HISTORY_COLUMNS = ["split"]


def kill_during_stage(harness: FaultHarness, rng: random.Random) -> str:
    steps = [step for step in read_steps(Workspace(harness.root)).list_names() if step not in (RELEASE, PROMOTE)]
    step, target = rng.choice(steps), rng.choice(list(_KILL_TARGETS))
    with faults.pause_during_step(harness, step) as run:
        run.kill_processes(target)
    return f"kill -9 of {_KILL_TARGETS[target]} in {step}"


def kill_after_random_delay(harness: FaultHarness, rng: random.Random) -> str:
    step = rng.choice([CRAWL, "extract", "dedupe", "validate", RELEASE, RELEASE, "train"])
    run = harness.start_command("run")
    run.wait_for(lambda: f"] {step}\n" in run.log)
    time.sleep(delay := rng.uniform(0, 0.8))
    run.kill_processes("all")
    return f"kill -9 of all, {delay:.2f} s after {step} began"


def start_concurrent_runs(harness: FaultHarness, rng: random.Random) -> str:
    runs = [harness.start_command("run", *UNTIL_RELEASE) for _ in range(2)]
    assert sum(run.wait_for_summary()["released"] for run in runs) == 1
    return "two runs at once"


def fill_disk(harness: FaultHarness, rng: random.Random) -> str:
    step = rng.choice([CRAWL, "extract", "language", "translate", "dedupe", "validate"])
    with faults.mount_small_disk(harness) as small_disk:
        assert "the disk is full" in faults.run_with_full_disk(small_disk, step)
    return f"a full disk in {step}"


def truncate_released_warc(harness: FaultHarness, rng: random.Random) -> str:
    truncate_file(rng.choice(_list_warcs(harness)))
    return "a released WARC truncated"


def truncate_new_warc(harness: FaultHarness, rng: random.Random) -> str:
    existing_files = set(_list_warcs(harness))
    harness.start_command("crawl").wait_for_summary()
    truncate_file(rng.choice([file for file in _list_warcs(harness) if file not in existing_files]))
    return "an unreleased WARC truncated"


def corrupt_cache(harness: FaultHarness, rng: random.Random) -> str:
    patterns = {
        "the item caches": ".caribcheck/cache/*",
        "the crawl's state": ".caribcheck/crawl/*",
        "DVC's cache": ".dvc/cache/files/md5/*/*",
        "dvc.lock": "dvc.lock",
        "stages' outputs": "data/work/*/*",
        "check's index": ".caribcheck/index/*/*/*",
    }
    files = {kind: sorted(filter(Path.is_file, harness.root.glob(pattern))) for kind, pattern in patterns.items()}
    files["DVC's databases"] = faults.list_dvc_databases(harness)
    selected_kinds = rng.sample(list(files), 2)
    for kind in selected_kinds:
        for file in rng.sample(files[kind], (len(files[kind]) + 1) // 2):
            corrupt_file(file, rng.choice([0, 0.5]))
    return f"corrupted: {' and '.join(selected_kinds)}"


def remove_models(harness: FaultHarness, rng: random.Random) -> str:
    shutil.rmtree(harness / CURRENT_MODEL)
    assert (
        "from the model hub"
        in harness.start_command("run", **faults.build_no_models_env(harness.root.with_name("empty"))).wait_for_error()
    )
    return "no current model, no encoder, no translator, no hub"


def misspell_parameter(harness: FaultHarness, rng: random.Random) -> str:
    with faults.inject_params_typo(harness, "validation:", "valdation:"):
        assert "split.valdation: unknown key" in harness.start_command("run").wait_for_error()
    return "a typo in params.yaml"


FAULTS: list[Callable[[FaultHarness, random.Random], str]] = [
    *[kill_during_stage] * 3,
    *[kill_after_random_delay, corrupt_cache] * 2,
    *[fill_disk] * faults.can_mount(),
    start_concurrent_runs,
    truncate_released_warc,
    truncate_new_warc,
    remove_models,
    misspell_parameter,
]


def _list_warcs(harness: FaultHarness) -> list[Path]:
    return sorted(harness.root.glob("data/raw/crawl/*/*"))


def time_run(harness: FaultHarness, *options: str) -> tuple[float, float]:
    """Returns the wall seconds, and the CPU seconds of all the run's processes."""
    usage_before, start_time = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    harness.start_command("run", *options).wait_for_summary()
    wall_seconds, usage_after = time.monotonic() - start_time, resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall_seconds, usage_after.ru_utime + usage_after.ru_stime - usage_before.ru_utime - usage_before.ru_stime


def count_row_errors(pool: pd.DataFrame, expected: dict[str, str | None]) -> dict[str, int]:
    """Counts the rows of `pool` that differ from the `expected` ratings, by kind of error."""
    ratings = dict(zip(pool["url"], pool["rating"].fillna(""), strict=True))
    return {
        "lost": len(expected.keys() - ratings.keys()),
        "duplicated": int((pool["url"].duplicated() | pool["id"].duplicated()).sum()),
        "invented": len(ratings.keys() - expected.keys()),
        "uncorrected": sum(ratings[url] != (expected[url] or "") for url in expected.keys() & ratings.keys()),
    }


def count_differing_rows(left: pd.DataFrame, right: pd.DataFrame) -> int:
    row_sets = [set(map(str, rows.drop(columns=_HISTORY_COLUMNS).to_dict("records"))) for rows in (left, right)]
    return len(row_sets[0] ^ row_sets[1])


def find_unreadable_tags(harness: FaultHarness, corpus_by_tag: dict[str, bytes]) -> list[str]:
    """Reads each tag from the remotes, without the workspace's cache."""
    shutil.rmtree(harness / ".dvc/cache")
    remotes = {"remote": {name: {"url": str(harness / f"storage/{name}")} for name in ("public", "private")}}
    unreadable_tags = []
    for tag in harness.list_tags():
        filesystem = dvc.api.DVCFileSystem(str(harness.root), rev=tag, config=remotes)
        content = filesystem.read_bytes(CORPUS)
        harness.assert_tag_complete(tag)
        if pd.read_parquet(io.BytesIO(content)).empty or content != corpus_by_tag.get(tag, content):
            unreadable_tags.append(tag)
    return unreadable_tags


def simulate_days(directory: Path, day_count: int, seed: int, servers: ExitStack) -> bool:
    rng, web = random.Random(seed), ChangingWeb(servers, seed)
    harness, control = (FaultHarness.create_workspace(directory / name, web) for name in ("faulty", "control"))
    # Sampled without replacement, so that every kind of fault occurs.
    fault_days = sorted(rng.sample(range(3, day_count), round((day_count - 3) * _FAULT_RATE)))
    shuffled_faults = [fault for _ in fault_days for fault in rng.sample(FAULTS, len(FAULTS))]
    plan = dict(zip(fault_days, shuffled_faults, strict=False))
    # Outages end by the second-last day, so that the last day fetches no more articles than the second.
    outages = {site.name: rng.randrange(3, max(4, day_count - _OUTAGE_DAYS)) for site in rng.sample(web.sites, 3)}
    times, corpus_by_tag, error_day_count = {}, {}, 0
    print_header("Day", "Rows", "Wall s", "CPU s", "What happened")
    for day in range(1, day_count + 1):
        offline_sites = [
            name
            for name, first_day in outages.items()
            if first_day <= day < min(first_day + _OUTAGE_DAYS, day_count - 1)
        ]
        if day > 1:
            web.advance_day(offline_sites)
        events = [f"{name} is down" for name in offline_sites]
        if day in plan:
            events.append(plan[day](harness, rng))
            harness.assert_latest_tags_complete()
        should_train = day in (1, 2, day_count) or any(
            step in fault for fault in events for step in ("train", "evaluate")
        )
        crawl = control.start_command("crawl")
        if day in (2, day_count):
            crawl.wait_for_summary()
        wall_time, cpu_time = times[day] = time_run(harness, *(() if should_train else UNTIL_RELEASE))
        crawl.wait_for_summary()
        events += ["trains"] * should_train
        corpus_by_tag[read_latest_release(Workspace(harness.root))["tag"]] = (harness / CORPUS).read_bytes()
        errors = [
            f"**{count} {kind}**"
            for kind, count in count_row_errors(harness.read_pool(), web.expected_ratings).items()
            if count
        ]
        error_day_count += bool(errors)
        print_row(day, len(harness.read_pool()), f"{wall_time:.1f}", f"{cpu_time:.1f}", "; ".join(events + errors))
    control.start_command("run", "--no-crawl", *UNTIL_RELEASE).wait_for_summary()
    differing_count, unreadable_tags = (
        count_differing_rows(harness.read_pool(), control.read_pool()),
        find_unreadable_tags(harness, corpus_by_tag),
    )
    partial_files = [file for pattern in ("*.partial", "*.tmp", "*.spool") for file in harness.root.rglob(pattern)]
    wall_time, cpu_time = (
        last_time / base_time for last_time, base_time in zip(times[day_count], times[2], strict=True)
    )
    print(f"\nDays on which a row was lost, duplicated, invented or uncorrected: {error_day_count}")
    print(f"Rows that differ from a fault-free build, ignoring `split`: {differing_count}")
    print(f"Unreadable tags: {len(unreadable_tags)} of {len(harness.list_tags())}", *unreadable_tags)
    print(f"Partial files left: {len(partial_files)}")
    print(
        f"Day {day_count} against day 2: {wall_time:.2f}x the wall time, {cpu_time:.2f}x the CPU time "
        f"(target: {_TARGET_RATIO}x)"
    )
    return not (error_day_count or differing_count or unreadable_tags)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=30, choices=range(3, 366), metavar="N")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    options = parser.parse_args()
    prepare_environment()
    with TemporaryDirectory() as directory, ExitStack() as servers:
        sys.exit(not simulate_days(Path(directory).resolve(), options.days, options.seed, servers))


if __name__ == "__main__":
    main()
