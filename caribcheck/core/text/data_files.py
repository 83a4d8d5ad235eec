"""Loads the YAML word lists and tables that ship as package data."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml


@cache
def load_yaml(path: Path) -> Any:
    """Returns the parsed file, shared by all callers. Build `path` with `with_name("…")` so the code hash covers it."""
    # The C loader: `yaml.safe_load` is ten times slower and would dominate the run time of short commands.
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)


@cache
def load_word_set(path: Path, *keys: str) -> frozenset[str]:
    """Returns the space-separated words at the nested `keys` of a YAML file."""
    node = load_yaml(path)
    for key in keys:
        node = node[key]
    return frozenset(node.split())
