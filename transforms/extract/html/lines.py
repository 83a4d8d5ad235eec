"""Renders an HTML tree into lines of text within nested blocks, as a browser does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from lxml import etree

from caribcheck.transforms.extract.html.markup import Element

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_INLINE = {"a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "code", "data", "del", "dfn", "em", "font", "i"}
_INLINE |= {"img", "ins", "kbd", "mark", "nobr", "o:p", "q", "s", "samp", "small", "span", "strike", "strong", "sub"}
_INLINE |= {"sup", "time", "tt", "u", "var", "wbr"}
_HIDDEN_TAGS = {"audio", "button", "canvas", "iframe", "input", "label", "link", "meta", "noscript", "object", "script"}
_HIDDEN_TAGS |= {"select", "style", "svg", "template", "textarea", "title", "video"}
_SKIPPABLE_TAGS = {"span", "nav", "footer", "ul"}
_MENU = re.compile(r"menu|\bnav")
# Spans that are not part of the sentence around them.
_ASIDE = re.compile(r"caption|credit|legend|sr-only|screen-reader|visually-?hidden|rollover-block|tooltip-?text")
# Adjacent spans that only CSS separates: <span>Claim</span>Masks...
_CASE_BOUNDARY = re.compile(r"[a-z]{2}[A-Z]")


@dataclass(slots=True, eq=False)
class Block:
    element: Element
    parent: "Block | None"
    # The block contains lines[start:end].
    start: int
    end: int = 0

    @property
    def line_count(self) -> int:
        return self.end - self.start

    def contains_block(self, block: "Block") -> bool:
        return self.start <= block.start and block.end <= self.end


@dataclass(slots=True)
class Line:
    text: str
    # The number of characters inside links.
    link_length: int
    block: Block


def render_lines(root: Element) -> tuple[list[Line], list[Block]]:
    """Returns the lines in document order, and the non-empty blocks in pre-order."""
    lines: list[Line] = []
    block = Block(root, None, 0)
    blocks = [block]
    fragments: list[str] = []
    link_depth = link_length = 0
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        tag, is_start = element.tag, event == "start"
        if tag in _HIDDEN_TAGS or (tag in _SKIPPABLE_TAGS and _is_skipped_element(element)):
            if is_start:
                walker.skip_subtree()
                continue
        elif tag == "a":
            link_depth += ("href" in element.attrib) * (1 if is_start else -1)
        elif tag not in _INLINE:
            if fragments:
                # Fragments are joined without a separator: a drop cap is part of its word.
                if text := " ".join(_strip_break_hints("".join(fragments)).split()):
                    lines.append(Line(text, min(link_length, len(text)), block))
                fragments, link_length = [], 0
            if is_start:
                block = Block(element, block, len(lines))
                blocks.append(block)
            else:
                block.end = len(lines)
                block = block.parent or block
        fragment = element.text if is_start else element.tail
        if fragment and (fragments or not fragment.isspace()):
            if tag == "span" and fragments and _CASE_BOUNDARY.fullmatch(fragments[-1][-2:] + fragment[0]):
                fragments.append(" ")
            fragments.append(fragment)
            if link_depth:
                link_length += len(fragment.strip())
    blocks[0].end = len(lines)
    return lines, [block for block in blocks if block.end > block.start]


def iter_line_elements(lines: list[Line]) -> Iterator[Element]:
    for line in lines:
        # A line directly inside a large block shares that block with the header and the teasers.
        if line.block.line_count <= 3:
            yield from islice(line.block.element.iter(), 20)


def _is_skipped_element(element: Element) -> bool:
    if element.tag == "span":
        return bool(_ASIDE.search(element.get("class", "")))
    # Menus and footers are skipped as a large part of a page, but an unclosed one also contains the article.
    if element.tag == "ul" and not _MENU.search(element.get("class", "")):
        return False
    return next(element.iter("h1", "time" if element.tag == "footer" else "p"), None) is None


def _strip_break_hints(text: str) -> str:
    """Strips soft hyphens and zero-width spaces. A soft hyphen after Ã is kept: it is part of the mojibake for í."""
    return re.sub("(?<!Ã)\xad|\u200b", "", text) if "\xad" in text or "\u200b" in text else text
