import io
import json
import sys
import zipfile
from datetime import date, datetime
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.errors import CaribcheckError
from caribcheck.tables.headers import TEXT_HEADERS, EmptyTableError
from caribcheck.tables.reader import parse_table, read_table, read_texts
from tests.support.table_files import build_workbook, format_delimited, serialize_workbook

COLUMNS = {"text": TEXT_HEADERS, "verdict": ["verdict", "veredicto"], "url": ["url"]}
ROWS = [["El ajo, según él, “cura”; ¿sí?", "Falso"], ['He said "no"\nand left', "True"]]


def parse_cells(content, **options):
    table = parse_table(content if isinstance(content, bytes) else content.encode(), "file", COLUMNS, **options)
    assert not table.malformed_rows
    return [[row.cells["text"], row.cells["verdict"]] for row in table.rows]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("title_rows", [[], [["Claims"], [], ["Made in May; by us, for you"]]])
def test_separators_encodings_and_titles(separator, encoding, title_rows):
    rows = [
        *title_rows,
        ["", " AFIRMACIÓN ", "", "Veredicto (V/F)"],
        [],
        *(["", claim, "", verdict] for claim, verdict in ROWS),
        ["", ""],
    ]
    assert parse_cells(format_delimited(rows, separator).encode(encoding)) == ROWS


def test_sep_directive_and_cr_line_endings():
    assert parse_cells("sep=:\rclaim:verdict\ra, b; c:false\r") == [["a, b; c", "false"]]


