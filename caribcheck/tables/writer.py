"""Writes CSV and XLSX files for spreadsheet programs, with formulas escaped."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from caribcheck.core.atomic_io import write_atomically
from caribcheck.core.errors import CaribcheckError
from caribcheck.tables.formulas import FORMULA_PREFIX, escape_formula

# Excel's limits. It counts a cell's characters in UTF-16.
MAX_ROWS, MAX_CELL_LENGTH = 1_048_575, 32_767
TRUNCATION_MARK = " […truncated: CSV has the full text]"
# XML cannot represent these, and in CSV a program that skips them could evaluate a formula that follows.
_INVALID_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# XLSX decodes _x0041_ as "A", unless the first underscore is itself escaped.
_XLSX_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_BATCH_SIZE = 10_000
PRIVATE_FILE_MODE = 0o600


def write_spreadsheet(rows: pd.DataFrame, path: Path, choices: Mapping[str, Sequence[str]] = {}) -> None:
    """Writes a private CSV or XLSX file, by the suffix of `path`, with times in UTC. `choices` adds XLSX drop-downs."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise CaribcheckError(f"{path}: a spreadsheet's name must end in .csv or .xlsx")
    with write_atomically(path) as temporary_path:
        temporary_path.touch(PRIVATE_FILE_MODE)
        if suffix == ".csv":
            write_csv(rows, temporary_path)
        else:
            write_xlsx(rows, temporary_path, choices)


def write_csv(rows: pd.DataFrame, path: Path) -> None:
    # Without the byte order mark, Excel reads the file in the system's code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        for line in _iter_rows(rows):
            writer.writerow([escape_formula(cell) if isinstance(cell, str) else cell for cell in line])


def write_xlsx(rows: pd.DataFrame, path: Path, choices: Mapping[str, Sequence[str]] = {}) -> None:
    from openpyxl import Workbook  # Slow to import, and not needed for CSV.
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    if len(rows) > MAX_ROWS:
        raise CaribcheckError(f"{len(rows):,} rows exceed the XLSX limit of {MAX_ROWS:,} rows: use CSV")
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("claims")
    _format_columns(sheet, rows, choices)

    def create_text_cell(text: str) -> Any:
        cell = WriteOnlyCell(sheet, text)
        # openpyxl treats "=…" as a formula and "#N/A" as an error. The prefix also keeps the cell text after an edit.
        cell.data_type, cell.quotePrefix = "s", True
        return cell

    def to_xlsx_value(value: Any) -> Any:
        if isinstance(value, datetime) and value.year < 1900:  # Before Excel's epoch.
            return str(value)
        if not isinstance(value, str):
            return value
        text = _to_xlsx_text(value)
        return create_text_cell(text) if text[0] == "#" or FORMULA_PREFIX.match(text) else text

    lines = _iter_rows(rows)
    header = [create_text_cell(name) for name in next(lines)]
    for cell in header:
        cell.font = Font(bold=True)
    sheet.append(header)
    for line in lines:
        sheet.append([to_xlsx_value(value) for value in line])
    workbook.save(path)


def _to_xlsx_text(text: str) -> str:
    """Escapes `text`, and shortens it visibly if it exceeds a cell. openpyxl would truncate it silently."""
    text = _XLSX_ESCAPE.sub("_x005F_", text)
    if len(text) < MAX_CELL_LENGTH // 2 or len(code_units := text.encode("utf-16-le")) <= 2 * MAX_CELL_LENGTH:
        return text
    return code_units[: 2 * (MAX_CELL_LENGTH - len(TRUNCATION_MARK))].decode("utf-16-le", "ignore") + TRUNCATION_MARK


def _format_columns(sheet: Any, rows: pd.DataFrame, choices: Mapping[str, Sequence[str]]) -> None:
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    sheet.freeze_panes = "A2"
    leading_cells = zip(*_iter_rows(rows.head(200)), strict=True)
    for column_number, (name, cells) in enumerate(zip(rows, leading_cells, strict=True), 1):
        letter = get_column_letter(column_number)
        options = choices.get(name, ())
        column = sheet.column_dimensions[letter]
        column.width = min(max(len(str(cell)) for cell in (*cells, *options)) + 3, 70)
        if options:
            # Otherwise Excel stores a selected "true" as a Boolean and displays it localized.
            column.number_format = "@"
            drop_down = DataValidation("list", f'"{",".join(options)}"', allow_blank=True, showErrorMessage=True)
            drop_down.add(f"{letter}2:{letter}{max(len(rows), 1) + 1}")
            sheet.data_validations.append(drop_down)


def _iter_rows(rows: pd.DataFrame) -> Iterator[Sequence[Any]]:
    """Yields the header, then each row."""
    yield [_to_cell_value(str(name)) for name in rows]
    for start in range(0, len(rows), _BATCH_SIZE):
        columns = [map(_to_cell_value, column.tolist()) for _, column in rows.iloc[start : start + _BATCH_SIZE].items()]
        yield from zip(*columns, strict=True)


def _to_cell_value(value: Any) -> Any:
    """Converts `value` to text, a number, a Boolean, a naive UTC datetime, or None for an empty cell."""
    if isinstance(value, str):
        return _INVALID_CHARACTERS.sub("\ufffd", value) or None
    if isinstance(value, list | tuple | np.ndarray):
        return _to_cell_value(", ".join(map(str, value)))
    if pd.isna(value):
        return None
    if isinstance(value, datetime):
        timestamp = value.astimezone(UTC) if value.tzinfo else value
        return datetime(*timestamp.timetuple()[:6])
    return value
