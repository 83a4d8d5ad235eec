"""Streams the sheets of an ODS workbook. calamine would allocate its repeated empty cells, and reads no links."""

from collections.abc import Iterator
from datetime import datetime
from typing import IO, Any, NamedTuple

from lxml import etree

from caribcheck.core.errors import CaribcheckError
from caribcheck.tables.formats import Line, format_cell
from caribcheck.tables.hyperlink_formulas import evaluate_hyperlink
from caribcheck.tables.sheets import Sheet, require_cell_limit

_TABLE, _TEXT, _OFFICE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "text", "office", "style")
)
_HREF = "{http://www.w3.org/1999/xlink}href"
# Per sheet. One attribute can repeat a filled cell a billion times.
_MAX_REPEATED_CELLS = 200_000


class _Cell(NamedTuple):
    text: str
    anchor: str
    formula: str


# The filled cells, by row number and column index.
_Grid = dict[int, dict[int, _Cell]]


def parse_ods_sheets(content: IO[bytes], file_name: str) -> Iterator[Sheet]:
    """`content` is the workbook's content.xml."""
    grid: _Grid = {}
    hidden_styles, row_number, repeated_count = set(), 1, 0
    for _, element in etree.iterparse(
        content, tag=[f"{_STYLE}table-properties", f"{_TABLE}table-row", f"{_TABLE}table"]
    ):
        if element.tag == f"{_TABLE}table-row":
            runs, row_count = list(_iter_cell_runs(element)), int(element.get(f"{_TABLE}number-rows-repeated", 1))
            repeated_count += sum(len(columns) * max(row_count, 1) - 1 for columns, _ in runs)
            if repeated_count > _MAX_REPEATED_CELLS:
                problem = f"over {_MAX_REPEATED_CELLS:,} filled cells repeat their neighbours"
                raise CaribcheckError(f"{file_name}, row {row_number}: {problem}: clear them, or save it as XLSX")
            if cells := {index: cell for columns, cell in runs for index in columns}:
                grid |= dict.fromkeys(range(row_number, row_number + row_count), cells)
            row_number += row_count
        elif element.tag == f"{_TABLE}table":
            is_hidden = element.get(f"{_TABLE}style-name") in hidden_styles
            yield _build_sheet(element.get(f"{_TABLE}name", ""), is_hidden, grid, file_name)
            grid, row_number, repeated_count = {}, 1, 0
        elif element.get(f"{_TABLE}display") == "false":
            hidden_styles.add(element.getparent().get(f"{_STYLE}name"))
        element.clear()


def _iter_cell_runs(row: Any) -> Iterator[tuple[range, _Cell]]:
    """Yields each filled cell of `row`, with the columns that repeat it."""
    start = 0
    for element in row.iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
        stop = start + int(element.get(f"{_TABLE}number-columns-repeated", 1))
        anchor = next((link.get(_HREF, "") for link in element.iterfind(f"{_TEXT}p//{_TEXT}a")), "")
        formula = element.get(f"{_TABLE}formula", "")
        if any(cell := _Cell(format_cell(_read_value(element)), anchor, formula if "HYPERLINK" in formula else "")):
            yield range(start, stop), cell
        start = stop


def _read_value(cell: Any) -> str | float | bool | datetime:
    if number := cell.get(f"{_OFFICE}value"):
        return float(number)
    if boolean := cell.get(f"{_OFFICE}boolean-value"):
        return boolean.lower() == "true"
    if date := cell.get(f"{_OFFICE}date-value"):
        return datetime.fromisoformat(date)
    return cell.get(f"{_OFFICE}string-value") or "\n".join(map(_read_text, cell.iterchildren(f"{_TEXT}p")))


def _read_text(element: Any) -> str:
    if element.tag == f"{_TEXT}s":
        return " " * min(int(element.get(f"{_TEXT}c", 1)), 100)
    if whitespace := {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(element.tag):
        return whitespace
    return (element.text or "") + "".join(_read_text(child) + (child.tail or "") for child in element)


def _build_sheet(name: str, is_hidden: bool, grid: _Grid, file_name: str) -> Sheet:
    columns = sorted({index for cells in grid.values() for index in cells})
    require_cell_limit(len(grid) * len(columns), name, file_name)
    positions = {index: position for position, index in enumerate(columns)}

    def get_text(row_number: int, column_index: int) -> str:
        return cell.text if (cell := grid.get(row_number, {}).get(column_index)) else ""

    lines = [
        Line(number, [cells[index].text if index in cells else "" for index in columns])
        for number, cells in grid.items()
    ]
    inline_links = {
        (number, positions[index]): target
        for number, cells in grid.items()
        for index, cell in cells.items()
        if (target := cell.anchor or (cell.formula and evaluate_hyperlink(cell.formula, get_text)))
    }
    return Sheet(name, is_hidden, lines, {}, inline_links)
