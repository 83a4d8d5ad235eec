"""Evaluates the target of a HYPERLINK formula. A workbook stores only the text that the formula displays."""

import re
from collections.abc import Callable

_CALL = re.compile(r"\bHYPERLINK\s*\(\s*(?:(?:_xlfn\.)?(?P<concatenate>CONCAT(?:ENATE)?)\s*\()?", re.I)
# A string or a cell of the same sheet (A1 in XLSX, [.A1] in ODS), and the operator or delimiter that follows it.
_OPERAND = re.compile(
    r'\s*(?:"(?P<string>(?:[^"]|"")*)"|(?:\[\.)?\$?(?P<column>[A-Z]{1,3})\$?(?P<row>\d{1,7})\]?)\s*(?P<next>[&,;)])'
)


def evaluate_hyperlink(formula: str, get_cell: Callable[[int, int], str]) -> str | None:
    """Returns the target if it joins only strings and cells. `get_cell` takes a row number and a column index."""
    if not (call := _CALL.search(formula)):
        return None
    parts, position = [], call.end()
    while operand := _OPERAND.match(formula, position):
        if operand["column"]:
            parts.append(get_cell(int(operand["row"]), parse_column_letters(operand["column"])))
        else:
            parts.append(operand["string"].replace('""', '"'))
        position = operand.end()
        if not call["concatenate"] and operand["next"] != "&":
            return "".join(parts)
        if operand["next"] == ")":
            return "".join(parts) if formula[position:].lstrip().startswith((",", ";", ")")) else None
    return None


def parse_column_letters(letters: str) -> int:
    """Returns 0 for A and 26 for AA."""
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters))) - 1
