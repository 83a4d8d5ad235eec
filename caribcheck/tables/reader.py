"""Reads CSV, TSV, workbook and JSON tables, including the `--file` input of commands."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from caribcheck.core.errors import CaribcheckError
from caribcheck.tables import chats, formats
from caribcheck.tables.delimited import NO_SEPARATOR, parse_delimited
from caribcheck.tables.encoding import require_supported_encoding
from caribcheck.tables.formats import MAX_BYTES, Line
from caribcheck.tables.formulas import unescape_formula
from caribcheck.tables.headers import (
    TEXT_HEADERS,
    Columns,
    Header,
    HeaderMatcher,
    MissingHeaderError,
    has_text,
    matches_header,
    normalize_header,
    take_leading_rows,
)
from caribcheck.tables.json_records import flatten_fields, parse_json_records
from caribcheck.tables.sheets import Links, Sheet

_SEPARATORS = ",;\t|"
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".json", ".jsonl", ".ndjson")


class Row(NamedTuple):
    # The starting line in a text file, the row in a sheet, or the position in a JSON list.
    line: int
    # For messages: "line 7", "Sheet1, row 7" or "item 7".
    location: str
    # The stripped text of every requested column; empty if the file lacks the column.
    cells: dict[str, str]
    # By column, as written. They can differ between a workbook's sheets and between JSON objects.
    headers: Mapping[str, str] = {}
    # By column: see `Sheet`.
    links: Mapping[str, str] = {}
    inline_links: Mapping[str, str] = {}
    follows_blank_row: bool = False


@dataclass
class Table:
    format: Literal["delimited", "workbook", "json", "chat"]
    # Maps each matched column to its header as written.
    columns: dict[str, str] = field(default_factory=dict)
    # The headers of the other columns.
    unused_headers: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    # The location and reason of each malformed row. Callers must report these to the user.
    malformed_rows: list[tuple[str, str]] = field(default_factory=list)
    # Non-empty sheets that have no matching header.
    skipped_sheets: list[str] = field(default_factory=list)

    def require_valid_rows(self, file_name: str) -> None:
        """Raises `CaribcheckError` if any row is malformed. `file_name` is used in the message."""
        for location, reason in self.malformed_rows:
            raise CaribcheckError(f"{file_name}, {location}: {reason}")


def read_table(path: Path, columns: Columns, required_columns: Sequence[str] = (), sheet: str | None = None) -> Table:
    """Returns the rows under the header that matches the most `columns` and all of `required` (default: the first).

    Header matching ignores case, accents, spacing and punctuation. Blank rows are skipped. In a workbook, every
    visible sheet with a matching header is read, unless `sheet` names one.
    """
    return parse_table(read_input_bytes(path), str(path), columns, required_columns, sheet)


def get_display_name(path: Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_input_bytes(path: Path) -> bytes:
    """Returns the content of `path`, or of standard input if `path` is `-`."""
    if str(path) == "-":
        content = sys.stdin.buffer.read(MAX_BYTES + 1)
    else:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise CaribcheckError(f"{path} is larger than {MAX_BYTES >> 20} MB: split it")
    require_supported_encoding(content, get_display_name(path))
    return content


def parse_table(
    content: bytes, file_name: str, columns: Columns, required_columns: Sequence[str] = (), sheet: str | None = None
) -> Table:
    """Like `read_table`, for `content` already in memory. `name` is used in messages."""
    matcher = HeaderMatcher(file_name, columns, required_columns or list(columns)[:1])
    content = chats.unpack_chat_export(content, file_name)
    if formats.is_workbook(content):
        return _parse_workbook_table(_parse_sheets(content, file_name), matcher, sheet)
    text = formats.decode_text(content, file_name)
    if _is_chat(text):
        return _parse_chat_table(text, matcher)
    return _parse_json_table(text, matcher) if formats.is_json(text) else _parse_delimited_table(text, matcher)


def read_texts(path: Path) -> list[str]:
    """Returns the items of a `--file`: the lines of plain text, or a table's claim, text or headline column.

    A blank line before the last item, or a row with no text, gives an empty item, so outputs align with inputs.
    """
    return parse_texts(read_input_bytes(path), path)


def parse_texts(content: bytes, path: Path) -> list[str]:
    """Like `read_texts`, for `content` already in memory, because standard input can be read only once."""
    file_name = get_display_name(path)
    content = chats.unpack_chat_export(content, file_name)
    text = None if formats.is_workbook(content) else formats.decode_text(content, file_name)
    if (
        text is not None
        and path.suffix.lower() not in _TABLE_SUFFIXES
        and not _has_table_header(text)
        and not _is_chat(text)
    ):
        return [chats.strip_chat_prefix(line).strip() for line in formats.split_lines(text.rstrip())]
    try:
        table = parse_table(content, file_name, {"text": TEXT_HEADERS})
    except MissingHeaderError:
        if (texts := _parse_single_column(content, text, file_name)) is None:
            raise
        return texts
    table.require_valid_rows(file_name)
    return [chats.strip_chat_prefix(row.cells["text"]) for row in table.rows]


def _clean_cell(cell: str) -> str:
    return unescape_formula(cell).strip()


def _parse_delimited_table(text: str, matcher: HeaderMatcher) -> Table:
    lines = formats.split_lines(text)
    # Excel's `sep=` directive.
    directive = re.match(r'"?sep=([^"\r\n ])"?[,;\t|]*[\r\n]', text, re.I)
    leading_rows = {
        separator: take_leading_rows(parse_delimited(lines, separator, matcher.name))
        for separator in (directive[1] if directive else _SEPARATORS)
    }
    headers = {separator: header for separator, rows in leading_rows.items() if (header := matcher.find_header(rows))}
    if not headers:
        raise matcher.build_missing_header_error(line.cells for rows in leading_rows.values() for line in rows[:5])
    separator = max(headers, key=lambda candidate: headers[candidate].rank)
    header = headers[separator]
    separator = separator if len(header.line.cells) > 1 else NO_SEPARATOR
    table = Table("delimited")
    _add_rows(table, header, parse_delimited(lines, separator, matcher.name, header.line), matcher)
    return table


def _is_chat(text: str) -> bool:
    first_line = next(iter(formats.split_lines(text[:2000])), "")
    has_header = _has_table_header(text) or matches_header(first_line, TEXT_HEADERS)
    return chats.is_chat_export(text) and bool(chats.WHATSAPP_PREFIX.match(first_line) or not has_header)


def _parse_chat_table(text: str, matcher: HeaderMatcher) -> Table:
    """Returns a row per message. The senders are omitted, so that they can never become a `source`."""
    header_line = Line(0, ["text", "date"])
    if not (header := matcher.find_header([header_line])):
        raise matcher.build_missing_header_error([header_line.cells])
    table, messages = Table("chat"), chats.split_messages(text)
    lines = (Line(message.line, [message.text, message.date]) for message in messages if message.text)
    _add_rows(table, header, lines, matcher)
    return table


def _parse_sheets(content: bytes, file_name: str) -> list[Sheet]:
    from caribcheck.tables.workbooks import parse_sheets  # Slow to import, and most input is text.

    return list(parse_sheets(content, file_name))


def _parse_workbook_table(sheets: list[Sheet], matcher: HeaderMatcher, sheet_name: str | None) -> Table:
    selected_sheets = [sheet for sheet in sheets if not sheet.is_hidden]
    if sheet_name:
        selected_sheets = [sheet for sheet in sheets if normalize_header(sheet.name) == normalize_header(sheet_name)]
    if sheet_name and not selected_sheets:
        names = ", ".join(repr(sheet.name) for sheet in sheets)
        raise CaribcheckError(f"{matcher.name} has no sheet called {sheet_name!r}; it has {names}")
    headers = [matcher.find_header(sheet.lines) for sheet in selected_sheets]
    if not any(headers):
        candidates = (line.cells for sheet in selected_sheets for line in take_leading_rows(sheet.lines, 5))
        raise matcher.build_missing_header_error(candidates)
    # If another sheet has a full table, a single matching header indicates a cover sheet or a legend.
    min_columns = min(2, max(len(header.column_indices) for header in headers if header))
    table = Table("workbook")
    for sheet, header in zip(selected_sheets, headers, strict=True):
        if header and len(header.column_indices) >= min_columns:
            _add_rows(table, header, sheet.lines, matcher, sheet)
        elif any(map(has_text, sheet.lines)):
            table.skipped_sheets.append(sheet.name)
    return table


def _add_rows(
    table: Table, header: Header, lines: Iterable[Line], matcher: HeaderMatcher, sheet: Sheet | None = None
) -> None:
    """Appends the rows below `header` to `table`. `sheet` is None for a text file."""
    _record_headers(table, header.line.cells, header.column_indices)
    width, empty_cells = len(header.line.cells), dict.fromkeys(matcher.columns, "")
    indices = header.column_indices.items()
    names = {column: header.line.cells[index].strip() for column, index in indices}
    clean_cell = _clean_cell if table.format == "delimited" else str.strip
    prefix, link_maps = (f"{sheet.name}, row ", (sheet.links, sheet.inline_links)) if sheet else ("line ", ({}, {}))
    previous_line = header.line
    for line in lines:
        if line.number <= header.line.number:
            continue
        number, cells, problem = line
        # A sheet omits its blank rows.
        follows_blank_row = not has_text(previous_line) or (sheet is not None and number > previous_line.number + 1)
        previous_line, location = line, f"{prefix}{number}"
        if not problem and any(map(str.strip, cells[width:])):
            problem = "more cells than the header (is a separator left unquoted?)"
        if problem:
            table.malformed_rows.append((location, problem))
            continue
        row = {column: clean_cell(cells[index]) for column, index in indices if index < len(cells)}
        # Concatenated files and printed lists repeat their header.
        if has_text(line) and (row != names or len(names) == 1):
            links, inline_links = (_get_row_links(targets, number, header) for targets in link_maps)
            table.rows.append(Row(number, location, empty_cells | row, names, links, inline_links, follows_blank_row))


def _get_row_links(links: Links, row_number: int, header: Header) -> dict[str, str]:
    indices = header.column_indices.items() if links else ()
    return {column: links[row_number, index] for column, index in indices if (row_number, index) in links}


def _record_headers(table: Table, headers: Sequence[str], column_indices: Mapping[str, int]) -> None:
    table.columns = {column: headers[index].strip() for column, index in column_indices.items()} | table.columns
    unmatched_headers = (header.strip() for index, header in enumerate(headers) if index not in column_indices.values())
    table.unused_headers = list(dict.fromkeys([*table.unused_headers, *filter(None, unmatched_headers)]))


def _parse_json_table(text: str, matcher: HeaderMatcher) -> Table:
    unit, values = parse_json_records(text, matcher)
    table, empty_cells = Table("json"), dict.fromkeys(matcher.columns, "")
    matches: dict[tuple[str, ...], dict[str, int]] = {}
    for number, value in values:
        if not isinstance(value, dict):
            table.malformed_rows.append((f"{unit} {number}", "not a JSON object"))
            continue
        fields = dict(flatten_fields(value))
        if (keys := tuple(fields)) not in matches:
            matches[keys] = matcher.match_columns(keys)
        cells = {column: formats.format_cell(fields[keys[index]]) for column, index in matches[keys].items()}
        # JSON can encode a lone surrogate, which is invalid in UTF-8.
        clean_cells = {column: cell.encode(errors="replace").decode().strip() for column, cell in cells.items()}
        headers = {column: keys[index] for column, index in matches[keys].items()}
        table.rows.append(Row(number, f"{unit} {number}", empty_cells | clean_cells, headers))
    for keys, column_indices in islice(matches.items(), 1000):
        _record_headers(table, keys, column_indices)
    if not any(set(matcher.required) <= column_indices.keys() for column_indices in matches.values()):
        raise matcher.build_missing_header_error(matches)
    return table


def _has_table_header(text: str) -> bool:
    """Detects a table by its first line. A sentence may start with "Claim," but has spaces after its commas."""
    first_line = next(iter(formats.split_lines(text[:2000])), "").strip()
    cells = re.split(r"\t|[,;|](?! )", first_line)
    matched_headers = set(map(normalize_header, cells)) & set(map(normalize_header, TEXT_HEADERS))
    return formats.is_json(text) or (len(cells) > 1 and bool(matched_headers))


def _parse_single_column(content: bytes, text: str | None, file_name: str) -> list[str] | None:
    """Returns the cells of a table with one column and no header, or None for any other table."""
    if text is None:
        sheets = _parse_sheets(content, file_name)
        rows = [line.cells for sheet in sheets if not sheet.is_hidden for line in sheet.lines]
    elif text.lstrip().startswith(("{", '["', "[\n", "[\r")):
        rows = [[value] for _, value in formats.parse_json_values(text, file_name)[1]]
        if not all(isinstance(value, str) for (value,) in rows):
            return None
    else:
        lines = formats.split_lines(text)
        for separator in _SEPARATORS:
            leading_rows = take_leading_rows(parse_delimited(lines, separator, file_name))
            if leading_rows and all(len(line.cells) == len(leading_rows[0].cells) > 1 for line in leading_rows):
                return None
        rows = []
        for number, cells, problem in parse_delimited(lines, NO_SEPARATOR, file_name):
            if problem:
                raise CaribcheckError(f"{file_name}, line {number}: {problem}")
            rows.append(cells)
    nonempty_rows = [[_clean_cell(cell) for cell in cells if cell.strip()] for cells in rows]
    return None if any(len(cells) > 1 for cells in nonempty_rows) else [cells[0] for cells in nonempty_rows if cells]
