"""Removes rows from an imported file, keeping its format where possible and every column of the other rows."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from itertools import pairwise
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from caribcheck.core.errors import CaribcheckError
from caribcheck.tables import chats, formats
from caribcheck.tables.delimited import NO_SEPARATOR, parse_delimited
from caribcheck.tables.workbooks import parse_sheets

# Takes the cells and links of a row.
RowPredicate = Callable[[Sequence[str]], bool]
_SEPARATORS = (",", ";", "\t", "|", NO_SEPARATOR)


def iter_filtered_copies(content: bytes, file_name: str, is_erased: RowPredicate) -> Iterator[bytes]:
    """Yields `content` without the erased rows, once for each possible layout. The caller must verify a copy."""
    content = chats.unpack_chat_export(content, file_name)
    if formats.is_workbook(content):
        yield _filter_workbook(content, file_name, is_erased)
    elif formats.is_json(text := formats.decode_text(content, file_name)):
        unit, numbered_values = formats.parse_json_values(text, file_name)
        values = [value for _, value in numbered_values]
        is_single_object = unit == "item" and text.lstrip().startswith("{")
        # A table that is stored by column has no object per row, so only its cells can be cleared.
        for kept_values in (_drop_json_rows(values, is_erased), _clear_json_cells(values, is_erased)):
            documents = kept_values if unit == "line" or is_single_object else [kept_values]
            yield "".join(f"{json.dumps(document)}\n" for document in documents).encode()
    else:
        lines = formats.split_lines(text)
        if chats.is_chat_export(text):
            yield _filter_lines(lines, [(entry.line, [entry.text]) for entry in chats.split_messages(text)], is_erased)
        for separator in _SEPARATORS:
            with suppress(CaribcheckError):
                rows = [(line.number, line.cells) for line in parse_delimited(lines, separator, file_name)]
                yield _filter_lines(lines, rows, is_erased)
            yield _filter_lines(lines, list(enumerate((line.split(separator) for line in lines), 1)), is_erased)


def _filter_lines(lines: Sequence[str], rows: Sequence[tuple[int, list[str]]], is_erased: RowPredicate) -> bytes:
    """`rows` has the number of each row's first line, with its cells."""
    spans = pairwise([*rows, (len(lines) + 1, [])])
    kept_rows = ("".join(lines[start - 1 : end - 1]) for (start, cells), (end, _) in spans if not is_erased(cells))
    return "".join(kept_rows).encode("utf-8-sig", errors="replace")


def _filter_workbook(content: bytes, file_name: str, is_erased: RowPredicate) -> bytes:
    """Writes the cells as text into a new XLSX file. Editing the old one would keep its comments and caches."""
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for sheet in parse_sheets(content, file_name):
        worksheet, links = workbook.create_sheet(sheet.name), sheet.inline_links | sheet.links
        worksheet.sheet_state = "hidden" if sheet.is_hidden else "visible"
        for line in sheet.lines:
            row_links = [links.get((line.number, index), "") for index in range(len(line.cells))]
            if is_erased([*line.cells, *row_links]):
                continue
            for column_number, (text, link) in enumerate(zip(line.cells, row_links, strict=True), 1):
                if text or link:
                    cell = worksheet.cell(line.number, column_number, ILLEGAL_CHARACTERS_RE.sub(" ", text))
                    # Otherwise a text that starts with "=" would become a formula.
                    cell.data_type, cell.hyperlink = "s", link or None
    workbook.save(buffer := BytesIO())
    return buffer.getvalue()


def _drop_json_rows(value: Any, is_erased: RowPredicate) -> Any:
    """Drops each object or list that holds an erased row's cells as direct members."""

    def is_kept(member: Any) -> bool:
        cells = member.values() if isinstance(member, dict) else member if isinstance(member, list) else ()
        return not is_erased([cell for cell in cells if isinstance(cell, str)])

    if isinstance(value, dict):
        return {key: _drop_json_rows(member, is_erased) for key, member in value.items() if is_kept(member)}
    if isinstance(value, list):
        return [_drop_json_rows(member, is_erased) for member in value if is_kept(member)]
    return value


def _clear_json_cells(value: Any, is_erased: RowPredicate) -> Any:
    if isinstance(value, dict):
        return {key: _clear_json_cells(member, is_erased) for key, member in value.items()}
    if isinstance(value, list):
        return [_clear_json_cells(member, is_erased) for member in value]
    return "" if isinstance(value, str) and is_erased([value]) else value
