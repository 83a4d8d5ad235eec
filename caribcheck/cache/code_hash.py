"""Hashes the code of a module and of its dependencies in this project, without importing it."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).parents[2]
# These modules affect no result, so a change to them must not invalidate caches or rerun stages.
_EXCLUDED_MODULES = {
    "caribcheck",
    *(
        f"caribcheck.cache.{name}"
        for name in ("artifact_cache", "code_hash", "item_cache", "read_only", "sqlite_integrity")
    ),
    *(f"caribcheck.core.{name}" for name in ("atomic_io", "errors", "progress", "workspace")),
}


def hash_module_code(module: str) -> str:
    """Hashes `module`, the project modules that it imports, and the data files they open with `with_name("…")`."""
    files: set[Path] = set()
    pending_files = list(_find_source_files(module))
    if not pending_files:
        raise ModuleNotFoundError(module)
    while pending_files:
        file = pending_files.pop()
        if file not in files:
            files.add(file)
            pending_files.extend(_scan_file(file)[1])
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(file.relative_to(_ROOT).as_posix().encode() + b"\0" + _scan_file(file)[0])
    return digest.hexdigest()


def _find_source_files(module: str) -> Iterator[Path]:
    if module.split(".")[0] == "caribcheck" and module not in _EXCLUDED_MODULES:
        path = _ROOT.joinpath(*module.split("."))
        yield from (file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file())


@cache
def _scan_file(file: Path) -> tuple[bytes, list[Path]]:
    """Returns the digest of `file` and its direct dependencies. Python code is hashed by its syntax tree."""
    if file.suffix != ".py":
        return hashlib.sha256(file.read_bytes()).digest(), []
    nodes: list[Any] = [ast.parse(file.read_bytes())]
    tokens: list[object] = []
    dependencies: list[Path] = []
    # Empty fields are skipped, so that a field added by a newer Python does not change the digest.
    for node in nodes:
        if not isinstance(node, ast.AST):
            tokens.append(node)
            continue
        tokens.append(type(node).__name__)
        for field in node._fields:
            value = getattr(node, field)
            if type(value) is list:
                if children := [child for child in value if not _is_docstring(child)]:
                    tokens.append((field, len(children)))
                    nodes += children
            elif value is not None and field != "ctx":
                tokens.append((field,))
                nodes.append(value)
        if type(node) in (ast.Import, ast.ImportFrom, ast.Call):
            dependencies += _find_dependencies(node, file)
    return hashlib.sha256(ascii(tokens).encode()).digest(), dependencies


def _is_docstring(node: object) -> bool:
    return type(node) is ast.Expr and type(node.value) is ast.Constant


def _find_dependencies(node: ast.AST, file: Path) -> list[Path]:
    match node:
        case ast.Import(names=aliases):
            return [source for alias in aliases for source in _find_source_files(alias.name)]
        case ast.ImportFrom(module=str(module), names=aliases):
            modules = [module, *(f"{module}.{alias.name}" for alias in aliases)]
            return [source for name in modules for source in _find_source_files(name)]
        case ast.Call(func=ast.Attribute(attr="with_name"), args=[ast.Constant(value=str(name))]):
            data_path = file.with_name(name)
            return [
                path for path in (data_path, *data_path.rglob("*")) if path.is_file() and ".pyc" not in path.suffixes
            ]
    return []
