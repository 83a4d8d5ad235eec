"""Finds the notes below a table, which would otherwise be read as unrated claims."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile

from caribcheck.core.text.normalize import fold_text
from caribcheck.tables.reader import Row, Table
from caribcheck.transforms.extract.imports.ratings import lookup_verdict

_MARKER = re.compile(
    r"[*†‡©]|\[\d\]|\(\d\)|n\.?b\b|totale?s?\b.{0,20}$"
    r"|(sources?|fuentes?|bron|not[ae]s?|remarques?|(last )?updated|actualizado|mis a jour) ?:"
)
_RATING_COLUMNS = ("rating", "verdict", "label", "flag")
# A longer block below a blank row is a second part of the table.
_MAX_UNMARKED_ROWS = 3


def find_footnotes(table: Table, text_column: str) -> set[str]:
    """Returns the locations of the footnotes at the end of each sheet of `table`."""
    if table.format not in ("delimited", "workbook"):
        return set()
    sheets = (list(rows) for _, rows in groupby(table.rows, lambda row: row.location.rpartition(" ")[0]))
    return {row.location for rows in sheets for row in rows[_find_footer_index(rows, text_column) :]}


def _find_footer_index(rows: Sequence[Row], text_column: str) -> int:
    """A footer has no verdict or link. It is below the only blank row, or each of its rows has a marker."""
    start = len(rows)
    while start and not _has_verdict_or_link(rows[start - 1]):
        start -= 1
    if 0 < start < len(rows) <= start + _MAX_UNMARKED_ROWS and all(map(_has_one_cell, rows[start:])):
        blank_indices = [index for index, row in enumerate(rows[: start + 1]) if index and row.follows_blank_row]
        if blank_indices == [start]:
            return start

    def has_marker(row: Row) -> bool:
        return bool(_MARKER.match(fold_text(row.cells[text_column][:100])))

    # In a bulleted list, the first row has a marker too.
    return len(rows) - (0 if has_marker(rows[0]) else len(list(takewhile(has_marker, reversed(rows[start:])))))


def _has_verdict_or_link(row: Row) -> bool:
    return bool(row.cells["url"] or row.links or row.inline_links) or any(
        lookup_verdict(row.cells[column]) for column in _RATING_COLUMNS
    )


def _has_one_cell(row: Row) -> bool:
    return sum(map(bool, row.cells.values())) == 1
