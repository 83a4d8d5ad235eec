"""Reads and validates user-edited YAML files, and reports errors in one line."""

from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError
from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.reader import ReaderError

from caribcheck.core.errors import PermanentError

T = TypeVar("T")


class ConfigModel(BaseModel):
    """A frozen model that rejects unknown keys, so that a misspelt key is not silently ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True)


def read_yaml_mapping(path: Path) -> dict[str, Any]:
    # DVC uses the same parser, so both read the same values. It also rejects duplicate keys.
    try:
        content = YAML(typ="safe").load(path.read_bytes()) or {}
    except ReaderError as error:
        raise PermanentError(f"{path.name} is not valid UTF-8 text: save it as UTF-8") from error
    except ValueError as error:  # A date such as 2025-02-30.
        raise PermanentError(f"{path.name}: {error}") from error
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line_suffix = f", line {mark.line + 1}" if mark else ""
        raise PermanentError(f"{path.name}{line_suffix}: {getattr(error, 'problem', error)}") from error
    if not isinstance(content, dict):
        raise PermanentError(f"{path.name}: expected `key: value` lines, got {type(content).__name__}")
    return content


def parse_config(schema: type[T], value: Any, file_name: str) -> T:
    try:
        return TypeAdapter(schema).validate_python(value)
    except ValidationError as error:
        messages = {"extra_forbidden": "unknown key", "missing": "missing"}
        problems = [
            f"{'.'.join(map(str, problem['loc']))}: ".removeprefix(": ")
            + messages.get(problem["type"], problem["msg"].removeprefix("Value error, "))
            for problem in error.errors()
        ]
        raise PermanentError(f"{file_name}: {'; '.join(problems[:5])}") from error
