"""Rejects text that is not UTF-8 and that Windows-1252, the only fallback, would visibly garble."""

import re

from caribcheck.core.errors import CaribcheckError
from caribcheck.tables import formats

_GARBLED_WORD = re.compile(
    # A DOS or Macintosh accent becomes a symbol inside a word.
    r"(?<=[A-Za-z])[\x81\x8d\x8f\x90\x9d‚ƒ„†‡ˆ‰Š‹ŒŽ¡¢£¤¥¦§¨](?=[a-z])|(?<=[cs]i)—n\b"
    # UTF-8 in the same file becomes pairs, and another alphabet becomes a run of accented letters.
    r"|Ã[\x80-\xbf]|â€|[À-ÿ]{5}"
)


def require_supported_encoding(content: bytes, file_name: str) -> None:
    if formats.is_workbook(content) or content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return
    try:
        content.decode()
    except UnicodeDecodeError:
        text = formats.decode_text(content, file_name)
        if match := _GARBLED_WORD.search(text):
            line_number = len(formats.split_lines(text[: match.end()]))
            excerpt = text[max(match.start() - 10, 0) : match.end() + 10]
            problem = f"is neither UTF-8 nor Windows-1252 throughout, so it reads as {excerpt!r}"
            raise CaribcheckError(
                f"{file_name}, line {line_number}: the file {problem}: save it as CSV UTF-8"
            ) from None
