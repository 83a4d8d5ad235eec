"""Descriptions of the corpus's columns, and display names for its codes."""

from pathlib import Path
from typing import Any

from caribcheck.core.text.data_files import load_yaml


def load_glossary() -> dict[str, Any]:
    return load_yaml(Path(__file__).with_name("glossary.yaml"))


def get_code_name(column: str, code: str) -> str:
    """Returns the name of a language or territory, or `code` if `column` has no name for it."""
    return load_glossary()["names"].get(column, {}).get(code, code)
