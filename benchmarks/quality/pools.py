"""Builds a `check` engine on given fact-checks."""

import pandas as pd

from caribcheck.checking.engine import CheckEngine
from scripts.fit.datasets.common import PARAMS, WORKSPACE
from scripts.fit.datasets.pools import write_pool


def build_engine(*tables: pd.DataFrame) -> CheckEngine:
    """The workspace has no creole students, like the sample's."""
    write_pool(*tables)
    return CheckEngine(WORKSPACE, PARAMS)
