"""Splits CSV and TSV text into rows, recovering from stray quotation marks."""

import csv
import re
from collections.abc import Iterator, Sequence

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.verdicts import get_exact_verdict
from caribcheck.tables.formats import MAX_BYTES, Line, split_lines

# The separator for a single-column table, whose commas are part of the text.
NO_SEPARATOR = "\0"
_LINK_DATE_OR_CODE = re.compile(r"https?://\S+|[01]|\d{1,4}[./-]\d\d?[./-]\d{1,4}\b[\d :TZ.+-]*")
_STANDALONE_TEXT = re.compile(r'"?[¿¡]?(?![a-zà-ÿ])\w\S*+(?: ++\S++){2,}(?<![,;:])')
_SHORT_VALUE = re.compile(r"(?![a-zà-ÿ])\w\S*+(?: \S++){0,2}")
_BARE_QUOTE = re.compile(r'[^"]"[^"\r\n]')
_STRAY_QUOTES_PROBLEM = "quotation marks enclose what looks like several cells (are they stray?)"
_INCH_MARK = re.compile(r' \d\d?(?:[.,]\d+)?"$')

csv.field_size_limit(MAX_BYTES)


def parse_delimited(lines: list[str], separator: str, file_name: str, header: Line | None = None) -> Iterator[Line]:
    """Yields the rows of `lines`. An unbalanced quotation mark is literal text and does not consume later lines.

    Two stray marks on different lines balance each other. Given the `header`, the rows between them are recovered
    too, or reported through `Line.problem` if they could as well be one cell.
    """
    start = reread_count = 0
    is_padded = separator == "\t" or bool(header and f"{separator} " in lines[header.number - 1])
    # A program that writes CSV doubles every quotation mark inside a cell.
    has_bare_quotes = separator == NO_SEPARATOR and any(map(_BARE_QUOTE.search, lines))
    while start < len(lines):
        first_index = start
        remaining_lines = (lines[index] for index in range(first_index, len(lines)))
        reader = csv.reader(remaining_lines, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                stop = first_index + reader.line_num
                is_suspect = header and (stop - start > 1 or len(cells) < len(header.cells))
                if separator == NO_SEPARATOR and _encloses_items(lines[start:stop], has_bare_quotes):
                    yield from (Line(index + 1, [lines[index]], _STRAY_QUOTES_PROBLEM) for index in range(start, stop))
                elif (
                    header
                    and is_suspect
                    and _contains_rows(cells, lines[start:stop], separator, len(header.cells), is_padded)
                ):
                    yield from _split_merged_rows(lines, range(start, stop), separator, len(header.cells))
                else:
                    yield Line(start + 1, cells)
                start = stop
        except csv.Error:
            reread_count += first_index + reader.line_num - start
            if reread_count > 20 * len(lines):
                raise CaribcheckError(f"{file_name}, line {start + 1}: too many unclosed quotation marks") from None
            yield Line(start + 1, lines[start].split(separator))
            start += 1


def _encloses_items(lines: Sequence[str], has_bare_quotes: bool) -> bool:
    """Returns whether a quoted cell of a one-column table is several items between two stray quotation marks."""
    if len(lines) < 2 or not (has_bare_quotes or _INCH_MARK.search(lines[-1].rstrip())):
        return False
    return all(_STANDALONE_TEXT.fullmatch(line.strip()) for line in lines)


def _contains_rows(cells: Sequence[str], lines: Sequence[str], separator: str, width: int, is_padded: bool) -> bool:
    """Returns whether the quoted `cells`, which were read from `lines`, look like other cells and rows.

    `is_padded` is true if a space may follow the separator.
    """
    # In prose, a comma or a semicolon precedes a space or a closing quotation mark, or is between digits.
    pattern = re.compile(re.escape(separator) + ("" if is_padded else "(?! )") + r'(?!""|(?<=\d,)\d)')
    rows = [pattern.split(line) for line in lines if line.strip()]
    fits_header = len(rows) > 1 and set(map(len, rows)) == {width}
    # One comma per line is common in posts, so two columns need more evidence.
    if fits_header and (width > 2 or separator == "\t" or (width == 2 and all(map(_is_text_and_value, rows)))):
        return True
    for cell in cells:
        cell_lines = [pattern.split(line.rstrip()) for line in split_lines(cell) if line.strip()]
        if len(cell_lines) > 1 or len(cells) < width:
            value_line_count = sum(map(_has_value_field, cell_lines))
            if value_line_count and 2 * value_line_count >= len(cell_lines) - 1:
                return True
    return False


def _is_text_and_value(fields: Sequence[str]) -> bool:
    value, text = sorted(map(str.strip, fields), key=len)
    return bool(_SHORT_VALUE.fullmatch(value) and _STANDALONE_TEXT.fullmatch(text))


def _has_value_field(fields: Sequence[str]) -> bool:
    """A list of links is not evidence, because one cell may hold it."""
    return len(fields) > 1 and any(map(_is_value, fields)) and not all("://" in field for field in fields)


def _is_value(field: str) -> bool:
    return len(field) < 2000 and bool(_LINK_DATE_OR_CODE.fullmatch(field.strip()) or get_exact_verdict(field))


def _split_merged_rows(lines: Sequence[str], indices: range, separator: str, width: int) -> list[Line]:
    rows = [Line(index + 1, lines[index].split(separator)) for index in indices if lines[index].strip()]
    # A row may omit its last cells.
    are_rows = (len(row.cells) == width or (len(row.cells) < width and _has_value_field(row.cells)) for row in rows)
    if len(rows) > 1 and all(are_rows):
        return rows
    return [row._replace(problem=_STRAY_QUOTES_PROBLEM) for row in rows]
