"""Checks the tests' own imports. The contracts in pyproject.toml cover only the package."""

import ast
import sys
from importlib.util import find_spec
from pathlib import Path

from tests.support.harness import REPO_ROOT

TESTS_DIR = REPO_ROOT / "tests"


def list_imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def is_forbidden(module):
    package, *submodules = module.split(".")
    return package == "benchmarks" or (package == "tests" and submodules[:1] != ["support"])


def test_tests_import_no_benchmark_and_share_code_only_through_support():
    imports = [(path.name, module) for path in TESTS_DIR.rglob("*.py") for module in list_imported_modules(path)]
    assert [(file_name, module) for file_name, module in imports if is_forbidden(module)] == []


def test_test_packages_shadow_no_library():
    """pytest adds the parent of a test's outermost package to sys.path, so every test directory must be a package."""
    test_directories = {path.parent for path in TESTS_DIR.rglob("test_*.py")} | {TESTS_DIR}
    assert [directory for directory in test_directories if not (directory / "__init__.py").exists()] == []
    assert TESTS_DIR.resolve() not in [Path(entry).resolve() for entry in sys.path]
    assert not Path(find_spec("airflow").origin).is_relative_to(TESTS_DIR)
