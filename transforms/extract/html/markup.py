"""HTML parsing, CSS selection and markup-to-text conversion."""

import re
import unicodedata
from functools import cache, partial
from typing import TypeAlias

from bs4 import BeautifulSoup
from lxml import etree
from lxml.cssselect import CSSSelector

from caribcheck.core.text.normalize import clean_text

Element: TypeAlias = etree._Element

# libxml2 is quadratic in the attribute count of a tag, so a tag is closed after several hundred attributes. `a<b` in a
# script can resemble such a tag, and the script's closing tag must stay intact.
_OVERSIZED_TAG = re.compile(
    r"""<[a-zA-Z](?>[^<>=\s/]*+(?:=\s*+(?:"[^"]*+"|'[^']*+'|)|[\s/<]++)){1000}(?!(?i:script|style))"""
)
_TAG = re.compile(r"</[a-z]\w*>|<(?:br|p|img)\b[^<>]*>", re.I)
_DOUBLE_ESCAPE = re.compile(r"&(?:amp;|#0*38;|#x0*26;)+", re.I)
_CORRUPTION = re.compile("[ÃÂ\x00-\x08\x7f-\x9f\ufb00-\ufb06\ufeff]|â€|&#?\\w+;")
_XML_NAME = re.compile(r"[a-z_][a-z0-9_.-]*")
_NON_XML_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_MAX_DEPTH = 512
# libxml2 searches all open tags for each end tag, so a longer page is read only up to its depth limit.
_MAX_DEEP_TAGS = 50_000
_compile_selector = cache(partial(CSSSelector, translator="html"))


class NestingError(Exception):
    """The part of a page that cannot be parsed may have a fact-check."""


class _FlatteningBuilder:
    """A parser target that makes elements past `_MAX_DEPTH` siblings instead of descendants, as browsers do."""

    def __init__(self) -> None:
        self._builder = etree.TreeBuilder()
        # The tags that are open in the builder, and the number of open tags in the document.
        self._open_tags: list[str] = []
        self._depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if len(self._open_tags) >= _MAX_DEPTH:
            # Closing many at once leaves room for the nested elements of an article.
            self._close_elements(_MAX_DEPTH // 2)
        tag = tag if _XML_NAME.fullmatch(tag) else "span"
        names = filter(_XML_NAME.fullmatch, attributes)
        self._builder.start(tag, {name: _NON_XML_CHARACTER.sub(" ", attributes[name]) for name in names})
        self._open_tags.append(tag)

    def end(self, tag: str) -> None:
        self._depth -= 1
        # The root stays open, for content after </html>.
        self._close_elements(max(1, min(self._depth, max(len(self._open_tags) - 1, 2))))

    def data(self, text: str) -> None:
        self._builder.data(_NON_XML_CHARACTER.sub(" ", text))

    def close(self) -> Element:
        self._close_elements(0)
        return self._builder.close()

    def _close_elements(self, depth: int) -> None:
        while len(self._open_tags) > depth:
            self._builder.end(self._open_tags.pop())


def parse_html(html: str) -> Element | None:
    content = _OVERSIZED_TAG.sub(r"\g<0>>", html).encode(errors="replace")
    # `huge_tree` raises the parser's maximum depth from 256 to 2,048.
    build_parser = partial(
        etree.HTMLParser, encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, collect_ids=False
    )
    try:
        root = etree.fromstring(content, parser := build_parser())
        # Past that depth libxml2 drops the rest of the page. A parser target has no limit, but is several times slower.
        if parser.error_log.filter_types([etree.ErrorTypes.ERR_RESOURCE_LIMIT]):
            if content.count(b"<") <= _MAX_DEEP_TAGS:
                root = etree.fromstring(content, build_parser(target=_FlatteningBuilder()))
            elif b"laimReview" in content:
                raise NestingError
    except etree.LxmlError:
        return None
    if root is not None:
        # Browsers render content after </html>, but libxml2 makes it a sibling of the root.
        root.extend(list(root.itersiblings()))
    return root


def select_elements(root: Element, css: str | None) -> list[Element]:
    return _compile_selector(css)(root) if css else []


def get_text(element: Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def select_text(root: Element, css: str | None) -> str:
    return next(map(get_text, select_elements(root, css)), "")


def repair_text(text: str) -> str:
    """Cleans `text` only if it looks corrupt. Cleaning every paragraph would more than double the parse time."""
    return clean_markup(text) if _CORRUPTION.search(text) else unicodedata.normalize("NFC", text)


def clean_markup(text: str) -> str:
    """Returns the cleaned text of a JSON string or attribute value, which may contain tags and entities."""
    text = strip_tags(text)
    if text.isascii() and not _CORRUPTION.search(text) and text.isprintable():
        return " ".join(text.split())
    return clean_text(_DOUBLE_ESCAPE.sub("&", text))


def strip_tags(text: str) -> str:
    """Returns the text of an HTML fragment, one line per paragraph."""
    if not _TAG.search(text):
        return text
    # Beautiful Soup is quadratic in the tree depth, so the number of parsed tags is capped.
    soup = BeautifulSoup(_OVERSIZED_TAG.sub(r"\g<0>>", "<".join(text.split("<", 2000)[:2000])), "lxml")
    for tag in soup(["p", "br", "div", "li", "h2", "h3"]):
        tag.insert(0, "\n")
        tag.append("\n")
    return soup.get_text()
