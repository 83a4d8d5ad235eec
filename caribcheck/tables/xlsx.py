"""Does for XLSX sheets what calamine does not: bounds the memory of a sparse sheet, and reads HYPERLINK formulas."""

import posixpath
import re
import zipfile
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import NamedTuple

from lxml import etree

from caribcheck.tables.hyperlink_formulas import parse_column_letters
from caribcheck.tables.sheets import require_cell_limit

WORKBOOK_PART = "xl/workbook.xml"
# The start tag of a cell, around its reference. A tag that closes itself is a cell that has only a style.
_CELL_TAG = re.compile(rb"""(<(?:\w+:)?c\s(?:[^<>]*?\s)??r=["'])([A-Z]{1,3})(\d{1,9})(["'][^<>]*>)""")
_UNREFERENCED_CELL_TAG = re.compile(rb"<(?:\w+:)?c(?=[\s>])(?![^<>]*\sr=)")
# calamine allocates 32 bytes for each cell of the bounding box, however few are filled.
_MAX_UNCOMPACTED_CELLS = 1_000_000


class Axes(NamedTuple):
    """The zero-based position in the original sheet of each row and column that calamine returns."""

    rows: Sequence[int] = range(2**32)
    columns: Sequence[int] = range(2**32)


def list_sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """Returns the archive member of each worksheet, by sheet name."""
    relationships = etree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {element.get("Id"): element.get("Target", "") for element in relationships}
    members = {name.lower(): name for name in archive.namelist()}
    parts = {}
    for sheet in etree.fromstring(archive.read(WORKBOOK_PART)).iter("{*}sheet"):
        target = next((targets.get(value, "") for key, value in sheet.items() if key.endswith("}id")), "")
        if member := members.get(posixpath.normpath(posixpath.join("/xl", target)).lstrip("/").lower()):
            parts[sheet.get("name", "")] = member
    return parts


def compact_sheet(xml: bytes, sheet_name: str, file_name: str) -> tuple[bytes, Axes] | None:
    """Returns `xml` without its empty rows and columns, or None if they take little memory."""
    # Most sheets end before column AA and have few rows for their size, which one search establishes.
    digit_count = len(str(max(_MAX_UNCOMPACTED_CELLS, len(xml)) // 26))
    if not re.search(rb"""r=["'][A-Z](?:[A-Z]|\d{%d})""" % digit_count, xml):
        return None
    row_numbers, column_letters = set(), set()
    for tag in _CELL_TAG.finditer(xml):
        if not tag[4].endswith(b"/>"):
            column_letters.add(tag[2])
            row_numbers.add(tag[3])
    require_cell_limit(len(row_numbers) * len(column_letters), sheet_name, file_name)
    rows = sorted((int(number) - 1, number) for number in row_numbers)
    columns = sorted((parse_column_letters(letters.decode()), letters) for letters in column_letters)
    box_size = (rows[-1][0] + 1) * (columns[-1][0] + 1) if rows else 0
    # A cell without a reference follows its predecessor, so it cannot be renumbered.
    if box_size <= max(_MAX_UNCOMPACTED_CELLS, 2 * len(rows) * len(columns)) or _UNREFERENCED_CELL_TAG.search(xml):
        return None
    from openpyxl.utils import get_column_letter  # Slow to import, and seldom needed.

    new_numbers = {number: b"%d" % position for position, (_, number) in enumerate(rows, 1)}
    new_letters = {letters: get_column_letter(position).encode() for position, (_, letters) in enumerate(columns, 1)}

    def renumber_cell(tag: re.Match[bytes]) -> bytes:
        return b"" if tag[4].endswith(b"/>") else tag[1] + new_letters[tag[2]] + new_numbers[tag[3]] + tag[4]

    return _CELL_TAG.sub(renumber_cell, xml), Axes([row for row, _ in rows], [column for column, _ in columns])


def iter_hyperlink_formulas(xml: bytes) -> Iterator[tuple[int, int, str]]:
    """Yields the row number, the column index and the text of each formula that calls HYPERLINK."""
    if b"HYPERLINK" not in xml and b"hyperlink(" not in xml:
        return
    shared_formulas: dict[str, tuple[str, str]] = {}
    for _, row in etree.iterparse(BytesIO(xml), tag="{*}row"):
        for element in row.iter("{*}f"):
            reference, formula = element.getparent().get("r", ""), element.text or ""
            # A formula that was filled down is stored once, in its first cell.
            if formula and element.get("t") == "shared":
                shared_formulas[element.get("si", "")] = formula, reference
            formula, origin = (formula, reference) if formula else shared_formulas.get(element.get("si", ""), ("", ""))
            if "HYPERLINK" in formula.upper() and (match := re.fullmatch(r"([A-Z]+)(\d+)", reference)):
                yield int(match[2]), parse_column_letters(match[1]), _move_formula(formula, origin, reference)
        row.clear()


def _move_formula(formula: str, origin: str, destination: str) -> str:
    from openpyxl.formula.tokenizer import TokenizerError  # Slow to import, and seldom needed.
    from openpyxl.formula.translate import Translator, TranslatorError

    try:
        return formula if origin == destination else Translator(f"={formula}", origin).translate_formula(destination)
    except (TokenizerError, TranslatorError):
        return ""
