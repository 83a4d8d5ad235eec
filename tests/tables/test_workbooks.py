import io
import zipfile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from caribcheck.core.errors import CaribcheckError
from caribcheck.tables import xlsx
from caribcheck.tables.formats import format_cell
from caribcheck.tables.reader import parse_table
from caribcheck.tables.workbooks import parse_sheets
from tests.support.table_files import build_workbook, serialize_workbook

COLUMNS = {name: [name] for name in ("claim", "verdict", "url")}
LINK = "https://checks.test/a"


def build_zip(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def build_ods(rows_xml):
    prefixes = ("office", "table", "text", "style", "manifest")
    namespaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in prefixes)
    content = (
        f'<office:document-content {namespaces} xmlns:xlink="http://www.w3.org/1999/xlink"><office:automatic-styles>'
        '<style:style style:name="off" style:family="table"><style:table-properties table:display="false"/>'
        "</style:style></office:automatic-styles><office:body><office:spreadsheet>"
        f'<table:table table:name="A">{rows_xml}</table:table>'
        f'<table:table table:name="B" table:style-name="off">{format_row("claim", "verdict")}{format_row("a", "b")}'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    manifest = f"<manifest:manifest {namespaces}/>"
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return build_zip({"mimetype": mimetype, "META-INF/manifest.xml": manifest, "content.xml": content})


def format_row(*cells, repeat_count=1):
    """A cell that starts with a space is the attributes of an element without content."""
    elements = (
        f"<table:table-cell{cell}/>"
        if cell[0] == " "
        else f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
        for cell in cells
    )
    return f'<table:table-row table:number-rows-repeated="{repeat_count}">{"".join(elements)}</table:table-row>'


def test_stray_cell_keeps_positions_links_and_merges_without_a_dense_grid():
    book = build_workbook(
        A=[[], [None, "claim", None, "verdict", "url"], [None, "a", None, False, "here"], [], [None, date(2021, 6, 2)]]
    )
    book["A"].merge_cells("D3:D5")
    book["A"]["E3"].hyperlink = LINK
    book["A"]["E5"] = '=HYPERLINK("https://checks.test/"&$B3,"Read")'
    book["A"]["XFD1000000"] = "stray"
    content = serialize_workbook(book)
    rows = parse_table(content, "file", COLUMNS).rows
    assert [(row.line, *row.cells.values()) for row in rows] == [
        (3, "a", "FALSE", "here"),
        (5, "2021-06-02", "FALSE", ""),
        (1_000_000, "", "", ""),
    ]
    assert rows[0].links == rows[1].inline_links == {"url": LINK}


@settings(max_examples=15)
@given(st.dictionaries(st.tuples(st.integers(1, 10**6), st.integers(1, 16_384)), st.integers(0, 99), min_size=1))
def test_sparse_sheet_keeps_every_value_in_its_row_and_order(values):
    book = build_workbook(A=[])
    for (row, column), value in values.items():
        book["A"].cell(row, column, value)
    (sheet,) = parse_sheets(serialize_workbook(book), "file")
    actual = [(line.number, cell) for line in sheet.lines for cell in line.cells if cell]
    assert actual == [(row, str(value)) for (row, _), value in sorted(values.items())]


@pytest.mark.parametrize(
    ("formula", "target"),
    [
        (f'=HYPERLINK("{LINK}")', LINK),
        (f'=IF(A2="","",HYPERLINK( "{LINK}" ,"Read, ""now"""))', LINK),
        ('=HYPERLINK(D2,"Read")', LINK),
        ('=HYPERLINK(CONCATENATE("https://checks.test/",A2),"Read")', LINK),
        ('=HYPERLINK("https://checks.test/"&LOWER(A2),"Read")', None),
        ('=HYPERLINK(Other!D2,"Read")', None),
    ],
)
def test_hyperlink_formula_is_evaluated(formula, target):
    content = serialize_workbook(build_workbook(A=[[*COLUMNS, "note"], ["a", "False", formula, LINK]]))
    assert parse_table(content, "file", COLUMNS).rows[0].inline_links.get("url") == target


def test_shared_formula_is_moved_to_each_cell():
    cells = ('<c r="C2"><f t="shared" si="0">HYPERLINK(D2)</f></c>', '<c r="C3"><f t="shared" si="0"/></c>')
    xml = "<worksheet><row>{}</row><row>{}</row></worksheet>".format(*cells).encode()
    assert list(xlsx.iter_hyperlink_formulas(xml)) == [(2, 2, "HYPERLINK(D2)"), (3, 2, "=HYPERLINK(D3)")]


def test_ods_values_equal_those_of_calamine():
    content = build_ods(
        format_row(
            'a<text:s text:c="2"/><text:span>é</text:span> &amp;</text:p><text:p>b',
            ' office:value-type="float" office:value="5.0"',
            ' office:value-type="percentage" office:value="0.5"',
            ' office:value-type="boolean" office:boolean-value="false" table:number-columns-repeated="2"',
            ' office:value-type="date" office:date-value="2021-06-02"',
            ' office:value-type="date" office:date-value="2021-06-02T08:00:00"',
            repeat_count=2,
        )
    )
    rows = (
        CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )
    sheet, hidden_sheet = parse_sheets(content, "file")
    assert [line.cells for line in sheet.lines] == [list(map(format_cell, row)) for row in rows]
    assert (sheet.is_hidden, hidden_sheet.is_hidden) == (False, True)


def test_ods_repeats_are_not_expanded_and_links_are_read():
    gap = ' table:number-columns-repeated="16000"'
    rows_xml = format_row(*COLUMNS) + format_row("a", "False", f'<text:a xlink:href="{LINK}">Read</text:a>')
    rows_xml += format_row(gap, repeat_count=999_997) + format_row(gap, "stray")
    rows_xml += format_row("b", "True", ' table:formula=\'of:=HYPERLINK("https://checks.test/"&amp;[.A2];"Read")\'')
    rows = parse_table(build_ods(rows_xml), "file", COLUMNS).rows
    assert [(row.line, row.inline_links) for row in rows] == [
        (2, {"url": LINK}),
        (1_000_000, {}),
        (1_000_001, {"url": LINK}),
    ]
    with pytest.raises(CaribcheckError, match=r"row 1: over 200,000 filled cells repeat"):
        parse_table(build_ods(format_row("a", repeat_count=10**9)), "file", COLUMNS)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"checks.csv": "claim\na", "__MACOSX/._checks.csv": ""}, "a ZIP archive of 'checks.csv', not a workbook"),
        ({}, "a ZIP archive of no files"),
        ({"word/document.xml": ""}, "a Word document"),
        ({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ""}, "an OpenDocument text"),
        ({"xl/workbook.xml": "<cut"}, "corrupt"),
    ],
)
def test_other_zip_files_are_named(members, message):
    with pytest.raises(CaribcheckError, match=message):
        parse_table(build_zip(members), "file", COLUMNS)
