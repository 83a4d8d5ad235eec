"""Maps study names to modules. Each module defines `build_study(workspace) -> Study`."""

from importlib import import_module
from typing import TYPE_CHECKING

from caribcheck.core.errors import PermanentError
from caribcheck.core.workspace import Workspace

if TYPE_CHECKING:
    from caribcheck.experiments.study import Study

STUDIES = {
    "caribbean": "caribcheck.experiments.studies.caribbean",
    "cnn-lstm": "caribcheck.experiments.studies.cnn_lstm",
    "checkthat": "caribcheck.experiments.studies.checkthat",
    "transfer": "caribcheck.experiments.studies.transfer",
    "rumours": "caribcheck.experiments.studies.rumours",
}
MAX_RUNS = 100


def load_study(name: str, workspace: Workspace) -> "Study":
    if name not in STUDIES:
        raise PermanentError(f"unknown experiment {name!r}: expected one of {', '.join(STUDIES)}")
    return import_module(STUDIES[name]).build_study(workspace)
