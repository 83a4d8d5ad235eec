"""Times StageRunner against DVC's public `Repo.reproduce`: `python -m benchmarks.speed.stage_runner WORKSPACE [RUNS]`.

WORKSPACE is a sample workspace that has been run, and is not modified. Each side brings every stage of its own copy up
to date in a new process, and the sides alternate. `Repo.reproduce` is called once for all stages, its cheapest use.
"""

import resource
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.markdown import print_header, print_row
from caribcheck.core.workspace import Workspace
from caribcheck.pipeline.processes import build_cli_command, prepare_environment

# The garbage collector's settings are those of the CLI.
_SETUP_SCRIPT = """import atexit, gc, pathlib
gc.set_threshold(200_000)
atexit.register(gc.freeze)
from caribcheck.core.pipeline_steps import read_steps
from caribcheck.core.workspace import Workspace
from caribcheck.pipeline.stage_runner import StageRunner
from caribcheck.storage.dvc_adapter import open_dvc
workspace = Workspace.open(pathlib.Path())
steps = read_steps(workspace)
with open_dvc(workspace) as dvc:
"""
_SCRIPTS = {
    "StageRunner": "    list(map(StageRunner(workspace, dvc).reproduce_stage, steps.curation | steps.training))",
    "Repo.reproduce": "    dvc.repo.reproduce()",
}
_NEW_CLAIMS = (
    "Kingston's harbour will be paved in {} months",
    "Barbados will ban {} kinds of fishing nets",
    "A ferry to Tobago sank with {} passengers",
)


def measure_cpu_seconds(script: str, workspace_dir: Path) -> float:
    """Returns the user and system time of the process and all of its descendants."""
    start_usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", _SETUP_SCRIPT + script], cwd=workspace_dir, check=True, capture_output=True)
    end_usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return end_usage.ru_utime + end_usage.ru_stime - start_usage.ru_utime - start_usage.ru_stime


def import_new_claims(workspace_dir: Path, day: int) -> None:
    file = workspace_dir.with_name(f"day-{day}.csv")
    rows = (f"{claim.format(day + 2)},False,http://new.example/{day}/{n}\n" for n, claim in enumerate(_NEW_CLAIMS))
    file.write_text("claim,rating,url\n" + "".join(rows))
    subprocess.run(build_cli_command(Workspace(workspace_dir), "import", str(file)), check=True, capture_output=True)


def main(source_dir: Path, run_count: int) -> None:
    prepare_environment()
    with TemporaryDirectory() as directory:
        copies = {runner: shutil.copytree(source_dir, Path(directory, runner)) for runner in _SCRIPTS}
        for copy in copies.values():  # Warms up the copy's caches.
            measure_cpu_seconds(_SCRIPTS["StageRunner"], copy)
        print_header("Median CPU time", *_SCRIPTS)
        for scenario, has_new_claims in (("Nothing new", False), (f"{len(_NEW_CLAIMS)} new claims", True)):
            timings: dict[str, list[float]] = {runner: [] for runner in _SCRIPTS}
            for day in range(run_count):
                for runner, script in _SCRIPTS.items():
                    if has_new_claims:
                        import_new_claims(copies[runner], day)
                    timings[runner].append(measure_cpu_seconds(script, copies[runner]))
            print_row(scenario, *(f"{statistics.median(seconds):.1f} s" for seconds in timings.values()))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 3)
