"""Splits XLSX, XLS and ODS workbooks into sheets of rows, without interpreting the columns."""

import zipfile
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO

from lxml import etree
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from caribcheck.core.errors import CaribcheckError
from caribcheck.tables import xlsx
from caribcheck.tables.formats import MAX_BYTES, Line, format_cell
from caribcheck.tables.hyperlink_formulas import evaluate_hyperlink
from caribcheck.tables.ods import parse_ods_sheets
from caribcheck.tables.sheets import Links, Sheet, require_cell_limit

# Other documents that are ZIP archives, by a member that identifies them.
_DOCUMENT_TYPES = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "Index/Document.iwa": "a Numbers, Pages or Keynote document",
    "content.xml": "an OpenDocument text or presentation",
}
# zipfile raises RuntimeError for an encrypted member, and KeyError for a missing one.
_READ_ERRORS = (
    *(CalamineError, etree.XMLSyntaxError, zipfile.BadZipFile, zlib.error),
    *(EOFError, KeyError, OverflowError, RuntimeError, ValueError),
)


def parse_sheets(content: bytes, file_name: str) -> Iterator[Sheet]:
    try:
        if content.startswith(b"PK"):
            yield from _parse_zipped_sheets(content, file_name)
        else:
            yield from _parse_with_calamine(content, file_name)
    except _READ_ERRORS as error:
        message = f"{file_name} cannot be read as a workbook; it may be corrupt or password-protected ({error})"
        raise CaribcheckError(message) from error


def _parse_zipped_sheets(content: bytes, file_name: str) -> Iterator[Sheet]:
    archive = zipfile.ZipFile(BytesIO(content))
    names = archive.namelist()
    is_ods = "mimetype" in names and b"opendocument.spreadsheet" in archive.open("mimetype").read(100)
    if not (is_ods or any(name.lower().startswith("xl/") for name in names)):
        raise _build_archive_error(names, file_name)
    if sum(member.file_size for member in archive.infolist()) > 2 * MAX_BYTES:
        raise CaribcheckError(f"{file_name} unpacks to over {2 * MAX_BYTES >> 20:,} MB: split it")
    if is_ods:
        return parse_ods_sheets(archive.open("content.xml"), file_name)
    if xlsx.WORKBOOK_PART not in names:
        return _parse_with_calamine(content, file_name)
    parts, axes, formulas = {}, {}, {}
    for sheet_name, member in xlsx.list_sheet_parts(archive).items():
        xml, axes[sheet_name] = archive.read(member), xlsx.Axes()
        formulas[sheet_name] = list(xlsx.iter_hyperlink_formulas(xml))
        if compacted_sheet := xlsx.compact_sheet(xml, sheet_name, file_name):
            parts[member], axes[sheet_name] = compacted_sheet
    return _parse_with_calamine(_replace_members(archive, parts) if parts else content, file_name, axes, formulas)


def _build_archive_error(names: Sequence[str], file_name: str) -> CaribcheckError:
    if document_type := next((title for member, title in _DOCUMENT_TYPES.items() if member in names), None):
        return CaribcheckError(f"{file_name} is {document_type}, not a workbook: save its table as XLSX or CSV UTF-8")
    files = [name for name in names if not name.endswith("/") and not name.startswith("__MACOSX/")]
    listing = ", ".join(map(repr, files[:5])) + (f" and {len(files) - 5:,} more" if len(files) > 5 else "")
    return CaribcheckError(f"{file_name} is a ZIP archive of {listing or 'no files'}, not a workbook: unpack it first")


def _replace_members(archive: zipfile.ZipFile, replacements: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(output := BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, replacements.get(name) or archive.read(name))
    return output.getvalue()


def _parse_with_calamine(
    content: bytes,
    file_name: str,
    xlsx_axes: Mapping[str, xlsx.Axes] = {},
    formulas: Mapping[str, Sequence[tuple[int, int, str]]] = {},
) -> Iterator[Sheet]:
    """`xlsx_axes` and `formulas` are keyed by sheet name, and are empty for other formats."""
    workbook = CalamineWorkbook.from_filelike(BytesIO(content))
    for metadata in workbook.sheets_metadata:
        if metadata.typ != SheetTypeEnum.WorkSheet:
            continue
        name, axes = metadata.name, xlsx_axes.get(metadata.name, xlsx.Axes())
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True, load_hyperlinks=bool(xlsx_axes))
        require_cell_limit((sheet.total_height + 1) * (sheet.total_width + 1), name, file_name)
        inline_formulas = formulas.get(name, ())
        lines = _read_lines(sheet, axes)
        hyperlinks = sheet.hyperlinks if xlsx_axes else ()
        links = {(link.range[0][0] + 1, link.range[0][1]): link.target for link in hyperlinks if link.target}
        inline_links = _evaluate_formulas(inline_formulas, lines, axes)
        is_hidden = metadata.visible != SheetVisibleEnum.Visible
        yield Sheet(name, is_hidden, lines, _reindex_links(links, axes), _reindex_links(inline_links, axes))


def _read_lines(sheet: CalamineSheet, axes: xlsx.Axes) -> list[Line]:
    rows = sheet.to_python(skip_empty_area=False)
    # The value of a vertically merged cell applies to each of its rows.
    for (first_row, first_column), (last_row, _) in sheet.merged_cell_ranges:
        row_index, column_index = _find_index(axes.rows, first_row), _find_index(axes.columns, first_column)
        if row_index is None or column_index is None:
            continue
        for row in rows[row_index + 1 : bisect_right(axes.rows, last_row)]:
            if column_index < len(row) and any(cell != "" for cell in row):
                row[column_index] = rows[row_index][column_index]
    nonempty_rows = (
        (position, row) for position, row in zip(axes.rows, rows, strict=False) if row.count("") < len(row)
    )
    return [Line(position + 1, [format_cell(cell) for cell in row]) for position, row in nonempty_rows]


def _evaluate_formulas(formulas: Sequence[tuple[int, int, str]], lines: Sequence[Line], axes: xlsx.Axes) -> Links:
    cells_by_row = {line.number: line.cells for line in lines} if formulas else {}

    def get_cell(row_number: int, column: int) -> str:
        cells, index = cells_by_row.get(row_number, []), _find_index(axes.columns, column)
        return cells[index] if index is not None and index < len(cells) else ""

    return {(row, column): target for row, column, text in formulas if (target := evaluate_hyperlink(text, get_cell))}


def _reindex_links(links: Links, axes: xlsx.Axes) -> Links:
    indexed_links = ((row, _find_index(axes.columns, column), target) for (row, column), target in links.items())
    return {(row, index): target for row, index, target in indexed_links if index is not None}


def _find_index(positions: Sequence[int], position: int) -> int | None:
    """Returns the index of `position` in the sorted `positions`."""
    index = bisect_left(positions, position)
    return index if index < len(positions) and positions[index] == position else None
