"""Checks that the documentation's links, paths, modules, commands and flags match the repository."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import pytest
import typer

from caribcheck.cli.app import app

REPO_ROOT = Path(__file__).parents[2]
PAGES = [
    *(REPO_ROOT / name for name in ("README.md", "CONTRIBUTING.md", "CHANGELOG.md", "data/README.md")),
    *sorted((REPO_ROOT / "docs").rglob("*.md")),
]
SOURCE_DIRS = ("benchmarks", "caribcheck", "crawlers", "dags", "docker", "scripts", "tests", "training", "transforms")
REPO_PATH = re.compile(rf"(?<![\w./-])(?:{'|'.join(SOURCE_DIRS)}|docs)/[\w./-]*")
# Names that have the form of a repository path or module, but refer to something else or to an earlier version.
EXTERNAL_NAMES = {
    "caribcheck/VERSION",
    "caribcheck/scheduling",
    "caribcheck.scheduling",
    "caribcheck.publish",
    "pytest",
    "spacy",
}

parametrize_pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(REPO_ROOT)))


def read_prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def list_anchors(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.+)", read_prose(page), flags=re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def is_valid_link(page: Path, link: str) -> bool:
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or list_anchors(target).count(anchor) == 1)


def find_module_file(dotted_name: str) -> Path | None:
    """Resolves a module without importing it, since some modules load torch or Airflow."""
    path = REPO_ROOT.joinpath(*dotted_name.split("."))
    return next((file for file in (path.with_suffix(".py"), path / "__init__.py") if file.exists()), None)


def is_defined(dotted_name: str) -> bool:
    if find_module_file(dotted_name):
        return True
    module, _, attribute = dotted_name.rpartition(".")
    file = find_module_file(module)
    return bool(file and re.search(rf'(def |class |"){attribute}\b', file.read_text()))


def iter_commands(group, prefix: str = "") -> Iterator[tuple[str, set[str]]]:
    """Yields the full name and the flags of each subcommand."""
    for name, command in getattr(group, "commands", {}).items():
        yield prefix + name, list_flags(command)
        yield from iter_commands(command, f"{prefix}{name} ")


def list_flags(command) -> set[str]:
    options = [parameter for parameter in command.params if parameter.param_type_name == "option"]
    return {flag for option in options for flag in (*option.opts, *option.secondary_opts)}


@parametrize_pages
def test_relative_links_and_anchors_resolve(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", read_prose(page))
    assert [link for link in links if not is_valid_link(page, link)] == []


@parametrize_pages
def test_repository_paths_exist(page):
    paths = {path.rstrip(".") for path in REPO_PATH.findall(page.read_text())} - EXTERNAL_NAMES
    assert {path for path in paths if not (REPO_ROOT / path).exists()} == set()


@parametrize_pages
def test_modules_exist(page):
    text = page.read_text()
    names = set(re.findall(r"(?<![\w./])caribcheck(?:\.\w+)+", text))
    names |= {".".join(match) for match in re.findall(r"from (caribcheck\S*) import (\w+)", text)}
    assert {name for name in names - EXTERNAL_NAMES if not is_defined(name)} == set()
    modules = set(re.findall(r"python -m ([\w.]+)", text)) - EXTERNAL_NAMES
    assert {module for module in modules if not find_module_file(module)} == set()


def test_pages_named_in_the_source_exist():
    files = [file for pattern in ("*.yaml", "*.yml", "Makefile", "Dockerfile") for file in REPO_ROOT.glob(pattern)]
    for source_dir in SOURCE_DIRS:
        for directory, _, names in os.walk(REPO_ROOT / source_dir):
            files += [
                Path(directory, name) for name in names if name.endswith((".py", ".yaml", ".yml", ".html", ".jinja"))
            ]
    missing_pages = [
        (str(file.relative_to(REPO_ROOT)), path)
        for file in files
        for path in re.findall(r"(?<![\w/])docs/[\w/-]+\.md", file.read_text())
        if not (REPO_ROOT / path).exists()
    ]
    assert missing_pages == []


def test_readme_links_to_every_page():
    readme = (REPO_ROOT / "README.md").read_text()
    paths = [page.relative_to(REPO_ROOT) for page in (REPO_ROOT / "docs").rglob("*.md")]
    assert [path for path in paths if f"]({path})" not in readme] == []


def test_reference_lists_every_command_with_its_flags():
    reference = (REPO_ROOT / "docs/reference/cli.md").read_text()
    root_command = typer.main.get_command(app)
    assert {flag for flag in list_flags(root_command) if flag not in reference} == set()
    for name, flags in iter_commands(root_command):
        usages = re.findall(rf"`{name}(?: (?![a-z])[^`]*)?`", reference)
        assert usages, f"command `{name}` is missing from docs/reference/cli.md"
        documented_flags = set(re.findall(r"--[\w-]+", " ".join(usages)))
        assert documented_flags == flags - {"--json"}, name
