"""Finds the records of a table in the common JSON layouts."""

from collections.abc import Iterator
from typing import Any

from caribcheck.tables.formats import parse_json_values
from caribcheck.tables.headers import HeaderMatcher


def parse_json_records(text: str, matcher: HeaderMatcher) -> tuple[str, list[tuple[int, Any]]]:
    """Like `parse_json_values`, but returns the rows inside a document that is one object."""
    unit, values = parse_json_values(text, matcher.name)
    if len(values) == 1 and isinstance(document := values[0][1], dict):
        # An API response wraps its rows in an object.
        lists = list(filter(_is_object_list, document.values()))
        if lists and not set(matcher.required) <= matcher.match_columns(list(dict(flatten_fields(document)))).keys():
            values = list(enumerate(max(lists, key=len), 1))
        elif document and all(isinstance(column, dict) and "0" in column for column in document.values()):
            # The default column-oriented format of pandas.
            row_keys = next(iter(document.values()))
            rows = ({name: column.get(key) for name, column in document.items()} for key in row_keys)
            values = list(enumerate(rows, 1))
    return unit, values


def _is_object_list(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def flatten_fields(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yields the fields of `record`. Fields of a nested object are named `outer.inner`."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner_key}", inner_value) for inner_key, inner_value in value.items())
        elif not _is_object_list(value):
            yield key, value
