"""The layout of a workspace: a Git and DVC repository that holds the pipeline definition and its data."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log

# Paths relative to the workspace root. dvc.yaml and .gitignore use the same paths.
PIPELINE = "dvc.yaml"
PIPELINE_LOCK = "dvc.lock"
PARAMS = "params.yaml"
SOURCES = "sources.yaml"
TRANSLATORS = "translators.json"
# The files that record how the data was produced. They are committed with every release and model.
PROVENANCE_FILES = (PIPELINE, PIPELINE_LOCK, PARAMS, SOURCES, TRANSLATORS)
RAW = "data/raw"
REVIEWS = "data/reviews"
WORK = "data/work"
MANIFEST = f"{WORK}/validate/manifest.json"
POOL = "data/pool"
POOL_CLAIMS = f"{POOL}/claims.parquet"
SPLIT_ASSIGNMENTS = f"{POOL}/splits.parquet"
CORPUS = "data/corpus/claims.parquet"
RELEASE = "data/corpus/release.json"
CANDIDATE_MODEL = "models/candidate"
CURRENT_MODEL = "models/current"
TRAINING_METADATA = "training.json"  # In a model directory.
METRICS = "reports/metrics.json"
PLOTS = "reports/plots"
PROMOTION = "reports/promotion.json"
# The cards of the current model and of the last candidate, promoted or not.
MODEL_CARD, CANDIDATE_CARD = "reports/model-card.md", "reports/candidate-card.md"
REPORT = "reports/index.html"
EXPERIMENT_REPORTS = "reports/experiments"
TOPIC_REPORTS = "reports/topics"
RUMOUR_REPORTS = "reports/rumours"
DATA_DOCS = "reports/data_docs"
QUARANTINE = "reports/quarantine.csv"
DRIFT = "reports/drift.csv"
# Caches, crawl state and Airflow state, local to this machine.
STATE = ".caribcheck"
SCRATCH = f"{STATE}/scratch"
PENDING_TOMBSTONES = f"{STATE}/tombstone-inbox.json"
CRAWL_STATE = f"{STATE}/crawl"
# Backups of the files that a repair replaced.
BACKUPS = f"{STATE}/damaged"
# Directories that can hold private text. `models` and `reports` also hold public files, which readers get from Git.
_PRIVATE_DIRS = (RAW, REVIEWS, POOL, WORK, STATE, "models", "reports", ".dvc/cache", "storage/private")
# These are created in advance. The absence of the others tells a clone that it has not pulled its data.
_PRECREATED_DIRS = (WORK, STATE, "models", "reports", ".dvc/cache")
# The environment variable that passes the `run --accept-drift` reason to validation. A parameter would persist.
ACCEPT_DRIFT_VARIABLE = "CARIBCHECK_ACCEPT_DRIFT"


def is_offline() -> bool:
    """Returns whether requests to sites and data set hosts are disabled. Loopback and the model hub are unaffected."""
    return os.environ.get("CARIBCHECK_OFFLINE", "").lower() not in ("", "0", "false", "no")


def restrict_directory(path: Path) -> None:
    """Makes `path` owner-only if all users can access it. A mode such as 750, which shares it with a group, is kept."""
    # A missing, read-only or foreign directory cannot be changed, and must not stop a command that only reads.
    with suppress(OSError):
        if (mode := path.stat().st_mode) & 0o007:
            path.chmod(mode & ~0o077)


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def open(cls, directory: Path) -> "Workspace":
        workspace = cls(directory.resolve())
        if not workspace.exists():
            raise CaribcheckError(f"{workspace.root} is not a workspace: run `caribcheck init`, or select one with -C")
        workspace.restrict_private_dirs()
        return workspace

    def exists(self) -> bool:
        return all((self / name).exists() for name in (PIPELINE, PARAMS, ".dvc", ".git"))

    def __truediv__(self, relative_path: str) -> Path:
        return self.root / relative_path

    def restrict_private_dirs(self) -> None:
        for name in _PRIVATE_DIRS:
            if name in _PRECREATED_DIRS:
                with suppress(OSError):
                    (self / name).mkdir()  # The default mode, so that a umask of 007 still shares it with the group.
            restrict_directory(self / name)

    def get_stage_dir(self, stage: str) -> Path:
        return self / WORK / stage

    def get_records_path(self, stage: str, name: str = "records") -> Path:
        return self.get_stage_dir(stage) / f"{name}.parquet"

    def get_cache_path(self, name: str) -> Path:
        return self / STATE / "cache" / f"{name}.sqlite"

    def mark_stage_unfinished(self, stage: str) -> None:
        """Makes the next run retry `stage`: DVC records the modified dependency, and `fingerprint` then restores it."""
        (code_dir := self.get_stage_dir("code")).mkdir(parents=True, exist_ok=True)
        (code_dir / stage).write_text("unfinished\n")

    def create_ignored_dir(self, relative_path: str) -> Path:
        """Creates the directory with its own .gitignore, so Git ignores it regardless of the workspace's .gitignore."""
        directory = self / relative_path
        directory.mkdir(parents=True, exist_ok=True)
        (directory / ".gitignore").write_text("*\n")
        return directory

    @contextmanager
    def acquire_lock(self, name: str = "pipeline", timeout: float | None = None) -> Iterator[None]:
        """Blocks until the lock is free, or raises `filelock.Timeout` after `timeout` seconds.

        DVC's own lock times out within seconds, so DVC and Git run under this one.
        """
        from filelock import FileLock, Timeout  # Slow to import, and `--help` imports this module.

        lock = FileLock(self / STATE / "locks" / f"{name}.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            if timeout != 0:
                log.info("Waiting for another run to release the %s lock", name)
            lock.acquire(timeout)
        try:
            yield
        finally:
            self.restrict_private_dirs()
            lock.release()
