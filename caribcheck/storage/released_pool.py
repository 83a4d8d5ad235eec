"""Locates the pool of the latest release in the working tree."""

from pathlib import Path

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import POOL, POOL_CLAIMS, Workspace

NO_RELEASE_MESSAGE = "there is no release yet: make one with `caribcheck run --until release`"


def get_released_pool_path(workspace: Workspace) -> Path:
    if (workspace / POOL_CLAIMS).exists():
        return workspace / POOL_CLAIMS
    if (workspace / f"{POOL}.dvc").exists():
        raise CaribcheckError(f"{POOL} has not been downloaded: get it with `dvc pull {POOL}.dvc`")
    raise CaribcheckError(NO_RELEASE_MESSAGE)
