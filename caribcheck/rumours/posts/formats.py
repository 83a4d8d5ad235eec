"""Parses a file of posts into rows: a table, a chat export, or one post per line."""

from contextlib import suppress
from pathlib import Path

from caribcheck.core.text.data_files import load_yaml
from caribcheck.tables import chats, formats, reader
from caribcheck.tables.headers import TEXT_HEADERS, MissingHeaderError
from caribcheck.tables.reader import Row, Table


def load_post_columns() -> dict[str, list[str]]:
    headers = dict(load_yaml(Path(__file__).with_name("post_columns.yaml")))
    headers["text"] = [*headers["text"], *TEXT_HEADERS, *headers.pop("last resort")]
    return headers


def parse_post_file(content: bytes, path: Path) -> Table:
    file_name = reader.get_display_name(path)
    content = chats.unpack_chat_export(content, file_name)
    text = None if formats.is_workbook(content) else formats.decode_text(content, file_name)
    if text is not None and chats.is_chat_export(text):
        return _parse_messages(text)
    if text is not None and formats.is_json(text):
        return reader.parse_table(content, file_name, load_post_columns())
    is_plain_text = text is not None and path.suffix.lower() in ("", ".txt")
    with suppress(MissingHeaderError):
        table = reader.parse_table(content, file_name, load_post_columns())
        # In plain text, a first line that starts with "Rumour," or "Post," is not necessarily a header.
        has_column_names = len(table.columns) > 1 or (table.unused_headers and " " not in "".join(table.unused_headers))
        if has_column_names or not is_plain_text:
            return table
    if is_plain_text:
        return _parse_messages(text or "")
    cells = enumerate(reader.parse_texts(content, path), 1)
    return Table("delimited", rows=[Row(number, f"line {number}", {"text": cell}) for number, cell in cells])


def _parse_messages(text: str) -> Table:
    rows = [
        Row(line, f"line {line}", {"text": body, "date": date, "author": author or ""})
        for line, body, date, author in chats.split_messages(text)
    ]
    return Table("delimited", rows=rows)
