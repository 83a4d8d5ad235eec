"""Splits chat exports into messages, so that senders and timestamps are never treated as text."""

import json
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from itertools import islice, pairwise
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.text.phone_numbers import redact_phone_numbers
from caribcheck.tables import formats

# The format follows the phone's locale: "6/4/21", "2021. 4. 6.", "6 avr. 2021" or "Apr 6, 2021".
_DATE = (
    r"\d{1,4}\u200f?[./-] ?\d\d?\u200f?[./-] ?\d{1,4}"
    r"|(?:\d\d? (?:de )?[^\W\d]{3,10}\.?(?: de)?|[^\W\d]{3,10}\.? \d\d?),? \d{4}"
)
# "14:05:30", "14 h 05" or "2.05 p. m.", then a period of the day such as "de la tarde".
_TIME = r"\d\d?(?:[:.]|\s?[hu]\s?)\d\d(?:(?:[:.]|\s?min\s?)\d\d)?(?:\s?['’]?[^\W\d][^\s\d:,\[\]]{0,13}+){0,3}\s??"
_TIMESTAMP = rf"(?P<timestamp>(?:{_DATE})\b[^\d\n:\[\]]{{1,8}}{_TIME}|{_TIME},?\s(?:{_DATE}))"
# A colon between quotation marks is part of a notice, such as a change of the group's name.
_AUTHOR = r'(?P<author>(?:[^:\n"“«]|["“«][^:\n"”»]{0,40}["”»]){1,80}):'
# Older iPhones put a colon after the seconds.
_TIMESTAMP_END = r"(?:\]|\s[-–—]|(?<=:\d\d:\d\d):|(?<=:\d\d:\d\d\s[AP]M):)"
# "[5/3/21, 10:15:22] Name: " from an iPhone or the web, and "5/3/21, 10:15 - Name: " from Android.
WHATSAPP_PREFIX = re.compile(rf"[\u200e\u200f\ufeff]?\[?{_TIMESTAMP}{_TIMESTAMP_END}\s(?:{_AUTHOR}(?:\s|$))?")
# Telegram prefixes a copied message with "Name, [5.3.21 10:15]".
_TELEGRAM_PREFIX = re.compile(rf"(?P<author>[^\n\[]{{1,80}}), \[{_TIMESTAMP}\]\s?")
# A copied message without the year or the date: "[5/3, 10:15] Name: " or "[10:15] Name: ".
_SHORT_PREFIX = re.compile(rf"(?P<timestamp>)\[(?:\d\d?[./-]\d\d?,?\s)?{_TIME}\]\s{_AUTHOR}\s")
# A log with no header: tab-separated time, author and text.
_LOG_PREFIX = re.compile(rf"(?P<timestamp>(?:{_DATE})[^\t]{{0,24}})\t(?P<author>[^\t]{{1,80}})\t(?=.*[^\W\d])")
# What WhatsApp writes instead of a message, or next to a caption. An iPhone starts it with U+200E.
_ANNOTATION = re.compile(
    r"""\A(?: \u200e.* | null | <[^<>\n]{1,80}>  # "<Media omitted>"
          | .{1,200}\.(?:vcf|pdf|jpe?g|png|webp|opus|mp[34]|docx?|xlsx?)\s(?:\([^()\n]{1,30}\)|•\s\u200e.*)
          | [\w\s]{1,30}:\s+https://maps\.google\.com/\?q=\S+ )$
    | \s(?: \u200e?<[^\W\d]+:?\s[^<>\n]{1,80}> | \u200e\w+\s\w+ )\Z  # "<This message was edited>", "image omitted"
    """,
    re.M | re.X,
)
_MENTION = re.compile(r"@\u2068[^\u2069]{0,80}\u2069")
_MENTION_PLACEHOLDER = "@someone"
# The number of non-blank lines, such as a title, that may precede an export's first message.
_MAX_PREAMBLE_LINES = 3


class ChatMessage(NamedTuple):
    line: int
    # Empty for a system notice, such as a member joining.
    text: str
    date: str
    # None for a line that has no chat prefix.
    author: str | None


def unpack_chat_export(content: bytes, file_name: str) -> bytes:
    """Returns the chat in a WhatsApp ZIP, or the messages in Telegram's JSON. Returns other `content` unchanged."""
    if content.startswith(b"PK\x03\x04"):
        return _read_zipped_chat(content, file_name) or content
    if content[:100].lstrip().startswith(b"{") and b'"messages"' in content:
        match formats.parse_json_values(formats.decode_text(content, file_name), file_name)[1]:
            case [(_, {"messages": [dict(), *_] as messages})]:
                return json.dumps([_flatten_message(message) for message in messages]).encode()
    return content


