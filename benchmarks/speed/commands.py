"""Times every command, and every route of `serve`: `python -m benchmarks.speed.commands WORKSPACE [NAME…]`.

The small input is the sample, and one item. The large input is WORKSPACE, which needs a promoted model, and many items
sampled from its pool. Both are copied first. A NAME is a command; `serve` selects the routes.
"""

import argparse
import compileall
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer

from benchmarks.speed import command_inputs, routes
from benchmarks.speed.command_inputs import LARGE_SIZES, SMALL_SIZES, BenchmarkInput
from caribcheck.cli.app import app
from caribcheck.core.workspace import Workspace
from caribcheck.pipeline.processes import build_cli_command, prepare_environment

# Commands that modify the workspace come last. `command_inputs` provides the files and the placeholders' values.
CASES = (
    "--help",
    "language --file lines.txt",
    "label --file claims.txt",
    "extract {pages} --url http://news.example/story",
    "status",
    "sources",
    "sources probe {source}",
    "sources canary {source}",
    "remotes",
    "push",
    "restore",
    "prune --dry-run",
    "purge 0 --dry-run",
    "export corpus.csv",
    *(f"export pool.{suffix} --pool" for suffix in ("csv", "xlsx", "jsonl", "json")),
    "diff 1 --pool --json",
    "review --export queue.xlsx",
    "review --export all.csv --all",
    "check {unindexed_claim}",
    "check {claim}",
    "check --file claims.txt",
    "predict {other_claim}",
    "predict --file lines.txt",
    "translate --file foreign.txt",
    "rumours {claim}",
    "topics",
    "topics --file rated.csv",
    "experiment checkthat --model majority --runs 1",
    "stage fingerprint",
    "init",
    "crawl",
    "import sheet.csv",
    "import sheet.xlsx",
    "review --import decisions.csv",
    "withdraw {row} --reason benchmark",
    "rollback {model}",
)
# These would fetch from the live sites of WORKSPACE, or do not read it.
SAMPLE_ONLY = ("sources probe", "sources canary", "crawl", "experiment", "init")
# scale.py times `run`, dags.py times `airflow` and `cluster`, and `serve` has its own table.
TIMED_ELSEWHERE = ("run", "airflow", "cluster", "serve")


def list_command_names(group: Any = None) -> Iterator[str]:
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if not hasattr(command, "commands") or command.invoke_without_command:
            yield name
        if hasattr(command, "commands"):
            yield from (f"{name} {subcommand}" for subcommand in list_command_names(command))


def get_command_name(case: str) -> str:
    return max((name for name in list_command_names() if f"{case} ".startswith(f"{name} ")), key=len, default=case)


def find_untimed_commands() -> set[str]:
    return {name for name in list_command_names() if name.split()[0] not in TIMED_ELSEWHERE} - set(
        map(get_command_name, CASES)
    )


def measure_command(inputs: BenchmarkInput, case: str) -> list[str]:
    """Returns the item count, the wall and CPU seconds, and the peak memory of the largest process."""
    arguments = shlex.split(case.format_map(inputs.values))
    if "{unindexed_claim}" in case:
        command_inputs.remove_indexes(inputs.workspace)
    workspace = Workspace(inputs.directory / "new") if case == "init" else inputs.workspace
    start_time = time.perf_counter()
    with subprocess.Popen(
        build_cli_command(workspace, *arguments),
        cwd=inputs.directory,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        log = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    wall_seconds = time.perf_counter() - start_time
    if status:
        print(f"{case}: {log}", file=sys.stderr)
        return ["", "failed", "", ""]
    item_count = sum(inputs.sizes.get(Path(word).name, 0) for word in arguments)
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return [
        f"{item_count:,}" if item_count else "",
        f"{wall_seconds:.2f}",
        f"{cpu_seconds:.2f}",
        f"{usage.ru_maxrss / 1024:,.0f}",
    ]


def print_table(first_heading: str, columns: list[str], rows: Iterator[list[str]]) -> bool:
    """Returns True if no row failed."""
    header = [first_heading, f"Small: {columns[0]}", *columns[1:], f"Large: {columns[0]}", *columns[1:]]
    print("\n|", " | ".join(header), "|\n|" + "---|" * len(header))
    has_failure = False
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
        has_failure |= "failed" in row
    return not has_failure


def _measure_commands(
    small_input: BenchmarkInput, large_input: BenchmarkInput, cases: list[str]
) -> Iterator[list[str]]:
    for case in cases:
        title = case.format_map({name: name.upper() for name in small_input.values})
        row = [f"`{title}`", *measure_command(small_input, case)]
        yield row + ([""] * 4 if get_command_name(case) in SAMPLE_ONLY else measure_command(large_input, case))


def _measure_routes(small_input: BenchmarkInput, large_input: BenchmarkInput) -> Iterator[list[str]]:
    for (title, *small_cells), (_, *large_cells) in zip(
        list(routes.measure_routes(small_input)), routes.measure_routes(large_input), strict=True
    ):
        yield [title, *small_cells, *large_cells]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME")
    options = parser.parse_args()
    valid_names = [*dict.fromkeys(map(get_command_name, CASES)), "serve"]
    if unknown_names := set(options.names) - set(valid_names):
        parser.error(f"no case for {', '.join(sorted(unknown_names))}; choose from {', '.join(valid_names)}")
    names, source = options.names or valid_names, Workspace.open(options.workspace)
    prepare_environment()
    # Precompiles the bytecode, as in an installed package.
    for package in Path(__file__).parents[2].glob("*/__init__.py"):
        compileall.compile_dir(package.parent, quiet=1)
    with TemporaryDirectory() as directory:
        # A child inherits its parent's peak memory, so the inputs are loaded in a worker process.
        with ProcessPoolExecutor(1) as worker:
            if untimed_names := find_untimed_commands() | worker.submit(routes.find_untimed_routes).result():
                sys.exit(f"missing from CASES or ROUTES: {', '.join(sorted(untimed_names))}")
            sample = worker.submit(command_inputs.build_sample_workspace).result()
            small_input = worker.submit(
                command_inputs.prepare_input, sample, Path(directory) / "small", SMALL_SIZES, names
            ).result()
            large_input = worker.submit(
                command_inputs.prepare_input, source, Path(directory) / "large", LARGE_SIZES, names
            ).result()
        print(f"Pools of {small_input.row_count:,} and {large_input.row_count:,} rows; {os.cpu_count()} cores.")
        is_success = True
        if "serve" in names:
            is_success &= print_table(
                "Route", ["median ms", "p95", "CPU ms", "MB"], _measure_routes(small_input, large_input)
            )
        if cases := [case for case in CASES if get_command_name(case) in names]:
            is_success &= print_table(
                "Command", ["items", "s", "CPU s", "MB"], _measure_commands(small_input, large_input, cases)
            )
    sys.exit(not is_success)


if __name__ == "__main__":
    main()
