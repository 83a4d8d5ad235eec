"""Recovers the JSON or XML document in a malformed response, such as one with PHP notices or comments around it."""

import json
import re
from html.entities import html5
from itertools import islice
from typing import Any

_JSON_START = re.compile(r'\[\s*(?:[{\]]|null)|\{\s*["}]')
_MAX_JSON_CANDIDATES = 200
_XML_ROOT = re.compile(rb"<((?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF))[\s/>]")
_XML_DECLARATION = re.compile(rb"<\?xml\s[^<>]*>")
# An unterminated comment or CDATA section extends to the end, which keeps the scan linear.
_XML_TOKEN = re.compile(
    rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|<!--.*?(?:-->|\Z)|(&(?:(#\d+|#x[0-9a-fA-F]+)|(\w+));|&)|(<)(?![/?!a-zA-Z_])", re.S
)
_CONTROL_CHARACTERS = bytes(code for code in range(32) if code not in b"\t\n\r")


def extract_json(body: bytes) -> Any:
    """Returns the longest JSON object or array in `body`. Raises ValueError for a web page or a truncated document."""
    text, decoder = body.decode(json.detect_encoding(body), errors="replace"), json.JSONDecoder(strict=False)
    longest_value, longest_length, longest_start, position = None, 0, 0, 0
    matches = iter(lambda: _JSON_START.search(text, position), None)
    for match in islice(matches, _MAX_JSON_CANDIDATES):
        try:
            value, position = decoder.raw_decode(text, match.start())
        except json.JSONDecodeError as error:
            # A member of a broken document must not be mistaken for the whole listing.
            value, position = None, max(error.pos, match.end())
        if position - match.start() > longest_length:
            longest_value, longest_length, longest_start = value, position - match.start(), match.start()
    prefix = text[:longest_start].lower()
    is_web_page = "<html" in prefix or prefix.rfind("<script") > prefix.rfind("</script")
    # Empty brackets within a sentence are part of an error message, and must not end a listing.
    is_message = not longest_value and text[longest_start + longest_length :].lstrip()[:1] not in ("", "<")
    if longest_value is None or is_web_page or is_message:
        raise ValueError("body contains no complete JSON document")
    return longest_value


def repair_xml(body: bytes) -> bytes:
    """Returns the feed or sitemap in `body`, with bare `&` and `<` escaped. Returns other content unchanged."""
    if not (root := _XML_ROOT.search(body)):
        return body
    declaration = _XML_DECLARATION.search(body, 0, root.start())
    closing_tag = b"</%s>" % root[1]
    content, found_tag, suffix = body[root.start() :].rpartition(closing_tag)
    document = (content + found_tag or suffix).translate(None, _CONTROL_CHARACTERS)
    return (declaration[0] if declaration else b"") + _XML_TOKEN.sub(_escape_token, document)


def _escape_token(match: re.Match[bytes]) -> bytes:
    """Uses character references, because libxml2 drops every entity reference that follows a syntax error."""
    cdata, reference, code_point, entity_name, bracket = match.groups()
    if cdata or code_point:
        return match[0]
    if bracket:
        return b"&#60;"
    if entity_name and (characters := html5.get(f"{entity_name.decode()};")):
        return b"".join(b"&#%d;" % ord(character) for character in characters)
    return b"&#38;" + reference[1:] if reference else b""
