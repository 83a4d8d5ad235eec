"""Brings the stages of dvc.yaml up to date. DVC decides which are stale, and records their outputs."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from caribcheck.core.error_messages import detect_disk_full
from caribcheck.core.errors import CaribcheckError, PermanentError
from caribcheck.core.params import load_params
from caribcheck.core.pipeline_steps import FINGERPRINT
from caribcheck.core.progress import log
from caribcheck.core.workspace import Workspace
from caribcheck.pipeline.child_process import describe_exit, run_in_child
from caribcheck.storage.dvc_adapter import DvcRepository, open_dvc


class StageRunner:
    """Equivalent to `dvc repro --single-item`, but parses dvc.yaml once and starts no interpreter per stage."""

    def __init__(self, workspace: Workspace, dvc: DvcRepository) -> None:
        self._workspace, self._dvc = workspace, dvc
        self._checked_stages: set[str] = set()

    def reproduce_stage(self, name: str) -> bool:
        """Runs stage `name` if it is stale. Returns True if it ran."""
        self._checked_stages.add(name)
        if not self._dvc.is_stage_stale(name):
            return False
        if self._dvc.get_stage_command(name) != f"caribcheck stage {name}":
            run_in_child(name, _reproduce_custom_stage, self._workspace, name)
            return True
        self.repair_outputs(*self._dvc.list_upstream_stages(name))
        # A stage that could not finish modifies its file in `code`, so that the next run reruns it.
        with self._dvc.record_stage_run(name, rehash_dir=self._workspace.get_stage_dir("code")):
            if name == FINGERPRINT:
                # In-process, so that an up-to-date run forks nothing, and later stages inherit the parsed modules.
                execute_stage(self._workspace.root, name)
            else:
                import_module("caribcheck.core.records.schema")  # Preloads pandas and Arrow, which every stage needs.
                run_in_child(name, execute_stage, self._workspace.root, name)
        return True

    def repair_outputs(self, *names: str) -> None:
        """Reruns those of `names` whose outputs were modified, so that `run --only` does not read corrupt input."""
        for name in names:
            if name not in self._checked_stages and (path := self._dvc.find_modified_output(name)):
                log.warning("  %s was modified after %s wrote it; rerunning that stage", path, name)
                self.reproduce_stage(name)
            self._checked_stages.add(name)


def execute_stage(workspace_dir: Path, name: str) -> None:
    """Runs the built-in stage `name` in this process, whether or not it is stale, and saves its statistics."""
    module_name = f"caribcheck.pipeline.stages.{name}"
    if not name.isalpha() or not find_spec(module_name):
        raise PermanentError(f"there is no stage called {name!r}")
    workspace = Workspace.open(workspace_dir)
    params = load_params(workspace)
    # Locked per stage, because a killed `dvc repro` leaves its stage process running.
    with detect_disk_full(workspace), workspace.acquire_lock(f"stage-{name}"):
        if stats := import_module(module_name).run_stage(workspace, params):
            stats.save_json(workspace.get_stage_dir(name))


def _reproduce_custom_stage(workspace: Workspace, name: str) -> None:
    with open_dvc(workspace) as dvc:
        if exit_code := dvc.reproduce_stage(name):
            raise CaribcheckError(describe_exit(name, exit_code))
