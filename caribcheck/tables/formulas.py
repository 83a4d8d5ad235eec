"""Prevents spreadsheet formula injection by prefixing text with an apostrophe."""

import re

# Also matches existing apostrophes, so that unescaping always removes exactly one.
FORMULA_PREFIX = re.compile(r"'*[=+\-@\t\r]")
# A program that splits on semicolons or tabs ignores the quotes around a cell that follows a comma. For it, a cell
# also starts after each of those characters and after each line break, and may be quoted or padded.
_INNER_START, _INNER_PREFIX = r"(?<=[;\t\r\n])", r"['\" ]*[=+\-@]"
_ESCAPE_POSITION = re.compile(rf"^(?={FORMULA_PREFIX.pattern})|{_INNER_START}(?={_INNER_PREFIX})")
_ESCAPE = re.compile(rf"^'(?={FORMULA_PREFIX.pattern})|{_INNER_START}'(?={_INNER_PREFIX})")


def escape_formula(text: str) -> str:
    return _ESCAPE_POSITION.sub("'", text)


def unescape_formula(cell: str) -> str:
    return _ESCAPE.sub("", cell) if "'" in cell else cell