@given(st.lists(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0'\x1a")), min_size=2, max_size=2)))
def test_csv_writer_output_round_trips(rows):
    expected = [[cell.strip() for cell in row] for row in rows if "".join(row).strip()]
    assert parse_cells(format_delimited([["claim", "verdict"], *rows])) == expected


@given(st.sampled_from([b"", b"claim,verdict\n", b'{"claim": ', b"PK\x03\x04", b"\xff\xfe"]), st.binary())
def test_arbitrary_bytes_parse_or_raise_expected_error(prefix, suffix):
    try:
        assert "text" in parse_table(prefix + suffix, "file", COLUMNS).columns
    except CaribcheckError as error:
        assert "file" in str(error)


def test_unbalanced_quote_preserves_later_lines_and_line_numbers():
    text = 'claim,verdict\n"two\nlines",true\n"open,false\n\na, b,false\n"Hi" he said,true\nclaim,verdict\nshort\n'
    table = parse_table(text.encode(), "file", COLUMNS)
    assert [(row.line, row.cells["text"]) for row in table.rows] == [
        (2, "two\nlines"),
        (4, '"open'),
        (7, '"Hi" he said'),
        (9, "short"),
    ]
    assert [location for location, _ in table.malformed_rows] == ["line 6"]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("width", [2, 3])
@pytest.mark.parametrize("middle_rows", [[], [["The ferry is free", "Falso"], []]])
def test_rows_between_two_stray_quotes_are_recovered(separator, width, middle_rows):
    rows = [['"Salt cures dengue', "False", "https://checks.test/1"], *middle_rows, ['It rained 12"', "True", ""]]
    text = "\n".join(separator.join(row[:width]) for row in [["claim", "verdict", "url"], *rows])
    assert parse_cells(text) == [row[:2] for row in rows if row]


@pytest.mark.parametrize(
    ("rows", "locations"),
    [
        ('"Salt, they say, cures dengue,False\nIt rained 12",True,https://checks.test/2', ["line 2", "line 3"]),
        ('"Salt cures dengue,False,https://checks.test/1"', ["line 2"]),
    ],
)
def test_ambiguous_quotes_are_reported_by_line(rows, locations):
    table = parse_table(f"claim,verdict,url\n{rows}\nAnother,True,\n".encode(), "file", COLUMNS)
    assert ([location for location, _ in table.malformed_rows], len(table.rows)) == (locations, 1)


@pytest.mark.parametrize("template", ["{text},{value}", "{value};{text}"])
def test_stray_quotes_in_two_columns_without_verdicts_are_recovered(template):
    texts = ["claim", '"Salt cures dengue', "The ferry is free", 'It rained 12"']
    lines = (template.format(text=text, value=f"N{index}") for index, text in enumerate(texts))
    assert [text for text, _ in parse_cells("\n".join(lines))] == texts[1:]


@pytest.mark.parametrize("header", ["", "claim\n"])
@pytest.mark.parametrize("ending", ['It rained 12"', 'We will win"\nHe said "no" twice'])
def test_stray_quotes_in_one_column_are_reported(tmp_path, header, ending):
    (path := tmp_path / "a.csv").write_text(f'{header}"Salt cures dengue\nThe ferry is free\n{ending}\n')
    with pytest.raises(CaribcheckError, match=rf"line {1 + bool(header)}: quotation marks enclose"):
        read_texts(path)
    texts = ["Salt cures dengue\nShare it with everyone", 'He said "no" twice', "Schools reopen\non May 12"]
    path.write_text(header + format_delimited([[text] for text in texts]))
    assert read_texts(path) == texts


@pytest.mark.parametrize(
    "text",
    [
        "Good morning all,\nGarlic cures dengue",
        "Share, share, share\nIt is true, https://t.co/x",
        "1,000 dead,2,000 ill\nnow",
        "a,b\nc",
        "See https://t.co/a,https://t.co/b\nnow",
        "Dear all,\nrest,,drink,sleep\nbye",
    ],
)
def test_quoted_prose_with_line_breaks_stays_one_cell(text):
    assert parse_cells(format_delimited([["claim", "verdict"], [text, "false"]])) == [[text, "false"]]


@pytest.mark.parametrize(
    "content",
    [
        "El médico está aquí".encode("cp850"),
        "Le médecin est là".encode("mac-roman"),
        "La vacunación".encode("mac-roman"),
        "Вакцина опасна".encode("cp1251"),
        "El médico ".encode() + "está".encode("cp1252"),
    ],
)
def test_garbling_encoding_is_rejected(tmp_path, content):
    (tmp_path / "a.csv").write_bytes(b"claim\n" + content + b"\n")
    with pytest.raises(CaribcheckError, match=r"line 2: .*save it as CSV UTF-8"):
        read_texts(tmp_path / "a.csv")
    (tmp_path / "a.csv").write_bytes((text := "¡Sí! L’œuf—créée—coûte US$5 £3… ÉPIDÉMIE").encode("cp1252"))
    assert read_texts(tmp_path / "a.csv") == [text]


@pytest.mark.parametrize("name", ["chat.txt", "chat.csv", "chat.zip"])
def test_chat_export_gives_messages_without_senders(tmp_path, name):
    chat = "25/3/21, 10:15 - Ana joined\n25/3/21, 10:16 - +1 876 555 0100: Garlic\ncures\n"
    chat += "25/3/21, 10:17 - Ana: No, false\n"
    (path := tmp_path / name).write_text(chat)
    if name.endswith(".zip"):
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("WhatsApp Chat with Ana.txt", chat)
    assert read_texts(path) == ["Garlic\ncures", "No, false"]
    table = read_table(path, {"text": TEXT_HEADERS, "date": ["date"], "source": ["author", "source"]})
    assert table.rows[1][1:3] == ("line 4", {"text": "No, false", "date": "25/3/21", "source": ""})


def test_stray_nuls_and_a_comment_above_json_lines():
    assert parse_cells("claim,verdict\nabc\0,false\n") == [["abc", "false"]]
    table = parse_table(b'// May\n{"claim": "a"}\n{"claim": "b"}\n', "file", COLUMNS)
    assert (len(table.rows), table.malformed_rows) == (2, [("line 1", "not a JSON object")])


def test_data_row_is_not_detected_as_header():
    rows = "\n0,Garlic cures the flu,rumour,verdict\n"
    assert parse_cells(f",claim,kind,state{rows}") == [["Garlic cures the flu", ""]]
    with pytest.raises(CaribcheckError, match="it has 'n', 'what', 'kind', 'state'"):
        parse_cells(f"n,what,kind,state{rows}".replace(",verdict", ",open"))
    assert parse_cells("Title:,Our checks\nclaim,verdict\na,b\n") == [["a", "b"]]


def test_formula_escape_is_removed():
    assert parse_cells("claim,verdict\n'=1+1,'-\n'Tis so,''@a\n") == [["=1+1", "-"], ["'Tis so", "'@a"]]


def test_workbook_sheets_are_parsed():
    book = build_workbook(
        Cover=[["Text"], ["Our checks"]],
        May=[["Checks"], [], [None, "Claim", "Verdict", "URL"], [None, "a", False, "here"], [None, 5]],
        June=[["verdict", "claim"], [0.5, date(2021, 6, 2)], [1, datetime(2021, 6, 2, 8)]],
        Old=[["claim", "verdict"], ["hidden", "true"]],
    )
    book["Old"].sheet_state = "hidden"
    book["May"].merge_cells("C4:C5")
    book["May"]["D4"].hyperlink = "https://checks.test/a"
    content = serialize_workbook(book)
    assert parse_cells(content) == [["a", "FALSE"], ["5", "FALSE"], ["2021-06-02", "0.5"], ["2021-06-02 08:00:00", "1"]]
    assert parse_cells(content, sheet="old") == [["hidden", "true"]]
    table = parse_table(content, "file", COLUMNS)
    assert (table.rows[0].location, table.rows[0].links) == ("May, row 4", {"url": "https://checks.test/a"})
    assert table.skipped_sheets == ["Cover"]


def test_json_layouts_are_parsed():
    records = [{"Claim": text, "verdict": verdict} for text, verdict in ROWS]
    lines = "\n\n".join(map(json.dumps, records))
    columnar_json = pd.DataFrame(records).to_json()
    for text in (lines, columnar_json, json.dumps(records, indent=1), json.dumps({"count": 2, "claims": records})):
        assert parse_cells(text) == ROWS
    table = parse_table(f'{lines}\n{{"claim": "cut'.encode(), "file", COLUMNS)
    assert ([row.line for row in table.rows], table.malformed_rows) == ([1, 3], [("line 4", "not a JSON object")])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"Checks\nwhat;verdict\na;b\n", "no column called 'claim' or 'text'; it has 'what', 'verdict'"),
        (b'[{"claim": "a"},\n{"claim": "b"}\n', "not valid JSON"),
        (b"\x1f\x8b\x08\x00\x00", "save it as"),
        (b"PK\x03\x04 cut", "corrupt"),
    ],
)
def test_invalid_files_are_rejected(tmp_path, content, message):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(CaribcheckError, match=message):
        read_table(tmp_path / "file", COLUMNS)


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        (
            "a.txt",
            'Claim, and its denial\r\n\r\n"No," he said\u2028twice\n\n',
            ["Claim, and its denial", "", '"No," he said\u2028twice'],
        ),
        ("a.txt", "", []),
        ("a.txt", "id\theadline\n1\tone, two\n2\t\n", ["one, two", ""]),
        ("a.csv", 'text\none, two\n"three, four"\n', ["one, two", "three, four"]),
        ("a.csv", 'one, two\nthree\n"four, five"\n', ["one, two", "three", "four, five"]),
        ("a.json", '["one", "two"]', ["one", "two"]),
        ("a.csv", "```csv\nid,text\n1,one\n```\n", ["one"]),
        ("a.txt", "one\nthree\n[5/3/21, 10:15] Ana: two", ["one", "three", "two"]),
        ("a", '{"text": "one"}\n{"text": "two"}', ["one", "two"]),
        ("a.xlsx", serialize_workbook(build_workbook(A=[["one"], ["two"]])), ["one", "two"]),
    ],
    ids=range(10),
)
def test_read_texts_supports_each_format(tmp_path, name, content, texts):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    assert read_texts(tmp_path / name) == texts


def test_texts_from_standard_input_and_from_a_table_without_them(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("sí\nno\n".encode("utf-16"))))
    assert read_texts(Path("-")) == ["sí", "no"]
    (tmp_path / "a.csv").write_text("id,what\n1,one\n")
    with pytest.raises(CaribcheckError, match="no column"):
        read_texts(tmp_path / "a.csv")


@pytest.mark.parametrize("content", [b"", b" \n\n", serialize_workbook(build_workbook(A=[]))], ids=range(3))
def test_file_without_text_raises_empty_table_error(content):
    with pytest.raises(EmptyTableError):
        parse_table(content, "file", COLUMNS)
