"""A Markdown parser that allows no raw HTML, and only HTTP(S) and relative links."""

import re
from typing import Any

from markdown_it import MarkdownIt

from caribcheck.core.text.urls import normalize_url


def _render_table_cell(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    """Aligns a table cell with a CSS class, because the Content-Security-Policy forbids style attributes."""
    if tokens[index].attrs.pop("style", None) == "text-align:right":
        tokens[index].attrSet("class", "number")
    return renderer.renderToken(tokens, index, options, env)


class _SafeMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(normalize_url(url) or re.fullmatch(r"[\w.#-][\w./#-]*", url))


PARSER = _SafeMarkdown("commonmark", {"html": False}).enable("table")
PARSER.add_render_rule("th_open", _render_table_cell)
PARSER.add_render_rule("td_open", _render_table_cell)
