"""Locates the workspace that Airflow's DAGs, tasks and status page use."""

import os
from pathlib import Path

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace

WORKSPACE_VARIABLE = "CARIBCHECK_WORKSPACE"


def open_workspace() -> Workspace:
    """Returns the workspace at CARIBCHECK_WORKSPACE, or the source checkout if that variable is unset."""
    workspace = Workspace(Path(os.environ.get(WORKSPACE_VARIABLE) or Path(__file__).parents[2]).resolve())
    if not workspace.exists():
        # The status page shows this message, so it omits the path.
        raise CaribcheckError(f"`{WORKSPACE_VARIABLE}` is not a workspace directory: set it in Airflow's environment")
    return workspace
