"""Detects mentions of Caribbean territories in text."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from caribcheck.core.text.data_files import load_yaml
from caribcheck.core.text.normalize import fold_text
from caribcheck.core.text.phrase_matcher import PhraseMatcher, build_matcher, split_words

# An unambiguous name confirms an ambiguous one within this many words, as in "Granada y Barbados".
_CONTEXT_WINDOW = 2


class _PlaceName(NamedTuple):
    location: str
    unless: PhraseMatcher[bool] | None
    only_with: PhraseMatcher[bool] | None
    not_after: frozenset[str]
    # The required spelling, if the name is case-sensitive.
    capitalised: str | None

    def is_excluded(self, text_words: Sequence[str], text: str) -> bool:
        if self.capitalised and not re.search(rf"\b(?:{self.capitalised}|{self.capitalised.upper()})\b", text):
            return True
        return bool(self.unless and self.unless.has_match(text_words))


def _load_gazetteer() -> dict[str, Any]:
    return load_yaml(Path(__file__).with_name("territories.yaml"))


def _iter_place_names() -> Iterator[tuple[str, str]]:
    for code, names in _load_gazetteer()["names"].items():
        yield from ((name, code) for name in names)
    for code, subdivisions in _load_gazetteer()["parts"].items():
        for subdivision in subdivisions:
            names = [subdivision] if isinstance(subdivision, str) else subdivision
            yield from ((name, f"{code}/{names[0]}") for name in names)


@cache
def _get_name_matcher() -> PhraseMatcher[_PlaceName | None]:
    table = _load_gazetteer()
    exclusions = {name: build_matcher(context) for name, context in table["unless"].items()}
    requirements = {name: build_matcher(context) for name, context in table["only_with"].items()}
    excluded_prefixes = dict.fromkeys(table["people"]["names"], frozenset(map(fold_text, table["people"]["after"])))
    entries: list[tuple[str, _PlaceName | None]] = [(phrase, None) for phrase in table["elsewhere"]]
    for name, location in _iter_place_names():
        exact_spelling = name if name in table["capitalised"] else None
        rules = exclusions.get(name), requirements.get(name), excluded_prefixes.get(name, frozenset()), exact_spelling
        entries.append((name, _PlaceName(location, *rules)))
    return PhraseMatcher(entries)


@cache
def get_territory_codes() -> frozenset[str]:
    """Returns the ISO 3166-1 alpha-2 codes of the islands, Belize, the Guianas and Bermuda."""
    return frozenset(_load_gazetteer()["names"])


def find_territories(text: str) -> list[str]:
    """Returns the sorted codes of the Caribbean territories that `text` mentions."""
    return sorted({location.partition("/")[0] for _, _, location in find_place_spans(split_words(text), text)})


def find_place_spans(text_words: Sequence[str], text: str) -> list[tuple[int, int, str]]:
    """Returns (start, end, location) spans of `text_words`. A location is "TT", or "TT/Tobago" for a subdivision."""
    matches = [
        (start, end, name)
        for start, end, (name, *_) in _get_name_matcher().find_spans(text_words)
        if name and not (start and text_words[start - 1] in name.not_after)
    ]
    if not matches:
        return []
    # Sets, so that the context rules run once per distinct name.
    candidates = {name for name in {name for _, _, name in matches} if not name.is_excluded(text_words, text)}
    valid_names = {name for name in candidates if not name.only_with or name.only_with.has_match(text_words)}
    spans = (
        range(start - _CONTEXT_WINDOW, end + _CONTEXT_WINDOW) for start, end, name in matches if name in valid_names
    )
    window = {index for span in spans for index in span}
    return [
        (start, end, name.location)
        for start, end, name in matches
        if name in valid_names or (name in candidates and not window.isdisjoint((start, end - 1)))
    ]
