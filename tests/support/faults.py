"""Fault injection for the tests and the benchmarks: killed processes, a full disk and corrupt files.

It works from outside, through the command line, the file system and signals, and needs Linux.
"""

import fcntl
import hashlib
import json
import os
import shutil
import signal
import subprocess
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import NamedTemporaryFile

import pandas as pd
import psutil
import yaml

from caribcheck.core.errors import ERROR_EXIT_CODE
from caribcheck.core.workspace import CORPUS, CRAWL_STATE, PARAMS, POOL_CLAIMS, SOURCES, STATE, Workspace
from caribcheck.pipeline.processes import build_cli_command
from caribcheck.pipeline.workspace_init import initialise_workspace
from caribcheck.storage.dvc_adapter import open_dvc
from tests.support.changing_web import ChangingWeb

_TIMEOUT_SECONDS = 400
_SMALL_DISK_BYTES = 256 * 2**20
# With no creoles configured, these write no statistics, so they are paused at their start.
_STAGES_WITHOUT_STATS = ("fingerprint", "creoles")
_UNSHARE_COMMAND = ("unshare", "--map-root-user", "--mount")


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"timed out after {_TIMEOUT_SECONDS} s"
        time.sleep(0.05)


class BackgroundRun:
    """A command in the background, in a process group of its own."""

    def __init__(self, command: list[str], env: dict[str, str]) -> None:
        self._output, self._log = NamedTemporaryFile(), NamedTemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            command, env=os.environ | env, stdout=self._output, stderr=self._log, process_group=0
        )
        weakref.finalize(self, self.process.kill)

    @property
    def log(self) -> str:
        return Path(self._log.name).read_text()

    @property
    def descendants(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children(recursive=True)

    @property
    def stage(self) -> psutil.Process:
        """The child process that runs the current step."""
        parent = psutil.Process(self.process.pid)
        return next((child for child in parent.children() if child.cmdline() == parent.cmdline()), parent)

    def wait_for(self, condition: Callable[[], object]) -> None:
        wait_until(lambda: self.process.poll() is not None or condition())
        assert self.process.poll() is None, f"the process exited with status {self.process.returncode}:\n{self.log}"

    def wait_for_summary(self) -> dict:
        assert self.process.wait(_TIMEOUT_SECONDS) == 0 and "Traceback" not in self.log, self.log
        return json.loads(Path(self._output.name).read_text().splitlines()[-1])

    def wait_for_error(self) -> str:
        """Waits for an expected failure, and returns its error line."""
        assert self.process.wait(_TIMEOUT_SECONDS) == ERROR_EXIT_CODE and "Traceback" not in self.log, self.log
        lines = self.log.splitlines()
        assert [line for line in lines if line.startswith("caribcheck: ")] == lines[-1:], self.log
        return lines[-1]

    def kill_processes(self, target: str) -> None:
        """`kill -9` of the `parent`, its process `group`, the `stage` or `all`. Returns when none of them is left."""
        descendants = self.descendants
        if target == "group":
            os.killpg(self.process.pid, signal.SIGKILL)
        elif target == "stage":
            self.stage.kill()
        else:
            self.process.kill()
        for process in descendants if target == "all" else ():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait(_TIMEOUT_SECONDS)
        wait_until(lambda: not any(map(_is_alive, descendants)))


@dataclass(frozen=True)
class FaultHarness:
    """A workspace that crawls a changing web."""

    root: Path
    web: ChangingWeb
    env: dict[str, str] = field(default_factory=dict)
    # On a small disk: the command that enters its mount namespace, and the path of that namespace's root.
    nsenter_command: tuple[str, ...] = ()
    namespace_root: str = ""

    @classmethod
    def create_workspace(cls, root: Path, web: ChangingWeb) -> "FaultHarness":
        """Uses the sample's settings with `sample: false`, since a sample workspace crawls only the bundled sites."""
        initialise_workspace(root, sample=True)
        params = yaml.safe_load((root / PARAMS).read_bytes())
        params["sample"], params["crawl"]["timeout"] = False, 300
        (root / PARAMS).write_text(yaml.safe_dump(params))
        (root / SOURCES).write_text(yaml.safe_dump({site.name: site.declaration for site in web.sites}))
        return cls(root, web, web.env | {"CARIBCHECK_OFFLINE": "1"})

    def __truediv__(self, relative_path: str) -> Path:
        return Path(f"{self.namespace_root}{self.root}") / relative_path

    def copy_to(self, root: Path) -> "FaultHarness":
        shutil.copytree(self.root, root)
        return replace(self, root=root)

    def start_command(self, *arguments: str, **env: str) -> BackgroundRun:
        return BackgroundRun(
            [*self.nsenter_command, *build_cli_command(Workspace(self.root), *arguments, "--json")], self.env | env
        )

    def read_corpus(self) -> pd.DataFrame:
        return pd.read_parquet(self / CORPUS)

    def read_pool(self) -> pd.DataFrame:
        """Returns all rows, Caribbean or not."""
        return pd.read_parquet(self / POOL_CLAIMS)

    def list_tags(self) -> list[str]:
        return self._run_git("tag", "--sort=version:refname").split()

    def assert_latest_tags_complete(self) -> None:
        for tag in {tag.partition("-")[0]: tag for tag in self.list_tags()}.values():
            self.assert_tag_complete(tag)

    def assert_tag_complete(self, tag: str) -> None:
        """Asserts that the remotes hold every object that `tag` refers to."""
        pointers = [
            name for name in self._run_git("ls-tree", "-r", "--name-only", tag).split() if name.endswith(".dvc")
        ]
        assert f"{CORPUS}.dvc" in pointers
        for pointer in pointers:
            (output,) = yaml.safe_load(self._run_git("show", f"{tag}:{pointer}"))["outs"]
            content = self._read_remote_object(output["md5"], output.get("remote", "public"))
            for file in json.loads(content) if output["md5"].endswith(".dir") else ():
                self._read_remote_object(file["md5"], output["remote"])

    def _read_remote_object(self, md5: str, remote: str) -> bytes:
        content = (self / f"storage/{remote}/files/md5/{md5[:2]}/{md5[2:]}").read_bytes()
        assert hashlib.md5(content).hexdigest() == md5.removesuffix(".dir")
        return content

    def _run_git(self, *arguments: str) -> str:
        return subprocess.check_output([*self.nsenter_command, "git", "-C", str(self.root), *arguments], text=True)


@contextmanager
def pause_at_step_start(harness: FaultHarness, step: str, *arguments: str) -> Iterator[BackgroundRun]:
    """Yields a run that is paused at the start of `step` until the block ends. A crawl has stored some pages."""
    with ExitStack() as stack:
        if step == "crawl":
            request_event = stack.enter_context(harness.web.block_newest_article())
            run = harness.start_command("run", *arguments)
            run.wait_for(lambda: request_event.is_set() and any((harness / CRAWL_STATE).glob("*.spool")))
        else:
            # DVC reruns a stage whose output is missing, and the stage then blocks on its lock file.
            shutil.rmtree(harness / f"data/work/{step}", ignore_errors=True)
            fcntl.flock(stack.enter_context((harness / STATE / f"locks/stage-{step}.lock").open("a")), fcntl.LOCK_EX)
            run = harness.start_command("run", *arguments)
            run.wait_for(lambda: f"release the stage-{step} lock" in run.log)
        yield run


@contextmanager
def pause_during_step(harness: FaultHarness, step: str, *arguments: str) -> Iterator[BackgroundRun]:
    """Yields a run whose stage has written its records and is blocked in writing its statistics."""
    with ExitStack() as stack:
        run = stack.enter_context(pause_at_step_start(harness, step, *arguments))
        if step not in ("crawl", *_STAGES_WITHOUT_STATS):
            stage_pid = run.stage.pid
            pipe = harness / f"data/work/{step}/.tally.json.{stage_pid}.partial"
            pipe.parent.mkdir(exist_ok=True)
            os.mkfifo(pipe)
            pipe_fd = os.open(pipe, os.O_RDWR | os.O_NONBLOCK)
            with suppress(BlockingIOError):
                while os.write(pipe_fd, b" "):
                    pass
            stack.close()
            stack.callback(os.close, pipe_fd)
            run.wait_for(lambda: _has_open_file(stage_pid, pipe))
            # Leaves a regular partial file, as a kill would.
            pipe.unlink()
            pipe.write_text("{")
        yield run


def can_mount() -> bool:
    command = [*_UNSHARE_COMMAND, "mount", "-t", "tmpfs", "tmpfs", "/mnt"]
    has_tools = shutil.which("unshare") and shutil.which("nsenter")
    return bool(has_tools) and subprocess.run(command, capture_output=True).returncode == 0


@contextmanager
def mount_small_disk(harness: FaultHarness) -> Iterator[FaultHarness]:
    """Moves the workspace to a tmpfs at the same path, visible only to the harness's commands, and back."""
    script = f'mount -t tmpfs -o size={_SMALL_DISK_BYTES} tmpfs "$0" && echo mounted && read line'
    command = [*_UNSHARE_COMMAND, "sh", "-c", script, str(harness.root)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as mount_process:
        assert mount_process.stdout.readline() == b"mounted\n"
        nsenter_command = ("nsenter", "--target", str(mount_process.pid), "--user", "--mount", "--preserve-credentials")
        small_disk = replace(harness, nsenter_command=nsenter_command, namespace_root=f"/proc/{mount_process.pid}/root")
        shutil.copytree(harness.root, small_disk / "", dirs_exist_ok=True)
        yield small_disk
        # Removing the directory itself would remove the mount.
        for entry in list(harness.root.iterdir()):
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
        shutil.copytree(small_disk / "", harness.root, dirs_exist_ok=True)


def run_with_full_disk(small_disk: FaultHarness, step: str, *arguments: str) -> str:
    """Fills the disk during `step`, and frees it after the run has failed. Returns the error line."""
    assert shutil.disk_usage(small_disk / "").total <= _SMALL_DISK_BYTES, f"{small_disk.root} is not on the tmpfs"
    filler = (small_disk / "filler").open("wb", buffering=0)
    with pause_at_step_start(small_disk, step, *arguments) as run, filler, suppress(OSError):
        # A small page could fit into the last block of the crawl's file.
        for site in small_disk.web.sites:
            site.padding_bytes = 2**21
        for _ in range(_SMALL_DISK_BYTES // 2**20 + 1):
            filler.write(bytes(2**20))
    try:
        return run.wait_for_error()
    finally:
        (small_disk / "filler").unlink()


def truncate_file(file: Path) -> None:
    file.chmod(0o644)
    os.truncate(file, file.stat().st_size // 2)


def corrupt_file(file: Path, start: float = 0.0) -> None:
    """Overwrites `file` from the fraction `start` of its length. The size and mode are preserved."""
    mode, size = file.stat().st_mode, file.stat().st_size
    file.chmod(0o644)
    with file.open("rb+") as stream:
        stream.write(b"\xa5" * (size - stream.seek(int(size * start))))
    file.chmod(mode)


def list_dvc_databases(harness: FaultHarness) -> list[Path]:
    with open_dvc(Workspace(harness.root)) as dvc:
        return sorted(Path(dvc.repo.site_cache_dir).rglob("*.db"))


def write_stale_dvc_locks(harness: FaultHarness) -> None:
    """Writes the locks of a killed DVC process whose PID has been reused by the current process."""
    lock_record = {"write": {str(harness.root / "data/work"): {"pid": os.getpid(), "cmd": "dvc repro"}}}
    (harness / ".dvc/tmp/rwlock").write_text(json.dumps(lock_record))
    stale_time = psutil.Process().create_time() - 60
    os.utime(harness / ".dvc/tmp/rwlock", (stale_time, stale_time))
    (harness / ".dvc/tmp/lock").write_text(f" {os.getpid()}\n")


@contextmanager
def inject_params_typo(harness: FaultHarness, original_text: str, misspelled_text: str) -> Iterator[None]:
    params = (harness / PARAMS).read_text()
    assert original_text in params
    (harness / PARAMS).write_text(params.replace(original_text, misspelled_text))
    try:
        yield
    finally:
        (harness / PARAMS).write_text(params)


def build_no_models_env(empty_dir: Path) -> dict[str, str]:
    """Returns the environment of a machine with no cached models and no access to the hub."""
    return {
        "XDG_CACHE_HOME": str(empty_dir),
        "HF_HOME": str(empty_dir),
        "HF_HUB_CACHE": str(empty_dir),
        "HF_HUB_OFFLINE": "1",
    }


def _is_alive(process: psutil.Process) -> bool:
    try:
        # Its first thread may be dead before the others, which keep its files open.
        return process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1)
    except psutil.NoSuchProcess:
        return False


def _has_open_file(pid: int, file: Path) -> bool:
    with suppress(FileNotFoundError):
        return any(link.readlink().name == file.name for link in Path(f"/proc/{pid}/fd").iterdir())
    return False
