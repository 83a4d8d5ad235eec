"""Tests that apply to all commands."""

import pkgutil
import re
import sys

import pytest
import typer

from caribcheck.cli import commands
from caribcheck.cli.app import app
from tests.support.harness import run_command
from tests.support.interface_names import list_command_names


def test_each_command_has_a_module_with_its_name():
    module_names = {module.name.removesuffix("_") for module in pkgutil.iter_modules(commands.__path__)}
    assert module_names == set(typer.main.get_command(app).commands)


def test_usage_lines_have_no_doubled_brackets():
    usage_lines = [line for line in list_command_names(typer.main.get_command(app)) if line.startswith("command")]
    assert [line for line in usage_lines if re.search(r"\[\[|\.\.\.[]}]", line)] == []


@pytest.mark.slow
def test_results_for_a_long_file_keep_input_order(tmp_path):
    headlines = [f"Ferry {number} leaves Kingston at noon" for number in range(40_000)]
    (tmp_path / "long.txt").write_text("\n".join(headlines))
    result = run_command(sys.executable, "-m", "caribcheck", "language", "--file", str(tmp_path / "long.txt"))
    assert [line.split(maxsplit=2)[2] for line in result.stdout.splitlines()] == headlines
