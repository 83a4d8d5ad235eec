"""Identifies a file's format, decodes text, and splits it into lines or JSON values."""

import json
import re
from contextlib import suppress
from datetime import datetime, time
from typing import Any, NamedTuple

import ftfy

from caribcheck.core.errors import CaribcheckError

MAX_BYTES = 500 * 2**20
_LINE_PATTERN = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")


class Line(NamedTuple):
    number: int
    cells: list[str]
    # Why `cells` cannot be trusted, if they cannot.
    problem: str = ""


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0"))


def is_json(text: str) -> bool:
    """Also matches JSON after a comment, so that the error identifies that line."""
    return bool(re.match(r'\s*+((//|#).*+\s*+)?(\[\s*+)?\{\s*+"', text))


def decode_text(content: bytes, file_name: str) -> str:
    with suppress(UnicodeError):
        text = ftfy.guess_bytes(content)[0].lstrip("\ufeff").rstrip("\x1a")
        # Database exports contain a few NUL bytes; binary files contain many.
        if 10 * text.count("\0") <= len(text) and not text.startswith(("%PDF", "‰PNG", "ÿØÿ", "PAR1", "\x1f‹")):
            return _strip_code_fence(text.replace("\0", ""))
    raise CaribcheckError(f"{file_name} is neither a workbook nor decodable text: save it as CSV UTF-8 or XLSX")


def _strip_code_fence(text: str) -> str:
    """Removes the Markdown fence around text copied from a chat or a README. Line numbers stay the same."""
    opening = re.match(r"```\w*(?=[\r\n])", text)
    return text[opening.end() :].rstrip().removesuffix("```") if opening else text


def split_lines(text: str) -> list[str]:
    """Splits `text`, keeping line terminators. Unlike `str.splitlines`, it splits only at CR and LF."""
    return _LINE_PATTERN.findall(text)


def parse_json_values(text: str, file_name: str) -> tuple[str, list[tuple[int, Any]]]:
    """Returns the numbering unit ("line" or "item") and the numbered values. An invalid JSON line gives None."""
    try:
        document = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        values = [(number, _parse_json_line(line)) for number, line in enumerate(split_lines(text), 1) if line.strip()]
        # Distinguish one corrupt multi-line document from JSON Lines.
        starts_with_list = any(line.lstrip().startswith("[") for line in split_lines(text[:2000].lstrip())[:2])
        if starts_with_list or 2 * sum(isinstance(value, dict) for _, value in values) < len(values):
            raise CaribcheckError(f"{file_name} is not valid JSON: {error}") from error
        return "line", values
    return "item", list(enumerate(document if isinstance(document, list) else [document], 1))


def _parse_json_line(line: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(line.lstrip("\ufeff").rstrip().rstrip(","), strict=False)


def format_cell(value: Any) -> str:
    """Formats `value` as a spreadsheet displays it, except that dates use ISO 8601."""
    match value:
        case str():
            return value
        case bool():
            return "TRUE" if value else "FALSE"
        case float() if value.is_integer():
            return str(int(value))
        case None | dict():
            return ""
        case float() if value != value:
            return ""
        case list():
            return ", ".join(filter(None, (format_cell(element) for element in value if not isinstance(element, list))))
        case datetime() if value.time() == time():
            return str(value.date())
    return str(value)
