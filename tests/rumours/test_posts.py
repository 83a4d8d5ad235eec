"""Parsing and anonymization of post exports. The posts and the people are model-written."""

import json
import time
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.errors import CaribcheckError
from caribcheck.rumours.posts.anonymization import anonymize_text
from caribcheck.rumours.posts.authors import AuthorRedactor
from caribcheck.rumours.posts.loader import read_posts

POST_TEXT = "Bush tea cures dengue"
TELEGRAM = {
    "name": "Ann's family",
    "title": "Chat",
    "messages": [
        {
            "id": 1,
            "date": "2021-03-25T10:15:00",
            "from": "Ann Lee",
            "text": [{"type": "bold", "text": "Bush tea"}, " cures dengue"],
        }
    ],
}
X_API = {"created_at": "Thu Mar 25 10:15:00 +0000 2021", "full_text": POST_TEXT, "text": "Bush…"}
EXPORTS = {
    "x.csv": (
        f"id,created_at,username,description,text,location\n1,2021-03-25T10:15:00Z,Ann Lee,Mum,{POST_TEXT},Jamaica\n",
        ["JM"],
    ),
    "x.jsonl": (json.dumps(X_API | {"user": {"name": "Ann Lee", "location": "Port of Spain"}}), ["TT"]),
    "crowdtangle.csv": (
        "Page Name,Page Admin Top Country,Page Description,Page Created,Post Created,Message,Image Text,Description\n"
        f"Ann Lee,BB,News,2012-01-01 00:00:00,2021-03-25 06:15:00 EDT,,{POST_TEXT},Read more\n",
        ["BB"],
    ),
    "result.json": (json.dumps(TELEGRAM), []),
    "hoja.csv": (f"Rumores de marzo\n\nFecha;Autor;Mensaje;País\n25/03/2021;Ann Lee;{POST_TEXT};Haití\n", ["HT"]),
    "android.txt": (f"3/25/21, 10:15\u202fAM - Ann Lee: {POST_TEXT}\n", []),
    "iphone.txt": (f"\u200e[25/03/2021, 10:15:22] Ann Lee: {POST_TEXT}\n", []),
    "log.txt": (f"2021-03-25 10:15:00\tAnn Lee\t{POST_TEXT}\n", []),
    "export": (f"date\tauthor\tfull_text\tlocation\n2021-03-25\tAnn Lee\t{POST_TEXT}\tJackson, MS\n", []),
}


def write_and_read_posts(directory, file_name, content, **options):
    (directory / file_name).write_text(content, "utf-8")
    return read_posts(directory / file_name, **options)


@pytest.mark.parametrize("file_name", EXPORTS)
def test_platform_export_formats_are_parsed(tmp_path, file_name):
    content, territories = EXPORTS[file_name]
    posts = write_and_read_posts(tmp_path, file_name, content)
    assert posts.rows["text"].tolist() == [POST_TEXT] and "Ann Lee" in posts.authors
    assert str(posts.rows["published"][0].date()) == "2021-03-25"
    assert posts.get_territories(posts.rows) == [territories]


def test_plain_text_has_one_post_per_line_with_territories_from_the_text(tmp_path):
    posts = write_and_read_posts(tmp_path, "posts.txt", "Rumour, they say\n\nCuba has no dengue &amp; no flu\n")
    assert posts.rows["text"].tolist() == ["Rumour, they say", "", "Cuba has no dengue & no flu"]
    assert posts.rows["published"].isna().all() and posts.get_territories(posts.rows) == [[], [], ["CU"]]


def test_chat_messages_span_lines_and_system_notices_are_empty(tmp_path):
    chat = "25/03/2021, 10:15 - Ann Lee added Bo\n26/03/2021, 10:16 - Bo: Read this\nIt cures dengue\n"
    rows = write_and_read_posts(tmp_path, "chat.txt", chat).rows
    assert rows["text"].tolist() == ["", "Read this\nIt cures dengue"]
    assert rows["published"].dt.day.tolist() == [25, 26]
    assert len(write_and_read_posts(tmp_path, "pasted.txt", f"{POST_TEXT}\n{chat}").rows) == 4
    assert write_and_read_posts(tmp_path, "diary.txt", f"25/03/2021 10:15 - {POST_TEXT}").rows["text"].tolist() == [
        POST_TEXT
    ]


