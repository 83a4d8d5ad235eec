"""Reads the publication date from the lines around a headline, where the date of an update may also appear."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo
from itertools import islice

from caribcheck.nlp.dates import parse_date
from caribcheck.transforms.extract.html.lines import Line, iter_line_elements
from caribcheck.transforms.extract.html.markup import Element, get_text

_UPDATE = r"updat|modif|\bedited|revis[eé]|actuali[sz]|aktuali|atualiz|mise? [aà] jour|mizajou|bijgewerkt|gewijzigd"
_PUBLICATION = r"p[iu]bl[iy]|posted|creat|geplaatst|entry-date"
_UPDATE_NAME, _PUBLICATION_NAME = re.compile(_UPDATE, re.I), re.compile(_PUBLICATION, re.I)
_UPDATE_CLAUSE = re.compile(rf"(?:{_UPDATE}).*?(?={_PUBLICATION}|[|·•] |$)", re.I)
_TRAILING_UPDATE_LABEL = re.compile(rf"(?:{_UPDATE})(?:(?!{_PUBLICATION})\D){{0,20}}$", re.I)
_UPDATE_LABEL_LINE = re.compile(rf"\D{{0,12}}(?:{_UPDATE})\w*(?: \w\w)?\W*", re.I)
_MAX_LINE_LENGTH = 100


def parse_first_date(texts: Iterable[str | None], timezone: tzinfo | None) -> datetime | None:
    return next((timestamp for text in texts if text and (timestamp := parse_date(text, timezone))), None)


def find_element_date(lines: list[Line], timezone: tzinfo | None) -> datetime | None:
    """Returns the date of a <time> or microdata element."""
    dates_by_line = (_parse_dates(_iter_element_dates(line), timezone) for line in lines)
    return _select_earliest(dates_by_line)


def find_text_date(lines: list[Line], timezone: tzinfo | None) -> datetime | None:
    previous_texts = ["", *(line.text for line in lines)]
    texts_by_line = map(_iter_text_dates, lines, previous_texts)
    return _select_earliest(_parse_dates(texts, timezone) for texts in texts_by_line)


def _select_earliest(dates_by_line: Iterator[list[datetime]]) -> datetime | None:
    """Compares the first dated line with the next: whatever their labels, a publication precedes its update."""
    for dates in dates_by_line:
        if dates:
            # Two dates on one day are usually the same date, once with a time and once without.
            earliest_date = min(dates + next(dates_by_line, []))
            return earliest_date if earliest_date.date() != dates[0].date() else dates[0]
    return None


def _parse_dates(texts: Iterable[str], timezone: tzinfo | None) -> list[datetime]:
    return [timestamp for text in texts if text and (timestamp := parse_date(text, timezone))]


def _iter_element_dates(line: Line) -> Iterator[str]:
    for element in _list_elements(line):
        if element.get("itemprop") == "datePublished" or (element.tag == "time" and not _is_update(element)):
            yield element.get("datetime") or element.get("content") or ""


def _list_elements(line: Line) -> list[Element]:
    if elements := list(iter_line_elements([line])):
        return elements
    if len(line.text) >= _MAX_LINE_LENGTH:
        return []
    # The line is directly inside a large block, whose other children belong to other lines.
    candidates = islice(line.block.element.iterchildren("time", "span"), 20)
    children = (child for child in candidates if (text := " ".join(get_text(child).split())) and text in line.text)
    return [element for child in children for element in islice(child.iter(), 20)]


def _iter_text_dates(line: Line, previous_text: str) -> Iterator[str]:
    # A date inside a sentence is not the publication date.
    if len(line.text) >= _MAX_LINE_LENGTH or re.search(r"\w{3}[.!?]$", line.text):
        return
    if len(previous_text) < _MAX_LINE_LENGTH and _UPDATE_LABEL_LINE.fullmatch(previous_text):
        return
    text = line.text
    for element in _list_elements(line):
        if _is_update(element) if element.tag == "time" else _has_update_name(element) and not len(element):
            text = text.replace(" ".join(get_text(element).split()), "")
    yield from re.split(r" [|·•] ", _UPDATE_CLAUSE.sub(" | ", text))


def _is_update(element: Element) -> bool:
    """Reads the names of a <time> element and of its wrappers, its own text, and the label before it."""
    if _has_update_name(element) or _UPDATE_NAME.match(get_text(element).strip().lower().removeprefix("last ")):
        return True
    wrappers = [parent for parent in islice(element.iterancestors(), 2) if len(parent.findall(".//time")) == 1]
    if any(_has_update_name(parent) and len(get_text(parent).strip()) < _MAX_LINE_LENGTH for parent in wrappers):
        return True
    previous, parent = element.getprevious(), element.getparent()
    label = parent.text or "" if previous is None else get_text(previous) + (previous.tail or "")
    label = " ".join(label.split())
    is_headline = previous is not None and previous.tag == "h1"
    return not is_headline and bool(_TRAILING_UPDATE_LABEL.search(label[-_MAX_LINE_LENGTH:]))


def _has_update_name(element: Element) -> bool:
    # WordPress gives an unmodified post's date the classes "published updated" or "entry-date updated".
    names = " ".join(element.get(attribute, "") for attribute in ("class", "itemprop", "property", "id", "title"))
    return bool(_UPDATE_NAME.search(names)) and not _PUBLICATION_NAME.search(names)