def is_chat_export(text: str) -> bool:
    """Returns whether `text` starts with a chat message, or has several messages after a short preamble."""
    lines = filter(str.strip, formats.split_lines(text[:200_000]))
    has_prefix = [bool(WHATSAPP_PREFIX.match(line) or _TELEGRAM_PREFIX.match(line)) for line in islice(lines, 1000)]
    # A list of claims may contain a few copied messages, but seldom as many as other lines.
    is_mostly_chat = any(has_prefix[: _MAX_PREAMBLE_LINES + 1]) and 2 * sum(has_prefix) > len(has_prefix)
    return is_mostly_chat or (sum(has_prefix) > 1 and has_prefix[0])


def split_messages(text: str) -> list[ChatMessage]:
    """Returns a message per line. In a chat export, a line without a prefix continues the previous message."""
    lines = [line.rstrip() for line in formats.split_lines(text.rstrip())]
    prefixes = [_match_prefix(line) or _LOG_PREFIX.match(line) for line in lines]
    has_authors = _has_authors([prefix for prefix in prefixes if prefix])
    export_start = list(map(bool, prefixes)).index(True) if is_chat_export(text) else len(lines)
    starts = [index for index, prefix in enumerate(prefixes) if prefix or index < export_start]
    messages, date = [], ""
    for start, end in pairwise([*starts, len(lines)]):
        if not (prefix := prefixes[start]):
            messages.append(ChatMessage(start + 1, lines[start].strip(), date, None))
            continue
        date = date_match[0] if (date_match := re.search(_DATE, prefix["timestamp"])) else ""
        body = "\n".join([lines[start][prefix.end() :], *lines[start + 1 : end]]).strip()
        body = "" if has_authors and not prefix["author"] else _ANNOTATION.sub("", body).strip()
        body = redact_phone_numbers(_MENTION.sub(_MENTION_PLACEHOLDER, body))
        messages.append(ChatMessage(start + 1, body, date, (prefix["author"] or "").strip()))
    return messages


def strip_chat_prefix(line: str) -> str:
    return line[prefix.end() :] if (prefix := _match_prefix(line)) else line


def _has_authors(prefixes: Sequence[re.Match[str]]) -> bool:
    """Returns whether a message without an author is a system notice. In a log without authors, it is text."""
    author_counts = Counter(prefix["author"].strip() for prefix in prefixes if prefix["author"])
    if 2 * author_counts.total() >= len(prefixes):
        return True
    # In a large group, members join more often than they write.
    notices = "\n".join(prefix.string for prefix in prefixes if not prefix["author"])
    authors = (author for author, _ in author_counts.most_common(20))
    return any(author in notices or redact_phone_numbers(author) != author for author in authors)


def _match_prefix(line: str) -> re.Match[str] | None:
    return WHATSAPP_PREFIX.match(line) or _TELEGRAM_PREFIX.match(line) or _SHORT_PREFIX.match(line)


def _read_zipped_chat(content: bytes, file_name: str) -> bytes | None:
    """Returns the chat among the archive's text files, which may include attachments. Media is never unpacked."""
    chats = {}
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if member.filename.lower().endswith(".txt")]
            if sum(member.file_size for member in members) > formats.MAX_BYTES:
                raise CaribcheckError(f"{file_name} has over {formats.MAX_BYTES >> 20} MB of text: export fewer days")
            for member in members:
                name = PurePosixPath(member.filename).name
                if name == "_chat.txt" or is_chat_export(archive.open(member).read(200_000).decode(errors="replace")):
                    chats[member.filename] = archive.read(member)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise CaribcheckError(f"{file_name} is a corrupt or password-protected ZIP file ({error})") from error
    if len(chats) > 1:
        raise CaribcheckError(f"{file_name} contains {len(chats)} chats: unpack it, and pass one at a time")
    return next(iter(chats.values()), None)


def _flatten_message(message: Any) -> Any:
    match message:
        case {"text": list(fragments)}:
            return message | {"text": "".join(map(_get_fragment_text, fragments))}
    return message


def _get_fragment_text(fragment: Any) -> str:
    match fragment:
        case {"type": "mention_name"}:
            return _MENTION_PLACEHOLDER
        case {"text": text}:
            return formats.format_cell(text)
    return formats.format_cell(fragment)
