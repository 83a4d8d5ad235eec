import csv
import zipfile
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from caribcheck.core.errors import CaribcheckError
from caribcheck.tables.formulas import unescape_formula
from caribcheck.tables.writer import MAX_CELL_LENGTH, MAX_ROWS, TRUNCATION_MARK, write_spreadsheet

TEXT_FRAGMENTS = [*"=+-@\t\r\n'\",;# aé😀", "#N/A", "_x0041_", "1234567890123e45", "=1+1"]
TEXTS = st.lists(
    st.lists(st.sampled_from(TEXT_FRAGMENTS), min_size=1, max_size=4).map("".join), min_size=1, max_size=20
)
ROWS = pd.DataFrame(
    {
        "id": ["1234567890123e45", "0012"],
        "text": ["Dlo a pa bon an Ayiti, è vre?", None],
        "label": pd.array([1, None], dtype="Int8"),
        "needs_review": [True, False],
        "published": pd.to_datetime(["2021-03-04T21:30:00-04:00", None], utc=True),
        "territories": [np.array(["DO", "HT"]), []],
        "decision": [None, None],
    }
)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def read_xlsx(path):
    return CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()


def test_csv_is_readable_in_excel(tmp_path):
    write_spreadsheet(ROWS, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")
    assert read_csv(tmp_path / "a.csv")[1:] == [
        ["1234567890123e45", ROWS["text"][0], "1", "True", "2021-03-05 01:30:00", "DO, HT", ""],
        ["0012", "", "", "False", "", "", ""],
    ]


def test_xlsx_keeps_types_and_offers_choices(tmp_path):
    write_spreadsheet(ROWS, tmp_path / "a.XLSX", {"decision": ["true", "false"]})
    assert read_xlsx(tmp_path / "a.XLSX")[1:] == [
        ["1234567890123e45", ROWS["text"][0], 1, True, datetime(2021, 3, 5, 1, 30), "DO, HT", ""],
        ["0012", "", "", False, "", "", ""],
    ]
    sheet = openpyxl.load_workbook(tmp_path / "a.XLSX").active
    (drop_down,) = sheet.data_validations.dataValidation
    assert (drop_down.formula1, str(drop_down.sqref), sheet.freeze_panes) == ('"true,false"', "G2:G3", "A2")
    assert sheet.column_dimensions["B"].width > sheet.column_dimensions["C"].width > len("label")


@settings(max_examples=40)
@given(TEXTS)
def test_formulas_are_escaped_and_text_round_trips(tmp_path_factory, texts):
    directory = tmp_path_factory.mktemp("sheets")
    rows = pd.DataFrame({"=text": texts, "number": 1, "copy": texts})
    write_spreadsheet(rows, directory / "a.csv")
    cells = [row[0] for row in read_csv(directory / "a.csv")]
    assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)
    assert list(map(unescape_formula, cells)) == ["=text", *texts]
    for separator in ";\t":
        with (directory / "a.csv").open(encoding="utf-8-sig", newline="") as file:
            split_cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
        assert not any(cell.startswith(tuple("=+-@")) for cell in split_cells)

    write_spreadsheet(rows, directory / "a.xlsx")
    assert [row[0] for row in read_xlsx(directory / "a.xlsx")] == ["=text", *texts]
    with zipfile.ZipFile(directory / "a.xlsx") as workbook:
        assert b"<f>" not in workbook.read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize(("name", "read_rows"), [("a.csv", read_csv), ("a.xlsx", read_xlsx)])
def test_unusual_values_and_empty_table_are_written(tmp_path, name, read_rows):
    unusual_rows = pd.DataFrame({"text": ["\x00=1\x0b\ud800\uffff"], "published": [datetime(1804, 1, 1)]}, dtype=object)
    write_spreadsheet(unusual_rows, tmp_path / name)
    assert read_rows(tmp_path / name)[1] == ["�=1���", "1804-01-01 00:00:00"]
    write_spreadsheet(ROWS[:0], tmp_path / name, {"decision": ["true"]})
    assert read_rows(tmp_path / name) == [list(ROWS)]


@pytest.mark.parametrize("text", ["False. " * 6000, "a" + "😀" * 17_000, "_x0041_" * 4000], ids=range(3))
def test_oversized_xlsx_cell_is_truncated_with_a_mark(tmp_path, text):
    write_spreadsheet(pd.DataFrame({"rating": [text, "a" * MAX_CELL_LENGTH]}), tmp_path / "a.xlsx")
    _, (cell,), (full_cell,) = read_xlsx(tmp_path / "a.xlsx")
    assert cell.startswith(text[:10_000]) and cell.endswith(TRUNCATION_MARK) and full_cell == "a" * MAX_CELL_LENGTH
    assert len(cell.encode("utf-16-le")) <= 2 * MAX_CELL_LENGTH
    assert (tmp_path / "a.xlsx").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "column", "message"),
    [
        ("a.xlsx", range(MAX_ROWS + 1), "XLSX limit of 1,048,575 rows"),
        ("a.ods", [], "must end in .csv or .xlsx"),
    ],
)
def test_rejected_write_keeps_existing_file(tmp_path, name, column, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(CaribcheckError, match=message):
        write_spreadsheet(pd.DataFrame({"text": column}), tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