def test_dates_are_never_guessed(tmp_path):
    table = "text,date\na,03/04/2021\nb,yesterday\nc,2091-01-01\nd,\n"
    with pytest.raises(CaribcheckError, match=r"line 2: .*03/04/2021.*--day-first"):
        write_and_read_posts(tmp_path, "posts.csv", table)
    posts = write_and_read_posts(tmp_path, "posts.csv", table, day_first=True)
    assert posts.rows["published"].dropna().tolist() == [pd.Timestamp("2021-04-03", tz="UTC")]
    assert posts.notices[1].startswith("2 dates") and "line 3: 'yesterday'" in posts.notices[1]


@pytest.mark.parametrize(
    ("content", "cause"), [("id,likes\n1,2\n", "no column called"), ("text,date\na,b,2021-01-01\n", "line 2: more")]
)
def test_malformed_table_is_rejected(tmp_path, content, cause):
    with pytest.raises(CaribcheckError, match=cause):
        write_and_read_posts(tmp_path, "posts.csv", content)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("RT @ann_lee: so true @bo.king, ask u/cy", "so true [name], ask [name]"),
        ("hi @\u2068Ann Lee\u2069 and @ann@social.test", "hi [name] and [name]"),
        ("see https://x.com/ann/status/1 or facebook.com/ann.lee or t.me/ann", "see [link] or [link] or [link]"),
        ("write to ann.lee+tea@mail.test.", "write to [e-mail]."),
        ("call +1 (876) 555-0123, 555-0123 or 0690 12 34 56.", "call [phone], [phone] or [phone]."),
        ("Tel:18765550123 / +509 3456 7000", "Tel:[phone] / [phone]"),
        ("[10:15, 25/03/2021] Ann Lee: one [10:16, 25/03/2021] +1 876 555 0123: two", "one two"),
        ("Ann Lee, [25.03.21 10:15]\n[Forwarded from Bo King]\nit works", "it works"),
        ("[10:15] Ann Lee: @bo @cy it works", "[name] it works"),
        ("Forwarded from Bo King\nit works", "it works"),
    ],
)
def test_personal_identifiers_are_redacted(text, expected):
    assert anonymize_text(text) == expected


def test_numbers_and_dates_are_preserved():
    text = "COVID-19 took 1,234,567 lives, or 2.500.000, or 12 000 000, in 2020-2021 (to 2021-03-25) for $1234567"
    assert anonymize_text(text) == text


def test_author_names_are_redacted_unless_in_the_claim():
    redactor = AuthorRedactor(["José Peña", "@bo_king", "Dr Fever", "", "A"], "Dr Fever says bush tea cures dengue")
    assert redactor.redact_names("JOSE PEÑA, bo_king: a tip from Dr Fever") == "[name], [name]: a tip from Dr Fever"


def test_partial_author_names_are_redacted_but_not_common_words():
    redactor = AuthorRedactor(["Aunty Marcia", "Devon Brown", "Will", "Jamaica Observer"], POST_TEXT)
    text = "Marcia, brown sugar will not help in Jamaica. Ask Devon or Will"
    assert redactor.redact_names(text) == "[name], brown sugar will not help in Jamaica. Ask [name] or [name]"


@given(st.text(), st.from_regex(r"[a-z][a-z0-9_]{7,14}", fullmatch=True), st.text())
def test_every_handle_is_redacted(prefix, handle, suffix):
    assert f"@{handle}" not in anonymize_text(f"{prefix} @{handle} {suffix}")


@pytest.mark.parametrize("fragment", ["a", "a.", "1", "1 ", "1999 ", "@", "a@", "[", "-", "forwarded from ", "1.000."])
def test_repetitive_post_is_anonymized_in_linear_time(fragment):
    start_time = time.process_time()
    anonymize_text(fragment * 20_000 + "7x")
    assert time.process_time() - start_time < 1


def test_a_piped_workbook_needs_no_header(tmp_path, monkeypatch):
    texts = ["Bush tea cures dengue", "The ferry sank"]
    pd.DataFrame(texts).to_excel(tmp_path / "posts.xlsx", header=False, index=False)
    with (tmp_path / "posts.xlsx").open() as input_file:
        monkeypatch.setattr("sys.stdin", input_file)
        assert read_posts(Path("-")).rows["text"].tolist() == texts
