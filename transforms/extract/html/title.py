"""Finds the visible headline of a page."""

import re

from caribcheck.core.records.verdicts import get_exact_verdict
from caribcheck.core.text.normalize import fold_text
from caribcheck.core.text.patterns import WORD
from caribcheck.transforms.extract.html.lines import HEADINGS, Line
from caribcheck.transforms.extract.html.markup import repair_text

MAX_TITLE_LENGTH = 500
_SEPARATOR = re.compile(r"( [-–—|›»·•~]+ | :: )")


def find_headline(lines: list[Line], declared_titles: list[str], site_names: list[str]) -> tuple[str, int | None]:
    """Returns the headline and its line index. `declared_titles` come from the page's metadata, best first."""
    site_keys = {_normalize_site_name(name) for name in site_names} - {""}
    titles = [title for text in declared_titles if (title := _strip_site_name(text, site_keys))]
    title_segments = (segment for title in titles for segment in {title, max(_SEPARATOR.split(title), key=len)})
    word_sets = list(filter(None, map(_to_word_set, title_segments)))
    best_score, best_index = 0.0, None
    lengths = {len(title) for title in titles}
    for index, line in enumerate(lines):
        tag = line.block.element.tag
        if (tag in HEADINGS or len(line.text) in lengths) and len(line.text) <= MAX_TITLE_LENGTH:
            words = _to_word_set(line.text)
            similarity = max((len(words & expected) / len(words | expected) for expected in word_sets), default=0)
            is_unlinked_h1 = tag == "h1" and not line.link_length
            if is_unlinked_h1 and not _is_site_name(line.text, site_keys) and (len(words) > 3 or not titles):
                similarity += 0.45
            elif similarity < 0.75:
                continue
            # A link with the same text is probably a teaser or a breadcrumb, so it scores lower.
            score = similarity + 0.1 * (tag in HEADINGS) - 0.05 * bool(line.link_length) + 0.2 * (tag == "h1")
            if score > best_score and (similarity > 0.55 or not titles):
                best_score, best_index = score, index
    if best_index is None:
        return next(iter(titles), ""), None
    heading = repair_text(lines[best_index].text)
    # A verdict outside the heading element, such as a badge or a kicker, is still part of the headline.
    return next((title for title in titles if _adds_verdict(title, heading)), heading), best_index


def _strip_site_name(title: str, site_keys: set[str]) -> str:
    """Returns `title` without the site name and trailing breadcrumb sections."""
    segments = _SEPARATOR.split(title)
    if _is_site_name(segments[0], site_keys):
        segments = segments[2:]
    for index in range(2, len(segments), 2):
        is_breadcrumb = segments[index - 1] in (" | ", " › ", " :: ") and len(segments[index]) < len(segments[0])
        if _is_site_name(segments[index], site_keys) or (is_breadcrumb and not get_exact_verdict(segments[index])):
            return "".join(segments[: index - 1])
    return "".join(segments)


def _is_site_name(text: str, site_keys: set[str]) -> bool:
    name = _normalize_site_name(text)
    return any(name == key or (len(key) > 4 and key in name and len(name) <= len(key) + 4) for key in site_keys)


def _adds_verdict(title: str, heading: str) -> bool:
    prefix, match, suffix = fold_text(title).partition(fold_text(heading))
    return bool(match and (prefix or suffix) and get_exact_verdict(prefix + suffix))


def _to_word_set(text: str) -> set[str]:
    return set(WORD.findall(text.lower()))


def _normalize_site_name(name: str) -> str:
    return "".join(WORD.findall(fold_text(name))).removeprefix("the")
