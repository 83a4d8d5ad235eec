"""Writes a pool to its released path, without Git or DVC."""

from caribcheck.core.workspace import POOL_CLAIMS
from tests.support.candidates import stage_candidate


def write_pool(root, claims):
    workspace = stage_candidate(root, claims)
    (workspace / POOL_CLAIMS).parent.mkdir(parents=True, exist_ok=True)
    workspace.get_records_path("validate").replace(workspace / POOL_CLAIMS)
    return workspace
