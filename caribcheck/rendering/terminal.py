"""Formats plain text, and removes the characters that are unsafe to display."""

import re
from collections.abc import Sequence

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def format_table(table: Sequence[Sequence[str]]) -> str:
    """Returns `table` with one line per row. Whitespace in a cell, including line breaks, is collapsed."""
    rows = [[" ".join(cell.split()) for cell in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def strip_control_characters(text: str) -> str:
    """Removes control characters and surrogates, so that crawled text cannot inject terminal escape sequences."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "", text)


def to_printable_line(text: str) -> str:
    """Collapses whitespace, bidirectional formatting characters and those that XML forbids into single spaces."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())
