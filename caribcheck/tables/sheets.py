"""The rows of a workbook's sheet, and the limit on their size."""

from typing import NamedTuple

from caribcheck.core.errors import CaribcheckError
from caribcheck.tables.formats import Line

_MAX_CELLS = 50_000_000
# Link targets, keyed by row number and index in `Line.cells`.
Links = dict[tuple[int, int], str]


class Sheet(NamedTuple):
    name: str
    is_hidden: bool
    # Empty rows are omitted. Columns that are empty in every row may be.
    lines: list[Line]
    # The hyperlinks that an XLSX sheet attaches to cells.
    links: Links
    # The links in the cells themselves: HYPERLINK formulas, and anchors in ODS.
    inline_links: Links


def require_cell_limit(cell_count: int, sheet_name: str, file_name: str) -> None:
    if cell_count > _MAX_CELLS:
        raise CaribcheckError(f"{file_name}: the sheet {sheet_name!r} spans over {_MAX_CELLS:,} cells: split it")
