"""Extracts schema.org metadata from JSON-LD and microdata."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import json_repair
from lxml import etree

from caribcheck.transforms.extract.html.markup import Element, get_text

Node = dict[str, Any]

_DECODER = json.JSONDecoder(strict=False)
_PREAMBLE = re.compile(r"(?>(?:[\s;,]|<!--|<!\[CDATA\[|/\*|\*/|//)*)")
_ENCODED_QUOTE = re.compile(r"[{\[]\s*&(?:amp;)*(?:quot|#0*34|#x0*22);", re.I)
# json-repair is written in Python, and is slow on long or deeply nested text. The limits are per page.
_MAX_REPAIR_LENGTH, _MAX_REPAIR_BRACKETS = 50_000, 300
_PROPERTIES = {"claimReviewed", "itemReviewed", "text", "reviewRating", "alternateName", "name", "datePublished", "url"}
# Read only from an item or a leaf, since a wrapper's text would hide the properties inside it.
_DETAIL_PROPERTIES = {"author", "publisher", "description", "reviewBody", "ratingExplanation"}
_REVIEW_PROPERTY = re.compile(r"@[a-z]+|[a-z]+[A-Z]\w*|url|name|author|publisher|headline|description|image|text")
_NON_ALPHANUMERIC = re.compile("[^A-Za-z0-9]+")


def list_json_ld(root: Element) -> list[str]:
    return [script.text or "" for script in root.iter("script") if "ld+json" in script.get("type", "").lower()]


def decode_json(texts: list[str]) -> list[Node]:
    """Returns the objects in the JSON `texts`, repairing syntax errors. Skips what cannot be repaired."""
    values_by_index, remainders = {}, {}
    for index, text in enumerate(texts):
        # Some templates escape a script's content as if it were HTML, once or twice.
        for _ in range(2):
            text = html.unescape(text) if _ENCODED_QUOTE.search(text[:200]) else text
        # json-repair would merge consecutive objects that have the same keys, so it gets only the invalid part.
        values_by_index[index], remainder = _decode_values(text)
        if "{" in remainder:
            remainders[index] = remainder
    length = bracket_count = 0
    for index, text in sorted(remainders.items(), key=lambda entry: "laimReview" not in entry[1]):
        text_brackets = text.count("{") + text.count("[")
        if length + len(text) <= _MAX_REPAIR_LENGTH and bracket_count + text_brackets <= _MAX_REPAIR_BRACKETS:
            length, bracket_count = length + len(text), bracket_count + text_brackets
            values_by_index[index].append(_repair_json(text))
    return list(iter_nodes(list(values_by_index.values())))


def _decode_values(text: str) -> tuple[list[Any], str]:
    """Returns the leading JSON values of `text`, and the rest of it."""
    values, end = [], 0
    with suppress(ValueError, RecursionError):
        while preamble := _PREAMBLE.match(text, end):
            value, end = _DECODER.raw_decode(text, preamble.end())
            values.append(value)
    return values, text[end:]


def _repair_json(text: str) -> Any:
    try:
        value = json_repair.loads(text, skip_json_loads=True)
    except (ValueError, RecursionError):
        return None
    for node in iter_nodes(value):
        if "claimReviewed" in node and not _is_complete_claim(node, text):
            node["claimReviewed"] = None
    return value


def _is_complete_claim(node: Node, text: str) -> bool:
    """A repair can end a claim at a quotation mark inside it, and read the rest as a property or drop it."""
    keys = [*node, None]
    next_key = keys[keys.index("claimReviewed") + 1]
    if next_key and not _REVIEW_PROPERTY.fullmatch(next_key):
        return False
    if not (next_key and isinstance(claim := node["claimReviewed"], str)):
        return True
    # Only ASCII letters and digits are compared, so that escapes make no difference.
    source = _NON_ALPHANUMERIC.sub("", re.sub(r"\\(?:u\w{4}|[bfnrt])", "", text))
    return _NON_ALPHANUMERIC.sub("", f"claimReviewed{claim}{next_key}") in source


def iter_nodes(value: Any) -> Iterator[Node]:
    """Yields every object in `value` at any depth, in document order."""
    stack = [value]
    while stack:
        value = stack.pop()
        if isinstance(value, dict):
            yield value
            stack += reversed(value.values())
        elif isinstance(value, list):
            stack += reversed(value)


def extract_microdata_reviews(root: Element) -> list[Node]:
    """Returns the microdata and RDFa ClaimReviews, converted to their JSON-LD structure."""
    reviews: list[Node] = []
    item_stack: list[Node] = [{}]
    text_element = None
    for event, element in etree.iterwalk(root, events=("start", "end")):
        is_item = any(name in element.attrib for name in ("itemscope", "itemtype", "typeof"))
        if event == "end":
            text_element = None if element is text_element else text_element
            if is_item:
                item_stack.pop()
            continue
        value: Any = {} if is_item else element.get("content") or element.get("datetime") or element.get("href")
        properties = (element.get("itemprop") or element.get("property", "")).split()
        terms = [term.rpartition(":")[2] for term in properties]
        names = [name for name in terms if name in _PROPERTIES]
        if _DETAIL_PROPERTIES.intersection(terms) and (is_item or not _has_nested_property(element)):
            names += _DETAIL_PROPERTIES.intersection(terms)
        # Each text node is read at most once, regardless of how properties are nested.
        if names and value is None and text_element is None:
            value, text_element = get_text(element), element
        for name in names:
            item_stack[-1].setdefault(name, value)
        if is_item:
            item_stack.append(value)
            item_type = element.get("itemtype") or element.get("typeof", "")
            if "ClaimReview" in item_type:
                value["@type"] = "ClaimReview"
                reviews.append(value)
            elif item_type.endswith("Person"):
                value["@type"] = "Person"
    return reviews


def _has_nested_property(element: Element) -> bool:
    return any("itemprop" in child.attrib or "property" in child.attrib for child in element.iterdescendants("*"))


def to_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def to_string(value: Any) -> str:
    """Returns the text of a property, which may be a string, a value object or a list of either."""
    for entry in to_list(value):
        text = entry.get("@value") if isinstance(entry, dict) else entry
        if isinstance(text, str) and text.strip():
            # JSON can encode a lone surrogate, which is invalid in UTF-8.
            return text.encode(errors="replace").decode()
    return ""


def get_types(node: Node) -> list[str]:
    return [name.rpartition("/")[2] for name in to_list(node.get("@type")) if isinstance(name, str)]
