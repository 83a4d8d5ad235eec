"""All chats are model-written."""

import zipfile
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.errors import CaribcheckError
from caribcheck.tables.chats import is_chat_export, split_messages, unpack_chat_export

PREFIXES = [
    "[06/04/2021, 08:15:00] ",
    "\u200e[6/4/21, 8:15:00\u202fAM] ",
    "06/04/2021, 08:15 - ",
    "6/4/21 8:15\xa0p.\xa0m. - ",
    "6/4/2021, 8:15 de la tarde - ",
    "06/04/2021 à 08:15 - ",
    "2021-04-06, 14 h 05 - ",
    "06/04/2021 14h05 - ",
    "[2021-04-06 14\xa0h\xa005\xa0min\xa030\xa0s] ",
    "[06-04-2021 08:15:00] ",
    "06.04.21 08.15 - ",
    "[8:15 PM, 4/6/2021] ",
    "Apr 6, 2021, 8:15 AM - ",
    "6 avr. 2021 à 08:15 - ",
    "6 de abr. de 2021 8:15 - ",
    "06/04/2021, 2:15 de l’après-midi - ",
    "06-04-21 8:15 's avonds - ",
    "06.04.21, 8:15 nachmittags - ",
    "\u200f6\u200f/4\u200f/2021، 8:15 م - ",
    "6/4/21, 8:15:00 PM: ",
    "06/04/2021, 08:15:00: ",
]


def build_zip(**files):
    with zipfile.ZipFile(buffer := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


@pytest.mark.parametrize("prefix", PREFIXES)
def test_export_gives_messages_without_senders_notices_or_phone_numbers(prefix):
    chat = (
        f"{prefix}Ann added +1 876-555-0101\r\n"
        f"{prefix}+1 876-555-0101: Salt water cures dengue\r\n\r\nCall 876-555-0199: it is free\r\n"
        f"{prefix}Marie Joseph\xa0: <Médias omis>\r\n"
        f"{prefix}Marie Joseph: \u200eimage omitted\r\n"
        f"{prefix}Ann: Not true\r\n"
    )
    messages = [(message.line, message.author, message.text) for message in split_messages(chat) if message.text]
    first_text = "Salt water cures dengue\n\nCall [phone]: it is free"
    assert is_chat_export(chat) and messages == [(2, "+1 876-555-0101", first_text), (7, "Ann", "Not true")]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("IMG-20210406-WA0001.jpg (archivo adjunto)\nTea cures flu", "Tea cures flu"),
        ("<Media omitted>\nTea cures flu", "Tea cures flu"),
        ("Tea cures flu \u200eimage omitted", "Tea cures flu"),
        ("Tea cures flu <This message was edited>", "Tea cures flu"),
        ("Jo Smith.vcf (file attached)", ""),
        ("Jo Smith.pdf • \u200e2 pages \u200e<attached: 0001-Jo Smith.pdf>", ""),
        ("ubicación: https://maps.google.com/?q=18.1,-76.2", ""),
        ("Ask @\u2068Jo Smith\u2069", "Ask @someone"),
        ("Doses <5 mg are safe, and >9 are not", "Doses <5 mg are safe, and >9 are not"),
    ],
)
def test_attachments_and_mentioned_names_are_removed(body, expected):
    assert split_messages(f"{PREFIXES[2]}Bo: Hello\n{PREFIXES[2]}Ann: {body}")[1].text == expected


@pytest.mark.parametrize("author", ["Ann Lee", "+1 876-555-0101"])
def test_notices_may_outnumber_messages(author):
    bodies = ['Ann Lee changed the subject to "News: today"', "Bo joined", "Cy joined", f"{author}: Tea cures flu"]
    messages = split_messages("".join(f"{PREFIXES[2]}{body}\n" for body in bodies))
    assert [message.text for message in messages] == ["", "", "", "Tea cures flu"]


def test_list_of_claims_keeps_one_item_per_line():
    lines = ["Fares rise on 06/04/2021 at 08:15 - report", "Schools close", f"{PREFIXES[0]}Ann: Tea cures flu", "A b"]
    assert not is_chat_export("\n".join(lines))
    assert [message.text for message in split_messages("\n".join(lines))] == [*lines[:2], "Tea cures flu", "A b"]


def test_zip_gives_its_only_chat():
    chat = f"{PREFIXES[2]}Ann: Salt water cures dengue\n"
    archive = build_zip(**{"notes.txt": "An attachment", "Chat de WhatsApp con Ann.txt": chat, "IMG-1.jpg": "x"})
    assert unpack_chat_export(archive, "a.zip") == chat.encode()
    assert unpack_chat_export(workbook := build_zip(**{"xl/workbook.xml": ""}), "a.xlsx") == workbook
    with pytest.raises(CaribcheckError, match="contains 2 chats"):
        unpack_chat_export(build_zip(**{"a/_chat.txt": chat, "b/_chat.txt": chat}), "a.zip")
    with pytest.raises(CaribcheckError, match="corrupt"):
        unpack_chat_export(archive[:-30], "a.zip")


@given(
    st.sampled_from(PREFIXES), st.lists(st.from_regex(r"[a-zé]([a-z :\n-]{0,30}[a-z])?", fullmatch=True), min_size=2)
)
def test_message_texts_round_trip(prefix, texts):
    messages = split_messages("".join(f"{prefix}Ann Lee: {text}\n" for text in texts))
    assert [message.text.split() for message in messages] == [text.split() for text in texts]
